"""Moving cards between piles. A card lies in one place, and remembers who knows it."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import filterfalse

from barkrules.engine.cards import Card
from barkrules.engine.hooks import announce
from barkrules.engine.live import recount, recount_table
from barkrules.engine.state import EVERYONE, Cited, State, Walker, secret_of
from barkrules.engine.variables import Deck, Pile, check_storage, clear_cards, store
from barkrules.vocabulary.hooks import NUMBERS
from barkrules.vocabulary.log import TOKENS

_MARKET_CHANGED = NUMBERS["market.changed"]
_SHORT_PILE = 32
"""Rebuilding a pile no longer than this counts as no work."""
_NOWHERE = Pile(None)
"""Where a card lies that has not been placed."""


def cards_in(g: State, pile: Pile) -> tuple[Card, ...]:
    lying = g.variables[pile.index]
    return lying if pile.owner is None else lying.get(pile.owner, ())  # type: ignore[no-any-return]


def knowers(g: State, card: Card) -> int:
    if card in g.where:
        return g.known.get(card, EVERYONE)
    return 0 if card.deck else EVERYONE


def lift(g: State, card: Card) -> Pile | Deck | None:
    """Take a card from wherever it lies, and give that place for the log. The caller recounts."""
    pile = g.where.pop(card, None)
    if pile is None:
        return card.deck
    g.known.pop(card, None)
    _remove(g, (card,), pile)
    return _cite_pile(g, pile) if pile.is_on_card else pile


def _remove(g: State, cards: tuple[Card, ...], pile: Pile) -> None:
    if g.used:
        _renew_offers(g, cards)
    if pile.variable is None:
        _forget_walk(g, pile.owner)
        return
    lying = g.variables[pile.index]
    if pile.owner is not None:
        lying = lying[pile.owner]
    left = len(lying) - len(cards)
    if left > _SHORT_PILE:
        g.spend(left >> 3)
    if left == 0:
        lying = ()
    elif len(cards) == 1:
        rest = [*lying]
        rest.remove(cards[0])
        lying = tuple(rest)
    elif lying[left:] == cards:
        lying = lying[:left]
    else:
        lying = (*filterfalse({*cards}.__contains__, lying),)
    if pile.owner is None:
        g.variables[pile.index] = lying
    else:
        store(g, pile.variable, pile.owner, lying)


def _renew_offers(g: State, cards: tuple[Card, ...]) -> None:
    """A card that has moved may make its limited offers afresh."""
    for card in cards:
        if card.offers:
            g.spend(len(g.used) >> 2)
            g.used = {key: time for key, time in g.used.items() if key[0].card not in cards}
            return


def _forget_walk(g: State, number: int) -> None:
    walk = g.walks[number]
    w, dog = g.walkers[walk.seat], walk.dog
    if walk.ended is None:
        walk.ended = g.round
    w.finished = tuple(other for other in w.finished if other is not walk)
    g.work -= len(w.finished) >> 2
    free_leash(g, w, number)
    for token in TOKENS:
        getattr(g, token).difference_update(dog.pets)


def free_leash(g: State, w: Walker, number: int) -> None:
    g.spend(w.leashed)
    w.hold([walk for walk in w.walks if walk.number != number])


def put(
    g: State, this: Card | None, cards: tuple[Card, ...], pile: Pile, place: int | None
) -> bool:
    """Move different cards that lie together, to the end of a pile unless told where.

    True if they came from the market.
    """
    source = g.cite(this) if this in g.known else this
    target = _cite_pile(g, pile) if pile.is_on_card else pile
    origin: Pile | Deck | None
    origin = left = g.where.get(cards[0])
    if left is None:
        origin, left = cards[0].deck, _NOWHERE
        if origin is not None and pile.watchers != 0:
            g.sealed = g.decisions
    else:
        _remove(g, cards, left)
        if left.is_on_card:
            origin = _cite_pile(g, left)
    if pile.is_secret or left.is_secret:
        unseen = 0 if left is _NOWHERE and origin is not None else EVERYONE
        for card in cards:
            g.where[card] = pile
            before = g.known.pop(card, unseen)
            after = before | pile.watchers
            if after != before:
                g.sealed = g.decisions
            cited: Cited = card
            if after != EVERYONE:
                g.known[card] = after
                cited = card.secrets.get(after) or secret_of(card, after)
            g.log.append(("card", pile.seat, source, cited, origin, target))
    else:
        for card in cards:
            g.where[card] = pile
            g.log.append(("card", pile.seat, source, card, origin, target))

    lying = g.variables[pile.index]
    if pile.owner is not None:
        lying = lying.get(pile.owner, ())
    if len(lying) > _SHORT_PILE:
        g.spend(len(lying) >> 5)
    if place is None:
        lying += cards
    else:
        lying = cards + lying if place == 0 else lying[:place] + cards + lying[place:]
    if pile.owner is None:
        g.variables[pile.index] = lying
    else:
        store(g, pile.variable, pile.owner, lying)  # type: ignore[arg-type]
    if len(g.log) > g.room:
        check_storage(g)
    if pile.is_live or left.is_live:
        for card in cards:
            if card.has_live_rules:
                if pile.owner is None and left.owner is None:
                    recount_table(g)
                else:
                    recount(g)
                break
    return left.is_market


def _cite_pile(g: State, pile: Pile) -> Pile:
    """A pile as the log may name it, for it can lie on a hidden card."""
    return Pile(pile.variable, g.cite(pile.owner)) if pile.owner in g.known else pile


def _together(g: State, cards: tuple[Card, ...]) -> Sequence[tuple[Card, ...]]:
    """Some cards without repeats: as one run if they lie in a pile of one kind, else singly."""
    where = g.where
    pile = where.get(cards[0])
    if pile is not None and pile.is_of_one_kind:
        if cards_in(g, pile)[-len(cards) :] == cards:
            return (cards,)
        g.spend(len(cards) >> 1)
        if all(where.get(card) == pile for card in cards) and len({*cards}) == len(cards):
            return (cards,)
    g.spend(len(cards) >> 2)
    return [(card,) for card in dict.fromkeys(cards)]


def announce_market(g: State) -> bool:
    w = g.walkers[0]
    return announce(g, w, w.hooks[_MARKET_CHANGED], ()) if w.hooks[_MARKET_CHANGED] else False


def move(g: State, this: Card, cards: tuple[Card, ...], pile: Pile) -> bool:
    if not cards:
        return False
    changed = pile.is_market
    place = 0 if changed else None
    for run in (cards,) if len(cards) == 1 else _together(g, cards):
        changed |= put(g, this, run, pile, place)
        if place is not None:
            place += len(run)
    if pile.variable and pile.variable.form == "discards":
        clear_cards(g, cards, g.rules.card_variables)
    return changed and announce_market(g)


def discard(g: State, this: Card, cards: tuple[Card, ...], part: str = "discards") -> bool:
    """Return cards to a part of their deck. A kind without a deck goes back in the box."""
    if len(cards) < 2:
        changed = len(cards) == 1 and _give_back(g, this, cards, part)
    else:
        changed, runs = False, _together(g, cards)
        for run in runs[::-1] if part == "top" else runs:
            changed |= _give_back(g, this, run, part)
    return changed and announce_market(g)


def _give_back(g: State, this: Card, cards: tuple[Card, ...], part: str) -> bool:
    deck = cards[0].deck
    if deck is None:
        _put_away(g, this, cards)
        return False
    from_market = put(g, this, cards, deck.parts[part], 0 if part == "top" else None)
    if deck.marks:
        clear_cards(g, cards, deck.marks)
    return from_market


def _put_away(g: State, this: Card, cards: tuple[Card, ...]) -> None:
    for card in cards:
        if card in g.where:
            source, cited = g.cite(this), g.cite(card)
            g.log.append(("card", None, source, cited, lift(g, card), None))
    clear_cards(g, cards, g.rules.card_variables)
    check_storage(g)
    recount(g)


def show(g: State, this: Card | None, cards: tuple[Card, ...], w: Walker | None) -> bool:
    for card in cards:
        cited: Cited = card
        if card in g.known:
            g.sealed = g.decisions
            if w is None:
                del g.known[card]
            else:
                g.known[card] |= 1 << w.seat
                cited = g.cite(card)
        g.log.append(("show", w and w.seat, this and g.cite(this), cited))
    check_storage(g)
    return False
