"""How far and in what manner a walker moves, and where that can end."""

from __future__ import annotations

from functools import partial
from typing import Final

from barkrules.rulebook.walks import FREE_SPEED, walking_speed
from barkrules.runtime.board import Step
from barkrules.runtime.budget import WORK, Overstep
from barkrules.runtime.cards import Value
from barkrules.runtime.dispatch import Hook, WorkedOut, built_in
from barkrules.runtime.options import Option
from barkrules.runtime.paths import Ends, Reach, Streets, Trip
from barkrules.runtime.state import State
from barkrules.runtime.walkers import Walker


class _Distance(WorkedOut[int]):
    def start(self, g: State, w: Walker, given: tuple[Value, ...]) -> int:
        return FREE_SPEED if is_dogless(g, w) else walking_speed(g, w)


class _Short(WorkedOut[bool]):
    def start(self, g: State, w: Walker, given: tuple[Value, ...]) -> bool:
        return is_dogless(g, w)


class _Step(WorkedOut[bool]):
    def start(self, g: State, w: Walker, given: tuple[Value, ...]) -> bool:
        step: Step = given[0]
        return is_dogless(g, w) if step.train else not step.diagonal


DISTANCE: Final[Hook[int]] = built_in("move.distance", _Distance)
SHORT: Final[Hook[bool]] = built_in("move.short", _Short)
FORCED: Final[Hook[int]] = built_in("move.forced")
STEP: Final[Hook[bool]] = built_in("move.step", _Step)
STEP_COST: Final[Hook[int]] = built_in("move.step_cost")


def is_dogless(g: State, w: Walker) -> bool:
    return g.dogless if g.walker is w else not w.walks


def open_ends(g: State, w: Walker) -> tuple[Option, ...]:
    """The Moves of the walker whose turn it is. It leaves their search in `g.reach`."""
    g.reach = reach = _reach_of(g, w)
    ends = reach.ends[w.space.number] or _search(g, w, reach)
    blocked = []
    for other in g.walkers:
        if other.space in ends.places and other is not w:
            blocked.append(ends.places[other.space])
    if not blocked:
        return ends.options
    free = list(ends.options)
    blocked.sort()
    while blocked:
        free.pop(blocked.pop())
    if free:
        return tuple(free)
    taken = sum([other.space.bit for other in g.walkers if other is not w])
    return Trip(reach, w.space, partial(_price, g, w)).ends_avoiding(taken).options


def _price(g: State, w: Walker, step: Step) -> int | None:
    g.spend(2)
    return STEP_COST.read(g, w, (step,)) if STEP.read(g, w, (step,)) else None


def _reach_of(g: State, w: Walker) -> Reach:
    distance, short, arrow = DISTANCE.read(g, w, ()), SHORT.read(g, w, ()), g.arrow
    forced = 0 if arrow is None else FORCED.read(g, w, ())
    needs, cache = _needs_of_steps(g, w), g.box.moves
    if needs is None or not g.box.shortcuts:
        return Reach(Streets(g.box.board, False), distance, short, arrow, forced)
    manner: object = distance, short, arrow, forced, needs
    reach = cache.reaches.get(manner)
    if reach is None:
        streets = cache.streets.get(needs) or Streets(g.box.board, True)
        load = streets.load
        reach = Reach(streets, distance, short, arrow, forced)
        cache.keep(manner, needs, reach)
        cache.grow(streets.load - load)
    return reach


def _needs_of_steps(g: State, w: Walker) -> object:
    """All of the game that decides which steps are open; None if only each step can tell."""
    needs: object = g.dogless
    for posting in w.hooks[STEP.number] + w.hooks[STEP_COST.number]:
        g.spend(1)
        inputs = g.box.step_inputs[posting.run]
        if inputs is None:
            return None
        try:
            values = inputs(g, w, posting.card)
        except Overstep:
            # It was worked out ahead of the tests that guard it, so this may be no fault.
            return None
        if values:
            needs = needs, posting.run, posting.card, values
    return needs


def _search(g: State, w: Walker, reach: Reach) -> Ends:
    """Fill a reach in for the walker's space."""
    streets = reach.streets
    # A shared search has a budget of its own, so that a warm cache changes no outcome.
    work, load = g.work, streets.load
    if streets.is_shared:
        g.work = WORK
    try:
        ends = Trip(reach, w.space, partial(_price, g, w)).ends_avoiding(0)
    except Overstep as error:
        if streets.is_shared:
            g.box.moves.forget()
        hooks = w.hooks
        error.suspects = hooks[DISTANCE.number] + hooks[STEP.number] + hooks[STEP_COST.number]
        raise
    reach.ends[w.space.number] = ends
    if streets.is_shared:
        g.work = work
        g.box.moves.grow(streets.load - load)
    return ends
