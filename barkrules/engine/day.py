"""The day: set-up, rounds and turns, run on until someone has to decide."""

from __future__ import annotations

from operator import attrgetter

from barkrules.engine.choices import by_chance
from barkrules.engine.effects import age_effects
from barkrules.engine.hooks import announce, fire, settle
from barkrules.engine.live import (
    recount,
    recount_table,
    round_table,
    standing_table,
)
from barkrules.engine.move import offer_move, place
from barkrules.engine.options import Text
from barkrules.engine.piles import show
from barkrules.engine.roll import begin_turn, throw
from barkrules.engine.rules import Block
from barkrules.engine.scoring import winners
from barkrules.engine.state import ACTIONS, Overstep, State, resumable, turn_order
from barkrules.engine.variables import check_storage
from barkrules.vocabulary import limits
from barkrules.vocabulary.hooks import NUMBERS

_SETUP, _ROUNDS, _GAME_END = NUMBERS["game.setup"], NUMBERS["game.rounds"], NUMBERS["game.end"]
_ROUND_START, _ROUND_END = NUMBERS["round.start"], NUMBERS["round.end"]
_WORK = limits.WORK
HEAVY_CALL = _WORK - 5_000
"""A call that leaves less work than this is worth a checkpoint, and a count of what it holds."""

_TURN_ENTRIES = [("turn", seat, None) for seat in range(limits.PLAYERS)]
_ID = attrgetter("id")
_FIRST_PROMPT = Text("Who goes first?", "prompt.first")


def start(g: State, first: int | None) -> None:
    """Set a new game up, as far as its first decision."""
    recount(g)
    g.result = g.walkers[first or 0]
    paused = first is None and by_chance(g, _FIRST_PROMPT, tuple(g.walkers))
    g.later(set_up)
    if not paused:
        run(g)


@resumable
def set_up(g: State) -> bool:
    if g.result.seat != g.first:
        g.begin_with(g.result.seat)
        recount_table(g, standing_table(g))
    return g.later(finish_set_up) if fire(g, g.walkers[0], _SETUP) else finish_set_up(g)


@resumable
def finish_set_up(g: State) -> bool:
    for w in turn_order(g):
        if w.space is g.rules.off_board:
            place(g, None, w, w.space)
    return begin_round(g)


def run(g: State, index: int | None = None, is_urged: bool = False) -> None:
    """Play the option at an index, if one is given, and go on to the next decision.

    When stepwise, stop between turns unless urged on from there.
    """
    if index is not None:
        g.work = _WORK
        g.decisions += 1
        answer = g.answer
        if answer(g, index):
            return
    while not (g.frames and _resume(g)):
        w = g.walker
        if w is not None:
            face = g.face
            g.walker = g.arrow = None
            if face is not None:
                g.face = None
                if not face.is_idle:
                    w.hooks = w.live.hooks
                    w.has = w.live.has
                    if face.is_shared:
                        recount_table(g)
            if w.effects:
                age_effects(g, w, "turn")
        if g.stepwise:
            if not is_urged:
                g.options, g.seat, g.prompt, g.phase = (), None, None, ""
                return
            is_urged = False
        g.asked = 0
        seat = g.order[g.played]
        if seat is None:
            g.phase = ""
            is_heard = g.rules.calendar[g.round].has_end or g.live.hooks[_ROUND_END]
            if _close_round(g) if is_heard else end_round(g):
                return
            continue
        g.played += 1
        g.walker = w = g.walkers[seat]
        g.turn += 1
        g.origin = w.space
        g.dogless = dogless = w.leashed == 0
        g.extra_actions = 0
        g.spare_actions = ACTIONS
        g.log.append(_TURN_ENTRIES[seat])
        if w.has.before_roll:
            if begin_turn(g, w):
                return
        elif offer_move(g, w) if dogless else throw(g, w, None, None):
            return


def _resume(g: State) -> bool:
    waiting = g.frames
    g.frames = []
    while waiting:
        step, arguments = waiting.pop(0)
        if type(step) is Block:
            go_on = step.run
            paused = go_on(g, None, None, (), arguments)
        else:
            paused = step(g, *arguments)  # type: ignore[operator]
        if paused:
            g.frames += waiting
            if g.work < HEAVY_CALL:
                lists = (each for _, saved in g.frames for each in saved if type(each) is tuple)
                check_storage(g, sum({id(each): len(each) for each in lists}.values()))
            return True
    return False


def _close_round(g: State) -> bool:
    if announce(g, g.walkers[0], round_table(g).hooks[_ROUND_END], ()):
        return g.later(end_round)
    return end_round(g)


@resumable
def end_round(g: State) -> bool:
    if g.rules.has_effects:
        for w in g.walkers:
            if w.effects:
                age_effects(g, w, "round")
    if len(g.log) > g.room or g.work < 0:
        check_storage(g)
    return begin_round(g)


def begin_round(g: State) -> bool:
    w = g.walkers[0]
    if g.round >= settle(g, w, _ROUNDS, 0, ()):
        return g.later(end_game) if fire(g, w, _GAME_END) else end_game(g)
    if g.round >= limits.ROUNDS:
        raise Overstep(f"the game would last more than {limits.ROUNDS} rounds", w.hooks[_ROUNDS])
    g.round += 1
    g.played = 0
    today = g.rules.calendar[g.round]
    g.log.append(today.entry)
    if today.turns_stars:
        recount(g)
    elif today.is_new_era:
        recount_table(g, standing_table(g))
    listeners = (g.live.next.get(today.sort) or round_table(g)).hooks[_ROUND_START]
    return announce(g, w, listeners, ()) if listeners else False


@resumable
def end_game(g: State) -> bool:
    # Scoring now makes a faulty score line the fault of this call, not of every later look.
    winners(g)
    hidden = [card for card in g.known if g.where[card].is_live]
    show(g, None, tuple(sorted(hidden, key=_ID)), None)
    g.over = True
    g.sealed = g.decisions
    g.options, g.seat, g.prompt = (), None, None
    g.log.append(("end", None, None))
    return True
