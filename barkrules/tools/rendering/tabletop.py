"""Draws a pack for Tabletop Simulator: sheets of faces, backs, the board and a saved object."""

from __future__ import annotations

from collections.abc import Generator, Iterator, Sequence
from functools import lru_cache
from math import ceil, sqrt
from pathlib import Path
from zlib import crc32

from barkrules.knowledge.info import CardInfo
from barkrules.packs.art import Art
from barkrules.pictures.backs import paint_back
from barkrules.pictures.board import board_picture
from barkrules.pictures.canvas import PAPER, Canvas
from barkrules.pictures.card_frame import HEIGHT, WIDTH, cut_out
from barkrules.pictures.card_words import kind_name
from barkrules.pictures.cards import CardPainter
from barkrules.tools.rendering import raster
from barkrules.tools.rendering.results import File, Tabletop
from barkrules.tools.rendering.saved_object import OBJECT_MARK, Deck, Sheet, saved_object
from barkrules.tools.rendering.selection import Selection, file_stems, is_dealt

MARKS = (raster.PNG_MARK, OBJECT_MARK)
# The game's own bounds for a sheet. It takes the last place for a card that is hidden in a hand.
_COLUMNS, _ROWS, _LEAST = 10, 7, 2
_CARDS_ON_A_SHEET = _COLUMNS * _ROWS - 1
_MOST_PIXELS = 4096
_CARD_SCALE, _BOARD_SCALE, _THUMBNAIL = 2, 3, 256


class TabletopDrawing:
    """`url` is where the folder's files will be served; without one, they are read in place."""

    def __init__(self, selection: Selection, folder: Path, url: str | None) -> None:
        self._selection, self._rules = selection, selection.rules
        self._folder, self._url = folder, url
        self._shrunk = lru_cache(maxsize=_CARDS_ON_A_SHEET)(raster.shrunk)
        self._painter = CardPainter(self._rules, self._art_of)
        self._characters: set[str] = set()
        self._sheets: dict[str, list[Path]] = {}
        self._backs: dict[str, Path] = {}
        (stem,) = file_stems([selection.pack.id])
        self._object = folder / f"pack-{stem}.json"
        self._board = folder / "board.png"
        self._missing = ""

    def files(self) -> Iterator[File]:
        decks = []
        for (kind, cards), stem in zip(
            self._selection.decks.items(), self._selection.kind_stems.values(), strict=True
        ):
            decks.append((yield from self._deck(kind, cards, stem)))
        art = self._rules.art(self._rules.board.id)
        board = board_picture(self._rules, art and raster.shrunk(art, _MOST_PIXELS // 2))
        scale = min(_BOARD_SCALE, _MOST_PIXELS / max(board.width, board.height))
        url = yield from self._picture(self._board, board, scale, PAPER)
        self._missing = raster.without_a_font(self._characters)
        # The game shows the picture of the same name in its list of saved objects.
        yield self._object.with_suffix(".png"), raster.png(self._thumbnail(), 1, PAPER)
        name = self._selection.pack.name
        yield self._object, saved_object(name, decks, url, board.width / board.height).encode()

    def result(self) -> Tabletop:
        """Once all the files are made."""
        return Tabletop(
            saved_object=self._object,
            sheets={kind: tuple(paths) for kind, paths in self._sheets.items()},
            backs=self._backs,
            board=self._board,
            without_font=self._missing,
        )

    def _art_of(self, id_: str) -> Art | None:
        art = self._rules.art(id_)
        return art and self._shrunk(art, _CARD_SCALE * WIDTH)

    def _deck(self, kind: str, cards: Sequence[CardInfo], stem: str) -> Generator[File, None, Deck]:
        back = paint_back(self._rules, kind)
        self._backs[kind] = self._folder / f"{stem}-back.png"
        back_url = yield from self._picture(self._backs[kind], back, _CARD_SCALE)
        sheets = []
        for number, first in enumerate(range(0, len(cards), _CARDS_ON_A_SHEET), 1):
            some = cards[first : first + _CARDS_ON_A_SHEET]
            columns, rows = _grid(len(some) + 1)
            canvas = Canvas(columns * WIDTH, rows * HEIGHT)
            for slot, card in enumerate(some):
                row, column = divmod(slot, columns)
                canvas.place(self._painter.paint(card), column * WIDTH, row * HEIGHT)
            canvas.place(back, canvas.width - WIDTH, canvas.height - HEIGHT)
            path = self._folder / f"{stem}-{number:02}.png"
            self._sheets.setdefault(kind, []).append(path)
            # In steps of a fiftieth, each card is a whole number of pixels wide and high.
            scale = min(_CARD_SCALE, 50 * _MOST_PIXELS // max(canvas.width, canvas.height) / 50)
            url = yield from self._picture(path, canvas, scale)
            counted = [(card, self._selection.copies[card.id]) for card in some]
            sheets.append(Sheet(url, columns, rows, counted))
        return Deck(kind_name(self._rules, kind), back_url, sheets, is_dealt(cards[0]))

    def _picture(
        self, path: Path, canvas: Canvas, scale: float, background: str = "white"
    ) -> Generator[File, None, str]:
        """Yields the file, and returns its address."""
        self._characters |= canvas.characters()
        data = raster.png(canvas, scale, background)
        yield path, data
        if self._url is None:
            return path.resolve().as_uri()
        # The game keeps what it has fetched for good, so a new picture needs a new address.
        return f"{self._url.rstrip('/')}/{path.name}?v={crc32(data):08x}"

    def _thumbnail(self) -> Canvas:
        canvas, scale = Canvas(_THUMBNAIL, _THUMBNAIL), 0.68
        for cards in list(self._selection.decks.values())[:1]:
            left, top = (_THUMBNAIL - scale * WIDTH) / 2, (_THUMBNAIL - scale * HEIGHT) / 2
            canvas.place(cut_out(self._painter.paint(cards[0])), left, top, scale)
        return canvas


def _grid(places: int) -> tuple[int, int]:
    """Columns and rows that make a nearly square picture."""
    columns = max(_LEAST, min(_COLUMNS, ceil(sqrt(places * _COLUMNS / _ROWS))))
    return columns, max(_LEAST, ceil(places / columns))
