"""Where a Move can end: sets of spaces as bits, for each space and points left. Never paths."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from barkrules.engine.board import Board, Space, Step
from barkrules.engine.options import Option
from barkrules.engine.state import exhausted
from barkrules.vocabulary import limits
from barkrules.vocabulary.types import ARROWS

Pricer: TypeAlias = Callable[[Step], int | None]
"""What a step costs, or None if it is shut."""

_Onward: TypeAlias = tuple[int, int, dict[Space | None, int]]
"""From a space with some points: all ends, those with several first steps, and each step's."""


class Trip(NamedTuple):
    start: Space
    distance: int
    short: bool
    arrow: str | None
    forced: int


class Streets:
    """The open steps under one set of step rules, worked out as searches come to need them."""

    __slots__ = ("board", "exits", "is_shared", "load", "onward", "plain", "reaches", "tables")

    def __init__(self, board: Board, is_shared: bool) -> None:
        self.board = board
        self.is_shared = is_shared
        self.exits: dict[Space, dict[Space, int]] = {}
        self.plain: dict[Space, dict[Space, int]] = {}
        """The exits that an arrow can force: neither trains nor diagonals."""
        self.onward: dict[tuple[Space, int], _Onward] = {}
        self.tables: dict[int, dict[Space, Option]] = {}
        self.reaches: dict[tuple[object, ...], Reach] = {}
        self.load = 0
        """Roughly how many entries it holds."""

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

    def ends(self, space: Space, behind: Space | None, points: int, price: Pricer | None) -> int:
        """Where exactly these points lead, without a step straight back."""
        if not points:
            return space.bit
        onward = self.onward.get((space, points))
        if onward is None:
            some = several = 0
            by_step: dict[Space | None, int] = {}
            for target, cost in self.survey(space, price).items():
                if cost <= points:
                    by_step[target] = ends = self.ends(target, space, points - cost, price)
                    several |= some & ends
                    some |= ends
            self.load += 4 + len(by_step)
            if self.load > limits.WORK:
                exhausted()
            onward = self.onward[space, points] = some, several, by_step
        some, several, by_step = onward
        return several | (some & ~by_step.get(behind, 0))

    def moves_to(self, ends: int) -> dict[Space, Option]:
        moves = self.tables.get(ends)
        if moves is None:
            moves, left = {}, ends
            while left:
                lowest = left & -left
                space = self.board.spaces[lowest.bit_length() - 1]
                moves[space] = space.move
                left ^= lowest
            self.tables[ends] = moves
            self.load += len(moves)
        return moves


class Reach:
    """Where one trip ends on an empty board."""

    __slots__ = ("chase", "ends", "is_light", "options", "points", "routes", "short", "streets")

    def __init__(self, streets: Streets, trip: Trip, price: Pricer) -> None:
        self.streets = streets
        self.short = trip.short
        self.chase = [trip.start]
        """The start, and the spaces that the arrow forces."""
        self.points = trip.distance
        """What is left after them."""
        self.is_light = streets.is_shared and trip.distance * len(streets.board.spaces) <= 2_000
        """Whether a log may hold on to it, and so to the whole search behind it."""
        self.routes: dict[Space, tuple[Space, ...]] = {}
        if trip.arrow:
            self._follow(ARROWS[trip.arrow], trip.forced, price)
        self.ends = self.ends_avoiding(0, price)
        self.options = tuple(self.ends.values())

    def _follow(self, directions: tuple[str, str], steps: int, price: Pricer) -> None:
        for _ in range(steps):
            space = self.chase[-1]
            self.streets.survey(space, price)
            plain = self.streets.plain[space]
            target = space.exits.get(directions[0])
            target = target if target in plain else space.exits.get(directions[1])
            if target is None or target not in plain:
                return
            if plain[target] > self.points:
                self.points = 0
                return
            self.points -= plain[target]
            self.chase.append(target)

    def _ends(self, points: int, price: Pricer | None = None) -> int:
        chase = self.chase
        return self.streets.ends(chase[-1], chase[-2] if len(chase) > 1 else None, points, price)

    def ends_avoiding(self, taken: int, price: Pricer) -> dict[Space, Option]:
        """The empty ends of the full distance or, failing that, of the longest walk there is."""
        ends = 0
        for points in range(self.points, -1, -1):
            ends |= self._ends(points, price) & ~taken
            if ends and not self.short:
                break
        if not ends:
            passed = (space for space in reversed(self.chase) if not space.bit & taken)
            ends = next(passed, self.chase[0]).bit
        return self.streets.moves_to(ends)

    def route(self, end: Space) -> tuple[Space, ...]:
        """Every space of one legal way to an end, from the start on."""
        if end not in self.routes:
            self.routes[end] = self._trace(end)
        return self.routes[end]

    def _trace(self, end: Space) -> tuple[Space, ...]:
        totals = range(self.points + 1) if self.short else range(self.points, -1, -1)
        points = next((each for each in totals if self._ends(each) & end.bit), None)
        route = self.chase.copy()
        if points is None:
            return tuple(route[: route.index(end) + 1])
        while points:
            space, behind = route[-1], route[-2] if len(route) > 1 else None
            by_step = self.streets.onward[space, points][2]
            target = next(
                way for way, ends in by_step.items() if ends & end.bit and way is not behind
            )
            assert target is not None
            points -= self.streets.exits[space][target]
            route.append(target)
        return tuple(route)
