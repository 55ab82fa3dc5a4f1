"""One function for each set of neighborhood actions, which lists those that are open.

It runs at nearly every decision, so the actions' conditions are written into it.
"""

from __future__ import annotations

from collections.abc import Sequence

from barkrules.compiler.program import Program
from barkrules.compiler.terms import Terms, weight
from barkrules.engine.cards import Offer
from barkrules.language.checked import OfferSpec, Routine

_HEAVIEST_INLINE = 4


def _test(program: Program, routine: Routine) -> str:
    assert routine.value is not None
    if weight(routine.terms()) > _HEAVIEST_INLINE:
        return f"{program.function(routine)}(g, w, this)"
    return Terms(program, routine.rule).code(routine.value, routine.span)


def write_shop(program: Program, offers: Sequence[tuple[Offer, OfferSpec | None]]) -> str:
    """It holds while no rule on `action.take` or `action.price` is live, and none is disabled."""
    name = program.fresh("s")
    bodies = []
    for offer, spec in offers:
        assert spec is not None
        action = offer.action
        routines = [routine for routine in (spec.when, spec.opening) if routine]
        if action.actions == 1 and not (
            action.tips or action.treats or action.coffee or action.once
        ):
            test = " and ".join(_test(program, routine) for routine in routines) or "True"
        else:
            test = (
                f"w.tips >= {action.tips} and not obstacle(g, w, {program.constant(offer)}, left)"
            )
        span = routines[0].span if routines else action.span
        lines = [
            (1, f"this = {program.constant(offer.card)}", span),
            (1, f"if {test}: options += {program.constant((offer.option,))}", span),
        ]
        bodies.append((lines, action.key))
    program.write_plain(f"def {name}(g, w, left, options):")
    for lines, rule in bodies:
        program.write(lines, rule)
    program.write_plain(" return options")
    return name
