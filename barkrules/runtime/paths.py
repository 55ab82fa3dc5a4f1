"""Where a Move can end: sets of spaces as bits, for each space and points left. Never paths."""

from __future__ import annotations

from collections.abc import Callable
from typing import Final, TypeAlias

from barkrules.runtime.board import Board, Space, Step
from barkrules.runtime.budget import WORK, exhausted
from barkrules.runtime.options import Option
from barkrules.vocabulary.types import ARROWS

Pricer: TypeAlias = Callable[[Space, int], list[tuple[Step, int]]]
"""The open steps from a space, as the step of some number, with their costs."""

MANY_ENDS: Final = 255
"""The mark of every end from this place on."""
_SMALL_SEARCH: Final = 2_000


class _Onward:
    """Where some points lead from a space, as bits."""

    __slots__ = ("by_step", "several", "some")

    def __init__(self) -> None:
        self.some = 0
        self.several = 0
        """The ends that more than one first step leads to."""
        self.by_step: dict[Space | None, int] = {}


class Exits:
    """The open steps from a space, by where they lead."""

    __slots__ = ("costs", "plain", "steps")

    def __init__(self) -> None:
        self.costs: dict[Space, int] = {}
        self.steps: dict[Space, Step] = {}
        self.plain: dict[Space, int] = {}
        """The costs of those that an arrow can force: no trains, diagonals, links or shortcuts."""


class Ends:
    """Where a Move can end."""

    __slots__ = ("marks", "options")

    def __init__(self, board: Board, bits: int) -> None:
        ends = []
        while bits:
            ends.append(board.spaces[bits.bit_length() - 1])
            bits ^= ends[-1].bit
        ends.reverse()
        marks = bytearray(1 + len(board.spaces))
        for place, space in enumerate(ends):
            marks[space.number] = min(1 + place, MANY_ENDS)
        self.marks = bytes(marks)
        """By the number of a space: 0 if it is no end, and else the place of its option from 1."""
        self.options = tuple([space.move for space in ends])


class Streets:
    """The open steps under one set of step rules, worked out as searches come to need them.

    `count` is how many steps lie behind. It stays 0 unless some card asks for a step's number.
    """

    __slots__ = ("board", "exits", "is_shared", "load", "may_turn", "menus", "onward", "stride")

    def __init__(
        self, board: Board, cache: MoveCache | None, may_turn: bool, is_numbered: bool
    ) -> None:
        self.board = board
        self.is_shared = cache is not None
        self.may_turn = may_turn
        self.stride = int(is_numbered)
        self.exits: dict[tuple[Space, int], Exits] = {}
        self.onward: dict[tuple[Space, int, int], _Onward] = {}
        self.menus: dict[int, Ends] = {} if cache is None else cache.menus
        self.load = 0
        """Roughly how many entries it holds."""

    def survey(self, space: Space, count: int, price: Pricer | None) -> Exits:
        exits = self.exits.get((space, count))
        if exits is None:
            assert price is not None
            exits = Exits()
            for step, cost in price(space, count + self.stride):
                if cost < exits.costs.get(step.target, cost + 1):
                    exits.costs[step.target], exits.steps[step.target] = cost, step
                if not (step.train or step.diagonal or step.link or step.shortcut):
                    exits.plain[step.target] = cost
            self.exits[space, count] = exits
        return exits

    def ends(
        self, space: Space, behind: Space | None, points: int, count: int, price: Pricer | None
    ) -> int:
        """Where exactly these points lead."""
        if not points:
            return space.bit
        onward = self.onward.get((space, points, count))
        if onward is None:
            onward = _Onward()
            for target, cost in self.survey(space, count, price).costs.items():
                if cost <= points:
                    ends = self.ends(target, space, points - cost, count + self.stride, price)
                    onward.by_step[target] = ends
                    onward.several |= onward.some & ends
                    onward.some |= ends
            self.load += 4 + len(onward.by_step)
            if self.load > WORK:
                exhausted()
            self.onward[space, points, count] = onward
        if self.may_turn:
            return onward.some
        return onward.several | (onward.some & ~onward.by_step.get(behind, 0))

    def listed(self, bits: int) -> Ends:
        ends = self.menus.get(bits)
        if ends is None:
            ends = self.menus[bits] = Ends(self.board, bits)
            self.load += 3 + (len(ends.marks) + 8 * len(ends.options)) // 100
        return ends


