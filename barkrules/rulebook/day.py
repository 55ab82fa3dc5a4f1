"""The day: set-up, rounds and turns, run on until someone has to decide."""

from __future__ import annotations

from typing import Final

from barkrules.rulebook.action import answer_action
from barkrules.rulebook.move import answer_move, offer_move, put_down
from barkrules.rulebook.pieces.lasting import age_effects
from barkrules.rulebook.pieces.piles import show
from barkrules.rulebook.roll import answer_roll, offer_roll, throw
from barkrules.rulebook.scoring import winners
from barkrules.rulebook.track import answer_track, end_turn
from barkrules.rulebook.turns import ORDER, settle_order
from barkrules.runtime.budget import WORK, Overstep
from barkrules.runtime.cards import Value
from barkrules.runtime.chance import by_chance
from barkrules.runtime.dispatch import Hook, announce, built_in, resume
from barkrules.runtime.live_cards import (
    drop_face,
    recount,
    recount_table,
    round_index,
    standing_index,
)
from barkrules.runtime.options import Option
from barkrules.runtime.questions import answer_question
from barkrules.runtime.state import State, seat_order
from barkrules.runtime.walkers import Walker
from barkrules.vocabulary import limits
from barkrules.vocabulary.phrases import worded

SETUP: Final[Hook[None]] = built_in("game.setup")
ROUNDS: Final[Hook[int]] = built_in("game.rounds")
ROUND_START: Final[Hook[None]] = built_in("round.start")
TURN_HAPPENS: Final[Hook[bool]] = built_in("turn.happens")
TURN_START: Final[Hook[None]] = built_in("turn.start")
ROUND_END: Final[Hook[None]] = built_in("round.end")
GAME_END: Final[Hook[None]] = built_in("game.end")

HEAVY_CALL: Final = WORK - 5_000
"""A call that leaves less work than this is worth a checkpoint, and a count of what it holds."""
_TURN_ENTRIES: Final[list[Value]] = [("turn", seat, None) for seat in range(limits.PLAYERS)]
_MOST_ROUNDS: Final = limits.ROUNDS
_FIRST_PROMPT: Final = worded("prompt.first")


def start(g: State, first: int | None) -> None:
    """Set a new game up, as far as its first decision."""
    recount(g)
    g.result = g.walkers[first or 0]
    paused = first is None and by_chance(g, _FIRST_PROMPT, tuple(g.walkers))
    g.later(set_up)
    if not paused:
        run(g)


def set_up(g: State) -> bool:
    first: Walker = g.result
    if first.seat != g.first:
        g.first = first.seat
        recount_table(g, standing_index(g))
    return g.later(finish_set_up) if SETUP.fire(g, g.walkers[0], ()) else finish_set_up(g)


def finish_set_up(g: State) -> bool:
    for w in seat_order(g):
        if w.space is g.box.off_board:
            put_down(g, None, w, w.space)
    return begin_round(g)


def decide(g: State, option: Option) -> None:
    """Play an option that is on offer, and go on to the next decision."""
    g.work = WORK
    g.decisions += 1
    w = g.walker
    if g.question is not None or w is None:
        paused = answer_question(g, option)
    elif g.phase == "move":
        paused = answer_move(g, w, option)
    elif g.phase == "action":
        paused = answer_action(g, w, option)
    elif g.phase == "roll":
        paused = answer_roll(g, w, option)
    else:
        paused = answer_track(g, w, option)
    if not paused:
        run(g)


def run(g: State, is_urged: bool = False) -> None:
    """Take turns until someone has to decide. When stepwise, stop between them unless urged on."""
    while not (g.frames and resume(g)):
        w = g.walker
        if w is not None:
            face = g.face
            g.walker = g.face = g.arrow = None
            if face is not None and face.has_live_rules:
                drop_face(g, w, face)
            w.grants = ()
            if w.effects:
                age_effects(g, w, "turn")
        if g.stepwise:
            if not is_urged:
                g.options, g.seat, g.phase = (), None, ""
                return
            is_urged = False
        g.asked = 0
        played = g.played
        if not played and g.index.hooks[ORDER.number]:
            settle_order(g)
        if played >= len(g.order):
            g.phase = ""
            if g.later(end_round) if _ring(g, ROUND_END) else end_round(g):
                break
            continue
        g.walker = w = g.walkers[g.order[played]]
        g.played = played + 1
        g.turn += 1
        g.origin = w.space
        g.dogless = not w.walks
        g.extra_actions = g.actions_used = 0
        g.phase = "roll"
        g.log.append(_TURN_ENTRIES[w.seat])
        if _start_turn(g, w) if w.rules.on_roll else offer_move(g, w) if g.dogless else throw(g, w):
            break
    if g.work < HEAVY_CALL:
        g.check_storage(_items_in_frames(g))


def _items_in_frames(g: State) -> int:
    values = [each for frame in g.frames for each in frame.arguments]
    return sum({id(each): len(each) for each in values if type(each) is tuple}.values())


def _start_turn(g: State, w: Walker) -> bool:
    if not TURN_HAPPENS.read(g, w, ()):
        g.log.append(("skip", w.seat, None))
        return end_turn(g, w)
    return g.later(offer_roll, w) if TURN_START.fire(g, w, ()) else offer_roll(g, w)


def _ring(g: State, moment: Hook[None]) -> bool:
    """The start or end of a round, which the timetable hears too."""
    listeners = round_index(g).hooks[moment.number]
    return announce(g, g.walkers[0], listeners, (), g.walkers[0].rules) if listeners else False


def end_round(g: State) -> bool:
    for w in g.walkers:
        if w.effects:
            age_effects(g, w, "round")
    return begin_round(g)


def begin_round(g: State) -> bool:
    w = g.walkers[0]
    if g.round >= ROUNDS.settle(g, w, ROUNDS.usual, ()):
        return g.later(end_game) if GAME_END.fire(g, w, ()) else end_game(g)
    if g.round >= _MOST_ROUNDS:
        what = f"the game would last more than {_MOST_ROUNDS} rounds"
        raise Overstep(what, ROUNDS.rules(g, w, ()))
    g.round += 1
    # An extra turn that was given after the last round comes first.
    g.order = g.order[g.played :] + g.box.orders[g.players][g.first]
    g.played = 0
    today = g.box.calendar[g.round]
    g.note(("round", None, None, g.round))
    if today.turns_stars:
        recount(g)
    elif today.is_new_era:
        recount_table(g, standing_index(g))
    return _ring(g, ROUND_START)


def end_game(g: State) -> bool:
    # Scoring now makes a faulty score line the fault of this call, not of every later look.
    winners(g)
    hidden = {card.id: card for card in g.known if g.where[card].is_live}
    show(g, None, tuple([hidden[id_] for id_ in sorted(hidden)]))
    g.over = True
    g.sealed = g.decisions
    g.options, g.seat = (), None
    g.log.append(("end", None, None))
    return True
