"""Puts the packs that have been read in order, and completes each from those that it needs."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from graphlib import CycleError, TopologicalSorter
from heapq import heappop, heappush

from barkrules.diagnostics import Findings
from barkrules.packs.art import ArtReader, kinds_with_own_art, pictures_in
from barkrules.packs.files import FileMemory
from barkrules.packs.folders import MemoryFolder
from barkrules.packs.header import PackFiles, build_pack
from barkrules.packs.pack import Pack
from barkrules.packs.sheet_files import fetch_sheets
from barkrules.vocabulary import limits


@dataclass(frozen=True, slots=True)
class Sources:
    """Parsed packs, and the texts they came from."""

    packs: list[Pack]
    """Base first, then dependencies before the packs that need them, then by id."""
    requested: list[str]
    """The ids that were asked for, in the order of `packs`."""
    files: list[PackFiles]
    """Plain data for `reread`, in the order of `packs`."""
    missing: frozenset[str] = frozenset()
    """The ids that some pack needs, but none has."""
    first: str | None = field(default=None, compare=False)
    """The id of the pack that was asked for first."""

    def named(self, id: str | None) -> tuple[Pack, PackFiles]:
        return next(pair for pair in zip(self.packs, self.files, strict=True) if pair[0].id == id)


def needed_by(pack: Pack, packs: Mapping[str, Pack]) -> list[Pack]:
    """Those of `packs` that it needs, directly or through others, in their order."""
    ids = {need.text for need in pack.needs}
    for other in reversed([*packs.values()]):
        if other.id in ids:
            ids.update(need.text for need in other.needs)
    return [other for other in packs.values() if other.id in ids]


class Shelf:
    """The packs read so far, by id."""

    def __init__(self, findings: Findings, memory: FileMemory | None) -> None:
        self.packs: dict[str, Pack] = {}
        self._files: dict[str, PackFiles] = {}
        self._findings, self._memory = findings, memory
        self._twins: list[tuple[Pack, PackFiles]] = []
        """Packs with the id of an earlier one."""
        self._done: dict[str, Pack] = {}
        self._own_art: dict[str, set[str]] = {}

    def add(self, files: PackFiles) -> Pack | None:
        pack = build_pack(files, self._findings, self._memory)
        if pack is None:
            return None
        if pack.id in self.packs:
            self._twins.append((pack, files))
        else:
            self.packs[pack.id], self._files[pack.id] = pack, files
        return self.packs[pack.id]

    def sources(self) -> Sources:
        for id in self._order():
            if completed := self._complete(self.packs[id], self._files[id]):
                self._done[id], self._files[id] = completed
        for twin, files in self._twins:
            if twin.id in self._done and (completed := self._complete(twin, files)):
                self._compare(*completed)
        needed = {need.text for pack in self.packs.values() for need in pack.needs}
        return Sources(
            packs=list(self._done.values()),
            requested=[id for id in self._done if self._files[id].requested],
            files=[self._files[id] for id in self._done],
            missing=frozenset(needed - self.packs.keys()),
        )

    def _complete(self, pack: Pack, files: PackFiles) -> tuple[Pack, PackFiles] | None:
        """Add its sheets and its art, since needed packs have a say in what those mean."""
        if any(need.text not in self._done for need in pack.needs):
            return None
        if pack.sheets or files.sheets:
            if not (with_rows := self._add_sheets(pack, files)):
                return None
            pack, files = with_rows
        inherited = {kind for need in pack.needs for kind in self._own_art[need.text]}
        own = self._own_art[pack.id] = kinds_with_own_art(pack.declarations, inherited)
        folder = MemoryFolder(files.pictures) if files.pictures else files.folder
        if art := ArtReader(folder, self._findings).read(pack.declarations, own):
            return replace(pack, art=art), files._replace(pictures=pictures_in(art))
        return pack, files

    def _add_sheets(self, pack: Pack, files: PackFiles) -> tuple[Pack, PackFiles] | None:
        # Most packs have none, and start faster without the reader.
        from barkrules.packs.sheets.reading import with_sheets

        room = limits.PACK_BYTES - sum(map(len, files.texts.values()))
        data = files.sheets or fetch_sheets(pack.sheets, files.folder, room, self._findings)
        if data is None:
            return None
        needed = needed_by(pack, self._done)
        whole = with_sheets(pack, files.texts.values(), data, needed, self._findings, self._memory)
        return (whole, files._replace(sheets=data)) if whole else None

    def _compare(self, twin: Pack, files: PackFiles) -> None:
        first, root = self._done[twin.id], self._files[twin.id].root
        if twin.digest != first.digest:
            message = f"two different packs are called `{twin.id}`: {root} and {files.root}"
            self._findings.add("B015", (first if files.bundled else twin).span, message)

    def _order(self) -> list[str]:
        """Always the first id among the packs whose needs are all placed."""
        graph = {id: [need.text for need in pack.needs] for id, pack in sorted(self.packs.items())}
        sorter = TopologicalSorter(graph)
        try:
            sorter.prepare()
        except CycleError as error:
            self._report_circle(error.args[1][::-1])
        order: list[str] = []
        ready: list[str] = []
        while True:
            for id in self.packs.keys() & sorter.get_ready():
                heappush(ready, id)
            if not ready:
                return order
            order.append(heappop(ready))
            sorter.done(order[-1])

    def _report_circle(self, circle: list[str]) -> None:
        span = next(need.span for need in self.packs[circle[0]].needs if need.text == circle[1])
        chain = ", which needs ".join(f"`{id}`" for id in circle[1:])
        message = f"packs cannot need each other in a circle: `{circle[0]}` needs {chain}"
        self._findings.add("B014", span, message)
