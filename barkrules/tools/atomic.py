"""The one place where files are written: whole, never through a link, and over nothing unasked."""

from __future__ import annotations

import os
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from barkrules.errors import BarkError

Replace = bool | Callable[[Path], bool]
"""Whether a file that is already there may be replaced, or a test that says so of each."""

_HEAD_BYTES = 4096


class NotWritten(BarkError):
    """A file could not be written, or was not ours to replace."""

    def __init__(self, path: Path, reason: str) -> None:
        super().__init__(path, reason)
        self.path, self.reason = path, reason

    def __str__(self) -> str:
        return f"{self.path}: {self.reason}"


def describe(error: OSError) -> str:
    reason = error.strerror or str(error)
    return f"{error.filename}: {reason}" if error.filename else reason


@contextmanager
def file_errors_reported() -> Iterator[None]:
    """For public functions, from which only a `BarkError` may escape."""
    try:
        yield
    except OSError as error:
        raise BarkError(describe(error)) from error


def marked(*marks: bytes) -> Callable[[Path], bool]:
    """A test that knows a command's earlier output by one of some marks near its start."""

    def has_mark(path: Path) -> bool:
        with path.open("rb") as file:
            head = file.read(_HEAD_BYTES)
        return any(mark in head for mark in marks)

    return has_mark


def write_files(
    files: Iterable[tuple[Path, bytes]],
    *,
    inside: Path | None = None,
    replace: Replace = False,
    advice: str = "choose another name",
) -> list[Path]:
    """Write files, with any folders that they need. If one is refused, none is written.

    Args:
        files: Each path with its content. Only one content is held at a time.
        inside: The folder that the user named. No folder below it may be a link.
        replace: Which of the files that are already there may go. A link never does.
        advice: What to tell a user whose file is in the way.

    Raises:
        NotWritten: A file is in the way, or the system refused.
    """
    drafts: list[tuple[Path, Path]] = []
    with ExitStack() as undo:
        for path, data in files:
            check_target(path, inside=inside, replace=replace, advice=advice)
            with _blamed_on(path):
                drafts.append((_draft(path, data, undo), path))
        for draft, path in drafts:
            with _blamed_on(path):
                draft.replace(path)
        undo.pop_all()
    return [path for _, path in drafts]


def check_target(
    path: Path,
    *,
    inside: Path | None = None,
    replace: Replace = False,
    advice: str = "choose another name",
) -> None:
    """Refuse what `write_files` would, so that long work need not be done in vain."""
    with _blamed_on(path):
        top = inside or path.parent
        # Unlike a test for symbolic links, this also sees the junctions of Windows.
        expected = Path(os.path.realpath(top), path.parent.relative_to(top))
        if path.is_symlink() or Path(os.path.realpath(path.parent)) != expected:
            raise NotWritten(path, "this is reached by a link, and nothing is written through one")
        if not path.exists():
            return
        if not path.is_file():
            raise NotWritten(path, "this is already there, and is not an ordinary file")
        if not (replace if isinstance(replace, bool) else replace(path)):
            raise NotWritten(path, f"this is already there; {advice}")


def _draft(path: Path, data: bytes, undo: ExitStack) -> Path:
    """A file beside `path` that is ready to take its name, so that a crash leaves no half."""
    for folder in reversed(path.parents):
        if not folder.is_dir():
            folder.mkdir()
            undo.callback(_remove, folder.rmdir)
    draft = path.with_name(f".{os.urandom(8).hex()}.tmp")
    undo.callback(_remove, draft.unlink)
    with draft.open("xb") as file:
        file.write(data)
        if path.exists():
            file.flush()
            os.fsync(file.fileno())
            shutil.copymode(path, draft)
        else:
            path.touch(exist_ok=False)  # Of two programs that want the name, one is refused.
            undo.callback(_remove, path.unlink)
    return draft


def _remove(removal: Callable[[], None]) -> None:
    with suppress(OSError):
        removal()


@contextmanager
def _blamed_on(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise NotWritten(path, f"this cannot be written: {error.strerror or error}") from error
