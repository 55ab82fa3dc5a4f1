"""Which cards are live, and so each walker's index of rules. Nothing else sets those.

They are worked out only when a card with rules comes or goes.
"""

from __future__ import annotations

from typing import Final

from barkrules.runtime.box import suits_players
from barkrules.runtime.budget import FEW
from barkrules.runtime.cards import NOBODY, Card, Dog, Face, Value
from barkrules.runtime.lists import distinct
from barkrules.runtime.rule_index import (
    STANDING,
    RuleIndex,
    cover_postings,
    held_patches,
    offer_postings,
    patches_from,
    shared_postings,
)
from barkrules.runtime.state import State
from barkrules.runtime.walkers import Walker

_WORK_FOR_A_CARD: Final = 8


def recount(g: State) -> None:
    """Find all the live cards afresh."""
    for w in g.walkers:
        w.held = _ruling(g, w)
    _count_held_shared(g)
    recount_table(g, standing_index(g))


def recount_hand(g: State, w: Walker) -> None:
    """After one of a walker's own cards has come or gone."""
    before, w.held = w.held, _ruling(g, w)
    for card in before + w.held:
        if card.is_shared:
            _count_held_shared(g)
            recount_table(g)
            return
    w.index = g.index.holding(g, w.held) if w.held else g.index
    w.rules = _with_face(g, w, w.index)


def recount_table(g: State, standing: RuleIndex | None = None) -> None:
    """After the standing rules have changed, or a card that concerns every walker."""
    index = standing or g.index.standing or g.index
    on_table = table_cards(g)
    held = g.held_shared
    if g.face is not None and g.face.is_shared and g.walker is not None:
        held = ((g.face, g.walker.seat), *held)
    if held:
        g.spend(_WORK_FOR_A_CARD * len(held))
    if on_table or held:
        index = index.following.get((on_table, held)) or _sharing(g, index, on_table, held)
    g.index = index
    for w in g.walkers:
        w.rules = w.index = index.holding(g, w.held) if w.held else index
    if g.face is not None and g.walker is not None:
        g.walker.rules = g.walker.index.facing(g, g.face)


def take_face(g: State, w: Walker, face: Face) -> None:
    """After a face with rules has become `g.face`."""
    if face.is_shared:
        recount_table(g)
    else:
        w.rules = w.index.following.get(face) or w.index.facing(g, face)


def drop_face(g: State, w: Walker, face: Face) -> None:
    """After it has stopped being so."""
    w.rules = w.index
    if face.is_shared:
        recount_table(g)


def rules_with_dogs(g: State, w: Walker, dogs: tuple[Dog, ...]) -> RuleIndex:
    """What `w.rules` would be if the walker's dogs were these."""
    own, w.dogs = w.dogs, dogs
    try:
        return _with_face(g, w, g.index.holding(g, _ruling(g, w)))
    finally:
        w.dogs = own


def _with_face(g: State, w: Walker, index: RuleIndex) -> RuleIndex:
    return index if g.face is None or g.walker is not w else index.facing(g, g.face)


def _sharing(
    g: State, standing: RuleIndex, on_table: tuple[Card, ...], held: tuple[tuple[Card, int], ...]
) -> RuleIndex:
    cards = tuple([(card, NOBODY) for card in on_table]) + held
    index = _following(g, standing, (on_table, held), cards)
    index.standing = standing
    return index


def _following(
    g: State, index: RuleIndex, key: object, cards: tuple[tuple[Card, int], ...]
) -> RuleIndex:
    following = _with(g, index, cards)
    if g.box.has_room_for_index(len(cards)):
        index.following[key] = following
    return following


def _with(g: State, index: RuleIndex, cards: tuple[tuple[Card, int], ...]) -> RuleIndex:
    postings = [each for card, holder in cards for each in shared_postings(g, card, holder)]
    return index.plus(g, patches_from(postings))


def standing_index(g: State) -> RuleIndex:
    """The standing rules of this round, but for those that only hear it start or end."""
    box = g.box
    key = g.players, g.first, g.disabled, box.calendar[g.round].era
    index = box.indexes.get(key)
    if index is None:
        local = [
            each
            for phase, offer in box.rare_local_offers
            for each in offer_postings(offer, phase, STANDING)
        ]
        local += cover_postings(g)
        index = _with(g, box.no_rules.plus(g, patches_from(local)), _in_force(g, box.all_day))
        if box.shortcuts:
            box.indexes[key] = index
    return index


