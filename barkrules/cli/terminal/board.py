"""Draws the board: a cell for each space, tinted by neighborhood."""

from __future__ import annotations

from collections.abc import Iterator

from rich.cells import cell_len
from rich.text import Text

from barkrules import BoardInfo, Ruleset, SpaceInfo, View
from barkrules.cli.terminal.words import joined, pawn, plain

# Numbers in the 256-colour palette: greens for the Park, then blues and sands for the sides.
_PARK_TINTS = (151, 114, 157)
_SIDE_TINTS = ((223, 180, 230), (153, 110, 195), (182, 183, 225))
_INK = "color(235)"
_REACHABLE = "bold color(16) on color(226)"


def tints(board: BoardInfo) -> dict[str, str]:
    """A style for each neighborhood, unlike those of its neighbors wherever that can be."""
    by_place = {(space.column, space.row): space for space in board.spaces.values()}
    sides = sorted({each.side or "" for each in board.neighborhoods.values() if not each.park})
    chosen: dict[str, int] = {}
    for id_, neighborhood in board.neighborhoods.items():
        spaces = [board.spaces[space] for space in neighborhood.spaces]
        taken = {
            chosen.get(other.neighborhood)
            for space in spaces
            for east, south in ((1, 0), (-1, 0), (0, 1), (0, -1))
            if (other := by_place.get((space.column + east, space.row + south)))
        }
        palette = (
            _PARK_TINTS
            if neighborhood.park
            else _SIDE_TINTS[sides.index(neighborhood.side or "") % len(_SIDE_TINTS)]
        )
        chosen[id_] = next((tint for tint in palette if tint not in taken), palette[0])
    return {id_: f"{_INK} on color({tint})" for id_, tint in chosen.items()}


class BoardPicture:
    """The board as one view shows it."""

    def __init__(self, rules: Ruleset, view: View) -> None:
        self._board = board = rules.board
        self._by_place = {(space.column, space.row): space for space in board.spaces.values()}
        self._tints = tints(board)
        self._keys = {id_: plain(each.fields["key"]) for id_, each in board.neighborhoods.items()}
        self._walls = set(board.walls)
        self._linked = {end for link in board.links for end in link.ends}
        self._pawns = {
            space: Text().join(pawn(each.seat) for each in view.walkers if each.space == space)
            for space in {walker.space for walker in view.walkers if walker.space}
        }
        self._reachable = {option.space for option in view.options if option.space}
        self._marked = {
            place
            for variable in view.variables
            if not rules.variables[variable.id].quiet
            for value in (variable.value if type(variable.value) is tuple else (variable.value,))
            for place in (variable.owner, value)
            if place in board.spaces or place in board.neighborhoods
        }
        self._key_width = max(key.cell_len for key in self._keys.values())
        self._name_width = max(
            *map(cell_len, board.spaces), *(each.cell_len for each in self._pawns.values()), 0
        )
        self._cell_width = self._key_width + self._name_width + 3
        self._margin = len(str(board.rows)) + 2

    def lines(self, width: int) -> Iterator[Text]:
        """A board that is too wide is drawn in bands, from west to east."""
        most = max(1, (width - self._margin) // self._cell_width)
        for first in range(0, self._board.columns, most):
            yield from self._band(range(first, min(first + most, self._board.columns)))
        yield Text(" " * self._margin) + self._legend()
        for link in self._board.links:
            shut = "" if link.open else ", where a card allows it"
            yield plain(f"{' ' * self._margin}{link.name}: {' to '.join(link.ends)}{shut}", "dim")

    def _band(self, columns: range) -> Iterator[Text]:
        letters = {space.column: space.id.rstrip("0123456789") for space in self._by_place.values()}
        heading = "".join(letters.get(column, "").center(self._cell_width) for column in columns)
        yield Text(" " * self._margin + heading.rstrip(), "dim")
        for row in range(self._board.rows):
            spaces = [self._by_place.get((column, row)) for column in columns]
            if any(spaces):
                number = Text(f"{row + 1} ".rjust(self._margin), "dim")
                yield Text.assemble(number, *map(self._cell, spaces))
            if any(self._is_walled(space, 0, 1) for space in spaces):
                yield Text.assemble(" " * self._margin, *map(self._south_edge, spaces))

    def _is_walled(self, space: SpaceInfo | None, east: int, south: int) -> bool:
        other = space and self._by_place.get((space.column + east, space.row + south))
        return bool(space and other and (space.id, other.id) in self._walls)

    def _cell(self, space: SpaceInfo | None) -> Text:
        if space is None:
            return Text(" " * self._cell_width)
        is_reachable = space.id in self._reachable
        if space.id in self._pawns:
            piece = self._pawns[space.id]
        else:
            piece = Text(space.id, _REACHABLE) if is_reachable else Text()
        is_marked = not self._marked.isdisjoint((space.id, space.neighborhood))
        key = self._keys[space.neighborhood]
        return Text.assemble(
            key,
            ("*" if space.train else "~" if space.id in self._linked else " ", "bold"),
            " " * (self._key_width - key.cell_len),
            piece,
            " " * (self._name_width - piece.cell_len),
            ("+" if is_marked else " ", "bold red3"),
            ("|" if self._is_walled(space, 1, 0) else " ", "bold"),
            style=self._tints[space.neighborhood],
        )

    def _south_edge(self, space: SpaceInfo | None) -> Text:
        edge = ("=" if self._is_walled(space, 0, 1) else " ") * self._cell_width
        return Text(edge, self._tints[space.neighborhood] if space else "")

    def _legend(self) -> Text:
        has_trains = any(space.train for space in self._board.spaces.values())
        example = min(self._reachable - self._pawns.keys(), default=None)
        parts = (
            Text.assemble((example, _REACHABLE), (" within reach", "dim")) if example else "",
            Text("* train" if has_trains else "", "dim"),
            Text("~ link" if self._linked else "", "dim"),
            Text("| = wall" if self._walls else "", "dim"),
            Text("+ see above" if self._marked else "", "dim"),
            Text("`map` names the neighborhoods", "dim"),
        )
        return joined(parts, "  ")
