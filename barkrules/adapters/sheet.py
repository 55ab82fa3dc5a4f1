"""One seat's tensor, kept up to date. Views share their unchanged parts, so those are skipped."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from barkrules.adapters.domains import LEASH_ROWS, MARKET_ROWS, TEXT_BUCKETS, bucket, places

if TYPE_CHECKING:
    from barkrules import (
        DeckView,
        EffectView,
        Option,
        PetView,
        VariableView,
        View,
        WalkerView,
        WalkView,
    )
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


class DogRows:
    """A dog's walk and its pets' tokens."""

    def __init__(self, facts: Row, tokens: Row) -> None:
        self._facts, self._tokens = facts, tokens
        self._holder: object = None
        self._pets: list[PetView | None] = []

    def write(self, holder: object, walk: WalkView) -> None:
        self._holder, cells = holder, self._facts.cells
        cells[0], cells[1], cells[2] = walk.number, walk.age, walk.length
        cells[3], cells[4] = walk.ready, walk.late
        pets, cells = walk.pets, self._tokens.cells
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
            self._facts.wipe()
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
        self._supplies = frame.row("supplies", number, players).cells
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
        self._walker, domains, cells = walker, self._domains, self._supplies
        cells[0], cells[1] = walker.tips, walker.treats
        cells[2], cells[3] = walker.coffee, walker.stars
        self._space.show(walker.space)
        walks, finished, goals = walker.walks, walker.finished, walker.goals
        effects, used = walker.effects, walker.used
        if walks is not self._shown_walks:
            self._write_walks(walks)
        if finished is not self._shown_finished:
            self._shown_finished, cells, pay = finished, self._finished.wipe(), 0
            for walk in finished:
                cells[domains.dogs[walk.dog]] += 1
                pay += walk.pay
            self._supplies[4] = pay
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
        dogs = [walk.dog for walk in walks]
        if dogs != self._dogs:
            self._write_dogs(dogs)
        self._shown_walks, width = walks, self._domains.printed_width + 1
        for place, walk in enumerate(walks):
            self._frame.dog_rows(dogs[place]).write(self, walk)
            if place < LEASH_ROWS:
                self._leashed_dogs.cells[(place + 1) * width - 1] = walk.age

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

    def write(self, deck: DeckView) -> None:
        old, self._deck = self._deck, deck
        if deck is old:
            return
        self._sizes[self._number] = deck.size
        discards = deck.discards
        earlier = () if old is None else old.discards
        if discards[: len(earlier)] != earlier:
            self._discards.wipe()
            earlier = ()
        for card in discards[len(earlier) :]:
            self._discards.cells[self._cards.get(card, len(self._cards))] += 1
        if old is None or deck.top != old.top:
            self._write_placed(self._top.wipe(), deck.top)
        if old is None or deck.bottom != old.bottom:
            self._write_placed(self._bottom.wipe(), deck.bottom)

    def _write_placed(self, cells: Cells, placed: tuple[str | None, ...]) -> None:
        cards = self._cards
        for place, card in enumerate(placed):
            cells[cards.get(card, len(cards))] += 1 / (place + 1) if card in cards else 1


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
        self._prompt = Flag(frame.row("prompt").cells, places(range(TEXT_BUCKETS)))
        self._buckets: dict[str, int] = {}
        self._slots = frame.row("slots")
        self._market_places, self._market_homes = frame.row("market"), frame.row("market_homes")
        self._market_dogs = frame.row("market_dogs")
        self._setting_rows = {id_: frame.row(id_) for id_ in domains.settings}
        self._variable_rows = frame.span(variables.start, variables.end)
        self._decks = [DeckRows(frame, id_, number) for number, id_ in enumerate(domains.decks)]
        self._walkers = [
            WalkerRows(frame, (each - seat) % players, players) for each in range(players)
        ]
        self._shown_roles: tuple[object, ...] = ()
        self._shown_market: tuple[str, ...] = ()
        self._shown_settings: object = None
        self._shown_decks: object = None
        self._shown_variables: tuple[VariableView, ...] = ()
        self._has_slots = False

    def write(self, view: View, slots: list[Group]) -> None:
        self._write_table(view)
        market, settings, decks, walkers = view.market, view.settings, view.decks, view.walkers
        if market != self._shown_market:
            self._shown_market = market
            self._write_market(market)
        if settings is not self._shown_settings:
            self._shown_settings = settings
            self._write_settings(view)
        if decks is not self._shown_decks:
            self._shown_decks = decks
            for deck in self._decks:
                deck.write(decks[deck.id])
        for seat, walker in enumerate(walkers):
            self._walkers[seat].write(walker)
        self._write_variables(view)
        if slots or self._has_slots:
            self._write_slots(slots)

    def _write_variables(self, view: View) -> None:
        old, new = self._shown_variables, view.variables
        self._shown_variables, variables, cells = new, self._variables, self._frame.cells
        if variables.follow_walks:
            self._variable_rows.wipe()
            variables.write(cells, view, self._seat, new)
        elif new is not old:
            gone, come = _differences(old, new)
            if gone:
                variables.erase(cells, self._seat, gone)
            if come:
                variables.write(cells, view, self._seat, come)

    def _write_table(self, view: View) -> None:
        cells = self._clock
        cells[0], cells[1] = view.round, view.last_round
        cells[2], cells[3] = view.actions_left, view.over
        first, turn, decider, winners = view.first, view.turn, view.decider, view.winners
        roles: tuple[object, ...] = first, turn, decider, winners
        if roles != self._shown_roles:
            self._shown_roles, cells = roles, self._roles.wipe()
            self._write_role(cells, 0, first)
            self._write_role(cells, 1, turn)
            self._write_role(cells, 2, decider)
            for winner in winners:
                self._write_role(cells, 3, winner)
        self._phase.show(view.phase)
        self._face.show(view.face)
        self._arrow.show(view.arrow)
        self._event.show(view.event)
        self._asker.show(view.asker)
        prompt = view.prompt
        if prompt is None:
            self._prompt.show(None)
        else:
            key = prompt.key
            if key not in self._buckets:
                self._buckets[key] = bucket(key)
            self._prompt.show(self._buckets[key])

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


def _differences(
    old: tuple[VariableView, ...], new: tuple[VariableView, ...]
) -> tuple[tuple[VariableView, ...], tuple[VariableView, ...]]:
    """Each without the parts that both begin and end with."""
    start, end, shared = 0, 0, min(len(old), len(new))
    while start < shared and old[start] is new[start]:
        start += 1
    while start + end < shared and old[-1 - end] is new[-1 - end]:
        end += 1
    return old[start : len(old) - end], new[start : len(new) - end]
