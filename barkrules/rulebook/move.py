"""Move: one decision, by destination."""

from __future__ import annotations

from itertools import chain
from typing import Final

from barkrules.rulebook.action import begin_actions, offer_actions
from barkrules.rulebook.deeds import open_extras, take_extra
from barkrules.rulebook.reaches import ENTER, is_taken, may_stop, open_ends
from barkrules.rulebook.routes import STEPPED, STEPPING, routes_to, steps_of
from barkrules.runtime.board import Space, Step, rings_around
from barkrules.runtime.cards import Card
from barkrules.runtime.dispatch import Hook, built_in
from barkrules.runtime.options import Option
from barkrules.runtime.paths import Reach
from barkrules.runtime.questions import ask, must_stop
from barkrules.runtime.state import State
from barkrules.runtime.walkers import Walker
from barkrules.vocabulary import limits
from barkrules.vocabulary.phrases import worded

HAPPENS: Final[Hook[bool]] = built_in("move.happens")
START: Final[Hook[None]] = built_in("move.start")
END: Final[Hook[None]] = built_in("move.end")
PLACED: Final[Hook[None]] = built_in("move.placed")

_PROMPT: Final = worded("prompt.move")
_ROUTE_PROMPT: Final = worded("prompt.route")


def offer_move(g: State, w: Walker) -> bool:
    if w.rules.on_move_start:
        is_new, g.phase = g.phase != "move", "move"
        if not HAPPENS.read(g, w, ()):
            return begin_actions(g, w)
        if is_new:
            return g.later(offer_move, w) if START.fire(g, w, ()) else offer_move(g, w)
    g.phase = "move"
    options = open_ends(g, w)
    if w.treats or w.coffee or w.rules.offer_in_move:
        options += open_extras(g, w, "move")
    if len(options) == 1 and not g.stepwise and not must_stop(g, w):
        return answer_move(g, w, options[0])
    g.seat = w.seat
    g.options = options
    return True


def answer_move(g: State, w: Walker, option: Option) -> bool:
    space = option.space
    reach = g.reach
    if space is None or reach is None:
        return g.later(offer_move, w) if take_extra(g, w, option) else offer_move(g, w)
    target = g.box.board.by_id[space]
    if w.rules.on_route:
        return _choose_route(g, w, reach, target)
    # A light reach costs the log nothing, and gives the route only if someone reads it.
    route: object = reach if reach.is_light else reach.route(w.space, target)
    g.log.append(("move", w.seat, None, w.space, target, route))
    w.space = target
    return end_move(g, w) if w.rules.on_arrival else offer_actions(g, w)


def _choose_route(
    g: State, w: Walker, reach: Reach, end: Space, card: Card | None = None, is_extra: bool = False
) -> bool:
    routes = routes_to(g, w, reach, end)
    ways = tuple([steps_of(g, w, reach, route) for route in routes])
    if len(ways) == 1:
        return take_steps(g, w, w.space, ways[0], 0, card, is_extra)
    names = tuple([" ".join([space.id for space in route[1:]]) or end.id for route in routes])
    if ask(g, card, w, _ROUTE_PROMPT, names, False):
        return g.later(take_route, w, names, ways, card, is_extra)
    return take_route(g, w, names, ways, card, is_extra)


def take_route(
    g: State,
    w: Walker,
    names: tuple[str, ...],
    ways: tuple[tuple[Step, ...], ...],
    card: Card | None = None,
    is_extra: bool = False,
) -> bool:
    return take_steps(g, w, w.space, ways[names.index(g.result)], 0, card, is_extra)


def take_steps(
    g: State,
    w: Walker,
    origin: Space,
    steps: tuple[Step, ...],
    done: int,
    card: Card | None = None,
    is_extra: bool = False,
    is_announced: bool = False,
) -> bool:
    """`g.result` says whether to go on: after the last step done, or else the next announced."""
    while done < len(steps) and w.space is origin and (not (done or is_announced) or g.result):
        moment, step = STEPPED if is_announced else STEPPING, steps[done]
        done, is_announced = done + int(is_announced), not is_announced
        if moment.fire(g, w, (step,)):
            return g.later(take_steps, w, origin, steps, done, card, is_extra, is_announced)
    if w.space is origin:
        route = [origin] + [each.target for each in steps[:done]]
        while len(route) > 1 and not may_stop(g, w, route[-1]):
            route.pop()
        w.space = route[-1]
        g.log.append(("move", w.seat, g.cite(card), origin, w.space, tuple(route)))
    if is_extra:
        g.check_storage()
        return False
    return end_move(g, w)


