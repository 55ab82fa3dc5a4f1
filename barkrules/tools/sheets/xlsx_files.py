"""Reads and writes Excel workbooks."""

from __future__ import annotations

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing
from typing import Any

from barkrules.errors import SetupError
from barkrules.tools.sheets.grid import (
    MOST_CELLS,
    Refusal,
    Row,
    Sheet,
    Table,
    Unusable,
    tidy,
    too_many_cells,
)
from barkrules.vocabulary import limits

try:
    import openpyxl
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Alignment, Font
    from openpyxl.utils import get_column_letter
except ModuleNotFoundError:
    _ADVICE = 'install it with: pip install "barkrules[sheets]"'
    raise SetupError(f"an .xlsx file needs openpyxl; {_ADVICE}") from None

UNPACKED_BYTES = 4 * limits.PACK_BYTES
# XML has no control characters, and Excel reads `_x0041_` as an escape.
NOT_IN_A_WORKBOOK = re.compile("[\0-\x08\x0b-\x1f\ufffe\uffff]|_x[0-9A-Fa-f]{4}_")
_WIDEST = 60
_OLD_OR_LOCKED = b"\xd0\xcf\x11\xe0"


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
    if value == "":
        return None
    if isinstance(value, int) or (value[0].isalpha() and "\n" not in value):
        return value
    cell: Any = WriteOnlyCell(sheet, value)
    # Text, and still text after someone has edited the cell.
    cell.data_type, cell.quotePrefix = "s", not value[0].isalpha()
    if "\n" in value:
        cell.alignment = Alignment(wrap_text=True, vertical="top")
    return cell


def read_xlsx(data: bytes) -> list[Sheet]:
    if data.startswith(_OLD_OR_LOCKED):
        message = "this workbook has a password or the old `.xls` format; save it as plain `.xlsx`"
        raise Refusal("B810", message)
    try:
        _check_size(data)
        # openpyxl warns of each feature that it would drop on saving, and nothing is saved here.
        with warnings.catch_warnings(action="ignore"):
            return _sheets(data)
    except Refusal:
        raise
    except Exception as error:  # A damaged workbook raises nearly anything.
        message = "this is not an Excel workbook, or it is damaged; save it again as `.xlsx`"
        raise Refusal("B810", message) from error


def _check_size(data: bytes) -> None:
    """The sizes that an archive states can be trusted, as zipfile never unpacks more."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
    if len(parts) > limits.PACK_FILES or sum(part.file_size for part in parts) > UNPACKED_BYTES:
        most = f"{UNPACKED_BYTES // 2**20} MB in {limits.PACK_FILES:,} parts"
        raise Refusal("B004", f"a workbook can unpack to at most {most}")


def _sheets(data: bytes) -> list[Sheet]:
    sheets: dict[str, dict[int, dict[int, str]]] = {}
    formulas: set[tuple[str, int, int]] = set()
    room = limits.PACK_BYTES

    def keep(name: str, cell: Any, text: str) -> None:
        nonlocal room
        # A workbook stores a text once, however many cells show it.
        room -= len(text)
        if room < 0:
            message = f"a pack can hold at most {limits.PACK_BYTES // 2**20} MB of cards"
            raise Refusal("B004", message)
        if text:
            sheets.setdefault(name, {}).setdefault(cell.row, {})[cell.column] = text

    for name, cell in _cells(data, results=False):
        if cell.data_type == "f":
            formulas.add((name, cell.row, cell.column))
        else:
            keep(name, cell, _text(cell))
    for name, cell in _cells(data, results=True) if formulas else ():
        if (name, cell.row, cell.column) in formulas:
            keep(name, cell, _result(cell))
    return [
        Sheet(name, [Row(number, dict(sorted(rows[number].items()))) for number in sorted(rows)])
        for name, rows in sheets.items()
    ]


def _cells(data: bytes, *, results: bool) -> Iterator[tuple[str, Any]]:
    """openpyxl gives either the formulas or their saved results."""
    size = 0
    file = io.BytesIO(data)
    with closing(
        openpyxl.load_workbook(file, read_only=True, data_only=results, keep_links=False)
    ) as book:
        sheet: Any
        for sheet in book.worksheets:
            # Some programs state a wrong size, which would cut rows off.
            sheet.reset_dimensions()
            for row in sheet.rows:
                size += len(row) or 1
                if size > MOST_CELLS:
                    raise too_many_cells()
                yield from ((sheet.title, cell) for cell in row if hasattr(cell, "row"))


def _result(cell: Any) -> str:
    if cell.value is None and cell.data_type != "str":
        advice = "open the workbook in a spreadsheet program and save it, or type the value"
        return Unusable.because("(a formula)", f"this formula has no saved result; {advice}")
    return _text(cell)


def _text(cell: Any) -> str:
    value = cell.value
    if value is None:
        return ""
    if cell.data_type == "e":
        return Unusable.because(str(value), f"this cell shows the error `{value}`")
    if cell.data_type == "d":
        advice = "format the cell as text or a number, and type it again"
        day = str(value).removesuffix(" 00:00:00")
        return Unusable.because(day, f"this cell has become a date or time ({day}); {advice}")
    if isinstance(value, float):
        # Spreadsheets show 15 digits, which hides what a formula's rounding leaves.
        return f"{value:.15g}"
    return tidy(str(value).replace("_x000D_", "\r"))
