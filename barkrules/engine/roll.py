"""Roll: the first phase of a turn."""

from __future__ import annotations

from barkrules.engine.cards import Card, Die, Face
from barkrules.engine.choices import by_chance, roll_prompt
from barkrules.engine.hooks import fire, settle
from barkrules.engine.live import OFFERS, recount
from barkrules.engine.move import begin_move
from barkrules.engine.offers import offer_pause
from barkrules.engine.options import Option, Text
from barkrules.engine.state import State, Walker, resumable
from barkrules.vocabulary.hooks import NUMBERS
from barkrules.vocabulary.types import ENUMS

_HAPPENS, _DIE, _FACE = NUMBERS["roll.happens"], NUMBERS["roll.die"], NUMBERS["roll.face"]
_START, _END, _OFFERS = NUMBERS["roll.start"], NUMBERS["roll.end"], OFFERS["roll"]
_ARROWS = ENUMS["arrow"]

_GO_ON = Option("roll", Text("Go on with the turn", "option.roll"), "roll")
_PROMPT = Text("Anything before the roll?", "prompt.roll")
_ARROW_PROMPT = Text("Where does the arrow point?", "prompt.arrow")


@resumable
def offer_roll(g: State, w: Walker) -> bool:
    g.phase = "roll"
    has_offers = w.hooks[_OFFERS] or w.space.neighborhood.local_offers["roll"]
    return (bool(has_offers) and offer_pause(g, w, _GO_ON, _PROMPT, _answer)) or _roll(g, w)


def _answer(g: State, index: int) -> bool:
    w, deed = g.walker, g.values[index]
    assert w is not None
    if deed is None:
        return _roll(g, w)
    return g.later(offer_roll, w) if deed[0](g, w, deed[1]) else offer_roll(g, w)


def _roll(g: State, w: Walker) -> bool:
    hooks = w.hooks
    happens = not g.dogless
    if not (settle(g, w, _HAPPENS, happens, ()) if hooks[_HAPPENS] else happens):
        return begin_move(g, w)
    if hooks[_START] and fire(g, w, _START):
        return g.later(throw_die, w)
    return throw_die(g, w)


@resumable
def throw_die(g: State, w: Walker) -> bool:
    if g.face:
        return read_face(g, w)
    die: Die | None = settle(g, w, _DIE, None, ())
    if die is None:
        return begin_move(g, w)
    if by_chance(g, roll_prompt(die) if g.manual else _PROMPT, die.faces):
        return g.later(land_die, w, die)
    return land_die(g, w, die)


@resumable
def land_die(g: State, w: Walker, die: Die) -> bool:
    face = rolled = g.result
    g.log.append(("roll", w.seat, None, die, rolled))
    if w.hooks[_FACE]:
        face = settle(g, w, _FACE, rolled, (rolled,))
        if face is not rolled:
            g.log.append(("face", w.seat, None, face))
    turn_up(g, w, face)
    return read_face(g, w)


def turn_up(g: State, w: Walker, face: Face | None) -> None:
    """Make a face live for the walker whose turn it is, in place of any other."""
    before, g.face = g.face, face
    if (face and face.shared_rules) or (before and before.shared_rules):
        recount(g)
    else:
        w.hooks = w.live.holding(g, (face,)).hooks if face else w.live.hooks


@resumable
def read_face(g: State, w: Walker, answered: bool = False) -> bool:
    face = g.face
    if face is None:
        return begin_move(g, w)
    if face.arrow and not g.arrow:
        if not answered and by_chance(g, _ARROW_PROMPT, _ARROWS):
            return g.later(read_face, w, True)
        set_arrow(g, None, g.result)
    if w.hooks[_END] and fire(g, w, _END, (face,)):
        return g.later(begin_move, w)
    return begin_move(g, w)


def set_face(g: State, this: Card, face: Face | None) -> bool:
    if g.walker:
        g.log.append(("face", g.walker.seat, g.cite(this), face))
        turn_up(g, g.walker, face)
        if not (face and face.arrow):
            g.arrow = None
    return False


def set_arrow(g: State, this: Card | None, arrow: str | None) -> bool:
    if g.walker:
        g.arrow = arrow
        g.log.append(("arrow", g.walker.seat, g.cite(this), arrow))
    return False
