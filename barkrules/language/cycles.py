"""Finding what depends on itself, among defs, values and permissions."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from graphlib import CycleError, TopologicalSorter

from barkrules.diagnostics import Findings, Span
from barkrules.language.catalogue import Catalogue
from barkrules.language.checked import Routine
from barkrules.vocabulary.words import FUNCTIONS, SPECIAL_FUNCTIONS, VERBS

Needs = Mapping[str, dict[str, Span | None]]
"""For each name, the names that it needs, and where it says so."""

_MOST_CYCLES = 20


def in_order(needs: Needs, findings: Findings) -> list[str]:
    """The names, each after those that it needs. Cycles are reported and cut."""
    for _ in range(_MOST_CYCLES):
        try:
            return list(TopologicalSorter(needs).static_order())
        except CycleError as error:
            cycle = error.args[1][:0:-1]
        links = [(name, cycle[(at + 1) % len(cycle)]) for at, name in enumerate(cycle)]
        start = max(at for at, (name, need) in enumerate(links) if needs[name][need])
        name, need = links[start]
        span = needs[name].pop(need)
        assert span is not None
        names = [each.rpartition(":")[2] for each in (*cycle[start:], *cycle[: start + 1])]
        shown = names if len(names) <= 12 else [*names[:6], "...", *names[-6:]]
        message = f"`{names[0]}` depends on itself: {' -> '.join(shown)}"
        if ":def:" in name and any(
            names[0] in each for each in (FUNCTIONS, SPECIAL_FUNCTIONS, VERBS)
        ):
            message += "; this def hides the built-in of the same name, so rename it"
        findings.add("B405", span, message)
    return list(needs)


def _reads(routine: Routine) -> Iterator[str]:
    for term in routine.terms():
        if term.op in ("read", "formula"):
            yield term.data.id
        elif term.op == "code":
            yield from term.data.reads


def check_cycles(catalogue: Catalogue) -> None:
    needs: dict[str, dict[str, Span | None]] = {
        hook.id: dict.fromkeys(hook.reads) for hook in catalogue.hooks.values()
    }
    formulas = [(hook.id, hook.start) for hook in catalogue.hooks.values()]
    formulas += ((each.id, each.routine) for each in catalogue.defs.values() if each.source.formula)
    rules = {rule: None for card in catalogue.cards.values() if card.in_play for rule in card.rules}
    formulas += (
        (rule.hook.id if rule.hook else "score", rule.routine)
        for rule in rules
        if rule.routine.form != "block"
    )
    for name, routine in formulas:
        for need in _reads(routine) if routine else ():
            assert routine is not None
            if not (
                name in catalogue.defs and need in catalogue.defs and catalogue.findings.failed
            ):
                needs.setdefault(name, {})[need] = routine.span
    in_order(needs, catalogue.findings)
