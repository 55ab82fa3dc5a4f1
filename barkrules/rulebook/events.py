"""Putting an event in play."""

from __future__ import annotations

from typing import Final

from barkrules.rulebook.piles import cards_in, discard, put
from barkrules.runtime.cards import Card
from barkrules.runtime.dispatch import Hook, built_in
from barkrules.runtime.lists import without
from barkrules.runtime.state import State, seat_order
from barkrules.runtime.walkers import Walker

REVEAL: Final[Hook[None]] = built_in("event.reveal")
APPLY: Final[Hook[None]] = built_in("event.apply")
REVERSED: Final[Hook[bool]] = built_in("event.reversed")
AFFECTS: Final[Hook[bool]] = built_in("event.affects")


def current_event(g: State) -> Card | None:
    events = cards_in(g, g.box.event_slot)
    return events[-1] if events else None


def reveal(g: State, this: Card | None, event: Card | None) -> bool:
    if event is None:
        return False
    lying = cards_in(g, g.box.event_slot)
    if len(lying) != 1 or lying[0] is not event:
        discard(g, this, without(g, lying, (event,)))
        put(g, this, (event,), g.box.event_slot)
    g.log.append(("event", None, None, event))
    if REVEAL.fire(g, g.walkers[0], ()):
        return g.later(apply_event, event)
    return apply_event(g, event)


def apply_event(g: State, event: Card, waiting: tuple[Walker, ...] | None = None) -> bool:
    if waiting is None:
        waiting = seat_order(g)
        if REVERSED.read(g, waiting[0], ()):
            waiting = waiting[::-1]
    for done, w in enumerate(waiting):
        if w.hooks[APPLY.number] and APPLY.fire(g, w, ()):
            return g.later(apply_event, event, waiting[done + 1 :])
    if event.traits["instant"] and current_event(g) is event:
        discard(g, event, (event,))
    return False
