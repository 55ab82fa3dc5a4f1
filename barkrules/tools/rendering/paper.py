"""Draws a pack as SVG: each card, the backs, the board, and sheets to print."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from pathlib import Path

from barkrules.pictures.backs import draw_back, paint_back
from barkrules.pictures.board import draw_board
from barkrules.pictures.canvas import SVG_MARK, Canvas
from barkrules.pictures.card_frame import MILLIMETRES, cut_out
from barkrules.pictures.cards import CardPainter
from barkrules.tools.rendering import printing
from barkrules.tools.rendering.results import File, Rendered, Tabletop
from barkrules.tools.rendering.selection import Selection, file_stems

MARKS = (SVG_MARK, printing.PAGE_MARK)


class PaperDrawing:
    def __init__(self, selection: Selection, folder: Path) -> None:
        self._selection, self._folder = selection, folder
        cards = selection.cards
        stems = file_stems((card.kind for card in cards), (card.id for card in cards))
        self._cards = {
            card.id: folder / "cards" / f"{stem}.svg"
            for card, stem in zip(cards, stems, strict=True)
        }
        self._backs = {
            kind: folder / "backs" / f"{stem}-back.svg"
            for kind, stem in selection.kind_stems.items()
        }
        self._board = folder / "board.svg" if selection.has_board else None
        self._papers = tuple(printing.PAPERS) if selection.decks else ()
        self._pages = {paper: folder / f"print-{paper}.html" for paper in self._papers}
        self._two_sided = {
            paper: folder / f"print-{paper}-two-sided.html" for paper in self._papers
        }
        self._sheets = 0
        self._shortened: list[str] = []

    def files(self) -> Iterator[File]:
        """Each sheet is made as soon as it is full, so that few pictures are held at a time."""
        selection, rules = self._selection, self._selection.rules
        painter = CardPainter(rules)
        backs = {kind: paint_back(rules, kind) for kind in selection.decks}
        waiting: list[tuple[Canvas, Canvas]] = []
        for card in selection.cards:
            face = painter.paint(card)
            yield self._cards[card.id], cut_out(face).svg(card.name, MILLIMETRES).encode()
            if face.shortened:
                self._shortened.append(card.id)
            for _ in range(selection.copies[card.id] if card.kind in backs else 0):
                waiting.append((face, backs[card.kind]))
                if len(waiting) == printing.CARDS_ON_A_SHEET:
                    yield from self._sheet(waiting)
                    waiting = []
        if waiting:
            yield from self._sheet(waiting)
        for kind, path in self._backs.items():
            yield path, draw_back(rules, selection.decks[kind][0]).encode()
        if self._board:
            yield self._board, draw_board(rules).encode()
        for paper in self._papers:
            fronts, others = self._names("sheets", paper), self._names("backs", paper)
            both = [name for pair in zip(fronts, others, strict=True) for name in pair]
            yield self._pages[paper], printing.print_page(fronts, paper).encode()
            yield self._two_sided[paper], printing.print_page(both, paper).encode()

    def _sheet(self, cards: Sequence[tuple[Canvas, Canvas]]) -> Iterator[File]:
        self._sheets += 1
        faces, backs = zip(*cards, strict=True)
        for paper in self._papers:
            for side, canvas in (
                ("sheets", printing.front_sheet(faces, paper)),
                ("backs", printing.back_sheet(backs, paper)),
            ):
                text = canvas.svg(f"Sheet {self._sheets}", MILLIMETRES)
                yield self._folder / _sheet_name(side, paper, self._sheets), text.encode()

    def _names(self, side: str, paper: str) -> list[str]:
        return [_sheet_name(side, paper, 1 + number) for number in range(self._sheets)]

    def _paths(self, side: str) -> dict[str, tuple[Path, ...]]:
        return {
            paper: tuple(self._folder / name for name in self._names(side, paper))
            for paper in self._papers
        }

    def result(self, tabletop: Tabletop | None) -> Rendered:
        """Once all the files are made."""
        return Rendered(
            cards=self._cards,
            backs=self._backs,
            board=self._board,
            sheets=self._paths("sheets"),
            back_sheets=self._paths("backs"),
            pages=self._pages,
            two_sided_pages=self._two_sided,
            shortened=tuple(self._shortened),
            tabletop=tabletop,
        )


def _sheet_name(side: str, paper: str, number: int) -> str:
    return f"{side}/{paper}-{number:02}.svg"
