"""Finds a pack's files and reads their text, within the limits."""

from __future__ import annotations

import os
import stat
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from barkrules.diagnostics import Findings, Span
from barkrules.packs.json_pack.reader import is_json_pack, parse_json
from barkrules.syntax.lexer import with_plain_line_ends
from barkrules.syntax.parser import ParsedFile, parse
from barkrules.vocabulary import limits

PARSERS = {".bark": parse, ".json": parse_json}
"""The types of card file, by suffix."""


class Texts(NamedTuple):
    by_path: dict[str, str]
    whole: bool
    """Whether there are files, and every one of them could be read."""


class _Refusal(Exception):
    """Carries the arguments of `Findings.add`."""


def whole_file(path: str | Path) -> Span:
    """Where a finding about a file or folder as a whole points."""
    return Span(str(path), 1, 1, 1)


class FileMemory:
    """What an editor has read and parsed, so that an edit costs nothing for the other files."""

    def __init__(self) -> None:
        self._read: dict[Path, tuple[tuple[int, ...], bytes]] = {}
        self._parsed: dict[str, tuple[str, ParsedFile, Findings]] = {}

    def read(self, real: Path, status: os.stat_result) -> bytes:
        stamp = status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino
        if real not in self._read or self._read[real][0] != stamp:
            self._read[real] = stamp, _read_start(real)
        return self._read[real][1]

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


def _read_start(real: Path) -> bytes:
    """All of a file, or enough to tell that it is too long."""
    with real.open("rb") as file:
        return file.read(limits.FILE_BYTES + 1)


def parse_file(
    text: str, path: str, findings: Findings, memory: FileMemory | None = None
) -> ParsedFile:
    if memory:
        return memory.parse(text, path, findings)
    return PARSERS[Path(path).suffix.lower()](text, path, findings)


def read_texts(
    root: Path,
    findings: Findings,
    *,
    skip: Path | None = None,
    overlay: Mapping[str, str] | None = None,
    trusted: bool = False,
    memory: FileMemory | None = None,
) -> Texts:
    """The text of each card file at or under `root`, leaving out the folder `skip`.

    Only a `trusted` pack may hold links to the outside, as some installers link every file.
    """
    reader = _Reader(root, findings, overlay or {}, trusted, memory)
    try:
        texts = reader.read(reader.list_files(skip))
    except _Refusal as refusal:
        findings.add(*refusal.args)
        return Texts({}, whole=False)
    return Texts(texts, reader.whole)


def _is_card_file(path: Path) -> bool:
    """A folder may hold other JSON files, such as a package.json."""
    return path.suffix.lower() == ".bark" or is_json_pack(path)


def _is_clutter(entry: os.DirEntry[str]) -> bool:
    """Whether it is left by an editor, an archiver or Python, and not by the author."""
    return entry.name.startswith((".", "~$")) or entry.name in ("__MACOSX", "__pycache__")


def _megabytes(size: int) -> str:
    return f"{size // 2**20} MB"


