"""How far and in what manner a walker moves, and the ruleset's cache of where that leads."""

from __future__ import annotations

from functools import partial
from typing import Any, TypeAlias

from barkrules.engine.board import Step
from barkrules.engine.hooks import settle
from barkrules.engine.options import Option
from barkrules.engine.paths import Reach, Streets, Trip
from barkrules.engine.rules import Rules
from barkrules.engine.state import FREE_SPEED, Overstep, State, Walker
from barkrules.engine.walks import walking_speed
from barkrules.vocabulary import limits
from barkrules.vocabulary.hooks import NUMBERS

FORCED_STEPS = STEP_COST = 1
_DISTANCE, _SHORT, _FORCED = NUMBERS["move.distance"], NUMBERS["move.short"], NUMBERS["move.forced"]
_STEP, _STEP_COST = NUMBERS["move.step"], NUMBERS["move.step_cost"]
_MOST_CACHED = 1_000_000
"""About 100 MB, which holds all that the base game asks of the largest board."""
_SMALL_SEARCH = 2_000

_Manner: TypeAlias = tuple[Any, ...]
"""Whether the Move may stop short, the arrow, the steps that it forces, and whether the walker is
dogless; then what each step rule needs of the game, or None if that depends on the step."""


def is_dogless(g: State, w: Walker) -> bool:
    return g.dogless if g.walker is w else not w.walks


def base_distance(g: State, w: Walker) -> int:
    return FREE_SPEED if is_dogless(g, w) else walking_speed(g, w)


def is_plainly_open(g: State, w: Walker, step: Step) -> bool:
    return is_dogless(g, w) if step.train else not step.diagonal


def _price(g: State, w: Walker, step: Step) -> int | None:
    g.spend(2)
    if not settle(g, w, _STEP, is_plainly_open(g, w, step), (step,)):
        return None
    return settle(g, w, _STEP_COST, STEP_COST, (step,))  # type: ignore[no-any-return]


def manner_of(g: State, w: Walker) -> _Manner:
    hooks = w.hooks
    short = settle(g, w, _SHORT, g.dogless, ()) if hooks[_SHORT] else g.dogless
    forced = settle(g, w, _FORCED, FORCED_STEPS, ()) if hooks[_FORCED] and g.arrow else FORCED_STEPS
    manner: _Manner = short, g.arrow, forced, g.dogless
    for run, this, _ in hooks[_STEP] + hooks[_STEP_COST]:
        inputs = g.rules.step_inputs[run]
        if inputs is True:
            manner += (run, this)
        elif inputs is False:
            return (*manner[:4], None)
        elif evaluated := inputs(g, w, this):
            manner += (run, this, evaluated)
    return manner


def new_reach(g: State, manner: Any, distance: int) -> Reach:
    """With no rule on the manner, that of a walker with dogs is known by the arrow alone."""
    rules = g.rules
    whole = manner if type(manner) is tuple else (False, manner, FORCED_STEPS, False)
    rest, needs = whole[:3], whole[3:]
    if needs[-1] is None:
        return Reach(Streets(rules.board, is_shared=False), distance, *rest)
    streets = rules.streets.get(needs) or Streets(rules.board, is_shared=True)
    load = streets.load
    reach = Reach(streets, distance, *rest)
    # What logs keep alive is then at most the first fill of the cache, and small searches.
    reach.is_light = not rules.has_forgotten or distance * len(rules.board.spaces) <= _SMALL_SEARCH
    rules.reaches.setdefault(manner, {})[distance] = reach
    rules.streets[needs] = streets
    _note_load(rules, streets.load - load)
    return reach


def _note_load(rules: Rules, more: int) -> None:
    rules.streets_load += more
    if rules.streets_load > _MOST_CACHED:
        _forget_streets(rules)


def _forget_streets(rules: Rules) -> None:
    rules.streets_load, rules.has_forgotten = 0, True
    rules.reaches.clear()
    rules.streets.clear()


def search(g: State, w: Walker, reach: Reach) -> tuple[Option, ...]:
    """Fill a reach in for the walker's space, and give the options of an empty board."""
    rules, streets, start = g.rules, reach.streets, w.space.number
    # A shared search has a budget of its own, so that a warm cache changes no outcome.
    work, load = g.work, streets.load
    if streets.is_shared:
        g.work = limits.WORK
    try:
        ends, options = Trip(reach, w.space, partial(_price, g, w)).ends_avoiding(0)
    except Overstep as error:
        if streets.is_shared:
            _forget_streets(rules)
        hooks = w.hooks
        error.args += (hooks[_DISTANCE] + hooks[_STEP] + hooks[_STEP_COST],)
        raise
    # In this order, so that another thread that finds the options finds both.
    reach.ends[start] = ends
    reach.away[start] = ends ^ w.space.bit if ends & w.space.bit else ends
    reach.options[start] = options
    if streets.is_shared:
        g.work = work
        _note_load(rules, streets.load - load)
    return options


def search_around(g: State, w: Walker, reach: Reach, taken: int) -> tuple[Option, ...]:
    """The options when other walkers stand on every end of the full distance."""
    return Trip(reach, w.space, partial(_price, g, w)).ends_avoiding(taken)[1]
