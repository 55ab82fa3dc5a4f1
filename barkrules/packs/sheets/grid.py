"""A spreadsheet as text in rows and columns, whichever file it came from."""

from __future__ import annotations

import re
import unicodedata
from dataclasses import dataclass, field
from typing import NamedTuple

from barkrules.packs.files import PACK_TOO_LARGE
from barkrules.syntax.lexer import with_plain_line_ends
from barkrules.vocabulary import limits

MOST_CELLS = 4_000_000
MOST_COLUMNS = 16_384
MOST_ROWS = 100_000
"""Of those that are filled."""
UNPACKED_BYTES = 4 * limits.PACK_BYTES

_INVISIBLE = "\ufeff\u200b\u200e\u200f\u2060"
_SHOWN = 40


class Unusable(str):
    """How a cell looks whose value is lost or in doubt, such as `#REF!`."""

    reason: str

    @classmethod
    def because(cls, shown: str, reason: str) -> Unusable:
        cell = cls(shown)
        cell.reason = reason
        return cell


def error_cell(shown: str) -> Unusable:
    return Unusable.because(shown, f"this cell shows the error `{shown}`")


@dataclass(slots=True)
class Row:
    """Columns count from 1."""

    number: int
    cells: dict[int, str]
    """Those that are not empty."""
    hidden: bool = False
    computed: set[int] = field(default_factory=set)
    """The columns that hold a formula."""
    merged: set[int] = field(default_factory=set)
    """The columns whose cell starts in a row above."""
    notes: dict[int, str] = field(default_factory=dict)
    """What is pinned to its cells."""


class Sheet(NamedTuple):
    name: str | None
    """None for a CSV file."""
    rows: list[Row]
    """Those that are not empty."""
    is_hidden: bool = False
    is_filtered: bool = False
    has_pictures: bool = False


class Refusal(Exception):
    """The file as a whole cannot be read or written."""

    def __init__(self, code: str, message: str, row: int = 1) -> None:
        super().__init__(code, message, row)
        self.code, self.message, self.row = code, message, row


def too_large() -> Refusal:
    most = f"{MOST_ROWS:,} filled rows, {MOST_COLUMNS:,} columns and {MOST_CELLS:,} cells"
    advice = "delete the unused rows and columns, or split it into packs"
    return Refusal("B004", f"a spreadsheet can span at most {most}; {advice}")


class Room:
    """What is left of the limits, which hold for all the sheets of a pack together."""

    def __init__(self) -> None:
        self._cells, self._rows, self._text = MOST_CELLS, MOST_ROWS, limits.PACK_BYTES
        self._unpacked = UNPACKED_BYTES

    def take(self, cells: dict[int, str], *, span: int, rows: int = 1) -> None:
        """`span` also counts the empty cells between."""
        self._cells -= span or 1
        self._rows -= rows if cells else 0
        # A workbook stores a text once, however many cells show it.
        self._text -= sum(map(len, cells.values()))
        if self._cells < 0 or self._rows < 0:
            raise too_large()
        if self._text < 0:
            raise Refusal("B004", PACK_TOO_LARGE)

    def unpack(self, sizes: list[int]) -> None:
        self._unpacked -= sum(sizes)
        if self._unpacked < 0 or len(sizes) > limits.PACK_FILES:
            most = f"{UNPACKED_BYTES // 2**20} MB in {limits.PACK_FILES:,} parts"
            raise Refusal("B004", f"a workbook can unpack to at most {most}")


def tidy(text: str) -> str:
    """A cell without what cannot be seen around it."""
    return with_plain_line_ends(text).strip().strip(_INVISIBLE).strip()


def fold(text: str) -> str:
    """What is left of a name when case, accents, spaces and punctuation do not count."""
    letters = unicodedata.normalize("NFKD", text.replace("&", "and")).casefold()
    return re.sub(r"[\W_]", "", letters)


def shown(text: str) -> str:
    """A cell as a message quotes it."""
    line = " ".join(text[: 2 * _SHOWN].split())
    return f"`{line}`" if len(line) <= _SHOWN else f"`{line[:_SHOWN]}...`"
