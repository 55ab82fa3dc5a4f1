"""A ruleset's things by the names that saves give them, and the types of its values."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache, cached_property
from hashlib import sha256
from typing import TYPE_CHECKING

from barkrules.engine.board import Space
from barkrules.engine.cards import Card, Dog, Pet, Value
from barkrules.engine.choices import Choice
from barkrules.engine.rules import Block, Rules
from barkrules.engine.state import Reference, State
from barkrules.engine.variables import Deck, Pile
from barkrules.knowledge.secrets import Secrets
from barkrules.saves.pauses import Pause, outline, pause_at
from barkrules.vocabulary.types import Type

if TYPE_CHECKING:
    from barkrules.checker.catalogue import Catalogue
    from barkrules.checker.program import Routine
    from barkrules.ruleset import Ruleset

_CLASSES = {
    "int": int, "bool": bool, "text": str, "space": Space, "pet": Pet, "choice": Choice,
}  # fmt: skip


class Index:
    """Worked out as it is needed. Racing threads only ever store equal entries."""

    def __init__(self, rules: Rules, catalogue: Catalogue) -> None:
        self.rules = rules
        self.catalogue = catalogue
        self.secrets = Secrets(catalogue, rules)
        self.pause = cache(self._pause)
        self.shape = cache(self._shape)
        self._of_kind = cache(self._cards_of)

    @cached_property
    def things(self) -> dict[str, Value]:
        rules = self.rules
        cards = (*rules.cards.values(), rules.off_board.neighborhood)
        by_sort: dict[str, Value] = {
            "card": cards,
            "pet": [pet for card in cards if isinstance(card, Dog) for pet in card.pets],
            "space": (*rules.board.spaces, rules.off_board),
            "deck": rules.decks,
            "variable": rules.variables,
            "option": rules.choices.values(),
        }
        return {f"{sort} {each.id}": each for sort, many in by_sort.items() for each in many}

    @cached_property
    def routines(self) -> dict[str, Routine]:
        """The checked text of each block that can pause, by key."""
        blocks = self.rules.blocks
        return {each.key: each for each in self._routines() if each and each.key in blocks}

    def _routines(self) -> Iterator[Routine | None]:
        yield from (definition.routine for definition in self.catalogue.defs.values())
        for card in self.catalogue.cards.values():
            yield from (rule.routine for rule in card.rules)
            yield card.offer.do if card.offer else None

    def _pause(self, block: Block, statement: int) -> Pause:
        return pause_at(self.routines[block.key], statement)

    def _shape(self, block: Block) -> str:
        return sha256(outline(self.routines[block.key].body).encode()).hexdigest()[:16]

    def _cards_of(self, kind: str) -> tuple[Card, ...]:
        cards = self.rules.cards.values()
        return tuple(card for card in cards if card.kind == kind and card.in_play)

    def fits(self, value: Value, type_: Type) -> bool:
        """Whether a detached value has a type of the card language."""
        name, shape = type_
        if shape == "list":
            item = type_.item
            return type(value) is tuple and all(self.fits(each, item) for each in value)
        if shape == "pile":
            variable = value.variable if type(value) is Pile else None
            return variable is not None and name in (variable.type.name, "card")
        if shape == "deck":
            return type(value) is Deck and self.fits(value.top, Type(name, "pile"))
        if value is None:
            return shape == "optional"
        if name in self.catalogue.enums:
            return value in self.catalogue.enums[name].members
        if type(value) is Reference:
            return value.kind == name
        if isinstance(value, Card):
            return name in (value.kind, "card")
        return type(value) is _CLASSES.get(name)

    def domain(self, g: State, type_: Type) -> tuple[Value, ...]:
        """Every value of a type that has few enough to draw from; else none."""
        if type_.is_many:
            return ()
        if type_.name in self.catalogue.enums:
            return self.catalogue.enums[type_.name].members
        if type_.name in ("walker", "walk"):
            count = len(g.walkers if type_.name == "walker" else g.walks)
            return tuple(Reference(type_.name, number) for number in range(count))
        board = self.rules.board
        on_hand = {
            "bool": (False, True),
            "space": board.spaces,
            "neighborhood": board.neighborhoods,
        }
        return on_hand.get(type_.name) or self._of_kind(type_.name)


def index_of(ruleset: Ruleset) -> Index:
    if ruleset._save_index is None:
        ruleset._save_index = Index(ruleset._rules, ruleset._catalogue)
    return ruleset._save_index
