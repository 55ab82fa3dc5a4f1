"""Move: one decision, by destination."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import chain

from barkrules.engine.action import offer_actions
from barkrules.engine.board import Space, rings_around
from barkrules.engine.cards import Card
from barkrules.engine.hooks import announce, fire, settle
from barkrules.engine.offers import open_extras, take_extra
from barkrules.engine.options import Text
from barkrules.engine.paths import Reach
from barkrules.engine.reaches import manner_of, new_reach, search, search_around
from barkrules.engine.state import FREE_SPEED, State, Walker, resumable
from barkrules.engine.variables import check_storage
from barkrules.engine.walks import walking_speed
from barkrules.vocabulary import limits
from barkrules.vocabulary.hooks import NUMBERS

_START, _DISTANCE, _END = NUMBERS["move.start"], NUMBERS["move.distance"], NUMBERS["move.end"]
_PROMPT = Text("Where do you move to?", "prompt.move")


@resumable
def offer_move(g: State, w: Walker) -> bool:
    if w.has.move_start and g.phase != "move":
        g.phase = "move"
        if fire(g, w, _START):
            return g.later(offer_move, w)
    g.phase = "move"
    manner: object
    if g.dogless:
        points, manner = FREE_SPEED, manner_of(g, w)
    else:
        points = walking_speed(g, w) if w.has.speed or g.treated else w.pace
        manner = manner_of(g, w) if w.has.manner else g.arrow
    if w.has.distance:
        points = settle(g, w, _DISTANCE, points, ())
    try:
        g.reach = reach = g.rules.reaches[manner][points]
    except KeyError:
        g.reach = reach = new_reach(g, manner, points)

    start = w.space
    options = reach.options[start.number] or search(g, w, reach)
    blocked = reach.away[start.number] & g.taken
    if blocked:
        free, ends = [*options], reach.ends[start.number]
        # From the last one back, so that the places of the others hold.
        while blocked:
            space = g.rules.board.spaces[blocked.bit_length() - 1]
            blocked = 0 if blocked == space.bit else blocked ^ space.bit
            del free[(ends & space.earlier).bit_count()]
        options = tuple(free) or search_around(g, w, reach, g.taken ^ start.bit)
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


def _answer(g: State, index: int) -> bool:
    w: Walker = g.walker  # type: ignore[assignment]
    space = g.options[index].space
    if space is None:
        return g.later(offer_move, w) if take_extra(g, w, g.options[index]) else offer_move(g, w)
    reach: Reach = g.reach  # type: ignore[assignment]
    origin = w.space
    w.space = target = g.rules.board.by_id[space]
    g.taken ^= origin.bit ^ target.bit
    # A light reach costs the log nothing, and gives the route only if someone reads it.
    route = reach if reach.is_light else reach.route(origin, target)
    g.log.append(("move", w.seat, None, origin, target, route))
    if w.has.move_end and announce(g, w, w.hooks[_END], ()):
        return g.later(offer_actions, w)
    return offer_actions(g, w)


def is_occupied(g: State, space: Space) -> bool:
    return any(w.space is space for w in g.walkers)


def nearest_empty(g: State, spaces: tuple[Space, ...]) -> tuple[Space, ...]:
    if empty := _empty(g, spaces):
        return empty
    for ring in chain(rings_around(spaces), (g.rules.board.spaces,)):
        g.spend(len(ring))
        if empty := _empty(g, ring):
            break
    return empty


def _empty(g: State, spaces: Iterable[Space]) -> tuple[Space, ...]:
    empty, free = [], ~g.taken
    for space in spaces:
        if space.bit & free:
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
        origin = w.space
        if space.bit & g.taken or space is g.rules.off_board:
            g.stand(w, g.rules.off_board)
            space = nearest_empty(g, (space,))[0]
        g.stand(w, space)
        g.log.append(("place", w.seat, g.cite(this), origin, w.space))
        check_storage(g)
    return False
