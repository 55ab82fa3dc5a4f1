"""Packs and settings as the text that OpenSpiel's game strings can hold."""

from __future__ import annotations

import re
from functools import lru_cache
from pathlib import Path
from urllib.parse import quote, unquote

import barkrules
from barkrules import Ruleset, SetupError

_NOT_READ_AS_TEXT = re.compile(r"[-+.0-9]+|[Tt]rue|[Ff]alse")
_SETTING = re.compile(r"([\w:]+)\s*[:=]\s*(-?[0-9]{1,18}|\w+)")


def _items(text: str) -> list[str]:
    return [item.strip() for item in text.split(";") if item.strip()]


def read_packs(text: str) -> tuple[str, ...]:
    return tuple(unquote(item, errors="surrogateescape") for item in _items(text))


def write_packs(packs: tuple[str, ...]) -> str:
    """Escaped as in a URL, because a game string has no way to hold `,`, `(`, `)` or `=`."""
    text = ";".join(quote(pack, safe="/\\:", errors="surrogateescape") for pack in packs)
    return text + ";" if _NOT_READ_AS_TEXT.fullmatch(text) else text


def read_settings(text: str) -> dict[str, str | int | bool]:
    settings: dict[str, str | int | bool] = {}
    for item in _items(text):
        match = _SETTING.fullmatch(item)
        if not match:
            raise SetupError(f"a setting is written name:value, not {item!r}")
        name, word = match.groups()
        is_number = re.fullmatch(r"-?[0-9]{1,18}", word)
        truth = {"true": True, "false": False}.get(word.lower(), word)
        settings[name] = int(word) if is_number else truth
    return settings


def write_settings(settings: dict[str, str | int | bool]) -> str:
    return ";".join(f"{name}:{value}" for name, value in settings.items())


def current_rules(packs: tuple[str, ...]) -> Ruleset:
    """OpenSpiel loads a game anew for every state that it reads, so compile only after a change."""
    loaded = _shelf(packs, Path.cwd())
    if not (loaded and loaded[0].is_current()):
        loaded[:] = [barkrules.load(*packs)]
    return loaded[0]


@lru_cache(maxsize=8)
def _shelf(packs: tuple[str, ...], folder: Path) -> list[Ruleset]:
    """A place for one ruleset. Paths may be relative, so the working folder is part of the key."""
    return []