class _Reader:
    def __init__(
        self,
        root: Path,
        findings: Findings,
        overlay: Mapping[str, str],
        trusted: bool,
        memory: FileMemory | None,
    ) -> None:
        self.root, self.real_root = root, Path(os.path.realpath(root))
        self.findings, self.trusted, self.memory = findings, trusted, memory
        self.overlay = {Path(os.path.realpath(path)): text for path, text in overlay.items()}
        self.whole = True

    def _report(self, code: str, span: Span, message: str) -> None:
        self.findings.add(code, span, message)
        self.whole = False

    def _report_failure(self, path: Path, error: OSError) -> None:
        self._report("B002", whole_file(path), f"this cannot be read: {error.strerror}")

    def list_files(self, skip: Path | None) -> dict[Path, Path]:
        """The path to show for each real path, so that a file with two names counts once."""
        files: dict[Path, Path] = {}
        if os.path.isdir(self.root):  # noqa: PTH112 (Path.is_dir can raise)
            for path, real in self._walk(skip):
                files.setdefault(real, path)
                if len(files) > limits.PACK_FILES:
                    message = f"a pack can have at most {limits.PACK_FILES:,} card files"
                    raise _Refusal("B004", whole_file(self.root), message)
            for real in self.overlay:
                if real.is_relative_to(self.real_root) and _is_card_file(real):
                    files.setdefault(real, self.root / real.relative_to(self.real_root))
        elif self.root.suffix.lower() in PARSERS:
            files[self.real_root] = self.root
        if self.whole and not files:
            message = f"there are no cards here: a card file's name ends in {' or '.join(PARSERS)}"
            if self.root.suffix.lower() in (".csv", ".tsv", ".xlsx"):
                message = "a sheet is not a pack yet; make it one with `barkrules import`"
            raise _Refusal("B006", whole_file(self.root), message)
        return files

    def _walk(self, skip: Path | None) -> Iterator[tuple[Path, Path]]:
        """Never enters a link: what it leads to is either found anyway or outside the pack."""
        folders = [(self.root, self.real_root)]
        for folder, real_folder in folders:
            try:
                with os.scandir(folder) as listing:
                    entries = sorted(listing, key=lambda entry: (entry.is_symlink(), entry.name))
            except OSError as error:
                self._report_failure(folder, error)
                continue
            if folder != self.root and any(entry.name == "pyvenv.cfg" for entry in entries):
                continue
            for entry in entries:
                path, real = folder / entry.name, real_folder / entry.name
                if _is_clutter(entry) or path == skip:
                    continue
                if entry.is_symlink():
                    yield from self._follow(path)
                elif entry.is_dir():
                    folders.append((path, real))
                elif _is_card_file(path):
                    yield path, real
                elif path.suffix.lower() == ".txt" and _is_card_file(path.with_suffix("")):
                    message = f"an editor has added `{path.suffix}` to this file's name; remove it"
                    self._report("B006", whole_file(path), message)

    def _follow(self, link: Path) -> Iterator[tuple[Path, Path]]:
        is_folder = os.path.isdir(link)  # noqa: PTH112 (Path.is_dir can raise)
        if not is_folder and not _is_card_file(link):
            return
        real = Path(os.path.realpath(link))
        if not self.trusted and not real.is_relative_to(self.real_root):
            message = "this link leads out of the pack; copy the cards in, or use `needs`"
            self._report("B005", whole_file(link), message)
        elif not is_folder:
            yield link, real

    def read(self, files: dict[Path, Path]) -> dict[str, str]:
        texts = {}
        room = limits.PACK_BYTES
        for real, path in files.items():
            try:
                data = self._bytes(real)
            except OSError as error:
                self._report_failure(path, error)
                continue
            room -= len(data)
            if room < 0:
                message = f"a pack can hold at most {_megabytes(limits.PACK_BYTES)} of cards"
                raise _Refusal("B004", whole_file(self.root), message)
            if len(data) > limits.FILE_BYTES:
                message = f"a file can be at most {_megabytes(limits.FILE_BYTES)}; split it up"
                self._report("B004", whole_file(path), message)
            elif (text := self._decode(data, path)) is not None:
                texts[str(path)] = text
        return texts

    def _bytes(self, real: Path) -> bytes:
        if real in self.overlay:
            return self.overlay[real].encode(errors="replace")
        # Opening a pipe or a device could wait for ever.
        if not stat.S_ISREG((status := real.stat()).st_mode):
            raise OSError(0, "it is not an ordinary file")
        return self.memory.read(real, status) if self.memory else _read_start(real)

    def _decode(self, data: bytes, path: Path) -> str | None:
        try:
            # UTF-16 can pass for UTF-8 with a zero after each letter.
            return data.replace(b"\0", b"\xff").decode()
        except UnicodeDecodeError as error:
            lines = with_plain_line_ends(data[: error.start].decode()).split("\n")
            column = len(lines[-1]) + 1
            message = "this file is not UTF-8 text; save it again with the encoding set to UTF-8"
            self._report("B003", Span(str(path), len(lines), column, column + 1), message)
            return None