class Reach:
    """Where one manner of Move ends on an empty board, from each start that has been tried."""

    __slots__ = ("arrow", "distance", "forced", "is_light", "marks", "options", "short", "streets")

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
        # The parts of the `Ends` from each start, by its number. No options mean no search yet.
        starts = 1 + len(streets.board.spaces)
        self.options: list[tuple[Option, ...]] = [()] * starts
        self.marks: list[bytes] = [b""] * starts
        streets.load += 2 + starts // 6

    def route(self, start: Space, end: Space) -> tuple[Space, ...]:
        """Every space of one legal way to an end that has been found, from the start on."""
        return Trip(self, start, None).route(end)


class MoveCache:
    """The searches that all games of a ruleset share."""

    def __init__(self) -> None:
        self.streets: dict[object, Streets] = {}
        self.reaches: dict[object, Reach] = {}
        self.menus: dict[int, Ends] = {}
        self.load = 0
        self.most_load = 1_000_000
        """About 100 MB, which holds all that the base game asks of the largest board."""
        self.has_forgotten = False

    def keep(self, manner: object, needs: object, reach: Reach) -> None:
        # What logs keep alive is then at most the first fill of the cache, and small searches.
        reach.is_light = (
            not self.has_forgotten or reach.distance * len(reach.marks) <= _SMALL_SEARCH
        )
        self.reaches[manner], self.streets[needs] = reach, reach.streets

    def grow(self, load: int) -> None:
        self.load += load
        if self.load > self.most_load:
            self.forget()

    def forget(self) -> None:
        self.load, self.has_forgotten = 0, True
        self.reaches.clear()
        self.streets.clear()
        self.menus = {}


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
            plain = self.streets.survey(space, self.count, self.price).plain
            target = space.exits.get(directions[0])
            target = target if target in plain else space.exits.get(directions[1])
            if target is None or target not in plain:
                return
            if plain[target] > self.points:
                self.points = 0
                return
            self.points -= plain[target]
            self.chase.append(target)

    @property
    def count(self) -> int:
        return (len(self.chase) - 1) * self.streets.stride

    def _ends(self, points: int) -> int:
        chase = self.chase
        behind = chase[-2] if len(chase) > 1 else None
        return self.streets.ends(chase[-1], behind, points, self.count, self.price)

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

    def lengths_to(self, end: Space) -> list[int]:
        """The points, after the arrow's steps, that a Move to an end may use."""
        fitting: list[int] = []
        for points in range(self.points, -1, -1):
            if (self.short or not fitting) and self._ends(points) & end.bit:
                fitting.append(points)
        return fitting[::-1]

    def ways_on(self, route: tuple[Space, ...], points: int, end: Space) -> list[tuple[Step, int]]:
        """The next steps, with their costs, of the routes that use just these points."""
        streets, space = self.streets, route[-1]
        count = (len(route) - 1) * streets.stride
        behind = route[-2] if len(route) > 1 and not streets.may_turn else None
        exits = streets.exits[space, count]
        return [
            (exits.steps[way], exits.costs[way])
            for way, ends in streets.onward[space, points, count].by_step.items()
            if way is not None and way is not behind and ends & end.bit
        ]

    def route(self, end: Space) -> tuple[Space, ...]:
        lengths = self.lengths_to(end)
        if not lengths:
            return tuple(self.chase[: self.chase.index(end) + 1])
        route, points = tuple(self.chase), lengths[0]
        while points:
            step, cost = self.ways_on(route, points, end)[0]
            route, points = (*route, step.target), points - cost
        return route
