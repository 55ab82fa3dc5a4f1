"""Telling a card's fault from the host's own trouble, and naming the card and line."""

from __future__ import annotations

import sys
from collections.abc import Callable
from threading import RLock
from traceback import walk_tb
from types import FrameType
from typing import Final, TypeVar

from barkrules.errors import BarkError, RuleFault
from barkrules.runtime.box import Block, Box, Origin
from barkrules.runtime.budget import Overstep
from barkrules.runtime.cards import Card
from barkrules.runtime.state import State
from barkrules.vocabulary import limits

_T = TypeVar("_T")
_Link = tuple[Origin, Card | None]

_SLIPS: Final = (
    ArithmeticError, AssertionError, AttributeError, LookupError, StopIteration, TypeError,
    ValueError,
)  # fmt: skip
"""What an operation raises on a value that it did not expect, as an edited save may hold."""
_OUR_CODE: Final = sys.stdlib_module_names | {"barkrules", "pydantic", "pydantic_core", "<cards>"}
_MOST_FRAMES: Final = (limits.TRIGGER_DEPTH + 10) * (limits.DEF_DEPTH + 10)
_WIDENING: Final = RLock()


def is_ours(error: BaseException) -> bool:
    """Whether it is a fault in play, and not a refusal, a signal handler's or a lack of memory."""
    if isinstance(error, (Overstep, BarkError)):
        return isinstance(error, Overstep)
    frames = [frame for frame, _ in walk_tb(error.__traceback__)]
    modules = [type(error).__module__, *map(_module_of, frames[-1:])]
    return isinstance(error, _SLIPS) and all(
        module.partition(".")[0] in _OUR_CODE for module in modules
    )


def _module_of(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__"))


def with_room(call: Callable[[], _T]) -> _T:
    """Make a call that can be repeated, with stack for all that the limits let card text nest."""
    try:
        return call()
    except RecursionError:
        pass
    return widened(call)


def widened(call: Callable[[], _T]) -> _T:
    with _WIDENING:
        limit = sys.getrecursionlimit()
        try:
            sys.setrecursionlimit(limit + _MOST_FRAMES)
            return call()
        finally:
            sys.setrecursionlimit(limit)


def fault_from(g: State, error: Exception) -> RuleFault:
    """The fault behind an error. Any other error is raised again as it is."""
    if not is_ours(error):
        raise error
    what = error.args[0] if isinstance(error, Overstep) else f"{type(error).__name__}: {error}"
    running = _running(g, error)
    waiting = [
        (Origin(frame.step.span, frame.step.rule), frame.arguments[2])
        for frame in reversed(g.resuming or [])
        if isinstance(frame.step, Block)
    ]
    # A verb that goes on after a choice can pass a limit while its card's text only waits.
    chain = _to_blame(g.box, waiting + running) if running or isinstance(error, Overstep) else []
    if not chain:
        return RuleFault(what)
    origin, card = chain[-1]
    names = dict.fromkeys(f"{card.name} ({card.id})" for _, card in reversed(chain) if card)
    return RuleFault(
        f"{what}, in {' and '.join(list(names)[:5])}" if names else what,
        card.id if card else None,
        next((each.rule for each, _ in reversed(chain) if each.rule), None),
        origin.span.path,
        origin.span.line,
    )


def _running(g: State, error: Exception) -> list[_Link]:
    """Generated code keeps no books as it runs; the traceback says which card text was running."""
    box = g.box
    chain: list[_Link] = [
        (box.origins[frame.f_code.co_filename][line], frame.f_locals.get("this"))
        for frame, line in walk_tb(error.__traceback__)
        if frame.f_globals is box.namespace and line in box.origins[frame.f_code.co_filename]
    ]
    if not chain and isinstance(error, Overstep):
        chain = [(Origin(each.rule.span, each.rule.key), each.card) for each in error.suspects]
    # Otherwise the engine met the limit itself, while some card text was waiting.
    return chain or [
        (Origin(frame.step.span, frame.step.rule), frame.arguments[2])
        for frame in reversed(g.frames)
        if isinstance(frame.step, Block)
    ]


def _to_blame(box: Box, chain: list[_Link]) -> list[_Link]:
    """Bundled rules keep within the limits, unless an outside pack has led them there."""
    if not box.outside_packs:
        return chain
    length, is_outside = 0, False
    for count, (origin, _) in enumerate(chain, 1):
        if origin.rule:
            is_outside = _pack_of(origin.rule) in box.outside_packs
        if is_outside:
            length = count
    return chain[:length]


def _pack_of(rule: str) -> str:
    """A rule that one pack adds to another's card is `base:dog:aku@mine+#1`."""
    layer = rule.partition("#")[0].partition("/")[0]
    return layer.partition("@")[2].rstrip("+") or layer.partition(":")[0]
