"""What each built-in value and permission starts as, for cards and explanations that read one."""

from __future__ import annotations

from collections.abc import Callable

from barkrules.engine import action, decks, reaches, scoring, track, walks
from barkrules.engine.cards import Value
from barkrules.engine.state import ACTIONS, State, Walker

Start = Callable[[State, Walker, tuple[Value, ...]], Value]


def _always(value: Value) -> Start:
    return lambda g, w, bound: value


FIXED_STARTS: dict[str, Value] = {
    "roll.die": None,
    "move.forced": reaches.FORCED_STEPS,
    "move.step_cost": reaches.STEP_COST,
    "action.count": ACTIONS,
    "action.take": True,
    "action.leashes": action.LEASHES,
    "action.slots": action.SLOTS,
    "track.steps": track.TRACK_STEPS,
    "track.slide": True,
    "dog.available": True,
    "game.rounds": 0,
    "event.reversed": False,
    "event.affects": True,
    "deck.holds": True,
}

STARTS: dict[str, Start] = {
    **{name: _always(value) for name, value in FIXED_STARTS.items()},
    "roll.happens": lambda g, w, bound: not reaches.is_dogless(g, w),
    "roll.face": lambda g, w, bound: bound[0],
    "move.distance": lambda g, w, bound: reaches.base_distance(g, w),
    "move.short": lambda g, w, bound: reaches.is_dogless(g, w),
    "move.step": lambda g, w, bound: reaches.is_plainly_open(g, w, bound[0]),
    "action.price": lambda g, w, bound: bound[0].tips,
    "action.pleases": lambda g, w, bound: bound[0].likes is bound[2],
    "dog.picky": lambda g, w, bound: bound[0] not in g.treated,
    "dog.speed": lambda g, w, bound: bound[1].speed,
    "dog.length": lambda g, w, bound: bound[1].length,
    "dog.pay": lambda g, w, bound: bound[1].pay,
    "dog.tips": lambda g, w, bound: walks.bonus_tokens(g, bound[0]),
    "deck.draw": lambda g, w, bound: decks.suits_players(g, bound[0]),
    "game.tie_break": lambda g, w, bound: w.stars,
    "game.wins": lambda g, w, bound: w in scoring.leaders(g),
}
