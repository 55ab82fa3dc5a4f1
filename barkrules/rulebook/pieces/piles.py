"""Where cards lie. A card lies in one place, and remembers who knows it."""

from __future__ import annotations

from typing import Final

from barkrules.runtime.budget import COPIES_IN_A_STEP, FEW
from barkrules.runtime.cards import Card
from barkrules.runtime.lists import without
from barkrules.runtime.live_cards import recount, recount_table
from barkrules.runtime.places import Deck, Pile
from barkrules.runtime.state import EVERYONE, State
from barkrules.runtime.variables import store
from barkrules.runtime.walkers import Walk, Walker

_NOWHERE: Final = Pile(None)
"""Where a card lies that has not been placed."""


def cards_in(g: State, pile: Pile) -> tuple[Card, ...]:
    if pile.owner is None:
        cards: tuple[Card, ...] = g.variables[pile.index]
        return cards
    by_owner: dict[object, tuple[Card, ...]] = g.variables[pile.index]
    return by_owner.get(pile.owner, ())


def _restack(
    g: State, pile: Pile, gone: tuple[Card, ...], new: tuple[Card, ...], place: int
) -> None:
    """Take some cards off a pile, or else add some: at its end, if `place` is below 0."""
    owner = pile.owner
    if pile.variable is None:
        _forget_walk(g, g.walks[owner])
        return
    cards: tuple[Card, ...] = g.variables[pile.index] if owner is None else cards_in(g, pile)
    if len(cards) > COPIES_IN_A_STEP:
        g.spend(len(cards) // COPIES_IN_A_STEP)
    if new:
        cards = cards + new if place < 0 else cards[:place] + new + cards[place:]
    elif cards == gone:
        cards = ()
    else:
        left = len(cards) - len(gone)
        cards = cards[:left] if cards[left:] == gone else without(g, cards, gone)
    if owner is None:
        g.variables[pile.index] = cards
    else:
        store(g, pile.variable, owner, cards)


def lift(g: State, card: Card) -> Pile | Deck | None:
    """Take a card from wherever it lies, and give that place for the log. The caller recounts."""
    pile = g.where.pop(card, None)
    if pile is None:
        return card.deck
    g.known.pop(card, None)
    _restack(g, pile, (card,), (), 0)
    return _cite_pile(g, pile) if pile.is_on_card else pile


def _forget_walk(g: State, walk: Walk) -> None:
    w = g.walkers[walk.seat]
    if walk.ended is None:
        walk.ended = g.round
    w.finished = without(g, w.finished, (walk,))
    free_leash(g, w, walk)
    for pet in walk.dog.pets:
        g.tokens.pop(pet, None)


def free_leash(g: State, w: Walker, walk: Walk) -> None:
    w.hold(without(g, w.walks, (walk,)))
    if g.loose:
        g.loose = without(g, g.loose, (walk.number,))


def put(g: State, this: Card | None, cards: tuple[Card, ...], pile: Pile, place: int = -1) -> bool:
    """Move different cards that lie together, to the end of a pile unless told where.

    True if they came from the market.
    """
    known = g.known
    log = g.log
    source = g.cite(this) if this in known else this
    target = _cite_pile(g, pile) if pile.is_on_card else pile
    left = g.where.get(cards[0], _NOWHERE)
    origin: object
    if left is _NOWHERE:
        origin = cards[0].deck
        unseen = EVERYONE if origin is None and not pile.is_secret else 0
    else:
        _restack(g, left, cards, (), 0)
        origin = _cite_pile(g, left) if left.is_on_card else left
        unseen = EVERYONE
    has_rules = False
    for card in cards:
        g.where[card] = pile
        before = known.pop(card) if card in known else unseen
        after = before | pile.watchers
        if after != before:
            g.sealed = g.decisions
        if after == EVERYONE:
            log.append(("card", pile.seat, source, card, origin, target))
        else:
            known[card] = after
            log.append(("card", pile.seat, source, card.known_to(after), origin, target))
        if card.has_live_rules:
            has_rules = True
    _restack(g, pile, (), cards, place)
    if len(log) > g.room:
        g.check_storage()
    if has_rules and (pile.is_live or left.is_live):
        if pile.owner is None and left.owner is None:
            recount_table(g)
        else:
            recount(g)
    return left.is_market


def _cite_pile(g: State, pile: Pile) -> Pile:
    """A pile as the log may name it, for it can lie on a hidden card."""
    return Pile(pile.variable, g.cite(pile.owner)) if pile.owner in g.known else pile


def show(g: State, this: Card | None, cards: tuple[Card, ...], w: Walker | None = None) -> None:
    if len(cards) > FEW:
        g.spend(len(cards))
    for card in cards:
        if card in g.known:
            g.sealed = g.decisions
            if w is None:
                del g.known[card]
            else:
                g.known[card] |= 1 << w.seat
        g.note(("show", None if w is None else w.seat, this, g.cite(card)))
