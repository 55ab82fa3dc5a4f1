"""The options on offer: how they are listed, and which one a person's typing means."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator

from rich.columns import Columns
from rich.console import RenderableType
from rich.text import Text

from barkrules import Option
from barkrules.cli.terminal.table import grid
from barkrules.cli.terminal.words import Words, joined, plain

_KEY = "bold cyan"
_LONG_LIST = 12


def folded(text: str) -> str:
    return " ".join(text.casefold().split())


def has_words(name: str, typed: str) -> bool:
    """Whether what was typed begins at one of a name's words."""
    return f" {folded(typed)}" in " " + folded(name).replace("(", "")


class Menu:
    """Each option has a key to type: its place in the list, or the number that it stands for."""

    def __init__(self, words: Words) -> None:
        self._words = words
        self._spaces = words.rules.board.spaces
        by_neighborhood: dict[str | None, list[Option]] = defaultdict(list)
        for option in words.view.options:
            neighborhood = self._spaces[option.space].neighborhood if option.space else None
            by_neighborhood[neighborhood].append(option)
        self._others = by_neighborhood.pop(None, [])
        self._by_neighborhood = by_neighborhood
        options = [option for group in by_neighborhood.values() for option in group] + self._others
        are_numbers = any(type(option.value) is int for option in options)
        self.keys = {
            option.id: (str(option.value) if type(option.value) is int else option.id)
            if are_numbers
            else str(place)
            for place, option in enumerate(options, 1)
        }

    def lines(self) -> Iterator[RenderableType]:
        if self._by_neighborhood:
            yield grid(map(self._neighborhood, self._by_neighborhood.values()))
        width = max(2, *map(len, self.keys.values()))
        rows = [
            (
                Text(self.keys[option.id].rjust(width), _KEY),
                plain("" if option.label == self.keys[option.id] else option.label, "bold"),
                self._words.option(option),
            )
            for option in self._others
        ]
        if len(rows) > _LONG_LIST and not any(about for *_, about in rows):
            yield Columns([joined(row, " ") for row in rows], padding=(0, 2))
        elif rows:
            yield grid(rows)

    def _neighborhood(self, options: list[Option]) -> tuple[Text, Text, Text]:
        """Its spaces, and the reasons to go there."""
        rules, view = self._words.rules, self._words.view
        place = rules.neighborhoods[self._spaces[str(options[0].space)].neighborhood]
        walks = [walk for each in view.walkers if each.seat == view.seat for walk in each.walks]
        reasons = [
            *(
                plain(f"{dog.name}'s home", "bold green" if walk.ready else "")
                for walk in walks
                if (dog := rules.dogs[walk.dog]).home == place.id
            ),
            *(
                plain(f"{dog.name} waits", "yellow")
                for id_ in view.market
                if (dog := rules.dogs[id_]).home == place.id
            ),
            *(plain(rules.actions[action].name, "dim") for action in place.actions),
        ]
        spaces = (
            Text.assemble((self.keys[option.id].rjust(2), _KEY), f" {option.space}")
            for option in options
        )
        return joined(spaces, " "), plain(place.name, "bold"), joined(reasons)

    def one_of(self, options: list[Option]) -> Option | None:
        """The option that is meant, if they are just one or copies of one card."""
        cards = self._words.rules.cards
        looks = {
            (each.label, cards[each.card].design)
            if each.kind == "chance" and each.card
            else each.id
            for each in options
        }
        return options[0] if len(looks) == 1 else None

    def named(self, typed: str) -> list[Option]:
        """The options whose key, space, id or whole label this is."""
        typed, options = folded(typed), self._words.view.options
        keyed = [option for option in options if self.keys[option.id] == typed]
        return keyed or [
            option
            for option in options
            if typed in (option.space, folded(option.id), folded(option.label))
        ]

    def matching(self, typed: str) -> list[Option]:
        """The options with words in their label that start like this."""
        typed = folded(typed)
        # A number or a space that is not on offer must not pass for the start of another.
        if len(typed) < 2 or typed.isdigit() or typed in self._spaces:
            return []
        return [option for option in self._words.view.options if has_words(option.label, typed)]
