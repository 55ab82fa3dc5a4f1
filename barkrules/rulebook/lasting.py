"""Rules that last for some turns, some rounds, or the rest of the game."""

from __future__ import annotations

from barkrules.runtime.cards import Card
from barkrules.runtime.live_cards import recount_hand
from barkrules.runtime.state import State
from barkrules.runtime.variables import check_storage
from barkrules.runtime.walkers import Lasting, Walker


def begin_effect(
    g: State, this: Card | None, w: Walker, card: Card, unit: str, amount: int
) -> None:
    if amount > 0:
        w.effects += (Lasting(card, unit, amount),)
        g.log.append(("effect", w.seat, g.cite(this), card))
        check_storage(g)
        recount_hand(g, w)


def age_effects(g: State, w: Walker, unit: str) -> None:
    """Count off the turn or round that has just ended."""
    kept = []
    for effect in w.effects:
        if effect.unit != unit:
            kept.append(effect)
        elif effect.left > 1:
            kept.append(effect._replace(left=effect.left - 1))
        else:
            g.log.append(("effect_end", w.seat, None, effect.card))
    ended = len(kept) < len(w.effects)
    w.effects = tuple(kept)
    if ended:
        recount_hand(g, w)
