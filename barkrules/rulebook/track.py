"""Track: the walk tracker, and the end of a turn."""

from __future__ import annotations

from typing import Final, TypeAlias

from barkrules.rulebook.deeds import offer_pause, take_extra
from barkrules.runtime.budget import FEW
from barkrules.runtime.cards import Card, Dog, Value
from barkrules.runtime.dispatch import Hook, built_in, fire_each
from barkrules.runtime.options import Option
from barkrules.runtime.state import State
from barkrules.runtime.walkers import Walk, Walker
from barkrules.vocabulary.phrases import worded


def late_at(g: State, w: Walker, walk: Walk, dog: Dog) -> int:
    start = 2 * walk.length
    if not w.rules.hooks[LATE_AT.number]:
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

_News: TypeAlias = tuple[tuple[str, tuple[Value, ...]], ...]
_GO_ON: Final = Option("track", worded("option.track"), "track")


def offer_track(g: State, w: Walker, decided: bool = False) -> bool:
    if not w.rules.on_track:
        g.phase = "track"
        return _slide_all(g, None, w, w.walks, STEPS.usual) and g.later(end_track, w)
    if g.phase != "track":
        g.phase = "track"
        if not HAPPENS.read(g, w, ()):
            return end_track(g, w)
        if START.fire(g, w, ()):
            return g.later(offer_track, w)
    if w.rules.hooks[HAPPENS.number] and not HAPPENS.read(g, w, ()):
        return end_track(g, w)
    if not decided and offer_pause(g, w, _GO_ON):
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


def _slide_all(
    g: State, source: object, w: Walker, walks: tuple[Walk, ...], steps: int, is_trial: bool = False
) -> bool:
    """A trial changes nothing, and gives whether a token would move."""
    news: _News = ()
    for walk in walks:
        if walk.age >= walk.late_at or walk.ended is not None:
            continue
        before = walk.age
        length = walk.length
        if not is_trial and (w.rules.on_slide or walk.late_at != 2 * length):
            walk.late_at = max(late_at(g, w, walk, walk.dog), before + 1)
        stop = walk.late_at
        # A token that flips in its walker's turn stays put for the rest of it.
        if before < length:
            stop = length if g.walker is w else stop
        elif walk.flipped == g.turn and g.walker is w:
            continue
        if not steps or (w.rules.on_slide and not SLIDE.read(g, w, (walk, walk.dog))):
            # Placing a new token is not sliding it, so nothing stops that.
            if before:
                continue
            age = 1
        elif (age := before + steps) > stop:
            age = stop
        if is_trial:
            return True
        walk.age = age
        g.log.append(("slide", w.seat, source, walk.dog, before, age))
        if age >= length and (before < length or age == walk.late_at):
            news += _turn_over(g, w, walk, before)
    return fire_each(g, w, news) if news else False


def _turn_over(g: State, w: Walker, walk: Walk, before: int) -> _News:
    """Note that a dog has become ready or late, and give the moments if some rule waits for one."""
    news: _News = ()
    is_heard = w.rules.hooks[READY.number] or w.rules.hooks[LATE.number]
    if before < walk.length <= walk.age:
        walk.flipped = g.turn if g.walker is w else -1
        g.log.append(("ready", w.seat, None, walk.dog))
        news += ((READY.name, (walk, walk.dog)),) if is_heard else ()
    if before < walk.late_at <= walk.age:
        g.log.append(("late", w.seat, None, walk.dog))
        news += ((LATE.name, (walk, walk.dog)),) if is_heard else ()
    return news


def _is_walked(g: State, walk: Walk) -> bool:
    return walk.ended is None and walk.number not in g.loose


def set_age(g: State, this: Card | None, walk: Walk, age: int) -> bool:
    before, age = walk.age, max(0, min(age, walk.late_at))
    if walk.ended is not None or age == before:
        return False
    w, walk.age = g.walkers[walk.seat], age
    g.note(("slide", w.seat, this, walk.dog, before, age))
    news = _turn_over(g, w, walk, before)
    return _is_walked(g, walk) and fire_each(g, w, news)


def would_slide(g: State, walk: Walk) -> bool:
    return walk.number not in g.loose and _slide_all(
        g, None, g.walkers[walk.seat], (walk,), 1, True
    )


def track(g: State, this: Card | None, w: Walker) -> bool:
    if len(w.walks) > FEW:
        g.spend(len(w.walks))
    g.check_storage()
    return _slide_all(g, g.cite(this), w, w.walks, 1)


def slide(g: State, this: Card | None, walk: Walk) -> bool:
    return _is_walked(g, walk) and _slide_all(g, g.cite(this), g.walkers[walk.seat], (walk,), 1)
