"""Draws the board."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator

from barkrules.knowledge.contents import Contents, check_ruleset
from barkrules.knowledge.info import LinkInfo, NeighborhoodInfo, SpaceInfo
from barkrules.packs.art import Art
from barkrules.pictures import emblems
from barkrules.pictures.canvas import INK, MUTED, PAPER, SIDES, WHITE, Box, Canvas, Colours
from barkrules.pictures.lettering import DOT
from barkrules.vocabulary.types import DIRECTIONS

CELL = 80
_MARGIN = 24
_LINK = "#8a5a2b"
_LEGEND = Box(_MARGIN, 0, 94, 30)
"""The room for each of the keys."""
_KEYS = ("West Side", "East Side", "Park", "Train stop", "Wall", "Link")


def draw_board(rules: Contents) -> str:
    """The board that is played on, as SVG."""
    check_ruleset(rules)
    return board_picture(rules).svg(rules.board.name)


def colours_of(neighborhood: NeighborhoodInfo) -> Colours:
    return SIDES["park" if neighborhood.park else neighborhood.side]


def centre(space: SpaceInfo) -> tuple[float, float]:
    return _MARGIN + (space.column + 0.5) * CELL, _MARGIN + (space.row + 0.5) * CELL


def stretches(spaces: Iterable[SpaceInfo]) -> list[Box]:
    """Spaces that lie side by side in a row, as boxes measured in spaces."""
    boxes: list[Box] = []
    for row, column in sorted((space.row, space.column) for space in spaces):
        if boxes and (boxes[-1].y, boxes[-1].x + boxes[-1].width) == (row, column):
            boxes[-1] = boxes[-1]._replace(width=boxes[-1].width + 1)
        else:
            boxes.append(Box(column, row, 1, 1))
    return boxes


def outline(spaces: Iterable[SpaceInfo], size: float = 1, margin: float = 0) -> str:
    """A path that covers some spaces."""
    return "".join(
        f"M{margin + x * size:g} {margin + y * size:g}h{width * size:g}v{size:g}h-{width * size:g}z"
        for x, y, width, _ in stretches(spaces)
    )


def board_picture(rules: Contents, art: Art | None = None) -> Canvas:
    """`art` can stand in for the board's own, which shows faintly through its neighborhoods."""
    board = rules.board
    art = art or rules.art(board.id)
    bottom = _MARGIN + board.rows * CELL
    keys = _KEYS if board.links else _KEYS[:-1]
    width = 2 * _MARGIN + max(board.columns * CELL, len(keys) * _LEGEND.width)
    canvas = Canvas(width, bottom + _LEGEND.height + 10)
    canvas.rect(Box(0, 0, canvas.width, canvas.height), PAPER, rx=12)
    for each in board.neighborhoods.values():
        area = outline(map(board.spaces.__getitem__, each.spaces), CELL, _MARGIN)
        canvas.add("path", d=area, fill=colours_of(each).pale)
    if art:
        ground = Canvas(0, 0)
        ground.image(art, Box(_MARGIN, _MARGIN, board.columns * CELL, board.rows * CELL))
        canvas.group(ground, opacity=0.2)
    _borders(canvas, rules)
    for link in board.links:
        _link(canvas, link, *map(board.spaces.__getitem__, link.ends))
    for space in board.spaces.values():
        _space(canvas, space, colours_of(board.neighborhoods[space.neighborhood]))
    for each in board.neighborhoods.values():
        for patch in _patches(map(board.spaces.__getitem__, each.spaces)):
            _labels(canvas, rules, each, stretches(patch))
    letters = {space.column: space.id.rstrip("0123456789") for space in board.spaces.values()}
    for column, letter in letters.items():
        box = Box(_MARGIN + column * CELL, 3, CELL, _MARGIN - 6)
        canvas.write(letter, box, 12, face="bold", fill=MUTED, align="middle")
    for row in sorted({space.row for space in board.spaces.values()}):
        box = Box(1, _MARGIN + row * CELL, _MARGIN - 4, CELL)
        canvas.write(str(row + 1), box, 12, face="bold", fill=MUTED, align="middle")
    _legend(canvas, bottom + 20, keys)
    return canvas


def _edge(space: SpaceInfo, east: int, length: float = CELL) -> str:
    """The middle of a space's eastern side, or else of its southern."""
    x, y = centre(space)
    if east:
        return f"M{x + CELL / 2:g} {y - length / 2:g}v{length:g}"
    return f"M{x - length / 2:g} {y + CELL / 2:g}h{length:g}"


