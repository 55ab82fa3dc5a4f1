"""Dogs on leashes: their tokens, speed and compatibility, and how walks start and end."""

from __future__ import annotations

from barkrules.engine.cards import Card, Dog, Pet
from barkrules.engine.hooks import fire, settle
from barkrules.engine.live import recount, recount_hand
from barkrules.engine.piles import announce_market, free_leash, knowers, lift
from barkrules.engine.state import EVERYONE, FEW_WALKS, FREE_SPEED, State, Walk, Walker, resumable
from barkrules.engine.supplies import pay, set_supply
from barkrules.engine.values import handled
from barkrules.engine.variables import Pile, check_storage, leash_of
from barkrules.vocabulary.hooks import NUMBERS

_PLEASES, _PICKY, _TREATED = NUMBERS["action.pleases"], NUMBERS["dog.picky"], NUMBERS["treat.given"]
_SPEED, _LENGTH = NUMBERS["dog.speed"], NUMBERS["dog.length"]
_PAY, _TIPS = NUMBERS["dog.pay"], NUMBERS["dog.tips"]
_PICK_UP, _DROP_OFF = NUMBERS["action.pick_up"], NUMBERS["action.drop_off"]


def dogs_of(g: State, walks: tuple[Walk, ...]) -> tuple[Dog, ...]:
    dogs = []
    for walk in walks:
        dogs.append(walk.dog)
    return handled(g, tuple(dogs))


def pets_of(g: State, walks: tuple[Walk, ...]) -> tuple[Pet, ...]:
    pets: list[Pet] = []
    for walk in walks:
        pets += walk.dog.pets
    return handled(g, tuple(pets))


def set_token(g: State, this: Card | None, pet: Pet, token: str, present: bool) -> bool:
    return mark(g, this, (pet,), token, present)


def mark(
    g: State, this: Card | None, pets: tuple[Pet, ...], token: str, present: bool = True
) -> bool:
    """Only a pet on a leash has room for tokens."""
    holders: set[Pet] = getattr(g, token)
    for pet in pets:
        leash = g.where.get(pet.dog)
        if leash is not None and leash.variable is None and (pet in holders) is not present:
            walk = g.walks[leash.owner]
            if walk.ended is None:
                if present:
                    holders.add(pet)
                else:
                    holders.remove(pet)
                source = g.cite(this) if this in g.known else this
                g.log.append(("token", walk.seat, source, pet, token, present))
    if len(g.log) > g.room:
        check_storage(g)
    return False


def bonus_tokens(g: State, walk: Walk) -> int:
    tokens = 0
    for pet in walk.dog.pets:
        tokens += (pet in g.pooped) + (pet in g.photographed) + (pet in g.happy)
    return tokens


def pleased_by(g: State, w: Walker, activity: Card) -> tuple[Pet, ...]:
    if w.leashed > FEW_WALKS:
        g.spend(len(w.pets) * (1 + (len(w.pets) >> 6)))
    pleased: tuple[Pet, ...] = ()
    for pet in w.pets:
        if pet not in g.happy:
            likes = pet.likes is activity
            if settle(g, w, _PLEASES, likes, (pet, pet.dog, activity)) if w.has.pleases else likes:
                pleased += (pet,)
    return pleased


def please(g: State, this: Card, w: Walker, activity: Card) -> bool:
    return mark(g, this, pleased_by(g, w, activity), "happy")


def _speed_of(g: State, w: Walker, walk: Walk) -> int:
    dog = walk.dog
    return settle(g, w, _SPEED, dog.speed, (walk, dog)) if w.has.speed else dog.speed


def walking_speed(g: State, w: Walker) -> int:
    """The slowest untreated card sets the pace. Treated ones never hold a walker back."""
    if w.leashed > FEW_WALKS:
        g.spend(w.leashed)
    slowest = None
    fastest = FREE_SPEED
    for walk in w.walks:
        dog = walk.dog
        speed = _speed_of(g, w, walk) if w.has.speed else dog.speed
        if g.treated and dog.pets[0] in g.treated:
            fastest = max(fastest, speed)
        elif slowest is None or speed < slowest:
            slowest = speed
    return fastest if slowest is None else slowest


def treatable(g: State, w: Walker) -> list[Pet]:
    """The pets with something for a treat to lift. A card's speed belongs to its first pet."""
    speeds, pace = {}, FREE_SPEED
    for walk in w.walks:
        speeds[walk.dog.pets[0]] = speed = _speed_of(g, w, walk)
        if speed > pace:
            pace = speed
    pets = []
    for pet in w.pets:
        if pet not in g.treated and (pet.solo or pet.avoids or speeds.get(pet, pace) < pace):
            pets.append(pet)
    return pets


