"""Every diagnostic's code, gathered from the modules beside this one that end in `_codes`."""

import pkgutil
from importlib import import_module
from pathlib import Path


def all_codes() -> dict[str, tuple[str, str]]:
    """The title and the help of each."""
    codes: dict[str, tuple[str, str]] = {}
    for module in pkgutil.iter_modules([str(Path(__file__).parent)]):
        if module.name.endswith("_codes"):
            codes |= import_module(f"{__package__}.{module.name}").CODES
    return codes
