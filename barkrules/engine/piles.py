"""Moving cards between piles. A card lies in one place, and remembers who knows it."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import filterfalse

from barkrules.engine.cards import Card
from barkrules.engine.hooks import fire
from barkrules.engine.live import recount
from barkrules.engine.state import EVERYONE, Secret, State, Walker, new_tuple
from barkrules.engine.variables import Deck, Pile, check_storage, clear_cards, load, store
from barkrules.vocabulary.hooks import NUMBERS
from barkrules.vocabulary.log import TOKENS

_MARKET_CHANGED = NUMBERS["market.changed"]


def cards_in(g: State, pile: Pile) -> tuple[Card, ...]:
    return load(g, pile[0], pile[1])  # type: ignore[arg-type, no-any-return]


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
    return _cite_pile(g, pile)


def _remove(g: State, cards: tuple[Card, ...], pile: Pile) -> None:
    variable, owner = pile
    if variable is None:
        _forget_walk(g, owner)
    else:
        lying = g.variables[variable.index]
        if variable.per is not None:
            lying = lying[owner]
        left = len(lying) - len(cards)
        g.work -= left >> 3
        if lying[left:] == cards:
            store(g, variable, owner, lying[:left])
        else:
            store(g, variable, owner, (*filterfalse({*cards}.__contains__, lying),))
    if g.used:
        g.used = {key: time for key, time in g.used.items() if key[0].card not in cards}


def _forget_walk(g: State, number: int) -> None:
    walk = g.walks[number]
    w, dog = g.walkers[walk.seat], walk.dog
    if walk.ended is None:
        walk.ended = g.round
    w.finished = tuple(other for other in w.finished if other is not walk)
    free_leash(w, number)
    for token in TOKENS:
        setattr(g, token, getattr(g, token).difference(dog.pets))


def free_leash(w: Walker, number: int) -> None:
    w.walks = tuple([walk for walk in w.walks if walk.number != number])
    w.pets = tuple([pet for walk in w.walks for pet in walk.dog.pets])


def is_live(place: Pile | Deck | None) -> bool:
    return type(place) is Pile and (place.variable is None or place.variable.live)


def put(
    g: State, this: Card | None, cards: tuple[Card, ...], pile: Pile, place: int | None = None
) -> bool:
    """Move different cards that lie together, to the end of a pile unless told where.

    True if they came from the market.
    """
    variable, owner = pile
    assert variable is not None
    where, known, log = g.where, g.known, g.log
    source = g.cite(this) if this in known else this
    seat = owner if variable.per == "walker" else None
    watchers = EVERYONE if not variable.secret else 0 if seat is None else 1 << seat
    lying_in = where.get(cards[0])
    if lying_in is None:
        origin: Pile | Deck | None = cards[0].deck
        unseen = EVERYONE if origin is None else 0
    else:
        _remove(g, cards, lying_in)
        origin, unseen = _cite_pile(g, lying_in), EVERYONE
    target = _cite_pile(g, pile) if variable.on_cards else pile
    has_rules = False
    for card in cards:
        where[card] = pile
        before = known.pop(card) if card in known else unseen
        after = before | watchers
        if after != before:
            g.sealed = g.decisions
        if after == EVERYONE:
            log.append(("card", seat, source, card, origin, target))
        else:
            known[card] = after
            log.append(("card", seat, source, new_tuple(Secret, (after, card)), origin, target))
        if card.has_live_rules:
            has_rules = True

    lying = g.variables[variable.index]
    if variable.per is not None:
        lying = lying.get(owner, ())
    lying = lying + cards if place is None else lying[:place] + cards + lying[place:]
    store(g, variable, owner, lying)
    g.work -= len(cards) + (len(lying) >> 5)
    check_storage(g)
    if has_rules and (variable.live or is_live(lying_in)):
        is_held = owner is not None or (lying_in is not None and lying_in.owner is not None)
        recount(g, None if is_held else ())
    return lying_in == g.rules.market


def _cite_pile(g: State, pile: Pile) -> Pile:
    """A pile as the log may name it, for it can lie on a hidden card."""
    return Pile(pile.variable, g.cite(pile.owner)) if pile[1] in g.known else pile


def together(g: State, cards: tuple[Card, ...]) -> Sequence[tuple[Card, ...]]:
    """Some cards without repeats: as one run if they lie in a pile of one kind, else singly."""
    if len(cards) < 2:
        return (cards,) if cards else ()
    where = g.where
    pile = where.get(cards[0])
    if pile is not None and pile[0] is not None and pile[0].type.name != "card":
        for card in cards:
            if where.get(card) != pile:
                break
        else:
            if len({*cards}) == len(cards):
                return (cards,)
    return [(card,) for card in dict.fromkeys(cards)]


def announce_market(g: State) -> bool:
    w = g.walkers[0]
    return fire(g, w, _MARKET_CHANGED) if w.hooks[_MARKET_CHANGED] else False


def move(g: State, this: Card, cards: tuple[Card, ...], pile: Pile) -> bool:
    changed = bool(cards) and pile == g.rules.market
    place = 0 if changed else None
    for run in together(g, cards):
        changed |= put(g, this, run, pile, place)
        if place is not None:
            place += len(run)
    if pile[0] and pile[0].form == "discards":
        clear_cards(g, cards)
    return changed and announce_market(g)


def discard(g: State, this: Card, cards: tuple[Card, ...], part: str = "discards") -> bool:
    """Return cards to a part of their deck. A kind without a deck goes back in the box."""
    changed = False
    runs = together(g, cards)
    for run in reversed(runs) if part == "top" else runs:
        deck = run[0].deck
        if deck is None:
            _put_away(g, this, run)
        elif put(g, this, run, getattr(deck, part), 0 if part == "top" else None):
            changed = True
    clear_cards(g, cards)
    return announce_market(g) if changed else False


def _put_away(g: State, this: Card, cards: tuple[Card, ...]) -> None:
    for card in cards:
        if card in g.where:
            source, cited = g.cite(this), g.cite(card)
            g.log.append(("card", None, source, cited, lift(g, card), None))
    check_storage(g)
    recount(g)


def show(g: State, this: Card | None, cards: tuple[Card, ...], w: Walker | None) -> bool:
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
