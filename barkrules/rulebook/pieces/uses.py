"""What a walker's moment makes fresh: variables on their cards, and triggers that have `once`.

`uses` holds the seats of those who have used such a trigger.
"""

from __future__ import annotations

from barkrules.rulebook.pieces.copies import holder_of
from barkrules.runtime.cards import NOBODY, Card, Value
from barkrules.runtime.places import Variable
from barkrules.runtime.state import State
from barkrules.runtime.variables import assign, store
from barkrules.runtime.walkers import Walker


def is_unused(g: State, uses: tuple[int, ...], card: Card, w: Walker | None) -> bool:
    """A card in somebody's hand has one use, whoever holds it. Others have one for each walker."""
    return not uses or (holder_of(g, card) is None and _seat(w) not in uses)


def with_use(g: State, uses: tuple[int, ...], card: Card, w: Walker | None) -> tuple[int, ...]:
    seat = _seat(holder_of(g, card) or w)
    return uses if seat in uses else (*uses, seat)


def renew_uses(g: State, this: Card | None, variable: Variable, w: Walker) -> None:
    by_card: dict[Card, tuple[int, ...]] = g.variables[variable.index]
    g.spend(len(by_card))
    for card, uses in by_card.items():
        left = tuple([seat for seat in uses if seat not in (w.seat, NOBODY)])
        if left != uses:
            assign(g, this, variable, card, left)


def reset_held(g: State, this: Card | None, variable: Variable, w: Walker) -> None:
    """Put a variable back as it started, on the cards, pets or walks that no other walker has."""
    by_owner: dict[Value, Value] = g.variables[variable.index]
    g.spend(len(by_owner))
    for owner, value in by_owner.items():
        card: Value = g.walks[owner] if variable.per == "walk" else owner
        holder = holder_of(g, card if variable.on_cards else card.dog)
        if holder is None or holder is w:
            if variable.is_many:
                g.room += len(value) - len(variable.default)
            store(g, variable, owner, variable.default)


def _seat(w: Walker | None) -> int:
    return NOBODY if w is None else w.seat
