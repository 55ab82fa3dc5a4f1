"""Move: one decision, by destination."""

from __future__ import annotations

from typing import Final

from barkrules.rulebook.action import offer_actions
from barkrules.rulebook.offers import open_extras, take_extra
from barkrules.rulebook.reaches import open_ends
from barkrules.runtime.board import Space, rings_around
from barkrules.runtime.cards import Card
from barkrules.runtime.dispatch import Hook, built_in
from barkrules.runtime.options import Option, Text
from barkrules.runtime.questions import present_options
from barkrules.runtime.rule_index import CHEAP_OFFERS
from barkrules.runtime.state import State
from barkrules.runtime.variables import check_storage
from barkrules.runtime.walkers import Walker
from barkrules.vocabulary import limits

START: Final[Hook[None]] = built_in("move.start")
END: Final[Hook[None]] = built_in("move.end")

_PROMPT: Final = Text("Where do you move to?", "prompt.move")
_CHEAP_OFFERS: Final = CHEAP_OFFERS["move"]


def offer_move(g: State, w: Walker) -> bool:
    if g.phase != "move":
        g.phase = "move"
        if w.hooks[START.number] and START.fire(g, w, ()):
            return g.later(offer_move, w)
    options = open_ends(g, w)
    if w.treats or w.coffee or w.hooks[_CHEAP_OFFERS]:
        options += open_extras(g, w, "move")
    if len(options) == 1 and not g.stepwise:
        return answer_move(g, w, options[0])
    return present_options(g, w, _PROMPT, options)


def answer_move(g: State, w: Walker, option: Option) -> bool:
    space, reach = option.space, g.reach
    if space is None or reach is None:
        return g.later(offer_move, w) if take_extra(g, w, option) else offer_move(g, w)
    origin = w.space
    w.space = target = g.box.board.by_id[space]
    # A light reach costs the log nothing, and gives the route only if someone reads it.
    route: object = reach if reach.is_light else reach.route(origin, target)
    g.log.append(("move", w.seat, None, origin, target, route))
    return (
        g.later(offer_actions, w)
        if w.hooks[END.number] and END.fire(g, w, ())
        else offer_actions(g, w)
    )


def is_occupied(g: State, space: Space) -> bool:
    return any(w.space is space for w in g.walkers)


def nearest_empty(g: State, spaces: tuple[Space, ...]) -> tuple[Space, ...]:
    taken = [w.space for w in g.walkers]
    if empty := [space for space in spaces if space not in taken]:
        return tuple(empty)
    for ring in rings_around(spaces):
        g.spend(len(ring))
        if empty := [space for space in ring if space not in taken]:
            return tuple(empty)
    g.spend(len(g.box.board.spaces))
    return tuple([space for space in g.box.board.spaces if space not in taken])


def distance(g: State, origin: Space, target: Space) -> int:
    for steps, ring in enumerate(rings_around((origin,))):
        g.spend(len(ring))
        if target in ring:
            return steps
    return limits.BOARD_SPACES


def place(g: State, this: Card | None, w: Walker, space: Space) -> None:
    if space is not w.space or space is g.box.off_board:
        origin, w.space = w.space, g.box.off_board
        is_free = space is not g.box.off_board and not is_occupied(g, space)
        w.space = space if is_free else nearest_empty(g, (space,))[0]
        g.log.append(("place", w.seat, g.cite(this), origin, w.space))
        check_storage(g)
