"""For each set of neighborhood actions, one function that lists those that are open.

It runs at nearly every turn, so the conditions of the actions that cost nothing else are written
into it. It stands in for `is_open` only while no rule bears on taking or pricing an action.
"""

from __future__ import annotations

from collections.abc import Mapping

from barkrules.checker.program import OfferSpec, Routine
from barkrules.compiler.module import Module
from barkrules.compiler.terms import Statements, Terms, placed
from barkrules.compiler.work import FREE_WEIGHT, runs_cards, weight
from barkrules.runtime.cards import Offer


def write_shop(module: Module, offers: Mapping[Offer, OfferSpec]) -> str:
    name = module.fresh("s")
    bodies = []
    for offer, spec in offers.items():
        action = offer.action
        routines = [routine for routine in (spec.when, spec.opening) if routine]
        lines: Statements = [(0, f"this = {module.constant(offer.card)}")]
        if action.actions == 1 and not (action.has_costs or action.once or _counts_actions(spec)):
            tests = [_test(module, each, None if at else lines) for at, each in enumerate(routines)]
            test = " and ".join(tests) or "True"
        else:
            least = 0 if action.about else action.tips  # Its own rule may lower its price.
            test = f"w.tips >= {least} and is_open(g, w, {module.constant(offer)})"
        lines.append((0, f"if {test}: options += {module.constant((offer.option,))}"))
        bodies.append((placed(lines, 1, routines[0].span if routines else action.span), action.key))
    module.write_plain(f"def {name}(g, w, options):")
    for body, rule in bodies:
        module.write(body, rule)
    module.write_plain(" return options")
    return name


def _counts_actions(offer: OfferSpec) -> bool:
    """Whether its opening choice could tell that an action has been spent on it."""
    terms = offer.opening.terms() if offer.opening else ()
    return any(runs_cards(term) or term.applies("action.left") for term in terms)


def _test(module: Module, routine: Routine, before: Statements | None) -> str:
    assert routine.value is not None
    if weight(routine.terms()) > FREE_WEIGHT:
        return f"{module.function(routine)}(g, w, this)"
    return Terms(module, routine.rule).code(routine.value, routine.span, before)
