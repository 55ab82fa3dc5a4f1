"""Arguments and options that several commands share."""

from __future__ import annotations

import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

if TYPE_CHECKING:
    from barkrules.bots import BotMaker

_Function = TypeVar("_Function", bound=Callable[..., Any])


def _settings(
    ctx: click.Context, parameter: click.Parameter, pairs: tuple[str, ...]
) -> dict[str, str | int | bool]:
    settings: dict[str, str | int | bool] = {}
    for pair in pairs:
        name, _, value = map(str.strip, pair.partition("="))
        if not name or not value:
            raise click.BadParameter(f"write it as name=value, not {pair!r}")
        is_number = re.fullmatch(r"[+-]?[0-9]{1,18}", value)
        truth = {"true": True, "false": False}.get(value.lower())
        settings[name] = int(value) if is_number else value if truth is None else truth
    return settings


setting_option = click.option(
    "--setting",
    "settings",
    metavar="NAME=VALUE",
    multiple=True,
    callback=_settings,
    help="A value for one of the packs' settings. May be repeated.",
)


def pack_name(typed: str) -> str:
    """The type of every PACK. Whoever types the name of their own folder of cards means it."""
    from barkrules.packs.locate import PackFinder, hides_a_folder

    return f"./{typed}" if hides_a_folder(typed, PackFinder()) else typed


packs_argument = click.argument("packs", metavar="PACK...", nargs=-1, required=True, type=pack_name)


def format_option(*formats: str) -> Callable[[_Function], _Function]:
    """`--format`, passed as `form`: "text" unless one of `formats` is asked for."""
    return click.option(
        "--format",
        "form",
        type=click.Choice(["text", *formats], case_sensitive=False),
        default="text",
        help="How to print the results.",
    )


def bot_named(name: str) -> BotMaker:
    """A user's own bot may lie in the current folder, where a command does not look by itself."""
    from barkrules.bots import load_bot

    if ":" in name and str(Path.cwd()) not in sys.path:
        sys.path.append(str(Path.cwd()))
    return load_bot(name)
