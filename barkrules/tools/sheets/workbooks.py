"""Writes a table as an Excel workbook."""

from __future__ import annotations

import io
import re
from typing import Any

from barkrules.errors import SetupError
from barkrules.extras import how_to_install
from barkrules.packs.sheets.guard import guarded, is_mistaken
from barkrules.tools.sheets.tables import Table

try:
    import openpyxl
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Alignment, Font
    from openpyxl.utils import get_column_letter
except ModuleNotFoundError:
    raise SetupError(f"an .xlsx file needs openpyxl; {how_to_install('sheets')}") from None

_WIDEST = 60
_CONTROL = "\0-\x08\x0b-\x1f\ufffe\uffff"
# XML has no control characters, and text that looks like an escape needs one itself. openpyxl's
# `escape` leaves that text, and six of those characters, as they are.
_NEEDS_ESCAPE = re.compile(f"[{_CONTROL}]|_(?=x[0-9A-Fa-f]{{4}}[_{_CONTROL}])")


def write_xlsx(table: Table) -> bytes:
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet("Cards")
    sheet.freeze_panes = "D2"
    for number, column in enumerate(zip(*table, strict=True), 1):
        width = min(max(len(str(cell)) for cell in column), _WIDEST)
        sheet.column_dimensions[get_column_letter(number)].width = width + 2
    headings = [WriteOnlyCell(sheet, heading) for heading in table[0]]
    for heading in headings:
        heading.font = Font(bold=True)
    sheet.append(headings)
    for row in table[1:]:
        sheet.append([_written(sheet, value) for value in row])
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _written(sheet: Any, value: str | int) -> Any:
    if isinstance(value, int) or not value:
        return None if value == "" else value
    cell: Any = WriteOnlyCell(sheet)
    # A workbook needs no guard, but text that starts like one must not lose its apostrophe.
    text = guarded(value) if value.startswith("'") else value
    # Not `cell.value`, which cuts long text short although its escapes do not count.
    cell._value = _NEEDS_ESCAPE.sub(lambda found: f"_x{ord(found[0]):04X}_", text)
    cell.data_type = "s"
    if is_mistaken(value):
        cell.quotePrefix = True  # Still text after someone has edited the cell.
    if "\n" in value:
        cell.alignment = Alignment(wrap_text=True, vertical="top")
    return cell
