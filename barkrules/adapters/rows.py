"""The parts of a tensor that show a walker, a dog or a deck. Each skips what has not changed.

The busiest models are read through their `__dict__`, as pydantic makes attributes twice as slow.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final, TypeAlias

from barkrules.adapters.domains import LEASH_ROWS

if TYPE_CHECKING:
    from barkrules import (
        DeckView,
        EffectView,
        PetView,
        WalkerView,
        WalkView,
    )
    from barkrules.adapters.domains import Domains
    from barkrules.adapters.layout import Cells, Layout

Fields: TypeAlias = dict[str, Any]

SUPPLIES: Final = ["tips", "treats", "coffee", "stars"]
WALK_FACTS: Final = ["number", "age", "length", "ready", "late"]
TOKENS: Final = 4


class Row:
    """A run of cells, which `wipe` makes blank again."""

    def __init__(self, cells: Cells, blank: Cells, start: int, width: int) -> None:
        self.cells: Cells = cells[start : start + width]
        self._blank: Cells = blank[start : start + width]

    def wipe(self) -> Cells:
        self.cells[:] = self._blank
        return self.cells


class Numbers:
    """Cells of whole numbers. Writing one costs several times what comparing it does."""

    def __init__(self, row: Row) -> None:
        self._cells = row.cells
        self._shown = [0] * len(row.cells)

    def show(self, place: int, number: int) -> None:
        if number != self._shown[place]:
            self._cells[place] = self._shown[place] = number


class Flag:
    """Cells of which one at most is 1."""

    def __init__(self, cells: Cells, places: dict[object, int]) -> None:
        self._cells = cells
        self._places = places
        self._shown: object = None

    def show(self, value: object) -> None:
        if value is not self._shown:
            if self._shown is not None:
                self._cells[self._places[self._shown]] = 0
            if value is not None:
                self._cells[self._places[value]] = 1
            self._shown = value


class DogRows:
    """A dog's walk and its pets' tokens."""

    def __init__(self, facts: Row, tokens: Row) -> None:
        self._facts, self._tokens = Numbers(facts), tokens
        self._holder: object = None
        self._pets: list[PetView | None] = []

    def write(self, holder: object, walk: Fields) -> None:
        self._holder = holder
        for place, fact in enumerate(WALK_FACTS):
            self._facts.show(place, walk[fact])
        pets: tuple[PetView, ...] = walk["pets"]
        cells = self._tokens.cells
        if not self._pets:
            self._pets = [None] * len(pets)
        for place, pet in enumerate(pets):
            if pet is not self._pets[place]:
                self._pets[place], at = pet, TOKENS * place
                cells[at], cells[at + 1] = pet.pooped, pet.photographed
                cells[at + 2], cells[at + 3] = pet.happy, pet.treated

    def release(self, holder: object) -> None:
        """The dog may have changed hands, and its new walker may have been written first."""
        if holder is self._holder:
            for place in range(len(WALK_FACTS)):
                self._facts.show(place, 0)
            self._tokens.wipe()
            self._pets = []


class Frame:
    """A tensor's cells, with what it takes to write in them."""

    def __init__(
        self, cells: Cells, blank: Cells, layout: Layout, domains: Domains, prints: dict[str, Cells]
    ) -> None:
        self.cells = cells
        self.domains = domains
        self._blank = blank
        self._layout = layout
        self._prints = prints
        self._dog_rows: dict[str, DogRows] = {}

    def row(self, name: str, number: int = 0, rows: int = 1) -> Row:
        piece = self._layout.pieces.get(name)
        width = (piece.end - piece.start) // rows if piece else 0
        return Row(self.cells, self._blank, (piece.start if piece else 0) + number * width, width)

    def span(self, start: int, end: int) -> Row:
        return Row(self.cells, self._blank, start, end - start)

    def dog_rows(self, dog: str) -> DogRows:
        rows = self._dog_rows.get(dog)
        if rows is None:
            domains, tokens = self.domains, self._layout.pieces["tokens"].start
            first, end = domains.pets_of[dog]
            rows = self._dog_rows[dog] = DogRows(
                self.row("walks", domains.dogs[dog], len(domains.dogs)),
                self.span(tokens + TOKENS * first, tokens + TOKENS * end),
            )
        return rows

    def print_dog(self, cells: Cells, start: int, dog: str) -> None:
        cells[start : start + self.domains.printed_width] = self._prints[dog]


