"""Small drawings, each around a centre."""

from __future__ import annotations

from barkrules.pictures.canvas import INK, WHITE, Box, Canvas

SEATS = ("#b3261e", "#1f4fa3", "#6b2d90", "#8a5a00", "#00696f")


def paw(canvas: Canvas, x: float, y: float, r: float, colour: str) -> None:
    drawing = Canvas(0, 0)
    pad = "M0-1C3-1 4 2 6 4C8 7 5 9.5 2.5 8.5C1 8-1 8-2.5 8.5C-5 9.5-8 7-6 4C-4 2-3-1 0-1Z"
    drawing.add("path", d=pad, fill=colour)
    for across, down, tilt in (-7.6, -1.6, -25), (-3, -6, -10), (3, -6, 10), (7.6, -1.6, 25):
        turned = f"translate({across} {down}) rotate({tilt})"
        drawing.add("ellipse", rx=2.3, ry=3.2, fill=colour, transform=turned)
    canvas.place(drawing, x, y, r / 10)


def sparkle(canvas: Canvas, x: float, y: float, r: float, colour: str) -> None:
    _shape(canvas, x, y, r, "M0-11Q2-2 11 0Q2 2 0 11Q-2 2-11 0Q-2-2 0-11Z", colour)


def target(canvas: Canvas, x: float, y: float, r: float, colour: str) -> None:
    for share in 0.95, 0.58:
        canvas.circle(x, y, r * share, "none", stroke=colour, stroke_width=r / 7)
    canvas.circle(x, y, r / 4, colour)


def tree(canvas: Canvas, x: float, y: float, colour: str) -> None:
    canvas.add("path", d=f"M{x:g} {y - 7:g}l6 11h-5v3h-2v-3h-5z", fill=colour)


def train(canvas: Canvas, x: float, y: float) -> None:
    canvas.rect(Box(x - 7, y - 9, 14, 15), INK, rx=3.5)
    canvas.rect(Box(x - 4.5, y - 6, 9, 5), WHITE, rx=1)
    for side in -1, 1:
        canvas.circle(x + 3.3 * side, y + 2.5, 1.3, WHITE)
        canvas.stroke(f"M{x + 3 * side:g} {y + 6:g}l{2.5 * side:g} 3.5", INK, 1.6)


def pawn(canvas: Canvas, x: float, y: float, r: float, seat: int) -> None:
    canvas.circle(x, y, r + 2, WHITE)
    canvas.badge(str(seat + 1), x, y, r, SEATS[seat])


def book(canvas: Canvas, x: float, y: float, r: float, colour: str) -> None:
    pages = "M-.7-5.5Q-5-8.5-10-7V6Q-5 4.5-.7 7.5ZM.7-5.5Q5-8.5 10-7V6Q5 4.5 .7 7.5Z"
    _shape(canvas, x, y, r, pages, colour)


def bolt(canvas: Canvas, x: float, y: float, r: float, colour: str) -> None:
    _shape(canvas, x, y, r, "M3-11L-7 2H-1L-3 11L7-2H1Z", colour)


def house(canvas: Canvas, x: float, y: float, r: float, colour: str) -> None:
    _shape(canvas, x, y, r, "M0-10L10.5 0H7.5V8H2V2H-2V8H-7.5V0H-10.5Z", colour)


def die(canvas: Canvas, x: float, y: float, r: float, colour: str) -> None:
    canvas.rect(Box(x - 0.85 * r, y - 0.85 * r, 1.7 * r, 1.7 * r), colour, rx=r / 3)
    for along in -0.42 * r, 0, 0.42 * r:
        canvas.circle(x + along, y - along, r / 6, WHITE)


def _shape(canvas: Canvas, x: float, y: float, r: float, path: str, colour: str) -> None:
    """The path is drawn for a radius of 10."""
    drawing = Canvas(0, 0)
    drawing.add("path", d=path, fill=colour)
    canvas.place(drawing, x, y, r / 10)
