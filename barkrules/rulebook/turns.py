"""Whose turn comes when, and what has happened in this one."""

from __future__ import annotations

from typing import Any, Final

from barkrules.runtime.budget import Overstep
from barkrules.runtime.cards import Action, Card
from barkrules.runtime.dispatch import Hook, built_in
from barkrules.runtime.live_cards import recount
from barkrules.runtime.phrases import say
from barkrules.runtime.state import State
from barkrules.runtime.walkers import Walker
from barkrules.vocabulary import limits
from barkrules.vocabulary.phrases import template


def turn_order(g: State, w: Walker) -> tuple[Walker, ...]:
    """Once the round's first turn has begun, the order is settled."""
    order = tuple([g.walkers[seat] for seat in g.order])
    if g.played or not w.rules.hooks[ORDER.number]:
        return order
    # Extra turns that were given between rounds come first, whatever the rules make of the rest.
    extra = len(order) - g.players
    return order[:extra] + ORDER.settle(g, w, order[extra:], ())


ORDER: Final[Hook[tuple[Walker, ...]]] = built_in("turn.order", turn_order)
TARGET: Final[Hook[bool]] = built_in("choice.target")
"""Card text asks it, for each walker who could be chosen."""


def settle_order(g: State) -> None:
    set_order(g, tuple([each.seat for each in turn_order(g, g.walkers[0])]))


def set_order(g: State, seats: tuple[int, ...]) -> None:
    if len(seats) > limits.TURNS_IN_A_ROUND:
        what = f"a round would have more than {limits.TURNS_IN_A_ROUND} turns"
        raise Overstep(what, g.walkers[0].rules.hooks[ORDER.number])
    g.order = seats


def set_first(g: State, this: Card | None, w: Walker) -> None:
    if w.seat != g.first:
        g.first = w.seat
        if not g.played:
            g.order = g.order[: -g.players] + g.box.orders[g.players][g.first]
        say(g, this, template("say.first"), ("walker",), (w,))
        recount(g)


def extra_turn(g: State, this: Card | None, w: Walker) -> None:
    set_order(g, (*g.order[: g.played], w.seat, *g.order[g.played :]))


def is_repeat(g: State) -> bool:
    return g.walker is not None and g.walker.seat in g.order[: g.played - 1]


def others(g: State, w: Walker) -> tuple[Walker, ...]:
    return tuple(g.walkers[w.seat + 1 :] + g.walkers[: w.seat])


def entries_of_turn(g: State) -> list[tuple[Any, ...]]:
    """The log since this turn began; nothing between turns."""
    start = len(g.log)
    while g.walker is not None and start and g.log[start - 1][0] != "turn":
        start -= 1
    g.spend(len(g.log) - start)
    return g.log[start:]


def actions_taken(g: State) -> tuple[Action, ...]:
    by_key = {"leash": g.box.pick_up, "drop_off": g.box.drop_off}
    seat = None if g.walker is None else g.walker.seat
    return tuple(
        [
            entry[3] if entry[0] == "take" else by_key[entry[0]]
            for entry in entries_of_turn(g)
            if entry[1] == seat and (entry[0] == "take" or entry[0] in by_key)
        ]
    )
