"""A spreadsheet as text in rows and columns, whichever file it came from."""

from __future__ import annotations

import re
import unicodedata
from typing import NamedTuple, TypeAlias

from barkrules.syntax.lexer import with_plain_line_ends

Table: TypeAlias = list[list[str | int]]
"""What is exported: the headings, and then the rows."""

CELL_LENGTH = 32_767
"""The most characters that a spreadsheet program keeps in a cell."""
MOST_CELLS = 4_000_000
MOST_COLUMNS = 16_384
MOST_ROWS = 100_000
"""Of those that are filled."""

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


class Row(NamedTuple):
    number: int
    cells: dict[int, str]
    """Those that are not empty, by column from 1."""


class Sheet(NamedTuple):
    name: str | None
    """None for a CSV file."""
    rows: list[Row]
    """Those that are not empty."""


class Refusal(Exception):
    """The file as a whole cannot be read or written."""

    def __init__(self, code: str, message: str, row: int = 1) -> None:
        super().__init__(code, message, row)
        self.code, self.message, self.row = code, message, row


def too_large() -> Refusal:
    most = f"{MOST_ROWS:,} filled rows, {MOST_COLUMNS:,} columns and {MOST_CELLS:,} cells"
    advice = "delete the unused rows and columns, or split it into packs"
    return Refusal("B004", f"a spreadsheet can span at most {most}; {advice}")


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
