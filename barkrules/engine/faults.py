"""Turning whatever went wrong in play into a `RuleFault` that names the card and line."""

from __future__ import annotations

from traceback import walk_tb

from barkrules.engine.cards import Card, Value
from barkrules.engine.rules import Block, Origin
from barkrules.engine.state import Overstep, State
from barkrules.errors import RuleFault


def _card(this: Value) -> Card | None:
    # A shared rule is given its card together with a seat.
    card = this[0] if type(this) is tuple else this
    return card if isinstance(card, Card) else None


def fault_from(g: State, error: Exception) -> RuleFault:
    """Generated code keeps no books as it runs; the traceback says which card text was running."""
    rules = g.rules
    chain: list[tuple[Origin, Card | None]] = []
    paused: list[Block] = []
    for frame, line in walk_tb(error.__traceback__):
        if frame.f_globals is rules.namespace and line in rules.origins:
            chain.append((rules.origins[line], _card(frame.f_locals.get("this"))))
        elif frame.f_code.co_name == "_resume":
            paused = [step for step, _ in frame.f_locals["waiting"] if isinstance(step, Block)]
    if isinstance(error, Overstep):
        what = error.args[0]
        # A limit that the engine meets on its own comes with the rules that led there.
        for _, this, order in error.args[1] if len(error.args) > 1 and not chain else ():
            chain.append((Origin(order[-1].span, order[-1].key), _card(this)))
    elif isinstance(error, RecursionError):
        what = "rules and defs are nested too deeply"
    else:
        what = f"{type(error).__name__}: {error}"
    if not chain:
        # The engine met the limit itself, while some card text was waiting.
        chain = [
            (Origin(step.span, step.rule), _card(saved[2]))
            for step, saved in reversed(g.frames)
            if isinstance(step, Block)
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
