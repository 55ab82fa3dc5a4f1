"""Checks one pack as it stands in the editor."""

from __future__ import annotations

import os
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from barkrules.checker.catalogue import Catalogue
from barkrules.diagnostics import Diagnostic, Findings
from barkrules.loading import diagnose
from barkrules.packs.files import FileMemory
from barkrules.packs.header import BASE, PackFiles
from barkrules.packs.reading import Sources, reread
from barkrules.tools.roots import read_with_neighbours

_NO_HEADER = "B010"
_STAND_IN_HEADER = {"untitled pack.bark": "pack untitled { }"}


class Analysis(NamedTuple):
    diagnostics: list[Diagnostic]
    catalogue: Catalogue | None
    pack: str
    """The pack's id, or the base game's while the pack cannot be read."""
    texts: dict[str, str]
    """The text that each path's lines and columns refer to."""
    roots: set[str]
    """The real path of each pack that it rests on."""
    sheets: dict[str, str]
    """The file of each path that stands for a sheet."""


def analyse(root: Path, overlay: Mapping[str, str], memory: FileMemory) -> Analysis:
    """What `check` finds, given the unsaved texts and any needed packs that lie beside this one."""
    requests, sources, findings = read_with_neighbours([root], overlay, memory)
    texts = memory.texts()
    if str(root) in texts and any(map(_lacks_header, findings.sorted())):
        sources = _with_header(root, texts[str(root)], sources, findings, memory)
    catalogue = diagnose(sources, findings)
    ids = {
        os.path.realpath(files.root): pack.id
        for files, pack in zip(sources.files, sources.packs, strict=True)
    }
    roots = {*ids, *map(os.path.realpath, requests)}
    pack = ids.get(os.path.realpath(root), BASE)
    return Analysis(findings.sorted(), catalogue, pack, texts, roots, findings.sheets)


def _lacks_header(found: Diagnostic) -> bool:
    return found.code == _NO_HEADER and found.suggestion is None


def _with_header(
    file: Path, text: str, sources: Sources, findings: Findings, memory: FileMemory
) -> Sources:
    """A file that belongs to no pack is still checked, as cards for the base game."""
    alone = PackFiles(str(file), {str(file): text, **_STAND_IN_HEADER}, False, True)
    return reread([*sources.files, alone], findings, memory)
