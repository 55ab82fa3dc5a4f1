"""Cards, variables and options in words, as one seat sees them.

Everything that a pack wrote goes through `plain`, so it is never read as markup.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable

from rich.text import Text

from barkrules import CardInfo, DogInfo, Option, Ruleset, Value, VariableView, View
from barkrules.cli.output import count, safe

SEAT_COLOURS = ("red3", "blue3", "dark_magenta", "dark_goldenrod", "dark_cyan")
_UNPRINTED_FIELDS = ("copies", "min_players")
_NUMBERED = ("walker", "walk")


def plain(text: object, style: str = "") -> Text:
    return Text(safe(str(text).replace("\n", " ")), style)


def joined(parts: Iterable[Text | str], separator: str = ", ") -> Text:
    return Text(separator).join(
        part if isinstance(part, Text) else plain(part) for part in parts if part
    )


def pawn(seat: int) -> Text:
    return Text(f"@{seat + 1}", f"bold bright_white on {SEAT_COLOURS[seat]}")


class Words:
    """Puts one view into words."""

    def __init__(self, rules: Ruleset, view: View) -> None:
        self.rules, self.view = rules, view
        self._by_owner: dict[object, list[VariableView]] = defaultdict(list)
        for variable in view.variables:
            per = rules.variables[variable.id].per
            owner = (per, variable.owner) if per in _NUMBERED else variable.owner
            self._by_owner[owner].append(variable)
        self._walks = {
            walk.number: walk for each in view.walkers for walk in (*each.walks, *each.finished)
        }
        self._noted: set[object] = set()
        """The owners whose variables have been put into words."""

    def name(self, id_: str | None) -> str:
        """Of a card, a pet or a space."""
        if id_ is None:
            return "a hidden card"
        if id_ in self.rules.cards:
            return self.rules.cards[id_].name
        if space := self.rules.board.spaces.get(id_):
            return f"{id_} ({self.name(space.neighborhood)})"
        dog = self.rules.dogs.get(id_.rpartition("/")[0])
        return next((pet.name for pet in dog.pets if pet.id == id_), id_) if dog else id_

    def value(self, value: Value, type_: str = "") -> str:
        if isinstance(value, tuple):
            return ", ".join(self.value(item, type_) for item in value) or "none"
        if isinstance(value, bool):
            return "yes" if value else "no"
        if isinstance(value, int) and type_ in _NUMBERED:
            walkers, walks = self.view.walkers, self._walks
            return walkers[value].name if type_ == "walker" else self.name(walks[value].dog)
        return str(value) if isinstance(value, int) or type_ == "text" else self.name(value)

    def variables(self, owner: object) -> list[VariableView]:
        """Those worth showing: of the game (None), an id, `("walker", seat)` or `("walk", n)`."""
        self._noted.add(owner)
        held = self._by_owner.get(owner, [])
        if isinstance(owner, str) and (card := self.rules.cards.get(owner)):
            # A view leaves out what a card's variables hold by default.
            held = held + [
                VariableView(id=v.id, label=v.label, owner=owner, value=v.default, hidden=False)
                for v in self.rules.variables.values()
                if v.per == card.kind and not v.secret and not self.view.variable(v.id, owner)
            ]
        return [each for each in held if self._is_telling(each)]

    def _is_telling(self, variable: VariableView) -> bool:
        value, default = variable.value, self.rules.variables[variable.id].default
        return value not in (None, ()) and bool(value or value != default)

    def leftovers(self) -> dict[str, list[str]]:
        """By label, the variables of the spaces and cards that have not been put into words."""
        leftovers = defaultdict(list)
        for id_, held in self._by_owner.items():
            if isinstance(id_, str) and id_ not in self._noted:
                owner = id_ if id_ in self.rules.board.spaces else self.name(id_)
                for variable in filter(self._is_telling, held):
                    value = "" if variable.value is True else f": {self.held(variable)}"
                    leftovers[variable.label].append(owner + value)
        return leftovers

    def held(self, variable: VariableView) -> str:
        return self.value(variable.value, self.rules.variables[variable.id].type)

    def variable(self, variable: VariableView) -> Text:
        if variable.value is True:
            return plain(variable.label, "yellow")
        return Text.assemble(plain(f"{variable.label}: ", "dim"), plain(self.held(variable)))

    def notes(self, owner: object) -> Text:
        return joined(map(self.variable, self.variables(owner)), "; ")

    def effect(self, card: CardInfo) -> str:
        """What a card does: its text, that of the card that offers it, or else its rules."""
        if card.text:
            return card.text
        if card.id in self.rules.actions:
            for other in self.rules.cards.values():
                if card.id in other.offers:
                    return other.text
        return " ".join(" ".join(card.rules).split())

    def home(self, dog: DogInfo) -> str:
        home = self.rules.neighborhoods[dog.home]
        return f"{home.fields['key']} {home.name}"

    def quirks(self, dog: DogInfo) -> Text:
        """All about a dog but its numbers, sizes and favorite activities."""
        avoided = dict.fromkeys(size for pet in dog.pets for size in pet.avoids)
        return joined(
            (
                "foster" if dog.foster else "",
                "walks alone" if any(pet.solo for pet in dog.pets) else "",
                f"avoids {'/'.join(avoided)}" if avoided else "",
                *map(self.notes, dict.fromkeys((dog.id, *(pet.id for pet in dog.pets)))),
                plain(self.effect(dog), "italic"),
            )
        )

    def pets(self, dog: DogInfo) -> str:
        return " + ".join(f"{pet.size}, likes {self.name(pet.likes)}" for pet in dog.pets)

    def about(self, id_: str) -> Text:
        """What is printed on a card, and what lies on it."""
        card = self.rules.cards[id_]
        if isinstance(card, DogInfo):
            numbers = f"speed {card.speed}, length {card.length}, ${card.pay}"
            return joined((self.home(card), self.pets(card), numbers, self.quirks(card)))
        fields = [
            name.rpartition(":")[2].replace("_", " ")
            + ("" if value is True else f": {self.value(value)}")
            for name, value in card.fields.items()
            if value and name not in _UNPRINTED_FIELDS and ":" in card.kind + name
        ]
        printed = plain(f"({', '.join(fields)})" if fields else "", "dim")
        return joined((self.effect(card), printed, self.notes(id_)), " ")

    def card(self, id_: str) -> Text:
        return joined((plain(self.name(id_), "bold"), self.about(id_)), ": ")

    def option(self, option: Option) -> Text:
        """What an option's label leaves unsaid."""
        if option.card is None or option.kind == "drop_off":
            return Text()
        if action := self.rules.actions.get(option.card):
            costs = [
                count(amount, "sip" if supply == "coffee" else supply.removesuffix("s"))
                for supply, amount in action.costs.items()
                if amount and (supply, amount) != ("actions", 1)
            ]
            return joined((self.effect(action), f"Costs {', '.join(costs)}." if costs else ""), " ")
        return self.about(option.card)
