"""Writes all the pictures of a pack into a folder."""

from __future__ import annotations

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from barkrules.arguments import path_from, several_packs
from barkrules.diagnostics import Findings
from barkrules.knowledge.info import CardInfo
from barkrules.knowledge.model import Model
from barkrules.loading import PackName, build, examine
from barkrules.pictures.board import draw_board
from barkrules.pictures.canvas import Canvas
from barkrules.pictures.cards import MILLIMETRES, CardPainter
from barkrules.ruleset import Ruleset
from barkrules.tools.atomic import file_errors_reported
from barkrules.tools.rendering.printing import CARDS_ON_A_SHEET, PAPERS, print_page, sheet

_DEALT = ("dog", "event", "goal")
_SHOWN_BY_THE_BOARD = ("activity", "neighborhood")
_LONGEST_NAME = 80


class Rendered(Model):
    """What `render_pack` wrote."""

    cards: dict[str, Path]
    """By card id."""
    board: Path | None
    sheets: dict[str, tuple[Path, ...]]
    """By paper: `a4` and `letter`."""
    pages: dict[str, Path]
    """By paper, a web page that prints all its sheets."""
    shortened: tuple[str, ...]
    """The ids of the cards whose words did not all fit, even in the smallest type."""


@file_errors_reported()
def render_pack(
    pack: PackName, to: str | os.PathLike[str], *, needs: Sequence[PackName] = ()
) -> Rendered:
    """Draw each card that a pack declares or extends, its board, and sheets for printing.

    Args:
        pack: A name, a path or `Files`.
        to: A folder. Pictures of the same names are replaced, and other files are left alone.
        needs: The folders of packs that it needs, if they are not bundled or installed.

    Raises:
        PackError: The pack has a mistake. Nothing was written.
        BarkError: A file cannot be written.
    """
    folder = path_from(to, "to")
    rules, own = _load(pack, several_packs(needs))
    folder.mkdir(parents=True, exist_ok=True)
    painter = CardPainter(rules)
    copies = Counter(card.design for card in rules.cards.values() if card.in_play)
    cards = sorted((card for card in own if card.kind != "board"), key=_printing_order)
    paths, shortened = {}, []
    printed: list[Canvas] = []
    for card, name in zip(cards, _file_names(cards), strict=True):
        picture = painter.paint(card.id)
        paths[card.id] = _write(folder / "cards" / name, picture.svg(card.name, MILLIMETRES))
        if picture.shortened:
            shortened.append(card.id)
        if card.kind not in _SHOWN_BY_THE_BOARD:
            printed += [picture] * copies[card.id]
    has_board = any(card.id in (rules.board.id, *rules.board.neighborhoods) for card in own)
    board = _write(folder / "board.svg", draw_board(rules)) if has_board else None
    sheets = {paper: tuple(_sheets(printed, paper, folder)) for paper in PAPERS if printed}
    pages = {
        paper: _write(
            folder / f"print-{paper}.html",
            print_page("Cards to print", [f"sheets/{file.name}" for file in files], paper),
        )
        for paper, files in sheets.items()
    }
    return Rendered(
        cards=paths, board=board, sheets=sheets, pages=pages, shortened=tuple(shortened)
    )


def _load(pack: PackName, needs: Sequence[PackName]) -> tuple[Ruleset, list[CardInfo]]:
    """The ruleset, and the cards in play that the pack has a part in."""
    findings = Findings()
    sources, catalogue = examine((pack, *needs), findings)
    rules = build(sources, catalogue, findings)
    assert catalogue is not None
    return rules, [
        card
        for card in rules.cards.values()
        if card.in_play
        and card.design == card.id
        and "/" not in card.id
        and any(layer.pack == sources.first for layer in catalogue.cards[card.id].layers)
    ]


def _printing_order(card: CardInfo) -> tuple[int, str, str]:
    """Cards that are dealt come first, then packs' own kinds, then those for reference."""
    rank = 0 if card.kind in _DEALT else 1 if ":" in card.kind else 2
    return rank, card.kind, card.id


def _file_names(cards: Iterable[CardInfo]) -> Iterator[str]:
    """Names that every file system takes, and tells apart."""
    seen: Counter[str] = Counter()
    for card in cards:
        parts = card.kind.rpartition(":")[2], card.id.rpartition(":")[2]
        stem = "-".join(re.sub("[^a-z0-9]", "_", part.lower()) for part in parts)[:_LONGEST_NAME]
        seen[stem] += 1
        yield f"{stem}.svg" if seen[stem] == 1 else f"{stem}.{seen[stem]}.svg"


def _sheets(cards: list[Canvas], paper: str, folder: Path) -> Iterator[Path]:
    for number, first in enumerate(range(0, len(cards), CARDS_ON_A_SHEET), 1):
        picture = sheet(cards[first : first + CARDS_ON_A_SHEET], paper)
        text = picture.svg(f"Sheet {number}", MILLIMETRES)
        yield _write(folder / "sheets" / f"{paper}-{number:02}.svg", text)


def _write(path: Path, text: str) -> Path:
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(text.encode())
    return path
