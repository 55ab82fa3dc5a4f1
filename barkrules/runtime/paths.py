"""Where a Move can end: sets of spaces as bits, for each space and points left. Never paths."""

from __future__ import annotations

from collections.abc import Callable
from itertools import compress
from typing import Final, TypeAlias

from barkrules.runtime.board import Board, Space, Step
from barkrules.runtime.budget import WORK, exhausted
from barkrules.runtime.options import Option
from barkrules.vocabulary.types import ARROWS

Pricer: TypeAlias = Callable[[Step], int | None]
"""What a step costs, or None if it is shut."""

_DIGITS: Final = bytes.maketrans(b"01", b"\0\1")
_SMALL_SEARCH: Final = 2_000


class _Onward:
    """Where some points lead from a space, as bits."""

    __slots__ = ("by_step", "several", "some")

    def __init__(self) -> None:
        self.some = 0
        self.several = 0
        """The ends that more than one first step leads to."""
        self.by_step: dict[Space | None, int] = {}


class Ends:
    """Where a Move can end."""

    __slots__ = ("marks", "options")

    def __init__(self, board: Board, bits: int) -> None:
        self.marks = f"{bits << 1:0{len(board.spaces) + 1}b}"[::-1].encode().translate(_DIGITS)
        """By the number of a space: 1 for an end, and else 0."""
        self.options: tuple[Option, ...] = tuple(compress(board.moves, self.marks[1:]))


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
            onward = _Onward()
            for target, cost in self.survey(space, price).items():
                if cost <= points:
                    onward.by_step[target] = ends = self.ends(target, space, points - cost, price)
                    onward.several |= onward.some & ends
                    onward.some |= ends
            self.load += 4 + len(onward.by_step)
            if self.load > WORK:
                exhausted()
            self.onward[space, points] = onward
        return onward.several | (onward.some & ~onward.by_step.get(behind, 0))

    def listed(self, bits: int) -> Ends:
        ends = self.menus.get(bits)
        if ends is None:
            ends = self.menus[bits] = Ends(self.board, bits)
            self.load += 3 + (len(ends.marks) + 8 * len(ends.options)) // 100
        return ends


class Reach:
    """Where one manner of Move ends on an empty board, from each start that has been tried."""

    __slots__ = ("arrow", "distance", "ends", "forced", "is_light", "short", "streets")

    def __init__(
        self, streets: Streets, distance: int, short: bool, arrow: str | None, forced: int
    ) -> None:
        self.streets = streets
        self.distance = distance
        self.short = short
        self.arrow = arrow
        self.forced = forced
        self.is_light = False
        """Whether a log may hold on to it, and so to the whole search behind it."""
        self.ends: list[Ends | None] = [None] * (1 + len(streets.board.spaces))
        """By the number of the start."""
        streets.load += 2 + len(self.ends) // 12

    def route(self, start: Space, end: Space) -> tuple[Space, ...]:
        """Every space of one legal way to an end that has been found, from the start on."""
        return Trip(self, start, None).route(end)


class MoveCache:
    """The searches that all games of a ruleset share."""

    def __init__(self) -> None:
        self.streets: dict[object, Streets] = {}
        self.reaches: dict[object, Reach] = {}
        self.load = 0
        self.most_load = 1_000_000
        """About 100 MB, which holds all that the base game asks of the largest board."""
        self.has_forgotten = False

    def keep(self, manner: object, needs: object, reach: Reach) -> None:
        # What logs keep alive is then at most the first fill of the cache, and small searches.
        reach.is_light = not self.has_forgotten or reach.distance * len(reach.ends) <= _SMALL_SEARCH
        self.reaches[manner], self.streets[needs] = reach, reach.streets

    def grow(self, load: int) -> None:
        self.load += load
        if self.load > self.most_load:
            self.forget()

    def forget(self) -> None:
        self.load, self.has_forgotten = 0, True
        self.reaches.clear()
        self.streets.clear()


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
            passed = [space for space in self.chase if not space.bit & taken]
            ends = (passed[-1] if passed else self.chase[0]).bit
        return self.streets.listed(ends)

    def route(self, end: Space) -> tuple[Space, ...]:
        for points in range(self.points + 1) if self.short else range(self.points, -1, -1):
            if self._ends(points) & end.bit:
                break
        else:
            return tuple(self.chase[: self.chase.index(end) + 1])
        route, streets = self.chase.copy(), self.streets
        space, behind = route[-1], route[-2] if len(route) > 1 else None
        while points:
            for way, ends in streets.onward[space, points].by_step.items():
                if way is not behind and ends & end.bit:
                    break
            assert way is not None
            points -= streets.exits[space][way]
            space, behind = way, space
            route.append(way)
        return tuple(route)
