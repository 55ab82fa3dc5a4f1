"""The tokens that a walked pet can have: poop, photo, happy and treat."""

from __future__ import annotations

from typing import Final

from barkrules.runtime.budget import FEW
from barkrules.runtime.cards import Card, Dog, Pet
from barkrules.runtime.dispatch import Hook, built_in
from barkrules.runtime.state import State
from barkrules.runtime.variables import check_storage
from barkrules.runtime.walkers import UNKNOWN, Walk, Walker

POOPED: Final = 1
PHOTOGRAPHED: Final = 2
HAPPY: Final = 4
TREATED: Final = 8
BITS: Final = {"pooped": POOPED, "photographed": PHOTOGRAPHED, "happy": HAPPY, "treated": TREATED}


def pleases(g: State, w: Walker, pet: Pet, dog: Dog, activity: Card) -> bool:
    start = pet.likes is activity
    return (
        PLEASES.settle(
            g,
            w,
            start,
            (
                pet,
                dog,
                activity,
            ),
        )
        if w.hooks[PLEASES.number]
        else start
    )


PLEASES: Final[Hook[bool]] = built_in("action.pleases", pleases)


def has_token(g: State, pet: Pet, bit: int) -> bool:
    return g.tokens.get(pet, 0) & bit != 0


def is_treated(g: State, walk: Walk) -> bool:
    return any(has_token(g, pet, TREATED) for pet in walk.dog.pets)


def bonus_tokens(g: State, walk: Walk) -> int:
    return sum([(g.tokens.get(pet, 0) & ~TREATED).bit_count() for pet in walk.dog.pets])


def set_token(g: State, this: Card | None, pet: Pet, token: str, present: bool) -> None:
    """Only a pet on a leash has room for tokens."""
    leash, bit = g.where.get(pet.dog), BITS[token]
    if leash is not None and leash.variable is None and has_token(g, pet, bit) != present:
        walk = g.walks[leash.owner]
        if walk.ended is None:
            g.tokens[pet] = g.tokens.get(pet, 0) ^ bit
            if not g.tokens[pet]:
                del g.tokens[pet]
            if bit == TREATED:
                g.walkers[walk.seat].pace = UNKNOWN
            g.log.append(("token", walk.seat, g.cite(this), pet, token, present))
            check_storage(g)


def poop(g: State, this: Card | None, pets: tuple[Pet, ...]) -> None:
    for pet in pets:
        set_token(g, this, pet, "pooped", True)


def photograph(g: State, this: Card | None, pets: tuple[Pet, ...]) -> None:
    for pet in pets:
        set_token(g, this, pet, "photographed", True)


def _is_pleased(g: State, w: Walker, pet: Pet, activity: Card) -> bool:
    return pleases(g, w, pet, pet.dog, activity) and not has_token(g, pet, HAPPY)


def would_please(g: State, w: Walker, activity: Card) -> bool:
    if len(w.pets) > FEW:
        g.spend(len(w.pets))
    for pet in w.pets:
        if (pet.likes is activity or w.hooks[PLEASES.number]) and _is_pleased(g, w, pet, activity):
            return True
    return False


def please(g: State, this: Card | None, w: Walker, activity: Card) -> None:
    g.spend(len(w.pets))
    for pet in [pet for pet in w.pets if _is_pleased(g, w, pet, activity)]:
        set_token(g, this, pet, "happy", True)
