"""Roll: the first phase of a turn."""

from __future__ import annotations

from barkrules.engine.cards import Card, Die, Face
from barkrules.engine.choices import by_chance
from barkrules.engine.hooks import fire, settle
from barkrules.engine.live import ROLL_RULES, recount
from barkrules.engine.move import offer_move
from barkrules.engine.offers import offer_pause, take_extra
from barkrules.engine.options import Option, Text
from barkrules.engine.state import State, Walker, resumable
from barkrules.engine.variables import check_storage
from barkrules.vocabulary.hooks import NUMBERS
from barkrules.vocabulary.types import ENUMS

_HAPPENS, _DIE, _FACE = NUMBERS["roll.happens"], NUMBERS["roll.die"], NUMBERS["roll.face"]
_START, _END = NUMBERS["roll.start"], NUMBERS["roll.end"]
_ARROWS = ENUMS["arrow"]

_GO_ON = Option("roll", Text("Go on with the turn", "option.roll"), "roll")
_PROMPT = Text("Anything before the roll?", "prompt.roll")
_ARROW_PROMPT = Text("Where does the arrow point?", "prompt.arrow")

# How far the phase has come. One function with stages costs far less than a call for each.
_FRESH, _DECIDED, _STARTED, _THROWN, _POINTED = range(5)


@resumable
def offer_roll(g: State, w: Walker, stage: int = _FRESH, die: Die | None = None) -> bool:
    hooks = w.hooks
    if not hooks[ROLL_RULES]:
        if g.dogless and stage < _STARTED:
            return offer_move(g, w)
    elif stage < _STARTED:
        if stage < _DECIDED and offer_pause(g, w, _GO_ON, _PROMPT, _answer):
            return True
        if not settle(g, w, _HAPPENS, not g.dogless, ()):
            return offer_move(g, w)
        if hooks[_START] and fire(g, w, _START):
            return g.later(offer_roll, w, _STARTED)
        hooks = w.hooks
    face = g.face
    if face is None and stage < _THROWN:
        for run, this, _ in hooks[_DIE]:
            die = run(g, w, this, die, ())
        if die is not None and by_chance(g, die.prompt, die.faces):
            return g.later(offer_roll, w, _THROWN, die)
    if die is not None:
        face = g.result
        g.log.append(("roll", w.seat, None, die, face))
        if hooks[_FACE] and (changed := settle(g, w, _FACE, face, (face,))) is not face:
            face = changed
            g.log.append(("face", w.seat, None, face))
        g.face = face
        if face is not None and face.has_live_rules:
            if face.shared_rules:
                recount(g, ())
            else:
                w.hooks = w.live.facing(g, face).hooks
    if face is not None:
        if face.arrow and g.arrow is None:
            if stage < _POINTED and by_chance(g, _ARROW_PROMPT, _ARROWS):
                return g.later(offer_roll, w, _POINTED)
            set_arrow(g, None, g.result)
        if w.hooks[_END] and fire(g, w, _END, (face,)):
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
        recount(g, ())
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
