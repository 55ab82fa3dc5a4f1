"""Most hooks have no rule most of the time, and a flag says so quicker than an empty tuple does."""

from __future__ import annotations

from dataclasses import dataclass, field, fields
from functools import cache
from typing import Any


def _raised_by(names: str) -> Any:
    """Hooks, and phases for the offers that are made in them."""
    return field(metadata={"names": names.split()})


@dataclass(slots=True, frozen=True)
class Flags:
    """What a table has rules on."""

    before_roll: bool = _raised_by("turn.start roll.happens roll.start roll")
    face: bool = _raised_by("roll.face")
    roll_end: bool = _raised_by("roll.end")
    move_start: bool = _raised_by("move.start")
    manner: bool = _raised_by("move.short move.forced move.step move.step_cost")
    distance: bool = _raised_by("move.distance")
    speed: bool = _raised_by("dog.speed")
    cheap_moves: bool = _raised_by("move")
    """Offers that can be open without treats or coffee; so are `cheap_actions`."""
    move_end: bool = _raised_by("move.end")
    count: bool = _raised_by("action.count")
    terms: bool = _raised_by("action.take action.price")
    """A rule that is switched off raises it too."""
    leashes: bool = _raised_by("action.leashes")
    pleases: bool = _raised_by("action.pleases")
    cheap_actions: bool = _raised_by("action")
    taken: bool = _raised_by("action.taken")
    tracking: bool = _raised_by("track.steps track.ready track.late track.end track")
    slide: bool = _raised_by("track.slide")
    dealing: bool = _raised_by("deck.holds deck.draw")


BITS = {
    name: 1 << place for place, flag in enumerate(fields(Flags)) for name in flag.metadata["names"]
}


@cache
def flags_of(bits: int) -> Flags:
    return Flags(*(bool(bits >> place & 1) for place in range(len(fields(Flags)))))
