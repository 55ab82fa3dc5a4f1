"""Writes files so that a crash or a full disk never leaves half of one, or a traceback."""

from __future__ import annotations

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from barkrules.errors import BarkError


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


def write_atomically(path: Path, data: bytes) -> None:
    """The data takes the file's name, and its permissions, only once it is safely on disk."""
    real = path.resolve()
    draft = real.with_name(f".{os.urandom(8).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if real.exists():
            shutil.copymode(real, draft)
        draft.replace(real)
    except OSError as error:
        error.filename = str(path)
        raise
    finally:
        if draft.exists():
            draft.unlink()
