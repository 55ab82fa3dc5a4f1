"""Reads the packs that were asked for and all that they need, in the one order."""

from __future__ import annotations

import warnings
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from graphlib import CycleError, TopologicalSorter
from heapq import heappop, heappush
from pathlib import Path

from barkrules.diagnostics import Findings, nearest
from barkrules.packs.art import ArtReader, kinds_with_own_art, pictures_are_unchanged, pictures_in
from barkrules.packs.files import FileMemory, parse_file, read_texts
from barkrules.packs.folders import DiskFolder, Folder, MemoryFolder, real_path
from barkrules.packs.header import BASE, PackFiles, build_pack
from barkrules.packs.in_memory import Files
from barkrules.packs.locate import PASSED_OVER, PackFinder, PackName, locate
from barkrules.packs.pack import Pack
from barkrules.syntax.tree import Word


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


def read_packs(
    requests: Sequence[PackName],
    findings: Findings,
    *,
    tests: bool = False,
    overlay: Mapping[str, str] | None = None,
    memory: FileMemory | None = None,
) -> Sources:
    """Read packs by name, path or `Files`. `overlay` holds an editor's unsaved text, by path.

    With a `memory`, files that have not changed since the last call are not parsed again.
    A bundled pack's `tests` folder is read only if `tests` is set and the pack was asked for.
    A pack is left out when one that it needs could not be read.
    """
    finder, shelf = PackFinder(), _Shelf(findings, memory)
    bundled = {real_path(folder) for folder in finder.bundled.values()}
    unsaved = {real_path(path): text for path, text in (overlay or {}).items()}
    seen: dict[Path | Files, Pack | None] = {}

    def read(root: Path | Files, *, requested: bool) -> Pack | None:
        identity = _identity(root)
        if identity in seen:
            return None
        is_bundled = identity in bundled
        folder: Folder
        if isinstance(root, Files):
            folder = MemoryFolder(root)
        else:
            skips_tests = is_bundled and not (tests and requested)
            folder = DiskFolder(str(root), skips_tests, is_bundled, unsaved)
        texts, whole = read_texts(folder, findings)
        if whole:
            files = PackFiles(folder.root, texts, is_bundled, requested, folder)
            seen[identity] = shelf.add(files)
        else:
            seen[identity] = None
            for path, text in texts.items():
                parse_file(text, path, findings, memory)
        return seen[identity]

    def find(request: PackName) -> Path | Files | None:
        if isinstance(request, Files):
            return request
        is_unsaved = overlay and str(request) in overlay
        return Path(request) if is_unsaved else locate(request, finder, findings)

    roots = _told_apart([find(request) for request in requests])
    on_disk = sorted(root for root in roots if isinstance(root, Path))
    in_memory: list[Path | Files] = [root for root in roots if isinstance(root, Files)]
    for root in on_disk + in_memory:
        read(root, requested=True)
    all_read = len(seen) == len(shelf.packs) and None not in roots
    read(finder.bundled[BASE], requested=False)
    wanted = [(pack.id, need) for pack in shelf.packs.values() for need in pack.needs]
    for needer, need in wanted:
        if need.text in shelf.packs:
            continue
        if folder := finder.find(need.text):
            if pack := read(folder, requested=False):
                wanted += [(pack.id, each) for each in pack.needs]
                if pack.id != need.text:
                    message = f"the pack installed as `{need.text}` calls itself `{pack.id}`"
                    findings.add("B013", need.span, message)
        elif all_read:
            _report_missing(needer, need, finder.names() | shelf.packs.keys(), findings)
    first = seen[_identity(roots[0])] if roots and roots[0] is not None else None
    return replace(shelf.sources(), first=first.id if first else None)


def _identity(root: Path | Files) -> Path | Files:
    return root if isinstance(root, Files) else real_path(root)


def _told_apart(roots: list[Path | Files | None]) -> list[Path | Files | None]:
    """Packs in memory whose files would go by the same paths are named by their positions."""
    distinct = {root for root in roots if isinstance(root, Files)}
    paths = Counter((files.name, path) for files in distinct for path in files)
    return [
        Files(root, name=f"{root.name or 'pack'} {roots.index(root) + 1}")
        if isinstance(root, Files) and any(paths[root.name, path] > 1 for path in root)
        else root
        for root in roots
    ]


def warn_of_passed_over(findings: Findings) -> None:
    """For callers that hand no diagnostics back unless there is an error."""
    for diagnostic in findings.sorted():
        if diagnostic.code == PASSED_OVER:
            warnings.warn(diagnostic.message, stacklevel=4)


def reread(
    files: Iterable[PackFiles], findings: Findings, memory: FileMemory | None = None
) -> Sources:
    """The same packs again from `Sources.files`, without reading any card file."""
    shelf = _Shelf(findings, memory)
    for pack_files in files:
        shelf.add(pack_files)
    return shelf.sources()


def is_unchanged(files: PackFiles) -> bool:
    """Whether a pack would give the same texts and pictures again."""
    texts, whole = read_texts(files.folder or Path(files.root), Findings())
    return whole and texts == files.texts and pictures_are_unchanged(files.pictures, files.folder)


def _report_missing(needer: str, need: Word, known: set[str], findings: Findings) -> None:
    meant = nearest(need.text, known - {need.text})
    advice = "" if meant else "; install it, or give its folder together with this pack"
    message = f"`{needer}` needs `{need.text}`, but there is no such pack{advice}"
    findings.add("B013", need.span, message, meant)


class _Shelf:
    """The packs read so far, by id."""

    def __init__(self, findings: Findings, memory: FileMemory | None) -> None:
        self.packs: dict[str, Pack] = {}
        self._files: dict[str, PackFiles] = {}
        self._findings, self._memory = findings, memory

    def add(self, files: PackFiles) -> Pack | None:
        pack = build_pack(files, self._findings, self._memory)
        if pack is None:
            return None
        if pack.id not in self.packs:
            self.packs[pack.id], self._files[pack.id] = pack, files
            return pack
        first = self._files[pack.id]
        if pack.digest != self.packs[pack.id].digest:
            message = f"two different packs are called `{pack.id}`: {first.root} and {files.root}"
            blamed = self.packs[pack.id] if files.bundled else pack
            self._findings.add("B015", blamed.span, message)
            return None
        return self.packs[pack.id]

    def sources(self) -> Sources:
        order = self._order()
        self._read_art(order)
        needed = {need.text for pack in self.packs.values() for need in pack.needs}
        return Sources(
            packs=[self.packs[id] for id in order],
            requested=[id for id in order if self._files[id].requested],
            files=[self._files[id] for id in order],
            missing=frozenset(needed - self.packs.keys()),
        )

    def _read_art(self, order: list[str]) -> None:
        """It comes last, since a needed pack may have given `art` a meaning of its own."""
        own: dict[str, set[str]] = {}
        for id in order:
            pack, files = self.packs[id], self._files[id]
            inherited = {kind for need in pack.needs for kind in own[need.text]}
            own[id] = kinds_with_own_art(pack.declarations, inherited)
            folder = MemoryFolder(files.pictures) if files.pictures else files.folder
            if art := ArtReader(folder, self._findings).read(pack.declarations, own[id]):
                self.packs[id] = replace(pack, art=art)
                self._files[id] = files._replace(pictures=pictures_in(art))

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
