"""Reads Excel workbooks.

openpyxl's own sheets tell of hidden rows, merged cells and notes only by building every cell of
every range, however large, and give either formulas or their results. So its parts are used here.
"""

from __future__ import annotations

import io
import re
import warnings
import zipfile
from bisect import bisect_right
from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import Element, XMLPullParser

from barkrules.errors import SetupError
from barkrules.extras import how_to_install
from barkrules.packs.sheets.grid import Refusal, Room, Row, Sheet, Unusable, error_cell, tidy
from barkrules.packs.sheets.guard import unguarded

try:
    from openpyxl.packaging.relationship import get_dependents, get_rels_path
    from openpyxl.reader.excel import ExcelReader
    from openpyxl.styles.numbers import BUILTIN_FORMATS_MAX_SIZE
    from openpyxl.styles.stylesheet import apply_stylesheet
    from openpyxl.utils import coordinate_to_tuple, range_boundaries
    from openpyxl.utils.escape import unescape
    from openpyxl.worksheet._reader import WorkSheetParser
    from openpyxl.xml.constants import COMMENTS_NS, REL_NS, SHARED_STRINGS, SHEET_MAIN_NS
except ModuleNotFoundError:
    raise SetupError(f"an .xlsx file needs openpyxl; {how_to_install('sheets')}") from None

_ROW, _FORMULA, _INLINE, _SHARED, _RUN, _TEXT, _MERGE, _FILTER, _COMMENT, _NOTE = (
    f"{{{SHEET_MAIN_NS}}}{tag}"
    for tag in ("row", "f", "is", "si", "r", "t", "mergeCell", "filterColumn", "comment", "text")
)
_HYPERLINK, _RELATION = f"{{{SHEET_MAIN_NS}}}hyperlink", f"{{{REL_NS}}}id"
_OLD_OR_LOCKED = b"\xd0\xcf\x11\xe0"
_CHUNK = 2**16
_PERCENT_FORMATS = (9, 10)
_NO_TEXT = re.compile("[\0\ud800-\udfff]")


def read_xlsx(data: bytes, room: Room) -> list[Sheet]:
    if data.startswith(_OLD_OR_LOCKED):
        message = "this workbook has a password or the old `.xls` format; save it as plain `.xlsx`"
        raise Refusal("B810", message)
    try:
        # The sizes that an archive states can be trusted, as zipfile never unpacks more.
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            room.unpack([part.file_size for part in archive.infolist()])
        # openpyxl warns of each feature that it would drop on saving, and nothing is saved here.
        with warnings.catch_warnings(action="ignore"):
            return list(_Workbook(data, room).sheets())
    except Refusal:
        raise
    except Exception as error:  # A damaged workbook raises nearly anything.
        message = "this is not an Excel workbook, or it is damaged; save it again as `.xlsx`"
        raise Refusal("B810", message) from error


