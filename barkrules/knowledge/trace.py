"""The bare bones of the log, secrets included, for tools that read thousands of games."""

from __future__ import annotations

from typing import Any, NamedTuple

from barkrules.runtime.cards import Secret
from barkrules.runtime.places import Pile
from barkrules.runtime.state import State

_ALWAYS = ("card", "leash", "event", "turn", "round")


class Trace(NamedTuple):
    """A `LogEntry` without its words. Its fields mean the same."""

    number: int
    key: str
    seat: int | None
    source: str | None
    subject: str | None = None
    """The argument `card` of a `card`, `leash` or `event` entry, or `supply`."""
    origin: str | None = None
    target: str | None = None
    """Like `origin`, only for a card that moves."""
    gain: int = 0
    """How much a supply grew."""


def traces(g: State) -> list[Trace]:
    """Where cards went, all that a card did, and where each turn and round began."""
    found = []
    for number, entry in enumerate(g.log):
        key, seat, source = entry[:3]
        if source is None and key not in _ALWAYS:
            continue
        if key == "supply":
            supply, before, after = entry[3:6]
            found.append(Trace(number, key, seat, _id_of(source), supply, gain=after - before))
        else:
            places = entry[3:] if key in ("card", "leash", "event") else ()
            card, origin, target = [*map(_id_of, places), None, None, None][:3]
            found.append(Trace(number, key, seat, _id_of(source), card, origin, target))
    return found


def _id_of(thing: Any) -> str | None:
    if isinstance(thing, Secret):
        thing = thing.value
    if isinstance(thing, Pile):
        return thing.variable.id if thing.variable else "leash"
    return None if thing is None else str(thing.id)
