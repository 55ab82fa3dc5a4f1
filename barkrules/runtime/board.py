"""The board: spaces, and the steps that could ever lead from one to another."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from barkrules.runtime.cards import Card, Link, Neighborhood, Thing
from barkrules.runtime.options import Option
from barkrules.text import as_typed
from barkrules.vocabulary.phrases import worded
from barkrules.vocabulary.types import DIRECTIONS


class Space(Thing):
    __slots__ = (
        "bit", "column", "edge", "exits", "links", "move", "neighborhood", "neighbors", "number",
        "park", "row", "train",
    )  # fmt: skip

    def __init__(
        self, id_: str, column: int, row: int, neighborhood: Neighborhood, train: bool
    ) -> None:
        super().__init__(id_, worded("space", id=as_typed(id_), neighborhood=neighborhood.label))
        self.column = column
        self.row = row
        self.neighborhood = neighborhood
        self.park = neighborhood.park
        self.train = train
        self.exits: dict[str, Space] = {}
        self.neighbors: tuple[Space, ...] = ()
        self.links: tuple[tuple[Space, Link], ...] = ()
        self.edge = False
        self.bit = 0
        self.number = 0
        """From 1 in reading order; 0 off the board."""
        label = worded("option.move", {"space": id_}, space=self.label)
        self.move = Option(f"move:{id_}", label, "move", space=id_)


class Step:
    def __init__(
        self, origin: Space, target: Space, train: bool = False, corners: tuple[Space, ...] = ()
    ) -> None:
        self.origin = origin
        self.target = target
        self.train = train
        self.diagonal = bool(corners)
        self.corners = corners
        self.link: Link | None = None
        self.shortcut = False
        self.number = 0
        """Its place in a Move, from 1; 0 where no card asks."""

    def numbered(self, number: int) -> Step:
        step = Step(self.origin, self.target, self.train, self.corners)
        step.link, step.shortcut, step.number = self.link, self.shortcut, number
        return step

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Step) and self._ends() == other._ends()

    def __hash__(self) -> int:
        return hash(self._ends())

    def _ends(self) -> tuple[Space, Space, bool]:
        return self.origin, self.target, self.train


def shortcut(origin: Space, target: Space) -> Step:
    step = Step(origin, target)
    step.shortcut = True
    return step


class Board(Card):
    __slots__ = ("by_id", "by_place", "neighborhoods", "spaces", "stops")

    def lay_out(self, spaces: Iterable[Space], walls: frozenset[frozenset[str]]) -> None:
        """Join the spaces, given in reading order, wherever no wall parts two of them."""
        self.spaces = tuple(spaces)
        self.by_id = {space.id: space for space in self.spaces}
        self.by_place = {(space.column, space.row): space for space in self.spaces}
        self.stops = tuple(space for space in self.spaces if space.train)
        self.neighborhoods = tuple(dict.fromkeys(space.neighborhood for space in self.spaces))
        for number, space in enumerate(self.spaces, 1):
            space.number, space.bit = number, 1 << number - 1
            space.neighborhood.spaces += (space,)
            for direction, (across, down) in DIRECTIONS.items():
                other = self.by_place.get((space.column + across, space.row + down))
                space.edge = space.edge or other is None
                if other and frozenset((space.id, other.id)) not in walls:
                    space.exits[direction] = other
            space.neighbors = tuple(space.exits.values())

    def join(self, one: Space, other: Space, link: Link) -> None:
        for origin, target in ((one, other), (other, one)):
            origin.links += ((target, link),)
            if link.open and target not in origin.neighbors:
                origin.neighbors += (target,)

    def steps_from(self, origin: Space) -> Iterator[Step]:
        for target in origin.exits.values():
            yield Step(origin, target)
        for target, link in origin.links:
            step = Step(origin, target)
            step.link = link
            yield step
        for across, down in ((-1, -1), (1, -1), (-1, 1), (1, 1)):
            column, row = origin.column + across, origin.row + down
            beside = (
                self.by_place.get((column, origin.row)),
                self.by_place.get((origin.column, row)),
            )
            corners = tuple(corner for corner in beside if corner)
            across_corner = self.by_place.get((column, row))
            # A diagonal needs one way round that no wall shuts.
            if across_corner and any(
                corner in origin.exits.values() and across_corner in corner.exits.values()
                for corner in corners
            ):
                yield Step(origin, across_corner, corners=corners)
        if origin.train:
            yield from (Step(origin, stop, train=True) for stop in self.stops if stop is not origin)


def rings_around(spaces: Iterable[Space]) -> Iterator[list[Space]]:
    """The spaces, then those one plain step further out, and so on."""
    ring = list(dict.fromkeys(spaces))
    seen = set(ring)
    while ring:
        yield ring
        beyond = dict.fromkeys(other for space in ring for other in space.neighbors)
        ring = [space for space in beyond if space not in seen]
        seen.update(ring)
