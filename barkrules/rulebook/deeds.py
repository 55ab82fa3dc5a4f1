"""Doing things by the usual rules. A walker's own choices and `perform` both come here."""

from __future__ import annotations

from typing import Final

from barkrules.rulebook.errands import (
    drop_off_obstacle,
    pick_up_obstacle,
    sources,
    to_treat,
)
from barkrules.rulebook.offers import (
    NOTHING,
    Waived,
    Weighing,
    actions_for,
    costs_of,
    deed_of,
    free_use,
    now,
    obstacle,
    offer_of,
    spend_actions,
)
from barkrules.rulebook.pieces.piles import show
from barkrules.rulebook.pieces.supplies import can_pay, pay
from barkrules.rulebook.pieces.tokens import TREATED, has_token
from barkrules.rulebook.pieces.walks import (
    GIVE_TREAT,
    drop_off,
    give_treats,
    pick_up,
    treat_costs,
    treatable,
)
from barkrules.runtime.board import Space
from barkrules.runtime.budget import FEW
from barkrules.runtime.cards import Action, Card, Dog, Offer, Pet
from barkrules.runtime.dispatch import Hook, built_in, deeper, hand_back_value, surface
from barkrules.runtime.lists import distinct
from barkrules.runtime.options import Option
from barkrules.runtime.places import Pile
from barkrules.runtime.questions import ask, count_decision, look_of, must_stop
from barkrules.runtime.rule_index import OFFERS
from barkrules.runtime.state import State
from barkrules.runtime.walkers import Walk, Walker
from barkrules.vocabulary.phrases import worded

CHOSEN: Final[Hook[None]] = built_in("action.chosen")
TAKEN: Final[Hook[None]] = built_in("action.taken")

_WHICH_DOG: Final = worded("prompt.dog")


def open_extras(g: State, w: Walker, phase: str) -> tuple[Option, ...]:
    """The open offers that cards make in a phase, and the treats that can be given."""
    options = []
    postings = w.rules.hooks[OFFERS[phase]]
    if len(postings) > FEW:
        g.spend(len(postings))
    looks: tuple[object, ...] = ()
    for posting in postings:
        offer = posting.offer
        if offer is None:
            # It stands in for an offer that the walker might have on a hidden card.
            posting.run(g, w)
        elif is_open(g, w, offer):
            if offer.card.copies:
                look = offer.action, look_of(g, offer.card)
                if look in looks:
                    continue
                looks += (look,)
            options.append(offer.option)
    may_pay = w.treats > 0 or w.rules.on_prices
    if may_pay and w.walks and phase in ("move", "action"):
        for pet in treatable(g, w):
            if may_treat(g, w, pet) and (
                not w.rules.on_prices or can_pay(g, None, treat_costs(g, w, (pet,)), w)
            ):
                options.append(_treat_option(pet))
    return distinct(tuple(options)) if w.effects else tuple(options)


def is_open(g: State, w: Walker, offer: Offer, known: Waived = NOTHING) -> bool:
    action = offer.action
    if (action.treats > w.treats or action.coffee > w.coffee) and not w.rules.on_terms:
        return False
    if action.actions and action.actions > actions_for(g, w, action):
        return False
    return obstacle(g, w, offer, known) is None


def offer_pause(g: State, w: Walker, go_on: Option) -> bool:
    """Before a phase that has no decision of its own, stop if any offer is open."""
    options = open_extras(g, w, g.phase) if w.rules.hooks[OFFERS[g.phase]] else ()
    if not options and not (g.box.must_stop and must_stop(g, w)):
        return False
    g.seat, g.options = w.seat, (*options, go_on)
    return True


def may_treat(g: State, w: Walker, pet: Pet) -> bool:
    return not has_token(g, pet, TREATED) and GIVE_TREAT.read(g, w, (pet, pet.dog))


