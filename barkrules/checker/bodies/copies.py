"""What the id of a card with `copies` means.

In a test it stands for any of the copies. Where one card is needed it means the walker's own, or
else a spare one, and never another walker's.
"""

from __future__ import annotations

from barkrules.checker.program import NO_WALKER, TRUE, CardSpec, Term, applied, const, use
from barkrules.checker.scope import Scope
from barkrules.syntax import tree
from barkrules.vocabulary import primitives
from barkrules.vocabulary.types import CARD

_NEED_A_SPARE = ("leash", "pick_up", "reveal")
_PASS_ON = (
    "first", "last", "at", "distinct", "reversed", "random", "as list", "list -", "without_designs",
)  # fmt: skip
"""These give some of their first part."""


def names_copies(term: Term) -> bool:
    """Whether it gives only ids, written or printed, and one of those may have copies."""
    return bool(_among_ids(term))


def _among_ids(term: Term) -> bool | None:
    """None if it can give a particular card."""
    if term.op == "const":
        values = term.data if type(term.data) is tuple else (term.data,)
        return any(
            isinstance(each, CardSpec) and each.traits.get("copies", 1) > 1 for each in values
        )
    if term.op in ("local", "formula"):
        return term.data.names_copies or None
    name = term.data.name if term.op == "primitive" else term.op
    if name in ("design", "designs"):
        return True
    if name in (*_PASS_ON, "narrowed"):
        return _among_ids(term.parts[0])
    if name == "each":
        given = {"list": 2, "joined": 2, "ranked": 0}.get(term.data[0])
        return None if given is None else _among_ids(term.parts[given])
    if name not in ("list", "list +", "either"):
        return None
    found = [_among_ids(part) for part in term.parts[name == "either" :]]
    return None if None in found else any(found)


def alike(scope: Scope, *terms: Term) -> tuple[Term, ...]:
    """The parts of one list or value. Beside a particular card, an id means one copy too."""
    is_mixed = any(_among_ids(term) is None for term in terms)
    return tuple(one_copy(scope, term) for term in terms) if is_mixed else terms


def printed(scope: Scope, term: Term) -> Term:
    """A card's field holds ids."""
    return design(term) if term.type.name in scope.context.catalogue.copied_kinds else term


def design(term: Term) -> Term:
    """The same cards, each as the first of its copies."""
    return applied(primitives.DESIGNS if term.type.is_many else primitives.DESIGN, term.type, term)


def one_copy(scope: Scope, term: Term, whose: Term | None = None) -> Term:
    """For cards that are kept in a name, or asked what has happened to them."""
    if not names_copies(term):
        return term
    whose = whose or scope.any_walker()
    if not term.type.is_many:
        return applied(primitives.ONE_COPY, term.type, term, whose)
    item = scope.hidden(term.type.item, "the id")
    copy = applied(primitives.ONE_COPY, item.type, use(item), whose)
    return Term("each", term.type, (term, TRUE, copy), ("list", item))


def for_deed(scope: Scope, terms: list[Term], doer: Term) -> list[Term]:
    """The dog of a pick-up is a spare one, and that of a drop-off the doer's own."""
    is_coming = isinstance(terms[0].data, CardSpec) and terms[0].data.slug == "pick_up"
    return [one_copy(scope, each, NO_WALKER if is_coming else doer) for each in terms]


def for_verb(scope: Scope, verb: tree.Word, terms: list[Term]) -> list[Term]:
    pile = next((term for term in terms if term.type.shape == "pile"), const(None, CARD))

    def meant(term: Term) -> Term:
        if not names_copies(term):
            _doubt_stray_copy(scope, verb, term)
            return term
        if term.type.is_many:
            return applied(primitives.COPIES_FOR, term.type, term, scope.any_walker(), pile)
        if verb.text in _NEED_A_SPARE:
            return applied(primitives.SPARE_COPY, term.type, term)
        return one_copy(scope, term) if verb.text == "swap" else term

    return terms if verb.text == "random" else list(map(meant, terms))


def _doubt_stray_copy(scope: Scope, verb: tree.Word, term: Term) -> None:
    for part in term.parts if term.op == "list" or term.applies("as list") else (term,):
        if part.op == "local" and part.data.is_one_copy:
            message = f"`{part.data.name}` is another walker's copy if others hold them all"
            scope.doubt(verb.span, f"{message}; give `{verb.text}` the id itself")
