"""Makes a folder of card files from a JSON pack or a spreadsheet."""

from __future__ import annotations

import os
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from barkrules.arguments import path_from, several_packs
from barkrules.diagnostics import Diagnostic, Findings
from barkrules.errors import PackError, SetupError
from barkrules.loading import PackName, diagnose
from barkrules.packs.files import whole_file
from barkrules.packs.json_pack.reader import is_json_pack, read_contents
from barkrules.packs.json_pack.records import Record
from barkrules.packs.locate import PackFinder
from barkrules.packs.reading import read_packs
from barkrules.syntax import tree as s
from barkrules.tools.atomic import file_errors_reported
from barkrules.tools.sheets.csv_files import read_csv
from barkrules.tools.sheets.drafts import Draft, Finding
from barkrules.tools.sheets.grid import Refusal, Sheet, shown
from barkrules.tools.sheets.headings import Columns, find_heading
from barkrules.tools.sheets.rows import RowReader, derive_id
from barkrules.vocabulary import limits

_NO_HEADINGS = "has no row of headings such as `Name`, `Home` and `Speed`"


class Imported(NamedTuple):
    """The outcome of `import_pack`."""

    files: list[Path]
    """The card files that were written."""
    warnings: list[Diagnostic]
    """Columns and sheets that were not taken for cards, and the warnings of `check`."""


@file_errors_reported()
def import_pack(
    file: str | os.PathLike[str], to: str | os.PathLike[str], *, needs: Sequence[PackName] = ()
) -> Imported:
    """Write the pack in a `.json`, `.csv` or `.xlsx` file as formatted card files.

    Args:
        file: An exported pack, or a designer's own sheet of cards.
        to: A folder that holds no cards yet. A sheet without a `pack` row is named after it.
        needs: Other packs that the cards use, by name or path.

    Raises:
        PackError: With every mistake. For a sheet, `line` is the row. Nothing was written.
        SetupError: The file is of another type, or needs the extra `sheets`.
    """
    source, folder, needs = path_from(file, "file"), path_from(to, "to"), several_packs(needs)
    suffix = source.suffix.lower()
    if suffix not in (".json", ".csv", ".tsv", ".xlsx"):
        raise SetupError(f"{source} cannot be imported; save it as .xlsx, .csv or .json")
    _check_folder(folder)
    if suffix == ".json":
        draft, diagnostics = _from_json(source, needs)
    else:
        draft, diagnostics = _from_sheets(source, folder, needs)
    if any(each.severity == "error" for each in diagnostics):
        raise PackError(diagnostics)
    return Imported(_write(draft.formatted(), folder), diagnostics)


def failure(code: str, path: Path, message: str, line: int = 1) -> PackError:
    findings = Findings()
    findings.add(code, whole_file(path)._replace(line=line), message)
    return PackError(findings.sorted())


def _check_folder(folder: Path) -> None:
    """With two packs in it, a folder would hold neither."""
    for path in sorted(folder.glob("*")):
        if path.suffix.lower() == ".bark" or is_json_pack(path):
            message = f"this folder already holds cards, in {path.name}; import into a new one"
            raise failure("B820", folder, message)


def _from_json(source: Path, needs: Sequence[PackName]) -> tuple[Draft, list[Diagnostic]]:
    findings = Findings()
    sources = read_packs((source, *needs), findings)
    diagnose(sources, findings)
    if findings.failed:
        raise PackError(findings.sorted())
    texts = {path: text for files in sources.files for path, text in files.texts.items()}
    if str(source) not in texts:
        raise failure("B006", source, "this is a folder, or the same pack as one that it needs")
    draft = Draft(read_contents(texts[str(source)], str(source)), str(source), findings)
    # JSON can spell a few things that card text cannot, such as a kind named like a keyword.
    for diagnostic, origin in draft.check(needs)[1]:
        if origin and diagnostic.severity == "error":
            findings.add(diagnostic.code, origin, diagnostic.message)
    return draft, findings.sorted()


def _from_sheets(
    source: Path, folder: Path, needs: Sequence[PackName]
) -> tuple[Draft, list[Diagnostic]]:
    findings = Findings()
    sheets = _find_columns(_read_sheets(source), source, findings)
    reader = RowReader(sheets, findings)
    header = reader.read_declarations(_default_header(source, folder, needs))
    draft = Draft(reader.contents, str(source), findings)
    catalogue, found = draft.check(needs)
    if catalogue and header.id.text in catalogue.packs:
        reader.lexicon.learn(catalogue, header.id.text)
        reader.read_cards()
        draft = Draft(reader.contents, str(source), findings)
        _, found = draft.check(needs)
    if not findings.failed and not any(columns.rows for columns in sheets):
        findings.add("B006", whole_file(source), "there are no cards below the headings")
    return draft, _told_by_cell(
        [each for each in found if each.origin not in reader.reported], source, findings
    )


def _told_by_cell(found: list[Finding], source: Path, findings: Findings) -> list[Diagnostic]:
    for diagnostic, origin in found:
        if origin:
            findings.add(diagnostic.code, origin, diagnostic.message)
    # A suggestion is for an editor to put into a line of text, which a cell is not.
    in_file = {"path": str(source), "suggestion": None}
    return [
        *(each.model_copy(update=in_file) for each in findings.sorted()),
        *(each for each, origin in found if not origin and each.severity == "error"),
    ]


def _read_sheets(source: Path) -> list[Sheet]:
    try:
        # Opening a pipe or a device could wait for ever.
        if not source.is_file():
            raise Refusal("B001", "there is no such file")
        with source.open("rb") as file:
            data = file.read(limits.PACK_BYTES + 1)
        if len(data) > limits.PACK_BYTES:
            raise Refusal("B004", f"a spreadsheet can be at most {limits.PACK_BYTES // 2**20} MB")
        if source.suffix.lower() == ".xlsx":
            from barkrules.tools.sheets.xlsx_files import read_xlsx

            return read_xlsx(data)
        return read_csv(data)
    except OSError as error:
        raise failure("B002", source, f"this cannot be read: {error.strerror}") from None
    except Refusal as refusal:
        raise failure(refusal.code, source, refusal.message, refusal.row) from None


def _find_columns(sheets: list[Sheet], source: Path, findings: Findings) -> list[Columns]:
    found = []
    for number, sheet in enumerate(sheets):
        if heading := find_heading(sheet):
            found.append(Columns(sheet, f"sheet {number:06}", heading, findings))
        else:
            message = f"the sheet {shown(sheet.name or '')} {_NO_HEADINGS}, so it is left out"
            findings.add("W802", whole_file(source), message)
    if not found:
        raise failure("B811", source, f"this file {_NO_HEADINGS}")
    return found


def _default_header(source: Path, folder: Path, needs: Sequence[PackName]) -> Record:
    """For a sheet without a `pack` row."""
    span = whole_file(source)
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


def _write(texts: dict[str, str], folder: Path) -> list[Path]:
    """All or nothing."""
    try:
        with ExitStack() as undo:
            for parent in reversed((folder, *folder.parents)):
                if not parent.is_dir():
                    parent.mkdir()
                    undo.callback(parent.rmdir)
            for name, text in texts.items():
                with (folder / name).open("xb") as file:
                    undo.callback((folder / name).unlink)
                    file.write(text.encode())
            undo.pop_all()
    except OSError as error:
        raise failure("B820", folder, f"this cannot be written: {error.strerror}") from None
    return sorted(folder / name for name in texts)
