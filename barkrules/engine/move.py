"""Move: one decision, by destination."""

from __future__ import annotations

from functools import partial
from itertools import chain

from barkrules.engine.action import offer_actions
from barkrules.engine.board import Space, Step, rings_around
from barkrules.engine.cards import Card
from barkrules.engine.hooks import fire, settle
from barkrules.engine.offers import open_extras, take_extra
from barkrules.engine.options import Option, Text
from barkrules.engine.paths import Reach, Streets, Trip
from barkrules.engine.state import FREE_SPEED, Overstep, State, Walker, resumable
from barkrules.engine.tables import CHEAP_MOVE, MOVE_RULES
from barkrules.engine.variables import check_storage
from barkrules.engine.walks import walking_speed
from barkrules.vocabulary import limits
from barkrules.vocabulary.hooks import NUMBERS

FORCED_STEPS = STEP_COST = 1
_START, _END = NUMBERS["move.start"], NUMBERS["move.end"]
_DISTANCE, _SHORT, _FORCED = NUMBERS["move.distance"], NUMBERS["move.short"], NUMBERS["move.forced"]
_STEP, _STEP_COST = NUMBERS["move.step"], NUMBERS["move.step_cost"]
_MOST_CACHED = 600_000
_PROMPT = Text("Where do you move to?", "prompt.move")


def is_dogless(g: State, w: Walker) -> bool:
    return g.dogless if g.walker is w else not w.walks


def base_distance(g: State, w: Walker) -> int:
    return FREE_SPEED if is_dogless(g, w) else walking_speed(g, w)


def is_plainly_open(g: State, w: Walker, step: Step) -> bool:
    return is_dogless(g, w) if step.train else not step.diagonal


def _price(g: State, w: Walker, step: Step) -> int | None:
    g.spend(1 + len(w.hooks[_STEP]) + len(w.hooks[_STEP_COST]))
    if not settle(g, w, _STEP, is_plainly_open(g, w, step), (step,)):
        return None
    return settle(g, w, _STEP_COST, STEP_COST, (step,))  # type: ignore[no-any-return]


def find_reach(g: State, w: Walker) -> Reach:
    hooks = w.hooks
    short = g.dogless
    key: object = short
    forced = FORCED_STEPS
    if hooks[MOVE_RULES] or g.treated:
        distance = FREE_SPEED if short else walking_speed(g, w)
        if hooks[_DISTANCE]:
            distance = settle(g, w, _DISTANCE, distance, ())
        if hooks[_SHORT]:
            short = settle(g, w, _SHORT, short, ())
        if hooks[_FORCED] and g.arrow:
            forced = settle(g, w, _FORCED, forced, ())
        if hooks[_STEP] or hooks[_STEP_COST]:
            key = _streets_key(g, w)
    else:
        distance = FREE_SPEED if short else w.pace
    try:
        return g.rules.streets[key].reaches[w.space, distance, short, g.arrow, forced]
    except KeyError:
        return _search(g, w, key, Trip(w.space, distance, short, g.arrow, forced))


def _streets_key(g: State, w: Walker) -> object:
    """All that the step rules need of the game, or None if that depends on the step."""
    key: object = g.dogless
    for run, this, _ in w.hooks[_STEP] + w.hooks[_STEP_COST]:
        inputs = g.rules.step_inputs[run]
        if inputs is None:
            return None
        if evaluated := inputs(g, w, this):
            key = (
                (*key, run, this, evaluated) if type(key) is tuple else (key, run, this, evaluated)
            )
    return key


def _search(g: State, w: Walker, key: object, trip: Trip) -> Reach:
    rules = g.rules
    streets = rules.streets.get(key) or Streets(rules.board, is_shared=key is not None)
    if not streets.is_shared:
        return Reach(streets, trip, partial(_price, g, w))
    # A shared search has a budget of its own, so that a warm cache changes no outcome.
    work, g.work, load = g.work, limits.WORK, streets.load
    try:
        reach = streets.reaches[trip] = Reach(streets, trip, partial(_price, g, w))
    except Overstep as error:
        rules.streets.pop(key, None)
        error.args += (w.hooks[_DISTANCE] + w.hooks[_STEP] + w.hooks[_STEP_COST],)
        raise
    rules.streets[key], g.work = streets, work
    rules.streets_load += 8 + streets.load - load
    if rules.streets_load > _MOST_CACHED:
        rules.streets_load = 0
        rules.streets.clear()
    return reach


@resumable
def offer_move(g: State, w: Walker) -> bool:
    if w.hooks[_START] and g.phase != "move":
        g.phase = "move"
        if fire(g, w, _START):
            return g.later(offer_move, w)
    g.phase = "move"
    g.reach = reach = find_reach(g, w)
    ends, options = reach.ends, reach.options
    for other in g.walkers:
        if other.space in ends and other is not w:
            ends = ends.copy()
            del ends[other.space]
            options = tuple(ends.values()) or _ends_behind_others(g, w, reach)
    if w.treats or w.coffee or w.hooks[CHEAP_MOVE]:
        options += open_extras(g, w, "move")
    g.options = options
    if len(options) == 1 and not g.stepwise:
        # Without a decision the budget is not renewed, and this turn's rules must count.
        g.work -= w.live.size
        return _answer(g, 0)
    g.seat = w.seat
    g.prompt = _PROMPT
    g.answer = _answer
    return True


def _ends_behind_others(g: State, w: Walker, reach: Reach) -> tuple[Option, ...]:
    taken = sum(other.space.bit for other in g.walkers if other is not w)
    return tuple(reach.ends_avoiding(taken, partial(_price, g, w)).values())


def _answer(g: State, index: int) -> bool:
    w, reach, space = g.walker, g.reach, g.options[index].space
    assert w is not None
    if space is None:
        return g.later(offer_move, w) if take_extra(g, w, g.options[index]) else offer_move(g, w)
    assert reach is not None
    target = g.rules.board.by_id[space]
    # A light reach costs the log nothing, and gives the route only if someone reads it.
    route = reach if reach.is_light else reach.route(target)
    g.log.append(("move", w.seat, None, w.space, target, route))
    w.space = target
    if w.hooks[_END] and fire(g, w, _END):
        return g.later(offer_actions, w)
    return offer_actions(g, w)


def is_occupied(g: State, space: Space) -> bool:
    return any(w.space is space for w in g.walkers)


def nearest_empty(g: State, spaces: tuple[Space, ...]) -> tuple[Space, ...]:
    taken = [w.space for w in g.walkers]
    taken.append(g.rules.off_board)
    if empty := [space for space in spaces if space not in taken]:
        return tuple(empty)
    for ring in chain(rings_around(spaces), (g.rules.board.spaces,)):
        g.spend(len(ring))
        if empty := [space for space in ring if space not in taken]:
            break
    return tuple(empty)


def distance(g: State, origin: Space, target: Space) -> int:
    for steps, ring in enumerate(rings_around((origin,))):
        g.spend(len(ring))
        if target in ring:
            return steps
    return limits.BOARD_SPACES


def place(g: State, this: Card | None, w: Walker, space: Space) -> bool:
    if space is not w.space or space is g.rules.off_board:
        origin, w.space = w.space, g.rules.off_board
        w.space = nearest_empty(g, (space,))[0]
        g.log.append(("place", w.seat, g.cite(this), origin, w.space))
        check_storage(g)
    return False
