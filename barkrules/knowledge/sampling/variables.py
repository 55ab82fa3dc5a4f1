"""Dealing secret variables: each assignment that the log tells of is made again."""

from __future__ import annotations

from typing import Final

from barkrules.knowledge.sampling.guessing import Assignment, NoGuess, Scene, Texts
from barkrules.knowledge.sampling.seat_log import Change
from barkrules.knowledge.sight import UNTOLD
from barkrules.runtime.cards import Card, Value
from barkrules.runtime.chance import pick
from barkrules.runtime.state import State, detach
from barkrules.runtime.variables import load, room_for_log, store
from barkrules.runtime.walkers import Walk, Walker

_TRIES: Final = 8
_MOST_CHANGES: Final = 1_000
_TRIES_TO_AFFORD: Final = 64


def deal_variables(g: State, texts: Texts, changes: list[Change]) -> None:
    pasts: dict[tuple[int, Value], list[Change]] = {}
    gifts: dict[Change | None, int] = {}
    spare = _MOST_CHANGES
    for change in _that_count(texts, changes[-_MOST_CHANGES:]):
        past = pasts.setdefault((change.variable.index, change.owner), [])
        for _ in range(_TRIES_TO_AFFORD):
            if _make(g, texts, change, gifts) or not 0 < len(past) <= spare:
                break
            # What was paid must have been there, so the changes before it are guessed again.
            spare -= len(past)
            store(g, change.variable, change.owner, change.variable.default)
            for each in past:
                _make(g, texts, each, gifts)
        past.append(change)
    g.room = room_for_log(g)


def _ways(texts: Texts, change: Change) -> list[Assignment]:
    ways = texts.assignments(change.variable)
    if not isinstance(change.source, Card):
        return ways
    card = change.source.design.id
    own = [way for way in ways if way.routine.key.startswith((f"{card}#", f"{card}/"))]
    return own or [way for way in ways if way.routine.rule is None] or ways


def _that_count(texts: Texts, changes: list[Change]) -> list[Change]:
    """Without those that a later one has simply written over."""
    kept: list[Change] = []
    settled: set[tuple[int, Value]] = set()
    for change in reversed(changes):
        place = change.variable.index, change.owner
        if place not in settled:
            kept.append(change)
            is_known = change.owner is not UNTOLD
            if is_known and not any(
                way.builds_on_last for way in texts.assignments(change.variable)
            ):
                settled.add(place)
    return kept[::-1]


def _make(g: State, texts: Texts, change: Change, gifts: dict[Change | None, int]) -> bool:
    """False if it can only have been a payment, and its walker could not have made that."""
    variable, ways = change.variable, tuple(_ways(texts, change))
    found: tuple[Assignment, Value, Value] | None = None
    is_short = False
    for _ in range(_TRIES if ways else 0):
        way = pick(g, ways)
        scene = Scene(texts, g, way.routine, _given(g, change, way))
        try:
            owner = change.owner
            if owner is UNTOLD and way.owner is not None:
                owner = _key_of(scene.value_of(way.owner))
                if owner is None:
                    continue
            value = detach(scene.value_of(way.value))
            if way.verb == "pay" and not 0 < value <= load(g, variable, owner):
                is_short = True
                continue
            found = way, owner, value
            if scene.passes(way.guards):
                break
        except NoGuess:
            continue
    if found is None:
        return not is_short
    way, owner, value = found
    if way.verb != "assign":
        held: int = load(g, variable, owner)
        if way.verb == "give" and change.giver:
            value = held + gifts.get(change.giver, max(0, value))
        else:
            gifts[change] = max(0, min(value, held))
            value = held - gifts[change]
    if value is not None or variable.type.shape == "optional":
        store(g, variable, owner, value)
    return True


def _given(g: State, change: Change, way: Assignment) -> dict[str, Value]:
    given: dict[str, Value] = {}
    if change.variable.per == "walker" and way.owner is not None and way.owner.op == "local":
        given[way.owner.data.slot] = g.walkers[change.owner]
    if isinstance(change.source, Card) and way.routine.key.startswith(change.source.design.id):
        given["this"] = change.source
    return given


def _key_of(owner: Value) -> Value:
    if isinstance(owner, Walker):
        return owner.seat
    return owner.number if isinstance(owner, Walk) else owner
