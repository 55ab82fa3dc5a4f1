"""An unofficial rules engine for the board game Bark Avenue, with its rules as card text."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from barkrules.diagnostics import Diagnostic as Diagnostic
    from barkrules.engine.options import Option as Option
    from barkrules.engine.options import OptionKind as OptionKind
    from barkrules.engine.options import Text as Text
    from barkrules.errors import BarkError as BarkError
    from barkrules.errors import IllegalOption as IllegalOption
    from barkrules.errors import PackError as PackError
    from barkrules.errors import RuleFault as RuleFault
    from barkrules.errors import SaveError as SaveError
    from barkrules.errors import SetupError as SetupError
    from barkrules.game import Game as Game
    from barkrules.loading import check as check
    from barkrules.loading import load as load
    from barkrules.ruleset import Ruleset as Ruleset
    from barkrules.table.explanation import Cause as Cause
    from barkrules.table.explanation import Change as Change
    from barkrules.table.explanation import Explanation as Explanation
    from barkrules.table.explanation import Refusal as Refusal
    from barkrules.table.info import ActionInfo as ActionInfo
    from barkrules.table.info import BoardInfo as BoardInfo
    from barkrules.table.info import CardInfo as CardInfo
    from barkrules.table.info import DeckInfo as DeckInfo
    from barkrules.table.info import DieInfo as DieInfo
    from barkrules.table.info import DogInfo as DogInfo
    from barkrules.table.info import NeighborhoodInfo as NeighborhoodInfo
    from barkrules.table.info import PackInfo as PackInfo
    from barkrules.table.info import PetInfo as PetInfo
    from barkrules.table.info import SettingInfo as SettingInfo
    from barkrules.table.info import SpaceInfo as SpaceInfo
    from barkrules.table.info import VariableInfo as VariableInfo
    from barkrules.table.log import LogEntry as LogEntry
    from barkrules.table.model import Value as Value
    from barkrules.table.notes import Note as Note
    from barkrules.table.schemas import json_schemas as json_schemas
    from barkrules.table.view import DeckView as DeckView
    from barkrules.table.view import EffectView as EffectView
    from barkrules.table.view import PetView as PetView
    from barkrules.table.view import Phase as Phase
    from barkrules.table.view import Score as Score
    from barkrules.table.view import VariableView as VariableView
    from barkrules.table.view import View as View
    from barkrules.table.view import WalkerView as WalkerView
    from barkrules.table.view import WalkView as WalkView
    from barkrules.tools.balance.report import BalanceReport as BalanceReport
    from barkrules.tools.balance.report import CardBalance as CardBalance
    from barkrules.tools.balance.report import Estimate as Estimate
    from barkrules.tools.balance.report import GameFault as GameFault
    from barkrules.tools.balance.report import SeatBalance as SeatBalance
    from barkrules.tools.balance.report import Spread as Spread
    from barkrules.tools.balance.simulation import simulate as simulate
    from barkrules.tools.formatter import Formatted as Formatted
    from barkrules.tools.formatter import format_packs as format_packs
    from barkrules.tools.pictures.board import draw_board as draw_board
    from barkrules.tools.pictures.cards import draw_card as draw_card
    from barkrules.tools.pictures.rendering import Rendered as Rendered
    from barkrules.tools.pictures.rendering import render_pack as render_pack
    from barkrules.tools.pictures.view import draw_view as draw_view
    from barkrules.tools.scaffold import new_pack as new_pack
    from barkrules.tools.sheets.exporting import export_pack as export_pack
    from barkrules.tools.sheets.importing import Imported as Imported
    from barkrules.tools.sheets.importing import import_pack as import_pack
    from barkrules.tools.testing.report import PlayFault as PlayFault
    from barkrules.tools.testing.report import PlayReport as PlayReport
    from barkrules.tools.testing.report import RuleCoverage as RuleCoverage
    from barkrules.tools.testing.report import TestReport as TestReport
    from barkrules.tools.testing.report import TestResult as TestResult
    from barkrules.tools.testing.runner import run_tests as run_tests
    from barkrules.tools.testing.trials import play_pack as play_pack
    from barkrules.vocabulary.log import LogKey as LogKey
    from barkrules.vocabulary.refusals import RefusalKey as RefusalKey

# Each name is imported when first used, so that a program pays only for what it needs.
_MODULES = {
    "diagnostics": "Diagnostic",
    "engine.options": "Option OptionKind Text",
    "errors": "BarkError IllegalOption PackError RuleFault SaveError SetupError",
    "game": "Game",
    "loading": "check load",
    "ruleset": "Ruleset",
    "table.explanation": "Cause Change Explanation Refusal",
    "table.info": "ActionInfo BoardInfo CardInfo DeckInfo DieInfo DogInfo NeighborhoodInfo "
    "PackInfo PetInfo SettingInfo SpaceInfo VariableInfo",
    "table.log": "LogEntry",
    "table.model": "Value",
    "table.notes": "Note",
    "table.schemas": "json_schemas",
    "table.view": "DeckView EffectView PetView Phase Score VariableView View WalkerView WalkView",
    "tools.pictures.board": "draw_board",
    "tools.pictures.cards": "draw_card",
    "tools.pictures.rendering": "Rendered render_pack",
    "tools.pictures.view": "draw_view",
    "tools.balance.report": "BalanceReport CardBalance Estimate GameFault SeatBalance Spread",
    "tools.balance.simulation": "simulate",
    "tools.formatter": "Formatted format_packs",
    "tools.scaffold": "new_pack",
    "tools.sheets.exporting": "export_pack",
    "tools.sheets.importing": "Imported import_pack",
    "tools.testing.report": "PlayFault PlayReport RuleCoverage TestReport TestResult",
    "tools.testing.runner": "run_tests",
    "tools.testing.trials": "play_pack",
    "vocabulary.log": "LogKey",
    "vocabulary.refusals": "RefusalKey",
}
_HOMES = {name: module for module, names in _MODULES.items() for name in names.split()}

if not TYPE_CHECKING:
    __all__ = list(_HOMES)

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'barkrules' has no attribute {name!r}")
        globals()[name] = value = getattr(import_module(f"barkrules.{_HOMES[name]}"), name)
        return value

    def __dir__() -> list[str]:
        return [*globals(), *_HOMES]
