"""Which piles are rows, where it can matter in which place a card lies."""

from __future__ import annotations

from collections.abc import Iterator

from barkrules.checker.catalogue import Catalogue
from barkrules.checker.program import For, Routine, Set, Term, VariableSpec, steps_in

_BY_PLACE = ("first", "last", "at", "position", "reversed")


def rows_in(catalogue: Catalogue) -> set[VariableSpec]:
    """Those that some text reads by place, or hands on to where it might."""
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