def _search_anew(g: State, w: Walker, distance: int) -> tuple[tuple[Option, ...], Reach]:
    """The ends of a move apart from the turn's own, as if that turn had only just begun."""
    turn = g.dogless, g.arrow, g.reach, w.pace
    g.dogless, g.arrow = not w.walks, None
    g.spend(len(g.box.board.spaces))
    try:
        ends = open_ends(g, w, max(0, min(distance, limits.DISTANCE)))
        assert g.reach is not None
        return ends, g.reach
    finally:
        g.dogless, g.arrow, g.reach, w.pace = turn


def destinations(g: State, distance: int, w: Walker) -> tuple[Space, ...]:
    if w.space is g.box.off_board:
        return ()
    return tuple([g.box.board.by_id[end.space or ""] for end in _search_anew(g, w, distance)[0]])


def travel(g: State, this: Card | None, distance: int, w: Walker, answered: bool = False) -> bool:
    if not answered and ask(g, this, w, _PROMPT, destinations(g, distance, w), False):
        return g.later(travel, this, distance, w, True)
    end: Space | None = g.result
    if end is None:
        return False
    return _choose_route(g, w, _search_anew(g, w, distance)[1], end, this, True)


def travel_to(g: State, this: Card | None, distance: int, to: tuple[Space, ...], w: Walker) -> bool:
    wanted = set(to)
    ends = tuple([end for end in destinations(g, distance, w) if end in wanted])
    if ask(g, this, w, _PROMPT, ends, False):
        return g.later(travel, this, distance, w, True)
    return travel(g, this, distance, w, True)


def end_move(g: State, w: Walker) -> bool:
    return g.later(begin_actions, w) if END.fire(g, w, ()) else begin_actions(g, w)


def walker_on(g: State, space: Space) -> Walker | None:
    for w in g.walkers:
        if w.space is space:
            return w
    return None


def walkers_on(g: State, space: Space) -> tuple[Walker, ...]:
    return tuple([w for w in g.walkers if w.space is space])


def is_occupied(g: State, space: Space) -> bool:
    return walker_on(g, space) is not None


def nearest_empty(
    g: State, spaces: tuple[Space, ...], mover: Walker | None = None
) -> tuple[Space, ...]:
    """With a mover, those that the walker may enter, and may share if need be."""
    if empty := _empty(g, spaces, mover):
        return empty
    for ring in chain(rings_around(spaces), [list(g.box.board.spaces)]):
        g.spend(len(ring))
        if empty := _empty(g, tuple(ring), mover):
            break
    return empty


def _empty(g: State, spaces: tuple[Space, ...], mover: Walker | None) -> tuple[Space, ...]:
    empty, taken = [], [g.box.off_board]
    for w in g.walkers:
        taken.append(w.space)
    for space in spaces:
        if (space not in taken or (mover is not None and _may_join(g, mover, space))) and (
            mover is None or ENTER.read(g, mover, (space,))
        ):
            empty.append(space)
    return tuple(empty)


def _may_join(g: State, w: Walker, space: Space) -> bool:
    return space is not g.box.off_board and space is not w.space and not is_taken(g, w, space)


def distance(g: State, origin: Space, target: Space) -> int:
    for steps, ring in enumerate(rings_around((origin,))):
        g.spend(len(ring))
        if target in ring:
            return steps
    return limits.BOARD_SPACES


def _back_on(g: State, origin: Space) -> tuple[Space, ...]:
    return nearest_empty(g, (origin,)) if origin is g.box.off_board else (origin,)


def put_down(g: State, this: Card | None, w: Walker, space: Space) -> None:
    if space is not w.space or space is g.box.off_board:
        origin, w.space = w.space, g.box.off_board
        w.space = (nearest_empty(g, (space,), w) or _back_on(g, origin))[0]
        g.note(("place", w.seat, this, origin, w.space))


def place(g: State, this: Card | None, w: Walker, space: Space) -> bool:
    origin = w.space
    put_down(g, this, w, space)
    return w.space is not origin and origin is not g.box.off_board and PLACED.fire(g, w, ())
