"""Writes a pack as one JSON, CSV or XLSX file."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from barkrules.arguments import path_from, several_packs
from barkrules.diagnostics import Findings
from barkrules.errors import PackError, SetupError
from barkrules.loading import PackName, diagnose
from barkrules.packs.digest import default_name, shape
from barkrules.packs.files import FileMemory
from barkrules.packs.folders import DiskFolder, real_path
from barkrules.packs.header import PackFiles
from barkrules.packs.json_pack.reader import CARD_KEYS, FORMAT, FORMAT_KEY, Values
from barkrules.packs.json_pack.records import Contents, Record, plain
from barkrules.packs.reading import read_packs, warn_of_passed_over
from barkrules.packs.sheets.reading import lexicon_of
from barkrules.packs.shelf import needed_by
from barkrules.syntax import tree as s
from barkrules.tools.atomic import file_errors_reported
from barkrules.tools.sheets.tables import Table, TableFormat, write_csv
from barkrules.tools.sheets.taking_apart import take_apart
from barkrules.tools.sheets.writing import failure, picture_copies, write_all
from barkrules.vocabulary import limits


@file_errors_reported()
def export_pack(
    pack: PackName,
    to: str | os.PathLike[str],
    *,
    needs: Sequence[PackName] = (),
    overwrite: bool = False,
) -> list[Path]:
    """Write a pack with its tests as one file, from which `import_pack` gives the same pack.

    Its pictures are copied beside that file. Returns the paths of all that was written.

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
    diagnose(sources, findings)
    warn_of_passed_over(findings)
    if findings.failed:
        raise PackError(findings.sorted())
    own, files = sources.named(sources.first)
    _refuse_own_files(target, files)
    if suffix == ".json":
        data = _as_json(take_apart(own, files, memory, _JsonFormat(own.declarations)))
    else:
        needed = needed_by(own, {each.id: each for each in sources.packs})
        format = TableFormat(lexicon_of(needed, own.id, own.declarations))
        data = _as_sheet(format.table(take_apart(own, files, memory, format)), suffix)
    most = limits.FILE_BYTES if suffix == ".json" else limits.PACK_BYTES
    if len(data) > most:
        message = f"this would be over {most // 2**20} MB, which is too large to be read back"
        raise failure("B821", target, message)
    pictures = picture_copies(files.pictures, target.parent)
    return write_all({target: data} | pictures, target.parent, old=target)


def _refuse_own_files(target: Path, files: PackFiles) -> None:
    if not isinstance(files.folder, DiskFolder):
        return
    real = real_path(target)
    if target.suffix.lower() == ".json" and real_path(files.root) in real.parents:
        message = "inside the pack's folder, this would declare every card a second time"
        raise failure("B820", target, message)
    if any(real == real_path(path) for path, _ in files.sheets or ()):
        raise failure("B820", target, "this is one of the pack's own sheets; choose another name")


class _JsonFormat:
    def __init__(self, declarations: Iterable[s.Declaration]) -> None:
        self._values = Values(declarations)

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
    # A pet has no notes of its own in JSON.
    of_pets = (f"{pet.id.text}: {note}" for pet in record.pets for note in pet.notes.splitlines())
    extras = {
        "pets": [_json_record(replace(pet, notes="")) for pet in record.pets],
        "rules": record.rules and record.rules.text,
        "notes": "\n".join(filter(None, (record.notes, *of_pets))),
    }
    return {
        "id": record.id.text,
        "name": default_name(record.id.text) if record.name is None else record.name,
        **{field.name.text: plain(field.value) for field in record.fields},
        **{key: value for key, value in extras.items() if value},
    }


def _as_sheet(table: Table, suffix: str) -> bytes:
    if suffix == ".csv":
        return write_csv(table)
    from barkrules.tools.sheets.workbooks import write_xlsx

    return write_xlsx(table)