def round_index(g: State) -> RuleIndex:
    """The rules for the start and the end of this round."""
    sort = g.box.calendar[g.round].sort
    return g.index.following.get(sort) or _following(
        g, g.index, sort, _in_force(g, g.box.timetable)
    )


def _in_force(g: State, rules: tuple[Card, ...]) -> tuple[tuple[Card, int], ...]:
    return tuple([(rule, NOBODY) for rule in rules if _is_in_force(g, rule)])


def _is_in_force(g: State, rule: Card) -> bool:
    rounds = rule.traits["rounds"]
    return (not rounds or g.round in rounds) and suits_players(rule, g.players)


def _count_held_shared(g: State) -> None:
    g.held_shared = tuple([(card, w.seat) for w in g.walkers for card in w.held if card.is_shared])


def _ruling(g: State, w: Walker) -> tuple[Card, ...]:
    ruling = []
    for card in held_cards(g, w):
        if card.has_live_rules:
            ruling.append(card)
    return tuple(ruling)


def table_cards(g: State) -> tuple[Card, ...]:
    """The cards that are live for every walker, standing rules aside."""
    cards: list[Card] = []
    for variable in g.box.table_variables:
        if value := g.variables[variable.index]:
            cards.extend(value if variable.is_many else (value,))
    return _with_loans(g, cards, len(g.box.table_variables))


def held_cards(g: State, w: Walker) -> tuple[Card, ...]:
    """The cards that are live for one walker. Only lasting effects can count twice."""
    found: list[Card] = list(w.dogs)
    for variable in g.box.held_variables:
        by_seat: dict[int, Value] = g.variables[variable.index]
        if value := by_seat.get(w.seat, variable.default):
            found.extend(value if variable.is_many else (value,))
    cards = _with_loans(g, found, len(g.box.held_variables))
    if unlocked := g.box.unlocked[w.stars]:
        g.spend(_WORK_FOR_A_CARD * len(unlocked))
        cards = distinct(cards + _unlocked_now(g, unlocked))
    if w.effects:
        g.spend(_WORK_FOR_A_CARD * len(w.effects))
        cards += tuple([each.card for each in w.effects if not each.unit.startswith("next")])
    return cards


def _unlocked_now(g: State, unlocked: tuple[Card, ...]) -> tuple[Card, ...]:
    return tuple([card for card in unlocked if _is_in_force(g, card)])


def _with_loans(g: State, found: list[Card], places: int) -> tuple[Card, ...]:
    """The cards from some places, once each, and the rules that any of them have borrowed."""
    cards = tuple(found)
    if len(cards) + places > 2 * FEW:
        g.spend(places + _WORK_FOR_A_CARD * len(cards))
    if g.box.models is not None:
        cards += loans(g, cards)
    return distinct(cards) if len(cards) > 1 else cards


def loans(g: State, cards: tuple[Card, ...]) -> tuple[Card, ...]:
    """The stand-ins for the rules that any of these cards have borrowed."""
    if g.box.models is None:
        return ()
    models: dict[Card, Card] = g.variables[g.box.models.index]
    return tuple([_loan(g, card, models[card]) for card in cards if card in models])


def _loan(g: State, card: Card, model: Card) -> Card:
    """A stand-in that holds a model's rules for another card."""
    size = len(model.rules) + len(model.shared_rules) + len(model.offers)
    g.spend(_WORK_FOR_A_CARD * size)
    loan = g.box.loans.get((card, model))
    if loan is None:
        # With the model's slug its rules run in the model's turn, so order tells nothing.
        loan = Card(card.id, card.pack, card.kind, model.slug, card.name)
        loan.actor, loan.traits, loan.scores = card, card.traits, model.scores
        loan.rules, loan.shared_rules = model.rules, model.shared_rules
        loan.is_shared, loan.has_live_rules = model.is_shared, model.has_live_rules
        loan.offers = tuple([g.box.offer_by(card, offer) for offer in model.offers])
        loan.patches = held_patches(loan)
        if g.box.has_room_for_index(size):
            g.box.loans[card, model] = loan
    return loan
