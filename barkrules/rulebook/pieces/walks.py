"""Dogs on leashes: their speed and compatibility, and how walks start and end."""

from __future__ import annotations

from typing import Final

from barkrules.rulebook.pieces.card_moves import announce_moves, places_of
from barkrules.rulebook.pieces.piles import free_leash, lift
from barkrules.rulebook.pieces.supplies import Amounts, set_supply
from barkrules.rulebook.pieces.tokens import TREATED, bonus_tokens, has_token, set_tokens
from barkrules.runtime.budget import FEW
from barkrules.runtime.cards import Card, Dog, Pet
from barkrules.runtime.dispatch import Hook, News, built_in, fire_all, hand_back_value
from barkrules.runtime.lists import distinct
from barkrules.runtime.live_cards import recount, recount_hand, rules_with_dogs
from barkrules.runtime.places import Pile
from barkrules.runtime.state import EVERYONE, State
from barkrules.runtime.walkers import Walk, Walker

FREE_SPEED: Final = 4
"""A walker's own pace, without dogs."""


def is_picky(g: State, w: Walker, pet: Pet, dog: Dog) -> bool:
    start = not has_token(g, pet, TREATED)
    return PICKY.settle(g, w, start, (pet, dog)) if w.rules.hooks[PICKY.number] else start


def dog_speed(g: State, w: Walker, walk: Walk, dog: Dog) -> int:
    start = dog.speed
    return SPEED.settle(g, w, start, (walk, dog)) if w.rules.hooks[SPEED.number] else start


def dog_length(g: State, w: Walker, walk: Walk, dog: Dog) -> int:
    start = dog.length
    return LENGTH.settle(g, w, start, (walk, dog)) if w.rules.hooks[LENGTH.number] else start


def dog_pay(g: State, w: Walker, walk: Walk, dog: Dog) -> int:
    start = max(0, dog.pay)
    return PAY.settle(g, w, start, (walk, dog)) if w.rules.hooks[PAY.number] else start


def dog_tips(g: State, w: Walker, walk: Walk, dog: Dog) -> int:
    start = bonus_tokens(g, walk)
    return TIPS.settle(g, w, start, (walk, dog)) if w.rules.hooks[TIPS.number] else start


PICKY: Final[Hook[bool]] = built_in("dog.picky", is_picky)
SPEED: Final[Hook[int]] = built_in("dog.speed", dog_speed)
LENGTH: Final[Hook[int]] = built_in("dog.length", dog_length)
PAY: Final[Hook[int]] = built_in("dog.pay", dog_pay)
TIPS: Final[Hook[int]] = built_in("dog.tips", dog_tips)
LEASHES: Final[Hook[int]] = built_in("action.leashes")
GIVE_TREAT: Final[Hook[bool]] = built_in("treat.give")
TREAT_PRICE: Final[Hook[int]] = built_in("treat.price")
WALK_LEAVE: Final[Hook[bool]] = built_in("walk.leave")
SET_ASIDE: Final[Hook[None]] = built_in("walk.set_aside")
HANDED_OVER: Final[Hook[None]] = built_in("walk.handed_over")
TREAT_GIVEN: Final[Hook[None]] = built_in("treat.given")
PICKED_UP: Final[Hook[None]] = built_in("action.pick_up")
DROPPED_OFF: Final[Hook[None]] = built_in("action.drop_off")


def delivered(g: State, w: Walker) -> tuple[Dog, ...]:
    if not w.finished:
        return ()
    g.spend(len(w.finished))
    return tuple([walk.dog for walk in w.finished])


def delivered_pets(g: State, w: Walker) -> tuple[Pet, ...]:
    return tuple([pet for dog in delivered(g, w) for pet in dog.pets])


def walking_speed(g: State, w: Walker) -> int:
    """The slowest untreated card sets the pace. Treated ones never hold a walker back."""
    if len(w.walks) > FEW:
        g.spend(len(w.walks))
    slowest, fastest = -1, FREE_SPEED
    for walk in w.walks:
        speed = dog_speed(g, w, walk, walk.dog)
        if has_token(g, walk.dog.pets[0], TREATED):
            fastest = max(fastest, speed)
        elif slowest < 0 or speed < slowest:
            slowest = speed
    return fastest if slowest < 0 else slowest


def treatable(g: State, w: Walker) -> list[Pet]:
    """The pets with something for a treat to lift. A card's speed belongs to its first pet."""
    speeds, pace, pets = [], FREE_SPEED, []
    for walk in w.walks:
        speeds.append(dog_speed(g, w, walk, walk.dog))
        pace = speeds[-1] if speeds[-1] > pace else pace
    for place, dog in enumerate(w.dogs):
        for pet in dog.pets:
            is_slow = pet is dog.pets[0] and speeds[place] < pace
            if (pet.solo or pet.avoids or is_slow) and not has_token(g, pet, TREATED):
                pets.append(pet)
    return pets


