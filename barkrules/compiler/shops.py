"""Neighborhood actions. Each set of them gets a function that lists those that are open.

It runs at nearly every decision, so the actions' conditions are written into it.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from barkrules.checker.program import OfferSpec, Routine
from barkrules.compiler.program import Program
from barkrules.compiler.routines import write_waiting
from barkrules.compiler.terms import Statements, Terms, placed
from barkrules.compiler.work import FREE_WEIGHT, weight
from barkrules.engine.cards import Card, Neighborhood, Offer
from barkrules.vocabulary.types import PHASES


def _test(program: Program, routine: Routine, before: Statements | None) -> str:
    assert routine.value is not None
    if weight(routine.terms()) > FREE_WEIGHT:
        return f"{program.function(routine)}(g, w, this)"
    return Terms(program, routine.rule).code(routine.value, routine.span, before)


def open_shops(
    program: Program, neighborhoods: Sequence[Neighborhood], local: Mapping[Offer, OfferSpec]
) -> tuple[tuple[str, Offer], ...]:
    """Give each neighborhood its offers. Those that no `shop` holds are returned, with phases."""
    by_icon: dict[Card, list[Offer]] = {}
    for offer in local:
        for icon in {offer.card, offer.card.traits["icon"] or offer.card}:
            by_icon.setdefault(icon, []).append(offer)
    functions: dict[tuple[Offer, ...], str] = {}
    for place in neighborhoods:
        icons = place.traits["actions"]
        offers = dict.fromkeys(offer for icon in icons for offer in by_icon.get(icon, ()))
        place.local_offers = {
            phase: tuple(offer for offer in offers if phase in offer.action.during)
            for phase in PHASES
        }
        place.shop = tuple(offer for offer in place.local_offers["action"] if offer.action.actions)
        if place.shop not in functions:
            functions[place.shop] = _write_shop(program, {each: local[each] for each in place.shop})
    write_waiting(program)
    for place in neighborhoods:
        place.open_shop = program.namespace[functions[place.shop]]
    return tuple(
        (phase, offer)
        for offer in local
        for phase in offer.action.during
        if phase != "action" or not offer.action.actions
    )


def _write_shop(program: Program, offers: Mapping[Offer, OfferSpec]) -> str:
    """It holds while no rule on `action.take` or `action.price` is live, and none is disabled."""
    name = program.fresh("s")
    bodies = []
    for offer, spec in offers.items():
        action = offer.action
        routines = [routine for routine in (spec.when, spec.opening) if routine]
        lines: Statements = [(0, f"this = {program.constant(offer.card)}")]
        if action.actions == 1 and action.is_free and not action.once:
            tests = [
                _test(program, routine, None if place else lines)
                for place, routine in enumerate(routines)
            ]
            test = " and ".join(tests) or "True"
        else:
            test = (
                f"w.tips >= {action.tips} and not obstacle(g, w, {program.constant(offer)}, left)"
            )
        lines.append((0, f"if {test}: options += {program.constant((offer.option,))}"))
        bodies.append((placed(lines, 1, routines[0].span if routines else action.span), action.key))
    program.write_plain(f"def {name}(g, w, left, options):")
    for body, rule in bodies:
        program.write(body, rule)
    program.write_plain(" return options")
    return name
