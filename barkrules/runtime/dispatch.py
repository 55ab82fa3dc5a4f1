"""Hooks, and the one way in which the live rules of each are run.

Play, card text, `explain` and `why_not` all get a value or permission from the same place: the
hook's function in the rulebook if it works its start out, and else `Hook.read`. Every moment
happens through `Hook.fire`. `given` is what the hook's rules can name, in order.

Most hooks have no rule most of the time, so a step that runs every turn first looks at `w.rules`.
That only saves a call. With short cuts off, every hook has a rule.
"""

from __future__ import annotations

from typing import Final, Generic, TypeAlias, TypeVar

from barkrules.runtime.box import Block
from barkrules.runtime.budget import FEW, Overstep, exhausted
from barkrules.runtime.cards import NOBODY, Card, Compiled, Posting, Value
from barkrules.runtime.lists import distinct
from barkrules.runtime.rule_index import RuleIndex, enabled, idle_posting, in_order
from barkrules.runtime.state import State
from barkrules.runtime.walkers import Walker
from barkrules.vocabulary import limits
from barkrules.vocabulary.hook_record import WORKED_OUT
from barkrules.vocabulary.hooks import CLOSING, HOOKS, NUMBERS

T = TypeVar("T")
_DEEPEST: Final = limits.TRIGGER_DEPTH


class Hook(Generic[T]):
    def __init__(
        self, name: str, number: int, usual: T, bounds: tuple[int, int] | None, about: int
    ) -> None:
        self.name = name
        self.number = number
        self.usual = usual
        """What it is before any rule, unless it has a `function` or a `default`."""
        self.function: Compiled | None = None
        """The rulebook's function, which works the start out and settles it."""
        self.default: Compiled | None = None
        """The start of a pack's own hook."""
        self.is_bounded = bounds is not None
        self.low = bounds[0] if bounds else 0
        self.high = bounds[1] if bounds else 0
        self.about = about
        """Which of `given` is a card whose own rules join in; below 0 if none is."""
        self.has_subject = about >= 0
        self.is_plain = False
        """Whether it is as `usual` unless a live card has a rule on it."""

    def rules(self, g: State, w: Walker, given: tuple[Value, ...]) -> tuple[Posting, ...]:
        live = w.rules.hooks[self.number]
        if not self.has_subject:
            return live
        subject: Card = given[self.about]
        own = subject.about.get(self.number)
        if own is None:
            return live
        return in_order(live + enabled(g, own)) if live or g.disabled else own

    def read(self, g: State, w: Walker, given: tuple[Value, ...]) -> T:
        if self.is_plain and not w.rules.hooks[self.number]:
            return self.usual
        function, default = self.function, self.default
        g.work -= 1
        if g.work < 0:
            exhausted()
        if function is not None:
            settled: T = function(g, w, *given)
            return settled
        return self.settle(g, w, self.usual if default is None else default(g, w, given), given)

    def settle(self, g: State, w: Walker, value: Value, given: tuple[Value, ...]) -> T:
        """What the live rules make of a start."""
        postings = self.rules(g, w, given) if self.has_subject else w.rules.hooks[self.number]
        if len(postings) > FEW:
            g.spend(len(postings))
        for posting in postings:
            if posting.only is None or posting.only is given[0]:
                run = posting.run
                value = run(g, w, posting.card, value, given)
        if self.is_bounded:
            number: int = value
            value = self.low if number < self.low else self.high if number > self.high else number
        return value  # type: ignore[no-any-return]

    def start(self, g: State, w: Walker, given: tuple[Value, ...]) -> tuple[Value, bool]:
        """What a rule that ran first would be given, and whether rules are asked at all."""
        spy, rules = _Spy(), w.rules
        w.rules = rules.with_first(g, idle_posting(self.number, spy.see))
        try:
            settled = self.read(g, w, given)
        finally:
            w.rules = rules
        return (spy.seen[0], True) if spy.seen else (settled, False)

    def fire(self, g: State, w: Walker, given: tuple[Value, ...]) -> bool:
        """Run a moment's triggers, and leave in `g.result` whether none cancelled it."""
        listeners = self.rules(g, w, given) if self.has_subject else w.rules.hooks[self.number]
        if listeners:
            return announce(g, w, listeners, given, w.rules)
        g.result = True
        return False

    def fire_for(self, g: State, w: Walker, given: tuple[Value, ...], card: Card) -> bool:
        """Run only the triggers of one of the walker's cards, and of the effects that it began."""
        live = _without_covers(g, self.rules(g, w, given))
        own = [each for each in live if _speaks_for(each) is card and each.seat in (NOBODY, w.seat)]
        own = own or [each for each in live if each.card is card and not each.rule.uses_walker]
        return announce(g, w, tuple(own), given, w.rules)

    def listeners(self, g: State, w: Walker) -> tuple[Card, ...]:
        """The cards with a rule on it that is live for the walker."""
        live = _without_covers(g, w.rules.hooks[self.number])
        cards = [_speaks_for(each) for each in live if each.seat in (NOBODY, w.seat)]
        return distinct(tuple([card for card in cards if card.kind != "effect" and card.id]))


def _without_covers(g: State, live: tuple[Posting, ...]) -> list[Posting]:
    g.spend(len(live))
    return [each for each in live if not each.rule.is_cover]


def _speaks_for(posting: Posting) -> Card:
    return posting.card.origin or posting.card


