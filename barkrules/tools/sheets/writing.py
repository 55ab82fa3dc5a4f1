"""Writes what `import` and `export` make, and tells a failure as a diagnostic."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path

from barkrules.diagnostics import Findings
from barkrules.errors import PackError
from barkrules.packs.files import whole_file
from barkrules.packs.in_memory import Files
from barkrules.tools.atomic import NotWritten, write_files


def failure(code: str, path: Path, message: str) -> PackError:
    findings = Findings()
    findings.add(code, whole_file(path), message)
    return PackError(findings.sorted())


def picture_copies(pictures: Files | None, folder: Path) -> dict[Path, bytes]:
    """Those that the folder does not hold already."""
    copies = {}
    for name, data in (pictures or {}).items():
        path = folder / name
        is_there = path.is_file() and path.stat().st_size == len(data) and path.read_bytes() == data
        if isinstance(data, bytes) and not is_there:
            copies[path] = data
    return copies


def write_all(files: Mapping[Path, bytes], folder: Path, old: Path | None = None) -> list[Path]:
    """All or nothing. `old` is the one file that may be replaced."""
    try:
        return write_files(
            files.items(), inside=folder, replace=lambda path: path == old, advice="move it away"
        )
    except NotWritten as refusal:
        raise failure("B820", refusal.path, refusal.reason) from None
