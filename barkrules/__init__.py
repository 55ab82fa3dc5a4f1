"""An unofficial rules engine for the board game Bark Avenue, with its rules as card text."""

import re
from importlib import import_module
from pathlib import Path

# Each name is imported when first used, so that a program pays only for what it needs.
_HOMES = {
    name: module
    for module, name in re.findall(
        r"^from (\S+) import \(?\s*(\w+)",
        Path(__file__).with_suffix(".pyi").read_text("utf-8"),
        re.MULTILINE,
    )
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'barkrules' has no attribute {name!r}")
    globals()[name] = value = getattr(import_module(_HOMES[name]), name)
    return value


def __dir__() -> list[str]:
    return [*globals(), *_HOMES]
