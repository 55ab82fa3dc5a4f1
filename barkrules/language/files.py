"""Finds a pack's files and reads their text, within the limits."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from pathlib import Path

from barkrules.diagnostics import Findings, Span

SUFFIXES = (".bark",)


def whole_file(path: str | Path) -> Span:
    """Where a finding about a file or folder as a whole points."""
    return Span(str(path), 1, 1, 1)


def is_card_file(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES


def read_texts(
    root: Path, findings: Findings, *, skip: Path | None = None, overlay: Mapping[str, str] = {}
) -> dict[str, str]:
    """The text of each card file at or under `root`, by path, leaving out the folder `skip`."""
    return {str(path): path.read_text("utf-8-sig") for path in _card_files(root, skip)}


def _card_files(root: Path, skip: Path | None) -> Iterator[Path]:
    if root.is_file():
        yield root
    for path in sorted(root.rglob("*")):
        if is_card_file(path) and skip not in path.parents:
            yield path
