"""Finds the folder of a pack that is asked for by name or by path."""

from __future__ import annotations

import os
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from barkrules.arguments import path_text
from barkrules.diagnostics import Findings, nearest
from barkrules.packs.files import whole_file
from barkrules.packs.folders import DiskFolder, real_path
from barkrules.packs.in_memory import Files
from barkrules.resources import data_folder

if TYPE_CHECKING:
    from importlib.metadata import EntryPoints

ENTRY_POINT_GROUP = "barkrules.packs"
PASSED_OVER = "W001"

PackName: TypeAlias = str | os.PathLike[str] | Files


class PackFinder:
    """The bundled and the installed packs."""

    def __init__(self) -> None:
        folders = data_folder("cards").iterdir()
        self.bundled = {folder.name: folder for folder in folders if folder.is_dir()}

    @cached_property
    def _entry_points(self) -> EntryPoints:
        # Slow to import and to scan, and most runs never need it.
        from importlib.metadata import entry_points

        return entry_points(group=ENTRY_POINT_GROUP)

    def names(self) -> set[str]:
        return self.bundled.keys() | self._entry_points.names

    def find(self, name: str) -> Path | None:
        """An entry point names the Python package whose folder holds the cards."""
        if name in self.bundled:
            return self.bundled[name]
        if name not in self._entry_points.names:
            return None
        from importlib.util import find_spec

        try:
            spec = find_spec(self._entry_points[name].module)
        except ImportError:
            return None
        folders = list(spec.submodule_search_locations or ()) if spec else []
        return Path(folders[0]) if folders else None


def locate(request: str | os.PathLike[str], finder: PackFinder, findings: Findings) -> Path | None:
    """The file or folder meant. Text is a bundled name, else a path, else an installed name."""
    text = path_text(request, "a pack is a name, a path or `Files`")
    if isinstance(request, str) and text in finder.bundled:
        if hides_a_folder(text, finder):
            message = (
                f"`{text}` means the bundled pack, so the folder of that name was not read; "
                f"write `./{text}` for the folder"
            )
            findings.add(PASSED_OVER, whole_file(text), message)
        return finder.bundled[text]
    if os.path.lexists(text):
        return Path(text)
    if isinstance(request, str) and text.replace("-", "_").replace(" ", "_").isidentifier():
        if root := finder.find(text):
            return root
        message = f"there is no folder, and no bundled or installed pack, called `{text}`"
        findings.add("B001", whole_file(text), message, nearest(text, finder.names() - {text}))
    else:
        findings.add("B001", whole_file(text), "there is no such file or folder")
    return None


def hides_a_folder(name: str, finder: PackFinder) -> bool:
    """Whether this is a bundled pack's name, and also that of another folder of cards here."""
    folder, bundled = Path(name), finder.bundled.get(name)
    if not bundled or not os.path.lexists(folder) or real_path(folder) == real_path(bundled):
        return False
    return any(DiskFolder(str(folder)).card_files(lambda *_: None))
