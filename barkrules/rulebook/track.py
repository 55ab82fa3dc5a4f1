"""Track: the walk tracker, and the end of a turn."""

from __future__ import annotations

from typing import Final

from barkrules.rulebook.offers import offer_pause, take_extra
from barkrules.runtime.cards import Card, Value
from barkrules.runtime.dispatch import Hook, built_in, fire_each
from barkrules.runtime.options import Option, Text
from barkrules.runtime.rule_index import OFFERS
from barkrules.runtime.state import State
from barkrules.runtime.variables import check_storage
from barkrules.runtime.walkers import Walk, Walker

STEPS: Final[Hook[int]] = built_in("track.steps")
SLIDE: Final[Hook[bool]] = built_in("track.slide")
READY: Final[Hook[None]] = built_in("track.ready")
LATE: Final[Hook[None]] = built_in("track.late")
END: Final[Hook[None]] = built_in("track.end")

_GO_ON: Final = Option("track", Text("Slide the tokens", "option.track"), "track")
_PROMPT: Final = Text("Anything before the tokens slide?", "prompt.track")
_OFFERS: Final = OFFERS["track"]


def offer_track(g: State, w: Walker, decided: bool = False) -> bool:
    g.phase = "track"
    if not decided and w.hooks[_OFFERS] and offer_pause(g, w, _GO_ON, _PROMPT):
        return True
    steps = STEPS.read(g, w, ()) if w.hooks[STEPS.number] else STEPS.usual
    if _slide_all(g, None, w, w.walks, steps):
        return g.later(end_track, w)
    return end_track(g, w) if w.hooks[END.number] else False


def answer_track(g: State, w: Walker, option: Option) -> bool:
    if option is _GO_ON:
        return offer_track(g, w, True)
    return g.later(offer_track, w) if take_extra(g, w, option) else offer_track(g, w)


def end_track(g: State, w: Walker) -> bool:
    return END.fire(g, w, ())


def _age_after(g: State, w: Walker, walk: Walk, steps: int) -> int:
    """Where the token of a dog that is not late would stand after sliding."""
    age = walk.age
    if age < walk.length:
        stop = walk.length if g.walker is w else walk.late_at
    else:
        # A token that flips in its walker's turn stays put for the rest of it.
        stop = age if walk.flipped == g.turn and g.walker is w else walk.late_at
    if walk.ended is not None:
        return age
    if not steps or (
        w.hooks[SLIDE.number] and stop > age and not SLIDE.read(g, w, (walk, walk.dog))
    ):
        # Placing a new token is not sliding it, so nothing stops that.
        return age or 1
    return age + steps if age + steps < stop else stop


def _slide_all(g: State, source: object, w: Walker, walks: tuple[Walk, ...], steps: int) -> bool:
    moments: tuple[tuple[str, tuple[Value, ...]], ...] = ()
    for walk in walks:
        before = walk.age
        if before >= walk.late_at or (age := _age_after(g, w, walk, steps)) == before:
            continue
        walk.age = age
        g.log.append(("slide", w.seat, source, walk.dog, before, age))
        if before < walk.length <= age:
            walk.flipped = g.turn if g.walker is w else -1
            g.log.append(("ready", w.seat, None, walk.dog))
            if w.hooks[READY.number]:
                moments += ((READY.name, (walk, walk.dog)),)
        if age >= walk.late_at:
            g.log.append(("late", w.seat, None, walk.dog))
            if w.hooks[LATE.number]:
                moments += ((LATE.name, (walk, walk.dog)),)
    return fire_each(g, w, moments) if moments else False


def would_slide(g: State, walk: Walk) -> bool:
    return not walk.late and _age_after(g, g.walkers[walk.seat], walk, 1) != walk.age


def track(g: State, this: Card | None, w: Walker) -> bool:
    g.spend(len(w.walks))
    check_storage(g)
    return _slide_all(g, g.cite(this), w, w.walks, 1)


def slide(g: State, this: Card | None, walk: Walk) -> bool:
    return _slide_all(g, g.cite(this), g.walkers[walk.seat], (walk,), 1)
