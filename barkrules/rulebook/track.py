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
    if w.walks and _slide_all(g, None, w, w.walks, STEPS.read(g, w, ())):
        return g.later(end_track, w)
    return end_track(g, w)


def answer_track(g: State, w: Walker, option: Option) -> bool:
    if option is _GO_ON:
        return offer_track(g, w, True)
    return g.later(offer_track, w) if take_extra(g, w, option) else offer_track(g, w)


def end_track(g: State, w: Walker) -> bool:
    return END.fire(g, w, ())


def _age_after(g: State, w: Walker, walk: Walk, steps: int) -> int:
    """Where a token would stand after sliding."""
    age, late_at = walk.age, 2 * walk.length
    is_own_turn = g.walker is w
    # A token that flips in its walker's turn stays put for the rest of it.
    has_flipped = is_own_turn and age >= walk.length and walk.flipped == g.turn
    if age >= late_at or has_flipped or walk.ended is not None:
        return age
    if steps == 0 or not SLIDE.read(g, w, (walk, walk.dog)):
        # Placing a new token is not sliding it, so nothing stops that.
        return age or 1
    stop = walk.length if is_own_turn and age < walk.length else late_at
    return age + steps if age + steps < stop else stop


def _slide_all(g: State, source: object, w: Walker, walks: tuple[Walk, ...], steps: int) -> bool:
    moments: list[tuple[str, tuple[Value, ...]]] = []
    for walk in walks:
        before, age = walk.age, _age_after(g, w, walk, steps)
        if age == before:
            continue
        walk.age = age
        g.log.append(("slide", w.seat, source, walk.dog, before, age))
        if before < walk.length <= age:
            walk.flipped = g.turn if g.walker is w else -1
            g.log.append(("ready", w.seat, None, walk.dog))
            if w.hooks[READY.number]:
                moments.append((READY.name, (walk, walk.dog)))
        if age > walk.length and walk.late:
            g.log.append(("late", w.seat, None, walk.dog))
            if w.hooks[LATE.number]:
                moments.append((LATE.name, (walk, walk.dog)))
    return fire_each(g, w, tuple(moments)) if moments else False


def would_slide(g: State, walk: Walk) -> bool:
    return _age_after(g, g.walkers[walk.seat], walk, 1) != walk.age


def track(g: State, this: Card | None, w: Walker) -> bool:
    g.spend(len(w.walks))
    check_storage(g)
    return _slide_all(g, g.cite(this), w, w.walks, 1)


def slide(g: State, this: Card | None, walk: Walk) -> bool:
    return _slide_all(g, g.cite(this), g.walkers[walk.seat], (walk,), 1)
