"""The tokens that a walked pet can have: poop, photo, happy and treat."""

from __future__ import annotations

from typing import Final

from barkrules.runtime.cards import Card, Pet, Value
from barkrules.runtime.dispatch import Hook, WorkedOut, built_in
from barkrules.runtime.state import State
from barkrules.runtime.variables import check_storage
from barkrules.runtime.walkers import Walk, Walker

POOPED: Final = 1
PHOTOGRAPHED: Final = 2
HAPPY: Final = 4
TREATED: Final = 8
BITS: Final = {"pooped": POOPED, "photographed": PHOTOGRAPHED, "happy": HAPPY, "treated": TREATED}


class _Pleases(WorkedOut[bool]):
    def start(self, g: State, w: Walker, given: tuple[Value, ...]) -> bool:
        pet: Pet = given[0]
        return pet.likes is given[2]


PLEASES: Final[Hook[bool]] = built_in("action.pleases", _Pleases)


def has_token(g: State, pet: Pet, bit: int) -> bool:
    return pet in g.tokens and g.tokens[pet] & bit != 0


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
            g.log.append(("token", walk.seat, g.cite(this), pet, token, present))
            check_storage(g)


def poop(g: State, this: Card | None, pets: tuple[Pet, ...]) -> None:
    for pet in pets:
        set_token(g, this, pet, "pooped", True)


def photograph(g: State, this: Card | None, pets: tuple[Pet, ...]) -> None:
    for pet in pets:
        set_token(g, this, pet, "photographed", True)


def _pleased_by(g: State, w: Walker, activity: Card) -> list[Pet]:
    g.spend(len(w.pets))
    pleased = []
    for pet in w.pets:
        if PLEASES.read(g, w, (pet, pet.dog, activity)) and not has_token(g, pet, HAPPY):
            pleased.append(pet)
    return pleased


def would_please(g: State, w: Walker, activity: Card) -> bool:
    return len(_pleased_by(g, w, activity)) > 0


def please(g: State, this: Card | None, w: Walker, activity: Card) -> None:
    for pet in _pleased_by(g, w, activity):
        set_token(g, this, pet, "happy", True)
