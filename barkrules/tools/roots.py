"""Finds the pack that a card file belongs to."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from barkrules.diagnostics import Findings
from barkrules.language.files import PARSERS, read_texts

_HEADER_FILE = "pack"
# Not the parser, because a header with a syntax error still marks its pack.
_HEADER = re.compile(r"(?:^|[\r\ufeff])[^\S\r\n]*pack[^\S\r\n]+\w", re.MULTILINE)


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


def packs_of(paths: Iterable[str]) -> list[str | Path]:
    """The pack of each card file, each once. What is not a file stays as it is."""
    finder, here = PackFinder(), Path.cwd()
    roots: dict[str | Path, None] = {}
    for path in paths:
        if Path(path).is_file():
            root = finder.pack_of(Path(path))
            roots[root.relative_to(here) if root.is_relative_to(here) else root] = None
        else:
            roots[path] = None
    return list(roots)


def _headers_in(folder: Path) -> list[Path]:
    files = (file for file in folder.glob("*") if file.suffix.lower() in PARSERS)
    return [
        file
        for file in files
        if file.stem.lower() == _HEADER_FILE or (file.name[0] != "." and _headers_under(file))
    ]


def _headers_under(root: Path) -> list[str]:
    texts = read_texts(root, Findings()).by_path
    return [path for path, text in texts.items() if _HEADER.search(text)]
