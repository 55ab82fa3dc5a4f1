"""Where the data that ships with the library lies."""

from __future__ import annotations

from pathlib import Path
from typing import Literal


def data_folder(name: Literal["cards", "grammar", "schemas"]) -> Path:
    """The folder inside the installed package, or else at the top of the checkout."""
    package = Path(__file__).parent
    installed = package / "_data" / name
    return installed if installed.is_dir() else package.parent / name
