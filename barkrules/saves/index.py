"""A ruleset's things by the names that saves give them, and the types of its values."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

from barkrules.checker.pauses import Pause, Pauses
from barkrules.knowledge.texts.templates import templates_of
from barkrules.runtime.board import Space, Step
from barkrules.runtime.box import Block, Box
from barkrules.runtime.cards import Card, Choice, Dog, Offer, Pet, Rule, Value
from barkrules.runtime.places import Deck, Pile
from barkrules.runtime.walkers import Reference
from barkrules.saves.marks import Families, past_of
from barkrules.vocabulary.types import Type

if TYPE_CHECKING:
    from barkrules.checker.catalogue import Catalogue

_CLASSES = {
    "int": int, "bool": bool, "text": str, "space": Space, "pet": Pet, "choice": Choice,
    "step": Step,
}  # fmt: skip


class Index:
    """Worked out as it is needed. Racing threads only ever store equal entries."""

    def __init__(self, box: Box, catalogue: Catalogue) -> None:
        self.box = box
        self.catalogue = catalogue
        self.families = Families(catalogue)
        self._pauses = Pauses(catalogue)

    @cached_property
    def things(self) -> dict[str, Value]:
        box = self.box
        cards = (*box.cards.values(), box.off_board.neighborhood)
        by_sort: dict[str, Value] = {
            "card": cards,
            "pet": [pet for card in cards if isinstance(card, Dog) for pet in card.pets],
            "space": (*box.board.spaces, box.off_board),
            "deck": box.decks,
            "variable": box.variables,
            "option": box.choices.values(),
        }
        return {f"{sort} {each.id}": each for sort, many in by_sort.items() for each in many}

    @cached_property
    def moments(self) -> set[int]:
        specs = self.catalogue.hooks
        return {hook.number for id_, hook in self.box.hooks.items() if specs[id_].form == "moment"}

    @cached_property
    def english(self) -> dict[str, str]:
        return templates_of(self.catalogue, self.box)

    @cached_property
    def triggers(self) -> dict[str, Rule]:
        found = [rule for rule, _ in self.box.cover_rules]
        for card in self.box.cards.values():
            found += (*card.rules, *card.shared_rules)
            found += (each.rule for postings in card.about.values() for each in postings)
        return {rule.key: rule for rule in found if rule.hook in self.moments}

    @cached_property
    def offers(self) -> dict[str, Offer]:
        """By the id of its action."""
        return {each.action.id: each for card in self.box.cards.values() for each in card.offers}

    def pause(self, block: Block, statement: int) -> Pause:
        return self._pauses.at(block.key, statement)

    def shape(self, block: Block) -> str:
        return self._pauses.shape(block.key)

    def past(self, block: Block, statement: int) -> str:
        return past_of(self._pauses.routines[block.key], statement)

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
