"""Moving cards between piles. A card lies in one place, and remembers who knows it."""

from __future__ import annotations

from collections.abc import Iterable

from barkrules.engine.cards import Card, Dog
from barkrules.engine.hooks import fire
from barkrules.engine.live import recount
from barkrules.engine.state import EVERYONE, Secret, State, Walker, new_tuple
from barkrules.engine.variables import Deck, Pile, check_storage, clear_cards, load, store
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
    if card in g.known:
        del g.known[card]
    variable, owner = pile
    if variable is None:
        assert isinstance(card, Dog)
        _forget_walk(g, card, owner)
    else:
        cards = g.variables[variable.index]
        if variable.per:
            cards = cards[owner]
        if cards[-1] is card:
            cards = cards[:-1]
        else:
            place = cards.index(card)
            cards = cards[:place] + cards[place + 1 :]
        g.work -= len(cards) >> 5
        store(g, variable, owner, cards)
    if g.used and card.offers:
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


def put(
    g: State, this: Card | None, cards: tuple[Card, ...], pile: Pile, place: int | None = None
) -> bool:
    """Move different cards, to the end of a pile unless told where. True if the market changed."""
    variable, owner = pile
    assert variable is not None
    where, known, log, market = g.where, g.known, g.log, g.rules.market
    source = g.cite(this) if this in known else this
    seat = owner if variable.per == "walker" else None
    watchers = variable.knowers(owner) if variable.secret else EVERYONE
    from_market = rules_moved = hands_changed = False
    for card in cards:
        origin: Pile | Deck | None
        if card in where:
            before = known.get(card, EVERYONE)
            origin = lift(g, card)
            from_market = from_market or origin == market
        else:
            origin = card.deck
            before = 0 if origin else EVERYONE
        where[card] = pile
        after = before | watchers
        if after != before:
            g.sealed = g.decisions
        if after == EVERYONE:
            log.append(("card", seat, source, card, origin, pile))
        else:
            known[card] = after
            log.append(("card", seat, source, new_tuple(Secret, (after, card)), origin, pile))
        if card.has_live_rules and (variable.live or is_live(origin)):
            rules_moved = True
            if variable.per or (type(origin) is Pile and origin.owner is not None):
                hands_changed = True
    lying = g.variables[variable.index]
    if variable.per:
        lying = lying.get(owner, ())
    if pile == market:
        place, from_market = place or 0, True
    lying = lying + cards if place is None else lying[:place] + cards + lying[place:]
    store(g, variable, owner, lying)
    if variable.form in _IN_DECK:
        clear_cards(g, cards)
    g.work -= len(cards) + (len(lying) >> 5)
    check_storage(g)
    if rules_moved:
        recount(g, None if hands_changed else ())
    return from_market


def announce_market(g: State) -> bool:
    w = g.walkers[0]
    return fire(g, w, _MARKET_CHANGED) if w.hooks[_MARKET_CHANGED] else False


def move(g: State, this: Card, cards: tuple[Card, ...], pile: Pile) -> bool:
    return bool(cards) and put(g, this, tuple(dict.fromkeys(cards)), pile) and announce_market(g)


def _return(
    g: State, this: Card, cards: tuple[Card, ...], part: str, place: int | None = None
) -> bool:
    changed = False
    # Only a list of several kinds of card takes more than one pass.
    while cards:
        deck = cards[0].deck
        own, others = [], []
        for card in dict.fromkeys(cards) if len(cards) > 1 else cards:
            (own if card.deck is deck else others).append(card)
        if deck is None:
            _put_away(g, this, own)
        elif put(g, this, (*own,), getattr(deck, part), place):
            changed = True
        cards = (*others,)
    return changed and announce_market(g)


def _put_away(g: State, this: Card, cards: Iterable[Card]) -> None:
    """A kind without a deck has no discard pile: its cards go back in the box."""
    for card in cards:
        if card in g.where:
            g.log.append(("card", None, g.cite(this), g.cite(card), lift(g, card), None))
    check_storage(g)
    recount(g)


def discard(g: State, this: Card, cards: tuple[Card, ...]) -> bool:
    return _return(g, this, cards, "discards")


def top(g: State, this: Card, cards: tuple[Card, ...]) -> bool:
    return _return(g, this, cards, "top", 0)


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
