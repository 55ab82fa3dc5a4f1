"""Which rules ran. They are compiled afresh with a marker each, so ordinary play pays nothing."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from functools import partial

from barkrules.checker.catalogue import Catalogue
from barkrules.checker.program import CardSpec, If, Local, Routine, applied, const, use
from barkrules.runtime.cards import Value
from barkrules.syntax import tree
from barkrules.tools.testing.report import RuleCoverage
from barkrules.vocabulary.primitives import WATCHED
from barkrules.vocabulary.types import BOOL


class Coverage:
    def __init__(self, catalogues: Iterable[Catalogue], packs: Collection[str]) -> None:
        """Mark the rules of some packs, before they are compiled."""
        self._rules: dict[str, RuleCoverage] = {}
        self._ran: set[str] = set()
        for catalogue in catalogues:
            for routine, (card, text) in dict(_routines(catalogue, packs)).items():
                self._mark(routine)
                path, line, *_ = routine.span
                key = routine.key
                self._rules[key] = RuleCoverage(
                    rule=key,
                    card=card.id,
                    name=card.name,
                    text=text,
                    path=path,
                    line=line,
                    ran=False,
                )

    def _note(self, rule: str, value: Value, _: Value) -> Value:
        self._ran.add(rule)
        return value

    def _mark(self, routine: Routine) -> None:
        note = const(partial(self._note, routine.key), BOOL)
        if routine.value is None:
            routine.body = (
                If(routine.span, applied(WATCHED, BOOL, note, const(False, BOOL), note), ()),
                *routine.body,
            )
            return
        # Naming the value so far keeps the marker from being worked out ahead of the `when`.
        so_far = use(Local("value", BOOL, "value")) if routine.form == "fold" else note
        routine.value = applied(WATCHED, routine.value.type, note, routine.value, so_far)

    def report(self) -> tuple[RuleCoverage, ...]:
        rules = sorted(self._rules.values(), key=lambda rule: (rule.path, rule.line, rule.rule))
        return tuple(rule.model_copy(update={"ran": rule.rule in self._ran}) for rule in rules)


def _routines(
    catalogue: Catalogue, packs: Collection[str]
) -> Iterator[tuple[Routine, tuple[CardSpec, str]]]:
    for card in catalogue.cards.values():
        for rule in card.rules if card.in_play else ():
            # The trigger that ends a `lasting until` is not one that anybody wrote.
            if rule.pack in packs and not rule.routine.key.endswith("#until"):
                yield rule.routine, (card, _opening(rule.source))
        if card.in_play and card.offer and card.offer.do and card.layers[-1].pack in packs:
            yield card.offer.do, (card, "do")


def _opening(rule: tree.Member) -> str:
    if isinstance(rule, tree.Modify):
        return f"modify {rule.hook.text}"
    if isinstance(rule, tree.Permit):
        return f"{'allow' if rule.allow else 'forbid'} {rule.hook.text}"
    if isinstance(rule, tree.Trigger):
        return f"on {'anyone ' * rule.anyone}{rule.hook.text}"
    return "score"
