"""Cards that play against the walkers: those on the table that keep a `competing` number."""

from __future__ import annotations

from barkrules.checker.catalogue import Catalogue
from barkrules.knowledge.view import Contender
from barkrules.rulebook import scoring
from barkrules.runtime.cards import Card
from barkrules.runtime.state import State
from barkrules.text import Text


def contenders_of(catalogue: Catalogue, g: State) -> tuple[Contender, ...]:
    lines: dict[Card, dict[Text, int]] = {}
    counted = [
        each
        for each in g.box.variables
        if each.form == "var" and each.on_cards and _is_competing(catalogue, each.id)
    ]
    for card in _on_the_table(g):
        for variable in counted:
            if variable.per == card.kind:
                own = lines.setdefault(card, {})
                amount = g.variables[variable.index].get(card, variable.default)
                own[variable.label] = own.get(variable.label, 0) + amount
    totals = {card: sum(own.values()) for card, own in lines.items()}
    best = None
    if totals and g.over and not scoring.winners(g):
        best = max(*totals.values(), *(scoring.total(g, w) for w in g.walkers))
    return tuple(
        Contender(card=card.id, name=card.label, total=total, lines=lines[card], won=total == best)
        for card, total in totals.items()
    )


def _is_competing(catalogue: Catalogue, id_: str) -> bool:
    return id_ in catalogue.variables and catalogue.variables[id_].competing


def _on_the_table(g: State) -> list[Card]:
    """Face up in a pile, each pile in its order. A deck and its discards do not count."""
    cards: list[Card] = []
    for variable in g.box.variables:
        if variable.form == "pile" and not variable.secret:
            held = g.variables[variable.index]
            for pile in held.values() if variable.per else (held,):
                cards += [card for card in pile if card not in g.known]
    return cards
