"""The log as JSON, and back. An entry is a list: its key, seat, source card and arguments."""

from __future__ import annotations

from typing import Any

from barkrules.runtime.board import Space
from barkrules.runtime.cards import Action, Card, Die, Dog, Face, Pet, Secret
from barkrules.runtime.paths import Reach
from barkrules.runtime.phrases import bulk_of_line
from barkrules.runtime.places import Deck, Pile, Variable
from barkrules.runtime.variables import bulk_of
from barkrules.saves.values import Decoder, Encoder, Json, misfit
from barkrules.vocabulary.log import ENTRIES

_CITED = Card | Secret
_PLACE = Pile | Deck | None

ARGUMENTS: dict[str, tuple[Any, ...]] = {
    "round": (int,),
    "roll": (Die, Face),
    "face": (Face | None,),
    "arrow": (str | None,),
    "random": (object,),
    "move": (Space, Space, tuple),
    "place": (Space, Space),
    "take": (Action,),
    "leash": (Dog, _PLACE),
    "drop_off": (Dog, int),
    "token": (Pet, str, bool),
    "slide": (Dog, int, int),
    "ready": (Dog,),
    "late": (Dog,),
    "supply": (str, int, int, str),
    "card": (_CITED, _PLACE, Pile | None),
    "shuffle": (Deck,),
    "show": (_CITED,),
    "event": (Card,),
    "variable": (Variable, object, object),
    "reset": (Variable,),
    "effect": (_CITED,),
    "effect_end": (_CITED,),
    "choice": (object,),
    "disable": (str,),
    "aside": (Dog,),
    "hand_over": (Dog,),
    "say": (str, str, tuple, tuple),
}
"""The classes of each entry's arguments."""


def write_entry(encode: Encoder, entry: tuple[Any, ...]) -> Json:
    key, seat, *parts = entry
    if type(parts[-1]) is Reach:
        parts[-1] = parts[-1].route(*parts[-3:-1])
    return [key, seat, *map(encode, parts)]


def read_entry(decode: Decoder, saved: list[Json]) -> tuple[Any, ...]:
    key, seat, *data = saved
    if not isinstance(key, str) or key not in ENTRIES:
        misfit(f"the log has no entries like {key!r}")
    parts = [decode(each) for each in data]
    if key == "supply" and len(parts) == 4 and all(type(each) is int for each in parts[2:]):
        # Format 1 kept no reason.
        parts.append("payment" if parts[3] < parts[2] else "reward")
    classes = (_CITED | None, *ARGUMENTS.get(key, ()))
    if len(parts) != 1 + len(ENTRIES[key][0]) or not all(map(isinstance, parts, classes)):
        misfit(f"a `{key}` entry of its log has the wrong arguments")
    return (key, None if seat is None else decode.number("walker", seat), *parts)


def bulk_in(log: list[tuple[Any, ...]]) -> int:
    """`State.bulk`, counted afresh."""
    lines = (bulk_of_line(*entry[4:]) for entry in log if entry[0] == "say")
    lists = (bulk_of(entry[5]) for entry in log if entry[0] == "variable" and entry[3].is_many)
    return sum(lines) + sum(lists)