def _borders(canvas: Canvas, rules: Contents) -> None:
    spaces = rules.board.spaces
    homes = {(space.column, space.row): space.neighborhood for space in spaces.values()}
    streets = "".join(
        _edge(space, east)
        for space in spaces.values()
        for east, south in ((1, 0), (0, 1))
        if homes.get((space.column + east, space.row + south)) not in (None, space.neighborhood)
    )
    canvas.stroke(streets, WHITE, 5, stroke_linecap="square")
    pairs = ((spaces[first], spaces[second]) for first, second in rules.board.walls)
    # A wall is short enough to keep clear of a neighborhood's name and actions.
    walls = "".join(_edge(first, second.column - first.column, 28) for first, second in pairs)
    canvas.stroke(walls, INK, 6, stroke_linecap="round")


def _link(canvas: Canvas, link: LinkInfo, one: SpaceInfo, other: SpaceInfo) -> None:
    """It bows a little, to keep clear of the spaces between its ends. A shut one is dotted."""
    (x, y), (end_x, end_y) = centre(one), centre(other)
    bow = CELL / 2 / max(math.dist((x, y), (end_x, end_y)), CELL)
    via_x, via_y = (x + end_x) / 2 + (end_y - y) * bow, (y + end_y) / 2 - (end_x - x) * bow
    path = f"M{x:g} {y:g}Q{via_x:.1f} {via_y:.1f} {end_x:g} {end_y:g}"
    dashes = "none" if link.open else "1 7"
    canvas.stroke(path, _LINK, 4, stroke_linecap="round", stroke_dasharray=dashes)


def _space(canvas: Canvas, space: SpaceInfo, colours: Colours) -> None:
    x, y = centre(space)
    canvas.circle(x, y, 14, WHITE, stroke=colours.strong, stroke_opacity=0.35)
    canvas.write(space.id, Box(x - 12, y - 7, 24, 14), 9, fill=MUTED, align="middle")
    if space.train:
        emblems.train(canvas, x - 27, y - (8 if space.park else 0))
    if space.park:
        emblems.tree(canvas, x - 27, y + (11 if space.train else 0), colours.strong)


def _patches(spaces: Iterable[SpaceInfo]) -> Iterator[list[SpaceInfo]]:
    """The groups of spaces that touch. A neighborhood may lie in several places."""
    left = {(space.column, space.row): space for space in spaces}
    while left:
        patch = [left.popitem()[1]]
        for space in patch:
            around = (
                (space.column + east, space.row + south) for east, south in DIRECTIONS.values()
            )
            patch += [left.pop(place) for place in around if place in left]
        yield patch


def _labels(
    canvas: Canvas, rules: Contents, neighborhood: NeighborhoodInfo, rows: list[Box]
) -> None:
    """The name lies above the spaces of the widest stretch, and the actions below."""
    top, bottom = (max(each, key=lambda row: row.width) for each in (rows, rows[::-1]))
    strong = colours_of(neighborhood).strong
    x, y = _MARGIN + top.x * CELL + 6, _MARGIN + top.y * CELL + 4
    indent = 0
    if neighborhood.side:
        canvas.badge(neighborhood.side[0].upper(), x + 7, y + 10, 6.5, strong)
        indent = 17
    box = Box(x + indent, y, top.width * CELL - 12 - indent, 20)
    canvas.write(neighborhood.name, box, 13, face="bold", fill=strong)
    actions = (rules.actions[id_] for id_ in neighborhood.actions)
    x, y = _MARGIN + bottom.x * CELL + 5, _MARGIN + (bottom.y + 1) * CELL - 23
    names = DOT.join(action.name for action in actions if action.in_play)
    canvas.write(names, Box(x, y, bottom.width * CELL - 10, 20), 10.5, align="middle", least=5)


def _legend(canvas: Canvas, y: float, keys: tuple[str, ...]) -> None:
    x = _LEGEND.x + 10
    step = _LEGEND.width
    canvas.badge("W", x, y, 7, SIDES["west"].strong)
    canvas.badge("E", x + step, y, 7, SIDES["east"].strong)
    emblems.tree(canvas, x + 2 * step, y, SIDES["park"].strong)
    emblems.train(canvas, x + 3 * step, y)
    canvas.stroke(f"M{x + 4 * step - 8:g} {y:g}h14", INK, 6, stroke_linecap="round")
    if keys == _KEYS:
        canvas.stroke(f"M{x + 5 * step - 8:g} {y:g}h14", _LINK, 4, stroke_linecap="round")
    for number, meaning in enumerate(keys):
        canvas.write(meaning, Box(x + number * step + 13, y - 9, step - 24, 18), 11, fill=MUTED)
