"""Reads and writes CSV."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from barkrules.tools.sheets.grid import (
    MOST_CELLS,
    MOST_COLUMNS,
    MOST_ROWS,
    Refusal,
    Row,
    Sheet,
    Table,
    tidy,
    too_large,
)
from barkrules.tools.sheets.headings import HEADING_ROWS, likeness

_SEPARATORS = ",;\t|"
_SEPARATOR_LINE = re.compile(r'"?sep=([^\r\n"])"?[,;\t]*(?:\r\n?|\n)', re.IGNORECASE)
# What a spreadsheet program would run as a formula, or turn into another number or a date.
_NEEDS_GUARD = re.compile(r"'*(?:\s*[-=+@]|[0-9]+(?:[-.,/:eE][0-9]+)?\Z)")
_GUARD = "'"


def write_csv(table: Table) -> bytes:
    """With a byte order mark, without which Excel would not take it for UTF-8."""
    text = io.StringIO()
    csv.writer(text).writerows(map(_guarded, row) for row in table)
    return text.getvalue().encode("utf-8-sig")


def _guarded(cell: str | int) -> str | int:
    return _GUARD + cell if isinstance(cell, str) and _NEEDS_GUARD.match(cell) else cell


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith(_GUARD) and _NEEDS_GUARD.match(cell) else cell


def read_csv(data: bytes) -> list[Sheet]:
    text = _decode(data)
    if stated := _SEPARATOR_LINE.match(text):
        text, separator = text[stated.end() :], stated[1]
    else:
        separator = max(_SEPARATORS, key=lambda each: _best_likeness(text, each))
    rows: list[Row] = []
    number = size = 0
    try:
        for number, line in enumerate(_lines(text, separator), 1):
            size += len(line) or 1
            if size > MOST_CELLS or len(line) > MOST_COLUMNS or len(rows) > MOST_ROWS:
                raise too_large()
            cells = {at: _unguarded(cell) for at, raw in enumerate(line, 1) if (cell := tidy(raw))}
            if cells:
                rows.append(Row(number, cells))
    except csv.Error as error:
        advice = 'a cell that starts with `"` must end with one, and doubles each one inside'
        raise Refusal(
            "B810", f"row {number + 1} is not CSV ({error}); {advice}", number + 1
        ) from None
    return [Sheet(None, rows)]


def _decode(data: bytes) -> str:
    try:
        # UTF-16 can pass for UTF-8 with a zero after each letter.
        return data.replace(b"\0", b"\xff").decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        message = "this file is not UTF-8 text; save it again as `CSV UTF-8` or as `.xlsx`"
        raise Refusal("B003", message, line) from None


def _lines(text: str, separator: str) -> Iterator[list[str]]:
    file = io.StringIO(text, newline="")
    return csv.reader(file, delimiter=separator, skipinitialspace=separator != " ", strict=True)


def _best_likeness(text: str, separator: str) -> int:
    """The right separator is the one that shows the most headings."""
    best = 0
    with suppress(csv.Error):
        for line in islice(filter(any, _lines(text, separator)), HEADING_ROWS):
            best = max(best, likeness(line[:MOST_COLUMNS]))
    return best