class WalkerRows:
    def __init__(self, frame: Frame, number: int, players: int) -> None:
        self._frame = frame
        self._domains = frame.domains
        self._supplies = Numbers(frame.row("supplies", number, players))
        self._space = Flag(frame.row("space", number, players).cells, frame.domains.spaces)
        self._leashes = frame.row("leashes", number, players)
        self._homes = frame.row("homes", number, players)
        self._leashed_dogs = frame.row("leashed_dogs", number, players)
        self._finished = frame.row("finished", number, players)
        self._goals = frame.row("goals", number, players)
        self._effects = frame.row("effects", number, players)
        self._used = frame.row("used", number, players)
        self._walker: WalkerView | None = None
        self._shown_walks: tuple[WalkView, ...] = ()
        self._shown_finished: tuple[WalkView, ...] = ()
        self._shown_goals: tuple[str | None, ...] = ()
        self._shown_effects: tuple[EffectView, ...] = ()
        self._shown_used: tuple[str, ...] = ()
        self._dogs: list[str] = []

    def write(self, walker: WalkerView) -> None:
        if walker is self._walker:
            return
        self._walker, domains = walker, self._domains
        fields: Fields = walker.__dict__
        for place, supply in enumerate(SUPPLIES):
            self._supplies.show(place, fields[supply])
        self._space.show(fields["space"])
        walks, finished, goals = fields["walks"], fields["finished"], fields["goals"]
        effects, used = fields["effects"], fields["used"]
        if walks is not self._shown_walks:
            self._write_walks(walks)
        if finished is not self._shown_finished:
            self._shown_finished, cells, pay = finished, self._finished.wipe(), 0
            for walk in finished:
                cells[domains.dogs[walk.dog]] += 1
                pay += walk.pay
            self._supplies.show(len(SUPPLIES), pay)
        if goals != self._shown_goals:
            self._shown_goals, cells = goals, self._goals.wipe()
            for goal in goals:
                cells[domains.goals.get(goal, len(domains.goals))] += 1
        if effects is not self._shown_effects:
            self._shown_effects, cells = effects, self._effects.wipe()
            for effect in effects:
                cells[domains.effects.get(effect.card, len(domains.effects))] += effect.left or 1
        if used != self._shown_used:
            self._shown_used, cells = used, self._used.wipe()
            for card in used:
                cells[domains.once[card]] = 1

    def _write_walks(self, walks: tuple[WalkView, ...]) -> None:
        fields: list[Fields] = [walk.__dict__ for walk in walks]
        dogs: list[str] = [walk["dog"] for walk in fields]
        if dogs != self._dogs:
            self._write_dogs(dogs)
        self._shown_walks, width = walks, self._domains.printed_width + 1
        for place, walk in enumerate(fields):
            self._frame.dog_rows(dogs[place]).write(self, walk)
            if place < LEASH_ROWS:
                self._leashed_dogs.cells[(place + 1) * width - 1] = walk["age"]

    def _write_dogs(self, dogs: list[str]) -> None:
        for dog in self._dogs:
            if dog not in dogs:
                self._frame.dog_rows(dog).release(self)
        self._dogs, domains = dogs, self._domains
        leashes, homes, rows = self._leashes.wipe(), self._homes.wipe(), self._leashed_dogs.wipe()
        for place, dog in enumerate(dogs):
            leashes[domains.dogs[dog]] = 1
            if dog in domains.homes:
                homes[domains.homes[dog]] += 1
            if place < LEASH_ROWS:
                self._frame.print_dog(rows, place * (domains.printed_width + 1), dog)


class DeckRows:
    def __init__(self, frame: Frame, id_: str, number: int) -> None:
        self.id = id_
        self._cards = frame.domains.decks[id_]
        self._discards, self._top = frame.row(id_, 0, 3), frame.row(id_, 1, 3)
        self._bottom = frame.row(id_, 2, 3)
        self._sizes, self._number = frame.row("deck_sizes").cells, number
        self._deck: DeckView | None = None
        self._shown: Fields = {"top": (), "bottom": (), "discards": ()}

    def write(self, deck: DeckView) -> None:
        if deck is self._deck:
            return
        old: Fields = self._shown
        new: Fields = deck.__dict__
        self._deck, self._shown = deck, new
        self._sizes[self._number] = new["size"]
        discards: tuple[str | None, ...] = new["discards"]
        earlier: tuple[str | None, ...] = old["discards"]
        if discards[: len(earlier)] != earlier:
            self._discards.wipe()
            earlier = ()
        for card in discards[len(earlier) :]:
            self._discards.cells[self._cards.get(card, len(self._cards))] += 1
        if new["top"] != old["top"]:
            self._write_placed(self._top.wipe(), new["top"])
        if new["bottom"] != old["bottom"]:
            self._write_placed(self._bottom.wipe(), new["bottom"])

    def _write_placed(self, cells: Cells, placed: tuple[str | None, ...]) -> None:
        cards = self._cards
        for place, card in enumerate(placed):
            cells[cards.get(card, len(cards))] += 1 / (place + 1) if card in cards else 1
