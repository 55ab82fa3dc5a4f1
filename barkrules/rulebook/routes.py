"""The way that a Move takes, where a card cares: choosing it, and hearing each step."""

from __future__ import annotations

from functools import partial
from typing import Final, TypeAlias

from barkrules.rulebook.reaches import DISTANCE, open_steps, steps_from
from barkrules.rulebook.turns import entries_of_turn
from barkrules.runtime.board import Space, Step, shortcut
from barkrules.runtime.budget import Overstep
from barkrules.runtime.dispatch import Hook, built_in
from barkrules.runtime.paths import Reach, Trip
from barkrules.runtime.rule_index import GROUPS
from barkrules.runtime.state import State
from barkrules.runtime.walkers import Walker
from barkrules.vocabulary import limits

STEPPING: Final[Hook[None]] = built_in("move.stepping")
STEPPED: Final[Hook[None]] = built_in("move.stepped")

Route: TypeAlias = tuple[Space, ...]
_ROUTE: Final = GROUPS["route"]
_WORK_FOR_A_WAY: Final = 10


def routes_to(g: State, w: Walker, reach: Reach, end: Space) -> list[Route]:
    """One route for each way in which the live cards could see a Move to an end."""
    trip = Trip(reach, w.space, partial(open_steps, g, w))
    readers = [each for each in w.rules.hooks[_ROUTE] if each.rule.reads_route]
    minders = [each for each in w.rules.hooks[_ROUTE] if each.rule.minds_step]
    if not (readers or minders):
        return [trip.route(end)]
    try:
        return _unlike_routes(g, w, trip, end, bool(readers))
    except Overstep as error:
        error.suspects = (*w.rules.hooks[DISTANCE.number], *readers, *minders)
        raise


def _unlike_routes(g: State, w: Walker, trip: Trip, end: Space, is_read: bool) -> list[Route]:
    found: dict[object, Route] = {}
    for length in trip.lengths_to(end):
        # Routes that stand alike and have set off the same triggers go on as one.
        ways: list[tuple[Route, int, tuple[object, ...]]] = [(tuple(trip.chase), length, ())]
        while ways and len(found) < limits.ROUTES:
            ways = _one_step_on(g, w, trip, end, ways, found, is_read)
            if is_read:
                # Each of these ends as a route of its own, so any more would be left out.
                del ways[limits.ROUTES :]
    return list(found.values())[: limits.ROUTES] or [trip.route(end)]


def _one_step_on(
    g: State,
    w: Walker,
    trip: Trip,
    end: Space,
    ways: list[tuple[Route, int, tuple[object, ...]]],
    found: dict[object, Route],
    is_read: bool,
) -> list[tuple[Route, int, tuple[object, ...]]]:
    further: dict[object, dict[object, Route]] = {}
    longer = []
    for route, points, heard in ways:
        if not points:
            found.setdefault(heard, route)
            continue
        for step, cost in trip.ways_on(route, points, end):
            g.spend(_WORK_FOR_A_WAY)
            onward = heard + ((step.target,) if is_read else _heard(g, w, step))
            alike = further.setdefault((step.origin, step.target, points - cost), {})
            if onward not in alike and len(alike) < limits.ROUTES:
                alike[onward] = (*route, step.target)
                longer.append((alike[onward], points - cost, onward))
    return longer


def _heard(g: State, w: Walker, step: Step) -> tuple[object, ...]:
    heard = []
    for posting in w.rules.hooks[STEPPING.number] + w.rules.hooks[STEPPED.number]:
        minds = posting.rule.minds_step
        own = w if posting.seat < 0 else g.walkers[posting.seat]
        if minds is not None and (mark := minds(g, own, posting.card, (step,), w)):
            # One who is stopped before a step stays where it starts.
            start = step.origin if posting.rule.hook == STEPPING.number else None
            heard.append((posting, mark, start))
    return tuple(heard)


def steps_of(g: State, w: Walker, reach: Reach, route: Route) -> tuple[Step, ...]:
    steps, streets = [], reach.streets
    for count in range(len(route) - 1):
        found = streets.exits[route[count], count * streets.stride].steps[route[count + 1]]
        steps.append(found.numbered(count + 1))
    return tuple(steps)


def step_between(g: State, w: Walker, origin: Space, target: Space, number: int) -> Step | None:
    """Of several ways between two spaces, the one that a Move would take."""
    best, least = None, limits.DISTANCE + 1
    for step, cost in open_steps(g, w, origin, number):
        if step.target is target and cost < least:
            best, least = step, cost
    ways = [step for step in steps_from(g, w, origin) if step.target is target]
    return best or (ways[0].numbered(number) if ways else None)


def steps_taken(g: State) -> tuple[Step, ...]:
    w, route, steps = g.walker, _whole_route(g), []
    for number in range(1, len(route)):
        assert w is not None
        origin, target = route[number - 1], route[number]
        # A shortcut may have closed since.
        step = step_between(g, w, origin, target, number)
        steps.append(step or shortcut(origin, target).numbered(number))
    return tuple(steps)


def route_taken(g: State) -> Route:
    """The spaces that this turn's Move has entered."""
    return _whole_route(g)[1:]


def _whole_route(g: State) -> Route:
    for entry in entries_of_turn(g):
        # One that a card brought about has that card as its source.
        if entry[0] == "move" and entry[2] is None:
            way = entry[5]
            route: Route = way.route(entry[3], entry[4]) if isinstance(way, Reach) else way
            return route
    return ()
