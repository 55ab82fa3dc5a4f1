"""The tokens that a walked pet can have: poop, photo, happy and treat."""

from __future__ import annotations

from typing import Final

from barkrules.runtime.budget import FEW
from barkrules.runtime.cards import Card, Dog, Pet
from barkrules.runtime.dispatch import Hook, News, built_in, fire_all
from barkrules.runtime.state import State
from barkrules.runtime.variables import check_storage
from barkrules.runtime.walkers import UNKNOWN, Walk, Walker
from barkrules.vocabulary.hooks import TOKENS

POOPED: Final = 1
PHOTOGRAPHED: Final = 2
HAPPY: Final = 4
TREATED: Final = 8
BITS: Final = {"pooped": POOPED, "photographed": PHOTOGRAPHED, "happy": HAPPY, "treated": TREATED}


def pleases(g: State, w: Walker, pet: Pet, dog: Dog, activity: Card) -> bool:
    start = pet.likes is activity
    return PLEASES.settle(g, w, start, (pet, dog, activity)) if w.hooks[PLEASES.number] else start


PLEASES: Final[Hook[bool]] = built_in("action.pleases", pleases)
_GIVE: Final[dict[str, Hook[bool]]] = {key: built_in(f"{TOKENS[key]}.give") for key in TOKENS}
_GIVEN: Final[dict[str, Hook[None]]] = {key: built_in(f"{TOKENS[key]}.given") for key in TOKENS}


def has_token(g: State, pet: Pet, bit: int) -> bool:
    return g.tokens.get(pet, 0) & bit != 0


def is_treated(g: State, walk: Walk) -> bool:
    return any(has_token(g, pet, TREATED) for pet in walk.dog.pets)


def bonus_tokens(g: State, walk: Walk) -> int:
    return sum([(g.tokens.get(pet, 0) & ~TREATED).bit_count() for pet in walk.dog.pets])


def set_token(g: State, this: Card | None, pet: Pet, token: str, present: bool) -> bool:
    return fire_all(g, put_token(g, this, pet, token, present))


def put_token(g: State, this: Card | None, pet: Pet, token: str, present: bool) -> News:
    """Only a pet on a leash has room for tokens. Gives the moment, if a card waits for it."""
    leash, bit, bits = g.where.get(pet.dog), BITS[token], g.tokens.get(pet, 0)
    if leash is None or leash.variable is not None or (bits & bit != 0) == present:
        return ()
    walk = g.walks[leash.owner]
    w, is_new = g.walkers[walk.seat], present and bit != TREATED
    if walk.ended is not None or (is_new and not _GIVE[token].read(g, w, (pet, pet.dog))):
        return ()
    if bits == bit:
        del g.tokens[pet]
    else:
        g.tokens[pet] = bits ^ bit
    if bit == TREATED:
        w.pace = UNKNOWN
    g.log.append(("token", walk.seat, g.cite(this), pet, token, present))
    check_storage(g)
    if is_new and w.hooks[_GIVEN[token].number]:
        return ((_GIVEN[token].name, w, (pet, pet.dog), None),)
    return ()


def _give_each(g: State, this: Card | None, pets: tuple[Pet, ...], token: str) -> bool:
    news: News = ()
    for pet in pets:
        news += put_token(g, this, pet, token, True)
    return len(news) > 0 and fire_all(g, news)


def poop(g: State, this: Card | None, pets: tuple[Pet, ...]) -> bool:
    return _give_each(g, this, pets, "pooped")


def photograph(g: State, this: Card | None, pets: tuple[Pet, ...]) -> bool:
    return _give_each(g, this, pets, "photographed")


def _is_pleased(g: State, w: Walker, pet: Pet, activity: Card) -> bool:
    return (
        not has_token(g, pet, HAPPY)
        and pleases(g, w, pet, pet.dog, activity)
        and _GIVE["happy"].read(g, w, (pet, pet.dog))
    )


def would_please(g: State, w: Walker, activity: Card) -> bool:
    if len(w.pets) > FEW:
        g.spend(len(w.pets))
    for pet in w.pets:
        if (pet.likes is activity or w.hooks[PLEASES.number]) and _is_pleased(g, w, pet, activity):
            return True
    return False


def please(g: State, this: Card | None, w: Walker, activity: Card) -> bool:
    g.spend(len(w.pets))
    pleased = tuple([pet for pet in w.pets if _is_pleased(g, w, pet, activity)])
    return _give_each(g, this, pleased, "happy")
