"""Running the live rules of a hook: settling values and permissions, and firing moments."""

from __future__ import annotations

from barkrules.engine.cards import Card, Posting, Value
from barkrules.engine.state import Overstep, State, Walker, exhausted, resumable
from barkrules.engine.tables import FIRST_PACK_HOOK, by_order
from barkrules.vocabulary import limits
from barkrules.vocabulary.hooks import NUMBERS

_DEEPEST = limits.TRIGGER_DEPTH
_FEW_RULES = 4
"""So few count as no work, unless they are triggers that another trigger has set off."""


def rules_of(g: State, w: Walker, hook: int, arguments: tuple[Value, ...]) -> tuple[Posting, ...]:
    """The live rules, joined by those of the card that the hook is about."""
    about = g.rules.hooks[hook].about
    if about is None:
        return w.hooks[hook]
    subject: Card = arguments[about]
    own = subject.about.get(hook)
    if not own:
        return w.hooks[hook]
    if g.disabled:
        own = tuple(posting for posting in own if posting[2][-1].key not in g.disabled)
    return tuple(sorted((*w.hooks[hook], *own), key=by_order)) if w.hooks[hook] else own


def settle(g: State, w: Walker, hook: int, value: Value, arguments: tuple[Value, ...]) -> Value:
    """A value or permission after its rules, given what it starts as."""
    spec = g.rules.hooks[hook]
    postings = w.hooks[hook] if spec.about is None else rules_of(g, w, hook, arguments)
    if len(postings) > _FEW_RULES:
        g.spend(len(postings))
    for run, this, _ in postings:
        value = run(g, w, this, value, arguments)
    if spec.bounds is None:
        return value
    low, high = spec.bounds
    return low if value < low else high if value > high else value


def read(g: State, w: Walker, hook: int, arguments: tuple[Value, ...]) -> Value:
    g.work -= 1
    if g.work < 0:
        exhausted()
    start = g.rules.hooks[hook].start
    return settle(g, w, hook, start(g, w, arguments), arguments)  # type: ignore[misc]


class Listeners(tuple[Posting, ...]):
    """The triggers of a moment that have yet to run; a class so that frames leave it whole."""

    __slots__ = ()


_NOBODY = Listeners()


def fire(g: State, w: Walker, hook: int, arguments: tuple[Value, ...] = ()) -> bool:
    """Run a moment's triggers. Those that listen are fixed now."""
    listeners = w.hooks[hook] if hook < FIRST_PACK_HOOK else rules_of(g, w, hook, arguments)
    return announce(g, w, listeners, arguments) if listeners else False


def announce(
    g: State, w: Walker, listeners: tuple[Posting, ...], arguments: tuple[Value, ...]
) -> bool:
    depth = g.depth
    if depth >= _DEEPEST:
        raise Overstep(f"triggers set each other off more than {_DEEPEST} deep")
    g.depth = depth + 1
    done = 0
    for run, this, _ in listeners:
        done += 1
        if run(g, w, this, arguments):
            waiting = Listeners(listeners[done:]) if done < len(listeners) else _NOBODY
            return g.later(tell, w, waiting, arguments, depth)
    g.depth = depth
    if depth > 0 or done > _FEW_RULES:
        g.work -= done
        if g.work < 0:
            exhausted()
    return False


@resumable
def tell(
    g: State, w: Walker, listeners: tuple[Posting, ...], arguments: tuple[Value, ...], depth: int
) -> bool:
    """Go on with a moment. `depth` is how many triggers were running when it came."""
    g.depth = depth
    if g.disabled:
        listeners = tuple(each for each in listeners if each[2][-1].key not in g.disabled)
    return announce(g, w, listeners, arguments) if listeners else False


@resumable
def fire_each(g: State, w: Walker, moments: tuple[tuple[str, tuple[Value, ...]], ...]) -> bool:
    """Fire several built-in moments, given by name, one after another."""
    for done, (name, arguments) in enumerate(moments, 1):
        if fire(g, w, NUMBERS[name], arguments):
            return g.later(fire_each, w, moments[done:])
    return False
