"""Draws the faces of cards of every kind."""

from __future__ import annotations

from collections.abc import Callable

from barkrules.knowledge.contents import Contents
from barkrules.knowledge.info import CardInfo, DogInfo, NeighborhoodInfo
from barkrules.packs.art import Art
from barkrules.pictures.board import colours_of
from barkrules.pictures.canvas import LINE, MUTED, WHITE, Box, Canvas, Colours
from barkrules.pictures.card_frame import (
    BOTTOM,
    CORNER,
    EDGE,
    FULL,
    HEIGHT,
    INNER,
    LEFT,
    MILLIMETRES,
    WIDTH,
    colours_of_kind,
    cut_out,
    emblem,
    window,
)
from barkrules.pictures.card_words import Row, card_named, kind_name, rows_of, wording
from barkrules.pictures.dog_cards import DogPainter
from barkrules.pictures.lettering import ems, fit

_MOST_ROWS = 8
_LEAST_ROW, _LEAST_ART = 14, 56


def draw_card(rules: Contents, card: CardInfo | str) -> str:
    """A card of any kind, or the card with that id, as SVG in poker size. Its art is embedded.

    Raises:
        SetupError: The ruleset has no such card.
    """
    card = card_named(rules, card)
    return cut_out(CardPainter(rules).paint(card)).svg(card.name, MILLIMETRES)


class CardPainter:
    """Draws the cards of one ruleset. `art_of` can stand in for `rules.art`."""

    def __init__(self, rules: Contents, art_of: Callable[[str], Art | None] | None = None) -> None:
        self._rules, self._dogs = rules, DogPainter(rules)
        self._art_of = art_of or rules.art

    def paint(self, card: CardInfo) -> Canvas:
        canvas = Canvas(WIDTH, HEIGHT)
        colours, art = self._colours(card), self._art_of(card.id)
        # A picture takes its room from the heading too.
        height, top = (48, 61) if art else (64, 82)
        self._heading(canvas, card, height, colours)
        if isinstance(card, DogInfo):
            self._dogs.paint(canvas, card, art, top, colours)
        else:
            self._body(canvas, card, art, top, colours)
        self._footer(canvas, card)
        return canvas

    def _colours(self, card: CardInfo) -> Colours:
        if isinstance(card, DogInfo):
            return colours_of(self._rules.neighborhoods[card.home])
        if isinstance(card, NeighborhoodInfo):
            return colours_of(card)
        return colours_of_kind(card.kind)

    def _heading(self, canvas: Canvas, card: CardInfo, height: float, colours: Colours) -> None:
        canvas.rect(Box(EDGE, EDGE, FULL, height), colours.strong, rx=CORNER)
        is_foster = isinstance(card, DogInfo) and card.foster
        kind = "Foster dog" if is_foster else kind_name(self._rules, card.kind)
        y = EDGE + height / 11
        canvas.write(kind.upper(), Box(LEFT, y, INNER, 12), 9, face="bold", fill=colours.pale)
        name = Box(LEFT, y + 11, INNER, 9 * height / 11 - 10)
        canvas.write(card.name, name, 24, face="bold", fill=WHITE)

    def _footer(self, canvas: Canvas, card: CardInfo) -> None:
        canvas.stroke(f"M{LEFT} {BOTTOM + 6}h{INNER}", LINE, 0.7)
        pack = self._rules.packs.get(card.pack)
        canvas.write(pack.name if pack else "", Box(LEFT, BOTTOM + 9, 150, 12), 8, fill=MUTED)
        if (players := card.fields.get("min_players", 1)) != 1:
            box = Box(LEFT + 154, BOTTOM + 9, INNER - 154, 12)
            canvas.write(f"{players}+ players", box, 8, face="bold", align="end")

    def _body(
        self, canvas: Canvas, card: CardInfo, art: Art | None, top: float, colours: Colours
    ) -> None:
        rows = list(rows_of(self._rules, card))
        text, face = wording(card)
        if len(rows) > _MOST_ROWS:
            text, rows = "\n".join((text, *map(str, rows))), []
        bottom = BOTTOM - _table(canvas, rows, 130 if text else 170, colours)
        size = 10 if face == "code" else 16 if not art else 14 if len(text) < 90 else 12
        needed = fit(text, INNER, bottom - top, size, size, face).height if text else 0
        spare = bottom - top - needed
        if art:
            most = min(spare - (22 if text else 4), FULL * art.height / art.width)
            box = Box(EDGE, top, FULL, max(most, _LEAST_ART))
            window(canvas, art, box, colours)
            top += box.height + 5
        elif spare >= 64:
            r = min(40, spare / 2 - 12)
            y = top + (spare - 2 * r) / (3 if text else 2) + r
            emblem(canvas, card.kind, card.name, y, r, colours)
            top = y + r + 4
        box = Box(LEFT, top, INNER, bottom - top - 2)
        canvas.write(text, box, size, face=face, align="start" if face == "code" else "middle")


def _table(canvas: Canvas, rows: list[Row], most: float, colours: Colours) -> float:
    """Draws rows at the foot of a card, and gives the height that they take."""
    cells = [(row, *_widths(row)) for row in rows]
    wanted = [
        8 + (fit(row.value, right, most, 11, 11, "bold").height if row.value else _LEAST_ROW)
        for row, _, right in cells
    ]
    total, least = min(most, sum(wanted)), _LEAST_ROW * len(rows)
    # Each row keeps room for a line, and the long ones share the rest.
    share = (total - least) / (sum(wanted) - least or 1)
    y = BOTTOM - total
    for (row, left, right), full in zip(cells, wanted, strict=True):
        height = _LEAST_ROW + (full - _LEAST_ROW) * share
        canvas.rect(Box(LEFT, y + 1, INNER, height - 2), colours.pale, rx=4)
        label = Box(LEFT + 6, y + 2, left, height - 4)
        if row.value:
            canvas.write(row.label, label, 11)
            value = Box(LEFT + INNER - 6 - right, y + 2, right, height - 4)
            canvas.write(row.value, value, 11, face="bold", align="end")
        else:
            canvas.write(row.label, label, 11, face="bold", align="middle")
        y += height
    return total


def _widths(row: Row) -> tuple[float, float]:
    """A label has the room that its value leaves, and keeps some beside a long value."""
    if not row.value:
        return INNER - 12, 0
    room = INNER - 18
    label, value = 11 * ems(row.label[:99], "regular") + 1, 11 * ems(row.value[:99], "bold") + 1
    left = min(label, max(room - value, 82))
    return left, room - left
