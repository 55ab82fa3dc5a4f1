"""Drawing. A deck keeps only placed cards in order; the others come by chance when needed."""

from __future__ import annotations

from barkrules.engine.cards import Card
from barkrules.engine.choices import by_chance
from barkrules.engine.hooks import settle
from barkrules.engine.piles import announce_market, cards_in, lift, put, show
from barkrules.engine.state import State, Walker, resumable
from barkrules.engine.values import without
from barkrules.engine.variables import Deck, Pile, check_storage, store
from barkrules.vocabulary.hooks import NUMBERS

_HOLDS, _DRAW = NUMBERS["deck.holds"], NUMBERS["deck.draw"]
_GUESSES = (None,) * 12


def holds(g: State, card: Card) -> bool:
    has_rules = g.live.hooks[_HOLDS] or card.about
    return not has_rules or settle(g, g.walkers[0], _HOLDS, True, (card,))


def suits_players(g: State, card: Card) -> bool:
    return g.players >= card.min_players


def may_draw(g: State, card: Card) -> bool:
    allowed = suits_players(g, card)
    has_rules = g.live.hooks[_DRAW] or card.about
    return settle(g, g.walkers[0], _DRAW, allowed, (card,)) if has_rules else allowed


def unplaced(g: State, deck: Deck) -> tuple[Card, ...]:
    g.spend(len(deck.cards) * (1 + g.live.has.dealing))
    return tuple([card for card in deck.cards if card not in g.where and holds(g, card)])


def deck_size(g: State, deck: Deck) -> int:
    return len(cards_in(g, deck.top)) + len(unplaced(g, deck)) + len(cards_in(g, deck.bottom))


def _guess(g: State, deck: Deck, most: int) -> tuple[Card, ...]:
    """Some unplaced cards, with luck: as fair as listing them, and as quick in any deck."""
    found: tuple[Card, ...] = ()
    if g.manual or not deck.cards:
        return found
    is_plain = deck.is_plain and not g.live.has.dealing
    for _ in _GUESSES:
        card = g.pick(deck.cards)
        if card not in g.where and card not in found and (is_plain or holds(g, card)):
            found += (card,)
            if most == 1:
                break
            most -= 1
    return found


def _dig(g: State, deck: Deck, most: int) -> bool:
    """Leave some of the cards under the placed top ones in `g.result`: none only if none is left.

    After a pause it holds the one card that was entered.
    """
    if not (left := unplaced(g, deck)):
        g.result = cards_in(g, deck.bottom)[:most]
    elif by_chance(g, deck.prompt, left, deck):
        return True
    else:
        g.result = (g.result,)
    return False


def refill(g: State, this: Card, pile: Pile, deck: Deck, size: int) -> bool:
    return draw(g, this, deck, pile, size - len(cards_in(g, pile)))


@resumable
def draw(
    g: State,
    this: Card,
    deck: Deck,
    pile: Pile,
    amount: int,
    drawn: tuple[Card, ...] = (),
    shuffled: bool = False,
    answered: bool = False,
) -> bool:
    """`amount` is how many are still wanted."""
    while amount > 0:
        cards: tuple[Card, ...] = g.variables[deck.top.index]
        if answered:
            cards, answered = (g.result,), False
        elif cards:
            cards = cards[:amount]
            g.sealed = g.decisions
        elif not (cards := _guess(g, deck, amount)):
            if _dig(g, deck, amount):
                return g.later(draw, this, deck, pile, amount, drawn, shuffled, True)
            g.sealed = g.decisions
            if not (cards := g.result):
                if shuffled or not cards_in(g, deck.discards):
                    break
                shuffled = True
                shuffle(g, this, deck)
                continue
        if g.players < deck.all_suit or g.live.has.dealing:
            for card in cards:
                if g.live.has.dealing or card.about or card.min_players > g.players:
                    cards = _sift(g, this, deck, cards)
                    break
            if not cards:
                continue
        put(g, this, cards, pile, len(drawn) if pile.is_market else None)
        drawn += cards
        amount -= len(cards)
    if pile.is_market and drawn and announce_market(g):
        return g.later(hand_back, drawn)
    g.result = drawn
    return False


def _sift(g: State, this: Card, deck: Deck, cards: tuple[Card, ...]) -> tuple[Card, ...]:
    """Discard those that may not be drawn, and give the others."""
    g.spend(len(cards))
    for card in cards:
        if not may_draw(g, card):
            put(g, this, (card,), deck.discards, None)
            cards = without(g, cards, (card,))
    return cards


@resumable
def hand_back(g: State, cards: tuple[Card, ...]) -> bool:
    g.result = cards
    return False


def shuffle(g: State, this: Card, deck: Deck) -> bool:
    for pile in (deck.top, deck.bottom, deck.discards):
        for card in cards_in(g, pile):
            del g.where[card]
            g.known.pop(card, None)
        assert pile.variable is not None
        store(g, pile.variable, None, ())
    g.log.append(("shuffle", None, g.cite(this), deck))
    check_storage(g)
    return False


@resumable
def peek(g: State, this: Card, deck: Deck, amount: int, w: Walker, answered: bool = False) -> bool:
    assert deck.top.variable is not None
    cards: tuple[Card, ...]
    while len(on_top := cards_in(g, deck.top)) < amount:
        if answered:
            cards, answered = (g.result,), False
        elif not (cards := _guess(g, deck, 1)):
            if _dig(g, deck, 1):
                return g.later(peek, this, deck, amount, w, True)
            cards = g.result
        if not cards:
            break
        card = cards[0]
        g.spend(1 + (len(on_top) >> 5))
        seen_by = g.known.get(card) if card in g.where else 0
        lift(g, card)
        store(g, deck.top.variable, None, (*on_top, card))
        g.where[card] = deck.top
        if seen_by is not None:
            g.known[card] = seen_by
    seen = on_top[: max(amount, 0)]
    # They are taken in hand and may come back in any order, so nobody else knows them any more.
    for card in seen:
        if card in g.known:
            g.known[card] = 0
    show(g, this, seen, w)
    return hand_back(g, seen)
