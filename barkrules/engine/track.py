"""Track: the walk tracker, and the end of a turn."""

from __future__ import annotations

from barkrules.engine.cards import Card, Value
from barkrules.engine.hooks import fire, fire_each, settle
from barkrules.engine.offers import offer_pause, take_extra
from barkrules.engine.options import Option, Text
from barkrules.engine.state import State, Walk, Walker, resumable
from barkrules.engine.tables import TRACK_RULES
from barkrules.engine.variables import check_storage
from barkrules.vocabulary.hooks import NUMBERS

TRACK_STEPS = 1
_STEPS, _SLIDE, _END = NUMBERS["track.steps"], NUMBERS["track.slide"], NUMBERS["track.end"]
_READY, _LATE = NUMBERS["track.ready"], NUMBERS["track.late"]

_GO_ON = Option("track", Text("Slide the tokens", "option.track"), "track")
_PROMPT = Text("Anything before the tokens slide?", "prompt.track")


def _tick(
    g: State, this: Card | None, w: Walker, walks: tuple[Walk, ...], steps: int, trial: bool = False
) -> bool:
    """Slide tokens. A trial changes nothing, and says whether any would move."""
    news: tuple[tuple[str, tuple[Value, ...]], ...] = ()
    for walk in walks:
        before, length = walk.age, walk.length
        last = length + length
        if before >= last or walk.ended is not None:
            continue
        if g.walker is w:
            # A token that flips in its walker's turn stays put for the rest of it.
            if walk.flipped == g.turn:
                continue
            if before < length:
                last = length
        age = before + steps
        if not steps or (w.hooks[_SLIDE] and not settle(g, w, _SLIDE, True, (walk, walk.dog))):
            # Placing a new token is not sliding it, so nothing stops that.
            if before:
                continue
            age = 1
        if trial:
            return True
        walk.age = age = age if age < last else last
        g.log.append(("slide", w.seat, this and g.cite(this), walk.dog, before, age))
        if before < length <= age:
            walk.flipped = g.turn if g.walker is w else -1
            g.log.append(("ready", w.seat, None, walk.dog))
            if w.hooks[_READY]:
                news += (("track.ready", (walk, walk.dog)),)
        if age == length + length:
            g.log.append(("late", w.seat, None, walk.dog))
            if w.hooks[_LATE]:
                news += (("track.late", (walk, walk.dog)),)
    return fire_each(g, w, news) if news else False


def would_slide(g: State, walk: Walk) -> bool:
    return _tick(g, None, g.walkers[walk.seat], (walk,), 1, trial=True)


def track(g: State, this: Card | None, w: Walker, steps: int) -> bool:
    g.work -= len(w.walks) * (1 + len(w.hooks[_SLIDE]))
    check_storage(g)
    return _tick(g, this, w, w.walks, steps)


def slide(g: State, this: Card, walk: Walk) -> bool:
    return _tick(g, this, g.walkers[walk.seat], (walk,), 1)


@resumable
def offer_track(g: State, w: Walker, decided: bool = False) -> bool:
    g.phase = "track"
    if not w.hooks[TRACK_RULES]:
        return _tick(g, None, w, w.walks, TRACK_STEPS) and g.later(end_track, w)
    if not decided and offer_pause(g, w, _GO_ON, _PROMPT, _answer):
        return True
    if _tick(g, None, w, w.walks, settle(g, w, _STEPS, TRACK_STEPS, ())):
        return g.later(end_track, w)
    return end_track(g, w)


def _answer(g: State, index: int) -> bool:
    w, option = g.walker, g.options[index]
    assert w is not None
    if option is _GO_ON:
        return offer_track(g, w, decided=True)
    return g.later(offer_track, w) if take_extra(g, w, option) else offer_track(g, w)


@resumable
def end_track(g: State, w: Walker) -> bool:
    return fire(g, w, _END)
