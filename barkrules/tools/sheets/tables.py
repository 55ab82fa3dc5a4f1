"""Lays a pack out as one table: a card a row, and a printed field a column."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterator
from typing import TypeAlias

from barkrules.diagnostics import Findings, Span
from barkrules.errors import PackError
from barkrules.packs.digest import default_name, shape
from barkrules.packs.json_pack.records import Contents, Record, Single, plain
from barkrules.packs.sheets.cells import BadCell, CellReader
from barkrules.packs.sheets.grid import MOST_ROWS, tidy
from barkrules.packs.sheets.guard import guarded
from barkrules.packs.sheets.headings import is_frame
from barkrules.packs.sheets.lexicon import PICTURE, Lexicon
from barkrules.packs.sheets.lines import DECLARATION, TEST
from barkrules.packs.sheets.rows import is_picture_path
from barkrules.syntax import tree as s

Table: TypeAlias = list[list[str | int]]
"""The headings, and then the rows."""
_Cells: TypeAlias = dict[str, str | int]

_CELL_LENGTH = 32_767
"""The most characters that a spreadsheet program keeps in a cell."""


def write_csv(table: Table) -> bytes:
    """With a byte order mark, without which Excel would not take it for UTF-8."""
    text = io.StringIO()
    rows = ([guarded(cell) if isinstance(cell, str) else cell for cell in row] for row in table)
    csv.writer(text).writerows(rows)
    return text.getvalue().encode("utf-8-sig")


class TableFormat:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon, self._cells = lexicon, CellReader(lexicon)
        fields = {name for traits in self._lexicon.traits.values() for name in traits}
        self._fields = {name for name in fields if not is_frame(name)}

    def holds_name(self, name: str) -> bool:
        return tidy(name) == name != ""

    def holds_field(self, kind: str, field: s.Field) -> bool:
        name, cell = field.name, str(_cell(plain(field.value)))
        trait = self._lexicon.traits[kind].get(name.text)
        if not trait or name.text not in self._fields or not self.holds_name(cell):
            return False
        if trait is PICTURE and not is_picture_path(cell):
            return False
        try:
            back = self._cells.read(cell, trait.type, name.span)
        except BadCell:
            return False
        return bool(shape(back) == shape(field.value))

    def table(self, contents: Contents) -> Table:
        """Raises a PackError that names each card which a spreadsheet would spoil."""
        rows = list(_rows(contents))
        findings = Findings()
        for span, cells in rows:
            for heading, cell in cells.items():
                if _is_too_long(str(cell)):
                    most = f"a spreadsheet's {_CELL_LENGTH:,} characters"
                    message = (
                        f"the cell for `{heading}` would be longer than {most}; export to .json"
                    )
                    findings.add("B821", span, message)
        header = contents.records[0]
        if header.name is not None and not self.holds_name(header.name):
            message = "a cell cannot keep a name that is empty or has spaces around it"
            findings.add("B821", header.id.span, message)
        if len(rows) >= MOST_ROWS:
            findings.add("B821", header.id.span, f"a sheet can have at most {MOST_ROWS:,} rows")
        if findings.failed:
            raise PackError(findings.sorted())
        used = {heading for _, cells in rows for heading in cells}
        traits = self._lexicon.traits
        fields = (name for kind in ("dog", *reversed(traits)) for name in traits[kind])
        printed = dict.fromkeys(name for name in fields if name in used & self._fields)
        ordered = sorted(printed, key=lambda name: name in ("text", "art", "copies", "min_players"))
        headings = ["kind", "id", "name", *ordered, "rules", "notes"]
        return [[*headings], *([cells.get(each, "") for each in headings] for _, cells in rows)]


def _is_too_long(cell: str) -> bool:
    # Spreadsheets count in UTF-16, and a guard against formulas may take one more.
    return len(cell.encode("utf-16-le")) // 2 >= _CELL_LENGTH


def _cell(value: Single | list[Single]) -> str | int:
    if isinstance(value, list):
        return ", ".join(str(_cell(item)) for item in value) or "[]"
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "" if value is None else value


def _rows(contents: Contents) -> Iterator[tuple[Span, _Cells]]:
    for record in contents.records:
        yield record.id.span, _record_cells(record, record.id.text)
        for pet in record.pets:
            # With its dog's id, a pet survives a sorting of the rows.
            yield pet.id.span, _record_cells(pet, f"{record.id.text}/{pet.id.text}")
    for kind, texts in (DECLARATION, contents.declarations), (TEST, contents.tests):
        for each in texts:
            yield each.span, {"kind": kind, "rules": each.text}


def _record_cells(record: Record, id: str) -> _Cells:
    # A cell would lose the space that the name of `rex_` ends in.
    usual = default_name(record.id.text)
    return {
        "kind": record.kind.text,
        "id": id,
        "name": record.name or (usual if tidy(usual) == usual else ""),
        **{field.name.text: _cell(plain(field.value)) for field in record.fields},
        "rules": record.rules.text if record.rules else "",
        "notes": record.notes,
    }
