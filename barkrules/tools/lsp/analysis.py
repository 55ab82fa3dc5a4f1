"""Checks one pack as it stands in the editor."""

from __future__ import annotations

import os
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from barkrules.diagnostics import Diagnostic, Findings
from barkrules.language.catalogue import Catalogue
from barkrules.language.files import FileMemory
from barkrules.language.header import BASE, PackFiles
from barkrules.language.lexer import with_plain_line_ends
from barkrules.language.packs import Sources, read_packs, reread
from barkrules.loading import diagnose

_NO_HEADER, _NO_SUCH_PACK = "B010", "B013"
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


def analyse(root: Path, overlay: Mapping[str, str], memory: FileMemory) -> Analysis:
    """What `check` finds, given the unsaved texts and any needed packs that lie beside this one."""
    requests = [root]
    while True:
        findings = Findings()
        sources = read_packs(requests, findings, tests=True, overlay=overlay, memory=memory)
        texts = memory.texts()
        missing = (
            _word_of(each, texts) for each in findings.sorted() if each.code == _NO_SUCH_PACK
        )
        beside = {root.parent / name for name in missing if name.isidentifier()}
        more = sorted(filter(os.path.isdir, beside - {*requests}))
        if not more:
            break
        requests += more
    if str(root) in texts and any(map(_lacks_header, findings.sorted())):
        sources = _with_header(root, texts[str(root)], sources, findings, memory)
    catalogue = diagnose(sources, findings)
    ids = {
        os.path.realpath(files.root): pack.id
        for files, pack in zip(sources.files, sources.packs, strict=True)
    }
    roots = {*ids, *map(os.path.realpath, requests)}
    return Analysis(
        findings.sorted(), catalogue, ids.get(os.path.realpath(root), BASE), texts, roots
    )


def _word_of(found: Diagnostic, texts: Mapping[str, str]) -> str:
    line = with_plain_line_ends(texts[found.path]).split("\n")[found.line - 1]
    return line[found.column - 1 : found.end_column - 1].strip('"')


def _lacks_header(found: Diagnostic) -> bool:
    return found.code == _NO_HEADER and found.suggestion is None


def _with_header(
    file: Path, text: str, sources: Sources, findings: Findings, memory: FileMemory
) -> Sources:
    """A file that belongs to no pack is still checked, as cards for the base game."""
    alone = PackFiles(str(file), {str(file): text, **_STAND_IN_HEADER}, False, True)
    return reread([*sources.files, alone], findings, memory)
