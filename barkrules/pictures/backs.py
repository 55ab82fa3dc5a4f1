"""Draws the backs of cards."""

from __future__ import annotations

from barkrules.knowledge.contents import Contents
from barkrules.knowledge.info import CardInfo
from barkrules.pictures import emblems
from barkrules.pictures.canvas import WHITE, Box, Canvas
from barkrules.pictures.card_frame import (
    CORNER,
    HEIGHT,
    MILLIMETRES,
    WIDTH,
    colours_of_kind,
    cut_out,
    emblem,
)
from barkrules.pictures.card_words import card_named, kind_name

_MARGIN = 12
"""Wider than a face's, since a printer never lines up the two sides of a sheet exactly."""
_TRAIL = ((48, 306), (84, 310), (104, 280), (142, 292), (166, 266), (202, 272))


def draw_back(rules: Contents, card: CardInfo | str) -> str:
    """The back of a card, or of the card with that id, as SVG in poker size.

    All cards of a kind have the same back, whatever their pack, so it gives nothing away.

    Raises:
        SetupError: The ruleset has no such card.
    """
    kind = card_named(rules, card).kind
    return cut_out(paint_back(rules, kind)).svg(kind_name(rules, kind), MILLIMETRES)


def paint_back(rules: Contents, kind: str) -> Canvas:
    canvas = Canvas(WIDTH, HEIGHT)
    colours, name = colours_of_kind(kind), kind_name(rules, kind)
    canvas.rect(_inset(_MARGIN), colours.strong, rx=CORNER)
    canvas.rect(_inset(_MARGIN + 7), "none", rx=4, stroke=colours.pale, stroke_opacity=0.6)
    for x, y in _TRAIL:
        for place in f"{x} {y}) rotate(75", f"{WIDTH - x} {HEIGHT - y}) rotate(255":
            paw = Canvas(0, 0)
            emblems.paw(paw, 0, 0, 11, colours.pale)
            canvas.group(paw, transform=f"translate({place})", fill_opacity=0.22)
    canvas.circle(WIDTH / 2, 156, 55, "none", stroke=colours.pale, stroke_width=1.5)
    emblem(canvas, kind, name, 156, 49, colours)
    box = Box(30, 216, WIDTH - 60, 36)
    canvas.write(name.upper(), box, 24, face="bold", fill=WHITE, align="middle")
    return canvas


def _inset(margin: float) -> Box:
    return Box(margin, margin, WIDTH - 2 * margin, HEIGHT - 2 * margin)
