"""Dealing secret variables: each assignment that the log tells of is made again."""

from __future__ import annotations

from typing import Final

from barkrules.knowledge.sampling.guessing import Assignment, NoGuess, Scene, Texts
from barkrules.knowledge.sampling.seat_log import Change
from barkrules.knowledge.sight import UNTOLD
from barkrules.runtime.cards import Card, Value
from barkrules.runtime.chance import pick
from barkrules.runtime.state import State, detach
from barkrules.runtime.variables import room_for_log, store
from barkrules.runtime.walkers import Walk, Walker

_TRIES: Final = 8
_MOST_CHANGES: Final = 1_000


def deal_variables(g: State, texts: Texts, changes: list[Change]) -> None:
    for change in _that_count(texts, changes[-_MOST_CHANGES:]):
        ways = texts.assignments(change.variable)
        source = change.source
        if isinstance(source, Card):
            card = source.design.id
            own = [way for way in ways if way.routine.key.startswith((f"{card}#", f"{card}/"))]
            ways = own or [way for way in ways if way.routine.rule is None] or ways
        if ways:
            _assign(g, texts, change, tuple(ways))
    g.room = room_for_log(g)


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


def _assign(g: State, texts: Texts, change: Change, ways: tuple[Assignment, ...]) -> None:
    found: tuple[Value, Value] | None = None
    for _ in range(_TRIES):
        way = pick(g, ways)
        scene = Scene(texts, g, way.routine, _given(g, change, way))
        try:
            owner = change.owner
            if owner is UNTOLD and way.owner is not None:
                owner = _key_of(scene.value_of(way.owner))
                if owner is None:
                    continue
            found = owner, detach(scene.value_of(way.value))
            if scene.passes(way.guards):
                break
        except NoGuess:
            continue
    if found is not None and (found[1] is not None or change.variable.type.shape == "optional"):
        store(g, change.variable, found[0], found[1])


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
