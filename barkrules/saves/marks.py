"""Fingerprints by which a saved rule is found again after its card has been edited.

A save names some things by their place: a card's second rule is `mine:rule:gift#2`, that rule's
first effect `mine:rule:gift#2/lasting1`. All that starts with one card's or def's id is a family.
"""

from __future__ import annotations

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from enum import Enum, auto
from functools import cache, cached_property
from hashlib import sha256
from typing import Any, NamedTuple

from barkrules.checker.catalogue import Catalogue
from barkrules.checker.program import (
    CardSpec,
    Choose,
    Routine,
    Run,
    Term,
    pauses_in,
    steps_in,
)
from barkrules.packs.digest import shape
from barkrules.packs.wording import Wording, rewritten
from barkrules.syntax import tree

_BY_PLACE = re.compile(r"#\d|/(?:lasting)?\d+(?:[/#]|$)")


class Mark(NamedTuple):
    head: str
    """What it is a rule on."""
    form: str
    """A digest that is blind to its numbers."""
    text: str
    """A digest that is blind only to its wording."""


class Fate(Enum):
    SAME = auto()
    RENUMBERED = auto()
    """Only its numbers differ."""
    REWRITTEN = auto()
    """It has gone, and exactly one rule on the same hook has come."""
    GONE = auto()
    UNSURE = auto()


def family_of(key: str) -> str:
    return key.partition("#")[0].partition("/")[0]


def is_by_place(key: str) -> bool:
    return _BY_PLACE.search(key) is not None


class Families:
    """Worked out as it is needed. Racing threads only ever store equal entries."""

    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self.outside = {pack.id for pack in catalogue.packs.values() if not pack.bundled}
        self.marks = cache(self._marks)

    def is_outside(self, key: str) -> bool:
        """Whether an outside pack has written any of a key's family."""
        return bool(self.outside) and not self.outside.isdisjoint(self.packs_of(key))

    def packs_of(self, key: str) -> set[str]:
        return {pack for pack, _, _ in self._members.get(family_of(key), {}).values()}

    @cached_property
    def _members(self) -> dict[str, dict[str, tuple[str, str, Any]]]:
        """By family and key: the pack, the head and the text."""
        families: dict[str, dict[str, tuple[str, str, Any]]] = defaultdict(dict)
        for id_, definition in self._catalogue.defs.items():
            families[id_][id_] = definition.pack, id_, definition.source
        for card in self._catalogue.cards.values():
            for key, pack, head, text in _members_of(card):
                families[family_of(key)][key] = pack, head, text
        return dict(families)

    def _marks(self, family: str) -> dict[str, Mark]:
        marks = {}
        for key, (_, head, source) in self._members.get(family, {}).items():
            text = Wording(()).strip(source)
            form = rewritten(text, _without_number)
            marks[key] = Mark(head, _digest(shape(form)), _digest(shape(text)))
        return marks


def _members_of(card: CardSpec) -> Iterator[tuple[str, str, str, Any]]:
    """The rules and offers inside an effect are found through the effect."""
    if card.kind == "effect":
        yield card.id, card.pack, "lasting", card.layers[0].body
        return
    if card.offer and card.layers and not is_by_place(card.id):
        parts = [
            (layer.pack, member)
            for layer in card.layers
            for member in layer.body
            if isinstance(member, (tree.Do, tree.Group))
        ]
        yield card.id, parts[-1][0] if parts else card.pack, card.id, tuple(m for _, m in parts)
    for rule in card.rules:
        yield rule.routine.key, rule.pack, rule.hook.id if rule.hook else "score", rule.source


def _without_number(node: Any) -> Any:
    is_number = isinstance(node, tree.Literal) and type(node.value) is int
    return replace(node, value=0) if is_number else node


def _digest(data: object) -> str:
    return sha256(json.dumps(data).encode()).hexdigest()[:16]


def past_of(routine: Routine, statement: int) -> str:
    """What a block has done and asked up to a pause. While this is the same, so is the pause."""
    past, pause = [_outline(routine.condition)], pauses_in(routine.body)[statement - 1]
    for step in steps_in(routine.body):
        if isinstance(step, Choose):
            past.append([step.local.name, step.prompt, _outline(step.term)])
        elif isinstance(step, Run):
            past.append([_name(step.term)])
        if step is pause:
            break
    return _digest(past)


def _outline(term: Term | None) -> list[Any]:
    return list(map(_name, term.walk())) if term else []


def _name(term: Term) -> str:
    if term.op == "primitive":
        return str(term.data.name)
    # The id of a menu's option holds the rule's place.
    return str(getattr(term.data, "word", None) or getattr(term.data, "id", term.op))


def fates(old: Mapping[str, Mark], new: Mapping[str, Mark]) -> dict[str, tuple[Fate, str]]:
    """What became of each member of a family, and its key now. Only the unmistakable are paired."""
    found: dict[str, tuple[Fate, str]] = {}
    old, new = dict(old), dict(new)
    for fate, parts in ((Fate.SAME, 3), (Fate.RENUMBERED, 2), (Fate.REWRITTEN, 1)):
        alike = _grouped(new, parts)
        for mark, keys in _grouped(old, parts).items():
            others = alike.get(mark, [])
            if len(keys) == len(others) and (fate is Fate.SAME or len(keys) == 1):
                found |= {key: (fate, other) for key, other in zip(keys, others, strict=True)}
            elif others:
                found |= {key: (Fate.UNSURE, key) for key in keys}
            else:
                continue
            for key in keys:
                del old[key]
            for key in others:
                del new[key]
    return found | {key: (Fate.GONE, key) for key in old}


def _grouped(marks: Mapping[str, Mark], parts: int) -> dict[tuple[str, ...], list[str]]:
    groups = defaultdict(list)
    # In the order of the text, which pairs rules that are written twice.
    for key in sorted(marks, key=lambda key: (len(key), key)):
        groups[marks[key][:parts]].append(key)
    return groups
