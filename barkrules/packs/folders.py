"""Where a pack's files lie, on disk or in memory: lists them, and hands out their bytes."""

from __future__ import annotations

import errno
import os
import stat
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path, PurePath, PurePosixPath
from typing import TypeAlias

from barkrules.packs.in_memory import Files, inner_path
from barkrules.packs.json_pack.reader import has_json_mark, is_json_pack

CARD_SUFFIXES = (".bark", ".json")

Report: TypeAlias = Callable[[str, str, str], None]
"""Takes a code, the path of a file or folder, and a message."""


class Folder(ABC):
    """Its files go by their paths, as diagnostics show them."""

    @property
    @abstractmethod
    def root(self) -> str:
        """What diagnostics call the pack as a whole."""

    @abstractmethod
    def card_files(self, report: Report) -> Iterator[str]:
        """Each card file once, however many names it has."""

    @abstractmethod
    def path_of(self, name: str) -> str | None:
        """The path of a file that the pack names, or None if that is outside the pack."""

    @abstractmethod
    def read(self, path: str, most: int) -> bytes:
        """All of a file, or enough to tell that it has more than `most` bytes. Raises OSError."""


@dataclass(frozen=True)
class MemoryFolder(Folder):
    files: Files

    @property
    def root(self) -> str:
        return self.files.name or "(files)"

    @property
    def _prefix(self) -> str:
        return self.files.name and f"{self.files.name}/"

    def card_files(self, report: Report) -> Iterator[str]:
        for name in sorted(self.files):
            file, path = PurePosixPath(name), self._prefix + name
            if any(map(_is_clutter, file.parts)):
                continue
            suffix = file.suffix.lower()
            if suffix == ".bark" or (suffix == ".json" and has_json_mark(self._bytes(name))):
                yield path
            else:
                _report_added_suffix(file, path, report)

    def path_of(self, name: str) -> str | None:
        inner = inner_path(name)
        return inner and self._prefix + inner

    def read(self, path: str, most: int) -> bytes:
        name = path.removeprefix(self._prefix)
        if name not in self.files:
            raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT))
        return self._bytes(name)

    def _bytes(self, name: str) -> bytes:
        content = self.files[name]
        # Half a surrogate pair becomes bytes that are no UTF-8, and is reported as such.
        return content.encode(errors="surrogatepass") if isinstance(content, str) else content


@dataclass(frozen=True)
class DiskFolder(Folder):
    """A folder, or a single card file."""

    location: str
    skips_tests: bool = False
    trusted: bool = False
    """Whether it may hold links to the outside, as some installers link every file."""
    unsaved: Mapping[Path, str] = field(default_factory=dict, compare=False)
    """An editor's text, by real path."""

    @property
    def root(self) -> str:
        return self.location

    @property
    def path(self) -> Path:
        return Path(self.location)

    def card_files(self, report: Report) -> Iterator[str]:
        if not _is_folder(self.path):
            if self.path.suffix.lower() in CARD_SUFFIXES:
                yield self.root
            return
        real_root = real_path(self.path)
        seen: set[Path] = set()
        for path, real in self._walk(real_root, report):
            if real not in seen:
                seen.add(real)
                yield str(path)
        for real in self.unsaved.keys() - seen:
            if real.is_relative_to(real_root) and _is_card_file(real):
                yield str(self.path / real.relative_to(real_root))

    def path_of(self, name: str) -> str | None:
        if (inner := inner_path(name)) is None:
            return None
        folder = self.path if _is_folder(self.path) else self.path.parent
        path = folder / inner
        is_inside = self.trusted or real_path(path).is_relative_to(real_path(folder))
        return str(path) if is_inside else None

    def read(self, path: str, most: int) -> bytes:
        file = Path(path)
        if self.unsaved and (text := self.unsaved.get(real_path(file))) is not None:
            return text.encode(errors="replace")
        # Opening a pipe or a device could wait for ever.
        if not stat.S_ISREG((status := file.stat()).st_mode):
            raise OSError(0, "it is not an ordinary file")
        with file.open("rb") as stream:
            return stream.read(min(most, status.st_size) + 1)

    def _walk(self, real_root: Path, report: Report) -> Iterator[tuple[Path, Path]]:
        """Never enters a link: what it leads to is either found anyway or outside the pack."""
        folders = [(self.path, real_root)]
        for folder, real_folder in folders:
            try:
                with os.scandir(folder) as listing:
                    entries = sorted(listing, key=lambda entry: (entry.is_symlink(), entry.name))
            except OSError as error:
                report("B002", str(folder), cannot_be_read(error))
                continue
            if folder != self.path and any(entry.name == "pyvenv.cfg" for entry in entries):
                continue
            for entry in entries:
                path, real = folder / entry.name, real_folder / entry.name
                if _is_clutter(entry.name) or (self.skips_tests and path == self.path / "tests"):
                    continue
                # A junction on Windows is a link that does not say so.
                if entry.is_symlink() or (entry.is_dir() and real_path(path) != real):
                    yield from self._follow(path, real_root, report)
                elif entry.is_dir():
                    folders.append((path, real))
                elif _is_card_file(path):
                    yield path, real
                else:
                    _report_added_suffix(path, str(path), report)

    def _follow(self, link: Path, real_root: Path, report: Report) -> Iterator[tuple[Path, Path]]:
        is_folder = _is_folder(link)
        if not is_folder and not _is_card_file(link):
            return
        real = real_path(link)
        if not self.trusted and not real.is_relative_to(real_root):
            message = "this link leads out of the pack; copy the cards in, or use `needs`"
            report("B005", str(link), message)
        elif not is_folder:
            yield link, real


def cannot_be_read(error: OSError) -> str:
    return f"this cannot be read: {error.strerror}"


def real_path(path: str | Path) -> Path:
    return Path(os.path.realpath(path))


def _is_folder(path: Path) -> bool:
    return os.path.isdir(path)  # noqa: PTH112 (Path.is_dir can raise)


def _is_card_file(path: Path) -> bool:
    """A folder may hold other JSON files, such as a package.json."""
    return path.suffix.lower() == ".bark" or is_json_pack(path)


def _is_clutter(name: str) -> bool:
    """Whether it is left by an editor, an archiver or Python, and not by the author."""
    return name.startswith((".", "~$")) or name in ("__MACOSX", "__pycache__")


def _report_added_suffix(file: PurePath, path: str, report: Report) -> None:
    if file.name.lower().endswith(".bark.txt"):
        report("B006", path, f"an editor has added `{file.suffix}` to this file's name; remove it")
