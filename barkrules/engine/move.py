"""Move: one decision, by destination."""

from __future__ import annotations

from functools import partial

from barkrules.engine.action import offer_actions
from barkrules.engine.board import Space, Step, rings_around
from barkrules.engine.cards import Card
from barkrules.engine.hooks import fire, settle
from barkrules.engine.live import OFFERS
from barkrules.engine.offers import Deed, actions_left, add_extras
from barkrules.engine.options import Option, Text
from barkrules.engine.paths import Reach, Streets, Trip
from barkrules.engine.state import State, Walker, resumable
from barkrules.engine.walks import FREE_SPEED, walking_speed
from barkrules.vocabulary import limits
from barkrules.vocabulary.hooks import NUMBERS

FORCED_STEPS = STEP_COST = 1
_START, _END, _OFFERS = NUMBERS["move.start"], NUMBERS["move.end"], OFFERS["move"]
_DISTANCE, _SHORT, _FORCED = NUMBERS["move.distance"], NUMBERS["move.short"], NUMBERS["move.forced"]
_STEP, _STEP_COST = NUMBERS["move.step"], NUMBERS["move.step_cost"]
_MOST_CACHED_ENDS = 600_000
_PROMPT = Text("Where do you move to?", "prompt.move")


def is_dogless(g: State, w: Walker) -> bool:
    return g.dogless if g.walker is w else not w.walks


def turn_origin(g: State, w: Walker) -> Space:
    return g.origin if g.walker is w else w.space


def base_distance(g: State, w: Walker) -> int:
    return FREE_SPEED if is_dogless(g, w) else walking_speed(g, w)


def is_plainly_open(g: State, w: Walker, step: Step) -> bool:
    return is_dogless(g, w) if step.train else not step.diagonal


def _price(g: State, w: Walker, step: Step) -> int | None:
    g.spend(1 + len(w.hooks[_STEP]) + len(w.hooks[_STEP_COST]))
    if not settle(g, w, _STEP, is_plainly_open(g, w, step), (step,)):
        return None
    return settle(g, w, _STEP_COST, STEP_COST, (step,))  # type: ignore[no-any-return]


def _streets_key(g: State, w: Walker) -> object:
    """All that the step rules need of the game, or None if that depends on the step."""
    key: tuple[object, ...] = (g.dogless,)
    for run, this, _ in w.hooks[_STEP] + w.hooks[_STEP_COST]:
        inputs = g.rules.step_inputs[run]
        if inputs is None:
            return None
        if evaluated := inputs(g, w, this):
            key += (run, this, evaluated)
    return key


def find_reach(g: State, w: Walker) -> Reach:
    hooks, rules = w.hooks, g.rules
    distance = base_distance(g, w)
    if hooks[_DISTANCE]:
        distance = settle(g, w, _DISTANCE, distance, ())
    short = settle(g, w, _SHORT, g.dogless, ()) if hooks[_SHORT] else g.dogless
    forced = settle(g, w, _FORCED, FORCED_STEPS, ()) if g.arrow else 0
    trip = w.space, distance, short, g.arrow, forced

    key = _streets_key(g, w) if hooks[_STEP] or hooks[_STEP_COST] else (g.dogless,)
    streets = rules.streets.get(key)
    if streets is None:
        streets = Streets(rules.board)
        if key is not None:
            rules.streets[key] = streets
            rules.streets_load += 8 * len(rules.board.spaces)
    reach = streets.reaches.get(trip)
    if reach is None:
        # The search has a budget of its own, so that a warm cache changes no outcome.
        work, g.work = g.work, limits.WORK
        reach = streets.reaches[trip] = Reach(streets, Trip(*trip), partial(_price, g, w))
        g.work = work if key is not None else work - (limits.WORK - g.work)
        rules.streets_load += 4 + len(reach.ends)
        if rules.streets_load > _MOST_CACHED_ENDS:
            rules.streets_load = 0
            rules.streets.clear()
    return reach


@resumable
def begin_move(g: State, w: Walker) -> bool:
    g.phase = "move"
    if w.hooks[_START] and fire(g, w, _START):
        return g.later(offer_move, w)
    return offer_move(g, w)


@resumable
def offer_move(g: State, w: Walker) -> bool:
    g.reach = reach = find_reach(g, w)
    ends = everywhere = reach.ends
    for other in g.walkers:
        if other.space in ends and other is not w:
            if ends is everywhere:
                ends = ends.copy()
            del ends[other.space]
    if ends is everywhere:
        options = reach.options
    elif ends:
        options = tuple(ends.values())
    else:
        taken = {other.space for other in g.walkers if other is not w}
        options = tuple([space.move for space in reach.ends_avoiding(taken)])

    if w.hooks[_OFFERS] or w.treats or w.space.neighborhood.local_offers["move"]:
        extras: list[Option] = []
        deeds: list[Deed] = []
        add_extras(g, w, "move", actions_left(g, w), extras, deeds)
        options += tuple(extras)
        g.values = tuple(deeds)
    g.options = options
    if len(options) == 1 and not g.stepwise:
        return _answer(g, 0)
    g.seat = w.seat
    g.prompt = _PROMPT
    g.answer = _answer
    return True


def _answer(g: State, index: int) -> bool:
    w = g.walker
    assert w is not None
    space = g.options[index].space
    if space is None:
        do, subject = g.values[index - len(g.options)]
        return g.later(offer_move, w) if do(g, w, subject) else offer_move(g, w)
    target = g.rules.board.by_id[space]
    # The route is worked out from the reach only if someone reads the log.
    g.log.append(("move", w.seat, None, w.space, target, g.reach))
    w.space = target
    if w.hooks[_END] and fire(g, w, _END):
        return g.later(offer_actions, w)
    return offer_actions(g, w)


def is_occupied(g: State, space: Space) -> bool:
    return any(w.space is space for w in g.walkers)


def nearest_empty(g: State, spaces: tuple[Space, ...]) -> tuple[Space, ...]:
    taken = [w.space for w in g.walkers]
    for ring in (spaces,), rings_around(spaces), (g.rules.board.spaces,):
        for nearby in ring:
            g.spend(len(nearby))
            empty = [space for space in nearby if space not in taken]
            if empty and g.rules.off_board not in empty:
                return tuple(empty)
    return ()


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
    return False
