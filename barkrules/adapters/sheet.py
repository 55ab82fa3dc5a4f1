"""A tensor that is kept up to date. Views share their unchanged parts, so those are skipped."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Final

from barkrules.adapters.domains import MARKET_ROWS, TEXT_BUCKETS, bucket, places
from barkrules.adapters.rows import DeckRows, Fields, Flag, Frame, Numbers, WalkerRows

if TYPE_CHECKING:
    from barkrules import (
        Option,
        VariableView,
        View,
        WalkerView,
        WalkView,
    )
    from barkrules.adapters.actions import Group, Position
    from barkrules.adapters.layout import Cells
    from barkrules.adapters.variables import Variables
    from barkrules.knowledge.viewer import Viewer

CLOCK: Final = ["round", "last_round", "actions_left", "over"]
ROLES: Final = 4
SLOT_FACTS: Final = 3
_JOIN: Final = bytearray().join


class SeatCells:
    """The decks and variables as one seat sees them, and the runs that make its tensor."""

    def __init__(self, frame: Frame, variables: Variables, seat: int, runs: list[Cells]) -> None:
        self.runs = runs
        self._cells, self._variables, self._seat = frame.cells, variables, seat
        self._variable_rows = frame.span(variables.start, variables.end)
        self._decks = [DeckRows(frame, id_, at) for at, id_ in enumerate(frame.domains.decks)]
        self._shown_variables: tuple[VariableView, ...] = ()
        self._shown_decks: object = None

    def write(self, view: View, fields: Fields) -> None:
        decks = fields["decks"]
        if decks is not self._shown_decks:
            self._shown_decks = decks
            for deck in self._decks:
                deck.write(decks[deck.id])
        old, variables = self._shown_variables, self._variables
        self._shown_variables = new = fields["variables"]
        if variables.follow_walks:
            self._variable_rows.wipe()
            variables.write(self._cells, view, self._seat, new)
        elif new is not old:
            gone, come = _differences(old, new)
            variables.erase(self._cells, self._seat, gone)
            variables.write(self._cells, view, self._seat, come)


class Sheet:
    """The last view of whichever seat, with the walkers' rows in the order of their seats."""

    def __init__(self, frame: Frame, seats: list[SeatCells]) -> None:
        self._frame, self._seats = frame, seats
        self._domains = domains = frame.domains
        self._clock = Numbers(frame.row("clock"))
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
        self._walkers = [WalkerRows(frame, seat, len(seats)) for seat in range(len(seats))]
        self._shown_roles: tuple[object, ...] = ()
        self._shown_market: tuple[str, ...] = ()
        self._shown_settings: object = None
        self._shown_loose: tuple[WalkView, ...] = ()
        self._has_slots = False

    def show(self, view: View, observer: int, slots: list[Group]) -> bytearray:
        fields: Fields = view.__dict__
        self._write_table(fields)
        market, settings = fields["market"], fields["settings"]
        walkers: tuple[WalkerView, ...] = fields["walkers"]
        if market != self._shown_market:
            self._shown_market = market
            self._write_market(market)
        if settings is not self._shown_settings:
            self._shown_settings = settings
            self._write_settings(view)
        for seat, walker in enumerate(walkers):
            self._walkers[seat].write(walker)
        if fields["loose"] or self._shown_loose:
            self._write_loose(fields["loose"])
        if slots or self._has_slots:
            self._write_slots(slots)
        own = self._seats[observer]
        own.write(view, fields)
        return _JOIN(own.runs)

    def _write_loose(self, walks: tuple[WalkView, ...]) -> None:
        """A dog that is set aside keeps its rows, though it is on nobody's leash."""
        for walk in self._shown_loose:
            self._frame.dog_rows(walk.dog).release(self)
        for walk in walks:
            self._frame.dog_rows(walk.dog).write(self, walk.__dict__)
        self._shown_loose = walks

    def _write_table(self, view: Fields) -> None:
        for place, fact in enumerate(CLOCK):
            self._clock.show(place, view[fact])
        first, turn, decider = view["first"], view["turn"], view["decider"]
        winners = view["winners"]
        roles: tuple[object, ...] = first, turn, decider, winners
        if roles != self._shown_roles:
            self._shown_roles, cells = roles, self._roles.wipe()
            self._write_role(cells, 0, first)
            self._write_role(cells, 1, turn)
            self._write_role(cells, 2, decider)
            for winner in winners:
                self._write_role(cells, 3, winner)
        self._phase.show(view["phase"])
        self._face.show(view["face"])
        self._arrow.show(view["arrow"])
        self._event.show(view["event"])
        self._asker.show(view["asker"])
        prompt = view["prompt"]
        if prompt is None:
            self._prompt.show(None)
        else:
            key = prompt.key
            if key not in self._buckets:
                self._buckets[key] = bucket(key)
            self._prompt.show(self._buckets[key])

    def _write_role(self, cells: Cells, role: int, holder: int | None) -> None:
        if holder is not None:
            cells[holder * ROLES + role] = 1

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


class Observer:
    def __init__(self, viewer: Viewer, new_sheet: Callable[[], Sheet]) -> None:
        self._viewer, self._new_sheet = viewer, new_sheet
        self._sheets: list[Sheet] = []

    def observe(self, position: Position, seat: int) -> bytearray:
        """The bytes of a new tensor."""
        view = self._viewer.view(position.game, seat)
        # It is taken out while in use, so that no other thread finds it half written.
        try:
            sheet = self._sheets.pop()
        except IndexError:
            sheet = self._new_sheet()
        tensor = sheet.show(view, seat, position.slots(seat))
        self._sheets.append(sheet)
        return tensor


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
