"""Lays cards out on paper, nine to a sheet."""

from __future__ import annotations

from collections.abc import Sequence

from barkrules.pictures.canvas import INK, WHITE, Box, Canvas
from barkrules.pictures.card_frame import HEIGHT, MILLIMETRES, WIDTH, cut_out

PAPERS = {"a4": (210, 297), "letter": (215.9, 279.4)}
"""Width and height in millimetres."""
PAGE_MARK = b"<title>Cards to print</title>"
_ACROSS = 3
CARDS_ON_A_SHEET = _ACROSS * _ACROSS
_MARK, _GAP = 20, 2


def front_sheet(faces: Sequence[Canvas], paper: str) -> Canvas:
    """The cards touch, so that one cut parts two of them."""
    canvas, left, top = _blank(paper)
    for number, face in enumerate(faces):
        row, column = divmod(number, _ACROSS)
        canvas.place(cut_out(face), left + column * WIDTH, top + row * HEIGHT)
    right, bottom = canvas.width - left, canvas.height - top
    marks = ""
    for line in range(_ACROSS + 1):
        x, y = left + line * WIDTH, top + line * HEIGHT
        marks += f"M{x:g} {top - _GAP:g}v-{_MARK}M{x:g} {bottom + _GAP:g}v{_MARK}"
        marks += f"M{left - _GAP:g} {y:g}h-{_MARK}M{right + _GAP:g} {y:g}h{_MARK}"
    canvas.stroke(marks, INK, 0.8)
    return canvas


def back_sheet(backs: Sequence[Canvas], paper: str) -> Canvas:
    """Each row runs from the right, as the paper turns on its long edge.

    It has no lines to cut along, which would show wherever the two sides do not quite meet.
    """
    canvas, left, top = _blank(paper)
    for number, back in enumerate(backs):
        row, column = divmod(number, _ACROSS)
        canvas.place(back, left + (_ACROSS - 1 - column) * WIDTH, top + row * HEIGHT)
    return canvas


def _blank(paper: str) -> tuple[Canvas, float, float]:
    """A sheet, and the corner at which its cards start."""
    width, height = (length / MILLIMETRES for length in PAPERS[paper])
    canvas = Canvas(width, height)
    canvas.rect(Box(0, 0, width, height), WHITE)
    return canvas, (width - _ACROSS * WIDTH) / 2, (height - _ACROSS * HEIGHT) / 2


def print_page(sheets: Sequence[str], paper: str) -> str:
    """A web page that prints the sheets at these paths in one go, at their true size."""
    width, height = PAPERS[paper]
    images = "".join(f'<img src="{path}" alt="Page {n}">\n' for n, path in enumerate(sheets, 1))
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
{PAGE_MARK.decode()}
<style>
@page {{ size: {paper}; margin: 0 }}
body {{ margin: 0 }}
img {{ display: block; width: {width}mm; height: {height}mm; break-inside: avoid }}
</style>
{images}</html>
"""
