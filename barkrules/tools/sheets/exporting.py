"""Writes a pack as one JSON, CSV or XLSX file."""

from __future__ import annotations

import json
import os
from collections.abc import Sequence
from typing import Any

from barkrules.arguments import path_from, several_packs
from barkrules.diagnostics import Findings
from barkrules.errors import PackError, SetupError
from barkrules.loading import PackName, diagnose
from barkrules.packs.digest import default_name, shape
from barkrules.packs.files import FileMemory
from barkrules.packs.folders import DiskFolder
from barkrules.packs.json_pack.reader import CARD_KEYS, FORMAT, FORMAT_KEY, Values
from barkrules.packs.json_pack.records import Contents, Record, plain
from barkrules.packs.reading import read_packs, warn_of_passed_over
from barkrules.syntax import tree as s
from barkrules.tools.atomic import file_errors_reported, write_atomically
from barkrules.tools.sheets.csv_files import write_csv
from barkrules.tools.sheets.importing import failure
from barkrules.tools.sheets.tables import TableFormat
from barkrules.tools.sheets.taking_apart import noted_declarations, take_apart
from barkrules.vocabulary import limits


@file_errors_reported()
def export_pack(
    pack: PackName,
    to: str | os.PathLike[str],
    *,
    needs: Sequence[PackName] = (),
    overwrite: bool = False,
) -> None:
    """Write a pack with its tests as one file, from which `import_pack` gives the same pack.

    Args:
        pack: A name, a path or `Files`.
        to: A file whose name ends in `.json`, `.csv` or `.xlsx`.
        needs: The folders of packs that it needs, if they are not bundled or installed.
        overwrite: Whether to replace a file that is there.

    Raises:
        PackError: The pack has a mistake, or the file cannot be written. Nothing was changed.
        SetupError: The file is of another type, or needs the extra `sheets`.
    """
    target, needs = path_from(to, "to"), several_packs(needs)
    suffix = target.suffix.lower()
    if suffix not in (".json", ".csv", ".xlsx"):
        raise SetupError(f"{target} must end in .json, .csv or .xlsx")
    if not overwrite and target.is_file() and target.stat().st_size:
        message = "this file exists; choose another name, or replace it with `--force`"
        raise failure("B820", target, message)
    findings, memory = Findings(), FileMemory()
    sources = read_packs((pack, *needs), findings, tests=True, memory=memory)
    catalogue = diagnose(sources, findings)
    warn_of_passed_over(findings)
    if findings.failed or catalogue is None:
        raise PackError(findings.sorted())
    own, files = sources.named(sources.first)
    root = files.folder.path.resolve() if isinstance(files.folder, DiskFolder) else None
    if suffix == ".json" and root and root in target.resolve().parents:
        message = "inside the pack's folder, this would declare every card a second time"
        raise failure("B820", target, message)
    declarations = list(noted_declarations(files.texts, memory))
    if suffix == ".json":
        data = _as_json(take_apart(declarations, _JsonFormat(declarations)))
    else:
        format = TableFormat(catalogue, own.id)
        data = _as_sheet(format, take_apart(declarations, format), suffix)
    most = limits.FILE_BYTES if suffix == ".json" else limits.PACK_BYTES
    if len(data) > most:
        message = f"this would be over {most // 2**20} MB, which is too large to be read back"
        raise failure("B821", target, message)
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(target, data)
    except OSError as error:
        raise failure("B820", target, f"this cannot be written: {error.strerror}") from None


class _JsonFormat:
    def __init__(self, declarations: list[tuple[s.Declaration, str]]) -> None:
        self._values = Values(node for node, _ in declarations)

    def holds_name(self, name: str) -> bool:
        return True

    def holds_field(self, kind: str, field: s.Field) -> bool:
        name = field.name
        back = self._values.node(kind, name.text, plain(field.value), lambda *_: name.span)
        return name.text not in CARD_KEYS and shape(back) == shape(field.value)


def _as_json(contents: Contents) -> bytes:
    header, *cards = contents.records
    pack = {
        FORMAT_KEY: FORMAT,
        "pack": _json_record(header),
        "cards": [{"kind": card.kind.text, **_json_record(card)} for card in cards],
        "declarations": [each.text for each in contents.declarations],
        "tests": [each.text for each in contents.tests],
    }
    return f"{json.dumps(pack, indent=2, ensure_ascii=False)}\n".encode()


def _json_record(record: Record) -> dict[str, Any]:
    extras = {
        "pets": [_json_record(pet) for pet in record.pets],
        "rules": record.rules and record.rules.text,
        "notes": record.notes,
    }
    return {
        "id": record.id.text,
        "name": default_name(record.id.text) if record.name is None else record.name,
        **{field.name.text: plain(field.value) for field in record.fields},
        **{key: value for key, value in extras.items() if value},
    }


def _as_sheet(format: TableFormat, contents: Contents, suffix: str) -> bytes:
    if suffix == ".csv":
        return write_csv(format.table(contents, forbidden=None))
    from barkrules.tools.sheets.xlsx_files import NOT_IN_A_WORKBOOK, write_xlsx

    return write_xlsx(format.table(contents, forbidden=NOT_IN_A_WORKBOOK))
