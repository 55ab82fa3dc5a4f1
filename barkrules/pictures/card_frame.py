"""What all cards share. A unit is a hundredth of an inch, and a card has poker size."""

from __future__ import annotations

from zlib import crc32

from barkrules.packs.art import Art
from barkrules.pictures import emblems
from barkrules.pictures.canvas import LINE, SIDES, WHITE, Box, Canvas, Colours
from barkrules.pictures.lettering import initials

WIDTH, HEIGHT = 250, 350
MILLIMETRES = 0.254
EDGE, FULL = 8, 234
"""Where the heading and the art start, and their width."""
LEFT, INNER, BOTTOM = 18, 214, 320
"""Where words start, their width, and where they end."""
CORNER = 7
KEPT = 0.88
"""How much of a picture is left, at the least, when it is trimmed."""

_COLOURS = {
    "dog": SIDES["west"],
    "event": Colours("#8a6100", "#faefcf"),
    "goal": Colours("#63408f", "#eae2f4"),
}
_OWN_COLOURS = (
    Colours("#16696c", "#d8eeec"),
    Colours("#96305a", "#f7e0e8"),
    Colours("#5a6420", "#ebeed3"),
    Colours("#3d4a94", "#e1e4f6"),
)
_EMBLEMS = {
    "dog": emblems.paw,
    "event": emblems.sparkle,
    "goal": emblems.target,
    "rule": emblems.book,
    "action": emblems.bolt,
    "die": emblems.die,
    "face": emblems.die,
    "neighborhood": emblems.house,
    "board": emblems.house,
}
_MOUNT = 5


def colours_of_kind(kind: str) -> Colours:
    if ":" in kind:
        return _OWN_COLOURS[crc32(kind.encode()) % len(_OWN_COLOURS)]
    return _COLOURS.get(kind, SIDES[None])


def emblem(canvas: Canvas, kind: str, name: str, y: float, r: float, colours: Colours) -> None:
    """A disc with the sign of a built-in kind, or else with the initials of a name."""
    canvas.circle(WIDTH / 2, y, r, colours.pale)
    if kind in _EMBLEMS:
        _EMBLEMS[kind](canvas, WIDTH / 2, y, 0.62 * r, colours.strong)
    else:
        canvas.badge(initials(name), WIDTH / 2, y, 0.7 * r, "none", colours.strong)


def fills(art: Art, width: float, height: float) -> bool:
    """Whether a picture is near enough to a shape to be trimmed to it."""
    stretch = art.width / art.height / (width / height)
    return min(stretch, 1 / stretch) >= KEPT


def window(canvas: Canvas, art: Art, box: Box, colours: Colours) -> None:
    """A picture that nearly has the box's shape fills it. Any other is shown whole, on a mount."""
    canvas.rect(box, colours.pale, rx=CORNER)
    around = WHITE
    if not fills(art, box.width, box.height):
        scale = min((box.width - 2 * _MOUNT) / art.width, (box.height - 2 * _MOUNT) / art.height)
        width, height = (max(2 * CORNER, scale * side) for side in (art.width, art.height))
        box = Box(box.x + (box.width - width) / 2, box.y + (box.height - height) / 2, width, height)
        around = colours.pale
    canvas.image(art, box)
    _round_corners(canvas, box, around)


def _round_corners(canvas: Canvas, box: Box, colour: str) -> None:
    """By painting over them, since a clipping path would need an id."""
    x, y, width, height = box
    turn, across, down = f"a{CORNER} {CORNER} 0 0 1", width - 2 * CORNER, height - 2 * CORNER
    around = f"M{x - 1:g} {y - 1:g}h{width + 2:g}v{height + 2:g}h-{width + 2:g}z"
    hole = (
        f"M{x + CORNER:g} {y:g}h{across:g}{turn} {CORNER} {CORNER}v{down:g}"
        f"{turn} -{CORNER} {CORNER}h-{across:g}{turn} -{CORNER} -{CORNER}v-{down:g}"
        f"{turn} {CORNER} -{CORNER}z"
    )
    canvas.add("path", d=around + hole, fill=colour, fill_rule="evenodd")


def cut_out(side: Canvas) -> Canvas:
    """A face or a back on white card, with the line to cut along."""
    canvas = Canvas(WIDTH, HEIGHT)
    canvas.rect(Box(0.5, 0.5, WIDTH - 1, HEIGHT - 1), WHITE, rx=12, stroke=LINE)
    canvas.place(side, 0, 0)
    return canvas
