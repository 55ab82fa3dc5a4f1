"""Reads CSV, and text that is separated by tabs."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from barkrules.packs.sheets.grid import (
    MOST_COLUMNS,
    Refusal,
    Room,
    Row,
    Sheet,
    error_cell,
    tidy,
    too_large,
)
from barkrules.packs.sheets.guard import ERROR, unguarded
from barkrules.packs.sheets.headings import HEADING_ROWS, likeness

_SEPARATORS = ",;\t|"
_SEPARATOR_LINE = re.compile(r'"?sep=([^\r\n"])"?[,;\t]*(?:\r\n?|\n)', re.IGNORECASE)
_QUOTED_BETWEEN_TABS = re.compile(r'(?<![^\t\r\n])"((?:[^"]++|"")*+)"(?![^\t\r\n])')
_NEEDS_QUOTES = re.compile(r'[",;\t\r\n]')


def read_csv(data: bytes, room: Room) -> list[Sheet]:
    text = _decode(data)
    if stated := _SEPARATOR_LINE.match(text):
        text, separator = text[stated.end() :], stated[1]
    else:
        separator = max(_SEPARATORS, key=lambda each: _best_likeness(text, each))
    rows: list[Row] = []
    number = 0
    try:
        for number, line in enumerate(_lines(text, separator), 1):
            if len(line) > MOST_COLUMNS:
                raise too_large()
            cells = {at: cell for at, raw in enumerate(line, 1) if raw and (cell := _cell(raw))}
            room.take(cells, span=len(line))
            if cells:
                rows.append(Row(number, cells))
    except csv.Error as error:
        advice = 'a cell that starts with `"` must end with one, and doubles each one inside'
        raise Refusal(
            "B810", f"row {number + 1} is not CSV ({error}); {advice}", number + 1
        ) from None
    return [Sheet(None, rows)]


def _cell(raw: str) -> str:
    text = tidy(raw)
    return error_cell(text) if ERROR.fullmatch(text) else unguarded(text)


def _decode(data: bytes) -> str:
    try:
        # UTF-16 can pass for UTF-8 with a zero after each letter.
        return data.replace(b"\0", b"\xff").decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        message = "this file is not UTF-8 text; save it again as `CSV UTF-8` or as `.xlsx`"
        raise Refusal("B003", message, line) from None


def _lines(text: str, separator: str) -> Iterator[list[str]]:
    return csv.reader(
        io.StringIO(text, newline=""),
        delimiter=separator,
        quoting=csv.QUOTE_MINIMAL if separator != "\t" or _has_quoting(text) else csv.QUOTE_NONE,
        skipinitialspace=separator != " ",
        strict=True,
    )


def _has_quoting(text: str) -> bool:
    """Between tabs, some programs quote cells as in CSV. Others write a quotation mark as it is."""
    if "\t" not in text or '"' in _QUOTED_BETWEEN_TABS.sub("", text):
        return False
    quoted = _QUOTED_BETWEEN_TABS.findall(text)
    # A mark that opens one row's cell and a mark that ends another's are no pair.
    is_a_table = len({line.count("\t") for line in re.split("[\r\n]", text) if "\t" in line}) == 1
    if is_a_table and any("\t" in cell and re.search("[\r\n]", cell) for cell in quoted):
        return False
    return any(map(_NEEDS_QUOTES.search, quoted)) or likeness(quoted[:MOST_COLUMNS]) > 1


def _best_likeness(text: str, separator: str) -> int:
    """The right separator is the one that shows the most headings."""
    best = 0
    with suppress(csv.Error):
        for line in islice(filter(any, _lines(text, separator)), HEADING_ROWS):
            best = max(best, likeness(line[:MOST_COLUMNS]))
    return best