def objectors(g: State, w: Walker, dog: Dog, company: tuple[Dog, ...]) -> tuple[Pet, ...]:
    """The pets, new or already there, that mind a dog joining some others."""
    objecting: tuple[Pet, ...] = ()
    for pet in dog.picky_pets:
        if _minds(g, w, pet, company) and is_picky(g, w, pet, dog):
            objecting += (pet,)
    for other in company:
        for pet in other.picky_pets:
            if _minds(g, w, pet, (dog,)) and is_picky(g, w, pet, other):
                objecting += (pet,)
    return objecting


def _minds(g: State, w: Walker, pet: Pet, dogs: tuple[Dog, ...]) -> bool:
    for dog in dogs:
        for other in dog.pets:
            if pet.solo:
                return True
            hook = g.box.pet_size
            if (other.size if hook is None else hook.read(g, w, (other,))) in pet.avoids:
                return True
    return False


def compatible(g: State, dogs: tuple[Dog, ...], w: Walker) -> bool:
    dogs = distinct(dogs)
    g.spend(len(dogs) * len(dogs))
    rules, w.rules = w.rules, rules_with_dogs(g, w, dogs)
    try:
        return not any(objectors(g, w, dog, dogs[:at]) for at, dog in enumerate(dogs))
    finally:
        w.rules = rules


def is_picky_with_a_treat(g: State, w: Walker, pet: Pet) -> bool:
    if not w.rules.hooks[PICKY.number]:
        return False
    tokens = g.tokens
    g.tokens = tokens | {pet: tokens.get(pet, 0) | TREATED}
    try:
        return is_picky(g, w, pet, pet.dog)
    finally:
        g.tokens = tokens


def treat_costs(g: State, w: Walker, pets: tuple[Pet, ...]) -> Amounts:
    """What it costs to give each of some pets a treat now."""
    if not w.rules.on_prices:
        return (("treats", len(pets)),)
    amount = 0
    for number, pet in enumerate(pets, next_treat(g, w)):
        amount += TREAT_PRICE.read(g, w, (pet, pet.dog, number))
    return (("treats", amount),)


def next_treat(g: State, w: Walker) -> int:
    """Its number among those that the walker has given since the turn, or the round, began."""
    number = 1
    for entry in reversed(g.log) if w.rules.hooks[TREAT_PRICE.number] else ():
        if entry[0] in ("turn", "round"):
            break
        g.spend(1)
        # A token that card text puts on has that card as its source.
        if entry[:3] == ("token", w.seat, None) and entry[4:] == ("treated", True):
            number += 1
    return number


def give_treats(g: State, w: Walker, pets: tuple[Pet, ...]) -> bool:
    """They have been paid for."""
    set_tokens(g, None, pets, "treated")
    return announce_treats(g, w, pets)


def announce_treats(g: State, w: Walker, pets: tuple[Pet, ...]) -> bool:
    for done, pet in enumerate(pets):
        if TREAT_GIVEN.fire(g, w, (pet, pet.dog)):
            return g.later(announce_treats, w, pets[done + 1 :])
    return False


def start_walk(g: State, this: Card | None, w: Walker, dog: Dog) -> bool:
    """Put a dog on a leash, firing nothing. True if it came from the market."""
    source = g.cite(this)
    if g.knowers(dog) != EVERYONE:
        g.sealed = g.decisions
    origin = lift(g, dog)
    walk = Walk(len(g.walks), w.seat, dog, g.round)
    g.walks.append(walk)
    g.where[dog] = Pile(None, walk.number)
    _lead(g, w, walk)
    g.note(("leash", w.seat, source, dog, origin))
    if isinstance(origin, Pile) and origin.is_live:
        recount(g)
    elif dog.has_live_rules:
        recount_hand(g, w)
    walk.length = dog_length(g, w, walk, dog)
    walk.late_at = 2 * walk.length
    return isinstance(origin, Pile) and origin.is_market


def _lead(g: State, w: Walker, walk: Walk) -> None:
    walk.seat, walk.slot = w.seat, 1
    if w.walks:
        g.spend(len(w.walks))
        taken = {other.slot for other in w.walks}
        while walk.slot in taken:
            walk.slot += 1
    w.hold((*w.walks, walk))


