"""The steps of the engine that a frame can hold, with the types of their arguments.

Saves name them, so none may be renamed. A test compares this table with the calls of `later`, and
with the steps' annotations, which a compiled build does not keep.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from barkrules.rulebook import action, day, deeds, move, roll, track
from barkrules.rulebook.pieces import decks, events, supplies, walks
from barkrules.runtime import chance, dispatch
from barkrules.runtime.board import Space, Step
from barkrules.runtime.cards import Action, Card, Die, Dog, Pet
from barkrules.runtime.dispatch import Listeners, News
from barkrules.runtime.places import Deck, Pile, Variable
from barkrules.runtime.walkers import Walk, Walker

_THIS, _GIVEN, _PETS, _CARDS = Card | None, tuple[Any, ...], tuple[Pet, ...], tuple[Card, ...]
_AMOUNTS, _WHO = tuple[tuple[str | Variable, int], ...], Walker | None

ARGUMENTS: dict[Callable[..., bool], tuple[Any, ...]] = {
    action.begin_actions: (Walker,),
    action.go_on_acting: (Walker,),
    action.offer_actions: (Walker,),
    chance.note_random: (_THIS,),
    day.end_game: (),
    day.end_round: (),
    day.finish_set_up: (),
    day.set_up: (),
    decks.draw: (_THIS, Deck, Pile, int, _CARDS, bool, bool),
    decks.hand_back: (_CARDS,),
    decks.mix_decks: (_THIS, tuple[Deck, ...]),
    decks.peek: (_THIS, Deck, int, Walker, bool),
    deeds.announce_action: (Walker, Action, _THIS),
    deeds.announce_choice: (Walker, Action, Card, _PETS, Pile | None, bool),
    deeds.come_back: (Walker, Space, Space),
    deeds.do_drop_off: (Walker, Walk),
    deeds.do_offer: (Walker, Action, Card),
    deeds.do_pick_up: (Walker, Dog, _PETS),
    deeds.run_chosen_errand: (Walker, Action, tuple[str, ...]),
    dispatch.fire_all: (News,),
    dispatch.fire_each: (Walker, tuple[tuple[str, _GIVEN], ...]),  # type: ignore[valid-type]
    dispatch.hand_back_value: (Any,),
    dispatch.surface: (int,),
    dispatch.tell: (Walker, Listeners, _GIVEN, int),
    events.announce_event: (Card,),
    events.apply_event: (Card, tuple[Walker, ...] | None),
    events.finish_event: (Card,),
    events.reveal: (_THIS, _THIS, bool),
    events.tell_of_event: (Card, Walker, Listeners),
    move.offer_move: (Walker,),
    move.take_route: (Walker, tuple[str, ...], tuple[tuple[Step, ...], ...], _THIS, bool),
    move.take_steps: (Walker, Space, tuple[Step, ...], int, _THIS, bool, bool),
    move.travel: (_THIS, int, Walker, bool),
    roll.offer_roll: (Walker, int, Die | None),
    roll.reroll: (_THIS, Die | None, bool),
    roll.show_roll: (Walker, Listeners),
    roll.take_effect: (Walker, bool),
    supplies.change_supply: (_THIS, Walker, str, int, str, _WHO),
    supplies.give: (_THIS, Walker, _AMOUNTS, Walker, tuple[bool, ...], bool, _WHO),
    supplies.pay: (_THIS, Walker, _AMOUNTS, tuple[int, ...], bool, _WHO),
    supplies.receive: (_THIS, Walker, _AMOUNTS, Walker, bool),
    track.end_track: (Walker,),
    track.end_turn: (Walker,),
    track.offer_track: (Walker, bool),
    walks.announce_drop_off: (Walker, Walk),
    walks.announce_pick_up: (Walker, Walk, bool, tuple[Pile | None, ...]),
    walks.announce_treats: (Walker, _PETS),
    walks.clear_slot: (Walker, Walk),
    walks.give_treats: (Walker, _PETS),
}
STEPS = {step.__name__: step for step in ARGUMENTS}

PHASE_DECISIONS: dict[str, Callable[..., bool]] = {
    "roll": roll.offer_roll,
    "move": move.offer_move,
    "action": action.offer_actions,
    "track": track.offer_track,
}
"""Each puts its phase's own decision again, from the position alone."""
