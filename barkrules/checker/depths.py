"""Bounding how deep defs, values and permissions nest, and so the stack that play can need."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from barkrules.diagnostics import Findings, Span
from barkrules.vocabulary import limits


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
