"""Finds the folder of a pack that is asked for by name."""

from __future__ import annotations

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from barkrules.resources import data_folder

if TYPE_CHECKING:
    from importlib.metadata import EntryPoints

ENTRY_POINT_GROUP = "barkrules.packs"


class Catalog:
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