class _Spy:
    def __init__(self) -> None:
        self.seen: list[Value] = []

    def see(self, g: State, w: Walker, this: Card, value: Value, given: object) -> Value:
        self.seen.append(value)
        return value


BUILT_IN: Final[dict[str, Hook[Value]]] = {}
"""The rulebook's hooks by name. Each is entered by the chapter that asks it."""


def built_in(name: str, function: Compiled | None = None) -> Hook[Value]:
    """The hook that the vocabulary declares, with its function if its start is not fixed."""
    record = HOOKS[name]
    assert name not in BUILT_IN, f"{name} is asked by two chapters"
    assert (record.start is WORKED_OUT) == (function is not None), f"{name} needs one start"
    about = list(record.binds).index(record.about) if record.about else -1
    hook = BUILT_IN[name] = Hook(name, NUMBERS[name], record.start, record.bounds, about)
    hook.function, hook.is_plain = function, function is None and about < 0
    return hook


class Listeners:
    """The triggers of a moment that have yet to run."""

    __slots__ = ("postings",)

    def __init__(self, postings: tuple[Posting, ...]) -> None:
        self.postings = postings


def deeper(g: State) -> int:
    """Count one more trigger or deed within others, and give the count as it was."""
    depth = g.depth
    if depth >= _DEEPEST:
        raise Overstep(f"triggers set each other off more than {_DEEPEST} deep")
    g.depth = depth + 1
    return depth


def surface(g: State, depth: int) -> bool:
    g.depth = depth
    return False


def announce(
    g: State,
    w: Walker,
    listeners: tuple[Posting, ...],
    given: tuple[Value, ...],
    found_in: RuleIndex | None,
) -> bool:
    """Run triggers, and leave in `g.result` whether none cancelled their moment.

    While the walker's rules are those that the listeners were found in, each is still live.
    """
    depth = g.depth
    if depth or len(listeners) > FEW:
        g.spend(len(listeners))
        deeper(g)
    g.depth = depth + 1
    done = 0
    for posting in listeners:
        done += 1
        if posting.only is not None and posting.only is not given[0]:
            continue
        run = posting.run
        if (w.rules is found_in or _is_live(g, w, posting)) and run(g, w, posting.card, given):
            return g.later(tell, w, Listeners(listeners[done:]), given, depth)
        if g.cancelling:
            return tell(g, w, Listeners(listeners[done:]), given, depth)
    g.depth = depth
    g.result = True
    return False


def clear_up(g: State, w: Walker, skipped: tuple[Posting, ...], given: tuple[Value, ...]) -> None:
    """A moment that is cancelled has still come, so the effects that last until then end."""
    g.spend(len(skipped))
    for posting in enabled(g, skipped):
        if posting.rule.stage == CLOSING and _is_live(g, w, posting):
            posting.run(g, w, posting.card, given)


def _is_live(g: State, w: Walker, posting: Posting) -> bool:
    """A card that has left play while its trigger waited is passed over."""
    card, rule = posting.card, posting.rule
    is_standing = card.kind == "rule" and not card.traits.get("stars")
    if is_standing or (card.about and rule.hook in card.about):
        return True
    live = w.rules.hooks[rule.hook]
    g.spend(len(live))
    # A rule for the table is posted for the first walker, who may have changed since.
    is_for_table = rule.shared and not rule.uses_walker
    for each in live:
        if each.rule is rule and each.card is card and (is_for_table or each.seat == posting.seat):
            return True
    return False


def tell(g: State, w: Walker, listeners: Listeners, given: tuple[Value, ...], depth: int) -> bool:
    """Go on with a moment. `depth` is how many triggers were running when it came."""
    g.depth = depth
    if g.cancelling:
        clear_up(g, w, listeners.postings, given)
    elif listeners.postings:
        return announce(g, w, enabled(g, listeners.postings), given, None)
    g.result, g.cancelling = not g.cancelling, False
    return False


News: TypeAlias = tuple[tuple[str, Walker, tuple[Value, ...], Card | None], ...]
"""Built-in moments by name, each with its walker, what it gives, and any one card that hears it."""


def fire_all(g: State, news: News) -> bool:
    for done, (name, w, given, only) in enumerate(news):
        hook = BUILT_IN[name]
        if hook.fire(g, w, given) if only is None else hook.fire_for(g, w, given, only):
            return g.later(fire_all, news[done + 1 :])
    return False


def cancel(g: State, this: Card | None) -> bool:
    g.cancelling = True
    return False


def hand_back_value(g: State, value: Value) -> bool:
    """Give a verb's result, once all that it set off is over."""
    g.result = value
    return False


def fire_each(g: State, w: Walker, moments: tuple[tuple[str, tuple[Value, ...]], ...]) -> bool:
    """Fire several built-in moments, given by name, one after another."""
    for done, (name, given) in enumerate(moments):
        if BUILT_IN[name].fire(g, w, given):
            return g.later(fire_each, w, moments[done + 1 :])
    return False


def resume(g: State) -> bool:
    """Run the frames that waited for a decision, until one stops for another."""
    waiting, g.frames = g.frames, []
    done = 0
    try:
        for frame in waiting:
            done += 1
            step = frame.step
            if isinstance(step, Block):
                go_on = step.run
                paused: bool = go_on(g, None, None, (), None, frame.arguments)
            else:
                paused = step(g, *frame.arguments)
            if paused:
                g.frames.extend(waiting[done:])
                return True
    except Exception:
        g.resuming = waiting[done:]
        raise
    return False
