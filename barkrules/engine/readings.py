"""What each built-in value and permission starts as, for cards and explanations that read one."""

from __future__ import annotations

from collections.abc import Callable

from barkrules.engine import action, decks, move, offers, scoring, track, walks
from barkrules.engine.cards import Value
from barkrules.engine.state import State, Walker

Start = Callable[[State, Walker, tuple[Value, ...]], Value]


def _always(value: Value) -> Start:
    return lambda g, w, bound: value


STARTS: dict[str, Start] = {
    "roll.happens": lambda g, w, bound: not move.is_dogless(g, w),
    "roll.die": _always(None),
    "roll.face": lambda g, w, bound: bound[0],
    "move.distance": lambda g, w, bound: move.base_distance(g, w),
    "move.short": lambda g, w, bound: move.is_dogless(g, w),
    "move.forced": _always(move.FORCED_STEPS),
    "move.step": lambda g, w, bound: move.is_plainly_open(g, w, bound[0]),
    "move.step_cost": _always(move.STEP_COST),
    "action.count": _always(offers.ACTIONS),
    "action.take": _always(True),
    "action.price": lambda g, w, bound: bound[0].tips,
    "action.leashes": _always(action.LEASHES),
    "action.slots": _always(action.SLOTS),
    "action.pleases": lambda g, w, bound: bound[0].likes is bound[2],
    "track.steps": _always(track.TRACK_STEPS),
    "track.slide": _always(True),
    "dog.available": _always(True),
    "dog.picky": lambda g, w, bound: bound[0] not in g.treated,
    "dog.speed": lambda g, w, bound: bound[1].speed,
    "dog.length": lambda g, w, bound: bound[1].length,
    "dog.pay": lambda g, w, bound: bound[1].pay,
    "dog.tips": lambda g, w, bound: walks.bonus_tokens(g, bound[0]),
    "game.rounds": _always(0),
    "event.reversed": _always(False),
    "event.affects": _always(True),
    "deck.holds": _always(True),
    "deck.draw": lambda g, w, bound: decks.suits_players(g, bound[0]),
    "game.tie_break": lambda g, w, bound: w.stars,
    "game.wins": lambda g, w, bound: w in scoring.leaders(g),
}