class _Workbook:
    def __init__(self, data: bytes, room: Room) -> None:
        self._room = room
        self._visited: set[str] = set()
        reader: Any = ExcelReader(io.BytesIO(data), read_only=True, keep_links=False)
        self._reader = reader
        reader.read_manifest()
        reader.read_workbook()
        apply_stylesheet(reader.archive, reader.wb)
        # Its own table of strings loses each `x005F_`, after which no escape can be told from text.
        table = reader.package.find(SHARED_STRINGS)
        strings = [*map(_string, self._elements(table.PartName[1:], _SHARED))] if table else []
        self._parser = WorkSheetParser(
            io.BytesIO(), strings, True, reader.wb.epoch, reader.wb._date_formats, set()
        )
        self._formats = [self._format(style.numFmtId) for style in reader.wb._cell_styles]

    def _format(self, number: int) -> str:
        if number < BUILTIN_FORMATS_MAX_SIZE:
            return "%" * (number in _PERCENT_FORMATS)
        return str(self._reader.wb._number_formats[number - BUILTIN_FORMATS_MAX_SIZE])

    def sheets(self) -> Iterator[Sheet]:
        for sheet, link in self._reader.parser.find_sheets():
            yield self._sheet(link.target, _unescaped(sheet.name), sheet.state != "visible")

    def _visit(self, part: str) -> None:
        """Sheets share no part. If they could, the limit on unpacked bytes would bound no time."""
        if part in self._visited:
            raise ValueError(part)
        self._visited.add(part)

    def _elements(self, part: str, *tags: str) -> Iterator[Element]:
        self._visit(part)
        parser: XMLPullParser[Element] = XMLPullParser()
        with self._reader.archive.open(part) as xml:
            before = b""
            while chunk := xml.read(_CHUNK):
                # Only with a document type can XML define entities that swell. Workbooks have none.
                if b"<!DOCTYPE" in (before + chunk).replace(b"\0", b""):
                    raise ValueError(part)
                before = chunk[-20:]
                parser.feed(chunk)
                events: Iterator[Any] = parser.read_events()
                for _, element in events:
                    if element.tag in tags:
                        yield element
                        element.clear()
        parser.close()

    def _sheet(self, part: str, name: str, is_hidden: bool) -> Sheet:
        rows: dict[int, Row] = {}
        merged: list[str] = []
        linked: dict[str, str | None] = {}
        number, is_filtered = 0, False
        for element in self._elements(part, _ROW, _MERGE, _FILTER, _HYPERLINK):
            if element.tag == _MERGE:
                merged.append(element.attrib["ref"])
            elif element.tag == _HYPERLINK:
                linked[element.attrib["ref"]] = element.get(_RELATION)
            elif element.tag == _FILTER:
                is_filtered |= len(element) > 0
            else:
                number = int(float(element.get("r", number + 1)))
                if (row := self._row(number, element)).cells:
                    rows[number] = row
        self._spread(merged, rows)
        related = self._links(part)
        for notes in {link.target for link in related if link.Type == COMMENTS_NS}:
            self._add_notes(notes, rows)
        addresses = {link.Id: link.Target for link in related}
        for ref, relation in linked.items():
            self._add_note(ref, _read(addresses.get(relation, "")), rows)
        drawings = {link.target for link in related if link.Type.endswith("/drawing")}
        has_pictures = any(
            link.Type.endswith("/image") for each in drawings for link in self._links(each)
        )
        return Sheet(name, [rows[n] for n in sorted(rows)], is_hidden, is_filtered, has_pictures)

    def _links(self, part: str) -> list[Any]:
        links = get_rels_path(part)  # type: ignore[no-untyped-call,unused-ignore]
        if links not in self._reader.valid_files:
            return []
        self._visit(links)
        return list(get_dependents(self._reader.archive, links))

    def _row(self, number: int, element: Element) -> Row:
        row = Row(number, {}, hidden=element.get("hidden") in ("1", "true"))
        column = self._parser.col_counter = 0
        for xml in element:
            inline = xml.find(_INLINE)
            if inline is not None:
                xml.remove(inline)  # openpyxl would build an object for each run and font.
            cell = self._parser.parse_cell(xml)
            column = cell["column"]
            is_shared = xml.get("t") == "s"
            text = self._text(cell, is_shared=is_shared) if inline is None else _string(inline)
            if xml.find(_FORMULA) is not None:
                row.computed.add(column)
                if not text and cell["value"] is None and cell["data_type"] != "str":
                    text = _NEVER_WORKED_OUT
            if text:
                row.cells[column] = text
        self._room.take(row.cells, span=max(column, len(element)))
        return row

    def _text(self, cell: dict[str, Any], *, is_shared: bool) -> str:
        value, type_ = cell["value"], cell["data_type"]
        if value is None:
            return ""
        if type_ == "e":
            return error_cell(str(value))
        if type_ == "d":
            advice = "format the cell as text or a number, and type it again"
            day = str(value).removesuffix(" 00:00:00")
            return Unusable.because(day, f"this cell has become a date or time ({day}); {advice}")
        if type_ == "b":
            return str(value).upper()
        if type_ == "n":
            style = cell["style_id"]
            return _number(value, self._formats[style] if style < len(self._formats) else "")
        text: str = value if is_shared else _read(value)
        return text

    def _spread(self, merged: list[str], rows: dict[int, Row]) -> None:
        """A cell that is merged down over several rows holds for each of them."""
        numbers = sorted(rows)
        for block in merged:
            column, top, _, bottom = range_boundaries(block)
            if column and top and bottom and top in rows and (text := rows[top].cells.get(column)):
                for number in numbers[bisect_right(numbers, top) : bisect_right(numbers, bottom)]:
                    self._room.take({column: text}, span=1, rows=0)
                    rows[number].cells[column] = text
                    rows[number].merged.add(column)
        for row in rows.values():
            if row.merged:
                row.cells = dict(sorted(row.cells.items()))

    def _add_notes(self, part: str, rows: dict[int, Row]) -> None:
        for comment in self._elements(part, _COMMENT):
            text = "".join(map(_string, comment.findall(_NOTE)))
            self._add_note(comment.attrib["ref"], text, rows)

    def _add_note(self, ref: str, text: str, rows: dict[int, Row]) -> None:
        number, column = coordinate_to_tuple(ref.partition(":")[0])
        if text and (number not in rows or rows[number].cells.get(column) != text):
            self._room.take({column: text}, span=1, rows=number not in rows)
            notes = rows.setdefault(number, Row(number, {})).notes
            notes[column] = f"{notes[column]}\n{text}" if column in notes else text


_NEVER_WORKED_OUT = Unusable.because(
    "(a formula)",
    "this formula has no saved result; "
    "open the workbook in a spreadsheet program and save it, or type the value",
)


def _string(element: Element) -> str:
    """Its runs of text, without the guides to pronunciation that Japanese has."""
    runs = (
        child if child.tag == _TEXT else child.find(_TEXT)
        for child in element
        if child.tag in (_TEXT, _RUN)
    )
    return _read("".join(run.text or "" for run in runs if run is not None))


def _read(stored: str) -> str:
    text = unguarded(tidy(_unescaped(stored)))
    if "_x" in stored and _NO_TEXT.search(text):
        shown = _NO_TEXT.sub("\ufffd", text)
        return Unusable.because(shown, "this cell holds a code that is no character; type it again")
    return text


def _unescaped(stored: str) -> str:
    """An escape stands for a unit of UTF-16, so an emoji takes two."""
    if "_x" not in stored:
        return stored
    units: bytes = unescape(stored).encode("utf-16", "surrogatepass")
    return units.decode("utf-16", "surrogatepass")


def _number(value: float, format: str) -> str:
    """Spreadsheets show 15 digits, which hides what a formula's rounding leaves."""
    if format.endswith("%"):
        return f"{value * 100:.15g}%"
    text = str(value) if isinstance(value, int) else f"{value:.15g}"
    return text.zfill(len(format)) if set(format) == {"0"} else text
