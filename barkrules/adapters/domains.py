"""The order in which a tensor has the things of a ruleset."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from typing import TYPE_CHECKING, Any, Final
from zlib import crc32

if TYPE_CHECKING:
    from barkrules import DogInfo, Ruleset

TEXT_BUCKETS: Final = 32
MARKET_ROWS: Final = 8
LEASH_ROWS: Final = 4


def places(things: Iterable[Hashable]) -> dict[Any, int]:
    return {thing: place for place, thing in enumerate(things)}


def bucket(text: str) -> int:
    """Unlike `hash`, the same in every process."""
    return crc32(text.encode(errors="replace")) % TEXT_BUCKETS


class Domains:
    def __init__(self, rules: Ruleset) -> None:
        cards, dogs = rules.cards.values(), rules.dogs.values()
        self.cards, self.dogs = places(rules.cards), places(rules.dogs)
        self.pets = places([pet.id for dog in dogs for pet in dog.pets])
        self.pets_of = {
            dog.id: (self.pets[dog.pets[0].id], self.pets[dog.pets[-1].id] + 1) for dog in dogs
        }
        """Where each dog's pets begin and end."""
        self.spaces = places(rules.board.spaces)
        self.goals, self.events = _of_kind(rules, "goal"), _of_kind(rules, "event")
        self.faces, self.effects = _of_kind(rules, "face"), _of_kind(rules, "effect")
        once = {id_ for id_, action in rules.actions.items() if action.once == "game"}
        self.once = places([card.id for card in cards if once & {card.id, *card.offers}])
        self.phases, self.arrows = places(rules.enums["phase"]), places(rules.enums["arrow"])
        self.hoods = hoods = places(rules.board.neighborhoods)
        self.homes = {dog.id: hoods[dog.home] for dog in dogs if dog.home in hoods}
        self.decks = {id_: places(deck.cards) for id_, deck in rules.decks.items()}
        self.settings = {id_: places(setting.values) for id_, setting in rules.settings.items()}
        self._board = rules.board
        self._sizes, self._activities = rules.enums["size"], list(_of_kind(rules, "activity"))
        self.printed_width = 8 + 2 * len(self._sizes) + len(self._activities)

    def printed(self, dog: DogInfo) -> list[float]:
        """A dog card as a row of numbers. Its home is given by its middle."""
        board, pets = self._board, dog.pets
        home = board.neighborhoods.get(dog.home)
        spaces = [board.spaces[id_] for id_ in home.spaces] if home else []
        counts = [len(pets), dog.pay, dog.speed, dog.length, dog.foster]
        counts.append(sum([pet.solo for pet in pets]))
        counts += [sum([pet.size == size for pet in pets]) for size in self._sizes]
        counts += [sum([size in pet.avoids for pet in pets]) for size in self._sizes]
        counts += [sum([pet.likes == liked for pet in pets]) for liked in self._activities]
        column = sum([space.column for space in spaces]) / (len(spaces) or 1)
        row = sum([space.row for space in spaces]) / (len(spaces) or 1)
        return [*map(float, counts), column, row]


def _of_kind(rules: Ruleset, kind: str) -> dict[Any, int]:
    return places([card.id for card in rules.cards.values() if card.kind == kind])
