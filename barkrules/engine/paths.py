"""Where a Move can end. The search is over (space, previous space, points spent), never paths."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from barkrules.engine.board import Board, Space, Step
from barkrules.engine.state import exhausted
from barkrules.vocabulary import limits
from barkrules.vocabulary.types import ARROWS

Pricer: TypeAlias = Callable[[Step], int | None]
"""What a step costs, or None if it is shut."""

_Arrivals: TypeAlias = dict[Space, list[tuple[Space | None, int]]]


class Trip(NamedTuple):
    start: Space
    distance: int
    short: bool
    arrow: str | None
    forced: int


class Streets:
    """The open steps under one set of step rules, worked out as searches come to need them."""

    __slots__ = ("board", "exits", "plain", "reaches")

    def __init__(self, board: Board) -> None:
        self.board = board
        self.exits: dict[Space, dict[Space, int]] = {}
        self.plain: dict[Space, dict[Space, int]] = {}
        """The exits that an arrow can force: neither trains nor diagonals."""
        self.reaches: dict[tuple[object, ...], Reach] = {}

    def survey(self, space: Space, price: Pricer | None) -> dict[Space, int]:
        exits = self.exits.get(space)
        if exits is None:
            assert price is not None
            exits, plain = {}, {}
            for step in self.board.steps_from(space):
                cost = price(step)
                if cost is not None:
                    exits[step.target] = min(cost, exits.get(step.target, cost))
                    if not (step.train or step.diagonal):
                        plain[step.target] = cost
            # In this order, so that another thread that finds the exits finds both.
            self.plain[space] = plain
            self.exits[space] = exits
        return exits

    def search(self, trip: Trip, price: Pricer | None) -> tuple[list[_Arrivals], int]:
        """Arrivals by points spent, and the points that the arrow forces.

        Two different previous spaces are enough to know of each arrival: any next step is a
        reversal for at most one of them.
        """
        arrivals: list[_Arrivals] = [{} for _ in range(trip.distance + 1)]
        arrivals[0][trip.start] = [(None, 0)]
        chased, stuck = self._chase(trip, arrivals, price)
        work = 0
        for spent in range(chased, chased if stuck else trip.distance):
            for space, ways in arrivals[spent].items():
                behind = ways[0][0] if len(ways) == 1 else None
                exits = self.survey(space, price)
                work += len(exits)
                if work > 4 * limits.WORK:
                    exhausted()
                for target, cost in exits.items():
                    if target is not behind and spent + cost <= trip.distance:
                        known = arrivals[spent + cost].setdefault(target, [])
                        if not known or (len(known) == 1 and known[0][0] is not space):
                            known.append((space, spent))
        return arrivals, chased

    def _chase(
        self, trip: Trip, arrivals: list[_Arrivals], price: Pricer | None
    ) -> tuple[int, bool]:
        """Follow the arrow. Gives the points spent, and whether a forced step was too dear."""
        space, spent = trip.start, 0
        for _ in range(trip.forced if trip.arrow else 0):
            self.survey(space, price)
            plain = self.plain[space]
            ways = (space.exits.get(direction) for direction in ARROWS[trip.arrow or ""])
            target = next((way for way in ways if way and way in plain), None)
            if target is None:
                break
            if spent + plain[target] > trip.distance:
                return spent, True
            arrivals[spent + plain[target]][target] = [(space, spent)]
            space, spent = target, spent + plain[target]
        return spent, False


class Reach:
    """Where one trip ends on an empty board."""

    __slots__ = ("ends", "options", "streets", "trip")

    def __init__(self, streets: Streets, trip: Trip, price: Pricer) -> None:
        self.streets = streets
        self.trip = trip
        self.ends = {space: space.move for space in self.ends_avoiding(set(), price)}
        self.options = tuple(self.ends.values())

    def ends_avoiding(self, taken: set[Space], price: Pricer | None = None) -> list[Space]:
        """The empty ends of the full distance or, failing that, of the longest walk there is."""
        arrivals, chased = self.streets.search(self.trip, price)
        ends: set[Space] = set()
        for spent in reversed(range(len(arrivals))):
            if ends and not (self.trip.short and spent >= chased):
                break
            ends.update(arrivals[spent].keys() - taken)
        return sorted(ends or {self.trip.start}, key=lambda space: (space.row, space.column))

    def route(self, end: Space) -> tuple[Space, ...]:
        """Every space of one legal way to an end, from the start on."""
        arrivals, chased = self.streets.search(self.trip, None)
        costs = [spent for spent, spaces in enumerate(arrivals) if end in spaces]
        free = [spent for spent in costs if spent >= chased]
        spent = free[0] if self.trip.short and free else costs[-1]
        route = [end]
        while spent:
            ahead = route[-2] if len(route) > 1 else None
            previous, spent = next(way for way in arrivals[spent][route[-1]] if way[0] is not ahead)
            assert previous is not None
            route.append(previous)
        return tuple(reversed(route))
