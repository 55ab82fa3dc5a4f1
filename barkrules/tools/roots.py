"""Finds the pack that a card file belongs to, and the packs beside it that it needs."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from barkrules.diagnostics import Findings
from barkrules.loading import diagnose
from barkrules.packs.files import PARSERS, SHEET_SUFFIXES, FileMemory, read_texts
from barkrules.packs.json_pack.reader import is_json_pack
from barkrules.packs.reading import Sources, read_packs
from barkrules.vocabulary.types import PICTURE_SUFFIXES

if TYPE_CHECKING:
    from barkrules.diagnostics import Diagnostic

_HEADER_FILE = "pack"
# Not the parser, because a header with a syntax error still marks its pack.
_HEADER = re.compile(r"(?:^|[\r\ufeff])[^\S\r\n]*pack[^\S\r\n]+\w", re.MULTILINE)
_JSON_HEADER = re.compile(r'"pack"\s*:\s*\{')


class PackFinder:
    """Remembers what it has read, so make a new one when files may have changed."""

    def __init__(self) -> None:
        self._headers_in = cache(_headers_in)

    def pack_of(self, file: Path) -> Path:
        """The nearest folder around the file that is a pack, or else the file itself.

        The search ends at the root of the file's git checkout.
        """
        file = file.parent.resolve() / file.name
        for folder in file.parents:
            if self._is_pack(folder):
                return folder
            if file in self._headers_in(folder) or os.path.lexists(folder / ".git"):
                break
        return file

    def _is_pack(self, folder: Path) -> bool:
        """A folder with several `pack` declarations holds packs, unless a name says otherwise."""
        headers = self._headers_in(folder)
        if any(header.stem.lower() == _HEADER_FILE for header in headers):
            return True
        return len(headers) == 1 and len(_headers_under(folder)) == 1


def check_files(paths: Sequence[str]) -> list[Diagnostic]:
    """Check the pack of each file by itself, as packs that share a commit may never share a game.

    What is not a file is a pack that the others may need.
    """
    given = [path for path in paths if not os.path.isfile(path)]  # noqa: PTH113 (Path can raise)
    findings = Findings()
    roots: list[str | Path] = [*packs_of(path for path in paths if path not in given)]
    for root in roots or given[:1]:
        _, sources, found = read_with_neighbours([root, *given])
        diagnose(sources, found)
        findings.include(found)
    return findings.sorted()


def packs_of(files: Iterable[str]) -> list[Path]:
    """The pack of each card file, each once. JSON that holds no cards is passed over.

    A sheet or a picture stands for the pack in whose folder it lies, if there is one.
    """
    finder, here = PackFinder(), Path.cwd()
    roots: dict[Path, None] = {}
    for file in map(Path, files):
        if file.suffix.lower() != ".json" or is_json_pack(file):
            root = finder.pack_of(file)
            if root.suffix.lower() in (*SHEET_SUFFIXES, *PICTURE_SUFFIXES) and root.is_file():
                continue
            roots[root.relative_to(here) if root.is_relative_to(here) else root] = None
    return list(roots)


class Reading(NamedTuple):
    packs: list[str | os.PathLike[str]]
    """Those that were given, and those found beside them."""
    sources: Sources
    findings: Findings


def read_with_neighbours(
    packs: Sequence[str | os.PathLike[str]],
    overlay: Mapping[str, str] | None = None,
    memory: FileMemory | None = None,
) -> Reading:
    """Read packs, and look beside the first for a folder or file named like each missing need.

    This is for an author's own checkout. `load` never looks there, as a stranger's pack must not
    reach the files around it.
    """
    packs = list(packs)
    while True:
        findings = Findings()
        sources = read_packs(packs, findings, tests=True, overlay=overlay, memory=memory)
        around = Path(os.path.normpath(Path(packs[0], os.pardir)))
        found = (_pack_called(name, around) for name in sorted(sources.missing))
        more = [path for path in found if path and path not in packs]
        if not more:
            return Reading(packs, sources, findings)
        packs += more


def _pack_called(name: str, folder: Path) -> Path | None:
    paths = (folder / (name + suffix) for suffix in ("", *PARSERS))
    return next(filter(os.path.exists, paths), None)


def _headers_in(folder: Path) -> list[Path]:
    files = (
        file for file in folder.glob("*") if file.suffix.lower() == ".bark" or is_json_pack(file)
    )
    return [
        file
        for file in files
        if file.stem.lower() == _HEADER_FILE or (file.name[0] != "." and _headers_under(file))
    ]


def _headers_under(root: Path) -> list[str]:
    texts = read_texts(root, Findings()).by_path
    return [
        path
        for path, text in texts.items()
        if (_JSON_HEADER if path.lower().endswith(".json") else _HEADER).search(text)
    ]
