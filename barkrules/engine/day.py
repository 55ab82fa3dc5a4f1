"""The day: set-up, rounds and turns, run on until someone has to decide."""

from __future__ import annotations

from operator import attrgetter

from barkrules.engine.choices import by_chance
from barkrules.engine.effects import age_effects
from barkrules.engine.hooks import fire, settle
from barkrules.engine.live import recount, relink
from barkrules.engine.move import place
from barkrules.engine.options import Text
from barkrules.engine.piles import show
from barkrules.engine.roll import offer_roll
from barkrules.engine.rules import Block
from barkrules.engine.scoring import winners
from barkrules.engine.state import Overstep, State, resumable, turn_order
from barkrules.engine.variables import check_storage
from barkrules.vocabulary import limits
from barkrules.vocabulary.hooks import NUMBERS

_SETUP, _ROUNDS, _GAME_END = NUMBERS["game.setup"], NUMBERS["game.rounds"], NUMBERS["game.end"]
_ROUND_START, _ROUND_END = NUMBERS["round.start"], NUMBERS["round.end"]
_TURN_START = NUMBERS["turn.start"]
HEAVY_CALL = limits.WORK - 5_000
"""A call that leaves less work than this is worth a checkpoint, and a count of what it holds."""

_TURN_ENTRIES = [("turn", seat, None) for seat in range(limits.PLAYERS)]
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
        g.first = g.result.seat
        relink(g, g.walkers)
    return g.later(finish_set_up) if fire(g, g.walkers[0], _SETUP) else finish_set_up(g)


@resumable
def finish_set_up(g: State) -> bool:
    for w in turn_order(g):
        if w.space is g.rules.off_board:
            place(g, None, w, w.space)
    return begin_round(g)


def decide(g: State, index: int) -> None:
    """Play the option at an index, and every forced step that follows."""
    g.work = limits.WORK
    g.decisions += 1
    if not g.answer(g, index):
        run(g)


def run(g: State) -> None:
    """Go on to the next decision; when stepwise, no further than the end of a turn."""
    while not (g.frames and _resume(g)):
        w = g.walker
        if w is not None:
            face = g.face
            g.walker = g.face = g.arrow = None
            if face is not None:
                w.hooks = w.live.hooks
                if face.shared_rules:
                    recount(g, ())
            if w.effects:
                age_effects(g, w, "turn")
        if g.stepwise:
            g.options, g.seat, g.prompt, g.phase = (), None, None, ""
            return
        if advance(g):
            return


def _resume(g: State) -> bool:
    frames, g.frames = g.frames, []
    done = 0
    for step, arguments in frames:
        done += 1  # noqa: SIM113
        if type(step) is Block:
            paused = step.run(g, None, None, (), arguments[0], arguments[1:])
        else:
            paused = step(g, *arguments)  # type: ignore[operator]
        if paused:
            g.frames += frames[done:]
            if g.work < HEAVY_CALL:
                lists = (each for _, saved in g.frames for each in saved if type(each) is tuple)
                check_storage(g, sum({id(each): len(each) for each in lists}.values()))
            return True
    return False


def advance(g: State) -> bool:
    """Between turns: begin the next one, or the next round."""
    walkers, played = g.walkers, g.played
    g.asked = 0
    if played == len(walkers):
        g.phase = ""
        w = walkers[0]
        if w.hooks[_ROUND_END] and fire(g, w, _ROUND_END):
            return g.later(end_round)
        return end_round(g)
    # Counting back from the end wraps round the table.
    g.walker = w = walkers[g.first + played - len(walkers)]
    g.phase = "roll"
    g.played = played + 1
    g.turn += 1
    g.origin = w.space
    g.dogless = not w.walks
    g.actions_used = g.extra_actions = 0
    g.log.append(_TURN_ENTRIES[w.seat])
    if w.hooks[_TURN_START] and fire(g, w, _TURN_START):
        return g.later(offer_roll, w)
    return offer_roll(g, w)


@resumable
def end_round(g: State) -> bool:
    for w in g.walkers:
        g.work -= w.live.size
        if w.effects:
            age_effects(g, w, "round")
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
    g.log.append(("round", None, None, g.round))
    if g.round in g.rules.turning_rounds:
        recount(g)
    else:
        # Only rules for the start or end of a round have changed, and the first seat hears those.
        relink(g, (w,))
    return fire(g, w, _ROUND_START)


@resumable
def end_game(g: State) -> bool:
    # Scoring now makes a faulty score line the fault of this call, not of every later look.
    winners(g)
    hidden = (card for card in g.known if (variable := g.where[card].variable) and variable.live)
    show(g, None, tuple(sorted(hidden, key=attrgetter("id"))), None)
    g.over = True
    g.sealed = g.decisions
    g.options, g.seat, g.prompt = (), None, None
    g.log.append(("end", None, None))
    return True
