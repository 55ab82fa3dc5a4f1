"""Whether a walker can pick a dog up or drop one off, and if not, why."""

from __future__ import annotations

from typing import Final

from barkrules.rulebook.offers import NOTHING, USEFUL, Waived, terms_obstacle
from barkrules.rulebook.pieces.card_moves import may_move
from barkrules.rulebook.pieces.piles import cards_in
from barkrules.rulebook.pieces.supplies import can_pay
from barkrules.rulebook.pieces.walks import (
    GIVE_TREAT,
    LEASHES,
    compatible,
    is_picky_with_a_treat,
    objectors,
    treat_costs,
)
from barkrules.runtime.cards import Action, Dog, Pet, Value
from barkrules.runtime.dispatch import Hook, built_in
from barkrules.runtime.lists import distinct, without
from barkrules.runtime.live_cards import rules_with_dogs
from barkrules.runtime.options import Option
from barkrules.runtime.state import State
from barkrules.runtime.walkers import Walk, Walker
from barkrules.vocabulary.phrases import listed, worded


def sources(g: State, w: Walker) -> tuple[Value, ...]:
    start = cards_in(g, g.box.market)
    return distinct(SOURCES.settle(g, w, start, ())) if w.rules.hooks[SOURCES.number] else start


def is_at_home(g: State, w: Walker, dog: Dog) -> bool:
    start = dog.home is w.space.neighborhood
    return AT_HOME.settle(g, w, start, (dog,)) if w.rules.hooks[AT_HOME.number] else start


def is_due(g: State, w: Walker, walk: Walk, dog: Dog) -> bool:
    start = walk.ready and (walk.flipped != g.turn or g.walker is None)
    return DUE.settle(g, w, start, (walk, dog)) if w.rules.hooks[DUE.number] else start


SLOTS: Final[Hook[int]] = built_in("action.slots")
AVAILABLE: Final[Hook[bool]] = built_in("dog.available")
SOURCES: Final[Hook[tuple[Value, ...]]] = built_in("pick_up.sources", sources)
AT_HOME: Final[Hook[bool]] = built_in("dog.here", is_at_home)
DUE: Final[Hook[bool]] = built_in("dog.due", is_due)


def to_treat(g: State, w: Walker, dog: Dog, waived: Waived = NOTHING) -> tuple[Pet, ...]:
    """The pets that need a treat before a dog can join."""
    if not w.dogs or waived.fuss:
        return ()
    pets = objectors(g, w, dog, w.dogs)
    return without(g, pets, dog.pets) if waived.own_fuss else pets


def _errand_obstacle(g: State, w: Walker, action: Action, dog: Dog, waived: Waived) -> str | None:
    reason = terms_obstacle(g, w, action, dog, waived)
    if reason is None and w.rules.hooks[USEFUL.number] and not USEFUL.read(g, w, (action,)):
        return "useless"
    return reason


def pick_up_obstacle(g: State, w: Walker, dog: Dog, waived: Waived = NOTHING) -> str | None:
    if not waived.source and dog not in sources(g, w):
        return "not_in_market"
    if not waived.place and not is_at_home(g, w, dog):
        return "not_at_home"
    action = g.box.pick_up
    if (w.rules.on_terms or action.has_costs) and (
        reason := _errand_obstacle(g, w, action, dog, waived)
    ):
        return reason
    if not waived.room:
        if len(w.walks) >= (LEASHES.read(g, w, ()) if w.rules.on_room else LEASHES.usual):
            return "leashes"
        slots = SLOTS.read(g, w, ()) if w.rules.on_room else SLOTS.usual
        if len(w.pets) + len(dog.pets) > slots:
            return "slots"
    is_ruled = dog.about or w.rules.hooks[AVAILABLE.number]
    if dog in w.dogs or (is_ruled and not AVAILABLE.read(g, w, (dog,))):
        return "unavailable"
    if g.box.moves_are_heard and not may_move(g, dog, None):
        return "held_back"
    if treated := to_treat(g, w, dog, waived):
        for pet in treated:
            if is_picky_with_a_treat(g, w, pet) or not GIVE_TREAT.read(g, w, (pet, pet.dog)):
                return "stubborn"
        if not can_pay(g, g.box.pick_up, treat_costs(g, w, treated), w):
            return "picky"
    return None


def can_walk(g: State, dogs: tuple[Dog, ...], w: Walker) -> bool:
    dogs = distinct(dogs)
    rules, w.rules = w.rules, rules_with_dogs(g, w, dogs)
    try:
        leashes, slots = LEASHES.read(g, w, ()), SLOTS.read(g, w, ())
    finally:
        w.rules = rules
    pets = sum([len(dog.pets) for dog in dogs])
    return len(dogs) <= leashes and pets <= slots and compatible(g, dogs, w)


def drop_off_obstacle(g: State, w: Walker, walk: Walk, waived: Waived = NOTHING) -> str | None:
    if walk.ended is not None:
        return "not_walked"
    if not waived.limit and not is_due(g, w, walk, walk.dog):
        return "not_due"
    if not waived.place and not is_at_home(g, w, walk.dog):
        return "not_at_home"
    action = g.box.drop_off
    is_ruled = w.rules.on_terms or action.has_costs
    return _errand_obstacle(g, w, action, walk.dog, waived) if is_ruled else None


def pick_up_option(dog: Dog, treated: tuple[Pet, ...]) -> Option:
    option = dog.pick_up_option
    if option is None:
        label = worded("option.pick_up", {"card": dog.id}, card=dog.label)
        option = dog.pick_up_option = Option(f"pick_up:{dog.id}", label, "pick_up", dog.id)
    if not treated:
        return option
    label = worded(
        "option.pick_up_treating",
        {"card": dog.id, "treats": len(treated)},
        card=dog.label,
        pets=listed([pet.label for pet in treated], "list.and"),
    )
    return option._replace(label=label, pets=tuple(pet.id for pet in treated))


def drop_off_option(dog: Dog) -> Option:
    if dog.drop_off_option is None:
        label = worded("option.drop_off", {"card": dog.id}, card=dog.label)
        dog.drop_off_option = Option(f"drop_off:{dog.id}", label, "drop_off", dog.id)
    return dog.drop_off_option
