"""From the sheets that a pack lists to its declarations."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import PurePath
from typing import TypeAlias

from barkrules.diagnostics import Findings
from barkrules.packs.files import FileMemory, whole_file
from barkrules.packs.pack import Pack
from barkrules.packs.sheet_files import SheetFiles
from barkrules.packs.sheets.csv_files import read_csv
from barkrules.packs.sheets.grid import Refusal, Room, Row, Sheet, shown
from barkrules.packs.sheets.headings import Columns, find_heading
from barkrules.packs.sheets.lexicon import Lexicon
from barkrules.packs.sheets.rows import RowReader
from barkrules.packs.sizes import TOO_WORDY, is_too_wordy, without_overlong
from barkrules.syntax.parser import ParsedFile
from barkrules.syntax.tree import Declaration
from barkrules.vocabulary.sheet_codes import SET_ASIDE

_NO_HEADINGS = "has no row of headings such as `Name`, `Home` and `Speed`"

_Grids: TypeAlias = dict[str, list[Sheet] | Refusal]


def with_sheets(
    pack: Pack,
    texts: Iterable[str],
    files: SheetFiles,
    needed: Sequence[Pack],
    findings: Findings,
    memory: FileMemory | None,
) -> Pack | None:
    """The pack with its rows, or None if a file cannot be read.

    `texts` are its card files. It can see the packs `needed`.
    """
    sheets = open_sheets(files, lexicon_of(needed, pack.id, pack.declarations), findings, memory)
    if sheets is None:
        return None
    # A cell becomes a field, so it counts as one.
    cells = (f"x: {cell}\n" for each in sheets for row in each.rows for cell in row.cells.values())
    if is_too_wordy([*texts, "".join(cells)]):
        findings.add("B004", pack.span, TOO_WORDY)
        return None
    reader = RowReader(sheets, findings)
    reader.read_declarations(pack.span)
    own = (*pack.declarations, *reader.declarations)
    reader.read_cards(lexicon_of(needed, pack.id, own))
    read = without_overlong(ParsedFile(tuple(reader.declarations), pack.damaged), findings)
    return replace(
        pack,
        declarations=(*pack.declarations, *read.declarations),
        damaged=read.damaged | reader.damaged,
        rows=reader.contents,
    )


def lexicon_of(needed: Iterable[Pack], id: str, own: Sequence[Declaration]) -> Lexicon:
    return Lexicon.of([*((each.id, each.declarations) for each in needed), (id, own)])


def open_sheets(
    files: SheetFiles, lexicon: Lexicon, findings: Findings, memory: FileMemory | None
) -> list[Columns] | None:
    """Each sheet of cards in some files, or None if one of the files cannot be read."""
    paths = tuple(path for path, _ in files)
    grids = memory.recall(paths, files, _read_grids) if memory else _read_grids(files)
    found, is_whole = [], True
    for path, sheets in grids.items():
        if isinstance(sheets, Refusal):
            findings.add(sheets.code, whole_file(path)._replace(line=sheets.row), sheets.message)
            is_whole = False
        elif (columns := _find_columns(sheets, path, lexicon, findings)) is None:
            findings.add("B811", whole_file(path), f"this file {_NO_HEADINGS}")
            is_whole = False
        else:
            found += columns
    return found if is_whole else None


def _read_grids(files: SheetFiles) -> _Grids:
    grids: _Grids = {}
    room = Room()
    for path, data in files:
        try:
            if path.lower().endswith(".xlsx"):
                from barkrules.packs.sheets.xlsx_files import read_xlsx

                grids[path] = read_xlsx(data, room)
            else:
                grids[path] = read_csv(data, room)
        except Refusal as refusal:
            grids[path] = refusal
            if refusal.code == "B004":
                break
    return grids


def _find_columns(
    sheets: list[Sheet], path: str, lexicon: Lexicon, findings: Findings
) -> list[Columns] | None:
    def heading_of(sheet: Sheet) -> Row | None:
        return find_heading(sheet, is_of_a_kind=bool(lexicon.kind_called(*titles(sheet))))

    def titles(sheet: Sheet) -> tuple[str, ...]:
        return (sheet.name or "", PurePath(path).stem)[: 1 + (len(sheets) == 1)]

    sheets = [sheet for sheet in sheets if sheet.rows]
    filled = [(sheet, heading_of(sheet)) for sheet in sheets]
    if not any(heading for _, heading in filled):
        return None
    found = []
    for sheet, heading in filled:
        name = f"the sheet {shown(sheet.name or '')}"
        if sheet.is_hidden:
            if heading:
                findings.add(SET_ASIDE, whole_file(path), f"{name} is hidden, so it is left out")
        elif heading is None:
            findings.add("W802", whole_file(path), f"{name} {_NO_HEADINGS}, so it is left out")
        else:
            key = f"{path}#{sheet.name}" if len(filled) > 1 else path
            findings.sheets[key] = path
            found.append(Columns(sheet, key, titles(sheet), heading, findings))
            if sheet.has_pictures:
                advice = "for a card's art, give a file's path in a column `Art`"
                message = f"the pictures that lie on this sheet are left out; {advice}"
                findings.add(SET_ASIDE, found[-1].span(heading), message)
    return found
