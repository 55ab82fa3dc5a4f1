"""A walker's tips, treats, coffee and stars."""

from __future__ import annotations

from barkrules.engine.cards import Card
from barkrules.engine.hooks import fire
from barkrules.engine.live import recount_hand
from barkrules.engine.state import State, Walker, resumable
from barkrules.engine.variables import check_storage
from barkrules.vocabulary import limits
from barkrules.vocabulary.hooks import NUMBERS
from barkrules.vocabulary.types import STARS

_MOMENTS = {
    supply: (NUMBERS[f"{supply}.gained"], NUMBERS[f"{supply}.spent"])
    for supply in ("tips", "treats", "coffee", "stars")
}


def set_supply(g: State, this: Card | None, w: Walker, supply: str, amount: int) -> bool:
    before = getattr(w, supply)
    most = STARS if supply == "stars" else limits.NUMBER
    amount = 0 if amount < 0 else most if amount > most else amount
    if amount == before:
        return False
    setattr(w, supply, amount)
    g.log.append(("supply", w.seat, g.cite(this), supply, before, amount))
    if len(g.log) > g.room:
        check_storage(g)
    if supply == "stars":
        recount_hand(g, w)
    moment = _MOMENTS[supply][amount < before]
    return bool(w.hooks[moment]) and fire(g, w, moment, (abs(amount - before),))


@resumable
def pay(g: State, this: Card | None, w: Walker, costs: tuple[tuple[str, int], ...]) -> bool:
    for paid, (supply, amount) in enumerate(costs, 1):
        if amount and set_supply(g, this, w, supply, getattr(w, supply) - amount):
            return g.later(pay, this, w, costs[paid:])
    return False
