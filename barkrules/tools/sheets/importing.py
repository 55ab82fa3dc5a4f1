"""Writes the cards of a spreadsheet or a JSON pack as card files."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from barkrules.arguments import path_from, several_packs
from barkrules.diagnostics import Diagnostic, Findings
from barkrules.errors import PackError, SetupError
from barkrules.loading import PackName, diagnose
from barkrules.packs.files import SHEET_SUFFIXES, FileMemory, whole_file
from barkrules.packs.folders import DiskFolder, Folder, Report, cannot_be_read, real_path
from barkrules.packs.header import PackFiles
from barkrules.packs.in_memory import Files
from barkrules.packs.json_pack.reader import is_json_pack, read_contents
from barkrules.packs.json_pack.records import Contents, Record
from barkrules.packs.locate import PackFinder
from barkrules.packs.pack import Pack
from barkrules.packs.reading import read_packs
from barkrules.packs.sheets.ids import derive_id
from barkrules.packs.sheets.lexicon import Lexicon
from barkrules.packs.sheets.reading import open_sheets
from barkrules.packs.sheets.rows import RowReader
from barkrules.syntax import tree as s
from barkrules.tools.atomic import file_errors_reported
from barkrules.tools.sheets.card_files import card_files
from barkrules.tools.sheets.writing import failure, picture_copies, write_all
from barkrules.vocabulary import limits
from barkrules.vocabulary.sheet_codes import SET_ASIDE

_NO_PICTURE = ("B005", "B016")


class Imported(NamedTuple):
    """The outcome of `import_pack`."""

    files: list[Path]
    """The card files and pictures that were written."""
    warnings: list[Diagnostic]
    """Columns, rows and sheets that were not taken for cards, and the warnings of `check`."""


class _Haul(NamedTuple):
    """What a file has to give."""

    contents: Contents
    pictures: Files | None
    diagnostics: list[Diagnostic]


@file_errors_reported()
def import_pack(
    file: str | os.PathLike[str], to: str | os.PathLike[str], *, needs: Sequence[PackName] = ()
) -> Imported:
    """Write the cards in a `.json`, `.csv`, `.tsv` or `.xlsx` file as formatted card files.

    Args:
        file: An exported pack, or a designer's own sheet of cards. The pictures that it names are
            copied from beside it.
        to: A folder. If it holds a pack, the cards join that in new files. Otherwise, a sheet
            without a `pack` row is named after it.
        needs: Other packs that the cards use, by name or path.

    Raises:
        PackError: With every mistake. For a sheet, `line` is the row. Nothing was written.
        SetupError: The file is of another type, or needs the extra `sheets`.
    """
    source, folder, needs = path_from(file, "file"), path_from(to, "to"), several_packs(needs)
    if source.suffix.lower() not in (".json", *SHEET_SUFFIXES):
        raise SetupError(f"{source} cannot be imported; save it as .xlsx, .csv or .json")
    joined = _pack_in(folder, source, needs)
    if source.suffix.lower() == ".json":
        haul = _from_json(source, needs, joined)
    else:
        haul = _from_sheet(source, folder, needs, joined)
    findings = Findings()
    texts = card_files(haul.contents, [path.name for path in folder.glob("*")], findings)
    if findings.failed:
        raise PackError(
            [each.model_copy(update={"path": str(source)}) for each in findings.sorted()]
        )
    files = {folder / name: text.encode() for name, text in sorted(texts.items())}
    if sum(map(len, files.values())) > limits.PACK_BYTES:
        raise failure("B004", source, "as card text, this would be larger than a pack can be")
    if joined and source.suffix.lower() == ".json":
        new = {str(folder / name): text for name, text in texts.items()}
        pack = joined._replace(texts=joined.texts | new, folder=_Nearby(folder, source))
        _checked(pack._replace(pictures=None), needs, Findings())
    written = write_all(files | picture_copies(haul.pictures, folder), folder)
    return Imported(written, haul.diagnostics)


def _pack_in(folder: Path, source: Path, needs: Sequence[PackName]) -> PackFiles | None:
    if not any(path.suffix.lower() == ".bark" or is_json_pack(path) for path in folder.glob("*")):
        return None
    findings = Findings()
    sources = read_packs((folder, *needs), findings)
    if findings.failed:
        raise PackError(findings.sorted())
    _, files = sources.named(sources.first)
    if real_path(source) in map(real_path, (*files.texts, *dict(files.sheets or ()))):
        raise failure("B820", source, "this is already part of that pack, and needs no import")
    return files


def _checked(files: PackFiles, needs: Sequence[PackName], findings: Findings) -> None:
    diagnose(read_packs(needs, findings, prepared=files), findings)
    if findings.failed:
        raise PackError(findings.sorted())


def _from_json(source: Path, needs: Sequence[PackName], joined: PackFiles | None) -> _Haul:
    findings = Findings()
    sources = read_packs((source, *needs), findings)
    diagnose(sources, findings)
    if findings.failed:
        raise PackError(findings.sorted())
    pack, files = sources.named(sources.first)
    if str(source) not in files.texts:
        raise failure("B006", source, "this is a folder, or the same pack as one that it needs")
    contents = read_contents(files.texts[str(source)], str(source)) + pack.rows
    header = contents.records[0]
    header.fields = [field for field in header.fields if field.name.text != "sheets"]
    if joined:
        del contents.records[0]
        message = f"the header is left out, since the cards join the pack in {joined.root}"
        findings.add(SET_ASIDE, header.id.span, message)
    return _Haul(contents, files.pictures, findings.sorted())


def _from_sheet(
    source: Path, folder: Path, needs: Sequence[PackName], joined: PackFiles | None
) -> _Haul:
    """The sheet is read just as if the pack listed it."""
    findings, memory = Findings(), FileMemory()
    sheet = str(source), _bytes_of(source)
    prepared, header = joined, Contents()
    if prepared is None:
        record, card = _header_of(sheet, _default_header(folder, needs), findings, memory)
        header.records.append(record)
        prepared = PackFiles(str(source), {}, bundled=False, requested=True, header=card)
    prepared = prepared._replace(
        folder=_Nearby(folder, source), pictures=None, sheets=(*(prepared.sheets or ()), sheet)
    )
    sources = read_packs(needs, findings, memory=memory, prepared=prepared)
    diagnose(sources, findings)
    if sources.first not in [pack.id for pack in sources.packs]:
        raise PackError(findings.sorted())
    pack, files = sources.named(sources.first)
    contents = pack.rows.where(lambda span: findings.sheets[span.path] == str(source))
    lost = set(_pictures_as_notes(pack, contents))
    diagnostics = [
        _as_warning(each) if (each.line, each.column) in lost and each.code in _NO_PICTURE else each
        for each in findings.sorted()
        if each.path == str(source) or each.severity == "error"
    ]
    if any(each.severity == "error" for each in diagnostics):
        raise PackError(diagnostics)
    has_pack_row = header.records and header.records[0].id.span.path in findings.sheets
    if not (contents.records or contents.declarations or contents.tests or has_pack_row):
        empty = failure("B006", source, "there are no cards below the headings")
        raise PackError([*empty.diagnostics, *diagnostics])
    return _Haul(header + contents, files.pictures, diagnostics)


def _header_of(
    sheet: tuple[str, bytes], default: Record, findings: Findings, memory: FileMemory
) -> tuple[Record, s.Card | None]:
    """Only the `pack` row's mistakes are told. The rest is read once its needs are known."""
    quiet = Findings()
    sheets = open_sheets((sheet,), Lexicon(), quiet, memory) or ()
    findings.places |= quiet.places
    findings.sheets |= quiet.sheets
    reader = RowReader(sheets, findings)
    record = reader.read_header(default.id.text) or default
    return record, reader.declaration_of(record) or reader.declaration_of(default)


