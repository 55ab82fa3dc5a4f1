"""Bounding how deep defs nest and how large rules are, and so what play and `load` can need."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping

from barkrules.checker.catalogue import Catalogue
from barkrules.checker.program import Choose, For, steps_in
from barkrules.diagnostics import Findings, Span
from barkrules.vocabulary import limits

STEP_SIZE = 8
"""What a statement counts as, beside its names, numbers and operations."""
_ROUTINE_SIZE = 16
TOO_LARGE = (
    "the cards and rules of all packs together can have a size of at most "
    f"{limits.PROGRAM_SIZE:,}, and pass it here"
)


def check_depths(
    order: Iterable[str], needs: Mapping[str, Mapping[str, Span | None]], findings: Findings
) -> None:
    """`order` has each name after those that it needs. Only the first link too many is reported."""
    depths: dict[str, int] = {}
    for name in order:
        below = needs.get(name, {})
        depths[name] = 1 + max((depths.get(need, 0) for need in below), default=0)
        if depths[name] > limits.DEF_DEPTH and (span := _deepest(below, depths)):
            short = name.rpartition(":")[2]
            most = f"defs and values can use each other at most {limits.DEF_DEPTH} deep"
            findings.add("B505", span, f"{most}, and `{short}` goes deeper")
            return


def _deepest(below: Mapping[str, Span | None], depths: Mapping[str, int]) -> Span | None:
    return below[max(below, key=lambda need: depths.get(need, 0))]


def check_sizes(catalogue: Catalogue) -> None:
    room, findings = limits.PROGRAM_SIZE, catalogue.findings
    for span, size in _sizes(catalogue):
        room -= size
        if size > limits.ROUTINE_SIZE:
            most = f"a rule or def can have a size of at most {limits.ROUTINE_SIZE:,}"
            findings.add("B506", span, f"{most}, and this has {size:,}")
        elif room < 0:
            findings.add("B506", span, TOO_LARGE)
        if room < 0:
            return


def _sizes(catalogue: Catalogue) -> Iterator[tuple[Span, int]]:
    for card in catalogue.cards.values():
        yield card.span, STEP_SIZE * card.traits.get("copies", 1)
    spans = [each.span for each in catalogue.variables.values()]
    spans += [each.span for each in catalogue.hooks.values()]
    yield from ((span, _ROUTINE_SIZE) for span in spans if span)
    for routine in catalogue.routines():
        steps = sum(3 if isinstance(each, Choose | For) else 1 for each in steps_in(routine.body))
        yield routine.span, _ROUTINE_SIZE + STEP_SIZE * steps + sum(1 for _ in routine.terms())
