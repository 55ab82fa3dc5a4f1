"""An unofficial rules engine for the board game Bark Avenue, with its rules as card text."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from barkrules.diagnostics import Diagnostic as Diagnostic
    from barkrules.engine.options import Option as Option
    from barkrules.engine.options import Text as Text
    from barkrules.errors import BarkError as BarkError
    from barkrules.errors import IllegalOption as IllegalOption
    from barkrules.errors import PackError as PackError
    from barkrules.errors import RuleFault as RuleFault
    from barkrules.errors import SaveError as SaveError
    from barkrules.errors import SetupError as SetupError
    from barkrules.game import Game as Game
    from barkrules.game import Score as Score
    from barkrules.loading import check as check
    from barkrules.loading import load as load
    from barkrules.ruleset import Ruleset as Ruleset

# Each name is imported when first used, so that a program pays only for what it needs.
_MODULES = {
    "diagnostics": "Diagnostic",
    "engine.options": "Option Text",
    "errors": "BarkError IllegalOption PackError RuleFault SaveError SetupError",
    "game": "Game Score",
    "loading": "check load",
    "ruleset": "Ruleset",
}
_HOMES = {name: module for module, names in _MODULES.items() for name in names.split()}

if not TYPE_CHECKING:
    __all__ = sorted(_HOMES)

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'barkrules' has no attribute {name!r}")
        globals()[name] = value = getattr(import_module(f"barkrules.{_HOMES[name]}"), name)
        return value

    def __dir__() -> list[str]:
        return [*globals(), *_HOMES]
