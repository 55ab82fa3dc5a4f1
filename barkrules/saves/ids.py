"""Finding and replacing the ids in a save's JSON, wherever they stand."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from functools import cache

from barkrules.saves.values import Json

_NAMING = re.compile(
    r"((?:card|option|variable|deck|pet|disable) |take:|choose:|)([^\s:]+:\S+)", re.DOTALL
)
_PLAIN_TEXT = ("names", "prompt", "packs", "marks")


def ids_in(data: Json) -> Iterator[str]:
    if type(data) is str:
        if ":" in data and (naming := _NAMING.fullmatch(data)):
            yield naming[2]
    elif type(data) is list or type(data) is dict:
        for part in data.values() if type(data) is dict else data:
            if part and type(part) is not int:
                yield from ids_in(part)


def with_ids(data: Json, new_id: Callable[[str], str]) -> Json:
    """A copy in which each id of a pack's, as a value or as a key, is replaced."""

    @cache
    def text(name: str) -> str:
        naming = _NAMING.fullmatch(name)
        return naming[1] + new_id(naming[2]) if naming else name

    def copy(part: Json) -> Json:
        if type(part) is list:
            return [copy(item) for item in part]
        if type(part) is dict:
            return {
                text(key): value if key in _PLAIN_TEXT else copy(value)
                for key, value in part.items()
            }
        return text(part) if type(part) is str else part

    return copy(data)


def prefixes(id_: str) -> list[str]:
    """The ids of all that something is a part of, from its card or def down to itself."""
    return [id_[: part.start()] for part in re.finditer("[#/~]|$", id_[:1000])]


def holders_in(document: Json) -> list[Json]:
    """The parts that have a position: a save, its undo, and the start of its story."""
    holders = document, document.get("undo"), (document.get("story") or {}).get("start")
    return [holder for holder in holders if holder and "position" in holder]


def positions_in(document: Json) -> list[Json]:
    return [holder["position"] for holder in holders_in(document)]
