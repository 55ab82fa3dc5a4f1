"""How far and in what manner a walker moves, and where that can end."""

from __future__ import annotations

from functools import partial
from typing import Final

from barkrules.rulebook.pieces.walks import FREE_SPEED, SPEED, walking_speed
from barkrules.runtime.board import Space, Step, shortcut
from barkrules.runtime.budget import FEW, WORK, Overstep
from barkrules.runtime.cards import Posting
from barkrules.runtime.dispatch import Hook, built_in
from barkrules.runtime.lists import distinct
from barkrules.runtime.options import Option
from barkrules.runtime.paths import MANY_ENDS, Reach, Streets, Trip
from barkrules.runtime.rule_index import GROUPS
from barkrules.runtime.state import State
from barkrules.runtime.walkers import UNKNOWN, Walker


def move_distance(g: State, w: Walker) -> int:
    if is_dogless(g, w):
        start = FREE_SPEED
    elif w.rules.hooks[SPEED.number]:
        start = walking_speed(g, w)
    elif (start := w.pace) == UNKNOWN:
        start = w.pace = walking_speed(g, w)
    return DISTANCE.settle(g, w, start, ()) if w.rules.on_pace else start


def move_short(g: State, w: Walker) -> bool:
    start = is_dogless(g, w)
    return SHORT.settle(g, w, start, ()) if w.rules.hooks[SHORT.number] else start


def move_step(g: State, w: Walker, step: Step) -> bool:
    start = is_dogless(g, w) if step.train else step.link.open if step.link else not step.diagonal
    return STEP.settle(g, w, start, (step,)) if w.rules.hooks[STEP.number] else start


DISTANCE: Final[Hook[int]] = built_in("move.distance", move_distance)
SHORT: Final[Hook[bool]] = built_in("move.short", move_short)
FORCED: Final[Hook[int]] = built_in("move.forced")
STEP: Final[Hook[bool]] = built_in("move.step", move_step)
STEP_COST: Final[Hook[int]] = built_in("move.step_cost")


BACK: Final[Hook[bool]] = built_in("move.back")
ENTER: Final[Hook[bool]] = built_in("space.enter")
STOP: Final[Hook[bool]] = built_in("move.stop")
SHARE: Final[Hook[bool]] = built_in("space.share")
SHORTCUTS: Final[Hook[tuple[Space, ...]]] = built_in("move.shortcuts")

_MANNER: Final = GROUPS["manner"]
_NEAR: Final = 8


def is_dogless(g: State, w: Walker) -> bool:
    return g.dogless if g.walker is w else not w.walks


def open_ends(g: State, w: Walker, distance: int = UNKNOWN) -> tuple[Option, ...]:
    """The Moves of the walker whose turn it is. It leaves their search in `g.reach`."""
    if distance == UNKNOWN and (w.rules.on_pace or (distance := w.pace) == UNKNOWN):
        distance = move_distance(g, w)
    # The commonest manners have a small number as their key, which is the quickest to look up.
    manner: object = ~distance if g.dogless else distance
    if g.arrow is not None:
        manner = manner, g.arrow
    if w.rules.on_manner:
        manner = _needs_of(g, w, w.rules.hooks[_MANNER], manner)
        if distance > _NEAR:
            g.spend(_search_work(g, distance))
        if w.rules.hooks[STOP.number]:
            g.reach = _reach_of(g, w, distance, manner)
            return _ends_one_by_one(g, w, g.reach)
    g.reach = reach = g.box.moves.reaches.get(manner) or _reach_of(g, w, distance, manner)
    free = reach.options[w.space.number] or _search(g, w, reach)
    marks = reach.marks[w.space.number]
    for other in g.walkers:
        if marks[other.space.number] and other is not w:
            if g.box.spaces_are_shared:
                return _ends_one_by_one(g, w, reach)
            # Ends before this one may be gone already, so it is looked for from its place back.
            place = marks[other.space.number]
            if place > len(free) or place == MANY_ENDS:
                place = len(free)
            while free[place - 1] is not other.space.move:
                place -= 1
            free = free[: place - 1] + free[place:]
    return free or _shorter_ends(g, w, reach)


def is_taken(g: State, w: Walker, space: Space) -> bool:
    """Whether another walker keeps this one from stopping on a space."""
    if space is not w.space:
        for other in g.walkers:
            if other.space is space:
                return not (g.box.spaces_are_shared and SHARE.read(g, w, (space,)))
    return False


