"""Turning whatever went wrong in play into a `RuleFault` that names the card and line."""

from __future__ import annotations

from traceback import walk_tb

from barkrules.errors import RuleFault
from barkrules.runtime.box import Block, Origin
from barkrules.runtime.budget import Overstep
from barkrules.runtime.cards import Card
from barkrules.runtime.state import State


def fault_from(g: State, error: Exception) -> RuleFault:
    """Generated code keeps no books as it runs; the traceback says which card text was running."""
    box = g.box
    chain: list[tuple[Origin, Card | None]] = [
        (box.origins[line], frame.f_locals.get("this"))
        for frame, line in walk_tb(error.__traceback__)
        if frame.f_globals is box.namespace and line in box.origins
    ]
    paused = [each.step for each in reversed(g.resuming or ()) if isinstance(each.step, Block)]
    if isinstance(error, Overstep):
        what = error.args[0]
        chain = chain or [
            (Origin(each.rule.span, each.rule.key), each.card) for each in error.suspects
        ]
    elif isinstance(error, RecursionError):
        what = "rules and defs are nested too deeply"
    else:
        what = f"{type(error).__name__}: {error}"
    if not chain:
        # The engine met the limit itself, while some card text was waiting.
        chain = [
            (Origin(frame.step.span, frame.step.rule), frame.arguments[2])
            for frame in reversed(g.frames)
            if isinstance(frame.step, Block)
        ]
    if not chain:
        return RuleFault(what)
    origin, card = chain[-1]
    names = dict.fromkeys(f"{card.name} ({card.id})" for _, card in reversed(chain) if card)
    keys = [each.rule for each, _ in reversed(chain)] + [block.rule for block in paused]
    return RuleFault(
        f"{what}, in {' and '.join(list(names)[:5])}" if names else what,
        card.id if card else None,
        next((key for key in keys if key), None),
        origin.span.path,
        origin.span.line,
    )
