"""One seat's tensor, kept up to date. Views share their unchanged parts, so those are skipped."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from barkrules.adapters.domains import LEASH_ROWS, MARKET_ROWS, bucket

if TYPE_CHECKING:
    from barkrules import DeckView, Option, View, WalkerView, WalkView
    from barkrules.adapters.actions import Group
    from barkrules.adapters.domains import Domains
    from barkrules.adapters.layout import Cells, Layout
    from barkrules.adapters.variables import Variables

SUPPLIES: Final = 5
ROLES: Final = 4
WALK_FACTS: Final = 5
TOKENS: Final = 4
SLOT_FACTS: Final = 3


class Row:
    """A run of cells, which `wipe` makes blank again."""

    def __init__(self, cells: Cells, blank: Cells, start: int, width: int) -> None:
        self.cells: Cells = cells[start : start + width]
        self._blank: Cells = blank[start : start + width]

    def wipe(self) -> Cells:
        self.cells[:] = self._blank
        return self.cells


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

    def row(self, name: str, number: int = 0, rows: int = 1) -> Row:
        piece = self._layout.pieces.get(name)
        width = (piece.end - piece.start) // rows if piece else 0
        return Row(self.cells, self._blank, (piece.start if piece else 0) + number * width, width)

    def span(self, start: int, end: int) -> Row:
        return Row(self.cells, self._blank, start, end - start)

    def print_dog(self, cells: Cells, start: int, dog: str) -> None:
        cells[start : start + self.domains.printed_width] = self._prints[dog]


class WalkerRows:
    def __init__(self, frame: Frame, number: int, players: int) -> None:
        self._frame = frame
        self._domains = frame.domains
        self._supplies = frame.row("supplies", number, players).cells
        self._space = Flag(frame.row("space", number, players).cells, frame.domains.spaces)
        self._leashes = frame.row("leashes", number, players)
        self._homes = frame.row("homes", number, players)
        self._leashed_dogs = frame.row("leashed_dogs", number, players)
        self._finished = frame.row("finished", number, players)
        self._goals = frame.row("goals", number, players)
        self._effects = frame.row("effects", number, players)
        self._used = frame.row("used", number, players)
        self._facts, self._tokens = frame.row("walks").cells, frame.row("tokens").cells
        self._walker: WalkerView | None = None
        self._walks: tuple[WalkView, ...] = ()
        self._dogs: list[str] = []

    def release_dogs(self, walker: WalkerView) -> None:
        """A dog may have changed hands, so all its cells are cleared before any is written."""
        if walker is self._walker or walker.walks is self._walks:
            return
        dogs = [walk.dog for walk in walker.walks]
        for walk in self._walks:
            if walk.dog not in dogs:
                at = WALK_FACTS * self._domains.dogs[walk.dog]
                for cell in range(at, at + WALK_FACTS):
                    self._facts[cell] = 0
                for pet in walk.pets:
                    at = TOKENS * self._domains.pets[pet.id]
                    for cell in range(at, at + TOKENS):
                        self._tokens[cell] = 0

    def write(self, walker: WalkerView) -> None:
        old, domains = self._walker, self._domains
        if walker is old:
            return
        self._walker = walker
        cells = self._supplies
        cells[0], cells[1] = walker.tips, walker.treats
        cells[2], cells[3] = walker.coffee, walker.stars
        self._space.show(walker.space)
        if walker.walks is not self._walks:
            self._write_walks(walker.walks)
        if old is None or walker.finished is not old.finished:
            cells, pay = self._finished.wipe(), 0
            for walk in walker.finished:
                cells[domains.dogs[walk.dog]] += 1
                pay += walk.pay
            self._supplies[4] = pay
        if old is None or walker.goals != old.goals:
            cells = self._goals.wipe()
            for goal in walker.goals:
                cells[domains.goals.get(goal, len(domains.goals))] += 1
        if old is None or walker.effects is not old.effects:
            cells = self._effects.wipe()
            for effect in walker.effects:
                cells[domains.effects.get(effect.card, len(domains.effects))] += effect.left or 1
        if old is None or walker.used != old.used:
            cells = self._used.wipe()
            for card in walker.used:
                cells[domains.once[card]] = 1

    def _write_walks(self, walks: tuple[WalkView, ...]) -> None:
        domains, facts, tokens = self._domains, self._facts, self._tokens
        self._walks, dogs = walks, [walk.dog for walk in walks]
        if dogs != self._dogs:
            self._write_dogs(dogs)
        for place, walk in enumerate(walks):
            at = WALK_FACTS * domains.dogs[dogs[place]]
            facts[at], facts[at + 1], facts[at + 2] = walk.number, walk.age, walk.length
            facts[at + 3], facts[at + 4] = walk.ready, walk.late
            if place < LEASH_ROWS:
                self._leashed_dogs.cells[(place + 1) * (domains.printed_width + 1) - 1] = walk.age
            for pet in walk.pets:
                at = TOKENS * domains.pets[pet.id]
                tokens[at], tokens[at + 1] = pet.pooped, pet.photographed
                tokens[at + 2], tokens[at + 3] = pet.happy, pet.treated

    def _write_dogs(self, dogs: list[str]) -> None:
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
        self._row, self._cards = frame.row(id_), frame.domains.decks[id_]
        self._sizes, self._number = frame.row("deck_sizes").cells, number
        self._deck: DeckView | None = None

    def write(self, deck: DeckView) -> None:
        if deck is self._deck:
            return
        self._deck = deck
        self._sizes[self._number] = deck.size
        cells, cards, unseen, start = self._row.wipe(), self._cards, len(self._cards), 0
        for card in deck.discards:
            cells[cards.get(card, unseen)] += 1
        for placed in (deck.top, deck.bottom):
            start += unseen + 1
            for place, card in enumerate(placed):
                cells[start + cards.get(card, unseen)] += 1 / (place + 1) if card in cards else 1


class Sheet:
    """Rows for walkers begin with the observer's own and go on round the table."""

    def __init__(self, frame: Frame, variables: Variables, seat: int, players: int) -> None:
        self._frame, self._variables = frame, variables
        self._seat, self._players = seat, players
        self._domains = domains = frame.domains
        self._clock = frame.row("clock").cells
        self._roles = frame.row("roles")
        self._phase = Flag(frame.row("phase").cells, domains.phases)
        self._face = Flag(frame.row("face").cells, domains.faces)
        self._arrow = Flag(frame.row("arrow").cells, domains.arrows)
        self._event = Flag(frame.row("event").cells, domains.events)
        self._asker = Flag(frame.row("asker").cells, domains.cards)
        self._prompt = frame.row("prompt")
        self._slots = frame.row("slots")
        self._market_places, self._market_homes = frame.row("market"), frame.row("market_homes")
        self._market_dogs = frame.row("market_dogs")
        self._setting_rows = {id_: frame.row(id_) for id_ in domains.settings}
        self._variable_rows = frame.span(variables.start, variables.end)
        self._decks = [DeckRows(frame, id_, number) for number, id_ in enumerate(domains.decks)]
        self._walkers = [
            WalkerRows(frame, (each - seat) % players, players) for each in range(players)
        ]
        self._view: View | None = None
        self._has_slots = False

    def write(self, view: View, slots: list[Group]) -> None:
        old, self._view = self._view, view
        self._write_table(view, old)
        if old is None or view.market != old.market:
            self._write_market(view.market)
        if old is None or view.settings != old.settings:
            self._write_settings(view)
        decks, walkers = view.decks, view.walkers
        if old is None or decks is not old.decks:
            for deck in self._decks:
                deck.write(decks[deck.id])
        for seat in range(self._players):
            self._walkers[seat].release_dogs(walkers[seat])
        for seat in range(self._players):
            self._walkers[seat].write(walkers[seat])
        if old is None or view.variables is not old.variables or self._variables.follow_walks:
            self._variable_rows.wipe()
            self._variables.write(self._frame.cells, view, self._seat)
        if slots or self._has_slots:
            self._write_slots(slots)

    def _write_table(self, view: View, old: View | None) -> None:
        cells = self._clock
        cells[0], cells[1] = view.round, view.last_round
        cells[2], cells[3] = view.actions_left, view.over
        cells = self._roles.wipe()
        self._write_role(cells, 0, view.first)
        self._write_role(cells, 1, view.turn)
        self._write_role(cells, 2, view.decider)
        for winner in view.winners:
            self._write_role(cells, 3, winner)
        self._phase.show(view.phase)
        self._face.show(view.face)
        self._arrow.show(view.arrow)
        self._event.show(view.event)
        self._asker.show(view.asker)
        prompt = view.prompt
        if old is None or prompt is not old.prompt:
            cells = self._prompt.wipe()
            if prompt is not None:
                cells[bucket(prompt.key)] = 1

    def _write_role(self, cells: Cells, role: int, holder: int | None) -> None:
        if holder is not None:
            cells[(holder - self._seat) % self._players * ROLES + role] = 1

    def _write_market(self, market: tuple[str, ...]) -> None:
        domains, rows = self._domains, self._market_dogs.wipe()
        cells, homes = self._market_places.wipe(), self._market_homes.wipe()
        for place, dog in enumerate(market):
            cells[domains.dogs[dog]] = 1 / (place + 1)
            if dog in domains.homes:
                homes[domains.homes[dog]] += 1
            if place < MARKET_ROWS:
                self._frame.print_dog(rows, place * domains.printed_width, dog)

    def _write_settings(self, view: View) -> None:
        for id_, setting in view.settings.items():
            cells, values = self._setting_rows[id_].wipe(), self._domains.settings[id_]
            if values:
                cells[values[setting]] = 1
            else:
                cells[0] = int(setting)

    def _write_slots(self, slots: list[Group]) -> None:
        cells, self._has_slots = self._slots.wipe(), bool(slots)
        for slot, group in enumerate(slots):
            at = SLOT_FACTS * slot
            cells[at] = len(group)
            cells[at + 1], cells[at + 2] = self._number_of(group[0]), self._number_of(group[-1])

    def _number_of(self, option: Option) -> int:
        """A chosen number, a text's bucket, a space's place, or a walk's number."""
        value = option.value
        if value is not None:
            return bucket(value) if isinstance(value, str) else int(value)
        if option.space is not None:
            return self._domains.spaces[option.space]
        number = option.id.rpartition(":")[2]
        return int(number) if number.isdecimal() else bucket(option.id)