def may_stop(g: State, w: Walker, space: Space) -> bool:
    return not is_taken(g, w, space) and STOP.read(g, w, (space,))


def _ends_one_by_one(g: State, w: Walker, reach: Reach) -> tuple[Option, ...]:
    """Where cards have a say in who may stop on a space."""
    ends, spaces = reach.options[w.space.number] or _search(g, w, reach), g.box.board.by_id
    free = tuple([end for end in ends if may_stop(g, w, spaces[end.space or ""])])
    return free or _shorter_ends(g, w, reach)


def _search_work(g: State, distance: int) -> int:
    """What a long search may take. It is charged even if it is cached, and so always alike."""
    counts = distance // 4 if g.box.steps_are_numbered else 1
    return distance * counts * min(len(g.box.board.spaces), 2 * distance * distance) // 2


def _shorter_ends(g: State, w: Walker, reach: Reach) -> tuple[Option, ...]:
    is_ruled = len(w.rules.hooks[STOP.number]) > 0
    doubtful = g.box.board.spaces if is_ruled else distinct(tuple([o.space for o in g.walkers]))
    taken = sum([space.bit for space in doubtful if space.bit and not may_stop(g, w, space)])
    return Trip(reach, w.space, partial(open_steps, g, w)).ends_avoiding(taken).options


def steps_from(g: State, w: Walker, origin: Space) -> list[Step]:
    """Open or not. A shortcut comes first, so that nobody rides a train without need."""
    steps = list(g.box.board.steps_from(origin))
    if not w.rules.hooks[SHORTCUTS.number]:
        return steps
    ends = SHORTCUTS.read(g, w, (origin,))
    g.spend(len(ends))
    near = (origin, g.box.off_board, *origin.neighbors)
    return [shortcut(origin, end) for end in distinct(ends) if end not in near] + steps


def open_steps(g: State, w: Walker, origin: Space, number: int) -> list[tuple[Step, int]]:
    found = []
    for step in steps_from(g, w, origin):
        g.spend(2)
        step.number = number
        if move_step(g, w, step) and ENTER.read(g, w, (step.target,)):
            found.append((step, STEP_COST.read(g, w, (step,))))
    return found


def _reach_of(g: State, w: Walker, distance: int, manner: object) -> Reach:
    short, arrow = move_short(g, w), g.arrow
    forced = 0 if arrow is None else FORCED.read(g, w, ())
    box, may_turn = g.box, BACK.read(g, w, ())
    needs, cache = _needs_of(g, w, _step_rules(w), (g.dogless, may_turn)), box.moves
    if needs is None:
        streets = Streets(box.board, None, may_turn, box.steps_are_numbered)
        return Reach(streets, distance, short, arrow, forced)
    if manner is None:
        manner = distance, short, arrow, forced, needs
    reach = cache.reaches.get(manner)
    if reach is None:
        streets = cache.streets.get(needs) or Streets(
            box.board, cache, may_turn, box.steps_are_numbered
        )
        load = streets.load
        reach = Reach(streets, distance, short, arrow, forced)
        cache.keep(manner, needs, reach)
        cache.grow(streets.load - load)
    return reach


def _step_rules(w: Walker) -> tuple[Posting, ...]:
    hooks = w.rules.hooks
    return (
        hooks[STEP.number] + hooks[STEP_COST.number] + hooks[ENTER.number] + hooks[SHORTCUTS.number]
    )


def _needs_of(g: State, w: Walker, rules: tuple[Posting, ...], needs: object) -> object:
    """All of the game that some rules on a Move depend on; None if only each step can tell."""
    if len(rules) > FEW:
        g.spend(len(rules))
    for posting in rules:
        inputs = g.box.step_inputs.get(posting.run)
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


def _search(g: State, w: Walker, reach: Reach) -> tuple[Option, ...]:
    """Fill a reach in for the walker's space."""
    streets = reach.streets
    # A shared search has a budget of its own, so that a warm cache changes no outcome.
    work, load = g.work, streets.load
    if streets.is_shared:
        g.work = WORK
    try:
        ends = Trip(reach, w.space, partial(open_steps, g, w)).ends_avoiding(0)
    except Overstep as error:
        if streets.is_shared:
            g.box.moves.forget()
        error.suspects = w.rules.hooks[DISTANCE.number] + _step_rules(w)
        raise
    reach.marks[w.space.number] = ends.marks
    reach.options[w.space.number] = ends.options
    if streets.is_shared:
        g.work = work
        g.box.moves.grow(streets.load - load)
    return ends.options
