"""Fetches the spreadsheets that a pack's header lists, within the limits."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TypeAlias

from barkrules.diagnostics import Findings
from barkrules.packs.files import PACK_TOO_LARGE, SHEET_SUFFIXES
from barkrules.packs.folders import Folder, cannot_be_read
from barkrules.syntax.tree import Word
from barkrules.vocabulary import limits

SheetFiles: TypeAlias = tuple[tuple[str, bytes], ...]
"""The path of each, and what it holds."""


def fetch_sheets(
    names: Iterable[Word], folder: Folder | None, room: int, findings: Findings
) -> SheetFiles | None:
    """None if one cannot be had. `room` is how many bytes the card files have left."""
    files: dict[str, bytes] = {}
    own = Findings()
    own.places = findings.places
    for name in names:
        missing = f"there is no file `{name.text}`; its path starts at the pack's folder"
        if not name.text.lower().endswith(SHEET_SUFFIXES):
            message = f"a sheet's name ends in {', '.join(SHEET_SUFFIXES)}; save it as one of these"
            own.add("B810", name.span, message)
        elif folder is None:
            own.add("B002", name.span, missing)
        elif (path := folder.path_of(name.text)) is None:
            own.add("B005", name.span, "this sheet is outside the pack's folder; move it in")
        elif path in files:
            own.add("B012", name.span, f"`{name.text}` is listed twice")
        elif len(files) == limits.PACK_FILES:
            own.add("B004", name.span, f"a pack can list at most {limits.PACK_FILES:,} sheets")
            break
        else:
            try:
                files[path] = folder.read(path, max(room, 0))
            except OSError as error:
                is_missing = isinstance(error, FileNotFoundError | NotADirectoryError)
                own.add("B002", name.span, missing if is_missing else cannot_be_read(error))
                continue
            if (room := room - len(files[path])) < 0:
                own.add("B004", name.span, PACK_TOO_LARGE)
                break
    findings.include(own)
    return None if own.failed else tuple(files.items())


def sheets_are_unchanged(sheets: SheetFiles, folder: Folder | None) -> bool:
    try:
        return all(folder and folder.read(path, len(data)) == data for path, data in sheets)
    except OSError:
        return False
