"""Move: one decision, by destination."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from itertools import chain
from typing import Any, TypeAlias

from barkrules.engine.action import offer_actions
from barkrules.engine.board import Space, Step, rings_around
from barkrules.engine.cards import Card
from barkrules.engine.hooks import fire, settle
from barkrules.engine.offers import open_extras, take_extra
from barkrules.engine.options import Option, Text
from barkrules.engine.paths import Ends, Reach, Streets, Trip
from barkrules.engine.rules import Rules
from barkrules.engine.state import FREE_SPEED, Overstep, State, Walker, resumable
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

_Manner: TypeAlias = tuple[object, bool, str | None, int]
"""What the step rules need of the game, or None if that depends on the step; whether the Move may
stop short; the arrow; and the steps that it forces."""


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


def find_ends(g: State, w: Walker) -> Ends:
    """Where the turn's walker could move if the board were empty. It sets `g.reach`."""
    manner: object
    if g.dogless:
        distance, manner = FREE_SPEED, _manner(g, w)
    else:
        distance = walking_speed(g, w) if w.has.speed or g.treated else w.pace
        manner = _manner(g, w) if w.has.manner else g.arrow
    if w.has.distance:
        distance = settle(g, w, _DISTANCE, distance, ())
    try:
        g.reach = reach = g.rules.reaches[manner][distance]
    except KeyError:
        g.reach = reach = _new_reach(g, manner, distance)
    return reach.ends[w.space.number] or _search(g, w, reach)


def _manner(g: State, w: Walker) -> _Manner:
    hooks = w.hooks
    short = settle(g, w, _SHORT, g.dogless, ()) if hooks[_SHORT] else g.dogless
    forced = settle(g, w, _FORCED, FORCED_STEPS, ()) if hooks[_FORCED] and g.arrow else FORCED_STEPS
    needs: tuple[object, ...] = (g.dogless,)
    for run, this, _ in hooks[_STEP] + hooks[_STEP_COST]:
        inputs = g.rules.step_inputs[run]
        if inputs is None:
            return None, short, g.arrow, forced
        if evaluated := inputs(g, w, this):
            needs += (run, this, evaluated)
    return needs, short, g.arrow, forced


def _new_reach(g: State, manner: Any, distance: int) -> Reach:
    """A walker with dogs and no rule on the manner is known by the arrow alone."""
    rules = g.rules
    if rules.streets_load > _MOST_CACHED:
        _forget_streets(rules)
    needs, *rest = manner if type(manner) is tuple else ((False,), False, manner, FORCED_STEPS)
    if needs is None:
        return Reach(Streets(rules.board, is_shared=False), distance, *rest)
    streets = rules.streets.get(needs) or Streets(rules.board, is_shared=True)
    load = streets.load
    reach = rules.reaches.setdefault(manner, {})[distance] = Reach(streets, distance, *rest)
    rules.streets[needs] = streets
    rules.streets_load += streets.load - load
    return reach


def _forget_streets(rules: Rules) -> None:
    rules.streets_load = 0
    rules.reaches.clear()
    rules.streets.clear()


def _search(g: State, w: Walker, reach: Reach) -> Ends:
    rules, streets, price = g.rules, reach.streets, partial(_price, g, w)
    if not streets.is_shared:
        return Trip(reach, w.space, price).ends_avoiding(0)
    # A shared search has a budget of its own, so that a warm cache changes no outcome.
    work, g.work, load = g.work, limits.WORK, streets.load
    try:
        ends = reach.ends[w.space.number] = Trip(reach, w.space, price).ends_avoiding(0)
    except Overstep as error:
        _forget_streets(rules)
        hooks = w.hooks
        error.args += (hooks[_DISTANCE] + hooks[_STEP] + hooks[_STEP_COST],)
        raise
    g.work = work
    rules.streets_load += streets.load - load
    if rules.streets_load > _MOST_CACHED:
        _forget_streets(rules)
    return ends


@resumable
def offer_move(g: State, w: Walker) -> bool:
    if w.has.move_start and g.phase != "move":
        g.phase = "move"
        if fire(g, w, _START):
            return g.later(offer_move, w)
    g.phase = "move"
    places, options = find_ends(g, w)
    free = None
    for other in g.walkers:
        place = places[other.space.number]
        if place > 0 and other is not w:
            if free is None:
                free = [*options]
                del free[place - 1]
            else:
                _strike(free, place, other.space.move)
    if free is not None:
        options = tuple(free) or _ends_behind_others(g, w)
    if w.treats > 0 or w.coffee > 0 or w.has.cheap_moves:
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


def _strike(options: list[Option], place: int, option: Option) -> None:
    """Remove an option that had this place before others were removed."""
    while place > 0:
        place -= 1
        if place < len(options) and options[place] is option:
            del options[place]
            return


def _ends_behind_others(g: State, w: Walker) -> tuple[Option, ...]:
    assert g.reach is not None
    taken = sum(other.space.bit for other in g.walkers if other is not w)
    return Trip(g.reach, w.space, partial(_price, g, w)).ends_avoiding(taken)[1]


def _answer(g: State, index: int) -> bool:
    w: Walker = g.walker  # type: ignore[assignment]
    space = g.options[index].space
    if space is None:
        return g.later(offer_move, w) if take_extra(g, w, g.options[index]) else offer_move(g, w)
    reach: Reach = g.reach  # type: ignore[assignment]
    origin = w.space
    w.space = target = g.rules.board.by_id[space]
    # A light reach costs the log nothing, and gives the route only if someone reads it.
    route = reach if reach.is_light else reach.route(origin, target)
    g.log.append(("move", w.seat, None, origin, target, route))
    if w.has.move_end and fire(g, w, _END):
        return g.later(offer_actions, w)
    return offer_actions(g, w)


def is_occupied(g: State, space: Space) -> bool:
    return any(w.space is space for w in g.walkers)


def nearest_empty(g: State, spaces: tuple[Space, ...]) -> tuple[Space, ...]:
    taken = {g.rules.off_board}
    for w in g.walkers:
        taken.add(w.space)
    if empty := _empty(spaces, taken):
        return empty
    for ring in chain(rings_around(spaces), (g.rules.board.spaces,)):
        g.spend(len(ring))
        if empty := _empty(ring, taken):
            break
    return empty


def _empty(spaces: Iterable[Space], taken: set[Space]) -> tuple[Space, ...]:
    empty = []
    for space in spaces:
        if space not in taken:
            empty.append(space)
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