def objectors(g: State, w: Walker, dog: Dog) -> tuple[Pet, ...]:
    """The pets, new or already walked, that need a treat before a dog can join."""
    objecting: tuple[Pet, ...] = ()
    for pet in dog.picky_pets:
        if _objects(g, w, pet, w.pets):
            objecting += (pet,)
    for walked in w.dogs:
        for pet in walked.picky_pets:
            if _objects(g, w, pet, dog.pets):
                objecting += (pet,)
    return objecting


def _objects(g: State, w: Walker, pet: Pet, company: tuple[Pet, ...]) -> bool:
    if pet not in g.treated:
        for other in company:
            if pet.solo or other.size in pet.avoids:
                return not w.hooks[_PICKY] or settle(g, w, _PICKY, True, (pet, pet.dog))
    return False


@resumable
def give_treats(g: State, w: Walker, pets: tuple[Pet, ...]) -> bool:
    for pet in pets:
        set_token(g, None, pet, "treated", True)
    if pay(g, None, w, (("treats", len(pets)),)):
        return g.later(announce_treats, w, pets)
    return announce_treats(g, w, pets)


@resumable
def announce_treats(g: State, w: Walker, pets: tuple[Pet, ...]) -> bool:
    for done, pet in enumerate(pets, 1):
        if fire(g, w, _TREATED, (pet, pet.dog)):
            return g.later(announce_treats, w, pets[done:])
    return False


def start_walk(g: State, this: Card | None, w: Walker, dog: Dog) -> bool:
    """Put a dog on a leash, firing nothing. True if it came from the market."""
    source = g.cite(this)
    if knowers(g, dog) != EVERYONE:
        g.sealed = g.decisions
    origin = lift(g, dog)
    walk = Walk(len(g.walks), w.seat, dog, g.round)
    g.walks.append(walk)
    g.where[dog] = leash_of(walk.number)
    w.lead(walk)
    g.log.append(("leash", w.seat, source, dog, origin))
    g.work -= w.leashed
    check_storage(g)
    if type(origin) is Pile and origin.is_live:
        recount(g)
    elif dog.has_live_rules:
        recount_hand(g, w)
    if w.hooks[_LENGTH]:
        walk.length = settle(g, w, _LENGTH, dog.length, (walk, dog))
    return type(origin) is Pile and origin.is_market


def leash(g: State, this: Card, w: Walker, dog: Dog) -> bool:
    return start_walk(g, this, w, dog) and announce_market(g)


def pick_up(
    g: State, this: Card | None, w: Walker, dog: Dog, treated: tuple[Pet, ...] = ()
) -> bool:
    from_market = start_walk(g, this, w, dog)
    walk = w.walks[-1]
    if treated and give_treats(g, w, treated):
        return g.later(announce_pick_up, w, walk, from_market)
    return announce_pick_up(g, w, walk, from_market)


@resumable
def announce_pick_up(g: State, w: Walker, walk: Walk, from_market: bool) -> bool:
    if from_market and announce_market(g):
        return g.later(announce_pick_up, w, walk, False)
    return fire(g, w, _PICK_UP, (walk, walk.dog))


def drop_off(g: State, this: Card | None, walk: Walk) -> bool:
    if walk.ended is not None:
        return False
    w, dog = g.walkers[walk.seat], walk.dog
    fee = settle(g, w, _PAY, dog.pay, (walk, dog))
    tips = 0 if walk.late else settle(g, w, _TIPS, bonus_tokens(g, walk), (walk, dog))
    walk.pay, walk.ended = fee, g.round
    w.finished += (walk,)
    g.log.append(("drop_off", w.seat, g.cite(this), dog, fee))
    if set_supply(g, dog, w, "tips", w.tips + tips):
        return g.later(announce_drop_off, w, walk)
    return announce_drop_off(g, w, walk)


@resumable
def announce_drop_off(g: State, w: Walker, walk: Walk) -> bool:
    if fire(g, w, _DROP_OFF, (walk, walk.dog)):
        return g.later(clear_slot, w, walk)
    return clear_slot(g, w, walk)


@resumable
def clear_slot(g: State, w: Walker, walk: Walk) -> bool:
    free_leash(g, w, walk.number)
    if walk.dog.has_live_rules:
        recount_hand(g, w)
    return False
