"""Track: the walk tracker, and the end of a turn."""

from __future__ import annotations

from barkrules.engine.cards import Card, Value
from barkrules.engine.hooks import fire, fire_each, settle
from barkrules.engine.live import TRACK_RULES
from barkrules.engine.offers import offer_pause, take_extra
from barkrules.engine.options import Option, Text
from barkrules.engine.state import State, Walk, Walker, resumable
from barkrules.engine.variables import check_storage
from barkrules.vocabulary.hooks import NUMBERS

TRACK_STEPS = 1
_STEPS, _SLIDE, _END = NUMBERS["track.steps"], NUMBERS["track.slide"], NUMBERS["track.end"]
_READY, _LATE = NUMBERS["track.ready"], NUMBERS["track.late"]

_GO_ON = Option("track", Text("Slide the tokens", "option.track"), "track")
_PROMPT = Text("Anything before the tokens slide?", "prompt.track")


def _next_age(g: State, w: Walker, walk: Walk, steps: int) -> int:
    age, length, own_turn = walk.age, walk.length, g.walker is w
    if walk.ended is not None or (own_turn and walk.flipped == g.turn):
        return age
    if not w.hooks[_SLIDE] or settle(g, w, _SLIDE, True, (walk, walk.dog)):
        # A token that flips in its walker's turn stays put for the rest of it.
        last = length if own_turn and age < length else 2 * length
        age = min(last, age + steps)
    # Placing a new token is not sliding it, so nothing stops that.
    return age or 1


def would_slide(g: State, walk: Walk) -> bool:
    return _next_age(g, g.walkers[walk.seat], walk, 1) != walk.age


def _tick(g: State, this: Card | None, w: Walker, walks: tuple[Walk, ...], steps: int) -> bool:
    news: tuple[tuple[str, tuple[Value, ...]], ...] = ()
    for walk in walks:
        before, length = walk.age, walk.length
        if before < 2 * length and (age := _next_age(g, w, walk, steps)) != before:
            walk.age = age
            g.log.append(("slide", w.seat, this and g.cite(this), walk.dog, before, age))
            if before < length <= age:
                walk.flipped = g.turn if g.walker is w else -1
                g.log.append(("ready", w.seat, None, walk.dog))
                news += (("track.ready", (walk, walk.dog)),) if w.hooks[_READY] else ()
            if age == 2 * length:
                g.log.append(("late", w.seat, None, walk.dog))
                news += (("track.late", (walk, walk.dog)),) if w.hooks[_LATE] else ()
    return fire_each(g, w, news) if news else False


def track(g: State, this: Card | None, w: Walker, steps: int) -> bool:
    g.spend(len(w.walks) * (1 + len(w.hooks[_SLIDE])))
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
