"""Lays cards out on paper, nine to a sheet."""

from __future__ import annotations

from collections.abc import Sequence
from html import escape

from barkrules.pictures.canvas import INK, WHITE, Box, Canvas
from barkrules.pictures.cards import HEIGHT, MILLIMETRES, WIDTH
from barkrules.tools.excerpts import safe

PAPERS = {"a4": (210, 297), "letter": (215.9, 279.4)}
"""Width and height in millimetres."""
_ACROSS = 3
CARDS_ON_A_SHEET = _ACROSS * _ACROSS
_MARK, _GAP = 20, 2


def sheet(cards: Sequence[Canvas], paper: str) -> Canvas:
    """The cards touch, so that one cut parts two of them."""
    width, height = (length / MILLIMETRES for length in PAPERS[paper])
    canvas = Canvas(width, height)
    canvas.rect(Box(0, 0, width, height), WHITE)
    left, top = (width - _ACROSS * WIDTH) / 2, (height - _ACROSS * HEIGHT) / 2
    for number, card in enumerate(cards):
        row, column = divmod(number, _ACROSS)
        canvas.place(card, left + column * WIDTH, top + row * HEIGHT)
    marks = ""
    for line in range(_ACROSS + 1):
        x, y = left + line * WIDTH, top + line * HEIGHT
        marks += f"M{x:g} {top - _GAP:g}v-{_MARK}M{x:g} {height - top + _GAP:g}v{_MARK}"
        marks += f"M{left - _GAP:g} {y:g}h-{_MARK}M{width - left + _GAP:g} {y:g}h{_MARK}"
    canvas.stroke(marks, INK, 0.8)
    return canvas


def print_page(title: str, sheets: Sequence[str], paper: str) -> str:
    """A web page that prints the sheets at these paths in one go, at their true size."""
    width, height = PAPERS[paper]
    images = "".join(f'<img src="{path}" alt="Sheet {n}">\n' for n, path in enumerate(sheets, 1))
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<title>{escape(safe(title))}</title>
<style>
@page {{ size: {paper}; margin: 0 }}
body {{ margin: 0 }}
img {{ display: block; width: {width}mm; height: {height}mm; break-inside: avoid }}
</style>
{images}</html>
"""
