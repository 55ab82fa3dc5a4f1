"""Track: the walk tracker, and the end of a turn."""

from __future__ import annotations

from typing import TypeAlias

from barkrules.engine.cards import Card, Value
from barkrules.engine.hooks import fire, fire_each, settle
from barkrules.engine.offers import offer_pause, take_extra
from barkrules.engine.options import Option, Text
from barkrules.engine.state import FEW_WALKS, Cited, State, Walk, Walker, resumable
from barkrules.engine.variables import check_storage
from barkrules.vocabulary.hooks import NUMBERS

TRACK_STEPS = 1
_STEPS, _SLIDE, _END = NUMBERS["track.steps"], NUMBERS["track.slide"], NUMBERS["track.end"]
_READY, _LATE = NUMBERS["track.ready"], NUMBERS["track.late"]

_GO_ON = Option("track", Text("Slide the tokens", "option.track"), "track")
_PROMPT = Text("Anything before the tokens slide?", "prompt.track")

_News: TypeAlias = tuple[tuple[str, tuple[Value, ...]], ...]


def tick(
    g: State, source: Cited, w: Walker, walks: tuple[Walk, ...], steps: int, trial: bool
) -> bool:
    """Slide tokens. A trial changes nothing, and says whether any would move."""
    news: _News | None = None
    for walk in walks:
        before = walk.age
        bend = walk.length
        if before >= bend:
            bend += bend
            # A token that flips in its walker's turn stays put for the rest of it.
            if before >= bend or (walk.flipped == g.turn and g.walker is w):
                continue
        if walk.ended is not None:
            continue
        age = before + steps
        if steps == 0 or (w.has.slide and not settle(g, w, _SLIDE, True, (walk, walk.dog))):
            # Placing a new token is not sliding it, so nothing stops that.
            if before:
                continue
            age = 1
        if trial:
            return True
        if age > bend:
            age = bend if g.walker is w else min(age, 2 * walk.length)
        walk.age = age
        g.log.append(("slide", w.seat, source, walk.dog, before, age))
        if age >= bend:
            news = _turn_over(g, w, walk, before, news)
    return False if news is None else fire_each(g, w, news)


def _turn_over(g: State, w: Walker, walk: Walk, before: int, news: _News | None) -> _News | None:
    """A token has become ready or late. Adds the moments that some rule waits for."""
    if before < walk.length:
        walk.flipped = g.turn if g.walker is w else -1
        g.log.append(("ready", w.seat, None, walk.dog))
        if w.hooks[_READY]:
            news = (*(news or ()), ("track.ready", (walk, walk.dog)))
    if walk.age > walk.length and walk.late:
        g.log.append(("late", w.seat, None, walk.dog))
        if w.hooks[_LATE]:
            news = (*(news or ()), ("track.late", (walk, walk.dog)))
    return news


def would_slide(g: State, walk: Walk) -> bool:
    return tick(g, None, g.walkers[walk.seat], (walk,), 1, True)


def track(g: State, this: Card | None, w: Walker, steps: int) -> bool:
    if w.leashed > FEW_WALKS:
        g.spend(w.leashed)
    if len(g.log) > g.room:
        check_storage(g)
    return tick(g, g.cite(this), w, w.walks, steps, False)


def slide(g: State, this: Card, walk: Walk) -> bool:
    return tick(g, g.cite(this), g.walkers[walk.seat], (walk,), 1, False)


@resumable
def offer_track(g: State, w: Walker, decided: bool = False) -> bool:
    """With no rule on the phase, `tick` alone does the same."""
    g.phase = "track"
    if not decided and offer_pause(g, w, _GO_ON, _PROMPT, _answer):
        return True
    steps = settle(g, w, _STEPS, TRACK_STEPS, ()) if w.hooks[_STEPS] else TRACK_STEPS
    if tick(g, None, w, w.walks, steps, False):
        return g.later(end_track, w)
    return end_track(g, w) if w.hooks[_END] else False


def _answer(g: State, index: int) -> bool:
    w, option = g.walker, g.options[index]
    assert w is not None
    if option is _GO_ON:
        return offer_track(g, w, decided=True)
    return g.later(offer_track, w) if take_extra(g, w, option) else offer_track(g, w)


@resumable
def end_track(g: State, w: Walker) -> bool:
    return fire(g, w, _END)
