"""Track: the walk tracker, and the end of a turn."""

from __future__ import annotations

from typing import Final

from barkrules.rulebook.deeds import offer_pause, take_extra
from barkrules.runtime.cards import Card, Dog, Value
from barkrules.runtime.dispatch import Hook, built_in, fire_each
from barkrules.runtime.options import Option
from barkrules.runtime.rule_index import GROUPS
from barkrules.runtime.state import State
from barkrules.runtime.variables import check_storage
from barkrules.runtime.walkers import Walk, Walker
from barkrules.vocabulary.phrases import worded


def late_at(g: State, w: Walker, walk: Walk, dog: Dog) -> int:
    start = 2 * walk.length
    if not w.hooks[LATE_AT.number]:
        return start
    return max(LATE_AT.settle(g, w, start, (walk, dog)), walk.length + 1)


HAPPENS: Final[Hook[bool]] = built_in("track.happens")
START: Final[Hook[None]] = built_in("track.start")
STEPS: Final[Hook[int]] = built_in("track.steps")
SLIDE: Final[Hook[bool]] = built_in("track.slide")
LATE_AT: Final[Hook[int]] = built_in("dog.late_at", late_at)
READY: Final[Hook[None]] = built_in("track.ready")
LATE: Final[Hook[None]] = built_in("track.late")
END: Final[Hook[None]] = built_in("track.end")
TURN_END: Final[Hook[None]] = built_in("turn.end")

_GO_ON: Final = Option("track", worded("option.track"), "track")
_PROMPT: Final = worded("prompt.track")
_TRACK: Final = GROUPS["track"]
_SLIDE: Final = GROUPS["slide"]


def offer_track(g: State, w: Walker, decided: bool = False) -> bool:
    if not w.hooks[_TRACK]:
        g.phase = "track"
        return _slide_all(g, None, w, w.walks, STEPS.usual) and g.later(end_track, w)
    if g.phase != "track":
        g.phase = "track"
        if not HAPPENS.read(g, w, ()):
            return end_track(g, w)
        if START.fire(g, w, ()):
            return g.later(offer_track, w)
    if w.hooks[HAPPENS.number] and not HAPPENS.read(g, w, ()):
        return end_track(g, w)
    if not decided and offer_pause(g, w, _GO_ON, _PROMPT):
        return True
    if _slide_all(g, None, w, w.walks, STEPS.read(g, w, ())):
        return g.later(end_track, w)
    return end_track(g, w)


def answer_track(g: State, w: Walker, option: Option) -> bool:
    if option is _GO_ON:
        return offer_track(g, w, True)
    return g.later(offer_track, w) if take_extra(g, w, option) else offer_track(g, w)


def end_track(g: State, w: Walker) -> bool:
    return g.later(end_turn, w) if END.fire(g, w, ()) else end_turn(g, w)


def end_turn(g: State, w: Walker) -> bool:
    return TURN_END.fire(g, w, ())


def _age_after(g: State, w: Walker, walk: Walk, steps: int, late: int) -> int:
    """Where the token of a dog that is not late would stand after sliding."""
    age = walk.age
    if age < walk.length:
        stop = walk.length if g.walker is w else late
    else:
        # A token that flips in its walker's turn stays put for the rest of it.
        stop = age if walk.flipped == g.turn and g.walker is w else late
    if not steps or (w.hooks[_SLIDE] and stop > age and not SLIDE.read(g, w, (walk, walk.dog))):
        # Placing a new token is not sliding it, so nothing stops that.
        return age or 1
    return age + steps if age + steps < stop else stop


def _slide_all(g: State, source: object, w: Walker, walks: tuple[Walk, ...], steps: int) -> bool:
    news: tuple[tuple[str, tuple[Value, ...]], ...] = ()
    for walk in walks:
        if walk.age < walk.late_at and walk.ended is None:
            if w.hooks[_SLIDE] or walk.late_at != 2 * walk.length:
                walk.late_at = max(late_at(g, w, walk, walk.dog), walk.age + 1)
            if more := _put_token(g, source, w, walk, _age_after(g, w, walk, steps, walk.late_at)):
                news += more
    return fire_each(g, w, news) if news else False


def _put_token(
    g: State, source: object, w: Walker, walk: Walk, age: int
) -> tuple[tuple[str, tuple[Value, ...]], ...]:
    """Gives the moments that some rule waits for."""
    before, walk.age = walk.age, age
    if age != before:
        g.log.append(("slide", w.seat, source, walk.dog, before, age))
    if not (before < walk.length <= age or before < walk.late_at <= age):
        return ()
    moments = []
    if before < walk.length:
        walk.flipped = g.turn if g.walker is w else -1
        moments.append(("ready", READY))
    if age >= walk.late_at:
        moments.append(("late", LATE))
    news: tuple[tuple[str, tuple[Value, ...]], ...] = ()
    for key, moment in moments:
        g.log.append((key, w.seat, None, walk.dog))
        if w.hooks[READY.number] or w.hooks[LATE.number]:
            news += ((moment.name, (walk, walk.dog)),)
    return news


def _is_walked(g: State, walk: Walk) -> bool:
    return walk.ended is None and walk.number not in g.loose


def set_age(g: State, this: Card | None, walk: Walk, age: int) -> bool:
    if walk.ended is not None:
        return False
    w = g.walkers[walk.seat]
    news = _put_token(g, g.cite(this), w, walk, max(0, min(age, walk.late_at)))
    check_storage(g)
    return _is_walked(g, walk) and fire_each(g, w, news)


def would_slide(g: State, walk: Walk) -> bool:
    if walk.late or not _is_walked(g, walk):
        return False
    return _age_after(g, g.walkers[walk.seat], walk, 1, walk.late_at) != walk.age


def track(g: State, this: Card | None, w: Walker) -> bool:
    g.spend(len(w.walks))
    check_storage(g)
    return _slide_all(g, g.cite(this), w, w.walks, 1)


def slide(g: State, this: Card | None, walk: Walk) -> bool:
    return _is_walked(g, walk) and _slide_all(g, g.cite(this), g.walkers[walk.seat], (walk,), 1)