def _treat_option(pet: Pet) -> Option:
    if pet.treat_option is None:
        label = worded("option.treat", {"pet": pet.id}, pet=pet.label)
        pet.treat_option = Option(f"treat:{pet.id}", label, "treat", pet.dog.id, pets=(pet.id,))
    return pet.treat_option


def take_extra(g: State, w: Walker, option: Option) -> bool:
    """Play any option but a Move and the end of a phase."""
    offer = g.box.offers.get(option.id)
    if offer is not None:
        spend_actions(g, w, offer.action)
        return _take(g, w, offer, NOTHING)
    dog = g.box.cards[option.card or ""]
    assert isinstance(dog, Dog)
    if option.kind == "treat":
        return give_treat(g, None, _pet_of(dog, option), w)
    action = g.box.pick_up if option.kind == "pick_up" else g.box.drop_off
    spend_actions(g, w, action)
    return _run_errand(g, w, action, dog, NOTHING)


def _pet_of(dog: Dog, option: Option) -> Pet:
    return dog.pets[[pet.id for pet in dog.pets].index(option.pets[0])]


def give_treat(g: State, this: Card | None, pet: Pet, w: Walker) -> bool:
    if pet not in w.pets or not may_treat(g, w, pet):
        return False
    costs = treat_costs(g, w, (pet,))
    if not can_pay(g, this, costs, w):
        return False
    count_decision(g)
    if pay(g, this, w, costs):
        return g.later(give_treats, w, (pet,))
    return give_treats(g, w, (pet,))


def _take(g: State, w: Walker, offer: Offer, waived: Waived) -> bool:
    action, card = offer.action, offer.card
    if card in g.known:
        show(g, card, (card,))
    g.log.append(("take", w.seat, card, action))
    if action.once is not None and not waived.limit:
        g.used[offer, w.seat, free_use(g, w, offer)] = now(g, action.once)
    count_decision(g)
    costs = costs_of(g, w, action, card, waived) if action.has_costs or w.rules.on_terms else ()
    if costs and pay(g, action, w, costs):
        return g.later(announce_choice, w, action, card, (), None)
    if w.rules.on_deeds:
        return announce_choice(g, w, action, card, (), None)
    return do_offer(g, w, action, card)


def _run_errand(g: State, w: Walker, action: Action, dog: Dog, waived: Waived) -> bool:
    count_decision(g)
    costs = costs_of(g, w, action, dog, waived) if action.has_costs or w.rules.on_terms else ()
    place = None
    treated: tuple[Pet, ...] = ()
    if action is g.box.pick_up:
        place, treated = g.where.get(dog), to_treat(g, w, dog, waived)
        costs += treat_costs(g, w, treated) if treated else ()
    if costs and pay(g, action, w, costs):
        return g.later(announce_choice, w, action, dog, treated, place)
    return announce_choice(g, w, action, dog, treated, place)


def announce_choice(
    g: State,
    w: Walker,
    action: Action,
    card: Card,
    treated: tuple[Pet, ...],
    place: Pile | None,
    is_heard: bool = False,
) -> bool:
    """`card` makes the offer, or is the dog of an errand, which must not have gone meanwhile."""
    if is_heard or w.rules.hooks[CHOSEN.number]:
        if not is_heard and CHOSEN.fire(g, w, deed_of(g, action, card)):
            return g.later(announce_choice, w, action, card, treated, place, True)
        if not g.result:
            return False
    if action is g.box.pick_up and isinstance(card, Dog):
        now_in = g.where.get(card)
        return (now_in is place or now_in == place) and do_pick_up(g, w, card, treated)
    if action is g.box.drop_off:
        walk = _walk_with(w, card)
        return walk is not None and do_drop_off(g, w, walk)
    return do_offer(g, w, action, card)


def _walk_with(w: Walker, dog: Card) -> Walk | None:
    for walk in w.walks:
        if walk.dog is dog:
            return walk
    return None


