"""Drawing. A deck keeps only placed cards in order; the others come by chance when needed."""

from __future__ import annotations

from typing import Final

from barkrules.rulebook.pieces.card_moves import announce_moves, discard, leave_play, may_move
from barkrules.rulebook.pieces.piles import cards_in, lift, put, show
from barkrules.runtime.budget import COPIES_IN_A_STEP
from barkrules.runtime.cards import Card
from barkrules.runtime.chance import ask_the_table, is_left_to_the_table, pick, settled
from barkrules.runtime.dispatch import Hook, built_in
from barkrules.runtime.lists import distinct, without
from barkrules.runtime.places import Deck, Pile
from barkrules.runtime.state import State
from barkrules.runtime.variables import store
from barkrules.runtime.walkers import Walker


def deck_draw(g: State, w: Walker, card: Card) -> bool:
    start = g.players >= card.min_players
    return DRAW.settle(g, w, start, (card,)) if w.rules.hooks[DRAW.number] or card.about else start


HOLDS: Final[Hook[bool]] = built_in("deck.holds")
DRAW: Final[Hook[bool]] = built_in("deck.draw", deck_draw)

_GUESSES: Final = tuple(range(12))


def holds(g: State, card: Card) -> bool:
    w = g.walkers[0]
    return HOLDS.read(g, w, (card,)) if w.rules.hooks[HOLDS.number] or card.about else HOLDS.usual


def may_draw(g: State, card: Card) -> bool:
    return deck_draw(g, g.walkers[0], card)


def unplaced(g: State, deck: Deck) -> tuple[Card, ...]:
    g.spend(len(deck.cards))
    return tuple([card for card in deck.cards if card not in g.where and holds(g, card)])


def deck_size(g: State, deck: Deck) -> int:
    return len(cards_in(g, deck.top)) + len(unplaced(g, deck)) + len(cards_in(g, deck.bottom))


def _dig(g: State, deck: Deck, most: int, whom: Pile | Walker) -> bool:
    """Leave some of the cards under the placed top ones in `g.result`: none only if none is left.

    After a pause it holds the one card that was entered.
    """
    found: tuple[Card, ...] = ()
    is_ruled = deck.is_ruled or g.walkers[0].rules.on_decks
    # Guessing is as fair as listing the unplaced cards, and as quick in any deck.
    for _ in _GUESSES if deck.cards and not g.manual else ():
        card: Card = pick(g, deck.cards)
        if card not in g.where and card not in found and (not is_ruled or holds(g, card)):
            found += (card,)
            if len(found) == most:
                break
    if not found:
        left = unplaced(g, deck)
        if is_left_to_the_table(g, left):
            return ask_the_table(g, deck.prompt, left, whom, deck)
        found = (pick(g, left),) if left and not g.manual else left
    found = settled(g, found, deck)
    found = found or cards_in(g, deck.bottom)
    g.result = found[:most]
    return False


def refill(g: State, this: Card | None, pile: Pile, deck: Deck, size: int) -> bool:
    return draw(g, this, deck, pile, size - len(cards_in(g, pile)))


def draw(
    g: State,
    this: Card | None,
    deck: Deck,
    pile: Pile,
    amount: int = 1,
    drawn: tuple[Card, ...] = (),
    shuffled: bool = False,
    answered: bool = False,
) -> bool:
    """`amount` is how many are still wanted. It ends at a card that may not enter the pile."""
    is_heard = g.box.moves_are_heard
    while amount > 0:
        if answered:
            cards: tuple[Card, ...] = (g.result,)
            answered = False
        elif cards := g.variables[deck.top.index]:
            cards = cards[:amount]
        elif _dig(g, deck, amount, pile):
            return g.later(draw, this, deck, pile, amount, drawn, shuffled, True)
        else:
            cards = g.result
        g.sealed = g.decisions
        if not cards:
            if shuffled or not cards_in(g, deck.discards):
                break
            shuffled = True
            shuffle(g, this, deck)
            continue
        if deck.is_ruled or g.players < deck.min_players or g.walkers[0].rules.on_decks:
            cards = _sift(g, this, deck, cards)
        if is_heard:
            taken = _put_singly(g, this, deck, cards, pile, len(drawn))
            cards, amount = taken, amount if len(taken) == len(cards) else 0
        elif cards:
            put(g, this, cards, pile, len(drawn) if pile.front else -1)
        drawn += cards
        amount -= len(cards)
    if drawn and (is_heard or pile.is_market):
        before = (None,) * len(drawn) if is_heard else ()
        if announce_moves(g, drawn, before, pile.is_market):
            return g.later(hand_back, drawn)
    g.result = drawn
    return False


def _put_singly(
    g: State, this: Card | None, deck: Deck, cards: tuple[Card, ...], pile: Pile, place: int
) -> tuple[Card, ...]:
    """Gives those that come before the first that may not enter, which stays on the deck."""
    for done, card in enumerate(cards):
        if not may_move(g, card, pile):
            if card not in g.where:
                put(g, this, (card,), deck.top)
            return cards[:done]
        put(g, this, (card,), pile, place + done if pile.front else -1)
    return cards


def _sift(g: State, this: Card | None, deck: Deck, cards: tuple[Card, ...]) -> tuple[Card, ...]:
    """Discard those that may not be drawn, and give the others."""
    for card in cards:
        if not may_draw(g, card):
            put(g, this, (card,), deck.discards)
            cards = without(g, cards, (card,))
    return cards


def hand_back(g: State, cards: tuple[Card, ...]) -> bool:
    g.result = cards
    return False


def shuffle(g: State, this: Card | None, deck: Deck) -> None:
    leave_play(g, this, cards_in(g, deck.discards), deck.marks)
    _mix(g, this, deck, (deck.top, deck.bottom, deck.discards))


def shuffle_in(g: State, this: Card | None, cards: tuple[Card, ...]) -> bool:
    decks = distinct(tuple([card.deck for card in cards if card.deck is not None]))
    if discard(g, this, cards, "bottom"):
        return g.later(mix_decks, this, decks)
    return mix_decks(g, this, decks)


def mix_decks(g: State, this: Card | None, decks: tuple[Deck, ...]) -> bool:
    for deck in decks:
        _mix(g, this, deck, (deck.top, deck.bottom))
    return False


def _mix(g: State, this: Card | None, deck: Deck, piles: tuple[Pile, ...]) -> None:
    for pile in piles:
        for card in cards_in(g, pile):
            del g.where[card]
            g.known.pop(card, None)
        assert pile.variable is not None
        store(g, pile.variable, None, ())
    g.note(("shuffle", None, this, deck))


def peek(
    g: State, this: Card | None, deck: Deck, amount: int, w: Walker, answered: bool = False
) -> bool:
    assert deck.top.variable is not None
    while len(on_top := cards_in(g, deck.top)) < amount:
        if not answered and _dig(g, deck, 1, w):
            return g.later(peek, this, deck, amount, w, True)
        cards: tuple[Card, ...] = (g.result,) if answered else g.result
        answered = False
        if not cards:
            break
        card = cards[0]
        g.spend(1 + len(on_top) // COPIES_IN_A_STEP)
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
