"""Where a Move can end: sets of spaces as bits, for each space and points left. Never paths."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeAlias

from barkrules.engine.board import Board, Space, Step
from barkrules.engine.options import Option
from barkrules.engine.state import exhausted
from barkrules.vocabulary import limits
from barkrules.vocabulary.types import ARROWS

Pricer: TypeAlias = Callable[[Step], int | None]
"""What a step costs, or None if it is shut."""

_Onward: TypeAlias = tuple[int, int, dict[Space | None, int]]
"""From a space with some points: all ends, those with several first steps, and each step's."""


Ends: TypeAlias = tuple[int, tuple[Option, ...]]
"""Where a Move can end: as bits, and as options in the order of the bits."""


class Streets:
    """The open steps under one set of step rules, worked out as searches come to need them."""

    __slots__ = ("board", "exits", "is_shared", "load", "menus", "onward", "plain")

    def __init__(self, board: Board, is_shared: bool) -> None:
        self.board = board
        self.is_shared = is_shared
        self.exits: dict[Space, dict[Space, int]] = {}
        self.plain: dict[Space, dict[Space, int]] = {}
        """The exits that an arrow can force: neither trains nor diagonals."""
        self.onward: dict[tuple[Space, int], _Onward] = {}
        self.menus: dict[int, Ends] = {}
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

    def menu(self, ends: int) -> Ends:
        menu = self.menus.get(ends)
        if menu is None:
            spaces, moves, left = self.board.spaces, [], ends
            while left:
                space = spaces[left.bit_length() - 1]
                left ^= space.bit
                moves.append(space.move)
            moves.reverse()
            menu = self.menus[ends] = ends, tuple(moves)
            self.load += 2 + (len(moves) >> 3)
        return menu


class Reach:
    """Where one manner of Move ends on an empty board, from each start that has been tried."""

    __slots__ = (
        "arrow",
        "away",
        "distance",
        "ends",
        "forced",
        "is_light",
        "options",
        "short",
        "streets",
    )

    def __init__(
        self, streets: Streets, distance: int, short: bool, arrow: str | None, forced: int
    ) -> None:
        self.streets = streets
        self.distance = distance
        self.short = short
        self.arrow = arrow
        self.forced = forced
        spaces = len(streets.board.spaces)
        self.is_light = False
        """Whether a log may hold on to it, and so to the whole search behind it."""
        # By the number of the start. One list of `Ends` would make a Move wait longer for memory.
        self.away = [0] * (1 + spaces)
        """The ends but for the start itself."""
        self.ends = [0] * (1 + spaces)
        self.options: list[tuple[Option, ...] | None] = [None] * (1 + spaces)
        streets.load += 2 + spaces // 4

    def route(self, start: Space, end: Space) -> tuple[Space, ...]:
        """Every space of one legal way to an end that has been found, from the start on."""
        return Trip(self, start, None).route(end)


class Trip:
    """A Move from one start."""

    __slots__ = ("chase", "points", "price", "short", "streets")

    def __init__(self, reach: Reach, start: Space, price: Pricer | None) -> None:
        self.streets = reach.streets
        self.short = reach.short
        self.price = price
        self.chase = [start]
        """The start, and the spaces that the arrow forces."""
        self.points = reach.distance
        """What is left after them."""
        if reach.arrow:
            self._follow(ARROWS[reach.arrow], reach.forced)

    def _follow(self, directions: tuple[str, str], steps: int) -> None:
        for _ in range(steps):
            space = self.chase[-1]
            self.streets.survey(space, self.price)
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

    def _ends(self, points: int) -> int:
        chase = self.chase
        behind = chase[-2] if len(chase) > 1 else None
        return self.streets.ends(chase[-1], behind, points, self.price)

    def ends_avoiding(self, taken: int) -> Ends:
        """The empty ends of the full distance or, failing that, of the longest walk there is."""
        ends = 0
        for points in range(self.points, -1, -1):
            ends |= self._ends(points) & ~taken
            if ends and not self.short:
                break
        if not ends:
            passed = (space for space in reversed(self.chase) if not space.bit & taken)
            ends = next(passed, self.chase[0]).bit
        return self.streets.menu(ends)

    def route(self, end: Space) -> tuple[Space, ...]:
        for points in range(self.points + 1) if self.short else range(self.points, -1, -1):
            if self._ends(points) & end.bit:
                break
        else:
            return tuple(self.chase[: self.chase.index(end) + 1])
        route, streets = self.chase.copy(), self.streets
        space, behind = route[-1], route[-2] if len(route) > 1 else None
        while points:
            for way, ends in streets.onward[space, points][2].items():
                if way is not behind and ends & end.bit:
                    break
            assert way is not None
            points -= streets.exits[space][way]
            space, behind = way, space
            route.append(way)
        return tuple(route)
