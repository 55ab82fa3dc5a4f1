"""Finds a sheet's row of headings, and what each column means."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable
from difflib import get_close_matches

from barkrules.diagnostics import Findings, Span, nearest
from barkrules.packs.sheets.grid import Row, Sheet, fold, shown
from barkrules.vocabulary.types import ART, CARD_TRAITS, KINDS

HEADING_ROWS = 50
"""How many filled rows may stand above the headings."""
FRAME = ("kind", "id", "name", "rules", "notes")
"""The columns that are not printed fields."""
PACK_FIELDS = ("version", "needs", "text")

_SYNONYMS = {
    "kind": "cardkind cardtype",
    "id": "cardid dogid slug identifier",
    "name": "dog dogs dogname dogsname cardname card title displayname petname names",
    "rules": "rule cardrules",
    "notes": "note comment comments remark remarks",
    "text": "cardtext description flavor flavour flavortext flavourtext",
    "copies": "quantity qty count",
    "min_players": "minimumplayers",
    "home": "neighborhood neighbourhood homeneighborhood homeneighbourhood location livesin",
    "size": "dogsize",
    "likes": "like activity favorite favourite favoriteactivity favouriteactivity",
    "speed": "walkspeed walkingspeed pace",
    "length": "walklength duration turns",
    "pay": "payment payout pays fee price earnings",
    "avoids": "avoid dislikes avoidssize avoidssizes incompatible",
    "solo": "alone walksalone solowalk solodog walkssolo",
    "art": "artwork image picture illustration",
    "foster": "fosterdog isfoster",
}
_MEANINGS = {word: meaning for meaning, words in _SYNONYMS.items() for word in words.split()}
_BUILT_IN = {ART, *CARD_TRAITS, *(name for kind in KINDS.values() for name in kind.traits)}
_KNOWN = {fold(name): name for name in (*FRAME, *PACK_FIELDS, *_BUILT_IN)} | _MEANINGS
_SURELY_A_SLIP = 0.75


def _key(heading: str) -> str:
    """Without a remark in brackets, as in `Pay ($)`."""
    return fold(re.split(r"[(\[]", heading, maxsplit=1)[0])


def is_frame(heading: str) -> bool:
    return _KNOWN.get(_key(heading)) in FRAME or _key(heading) == "type"


def likeness(cells: Iterable[str]) -> int:
    """How much a row looks like headings: the number of meanings that it names."""
    return len({_KNOWN.get(_key(cell)) for cell in cells} - {None})


def column_letters(column: int) -> str:
    before, letter = divmod(column - 1, 26)
    return (column_letters(before) if before else "") + chr(ord("A") + letter)


class Columns:
    """A sheet's columns by meaning. A span's path is `key`, and its line a row."""

    def __init__(
        self, sheet: Sheet, key: str, titles: tuple[str, ...], heading: Row, findings: Findings
    ) -> None:
        self.sheet, self.key, self.heading, self._findings = sheet, key, heading, findings
        self.titles = titles
        """What may say the kind of its cards: its name, and its file's if it is alone there."""
        self.above = [row for row in sheet.rows if row.number < heading.number]
        # A long table may repeat its headings.
        self.rows: list[Row] = []
        for row in sheet.rows[len(self.above) :]:
            # Headings may also be merged down over a row of subheadings.
            is_heading = row.cells == heading.cells or (row.merged and not self.rows)
            if not is_heading:
                self.rows.append(row)
            elif row.cells != heading.cells:
                self.above.append(row)
        findings.places[key] = self.name_place
        self.frame = self._claim(FRAME, ())
        if "kind" not in self.frame:
            self.frame |= self._column_of_kinds()
        self.fields: dict[str, int] = {}
        self.others: set[int] = set()

    def name_place(self, span: Span) -> str:
        parts = [] if self.sheet.name is None else [f"sheet {shown(self.sheet.name)}"]
        parts.append(f"row {span.line}")
        if span.end_column > span.column:
            heading = self.heading.cells.get(span.column)
            label = f" ({shown(heading)[1:-1]})" if heading else ""
            parts.append(f"column {column_letters(span.column)}{label}")
        return ", ".join(parts)

    def span(self, row: Row, column: int | None = None) -> Span:
        """Of a cell, or else of the row as a whole."""
        return Span(self.key, row.number, column or 1, column + 1 if column else 1)

    def cell(self, row: Row, meaning: str) -> str:
        return row.cells.get(self.frame.get(meaning, 0), "")

    def find(self, fields: Collection[str]) -> dict[str, int]:
        return self._claim(fields, self.frame.values())

    def settle(self, fields: Collection[str], cards: Iterable[Row]) -> None:
        """Give each column its meaning, now that the fields of this sheet's cards are known."""
        self.fields = self.find(fields)
        taken = {*self.frame.values(), *self.fields.values()}
        first_filled = {column: row for row in reversed([*cards]) for column in row.cells}
        unclaimed = {fold(name): name for name in (*fields, *FRAME)}
        for name in (*self.frame, *self.fields):
            unclaimed.pop(fold(name), None)
        for column in sorted(first_filled.keys() - taken):
            self._leave_over(column, first_filled[column], unclaimed)

    def _claim(self, names: Collection[str], taken: Iterable[int]) -> dict[str, int]:
        """A column with the very name comes before one with a synonym."""
        free = {at: text for at, text in self.heading.cells.items() if at not in set(taken)}
        by_fold = {fold(name): name for name in names}
        claimed: dict[str, int] = {}
        for synonyms in (False, True):
            earlier = set(claimed)
            for column, text in list(free.items()):
                key = _key(text)
                name = (
                    _MEANINGS.get(key) if synonyms else text if text in names else by_fold.get(key)
                )
                if name is None or name not in names or name in earlier:
                    continue
                if name == "notes" and name in claimed:
                    continue
                first = claimed.setdefault(name, column)
                del free[column]
                if first != column:
                    message = f"column {column_letters(first)} gives `{name}` too; rename one"
                    self._findings.add("B811", self.span(self.heading, column), message)
        return claimed

    def _column_of_kinds(self) -> dict[str, int]:
        """`Type` may mean a card's kind, or a dog's breed."""
        column = next((at for at, text in self.heading.cells.items() if _key(text) == "type"), 0)
        has_kinds = any(fold(row.cells.get(column, "")) in KINDS for row in self.rows)
        return {"kind": column} if has_kinds else {}

    def _leave_over(self, column: int, row: Row, unclaimed: dict[str, str]) -> None:
        heading, span = self.heading.cells.get(column, ""), self.span(self.heading, column)
        key = _key(heading)
        printed = [each for each, name in unclaimed.items() if name in KINDS["dog"].traits]
        if slips := get_close_matches(key, printed, n=1, cutoff=_SURELY_A_SLIP):
            meant = unclaimed.pop(slips[0])
            self._findings.add("B811", span, f"there is no field {shown(heading)}", meant)
            self.fields[meant] = column
            return
        self.others.add(column)
        if self.sheet.name is None and column > next(reversed(self.heading.cells)):
            advice = "give it a heading, or put quotes around a cell that holds the separator"
            message = f"this cell stands beyond the last heading; {advice}"
            self._findings.add("B812", self.span(row, column), message)
        elif _KNOWN.get(key) != "notes":
            message = "this column is not a field, so its cells are kept as comments"
            close = nearest(key, [each for each in unclaimed if each[0] == key[:1]])
            self._findings.add("W801", span, message, close and unclaimed[close])


def find_heading(sheet: Sheet, *, is_of_a_kind: bool = False) -> Row | None:
    """The first of the likeliest rows among those that name a column for names or ids.

    A sheet that is called after a kind of card may have no other heading that is built in.
    """
    rows = [
        row
        for row in sheet.rows[:HEADING_ROWS]
        if any(_KNOWN.get(_key(cell)) in ("name", "id", "kind") for cell in row.cells.values())
    ]
    best = max(
        rows, key=lambda row: (likeness(row.cells.values()), len(row.cells) > 1), default=None
    )
    if best and (likeness(best.cells.values()) > 1 or (is_of_a_kind and len(best.cells) > 1)):
        return best
    return None
