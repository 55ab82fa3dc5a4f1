"""What a ruleset prints, in the form that plans read fastest."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING, Final

from barkrules.bots.travel import Travel

if TYPE_CHECKING:
    from barkrules import DogInfo, Option, PetInfo, Ruleset

DEEDS: Final = ("pick_up", "drop_off")


class Pet:
    def __init__(self, info: PetInfo, wish: int) -> None:
        self.id = info.id
        self.size = info.size
        self.avoids = info.avoids
        self.solo = info.solo
        self.wish = wish
        """The bit that stands for its favorite activity."""

    def objects_to(self, company: list[Pet]) -> bool:
        for other in company:  # noqa: SIM110 - a generator costs more than these few pets
            if self.solo or other.size in self.avoids:
                return True
        return False


class Dog:
    def __init__(self, info: DogInfo, number: int, pets: list[Pet], side: str | None) -> None:
        self.id = info.id
        self.number = number
        self.home = info.home
        self.speed = info.speed
        self.length = info.length
        self.pay = info.pay
        self.foster = info.foster
        self.has_rules = bool(info.rules)
        self.pets = pets
        traits: list[tuple[str, object]] = [
            ("side", side),
            ("speed", info.speed),
            ("length", info.length),
            ("foster", info.foster),
            *[(name, value) for name, value in info.fields.items() if ":" in name],
        ]
        for pet in info.pets:
            traits += [("size", pet.size), ("likes", pet.likes), ("alone", pet.solo)]
        self.traits = dict(Counter(traits))
        """All that a goal might count, and how many of its pets have it."""


class Town:
    """Shared between games, none of which can change it."""

    def __init__(self, rules: Ruleset) -> None:
        self.rules = rules
        self.travel = Travel(rules)
        board = rules.board
        self.neighborhood_of = {id_: space.neighborhood for id_, space in board.spaces.items()}
        self.spaces_of = {id_: each.spaces for id_, each in board.neighborhoods.items()}
        costly = [action for action in rules.actions.values() if action.costs["actions"]]
        self._costly = {action.id for action in costly}
        self.shops = {
            id_: [
                action.id
                for action in costly
                if action.id in each.actions or action.fields["icon"] in each.actions
            ]
            for id_, each in board.neighborhoods.items()
        }
        """The actions that work at each neighborhood's icons."""
        self.hands = frozenset(
            id_
            for id_, pile in rules.variables.items()
            if pile.live and pile.per == "walker" and pile.type != "goal"
        )
        """The piles of a walker whose cards' rules hold, such as items."""
        wishes: dict[str, int] = {}
        self.dogs: dict[str, Dog] = {}
        for number, dog in enumerate(rules.dogs.values()):
            pets = [Pet(pet, wishes.setdefault(pet.likes, 1 << len(wishes))) for pet in dog.pets]
            home = board.neighborhoods.get(dog.home)
            self.dogs[dog.id] = Dog(dog, number, pets, home.side if home else None)

    def is_ability(self, card: object) -> bool:
        """Whether a card does more than score."""
        if not isinstance(card, str):
            return False
        return any(not rule.startswith("score") for rule in self.rules.cards[card].rules)

    def actions_among(self, options: tuple[Option, ...]) -> list[str]:
        """The dogs and the action cards on which an action can be spent."""
        return [option.card or "" for option in options if self.takes_an_action(option)]

    def takes_an_action(self, option: Option) -> bool:
        kind = option.kind
        return option.card in self._costly if kind == "take" else kind in DEEDS
