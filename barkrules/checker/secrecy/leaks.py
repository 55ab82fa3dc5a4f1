"""Refusing the forms that everyone can see, where they would tell a secret."""

from __future__ import annotations

from barkrules.checker.catalogue import Catalogue, a
from barkrules.checker.secrecy.knowing import Knowing

_ADVICE = "what `lasting` keeps is open to all, so put this in a `secret` variable"


def refuse_leaks(catalogue: Catalogue) -> None:
    cards, fail = catalogue.cards.values(), catalogue.findings.add
    kept = {term.data: card for card in cards for term, _ in card.kept.values()}
    offers = [card for card in cards if card.offer and card.offer.is_open_to_all]
    if not (kept or offers):
        return
    knowing = Knowing(catalogue)
    for action in offers:
        if action in knowing.hiding.offers:
            owner = a(action.offered_by or action.kind)
            fail("B403", action.span, f"{owner} can lie face down, so no other can take its offer")
    for routine in (each for each in knowing.routines if each.form == "block"):
        flow = knowing.flow(routine)
        for step in knowing.follow(routine, flow):
            term = step.term
            if term.op != "assign" or term.data not in kept:
                continue
            if kept[term.data] in knowing.hiding.effects:
                fail("B403", step.span, f"a card can begin this while it is face down; {_ADVICE}")
            elif flow.terms.of(term.parts[0]).owners:
                fail("B403", step.span, f"`{term.data.name}` may be a secret; {_ADVICE}")
