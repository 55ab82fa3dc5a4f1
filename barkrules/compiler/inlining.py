"""Writing short, plain card text out where it is used, which saves a call at each use."""

from __future__ import annotations

from barkrules.checker.program import CardSpec, Routine, Term, const
from barkrules.compiler.work import is_small, starts_alone
from barkrules.vocabulary.primitives import ARITHMETIC

_MAY_FAULT = {primitive.name for primitive in ARITHMETIC.values()}


def written_out(term: Term) -> Term:
    """The same term without a look-up or a call, where the text already tells the outcome."""
    if term.applies("trait") and all(part.op == "const" for part in term.parts):
        card, key = (part.data for part in term.parts)
        return const(card.traits[key], term.type) if isinstance(card, CardSpec) else term
    routine = term.data.routine if term.op == "formula" else starts_alone(term) and term.data.start
    if not (routine and _is_plain(routine) and all(map(is_at_hand, term.parts))):
        return term
    slots = ("w", *(each.slot for each in routine.parameters))
    return written_out(_with(routine.value, dict(zip(slots, term.parts, strict=True))))


def _is_plain(routine: Routine) -> bool:
    """Whether it has no names of its own, and no line of its own that a fault could name."""
    value = routine.value
    if value is None or routine.condition or routine.uses("this"):
        return False
    if value.op == "read" and all(map(is_at_hand, value.parts)):
        return True
    return is_small(routine) and not any(
        term.op in ("each", "narrowed") or (term.op == "primitive" and term.data.name in _MAY_FAULT)
        for term in value.walk()
    )


def _with(term: Term, given: dict[str, Term]) -> Term:
    if term.op == "local":
        return given.get(term.data.slot, term)
    return term._replace(parts=tuple(_with(part, given) for part in term.parts))


def is_at_hand(term: Term) -> bool:
    """Whether nothing can come of working it out, so that this may be skipped or repeated."""
    is_plain = term.op in ("local", "const") or term.applies("pet.dog") or term.applies("seated")
    return is_plain and all(map(is_at_hand, term.parts))


def only_action(routine: Routine) -> CardSpec | None:
    """The one action that a rule's `when` names, if that is the first thing that it tests."""
    test = routine.condition
    for part in () if test is None else test.parts if test.op == "and" else (test,):
        if part.applies("equal") and routine.parameters:
            subject, named = part.parts
            is_first = subject.op == "local" and subject.data is routine.parameters[0]
            is_action = isinstance(named.data, CardSpec) and named.data.kind == "action"
            return named.data if is_first and is_action and named.op == "const" else None
        if not (part.op == "read" and part.data.id == "event.affects"):
            break
    return None
