"""Writes a file so that a crash or a full disk never leaves half of one."""

from __future__ import annotations

import os
import shutil
from pathlib import Path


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
