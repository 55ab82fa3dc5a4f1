"""What the id of a card with `copies` means.

In a test it stands for any of the copies. Where one card is needed it means the walker's own, or
else a spare one, and never another walker's.
"""

from __future__ import annotations

from barkrules.checker.program import CardSpec, Term, applied, const
from barkrules.checker.scope import Scope
from barkrules.vocabulary import primitives
from barkrules.vocabulary.types import CARD

_NEED_A_SPARE = ("leash", "pick_up", "reveal")


def names_copies(term: Term) -> bool:
    if term.op == "list":
        return all(part.op == "const" for part in term.parts) and any(map(names_copies, term.parts))
    values = term.data if type(term.data) is tuple else (term.data,)
    return term.op == "const" and any(
        isinstance(value, CardSpec) and value.traits.get("copies", 1) > 1 for value in values
    )


def design(term: Term) -> Term:
    """The same cards, each as the first of its copies."""
    return applied(primitives.DESIGNS if term.type.is_many else primitives.DESIGN, term.type, term)


def one_copy(scope: Scope, term: Term) -> Term:
    """For a card that is kept in a name, or asked what has happened to it."""
    if term.type.is_many or not names_copies(term):
        return term
    return applied(primitives.ONE_COPY, term.type, term, scope.any_walker())


def for_verb(scope: Scope, verb: str, terms: list[Term]) -> list[Term]:
    pile = next((term for term in terms if term.type.shape == "pile"), const(None, CARD))

    def meant(term: Term) -> Term:
        if not names_copies(term):
            return term
        if term.type.is_many:
            return applied(primitives.COPIES_FOR, term.type, term, scope.any_walker(), pile)
        if verb in _NEED_A_SPARE:
            return applied(primitives.SPARE_COPY, term.type, term)
        return term

    return terms if verb == "random" else list(map(meant, terms))
