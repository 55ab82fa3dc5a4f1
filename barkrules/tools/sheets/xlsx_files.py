"""Reads and writes Excel workbooks."""

from __future__ import annotations

import io
import re
import warnings
import zipfile
from bisect import bisect_right
from collections.abc import Iterator
from contextlib import closing
from typing import Any

from barkrules.errors import SetupError
from barkrules.extras import how_to_install
from barkrules.tools.sheets.grid import (
    MOST_CELLS,
    MOST_ROWS,
    Refusal,
    Row,
    Sheet,
    Table,
    Unusable,
    tidy,
    too_large,
)
from barkrules.vocabulary import limits

try:
    import openpyxl
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.cell.read_only import EMPTY_CELL
    from openpyxl.styles import Alignment, Font
    from openpyxl.utils import get_column_letter
    from openpyxl.worksheet.cell_range import CellRange
except ModuleNotFoundError:
    raise SetupError(f"an .xlsx file needs openpyxl; {how_to_install('sheets')}") from None

UNPACKED_BYTES = 4 * limits.PACK_BYTES
# XML has no control characters, and Excel reads `_x0041_` as an escape.
NOT_IN_A_WORKBOOK = re.compile("[\0-\x08\x0b-\x1f\ufffe\uffff]|_x[0-9A-Fa-f]{4}_")
_MERGED = re.compile(rb'mergeCell\s+ref="([A-Z0-9:]+)"')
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
            return _Workbook(data).read()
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


class _Workbook:
    """Gathers the filled cells of every sheet, within the limits."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        self._sheets: dict[str, dict[int, dict[int, str]]] = {}
        self._cells_left, self._rows_left = MOST_CELLS, MOST_ROWS
        self._text_left = limits.PACK_BYTES

    def read(self) -> list[Sheet]:
        formulas: set[tuple[str, int, int]] = set()
        merged: dict[str, list[bytes]] = {}
        for sheet in self._open(results=False):
            for cell in self._cells(sheet):
                if cell.data_type == "f":
                    formulas.add((sheet.title, cell.row, cell.column))
                else:
                    self._keep(sheet.title, cell.row, cell.column, _text(cell))
            # openpyxl tells of merged cells only by building them all, however many they are.
            with sheet._get_source() as xml:
                merged[sheet.title] = _MERGED.findall(xml.read())
        self._cells_left = MOST_CELLS
        for sheet in self._open(results=True) if formulas else ():
            for cell in self._cells(sheet):
                if (sheet.title, cell.row, cell.column) in formulas:
                    self._keep(sheet.title, cell.row, cell.column, _result(cell))
        return [self._sheet(name, merged[name]) for name in merged if name in self._sheets]

    def _open(self, *, results: bool) -> Iterator[Any]:
        """openpyxl gives either the formulas or their saved results."""
        file = io.BytesIO(self._data)
        book = openpyxl.load_workbook(file, read_only=True, data_only=results, keep_links=False)
        with closing(book):
            yield from book.worksheets

    def _cells(self, sheet: Any) -> Iterator[Any]:
        # Some programs state a wrong size, which would cut rows off.
        sheet.reset_dimensions()
        for row in sheet.rows:
            self._cells_left -= len(row) or 1
            if self._cells_left < 0:
                raise too_large()
            yield from (cell for cell in row if cell is not EMPTY_CELL)

    def _keep(self, name: str, row: int, column: int, text: str) -> None:
        # A workbook stores a text once, however many cells show it.
        self._text_left -= len(text)
        if self._text_left < 0:
            message = f"a pack can hold at most {limits.PACK_BYTES // 2**20} MB of cards"
            raise Refusal("B004", message)
        if text:
            rows = self._sheets.setdefault(name, {})
            self._rows_left -= row not in rows
            if self._rows_left < 0:
                raise too_large()
            rows.setdefault(row, {})[column] = text

    def _sheet(self, name: str, merged: list[bytes]) -> Sheet:
        """A cell that is merged down over several cards holds for each of them."""
        rows = self._sheets[name]
        numbers = sorted(rows)
        for block in (CellRange(each.decode()) for each in merged):
            column, top, bottom = block.min_col, block.min_row, block.max_row
            if text := rows.get(top, {}).get(column):
                for number in numbers[bisect_right(numbers, top) : bisect_right(numbers, bottom)]:
                    self._keep(name, number, column, text)
        return Sheet(name, [Row(each, dict(sorted(rows[each].items()))) for each in numbers])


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
