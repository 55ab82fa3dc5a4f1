"""Finding what depends on itself, among defs, values and permissions."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping
from graphlib import CycleError, TopologicalSorter
from itertools import groupby, pairwise

from barkrules.checker.bounds import check_depths
from barkrules.checker.catalogue import Catalogue
from barkrules.checker.program import CardSpec, Routine
from barkrules.diagnostics import Findings, Span
from barkrules.vocabulary.verbs import VERBS
from barkrules.vocabulary.words import FUNCTIONS, SPECIAL_FUNCTIONS

Needs = Mapping[str, dict[str, Span | None]]
"""For each name, the names that it needs, and where it says so."""

_MOST_CYCLES = 20


def in_order(needs: Needs, findings: Findings) -> list[str]:
    """The names, each after those that it needs. Cycles are cut and reported; so is depth."""
    for _ in range(_MOST_CYCLES):
        try:
            order = list(TopologicalSorter(needs).static_order())
        except CycleError as error:
            cycle = error.args[1][:0:-1]
        else:
            check_depths(order, needs, findings)
            return order
        links = [(name, cycle[(at + 1) % len(cycle)]) for at, name in enumerate(cycle)]
        start = max(at for at, (name, need) in enumerate(links) if needs[name][need])
        name, need = links[start]
        span = needs[name].pop(need)
        assert span is not None
        spelt = (each.rpartition(":")[2] for each in (*cycle[start:], *cycle[: start + 1]))
        names = [each for each, _ in groupby(spelt)]
        names *= 2 if len(names) == 1 else 1
        shown = names if len(names) <= 12 else [*names[:6], "...", *names[-6:]]
        message = f"`{names[0]}` depends on itself: {' -> '.join(shown)}"
        if ":def:" in name and any(
            names[0] in each for each in (FUNCTIONS, SPECIAL_FUNCTIONS, VERBS)
        ):
            message += "; this def hides the built-in of the same name, so rename it"
        elif names == ["score", "score"]:
            message += "; make each line that reads a score a `score last`, and read `subtotal`"
        findings.add("B405", span, message)
    return list(needs)


def _score_of(what: str) -> str:
    """The name of the score of a kind, a card or one rule, which messages show as `score`."""
    return "score" if what == "card" else f"{what} :score"


def _reads(routine: Routine) -> Iterator[str]:
    for term in routine.terms():
        if term.op in ("read", "formula"):
            yield term.data.id
        elif term.applies("scored"):
            card = term.parts[0]
            is_named = isinstance(card.data, CardSpec)
            yield _score_of(card.data.id if is_named else card.type.name)
        elif term.applies("subtotal"):
            yield _score_of("first")
        # In play, a deed that is asked about within itself counts as impossible.
        elif term.op == "primitive" and not term.applies("can"):
            yield from term.data.hooks


def check_cycles(catalogue: Catalogue) -> None:
    needs: dict[str, dict[str, Span | None]] = defaultdict(dict)
    formulas = {hook.start: hook.id for hook in catalogue.hooks.values() if hook.start}
    for hook in catalogue.hooks.values():
        needs[hook.id] = dict.fromkeys(hook.reads)
    for definition in catalogue.defs.values():
        if definition.routine and definition.source.formula:
            formulas[definition.routine] = definition.id
    for card in catalogue.cards.values():
        for rule in card.rules:
            if rule.hook is None:
                formulas[rule.routine] = line = _score_of(rule.routine.key)
                for whole, part in pairwise(("score", *map(_score_of, (card.kind, card.id)), line)):
                    needs[whole][part] = None
                if not rule.is_last:
                    needs[_score_of("first")][line] = None
            elif rule.hook.form != "moment" and (card.in_play or rule.own):
                formulas[rule.routine] = rule.hook.id
    for routine, name in formulas.items():
        for need in _reads(routine):
            # Circles of defs alone were reported when the defs were put in order.
            if not (catalogue.findings.failed and {name, need} <= catalogue.defs.keys()):
                needs[name][need] = routine.span
    in_order(needs, catalogue.findings)
