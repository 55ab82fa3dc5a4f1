"""Cards, variables and options in words, as one seat sees them.

Everything that a pack wrote goes through `plain`, so it is never read as markup.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable

from rich.text import Text

from barkrules import CardInfo, DogInfo, Note, Option, Ruleset, Value, View
from barkrules.cli.output import count, safe

SEAT_COLOURS = ("red3", "blue3", "dark_magenta", "dark_goldenrod", "dark_cyan")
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
        self._by_owner: dict[object, list[Note]] = defaultdict(list)
        for note in rules.notes(view):
            self._by_owner[(note.per, note.owner) if note.per in _NUMBERED else note.owner].append(
                note
            )
        self._noted: set[object] = set()
        """The owners whose variables have been put into words."""

    def name(self, id_: str | None) -> str:
        """Of a card, a pet or a space."""
        if id_ is None:
            return "a hidden card"
        if space := self.rules.board.spaces.get(id_):
            return f"{id_} ({self.name(space.neighborhood)})"
        return self.rules.name(id_)

    def value(self, value: Value) -> str:
        """A printed field, or some cards."""
        if isinstance(value, tuple):
            return ", ".join(map(self.value, value))
        return str(value) if isinstance(value, int) else self.name(value)

    def variables(self, owner: object) -> list[Note]:
        """Of the game (None), an id, `("walker", seat)` or `("walk", n)`."""
        self._noted.add(owner)
        return self._by_owner.get(owner, [])

    def leftovers(self) -> dict[str, list[str]]:
        """By label, the variables of the spaces and cards that have not been put into words."""
        leftovers: dict[str, list[str]] = defaultdict(list)
        for id_, notes in self._by_owner.items():
            if isinstance(id_, str) and id_ not in self._noted:
                for note in notes:
                    leftovers[note.label].append(note.owner_name + (note.text and f": {note.text}"))
        return leftovers

    def variable(self, note: Note) -> Text:
        if not note.text:
            return plain(note.label, "yellow")
        held = plain(note.text)
        if note.text == self.value(note.cards):
            held = joined(joined((self.name(id_), self.printed(id_)), " ") for id_ in note.cards)
        return Text.assemble(plain(f"{note.label}: ", "dim"), held)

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
                *map(str, dog.printed),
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
        return joined((self.effect(card), self.printed(id_), self.notes(id_)), " ")

    def printed(self, id_: str) -> Text:
        fields = ", ".join(map(str, self.rules.cards[id_].printed))
        return plain(fields and f"({fields})", "dim")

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
