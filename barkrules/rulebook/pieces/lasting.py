"""Rules that last for some turns, some rounds, or the rest of the game."""

from __future__ import annotations

from barkrules.runtime.budget import Overstep
from barkrules.runtime.cards import Card
from barkrules.runtime.live_cards import recount_hand
from barkrules.runtime.state import State
from barkrules.runtime.walkers import Lasting, Walker


def begin_effect(
    g: State,
    this: Card | None,
    w: Walker,
    card: Card,
    unit: str,
    amount: int,
    copy: Card | None = None,
) -> None:
    if amount > 0:
        is_next_anyway = unit == "next turn" and g.walker is not w
        w.effects += (Lasting(copy or card, "turn" if is_next_anyway else unit, amount),)
        g.note(("effect", w.seat, this, card))
        recount_hand(g, w)


def spare_effect(g: State, effect: Card, latest: Card | None) -> Card:
    """Copies take turns, as one that has just ended may still be running."""
    copies, live = effect.copies, {each.card for w in g.walkers for each in w.effects}
    g.spend(len(live) + len(copies) // 8)
    start = copies.index(latest) + 1 if latest is not None and latest in copies else 0
    for copy in copies[start:] + copies[:start]:
        if copy not in live:
            return copy
    raise Overstep(f"a `lasting` that keeps names can hold at most {len(copies)} times at once")


def age_effects(g: State, w: Walker, unit: str) -> None:
    """Count off the turn or round that has just ended."""
    g.spend(len(w.effects))
    aged: list[Lasting | None] = []
    for effect in w.effects:
        if effect.unit == unit:
            aged.append(effect._replace(left=effect.left - 1) if effect.left > 1 else None)
        else:
            aged.append(effect._replace(unit=unit) if effect.unit == f"next {unit}" else effect)
    _keep(g, w, aged)


def end_effect(g: State, this: Card | None, w: Walker) -> None:
    """End the oldest of the walker's effects that is the running card."""
    cards = [effect.card for effect in w.effects]
    g.spend(len(cards))
    if this in cards:
        ended = cards.index(this)
        _keep(g, w, [None if at == ended else each for at, each in enumerate(w.effects)])


def _keep(g: State, w: Walker, after: list[Lasting | None]) -> None:
    """`after` has None in the place of each effect that ends."""
    before = w.effects
    w.effects = tuple([each for each in after if each is not None])
    if all(
        new is not None and new.unit == old.unit for old, new in zip(before, after, strict=True)
    ):
        return
    seen: dict[Card, int] = {}
    kept: dict[Card, int] = {}
    for old, new in zip(before, after, strict=True):
        card = old.card
        for offer in card.offers:
            # What a grant has used goes with it, and the later grants move up.
            time = g.used.pop((offer, w.seat, seen.get(card, 0)), None)
            if new is not None and time is not None:
                g.used[offer, w.seat, kept.get(card, 0)] = time
        seen[card] = seen.get(card, 0) + 1
        if new is None:
            g.log.append(("effect_end", w.seat, None, card.design))
        else:
            kept[card] = kept.get(card, 0) + 1
    recount_hand(g, w)