def _pictures_as_notes(pack: Pack, contents: Contents) -> Iterator[tuple[int, int]]:
    """A sheet may be imported before its art is drawn. Gives the row and column of each."""
    for card in contents.records:
        for field in [each for each in card.fields if pack.art.get(each.name.span, True) is None]:
            if isinstance(field.value, s.Literal):
                card.fields.remove(field)
                card.add_notes(f"Art: {field.value.value}")
                yield field.name.span.line, field.name.span.column


def _as_warning(error: Diagnostic) -> Diagnostic:
    place = error.message.partition("): ")[0]
    message = f"{place}): no such picture lies beside the sheet, so this is kept as a comment"
    return error.model_copy(update={"code": "W801", "severity": "warning", "message": message})


@dataclass(frozen=True)
class _Nearby(Folder):
    """Has the pictures in the pack's folder, and those beside the imported file."""

    folder: Path
    source: Path

    @property
    def root(self) -> str:
        return str(self.folder)

    def card_files(self, report: Report) -> Iterator[str]:
        return iter(())

    def path_of(self, name: str) -> str | None:
        own = DiskFolder(str(self.folder / "pack.bark")).path_of(name)
        return own if own and os.path.lexists(own) else DiskFolder(str(self.source)).path_of(name)

    def read(self, path: str, most: int) -> bytes:
        return DiskFolder(self.root).read(path, most)


def _bytes_of(source: Path) -> bytes:
    try:
        data = DiskFolder(str(source)).read(str(source), limits.PACK_BYTES)
    except FileNotFoundError:
        raise failure("B001", source, "there is no such file") from None
    except OSError as error:
        raise failure("B002", source, cannot_be_read(error)) from None
    if len(data) > limits.PACK_BYTES:
        message = f"a spreadsheet can be at most {limits.PACK_BYTES // 2**20} MB"
        raise failure("B004", source, message)
    return data


def _default_header(folder: Path, needs: Sequence[PackName]) -> Record:
    """For a sheet without a `pack` row."""
    span = whole_file(folder / "pack.bark")
    needed = read_packs(needs, Findings()).requested if needs else []
    id = derive_id(os.fsencode(folder.resolve().name).decode(errors="replace"), "pack")
    if id in PackFinder().bundled or id in needed:
        id = f"my_{id}"
    listed = tuple(s.Word(need, span) for need in dict.fromkeys(("base", *needed)))
    fields = [
        s.Field(s.Word("version", span), s.Literal("0.1.0", span)),
        s.Field(s.Word("needs", span), s.Operation("list", listed, span)),
    ]
    return Record(s.Word("pack", span), s.Word(id, span), None, fields)
