"""The effects of card text, followed through the defs, values and permissions that it reads."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TypeAlias

from barkrules.checker.catalogue import Catalogue
from barkrules.checker.program import CardSpec, Routine, RuleSpec

Source: TypeAlias = Routine | str
"""A routine, the id of a hook, or `score`."""


class Dependencies:
    def __init__(self, catalogue: Catalogue) -> None:
        self._hooks = catalogue.hooks
        self.rules_on: dict[str, dict[RuleSpec, CardSpec]] = {}
        """By the id of a hook, or `score`: each rule, with a card that has it."""
        for card in catalogue.cards.values():
            for rule in card.rules:
                self.rules_on.setdefault(rule.hook.id if rule.hook else "score", {})[rule] = card

    def of(self, source: Source) -> Iterator[Source]:
        """What is worked out whenever this is."""
        if isinstance(source, str):
            yield from (rule.routine for rule in self.rules_on.get(source, ()))
            if hook := self._hooks.get(source):
                yield from hook.reads
                yield from [hook.start] if hook.start else []
            return
        for term in source.terms():
            if term.op in ("formula", "call"):
                yield term.data.routine
            elif term.op == "read":
                yield term.data.id
            elif term.op == "primitive":
                yield from term.data.hooks

    def led_to(self, source: Source) -> Iterator[Source]:
        """Those, and the moments that it fires."""
        yield from self.of(source)
        if not isinstance(source, str):
            yield from (term.data.id for term in source.terms() if term.op == "fire")

    def behind(self, source: Source) -> set[Source]:
        """It, and all that it leads to."""
        seen, waiting = {source}, [source]
        while waiting:
            new = set(self.of(waiting.pop())) - seen
            seen |= new
            waiting += new
        return seen
