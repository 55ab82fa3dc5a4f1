"""The steps of the engine that a frame can hold, with the types of their arguments.

Saves name them, so none may be renamed. A test compares this table with the calls of `later`, and
with the steps' annotations, which a compiled build does not keep.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from barkrules.rulebook import (
    action,
    day,
    decks,
    events,
    move,
    offers,
    roll,
    supplies,
    track,
    walks,
)
from barkrules.runtime import chance, dispatch
from barkrules.runtime.cards import Action, Card, Die, Dog, Pet
from barkrules.runtime.dispatch import Listeners
from barkrules.runtime.places import Deck, Pile
from barkrules.runtime.walkers import Walk, Walker

_THIS, _GIVEN, _PETS, _CARDS = Card | None, tuple[Any, ...], tuple[Pet, ...], tuple[Card, ...]

ARGUMENTS: dict[Callable[..., bool], tuple[Any, ...]] = {
    action.do_drop_off: (Walker, Walk),
    action.do_pick_up: (Walker, Dog, _PETS),
    action.offer_actions: (Walker,),
    chance.note_random: (_THIS,),
    day.end_game: (),
    day.end_round: (),
    day.finish_set_up: (),
    day.set_up: (),
    decks.draw: (_THIS, Deck, Pile, int, _CARDS, bool, bool),
    decks.hand_back: (_CARDS,),
    decks.peek: (_THIS, Deck, int, Walker, bool),
    dispatch.fire_each: (Walker, tuple[tuple[str, _GIVEN], ...]),  # type: ignore[valid-type]
    dispatch.tell: (Walker, Listeners, _GIVEN, int),
    events.apply_event: (Card, tuple[Walker, ...] | None),
    move.offer_move: (Walker,),
    offers.announce_action: (Walker, Action),
    offers.do_offer: (Walker, Action, Card),
    roll.offer_roll: (Walker, int, Die | None),
    supplies.pay: (_THIS, Walker, tuple[tuple[str, int], ...]),
    track.end_track: (Walker,),
    track.offer_track: (Walker, bool),
    walks.announce_drop_off: (Walker, Walk),
    walks.announce_pick_up: (Walker, Walk, bool),
    walks.announce_treats: (Walker, _PETS),
    walks.clear_slot: (Walker, Walk),
}
STEPS = {step.__name__: step for step in ARGUMENTS}

PHASE_DECISIONS: dict[str, Callable[..., bool]] = {
    "roll": roll.offer_roll,
    "move": move.offer_move,
    "action": action.offer_actions,
    "track": track.offer_track,
}
"""Each puts its phase's own decision again, from the position alone."""
