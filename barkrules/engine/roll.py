"""Roll: the first phase of a turn."""

from __future__ import annotations

from barkrules.engine.cards import Card, Die, Face
from barkrules.engine.choices import by_chance
from barkrules.engine.hooks import announce, fire, settle
from barkrules.engine.live import recount_table
from barkrules.engine.move import offer_move
from barkrules.engine.offers import offer_pause, take_extra
from barkrules.engine.options import Option, Text
from barkrules.engine.state import State, Walker, resumable
from barkrules.engine.variables import check_storage
from barkrules.vocabulary.hooks import NUMBERS
from barkrules.vocabulary.types import ENUMS

_HAPPENS, _DIE, _FACE = NUMBERS["roll.happens"], NUMBERS["roll.die"], NUMBERS["roll.face"]
_START, _END = NUMBERS["roll.start"], NUMBERS["roll.end"]
_TURN_START = NUMBERS["turn.start"]
_ARROWS = ENUMS["arrow"]

_GO_ON = Option("roll", Text("Go on with the turn", "option.roll"), "roll")
_PROMPT = Text("Anything before the roll?", "prompt.roll")
_ARROW_PROMPT = Text("Where does the arrow point?", "prompt.arrow")

# How far the phase had come when it stopped.
_FRESH, _DECIDED, _STARTED, _THROWN, _POINTED = range(5)


def begin_turn(g: State, w: Walker) -> bool:
    """A turn on which no rule has a say before the roll goes straight to `throw`."""
    g.phase = "roll"
    return g.later(offer_roll, w) if fire(g, w, _TURN_START) else offer_roll(g, w)


@resumable
def offer_roll(g: State, w: Walker, stage: int = _FRESH, die: Die | None = None) -> bool:
    if stage < _DECIDED and offer_pause(g, w, _GO_ON, _PROMPT, _answer):
        return True
    if stage < _STARTED:
        if not settle(g, w, _HAPPENS, not g.dogless, ()):
            return offer_move(g, w)
        if w.hooks[_START] and fire(g, w, _START):
            return g.later(offer_roll, w, _STARTED)
    if stage == _THROWN:
        return throw(g, w, die, g.result)
    if stage == _POINTED:
        set_arrow(g, None, g.result)
    return throw(g, w, None, g.face)


def throw(g: State, w: Walker, die: Die | None, face: Face | None) -> bool:
    """Roll and go on. A face comes with its die if it was just entered, and else is in force."""
    g.phase = "roll"
    if face is None:
        for run, this, _ in w.hooks[_DIE]:
            die = run(g, w, this, die, ())
        if die is None:
            return offer_move(g, w)
        if not g.manual:
            face = g.pick(die.faces)
        elif by_chance(g, die.prompt, die.faces):
            return g.later(offer_roll, w, _THROWN, die)
        else:
            face = g.result
    if die is not None:
        g.log.append(("roll", w.seat, None, die, face))
        if w.has.face and (changed := settle(g, w, _FACE, face, (face,))) is not face:
            g.log.append(("face", w.seat, None, changed))
            if (face := changed) is None:
                return offer_move(g, w)
        g.face = face
        if not face.is_idle:
            if face.is_shared:
                recount_table(g)
            else:
                live = w.live.next.get(face) or w.live.facing(g, face)
                w.hooks = live.hooks
                w.has = live.has
    if face.arrow and g.arrow is None:
        if g.manual:
            return by_chance(g, _ARROW_PROMPT, _ARROWS) and g.later(offer_roll, w, _POINTED)
        set_arrow(g, None, g.pick(_ARROWS))
    if w.has.roll_end and announce(g, w, w.hooks[_END], (face,)):
        return g.later(offer_move, w)
    return offer_move(g, w)


def _answer(g: State, index: int) -> bool:
    w, option = g.walker, g.options[index]
    assert w is not None
    if option is _GO_ON:
        return offer_roll(g, w, _DECIDED)
    return g.later(offer_roll, w) if take_extra(g, w, option) else offer_roll(g, w)


def set_face(g: State, this: Card, face: Face | None) -> bool:
    if g.walker:
        g.log.append(("face", g.walker.seat, g.cite(this), face))
        g.face = face
        recount_table(g)
        check_storage(g)
        if not (face and face.arrow):
            g.arrow = None
    return False


def set_arrow(g: State, this: Card | None, arrow: str | None) -> bool:
    if g.walker:
        g.arrow = arrow
        g.log.append(("arrow", g.walker.seat, this and g.cite(this), arrow))
        if this:
            check_storage(g)
    return False
