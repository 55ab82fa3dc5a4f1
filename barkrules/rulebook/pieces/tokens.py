"""The tokens that a walked pet can have: poop, photo, happy and treat."""

from __future__ import annotations

from typing import Final

from barkrules.runtime.budget import FEW
from barkrules.runtime.cards import Card, Dog, Pet
from barkrules.runtime.dispatch import Hook, News, built_in, fire_all
from barkrules.runtime.state import State
from barkrules.runtime.walkers import UNKNOWN, Walk, Walker
from barkrules.vocabulary.hooks import TOKENS

POOPED: Final = 1
PHOTOGRAPHED: Final = 2
HAPPY: Final = 4
TREATED: Final = 8
BITS: Final = {"pooped": POOPED, "photographed": PHOTOGRAPHED, "happy": HAPPY, "treated": TREATED}


def pleases(g: State, w: Walker, pet: Pet, dog: Dog, activity: Card) -> bool:
    start = pet.likes is activity
    return (
        PLEASES.settle(g, w, start, (pet, dog, activity))
        if w.rules.hooks[PLEASES.number]
        else start
    )


PLEASES: Final[Hook[bool]] = built_in("action.pleases", pleases)
DONE: Final[Hook[None]] = built_in("activity.done")
_GIVE: Final[dict[str, Hook[bool]]] = {key: built_in(f"{TOKENS[key]}.give") for key in TOKENS}
_GIVEN: Final[dict[str, Hook[None]]] = {key: built_in(f"{TOKENS[key]}.given") for key in TOKENS}


def has_token(g: State, pet: Pet, bit: int) -> bool:
    return g.tokens.get(pet, 0) & bit != 0


def is_treated(g: State, walk: Walk) -> bool:
    return any(has_token(g, pet, TREATED) for pet in walk.dog.pets)


def bonus_tokens(g: State, walk: Walk) -> int:
    return sum([(g.tokens.get(pet, 0) & ~TREATED).bit_count() for pet in walk.dog.pets])


def set_tokens(
    g: State, this: Card | None, pets: tuple[Pet, ...], token: str, present: bool = True
) -> bool:
    """Only a pet on a leash has room for tokens. Cards hear of them once all are given."""
    news: News = ()
    bit = BITS[token]
    if len(pets) > FEW:
        g.spend(len(pets))
    for pet in pets:
        leash = g.where.get(pet.dog)
        bits = g.tokens.get(pet, 0)
        if leash is None or leash.variable is not None or (bits & bit != 0) == present:
            continue
        walk = g.walks[leash.owner]
        if walk.ended is not None:
            continue
        w = g.walkers[walk.seat]
        if bit == TREATED:
            w.pace = UNKNOWN
        elif present and w.rules.on_tokens:
            if not _GIVE[token].read(g, w, (pet, pet.dog)):
                continue
            if w.rules.hooks[_GIVEN[token].number]:
                news += ((_GIVEN[token].name, w, (pet, pet.dog), None),)
        if bits == bit:
            del g.tokens[pet]
        else:
            g.tokens[pet] = bits ^ bit
        g.note(("token", w.seat, this, pet, token, present))
    return fire_all(g, news) if news else False


def pleased_by(g: State, w: Walker, activity: Card) -> tuple[Pet, ...]:
    """The walker's pets that an activity would make happy."""
    if len(w.pets) > FEW:
        g.spend(len(w.pets))
    pleased: tuple[Pet, ...] = ()
    for pet in w.pets:
        if (
            (pet.likes is activity or w.rules.on_tokens)
            and not g.tokens.get(pet, 0) & HAPPY
            and (not w.rules.on_tokens or _may_please(g, w, pet, activity))
        ):
            pleased += (pet,)
    return pleased


def _may_please(g: State, w: Walker, pet: Pet, activity: Card) -> bool:
    return pleases(g, w, pet, pet.dog, activity) and _GIVE["happy"].read(g, w, (pet, pet.dog))


def please(g: State, this: Card | None, w: Walker, activity: Card) -> bool:
    pets = pleased_by(g, w, activity)
    if not (w.rules.on_tokens and pets):
        return set_tokens(g, this, pets, "happy")
    news: News = ((DONE.name, w, (activity,), None),)
    return g.later(fire_all, news) if set_tokens(g, this, pets, "happy") else fire_all(g, news)