def do_pick_up(g: State, w: Walker, dog: Dog, treated: tuple[Pet, ...]) -> bool:
    if pick_up(g, None, w, dog, treated):
        return g.later(announce_action, w, g.box.pick_up, dog)
    return announce_action(g, w, g.box.pick_up, dog)


def do_drop_off(g: State, w: Walker, walk: Walk) -> bool:
    if drop_off(g, None, walk):
        return g.later(announce_action, w, g.box.drop_off, walk.dog)
    return announce_action(g, w, g.box.drop_off, walk.dog)


def do_offer(g: State, w: Walker, action: Action, card: Card) -> bool:
    do = action.do
    if do(g, w, card, ()):
        return g.later(announce_action, w, action, card)
    return w.rules.on_deeds and announce_action(g, w, action, card)


def announce_action(g: State, w: Walker, action: Action, card: Card | None = None) -> bool:
    """A save of format 1 names no card."""
    return w.rules.on_deeds and TAKEN.fire(
        g, w, (action, None, None) if card is None else deed_of(g, action, card)
    )


def _dogs_for(g: State, w: Walker, action: Action, dog: Dog | None, waived: Waived) -> list[Dog]:
    """The dogs, or the one that is named, for which an errand is possible."""
    if action is g.box.drop_off:
        walks = [walk for walk in w.walks if dog is None or walk.dog is dog]
        g.spend(len(w.walks))
        return [walk.dog for walk in walks if drop_off_obstacle(g, w, walk, waived) is None]
    dogs = sources(g, w) if dog is None else (dog,)
    g.spend(len(dogs) * (1 + len(w.pets)))
    return [each for each in dogs if pick_up_obstacle(g, w, each, waived) is None]


def can(
    g: State, action: Action, dog: Dog | None, waive: tuple[str, ...], at: Space | None, w: Walker
) -> bool:
    deed, home = (action, dog, w), w.space
    if deed in g.weighing:
        return False
    with Weighing(g, deed):
        w.space = at or home
        try:
            return _is_possible(g, w, action, dog, Waived(waive))
        finally:
            w.space = home


def _is_possible(g: State, w: Walker, action: Action, dog: Dog | None, waived: Waived) -> bool:
    if action is g.box.pick_up or action is g.box.drop_off:
        return len(_dogs_for(g, w, action, dog, waived)) > 0
    offer = offer_of(g, w, action)
    return dog is None and offer is not None and obstacle(g, w, offer, waived) is None


def perform(
    g: State,
    this: Card | None,
    action: Action,
    dog: Dog | None,
    waive: tuple[str, ...],
    at: Space | None,
    w: Walker,
) -> bool:
    """Leaves in `g.result` whether it was possible."""
    if not can(g, action, dog, waive, at, w):
        return hand_back_value(g, False)
    depth, offer, waived = deeper(g), None, Waived(waive)
    home, w.space = w.space, at or w.space
    if action is g.box.pick_up or action is g.box.drop_off:
        if ask(g, this, w, _WHICH_DOG, tuple(_dogs_for(g, w, action, dog, waived)), False):
            paused = g.later(run_chosen_errand, w, action, waive)
        else:
            paused = run_chosen_errand(g, w, action, waive)
    else:
        offer = offer_of(g, w, action)
        paused = offer is not None and _take(g, w, offer, waived)
    if paused:
        if at is not None:
            g.later(come_back, w, at, home)
        return g.later(surface, depth) and g.later(hand_back_value, True)
    if at is not None:
        come_back(g, w, at, home)
    return surface(g, depth) or hand_back_value(g, True)


def come_back(g: State, w: Walker, at: Space, home: Space) -> bool:
    """A walker whom the deed has moved on stays there."""
    if w.space is at:
        w.space = home
    return False


def run_chosen_errand(g: State, w: Walker, action: Action, waive: tuple[str, ...]) -> bool:
    return _run_errand(g, w, action, g.result, Waived(waive))
