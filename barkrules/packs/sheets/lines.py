"""Tells the rows that are cards from those that a designer keeps beside them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from barkrules.diagnostics import Findings, Span
from barkrules.packs.sheets.cells import is_zero, says_nothing
from barkrules.packs.sheets.grid import Row, Unusable, fold, shown
from barkrules.packs.sheets.headings import Columns, column_letters
from barkrules.vocabulary.sheet_codes import FILTERED, SET_ASIDE

DECLARATION, TEST = "declaration", "test"
"""The kinds of the rows that hold only card text."""
_TOTALS = frozenset({"total", "totals", "grandtotal", "sum", "average"})
_DASHES = ("-", "\u2013", "\u2014")
_MOST_NAMED = 8


class Line(NamedTuple):
    """A row, with the columns of its sheet."""

    columns: Columns
    row: Row

    def cell(self, meaning: str) -> str:
        return self.columns.cell(self.row, meaning)

    def span(self, *meanings: str) -> Span:
        """Of the first of these cells that is filled."""
        filled = (self.columns.frame[each] for each in meanings if self.cell(each))
        return self.columns.span(self.row, next(filled, None))

    @property
    def is_unnamed(self) -> bool:
        return not self.cell("id") and not self.cell("name")

    @property
    def is_pet(self) -> bool:
        return fold(self.cell("kind")) in ("pet", "pets")

    @property
    def owner(self) -> str:
        """The dog that a pet's id names."""
        return self.cell("id").rpartition("/")[0]

    @property
    def is_total(self) -> bool:
        """Whether it sums up the numbers above it, and is not a card that is called so."""
        words = [text for text in self.row.cells.values() if any(map(str.isalpha, text))]
        return len(words) == 1 and fold(words[0]) in _TOTALS

    def labelled(self, cells: dict[int, str]) -> Iterator[str]:
        """Each after its heading, as a comment gives it."""
        headings = self.columns.heading.cells
        for column, text in sorted(cells.items()):
            yield f"{headings.get(column) or 'Column ' + column_letters(column)}: {text}"


class Sorted(NamedTuple):
    lines: list[Line]
    """Those that count."""
    set_aside: list[Line]
    """The cards that are hidden, or have a count of 0."""


def sort_out(columns: Columns, findings: Findings) -> Sorted:
    """A pet that follows a dog which is left out is left out with it."""
    lines = [Line(columns, row) for row in _whole_rows(columns)]
    end = _end_of_cards(lines)
    copies = columns.find(["copies"]).get("copies", 0)
    kept: list[Line] = []
    hidden: list[Line] = []
    uncounted: list[Line] = []
    filler: list[Line] = []
    above = kept
    for at, line in enumerate(lines):
        if line.is_pet and not line.owner and above is not kept:
            above.append(line)
            continue
        if _is_filler(line, is_past_the_cards=at >= end):
            filler.append(line)
            continue
        is_uncounted = not line.is_unnamed and is_zero(line.row.cells.get(copies, ""))
        pile = hidden if line.row.hidden else uncounted if is_uncounted else kept
        pile.append(line)
        above = above if line.is_pet else pile
    if columns.sheet.is_filtered:
        _tell(FILTERED, "hidden while a filter is on", hidden, findings)
    else:
        _tell(SET_ASIDE, "hidden", hidden, findings)
    _tell(SET_ASIDE, "with a count of 0", uncounted, findings)
    _tell(SET_ASIDE, "with only formulas or numbers, and no name", filler, findings, named=False)
    return Sorted(kept, hidden + uncounted)


def _whole_rows(columns: Columns) -> list[Row]:
    """The rows over which a card's name or id is merged are one row."""
    groups: list[list[Row]] = []
    frame = columns.frame
    for row in columns.rows:
        if groups and row.merged:
            naming = [frame[each] for each in ("id", "name") if columns.cell(row, each)]
            kind = columns.cell(row, "kind")
            is_same_kind = kind in ("", columns.cell(groups[-1][0], "kind"))
            if naming and row.merged.issuperset(naming) and is_same_kind:
                groups[-1].append(row)
                continue
        groups.append([row])
    return [_joined(group) if len(group) > 1 else group[0] for group in groups]


def _joined(rows: list[Row]) -> Row:
    whole = Row(rows[0].number, {}, hidden=all(row.hidden for row in rows))
    whole.cells = _column_by_column([row.cells for row in rows])
    whole.notes = _column_by_column([row.notes for row in rows])
    return whole


def _column_by_column(rows: list[dict[int, str]]) -> dict[int, str]:
    """What differs from row to row becomes the lines of one cell."""
    parts: dict[int, dict[str, None]] = {}
    for cells in rows:
        for column, text in cells.items():
            parts.setdefault(column, {})[text] = None
    return {
        column: next((text for text in texts if isinstance(text, Unusable)), "\n".join(texts))
        for column, texts in sorted(parts.items())
    }


def _end_of_cards(lines: Sequence[Line]) -> int:
    """How many lines there are up to the last that could be a card. All, if none could."""
    for at in reversed(range(len(lines))):
        if not lines[at].is_total and not _is_filler(lines[at], is_past_the_cards=True):
            return at + 1
    return len(lines)


def _is_filler(line: Line, *, is_past_the_cards: bool) -> bool:
    """Whether it holds only what formulas give that have no card to work on.

    CSV keeps no formulas. There, such a row has only numbers and errors, and follows the cards.
    """
    row, title = line.row, line.cell("name" if "name" in line.columns.frame else "id")
    is_lost = isinstance(title, Unusable)
    if title and not (title in _DASHES or is_zero(title) or (is_lost and is_past_the_cards)):
        return False
    said = {column: text for column, text in row.cells.items() if not says_nothing(text)}
    said.pop(line.columns.frame.get("kind", 0), None)  # It is often filled down as well.
    typed = [text for column, text in said.items() if column not in row.computed]
    if not said or line.is_total or (line.is_pet and line.owner):
        return False
    if not typed:
        return True
    return is_past_the_cards and all(
        isinstance(text, Unusable) or not any(map(str.isalpha, text)) for text in typed
    )


def _tell(
    code: str, how: str, lines: list[Line], findings: Findings, *, named: bool = True
) -> None:
    if not lines:
        return
    first, last = lines[0], lines[-1]
    message = f"this row, {how}, is left out"
    if len(lines) > 1:
        message = f"{len(lines):,} rows from here to row {last.row.number}, {how}, are left out"
    names = [shown(name) for line in lines if (name := line.cell("name") or line.cell("id"))]
    if named and names:
        more = len(names) - _MOST_NAMED
        message += f": {', '.join(names[:_MOST_NAMED])}" + f" and {more:,} more" * (more > 0)
    if code == FILTERED:
        message += "; clear the filter to have every card"
    findings.add(code, first.columns.span(first.row), message)
