"""Reading a board's map: a picture in neighborhood keys."""

from __future__ import annotations

import re
from collections.abc import Iterator

from barkrules.checker.cards import conflict
from barkrules.checker.catalogue import CORE, Catalogue
from barkrules.checker.program import CardSpec, Layout, SpaceSpec
from barkrules.diagnostics import Span
from barkrules.syntax import tree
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
    """Play on the board from the last pack. The others' neighborhoods may be gone."""
    boards = [card for card in catalogue.cards.values() if card.kind == "board" and card.in_play]
    if not boards:
        if not any(catalogue.lost.values()):
            last = list(catalogue.packs.values())[-1]
            catalogue.findings.add("B602", last.span, "no board is left to play on")
        return
    boards.sort(key=lambda board: (catalogue.rank[drawing(board)[0]], board.id))
    chosen, pack = boards[-1], drawing(boards[-1])[0]
    for other in boards[:-1]:
        other.in_play = False
        earlier = drawing(other)[0]
        if earlier == pack:
            catalogue.findings.add(
                "B602", chosen.span, f"`{other.slug}` is this pack's board already"
            )
        elif earlier not in catalogue.sees[pack]:
            conflict(catalogue, chosen.span, earlier, pack, "bring a board")
    catalogue.layout = _read(catalogue, chosen)
    for space in catalogue.layout.spaces if catalogue.layout else ():
        catalogue.add("value:space", space.id, CORE, space, chosen.span)


def drawing(board: CardSpec) -> tuple[str, Span]:
    """The pack that drew a board's map, and where."""
    for layer in reversed(board.layers):
        for member in layer.body:
            if isinstance(member, tree.Field) and member.name.text == "map":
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


def _rows(text: str, span: Span) -> Iterator[tuple[Span, list[str]]]:
    """Each row's cells, and its line. In triple quotes, the first row follows the opening ones."""
    lines = text.split("\n")
    is_spread = len(lines) > 1 and span.end_column - span.column == len('"""')
    for number, line in enumerate(lines, 1):
        if cells := _CELL.findall(line):
            yield Span(span.path, span.line + number, 1, 2) if is_spread else span, cells


def _read(catalogue: Catalogue, board: CardSpec) -> Layout | None:
    """The layout, or None if it has a mistake."""
    pack, span = drawing(board)
    if board.traits["map"] is None:
        return None
    legend = _legend(catalogue, pack)
    spaces: list[SpaceSpec] = []
    walls: set[frozenset[str]] = set()
    mistakes: list[tuple[Span, str]] = []
    strange: dict[str, tuple[Span, str]] = {}
    width = None
    for row, (where, cells) in enumerate(_rows(board.traits["map"], span)):
        column = 0
        for cell in cells:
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
            elif key != GAP:
                strange.setdefault(key, (where, name))
            if len(spaces) + len(strange) > limits.BOARD_SPACES:
                most = f"a board has at most {limits.BOARD_SPACES:,} spaces"
                catalogue.findings.add("B503", span, most)
                return None
            column += 1
        width = width or column
        if column != width:
            advice = f"write `{GAP}` where there is no space"
            mistakes.append(
                (where, f"this row has {column} cells, but the first has {width}; {advice}")
            )
    # A neighborhood that has a mistake of its own may be the one whose key is missed.
    if not catalogue.lost[pack] and all(
        place.traits["key"] is not None for place in legend.values()
    ):
        mistakes += (
            (where, f"no neighborhood in play has the key `{key}`, which space {name} shows")
            for key, (where, name) in strange.items()
        )
    if sum(space.train for space in spaces) > limits.TRAIN_STOPS:
        catalogue.findings.add(
            "B503", span, f"a board has at most {limits.TRAIN_STOPS} train stops"
        )
    if not (spaces or strange):
        mistakes.append((span, "this map has no spaces"))
    for where, message in mistakes:
        catalogue.findings.add("B602", where, message)
    return None if mistakes or strange else Layout(board, tuple(spaces), frozenset(walls))


def settle_homes(catalogue: Catalogue) -> None:
    """A neighborhood that the board lacks gives way to what it `becomes`, or to its namesake."""
    on_board = (
        {space.neighborhood for space in catalogue.layout.spaces} if catalogue.layout else set()
    )
    by_slug = {place.slug: place for place in sorted(on_board, key=lambda place: place.id)}
    for card in catalogue.cards.values():
        if card.kind == "neighborhood" and card not in on_board:
            meant = card.traits["becomes"] or card
            if stand_in := meant if meant in on_board else by_slug.get(meant.slug):
                catalogue.stand_ins[card] = stand_in
    for card in catalogue.cards.values() if catalogue.stand_ins else ():
        for key, value in card.traits.items():
            if type(value) is tuple:
                card.traits[key] = tuple(catalogue.stand_ins.get(each, each) for each in value)
            elif key != "becomes":
                card.traits[key] = catalogue.stand_ins.get(value, value)
