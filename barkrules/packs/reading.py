"""Reads the packs that were asked for and all that they need, in the one order."""

from __future__ import annotations

import os
import warnings
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from barkrules.diagnostics import Findings, nearest
from barkrules.packs.art import pictures_are_unchanged
from barkrules.packs.files import FileMemory, parse_file, read_texts
from barkrules.packs.folders import DiskFolder, Folder, MemoryFolder, real_path
from barkrules.packs.header import BASE, PackFiles
from barkrules.packs.in_memory import Files
from barkrules.packs.locate import PASSED_OVER, PackFinder, PackName, locate
from barkrules.packs.pack import Pack
from barkrules.packs.sheet_files import sheets_are_unchanged
from barkrules.packs.shelf import Shelf
from barkrules.packs.shelf import Sources as Sources
from barkrules.syntax.tree import Word
from barkrules.vocabulary.sheet_codes import FILTERED


def read_packs(
    requests: Sequence[PackName],
    findings: Findings,
    *,
    tests: bool = False,
    overlay: Mapping[str, str] | None = None,
    memory: FileMemory | None = None,
    prepared: PackFiles | None = None,
) -> Sources:
    """Read packs by name, path or `Files`. `overlay` holds an editor's unsaved text, by path.

    With a `memory`, files that have not changed since the last call are not parsed again.
    A bundled pack's `tests` folder is read only if `tests` is set and the pack was asked for.
    A pack is left out when one that it needs could not be read.
    `prepared` is one more, whose files have been read already. It counts as the first.
    """
    finder, shelf = PackFinder(), Shelf(findings, memory)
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
    first = shelf.add(prepared) if prepared else None
    for root in on_disk + in_memory:
        read(root, requested=True)
    all_read = len(seen) + bool(prepared) == len(shelf.packs) and None not in roots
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
            known = finder.names() | shelf.packs.keys()
            _report_missing(needer, need, known, _beside(on_disk, need.text), findings)
    if not prepared and roots and roots[0] is not None:
        first = seen[_identity(roots[0])]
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
        if diagnostic.code in (PASSED_OVER, FILTERED):
            warnings.warn(
                str(diagnostic) if diagnostic.code == FILTERED else diagnostic.message, stacklevel=4
            )


def reread(
    files: Iterable[PackFiles], findings: Findings, memory: FileMemory | None = None
) -> Sources:
    """The same packs again from `Sources.files`, without reading any card file."""
    shelf = Shelf(findings, memory)
    for pack_files in files:
        shelf.add(pack_files)
    return shelf.sources()


def is_unchanged(files: PackFiles) -> bool:
    """Whether a pack would give the same texts, sheets and pictures again."""
    texts, whole = read_texts(files.folder or Path(files.root), Findings())
    return (
        whole
        and texts == files.texts
        and sheets_are_unchanged(files.sheets or (), files.folder)
        and pictures_are_unchanged(files.pictures, files.folder)
    )


def _beside(roots: list[Path], name: str) -> str | None:
    """A folder or file of that name next to a pack. It is only named: nobody asked to load it."""
    parents = [root / ".." if root.name in ("", "..") else root.parent for root in roots]
    paths = [parent / each for parent in parents for each in (name, f"{name}.bark")]
    return next((str(path) for path in paths if path not in roots and os.path.lexists(path)), None)


def _report_missing(
    needer: str, need: Word, known: set[str], beside: str | None, findings: Findings
) -> None:
    meant = None if beside else nearest(need.text, known - {need.text, needer})
    advice = "" if meant else "; install it, or give its folder together with this pack"
    message = f"`{needer}` needs `{need.text}`, but there is no such pack{advice}"
    if beside:
        message = f"`{needer}` needs `{need.text}`; give `{beside}` together with this pack"
    findings.add("B013", need.span, message, meant)
