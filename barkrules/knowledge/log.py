"""What has happened, as one seat may know it."""

from __future__ import annotations

from typing import Any

from barkrules.knowledge.model import ById, Model, TextField, Value, Words
from barkrules.knowledge.plain import plain
from barkrules.knowledge.sight import UNTOLD, Sight
from barkrules.knowledge.texts.entries import entry_text
from barkrules.runtime.board import Space
from barkrules.runtime.cards import Choice, Pet, Secret
from barkrules.runtime.places import Deck, Pile, Variable
from barkrules.runtime.state import State
from barkrules.runtime.walkers import Reference
from barkrules.vocabulary.log import ENTRIES, LogKey

_TYPES = {bool: "bool", int: "int", str: "text", Space: "space", Pet: "pet", Choice: "option"}


class LogEntry(Model):
    """One thing that happened."""

    number: int
    """From 0, and the same for every seat."""
    key: LogKey
    args: ById[Value]
    text: Words
    phrase: TextField
    """`text` again, which JSON holds here with its key and parts."""
    seat: int | None
    """The walker that it concerns."""
    source: str | None
    """The card that made it happen."""
    origin: str | None
    """The space that a walker left, or the pile or deck that a card left; `leash` for a walk."""
    target: str | None
    """Where it went. A pile's owner is in `args`, as `origin_owner` or `target_owner`."""
    route: tuple[str, ...]
    """For a Move, every space from `origin` to `target`."""
    hidden: tuple[str, ...]
    """The arguments that this seat may not know, and `source` if so. They are None."""

    def __str__(self) -> str:
        return self.text


def log_of(g: State, sight: Sight, since: int) -> tuple[LogEntry, ...]:
    return tuple([_entry(g, sight, number) for number in range(since, len(g.log))])


def _entry(g: State, sight: Sight, number: int) -> LogEntry:
    key, seat, *parts = sight.entry(g.log[number])
    given = dict(zip(("source", *ENTRIES[key][0]), parts, strict=True))
    hidden = _unwrap(given)
    route = given.pop("route", ())
    if type(route) is not tuple:
        route = route.route(given["origin"], given["target"])
    text = entry_text(g, key, seat, given, hidden)
    source = given.pop("source")
    if key == "say":
        given = dict(zip(map(str, given["names"]), given["values"], strict=False))
    args: dict[str, Any] = {}
    for name, value in given.items():
        if isinstance(value, Pile):
            args[name] = value.variable.id if value.variable else "leash"
            args[f"{name}_owner"] = plain(value.owner)
        elif isinstance(value, (Deck, Variable)):
            args[name] = value.id
        else:
            args[name] = None if value is g.box.off_board else plain(value)
    if key in ("choice", "random") and given["value"] is not None:
        args["type"] = _type_of(given["value"])
    return LogEntry(
        number=number,
        key=key,
        args=args,
        text=text,
        phrase=text,
        seat=seat,
        source=source and source.id,
        origin=None if key == "say" else args.get("origin"),
        target=None if key == "say" else args.get("target"),
        route=tuple([space.id for space in route]),
        hidden=tuple(hidden),
    )


def _unwrap(given: dict[str, Any]) -> list[str]:
    """Take each secret out of its wrapping. Gives the names of those that are untold."""
    hidden = []
    for name, value in given.items():
        if isinstance(value, Pile) and isinstance(value.owner, Secret):
            given[name] = Pile(value.variable, value.owner.value)
            hidden += [f"{name}_owner"] if value.owner is UNTOLD else []
        elif isinstance(value, Secret):
            given[name] = value.value
            hidden += [name] if value is UNTOLD else []
    return hidden


def _type_of(value: object) -> str:
    return value.kind if isinstance(value, Reference) else _TYPES.get(type(value), "card")
