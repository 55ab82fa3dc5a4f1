"""Putting an event in play."""

from __future__ import annotations

from barkrules.engine.cards import Card
from barkrules.engine.hooks import announce, fire, read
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
    lying = cards_in(g, slot)
    if len(lying) != 1 or lying[0] is not event:
        discard(g, this, tuple(other for other in lying if other is not event))
        put(g, this, (event,), slot, None)
    g.log.append(("event", None, None, event))
    if g.live.hooks[_REVEAL] and fire(g, g.walkers[0], _REVEAL):
        return g.later(apply_event, event)
    return apply_event(g, event)


@resumable
def apply_event(g: State, event: Card, waiting: tuple[Walker, ...] | None = None) -> bool:
    if waiting is None:
        waiting = turn_order(g)
        if waiting[0].hooks[_REVERSED] and read(g, waiting[0], _REVERSED, ()):
            waiting = waiting[::-1]
    for w in waiting:
        if w.hooks[_APPLY] and announce(g, w, w.hooks[_APPLY], ()):
            return g.later(apply_event, event, waiting[waiting.index(w) + 1 :])
    if event.traits["instant"] and current_event(g) is event:
        discard(g, event, (event,))
    return False
