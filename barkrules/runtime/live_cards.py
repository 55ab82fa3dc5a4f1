"""Which cards are live, and so each walker's index of rules. Nothing else sets those.

They are worked out only when a card with rules comes or goes.
"""

from __future__ import annotations

from typing import Final

from barkrules.runtime.box import suits_players
from barkrules.runtime.budget import FEW
from barkrules.runtime.cards import NOBODY, Card, Dog, Posting
from barkrules.runtime.lists import distinct
from barkrules.runtime.places import Variable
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
    _index_hand(g, w)


def recount_table(g: State, standing: RuleIndex | None = None) -> None:
    """After the standing rules have changed, or a card that concerns every walker."""
    index = standing or g.index.standing or g.index
    if shared := _shared_cards(g):
        index = index.following.get(shared) or _sharing(g, index, shared)
    g.index = index
    for w in g.walkers:
        w.index, w.hooks = index, index.hooks
        if w.held or g.walker is w:
            _index_hand(g, w)


def recount_face(g: State, w: Walker, face: Card) -> None:
    """After a face with rules has become `g.face`, or has stopped being so."""
    if face.is_shared:
        recount_table(g)
    else:
        w.hooks = (w.index if g.face is None else w.index.facing(g, face)).hooks


def _index_hand(g: State, w: Walker) -> None:
    w.index = index = g.index.holding(g, w.held) if w.held else g.index
    face = g.face
    w.hooks = index.hooks if face is None or g.walker is not w else index.facing(g, face).hooks


def rules_with_dogs(g: State, w: Walker, dogs: tuple[Dog, ...]) -> list[tuple[Posting, ...]]:
    """What `w.hooks` would be if the walker's dogs were these."""
    own, w.dogs = w.dogs, dogs
    try:
        index = g.index.holding(g, _ruling(g, w))
    finally:
        w.dogs = own
    return index.hooks if g.face is None or g.walker is not w else index.facing(g, g.face).hooks


def _sharing(g: State, standing: RuleIndex, shared: tuple[tuple[Card, int], ...]) -> RuleIndex:
    index = _following(g, standing, shared, shared)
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


def _shared_cards(g: State) -> tuple[tuple[Card, int], ...]:
    shared = []
    for card in table_cards(g):
        if card.has_live_rules:
            shared.append((card, NOBODY))
    if g.face is not None and g.face.is_shared and g.walker is not None:
        shared.append((g.face, g.walker.seat))
    if g.held_shared:
        g.spend(_WORK_FOR_A_CARD * len(g.held_shared))
    return tuple(shared) + g.held_shared


def _count_held_shared(g: State) -> None:
    g.held_shared = tuple([(card, w.seat) for w in g.walkers for card in w.held if card.is_shared])


def _ruling(g: State, w: Walker) -> tuple[Card, ...]:
    return tuple([card for card in held_cards(g, w) if card.has_live_rules])


def table_cards(g: State) -> tuple[Card, ...]:
    """The cards that are live for every walker, standing rules aside."""
    return _kept_in(g, g.box.table_variables, NOBODY, [])


def held_cards(g: State, w: Walker) -> tuple[Card, ...]:
    """The cards that are live for one walker. Only lasting effects can count twice."""
    cards = _kept_in(g, g.box.held_variables, w.seat, list(w.dogs))
    if w.stars or w.effects:
        unlocked = g.box.unlocked[w.stars]
        g.spend(_WORK_FOR_A_CARD * (len(unlocked) + len(w.effects)))
        cards = distinct(cards + tuple([card for card in unlocked if _is_in_force(g, card)]))
        cards += tuple([each.card for each in w.effects if not each.unit.startswith("next")])
    return cards


def _kept_in(
    g: State, variables: tuple[Variable, ...], seat: int, cards: list[Card]
) -> tuple[Card, ...]:
    for variable in variables:
        value = g.variables[variable.index]
        if seat != NOBODY:
            value = value.get(seat, variable.default)
        if variable.is_many:
            cards.extend(value)
        elif value is not None:
            cards.append(value)
    if len(variables) + len(cards) > FEW:
        g.spend(len(variables) + _WORK_FOR_A_CARD * len(cards))
    return distinct(tuple(cards + loans(g, cards))) if cards else ()


def loans(g: State, cards: list[Card]) -> list[Card]:
    """The stand-ins for the rules that any of these cards have borrowed."""
    if g.box.models is None:
        return []
    models: dict[Card, Card] = g.variables[g.box.models.index]
    return [_loan(g, card, models[card]) for card in cards if card in models]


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
