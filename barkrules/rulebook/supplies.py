"""A walker's tips, treats, coffee and stars."""

from __future__ import annotations

from typing import Final

from barkrules.runtime.cards import Card
from barkrules.runtime.dispatch import Hook, built_in
from barkrules.runtime.live_cards import (
    recount_hand,
)
from barkrules.runtime.state import State
from barkrules.runtime.variables import check_storage
from barkrules.runtime.walkers import Walker
from barkrules.vocabulary import limits
from barkrules.vocabulary.log import SUPPLIES
from barkrules.vocabulary.types import STARS

GAINED: Final[dict[str, Hook[None]]] = {name: built_in(f"{name}.gained") for name in SUPPLIES}
SPENT: Final[dict[str, Hook[None]]] = {name: built_in(f"{name}.spent") for name in SUPPLIES}


def set_supply(g: State, this: Card | None, w: Walker, supply: str, amount: int) -> bool:
    before: int = getattr(w, supply)
    amount = max(0, min(amount, STARS if supply == "stars" else limits.NUMBER))
    if amount == before:
        return False
    setattr(w, supply, amount)
    g.log.append(("supply", w.seat, g.cite(this), supply, before, amount))
    check_storage(g)
    if supply == "stars":
        recount_hand(g, w)
    return (SPENT if amount < before else GAINED)[supply].fire(g, w, (abs(amount - before),))


def pay(g: State, this: Card | None, w: Walker, costs: tuple[tuple[str, int], ...]) -> bool:
    for paid, (supply, amount) in enumerate(costs):
        if amount and set_supply(g, this, w, supply, getattr(w, supply) - amount):
            return g.later(pay, this, w, costs[paid + 1 :])
    return False
