"""Moving cards between piles. A card lies in one place, and remembers who knows it."""

from __future__ import annotations

from barkrules.engine.cards import Card, Dog, Value
from barkrules.engine.hooks import fire
from barkrules.engine.live import recount
from barkrules.engine.state import EVERYONE, State, Walker
from barkrules.engine.variables import Deck, Pile, check_storage, clear_card, load, store
from barkrules.vocabulary.hooks import NUMBERS

_MARKET_CHANGED = NUMBERS["market.changed"]
_IN_DECK = ("top", "bottom", "discards")


def cards_in(g: State, pile: Pile) -> tuple[Card, ...]:
    variable, owner = pile
    assert variable is not None
    return load(g, variable, owner)  # type: ignore[no-any-return]


def knowers(g: State, card: Card) -> int:
    if card in g.where:
        return g.known.get(card, EVERYONE)
    return 0 if card.deck else EVERYONE


def lift(g: State, card: Card) -> Pile | Deck | None:
    """Take a card from wherever it lies, and say where that was. The caller recounts."""
    pile = g.where.pop(card, None)
    if pile is None:
        return card.deck
    g.known.pop(card, None)
    variable, owner = pile
    if variable is None:
        assert isinstance(card, Dog)
        _forget_walk(g, card, owner)
    else:
        cards = load(g, variable, owner)
        place = cards.index(card)
        g.work -= len(cards) >> 5
        store(g, variable, owner, cards[:place] + cards[place + 1 :])
    if card.offers and g.used:
        g.used = {key: time for key, time in g.used.items() if key[0].card is not card}
    return pile


def _forget_walk(g: State, dog: Dog, number: int) -> None:
    walk = g.walks[number]
    w = g.walkers[walk.seat]
    if walk.ended is None:
        walk.ended = g.round
    w.finished = tuple(other for other in w.finished if other is not walk)
    free_leash(w, number)
    for token in ("pooped", "photographed", "happy", "treated"):
        setattr(g, token, getattr(g, token).difference(dog.pets))


def free_leash(w: Walker, number: int) -> None:
    w.walks = tuple([walk for walk in w.walks if walk.number != number])
    w.pets = tuple([pet for walk in w.walks for pet in walk.dog.pets])


def is_live(place: Pile | Deck | None) -> bool:
    return type(place) is Pile and (place.variable is None or place.variable.live)


def put(g: State, this: Card | None, card: Card, pile: Pile, place: int | None = None) -> bool:
    """Move one card, to the end of a pile unless told where. True if the market changed."""
    variable, owner = pile
    assert variable is not None
    source = g.cite(this)
    before = knowers(g, card)
    origin = lift(g, card)
    cards = load(g, variable, owner)
    market = g.rules.market
    if place is None:
        place = 0 if pile == market else len(cards)
    store(g, variable, owner, (*cards[:place], card, *cards[place:]))
    g.work -= 1 + (len(cards) >> 5)
    g.where[card] = pile
    after = before | variable.knowers(owner) if variable.secret else EVERYONE
    if after != EVERYONE:
        g.known[card] = after
    if after != before:
        g.sealed = g.decisions
    if variable.form in _IN_DECK:
        clear_card(g, card)
    seat = owner if variable.per == "walker" else None
    g.log.append(("card", seat, source, g.cite(card), origin, pile))
    if (variable.live or is_live(origin)) and card.has_live_rules:
        recount(g)
    return pile == market or origin == market


def announce_market(g: State) -> bool:
    w = g.walkers[0]
    return bool(w.hooks[_MARKET_CHANGED]) and fire(g, w, _MARKET_CHANGED)


def _moved(g: State, market_changed: bool) -> bool:
    check_storage(g)
    g.spend(1)
    return market_changed and announce_market(g)


def move(g: State, this: Card, cards: tuple[Card, ...], pile: Pile) -> bool:
    changed = False
    for card in reversed(cards) if pile == g.rules.market else cards:
        changed |= put(g, this, card, pile)
    return _moved(g, changed)


def _return(g: State, this: Card, cards: Value, part: str, place: int | None = None) -> bool:
    changed = False
    for card in cards:
        if card.deck:
            changed |= put(g, this, card, getattr(card.deck, part), place)
        elif card in g.where:
            # A kind without a deck has no discard pile: the card goes back in the box.
            cited = g.cite(card)
            g.log.append(("card", None, g.cite(this), cited, lift(g, card), None))
            recount(g)
    return _moved(g, changed)


def discard(g: State, this: Card, cards: tuple[Card, ...]) -> bool:
    return _return(g, this, cards, "discards")


def top(g: State, this: Card, cards: tuple[Card, ...]) -> bool:
    return _return(g, this, reversed(cards), "top", 0)


def bottom(g: State, this: Card, cards: tuple[Card, ...]) -> bool:
    return _return(g, this, cards, "bottom")


def show(g: State, this: Card, cards: tuple[Card, ...], w: Walker | None) -> bool:
    for card in cards:
        if card in g.known:
            if w:
                g.known[card] |= 1 << w.seat
            else:
                del g.known[card]
            g.sealed = g.decisions
        g.log.append(("show", w.seat if w else None, g.cite(this), g.cite(card)))
    check_storage(g)
    return False