def set_aside(g: State, this: Card | None, walk: Walk | None) -> bool:
    if walk is None or walk.number in g.loose or not _may_leave(g, walk):
        return False
    _unleash(g, walk)
    g.loose += (walk.number,)
    g.note(("aside", walk.seat, this, walk.dog))
    return SET_ASIDE.fire(g, g.walkers[walk.seat], (walk, walk.dog))


def _may_leave(g: State, walk: Walk) -> bool:
    w = g.walkers[walk.seat]
    return walk.ended is None and (walk not in w.walks or WALK_LEAVE.read(g, w, (walk, walk.dog)))


def _unleash(g: State, walk: Walk) -> None:
    w = g.walkers[walk.seat]
    was_walked = walk in w.walks
    free_leash(g, w, walk)
    recount_hand(g, w)
    # In an exchange by `hand_over`, the first dog found no leash free, and now gets this one.
    last = w.walks[-1] if was_walked and w.walks else walk
    if last.slot > walk.slot and last.slot > LEASHES.read(g, w, ()):
        last.slot = walk.slot


def hand_over(g: State, this: Card | None, walk: Walk, w: Walker) -> bool:
    if walk in w.walks or not _may_leave(g, walk):
        return False
    giver = g.walkers[walk.seat]
    _unleash(g, walk)
    _take_over(g, this, walk, w)
    return HANDED_OVER.fire(g, w, (walk, walk.dog, giver))


def swap_walks(g: State, this: Card | None, one: Walk | None, other: Walk | None) -> bool:
    """Leaves in `g.result` whether they changed hands."""
    if one is None or other is None or one.seat == other.seat:
        return hand_back_value(g, False)
    if not all(each.number not in g.loose and _may_leave(g, each) for each in (one, other)):
        return hand_back_value(g, False)
    first, second = g.walkers[one.seat], g.walkers[other.seat]
    _unleash(g, one)
    _unleash(g, other)
    news: News = ()
    for walk, giver, taker in ((one, first, second), (other, second, first)):
        _take_over(g, this, walk, taker)
        news += ((HANDED_OVER.name, taker, (walk, walk.dog, giver), None),)
    return g.later(hand_back_value, True) if fire_all(g, news) else hand_back_value(g, True)


def _take_over(g: State, this: Card | None, walk: Walk, w: Walker) -> None:
    _lead(g, w, walk)
    recount_hand(g, w)
    g.note(("hand_over", w.seat, this, walk.dog))


def walk_of(g: State, dog: Dog) -> Walk | None:
    pile = g.where.get(dog)
    return g.walks[pile.owner] if pile is not None and pile.variable is None else None


def loose_walks(g: State) -> tuple[Walk, ...]:
    g.spend(len(g.loose))
    return tuple([g.walks[number] for number in g.loose])


def leash(g: State, this: Card | None, w: Walker, dog: Dog) -> bool:
    before = places_of(g, (dog,))
    return announce_moves(g, (dog,), before, start_walk(g, this, w, dog))


def pick_up(
    g: State, this: Card | None, w: Walker, dog: Dog, treated: tuple[Pet, ...] = ()
) -> bool:
    before = places_of(g, (dog,))
    from_market = start_walk(g, this, w, dog)
    walk = w.walks[-1]
    if treated and give_treats(g, w, treated):
        return g.later(announce_pick_up, w, walk, from_market, before)
    return announce_pick_up(g, w, walk, from_market, before)


def announce_pick_up(
    g: State, w: Walker, walk: Walk, from_market: bool, before: tuple[Pile | None, ...] = ()
) -> bool:
    if announce_moves(g, (walk.dog,), before, from_market):
        return g.later(announce_pick_up, w, walk, False)
    return PICKED_UP.fire(g, w, (walk, walk.dog))


def drop_off(g: State, this: Card | None, walk: Walk) -> bool:
    if walk.ended is not None:
        return False
    w, dog = g.walkers[walk.seat], walk.dog
    fee = dog_pay(g, w, walk, dog)
    tips = 0 if walk.late else dog_tips(g, w, walk, dog)
    walk.pay, walk.ended = fee, g.round
    w.finished += (walk,)
    g.log.append(("drop_off", w.seat, g.cite(this), dog, fee))
    if set_supply(g, dog, w, "tips", w.tips + tips, "delivery"):
        return g.later(announce_drop_off, w, walk)
    return announce_drop_off(g, w, walk)


def announce_drop_off(g: State, w: Walker, walk: Walk) -> bool:
    if DROPPED_OFF.fire(g, w, (walk, walk.dog)):
        return g.later(clear_slot, w, walk)
    return clear_slot(g, w, walk)


def clear_slot(g: State, w: Walker, walk: Walk) -> bool:
    free_leash(g, w, walk)
    if walk.dog.has_live_rules:
        recount_hand(g, w)
    return False
