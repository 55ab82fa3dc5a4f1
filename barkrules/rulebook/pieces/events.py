"""Putting an event in play."""

from __future__ import annotations

from typing import Final

from barkrules.rulebook.pieces.card_moves import discard, may_move, move
from barkrules.rulebook.pieces.piles import cards_in
from barkrules.runtime.cards import Card
from barkrules.runtime.dispatch import Hook, Listeners, announce, built_in, clear_up
from barkrules.runtime.lists import without
from barkrules.runtime.rule_index import enabled
from barkrules.runtime.state import State, seat_order
from barkrules.runtime.walkers import Walker
from barkrules.vocabulary.hooks import HOOKS, NUMBERS
from barkrules.vocabulary.types import PHASES

REVEAL: Final[Hook[None]] = built_in("event.reveal")
APPLY: Final[Hook[None]] = built_in("event.apply")
DONE: Final[Hook[None]] = built_in("event.done")
REVERSED: Final[Hook[bool]] = built_in("event.reversed")
AFFECTS: Final[Hook[bool]] = built_in("event.affects")

_PHASES: Final[dict[int, tuple[str, ...]]] = {
    NUMBERS[name]: (hook.phase,) if hook.phase else PHASES if hook.personal else ()
    for name, hook in HOOKS.items()
} | {APPLY.number: ()}


def current_event(g: State) -> Card | None:
    events: tuple[Card, ...] = g.variables[g.box.event_slot.index]
    return events[-1] if events else None


def reveal(g: State, this: Card | None, event: Card | None, is_cleared: bool = False) -> bool:
    if event is None:
        return False
    slot = g.box.event_slot
    lying = cards_in(g, slot)
    if len(lying) != 1 or lying[0] is not event:
        if not is_cleared:
            if g.box.moves_are_heard and event not in lying and not may_move(g, event, slot):
                return False
            if discard(g, this, without(g, lying, (event,))):
                return g.later(reveal, this, event, True)
        if move(g, this, (event,), slot):
            return g.later(announce_event, event)
    return announce_event(g, event)


def announce_event(g: State, event: Card) -> bool:
    if current_event(g) is not event:
        return False
    g.log.append(("event", None, None, event))
    if _fire(g, REVEAL, event, g.walkers[0]):
        return g.later(apply_event, event)
    return apply_event(g, event)


def _fire(g: State, moment: Hook[None], event: Card, w: Walker) -> bool:
    g.result, postings = True, w.rules.hooks[moment.number]
    return len(postings) > 0 and tell_of_event(g, event, w, Listeners(postings))


def tell_of_event(g: State, event: Card, w: Walker, listeners: Listeners) -> bool:
    """A moment lasts only while its event is the one in play, and until it is cancelled."""
    for done, posting in enumerate(listeners.postings):
        if not g.result or current_event(g) is not event:
            clear_up(g, w, listeners.postings[done:], ())
            break
        if posting.card is not event and _is_spent(g, posting.card):
            continue
        if announce(g, w, enabled(g, (posting,)), (), None):
            return g.later(tell_of_event, event, w, Listeners(listeners.postings[done + 1 :]))
    return False


def _is_spent(g: State, card: Card) -> bool:
    """An older event that has stayed in a built-in pile has been applied already."""
    pile = g.where.get(card)
    variable = None if pile is None else pile.variable
    return card.kind == "event" and variable is not None and variable.is_built_in


def apply_event(g: State, event: Card, waiting: tuple[Walker, ...] | None = None) -> bool:
    """An event that has been replaced or discarded meanwhile is applied no further."""
    if waiting is None:
        if not g.result:
            return current_event(g) is event and discard(g, event, (event,))
        waiting = seat_order(g)
        if REVERSED.read(g, waiting[0], ()):
            waiting = waiting[::-1]
    for w in waiting:
        if w.rules.hooks[APPLY.number] and _fire(g, APPLY, event, w):
            return g.later(apply_event, event, waiting[waiting.index(w) + 1 :])
    if event.traits["instant"] and current_event(g) is event and discard(g, event, (event,)):
        return g.later(finish_event, event)
    return finish_event(g, event)


def finish_event(g: State, event: Card) -> bool:
    w = g.walkers[0]
    return bool(w.rules.hooks[DONE.number] or event.about) and DONE.fire(g, w, (event,))


def matters_in(g: State, card: Card | None) -> tuple[str, ...]:
    if card is None:
        return ()
    if card.phases is None:
        card.phases = _phases_of(card)
    return card.phases


def _phases_of(card: Card) -> tuple[str, ...]:
    touched: set[str] = set()
    for rule in card.rules + card.shared_rules:
        touched.update(_PHASES.get(rule.hook, PHASES))
    for offer in card.offers:
        touched.update(offer.action.during)
    return tuple([phase for phase in PHASES if phase in touched])
