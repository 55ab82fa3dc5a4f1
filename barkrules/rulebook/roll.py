"""Roll: the first phase of a turn."""

from __future__ import annotations

from typing import Final

from barkrules.rulebook.deeds import offer_pause, take_extra
from barkrules.rulebook.move import offer_move
from barkrules.rulebook.reaches import FORCED, is_dogless
from barkrules.rulebook.turns import entries_of_turn
from barkrules.runtime.cards import Card, Die, Face
from barkrules.runtime.chance import by_chance
from barkrules.runtime.dispatch import Hook, Listeners, announce, built_in, clear_up
from barkrules.runtime.live_cards import recount_table, take_face
from barkrules.runtime.options import Option
from barkrules.runtime.rule_index import enabled
from barkrules.runtime.state import State
from barkrules.runtime.walkers import Walker
from barkrules.vocabulary.phrases import worded
from barkrules.vocabulary.types import ENUMS


def roll_happens(g: State, w: Walker) -> bool:
    start = not is_dogless(g, w)
    return HAPPENS.settle(g, w, start, ()) if w.rules.hooks[HAPPENS.number] else start


def roll_face(g: State, w: Walker, rolled: Face) -> Face | None:
    return FACE.settle(g, w, rolled, (rolled,)) if w.rules.hooks[FACE.number] else rolled


HAPPENS: Final[Hook[bool]] = built_in("roll.happens", roll_happens)
START: Final[Hook[None]] = built_in("roll.start")
DIE: Final[Hook[Die | None]] = built_in("roll.die")
FACE: Final[Hook[Face | None]] = built_in("roll.face", roll_face)
SEEN: Final[Hook[None]] = built_in("roll.seen")
END: Final[Hook[None]] = built_in("roll.end")

_ARROWS: Final = ENUMS["arrow"]
_GO_ON: Final = Option("roll", worded("option.roll"), "roll")
_ARROW_PROMPT: Final = worded("prompt.arrow")

# How far the phase had come when it stopped. Saves hold these numbers.
_FRESH: Final = 0
_DECIDED: Final = 1
_STARTED: Final = 2
_THROWN: Final = 3
_POINTED: Final = 4


def offer_roll(g: State, w: Walker, stage: int = _FRESH, die: Die | None = None) -> bool:
    if stage < _STARTED:
        if stage < _DECIDED and offer_pause(g, w, _GO_ON):
            return True
        if not roll_happens(g, w):
            return offer_move(g, w)
        if START.fire(g, w, ()):
            return g.later(offer_roll, w, _STARTED)
    elif stage == _THROWN:
        return throw(g, w, die)
    elif stage == _POINTED:
        set_arrow(g, None, g.result)
    return throw(g, w) if g.face is None else _end_roll(g, w, g.face)


def answer_roll(g: State, w: Walker, option: Option) -> bool:
    if option is _GO_ON:
        return offer_roll(g, w, _DECIDED)
    return g.later(offer_roll, w) if take_extra(g, w, option) else offer_roll(g, w)


def throw(g: State, w: Walker, die: Die | None = None) -> bool:
    """A die that is given has been thrown at the table, and its face is in `g.result`."""
    if die is None:
        die = DIE.settle(g, w, DIE.usual, ())
        if die is None:
            return offer_move(g, w)
        if by_chance(g, die.prompt, die.faces):
            return g.later(offer_roll, w, _THROWN, die)
    face: Face = g.result
    g.log.append(("roll", w.seat, None, die, face))
    if w.rules.on_roll_end and (counted := roll_face(g, w, face)) is not face:
        g.log.append(("face", w.seat, None, counted))
        if counted is None:
            return offer_move(g, w)
        face = counted
    g.face = face
    if face.has_live_rules:
        take_face(g, w, face)
    return _end_roll(g, w, face) if face.arrow or w.rules.on_roll_end else offer_move(g, w)


def _end_roll(g: State, w: Walker, face: Face) -> bool:
    if face.arrow and g.arrow is None:
        if by_chance(g, _ARROW_PROMPT, _ARROWS):
            return g.later(offer_roll, w, _POINTED)
        _point(g, w, None, g.result)
    if not w.rules.on_roll_end:
        return offer_move(g, w)
    seeing = w.rules.hooks[SEEN.number]
    if not seeing:
        return take_effect(g, w)
    g.result = True
    return show_roll(g, w, Listeners(seeing))


def show_roll(g: State, w: Walker, listeners: Listeners) -> bool:
    """Each trigger sees the face as those before it have left it, until one cancels."""
    for done, posting in enumerate(listeners.postings):
        if g.face is None:
            break
        if not g.result:
            clear_up(g, w, listeners.postings[done:], (g.face,))
            break
        if announce(g, w, enabled(g, (posting,)), (g.face,), None):
            return g.later(show_roll, w, Listeners(listeners.postings[done + 1 :]))
    return take_effect(g, w)


def take_effect(g: State, w: Walker, answered: bool = False) -> bool:
    """The face may have been replaced since it was seen."""
    face = g.face
    if answered:
        set_arrow(g, None, g.result)
    if face is None:
        return offer_move(g, w)
    if face.arrow and g.arrow is None and not _was_called_off(g):
        if by_chance(g, _ARROW_PROMPT, _ARROWS):
            return g.later(take_effect, w, True)
        _point(g, w, None, g.result)
    return g.later(offer_move, w) if END.fire(g, w, (face,)) else offer_move(g, w)


def _was_called_off(g: State) -> bool:
    """Whether a card has taken the arrow away since the face last changed."""
    keys = [entry[0] for entry in entries_of_turn(g) if entry[0] in ("roll", "face", "arrow")]
    return keys[-1:] == ["arrow"]


def _point(g: State, w: Walker, source: object, arrow: str | None) -> None:
    g.arrow = arrow
    g.log.append(("arrow", w.seat, source, arrow))


def reroll(g: State, this: Card | None, die: Die | None = None, answered: bool = False) -> bool:
    """Roll the turn's die again. Its arrow is pointed once the roll is final."""
    w = g.walker
    if w is None or g.phase != "roll":
        return False
    if not answered:
        die = DIE.read(g, w, ())
        if die is None:
            return False
        if by_chance(g, die.prompt, die.faces):
            return g.later(reroll, this, die, True)
    rolled: Face = g.result
    g.note(("roll", w.seat, this, die, rolled))
    g.face, g.arrow = rolled, None
    if (face := roll_face(g, w, rolled)) is not rolled:
        set_face(g, None, face)
    recount_table(g)
    return False


def is_chased(g: State) -> bool:
    return g.arrow is not None and g.walker is not None and FORCED.read(g, g.walker, ()) > 0


def set_face(g: State, this: Card | None, face: Face | None) -> None:
    if g.walker is not None:
        g.log.append(("face", g.walker.seat, g.cite(this), face))
        g.face = face
        recount_table(g)
        g.check_storage()
        if face is None or not face.arrow:
            g.arrow = None


def set_arrow(g: State, this: Card | None, arrow: str | None) -> None:
    if g.walker is not None:
        _point(g, g.walker, g.cite(this), arrow)
        g.check_storage()
