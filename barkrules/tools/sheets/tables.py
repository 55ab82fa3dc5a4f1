"""Lays a pack out as one table: a card a row, and a printed field a column."""

from __future__ import annotations

import re
from collections.abc import Iterator

from barkrules.checker.catalogue import Catalogue
from barkrules.diagnostics import Findings, Span
from barkrules.errors import PackError
from barkrules.packs.digest import default_name, shape
from barkrules.packs.json_pack.records import Contents, Record, Single, plain
from barkrules.syntax import tree as s
from barkrules.tools.sheets.cells import BadCell, Lexicon
from barkrules.tools.sheets.grid import CELL_LENGTH, MOST_ROWS, Table, tidy
from barkrules.tools.sheets.headings import is_frame
from barkrules.tools.sheets.rows import DECLARATION, TEST

_Cells = dict[str, str | int]


class TableFormat:
    def __init__(self, catalogue: Catalogue, pack: str) -> None:
        self._lexicon = Lexicon()
        self._lexicon.learn(catalogue, pack)
        fields = {name for traits in self._lexicon.traits.values() for name in traits}
        self._fields = {name for name in fields if not is_frame(name)}

    def holds_name(self, name: str) -> bool:
        return tidy(name) == name != ""

    def holds_field(self, kind: str, field: s.Field) -> bool:
        name, cell = field.name, str(_cell(plain(field.value)))
        trait = self._lexicon.traits[kind].get(name.text)
        if not trait or name.text not in self._fields or not self.holds_name(cell):
            return False
        try:
            back = self._lexicon.read(cell, trait.type, name.span)
        except BadCell:
            return False
        return bool(shape(back) == shape(field.value))

    def table(self, contents: Contents, forbidden: re.Pattern[str] | None) -> Table:
        """Raises a PackError that names each card which a spreadsheet would spoil."""
        rows = list(_rows(contents))
        findings = Findings()
        for span, cells in rows:
            for heading, cell in cells.items():
                if flaw := _flaw(str(cell), forbidden):
                    findings.add("B821", span, f"the cell for `{heading}` would {flaw}")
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
        ordered = sorted(printed, key=lambda name: name in ("text", "copies", "min_players"))
        headings = ["kind", "id", "name", *ordered, "rules", "notes"]
        return [[*headings], *([cells.get(each, "") for each in headings] for _, cells in rows)]


def _flaw(cell: str, forbidden: re.Pattern[str] | None) -> str | None:
    # Spreadsheets count in UTF-16, and a guard against formulas may take one more.
    if len(cell.encode("utf-16-le")) // 2 >= CELL_LENGTH:
        return f"be longer than a spreadsheet's {CELL_LENGTH:,} characters; export to .json"
    if forbidden and (found := forbidden.search(cell)):
        return f"hold {found[0]!a}, which a workbook cannot keep; export to .csv or .json"
    return None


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
    return {
        "kind": record.kind.text,
        "id": id,
        "name": record.name or tidy(default_name(record.id.text)),
        **{field.name.text: _cell(plain(field.value)) for field in record.fields},
        "rules": record.rules.text if record.rules else "",
        "notes": record.notes,
    }
