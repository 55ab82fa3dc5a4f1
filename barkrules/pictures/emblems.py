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
    drawing = Canvas(0, 0)
    drawing.add("path", d="M0-11Q2-2 11 0Q2 2 0 11Q-2 2-11 0Q-2-2 0-11Z", fill=colour)
    canvas.place(drawing, x, y, r / 10)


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
