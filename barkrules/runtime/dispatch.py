"""Hooks, and the one way in which the live rules of each are run.

Play, card text, `explain` and `why_not` all get a value or permission from `Hook.read`, and every
moment happens through `Hook.fire`. `given` is what the hook's rules can name, in order.
"""

from __future__ import annotations

from typing import Final, Generic, TypeVar

from barkrules.runtime.box import Block
from barkrules.runtime.budget import Overstep
from barkrules.runtime.cards import NOBODY, Card, Compiled, Posting, Value
from barkrules.runtime.rule_index import enabled, in_order
from barkrules.runtime.state import State
from barkrules.runtime.walkers import Walker
from barkrules.vocabulary import limits
from barkrules.vocabulary.hooks import HOOKS, NUMBERS, WORKED_OUT

T = TypeVar("T")
_DEEPEST: Final = limits.TRIGGER_DEPTH


class Hook(Generic[T]):
    """A moment, or a value or permission that always starts the same."""

    def __init__(
        self, name: str, number: int, usual: T, bounds: tuple[int, int] | None, about: int
    ) -> None:
        self.name = name
        self.number = number
        self.usual = usual
        self.is_bounded = bounds is not None
        self.low = bounds[0] if bounds else 0
        self.high = bounds[1] if bounds else 0
        self.about = about
        """Which of `given` is a card whose own rules join in; below 0 if none is."""

    def start(self, g: State, w: Walker, given: tuple[Value, ...]) -> T:
        """What it is before any rule."""
        return self.usual

    def rules(self, g: State, w: Walker, given: tuple[Value, ...]) -> tuple[Posting, ...]:
        live = w.hooks[self.number]
        if self.about < 0:
            return live
        subject: Card = given[self.about]
        own = subject.about.get(self.number)
        return live if own is None else in_order(live + enabled(g, own))

    def read(self, g: State, w: Walker, given: tuple[Value, ...]) -> T:
        if w.hooks[self.number] or self.about >= 0:
            return self.settle(g, w, self.usual, given)
        return self.usual

    def settle(self, g: State, w: Walker, start: T, given: tuple[Value, ...]) -> T:
        value: Value = start
        postings = self.rules(g, w, given)
        if postings:
            g.spend(len(postings))
            for posting in postings:
                value = apply(g, w, posting, value, given)
        if self.is_bounded:
            number: int = value
            value = self.low if number < self.low else self.high if number > self.high else number
        settled: T = value
        return settled

    def fire(self, g: State, w: Walker, given: tuple[Value, ...]) -> bool:
        """Run a moment's triggers. Those that listen are fixed now."""
        if w.hooks[self.number] or self.about >= 0:
            return announce(g, w, self.rules(g, w, given), given)
        return False


class WorkedOut(Hook[T]):
    """A built-in value or permission that starts from the position. A subclass gives `start`."""

    def start(self, g: State, w: Walker, given: tuple[Value, ...]) -> T:
        raise NotImplementedError(self.name)

    def read(self, g: State, w: Walker, given: tuple[Value, ...]) -> T:
        if w.hooks[self.number] or self.about >= 0:
            return self.settle(g, w, self.start(g, w, given), given)
        return self.start(g, w, given)


class Declared(Hook[Value]):
    """A pack's own hook. Unlike the engine's, its default may lie outside its bounds."""

    default: Compiled

    def start(self, g: State, w: Walker, given: tuple[Value, ...]) -> Value:
        default = self.default
        return default(g, w, given)

    def read(self, g: State, w: Walker, given: tuple[Value, ...]) -> Value:
        return self.settle(g, w, self.start(g, w, given), given)


BUILT_IN: Final[dict[str, Hook[Value]]] = {}
"""The rulebook's hooks by name. Each is entered by the chapter that asks it."""


def built_in(name: str, sort: type[Hook[Value]] | None = None) -> Hook[Value]:
    """The hook that the vocabulary declares. `sort` works its start out, if that is not fixed."""
    record = HOOKS[name]
    assert name not in BUILT_IN, f"{name} is asked by two chapters"
    assert (record.start is WORKED_OUT) == (sort is not None), f"{name} needs one start"
    about = list(record.binds).index(record.about) if record.about else -1
    make = sort or Hook
    hook = BUILT_IN[name] = make(name, NUMBERS[name], record.start, record.bounds, about)
    return hook


def apply(g: State, w: Walker, posting: Posting, value: Value, given: tuple[Value, ...]) -> Value:
    """What one rule makes of a value or permission."""
    run = posting.run
    walker = w if posting.seat == NOBODY else g.walkers[posting.seat]
    return run(g, walker, posting.card, value, given, w)


class Listeners:
    """The triggers of a moment that have yet to run."""

    __slots__ = ("postings",)

    def __init__(self, postings: tuple[Posting, ...]) -> None:
        self.postings = postings


def announce(g: State, w: Walker, listeners: tuple[Posting, ...], given: tuple[Value, ...]) -> bool:
    if not listeners:
        return False
    depth = g.depth
    if depth >= _DEEPEST:
        raise Overstep(f"triggers set each other off more than {_DEEPEST} deep")
    g.depth = depth + 1
    done = 0
    for posting in listeners:
        done += 1
        run = posting.run
        if run(g, w if posting.seat == NOBODY else g.walkers[posting.seat], posting.card, given, w):
            return g.later(tell, w, Listeners(listeners[done:]), given, depth)
    g.depth = depth
    g.spend(done)
    return False


def tell(g: State, w: Walker, listeners: Listeners, given: tuple[Value, ...], depth: int) -> bool:
    """Go on with a moment. `depth` is how many triggers were running when it came."""
    g.depth = depth
    return announce(g, w, enabled(g, listeners.postings), given)


def fire_each(g: State, w: Walker, moments: tuple[tuple[str, tuple[Value, ...]], ...]) -> bool:
    """Fire several built-in moments, given by name, one after another."""
    for done, (name, given) in enumerate(moments):
        if BUILT_IN[name].fire(g, w, given):
            return g.later(fire_each, w, moments[done + 1 :])
    return False


def resume(g: State) -> bool:
    """Run the frames that waited for a decision, until one stops for another."""
    g.resuming = waiting = g.frames
    waiting.reverse()
    g.frames = []
    paused = False
    while waiting and not paused:
        frame = waiting.pop()
        step = frame.step
        if isinstance(step, Block):
            go_on = step.run
            paused = go_on(g, None, None, (), None, frame.arguments)
        else:
            paused = step(g, *frame.arguments)
    while waiting:
        g.frames.append(waiting.pop())
    g.resuming = None
    return paused
