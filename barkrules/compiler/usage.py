"""What the loaded cards make use of, so that a game need not keep track of the rest."""

from __future__ import annotations

from collections.abc import Iterator

from barkrules.checker.catalogue import Catalogue
from barkrules.checker.program import For, Routine, RuleSpec, Set, Term, VariableSpec, steps_in

_BY_PLACE = ("first", "last", "at", "position", "reversed")


def rows_in(catalogue: Catalogue) -> set[VariableSpec]:
    """The piles that some text reads by place, or hands on to where it might."""
    return {
        part.data
        for routine in catalogue.routines()
        for term in _minding_places(routine)
        for part in term.walk()
        if part.op in ("pile", "variable") and part.data.form == "pile"
    }


def _minding_places(routine: Routine) -> Iterator[Term]:
    yield from (step.term for step in steps_in(routine.body) if isinstance(step, (Set, For)))
    if routine.value is not None and routine.value.type.is_many:
        yield routine.value
    for term in routine.terms():
        if term.op in ("call", "formula", "fire", "assign") or any(map(term.applies, _BY_PLACE)):
            yield term


def minds_moves(rule: RuleSpec) -> bool:
    """Whether it must know which cards come and go."""
    name, routine = rule.hook.id if rule.hook else "", rule.routine
    if name == "market.changed":
        return any(routine.uses(each.slot) for each in routine.parameters)
    return name.startswith("card.")


def performs_elsewhere(routine: Routine) -> bool:
    places = (term.parts[3] for term in routine.terms() if term.applies("perform"))
    return any(place.op != "const" or place.data is not None for place in places)
