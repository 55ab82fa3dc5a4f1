"""Moving cards between piles. A card lies in one place, and remembers who knows it."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import filterfalse

from barkrules.engine.cards import Card
from barkrules.engine.hooks import fire
from barkrules.engine.live import recount
from barkrules.engine.state import EVERYONE, Secret, State, Walker, new_tuple
from barkrules.engine.variables import Deck, Pile, Variable, check_storage, clear_cards, load, store
from barkrules.vocabulary.hooks import NUMBERS

_MARKET_CHANGED = NUMBERS["market.changed"]


def cards_in(g: State, pile: Pile) -> tuple[Card, ...]:
    return load(g, pile[0], pile[1])  # type: ignore[arg-type, no-any-return]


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
    _remove(g, (card,), pile)
    return pile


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
    """Move different cards that lie together, to the end of a pile unless told where.

    True if the market changed.
    """
    variable: Variable
    variable, owner = pile  # type: ignore[assignment]
    where, known, log = g.where, g.known, g.log
    source = g.cite(this) if this in known else this
    seat = owner if variable.per == "walker" else None
    watchers = EVERYONE if not variable.secret else 0 if seat is None else 1 << seat
    origin = where.get(cards[0]) or cards[0].deck
    if type(origin) is Pile:
        _remove(g, cards, origin)
        unseen, was_live = EVERYONE, origin[0] is None or origin[0].live
    else:
        unseen, was_live = 0 if origin else EVERYONE, False
    places = (
        (_cite_pile(g, origin), _cite_pile(g, pile)) if g.rules.has_card_piles else (origin, pile)
    )
    rules_moved = False
    for card in cards:
        where[card] = pile
        before = known.pop(card) if card in known else unseen
        after = before | watchers
        if after != before:
            g.sealed = g.decisions
        if after == EVERYONE:
            log.append(("card", seat, source, card) + places)
        else:
            known[card] = after
            log.append(("card", seat, source, new_tuple(Secret, (after, card))) + places)
        if card.has_live_rules:
            rules_moved = was_live or variable.live

    lying = g.variables[variable.index]
    if variable.per is not None:
        lying = lying.get(owner, ())
    market = g.rules.market
    if place is None and pile != market:
        store(g, variable, owner, lying + cards)
    else:
        store(g, variable, owner, lying[: place or 0] + cards + lying[place or 0 :])
    g.work -= len(cards) + (len(lying) >> 5)
    check_storage(g)
    if rules_moved:
        in_hand = variable.per or (was_live and origin[1] is not None)  # type: ignore[index]
        recount(g, None if in_hand else ())
    return pile == market or origin == market


def _cite_pile(g: State, place: Pile | Deck | None) -> Pile | Deck | None:
    """A place as the log may name it: a pile can lie on a hidden card."""
    if type(place) is Pile and place.variable and place.variable.on_cards:
        return Pile(place.variable, g.cite(place.owner))
    return place


def together(g: State, cards: tuple[Card, ...]) -> Sequence[tuple[Card, ...]]:
    """Some cards without repeats: as one run if they lie in a pile of one kind, else singly."""
    if len(cards) < 2:
        return (cards,) if cards else ()
    cards = (*dict.fromkeys(cards),)
    pile, *others = {*map(g.where.get, cards)}
    if others or pile is None or pile[0] is None or pile[0].type.name == "card":
        return [(card,) for card in cards]
    return (cards,)


def announce_market(g: State) -> bool:
    w = g.walkers[0]
    return fire(g, w, _MARKET_CHANGED) if w.hooks[_MARKET_CHANGED] else False


def move(g: State, this: Card, cards: tuple[Card, ...], pile: Pile) -> bool:
    changed = False
    place = 0 if pile == g.rules.market else None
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
            cited = g.cite(card)
            g.log.append(("card", None, g.cite(this), cited, _cite_pile(g, lift(g, card)), None))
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
