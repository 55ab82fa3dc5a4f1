"""Putting an event in play."""

from __future__ import annotations

from barkrules.engine.cards import Card
from barkrules.engine.hooks import fire, read
from barkrules.engine.piles import cards_in, discard, put
from barkrules.engine.state import State, Walker, resumable, turn_order
from barkrules.vocabulary.hooks import NUMBERS

_REVEAL, _APPLY = NUMBERS["event.reveal"], NUMBERS["event.apply"]
_REVERSED = NUMBERS["event.reversed"]


def current_event(g: State) -> Card | None:
    events = cards_in(g, g.rules.event_slot)
    return events[-1] if events else None


def reveal(g: State, this: Card, event: Card | None) -> bool:
    if event is None:
        return False
    slot = g.rules.event_slot
    if cards_in(g, slot) != (event,):
        discard(g, this, tuple(other for other in cards_in(g, slot) if other is not event))
        put(g, this, (event,), slot)
    g.log.append(("event", None, None, event))
    if fire(g, g.walkers[0], _REVEAL):
        return g.later(apply_event, event)
    return apply_event(g, event)


@resumable
def apply_event(g: State, event: Card, waiting: tuple[Walker, ...] | None = None) -> bool:
    if waiting is None:
        waiting = turn_order(g)
        if waiting[0].hooks[_REVERSED] and read(g, waiting[0], _REVERSED, ()):
            waiting = waiting[::-1]
    for done, w in enumerate(waiting, 1):
        if w.hooks[_APPLY] and fire(g, w, _APPLY):
            return g.later(apply_event, event, waiting[done:])
    if event.traits["instant"] and current_event(g) is event:
        discard(g, event, (event,))
    return False
