"""The open files, and the latest analysis of each of their packs."""

from __future__ import annotations

import asyncio
import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from barkrules.packs.files import FileMemory
from barkrules.tools.lsp.analysis import Analysis, analyse
from barkrules.tools.roots import PackFinder

PAUSE = 0.15
"""Seconds without an edit after which packs are checked."""


@dataclass(slots=True)
class Document:
    path: Path
    text: str
    version: int
    on_disk: bool
    """False for a text with no file behind it, whose path is made up."""

    @property
    def real(self) -> str:
        return os.path.realpath(self.path)


class Workbench:
    """Checks run one at a time and off the event loop, so that completion need not wait."""

    def __init__(
        self, on_checked: Callable[[], None], on_failure: Callable[[Exception], None]
    ) -> None:
        self.documents: dict[str, Document] = {}
        """By URI."""
        self.roots: dict[str, Path] = {}
        """The pack of each document."""
        self.analyses: dict[Path, Analysis] = {}
        self._on_checked, self._on_failure = on_checked, on_failure
        self._memory = FileMemory()
        self._stale: set[Path] = set()
        self._edits = 0
        self._checking: asyncio.Task[None] | None = None

    def edit(self, uri: str, text: str, version: int) -> None:
        document, root = self.documents[uri], self.roots[uri]
        document.text, document.version = text, version
        real = os.path.realpath(root)
        self._check({root, *(each for each, done in self.analyses.items() if real in done.roots)})

    def refresh(self) -> None:
        """Files have been opened, closed or saved, so any may now belong to another pack."""
        finder = PackFinder()
        self.roots = {
            uri: finder.pack_of(document.path) if document.on_disk else document.path
            for uri, document in self.documents.items()
        }
        self._check(set(self.roots.values()))

    async def analysis(self, uri: str, *, fresh: bool) -> Analysis | None:
        """Unless it must be `fresh`, an analysis from before the last edits will do."""
        if self._checking and (fresh or self.roots.get(uri) not in self.analyses):
            await asyncio.shield(self._checking)
        return self.analyses.get(self.roots[uri]) if uri in self.roots else None

    def _check(self, roots: set[Path]) -> None:
        self._stale |= roots
        self._edits += 1
        if self._checking is None or self._checking.done():
            self._checking = asyncio.create_task(self._catch_up())

    async def _catch_up(self) -> None:
        seen = None
        while seen != self._edits:
            seen = self._edits
            await asyncio.sleep(PAUSE)
            while self._stale and seen == self._edits:
                await self._analyse(self._stale.pop())
        for root in self.analyses.keys() - self.roots.values():
            del self.analyses[root]
        self._on_checked()

    async def _analyse(self, root: Path) -> None:
        overlay = {document.real: document.text for document in self.documents.values()}
        try:
            self.analyses[root] = await asyncio.to_thread(analyse, root, overlay, self._memory)
        except Exception as error:  # The editor is told, and the other packs are still checked.
            self.analyses.pop(root, None)
            self._on_failure(error)
