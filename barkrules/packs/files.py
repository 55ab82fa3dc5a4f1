"""Reads the text of a pack's card files, within the limits, and parses it."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from barkrules.diagnostics import Findings, Span
from barkrules.packs.folders import DiskFolder, Folder, cannot_be_read
from barkrules.packs.json_pack.reader import parse_json
from barkrules.packs.sizes import TOO_WORDY, is_too_wordy, without_overlong
from barkrules.syntax.lexer import with_plain_line_ends
from barkrules.syntax.parser import ParsedFile, parse
from barkrules.vocabulary import limits

PARSERS = {".bark": parse, ".json": parse_json}
"""The types of card file, by suffix."""
SHEET_SUFFIXES = (".xlsx", ".csv", ".tsv")
PACK_TOO_LARGE = f"a pack can hold at most {limits.PACK_BYTES // 2**20} MB of cards"

_Given = TypeVar("_Given")
_Result = TypeVar("_Result")


class Texts(NamedTuple):
    by_path: dict[str, str]
    whole: bool
    """Whether there are files, and every one of them could be read."""


def whole_file(path: str | Path) -> Span:
    """Where a finding about a file or folder as a whole points."""
    return Span(str(path), 1, 1, 1)


class FileMemory:
    """What an editor has parsed, so that an edit costs next to nothing for the other files."""

    def __init__(self) -> None:
        self._parsed: dict[str, tuple[str, ParsedFile, Findings]] = {}
        self._recalled: dict[Hashable, tuple[object, Any]] = {}

    def recall(self, key: Hashable, given: _Given, work: Callable[[_Given], _Result]) -> _Result:
        """What `work` gives, which is done again only when something else is given for the key."""
        if key not in self._recalled or self._recalled[key][0] != given:
            self._recalled[key] = given, work(given)
        result: _Result = self._recalled[key][1]
        return result

    def parse(self, text: str, path: str, findings: Findings) -> ParsedFile:
        if path not in self._parsed or self._parsed[path][0] != text:
            own = Findings()
            self._parsed[path] = text, parse_file(text, path, own), own
        _, parsed, own = self._parsed[path]
        findings.include(own)
        return parsed

    def texts(self) -> dict[str, str]:
        """What each file said when it was last parsed."""
        return {path: text for path, (text, _, _) in self._parsed.items()}


def parse_file(
    text: str, path: str, findings: Findings, memory: FileMemory | None = None
) -> ParsedFile:
    if memory:
        return memory.parse(text, path, findings)
    return without_overlong(PARSERS[Path(path).suffix.lower()](text, path, findings), findings)


def read_texts(folder: Folder | Path, findings: Findings) -> Texts:
    """The text of each card file in a folder, or of a single one."""
    own = Findings()
    texts = _read_texts(DiskFolder(str(folder)) if isinstance(folder, Path) else folder, own)
    findings.include(own)
    return Texts(texts, whole=not own.failed)


def _read_texts(folder: Folder, findings: Findings) -> dict[str, str]:
    def report(code: str, path: str, message: str) -> None:
        findings.add(code, whole_file(path), message)

    paths = list(islice(folder.card_files(report), limits.PACK_FILES + 1))
    if len(paths) > limits.PACK_FILES:
        report("B004", folder.root, f"a pack can have at most {limits.PACK_FILES:,} card files")
        return {}
    if not paths and not findings.failed:
        message = f"there are no cards here: a card file's name ends in {' or '.join(PARSERS)}"
        if folder.root.lower().endswith(SHEET_SUFFIXES):
            message = (
                "a sheet is not a pack yet; give the folder of a pack that lists it under "
                "`sheets`, or make it one with `barkrules import`"
            )
        report("B006", folder.root, message)
    texts = {}
    room = limits.PACK_BYTES
    for path in paths:
        try:
            data = folder.read(path, limits.FILE_BYTES)
        except OSError as error:
            report("B002", path, cannot_be_read(error))
            continue
        room -= min(len(data), limits.FILE_BYTES + 1)
        if room < 0:
            report("B004", folder.root, PACK_TOO_LARGE)
            return {}
        if len(data) > limits.FILE_BYTES:
            most = limits.FILE_BYTES // 2**20
            report("B004", path, f"a file can be at most {most} MB; split it up")
        elif (text := _decode(data, path, findings)) is not None:
            texts[path] = text
    if is_too_wordy(texts.values()):
        report("B004", folder.root, TOO_WORDY)
        return {}
    return texts


def _decode(data: bytes, path: str, findings: Findings) -> str | None:
    try:
        # UTF-16 can pass for UTF-8 with a zero after each letter.
        return data.replace(b"\0", b"\xff").decode()
    except UnicodeDecodeError as error:
        lines = with_plain_line_ends(data[: error.start].decode()).split("\n")
        column = len(lines[-1]) + 1
        message = "this file is not UTF-8 text; save it again with the encoding set to UTF-8"
        findings.add("B003", Span(path, len(lines), column, column + 1), message)
        return None
