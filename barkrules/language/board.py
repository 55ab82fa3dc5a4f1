"""Reading a board's map: a picture in neighborhood keys."""

from __future__ import annotations

import re

from barkrules.diagnostics import Span
from barkrules.language import syntax
from barkrules.language.cards import conflict
from barkrules.language.catalogue import Catalogue
from barkrules.language.checked import CardSpec, Layout, SpaceSpec
from barkrules.vocabulary import limits

_CELL = re.compile(r"\||[^\s|]+")
TRAIN, WALL_BELOW, WALL, GAP = "*", "_", "|", "."


def space_name(column: int, row: int) -> str:
    letters = ""
    column += 1
    while column:
        column, letter = divmod(column - 1, 26)
        letters = chr(ord("a") + letter) + letters
    return f"{letters}{row + 1}"


def choose_board(catalogue: Catalogue) -> None:
    """Check every board, and play on the one from the last pack."""
    boards = [card for card in catalogue.cards.values() if card.kind == "board" and card.in_play]
    if not boards:
        last = list(catalogue.packs.values())[-1]
        catalogue.findings.add("B602", last.span, "no board is left to play on")
        return
    boards.sort(key=lambda board: (catalogue.rank[_drawing(board)[0]], board.id))
    layouts = [_read(catalogue, board) for board in boards]
    chosen, pack = boards[-1], _drawing(boards[-1])[0]
    for other in boards[:-1]:
        other.in_play = False
        earlier = _drawing(other)[0]
        if earlier == pack:
            catalogue.findings.add(
                "B602", chosen.span, f"`{other.slug}` is this pack's board already"
            )
        elif earlier not in catalogue.sees[pack]:
            conflict(catalogue, chosen.span, earlier, pack, "bring a board")
    catalogue.layout = layouts[-1]
    for space in layouts[-1].spaces:
        catalogue.add("value:space", space.id, "core", space, chosen.span)


def _drawing(board: CardSpec) -> tuple[str, Span]:
    """The pack that drew a board's map, and where."""
    for layer in reversed(board.layers):
        for member in layer.body:
            if isinstance(member, syntax.Field) and member.name.text == "map":
                return layer.pack, member.value.span
    return board.pack, board.span


def _legend(catalogue: Catalogue, pack: str) -> dict[str, CardSpec]:
    """Neighborhoods by key. A later pack's key hides an earlier one's."""
    legend: dict[str, CardSpec] = {}
    places = [
        card
        for card in catalogue.cards.values()
        if card.kind == "neighborhood" and card.in_play and card.pack in catalogue.sees[pack]
    ]
    for place in sorted(places, key=lambda card: (catalogue.rank[card.layers[0].pack], card.id)):
        key = (place.traits["key"] or place.id).casefold()
        if key in legend and legend[key].layers[0].pack == place.layers[0].pack:
            message = f"`{legend[key].slug}` has the key `{place.traits['key']}` too"
            catalogue.findings.add("B602", place.span, message)
        legend[key] = place
    return legend


def _read(catalogue: Catalogue, board: CardSpec) -> Layout:
    pack, span = _drawing(board)
    legend = _legend(catalogue, pack)
    fail = catalogue.findings.add
    spaces: list[SpaceSpec] = []
    walls: set[frozenset[str]] = set()
    text: str = board.traits["map"] or ""
    lines = text.strip("\n").split("\n")
    rows = [(number, line) for number, line in enumerate(lines, len(lines) > 1) if line.strip()]
    width = None
    for row, (number, line) in enumerate(rows):
        where = span._replace(line=span.line + number, column=1, end_column=2) if number else span
        column = 0
        for cell in _CELL.findall(line):
            name = space_name(column, row)
            if cell == WALL:
                walls.add(frozenset((space_name(max(column - 1, 0), row), name)))
                continue
            key = cell.rstrip(TRAIN + WALL_BELOW)
            marks = cell[len(key) :]
            if WALL_BELOW in marks:
                walls.add(frozenset((name, space_name(column, row + 1))))
            if key.casefold() in legend:
                spaces.append(SpaceSpec(name, column, row, legend[key.casefold()], TRAIN in marks))
            elif key != GAP and not catalogue.findings.failed:
                fail(
                    "B602", where, f"no neighborhood has the key `{key}`, which space {name} shows"
                )
            if len(spaces) > limits.BOARD_SPACES:
                fail("B503", span, f"a board has at most {limits.BOARD_SPACES:,} spaces")
                return Layout(board, (), frozenset())
            column += 1
        width = width or column
        if column != width:
            advice = f"write `{GAP}` where there is no space"
            fail("B602", where, f"this row has {column} cells, but the first has {width}; {advice}")
    if not spaces and not catalogue.findings.failed:
        fail("B602", span, "this map has no spaces")
    return Layout(board, tuple(spaces), frozenset(walls))
