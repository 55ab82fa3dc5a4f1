"""The names that a `lasting` effect keeps from the block around it.

Such an effect has copies, and each time it begins a spare one is used. The names are quiet
variables on that copy, so saves, samples and views need no case of their own.
"""

from __future__ import annotations

from collections.abc import Iterator

from barkrules.checker.bodies.copies import one_copy
from barkrules.checker.catalogue import a
from barkrules.checker.program import (
    BAD,
    UNKNOWN,
    CardSpec,
    Local,
    Run,
    Step,
    Term,
    VariableSpec,
    applied,
    const,
    use,
)
from barkrules.checker.scope import Scope
from barkrules.syntax import tree
from barkrules.vocabulary import limits, primitives
from barkrules.vocabulary.types import BOOL, CARD, INT, TEXT, Type

RUNNING = use(Local("this", CARD, "this"))
"""The card whose text runs. In an effect that is the effect, though `this` names another."""
_BLANKS = {INT: 0, BOOL: False, TEXT: ""}


def outer_local(scope: Scope, name: str) -> Local | None:
    """A local of a block around this `lasting` effect."""
    while effect := scope.context.effect:
        scope = effect.outside
        if local := scope.lookup(name):
            return local
    return None


def kept(scope: Scope, word: tree.Word) -> Term | None:
    """A local as it was when the effect began."""
    if local := scope.lookup(word.text):
        return use(local)
    effect = scope.context.effect
    given = kept(effect.outside, word) if effect else None
    if effect is None or given is None:
        return None
    given = one_copy(effect.outside, effect.outside.narrow(given))
    if given.type.name == UNKNOWN.name:
        return BAD
    if given.type.name == "step":
        return scope.fail("B301", word.span, f"`lasting` cannot keep {a(given.type)}")
    card = effect.card
    if word.text not in card.kept:
        variable = _variable(scope, f"{card.id}/kept_{word.text}", word.text, given.type, "card")
        card.kept[word.text] = Term("assign", BOOL, (given,), variable), word.span
        card.traits["copies"] = limits.EFFECTS_THAT_KEEP
    return Term("variable", given.type, (RUNNING,), card.kept[word.text][0].data)


def _variable(scope: Scope, id_: str, name: str, type_: Type, per: str | None) -> VariableSpec:
    blank = () if type_.is_many else _BLANKS.get(type_)
    stored = type_._replace(shape="optional") if blank is None else type_
    variable = VariableSpec(id_, name, "var", stored, per=per, default=blank, quiet=True)
    scope.context.catalogue.variables[id_] = variable
    return variable


def needs_no_walker(effect: CardSpec) -> bool:
    """Whether its rules are the same whoever is under it. It must know that only to end."""
    for routine in (rule.routine for rule in effect.rules):
        terms = list(routine.terms())
        uses = sum(term.op == "local" and term.data.slot == "w" for term in terms)
        if not routine.shared or uses > sum(term.applies("end_effect") for term in terms):
            return False
    return not effect.offers


def beginning(scope: Scope, effect: CardSpec, begin: Term) -> Iterator[Step]:
    """The steps that hand an effect its names, and then begin it."""
    if effect.kept:
        latest = _variable(scope, f"{effect.id}/latest", "Latest copy", CARD, None)
        copy = Term("variable", CARD, (), latest)
        spare = applied(primitives.SPARE_EFFECT, CARD, const(effect, CARD), copy)
        yield Run(effect.span, Term("assign", BOOL, (spare,), latest))
        for assignment, span in effect.kept.values():
            yield Run(span, assignment._replace(parts=(*assignment.parts, copy)))
        begin = begin._replace(parts=(*begin.parts, copy))
    yield Run(effect.span, begin)
