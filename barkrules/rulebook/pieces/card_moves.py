"""The verbs that move cards, and the rules that can stop or hear them."""

from __future__ import annotations

from typing import Final

from barkrules.rulebook.pieces.piles import cards_in, lift, put
from barkrules.runtime.budget import FEW
from barkrules.runtime.cards import Card, Value
from barkrules.runtime.dispatch import (
    Hook,
    News,
    built_in,
    deeper,
    fire_all,
    hand_back_value,
    surface,
)
from barkrules.runtime.lists import distinct, without
from barkrules.runtime.live_cards import recount
from barkrules.runtime.places import Pile, Variable
from barkrules.runtime.state import EVERYONE, State
from barkrules.runtime.variables import clear_cards, load
from barkrules.runtime.walkers import Walker

GAIN: Final[Hook[bool]] = built_in("card.gain")
LOSE: Final[Hook[bool]] = built_in("card.lose")
LEAVE: Final[Hook[bool]] = built_in("card.leave")
GAINED: Final[Hook[None]] = built_in("card.gained")
LOST: Final[Hook[None]] = built_in("card.lost")
MOVED: Final[Hook[None]] = built_in("card.moved")
DISCARDED: Final[Hook[None]] = built_in("card.discarded")
MARKET_CHANGED: Final[Hook[None]] = built_in("market.changed")


def _together(g: State, cards: tuple[Card, ...]) -> tuple[tuple[Card, ...], ...]:
    """Some cards without repeats: as one run if they lie in a pile of one kind, else singly."""
    if len(cards) > FEW:
        g.spend(len(cards))
    cards = distinct(cards)
    pile = g.where.get(cards[0]) if cards else None
    if pile is not None and pile.variable is not None and pile.variable.is_of_one_kind:
        for card in cards:
            other = g.where.get(card)
            if other is not pile and other != pile:
                break
        else:
            return (cards,)
    return _singly(cards)


def _singly(cards: tuple[Card, ...]) -> tuple[tuple[Card, ...], ...]:
    return tuple([(card,) for card in cards])


def _announce_market(g: State) -> bool:
    """For a game in which no card asks which dogs they were."""
    w = g.walkers[0]
    return MARKET_CHANGED.fire(g, w, ((), ())) if w.rules.hooks[MARKET_CHANGED.number] else False


def move(g: State, this: Card | None, cards: tuple[Card, ...], pile: Pile) -> bool:
    watched = _with_carried(g, cards)
    before = places_of(g, watched)
    changed = False
    moved: tuple[Card, ...] = ()
    # One at a time where rules may forbid it, so that a limit on a pile holds for each.
    for run in _singly(distinct(cards)) if before else _together(g, cards):
        if not before or may_move(g, run[0], pile):
            changed = put(g, this, run, pile, len(moved) if pile.front else -1) or changed
            moved += run
    if pile.variable is not None and pile.variable.form == "discards":
        leave_play(g, this, moved, g.box.card_variables)
    return announce_moves(g, watched, before, changed or (pile.is_market and len(moved) > 0))


def swap(g: State, this: Card | None, one: Card | None, other: Card | None) -> bool:
    """Leaves in `g.result` whether they changed places."""
    if one is None or other is None or one is other:
        return hand_back_value(g, False)
    if g.knowers(one) & g.knowers(other) != EVERYONE:
        # Even a swap that fails tells something of where they lie.
        g.sealed = g.decisions
    here, there = g.where.get(one), g.where.get(other)
    if here is None or there is None or not (_fits(g, one, there) and _fits(g, other, here)):
        return hand_back_value(g, False)
    watched = _with_carried(g, (one, other))
    before = places_of(g, watched)
    moves = (
        (one, there, cards_in(g, there).index(other)),
        (other, here, cards_in(g, here).index(one)),
    )
    for card, pile, place in moves:
        put(g, this, (card,), pile, place)
    for card, pile, _ in moves:
        if pile.variable is not None and pile.variable.form == "discards":
            leave_play(g, this, (card,), g.box.card_variables)
    if announce_moves(g, watched, before, here.is_market or there.is_market):
        return g.later(hand_back_value, True)
    return hand_back_value(g, True)


def _fits(g: State, card: Card, pile: Pile) -> bool:
    """Whether a card may take another's place in a pile. A deck and a leash have no such place."""
    variable = pile.variable
    if variable is None or variable.form not in ("pile", "discards") or pile.owner is card:
        return False
    return variable.type.name in ("card", card.kind) and may_move(g, card, pile)


def discard(g: State, this: Card | None, cards: tuple[Card, ...], part: str = "discards") -> bool:
    if not g.box.moves_are_heard:
        return give_back(g, this, cards, part) and _announce_market(g)
    watched = _with_carried(g, cards)
    before = places_of(g, watched)
    return announce_moves(g, watched, before, give_back(g, this, _free_to_go(g, cards), part))


def _free_to_go(g: State, cards: tuple[Card, ...]) -> tuple[Card, ...]:
    return tuple([card for card in cards if may_move(g, card, None)])


def give_back(g: State, this: Card | None, cards: tuple[Card, ...], part: str) -> bool:
    """Return cards to a part of their deck, or to the box. True if any left the market."""
    changed = False
    runs = _together(g, cards) if len(cards) > 1 else (cards,) if cards else ()
    for run in runs[::-1] if part == "top" else runs:
        deck = run[0].deck
        if deck is None:
            _put_away(g, this, run)
            continue
        pile = deck.discards if part == "discards" else deck.top if part == "top" else deck.bottom
        changed = put(g, this, run, pile, 0 if part == "top" else -1) or changed
        if deck.marks or g.used:
            leave_play(g, this, run, deck.marks)
    return changed


def _put_away(g: State, this: Card | None, cards: tuple[Card, ...]) -> None:
    for card in cards:
        if card in g.where:
            source, cited = g.cite(this), g.cite(card)
            g.log.append(("card", None, source, cited, lift(g, card), None))
    leave_play(g, this, cards, g.box.card_variables)
    g.check_storage()
    recount(g)


def leave_play(
    g: State, this: Card | None, cards: tuple[Card, ...], marks: tuple[Variable, ...]
) -> None:
    """Cards come back clean: with no tokens, no used offers and nothing lying on them."""
    if g.used:
        for card in cards:
            if card.offers or g.box.models is not None:
                _renew_offers(g, card)
    if carried := clear_cards(g, cards, marks):
        depth = deeper(g)
        give_back(g, this, tuple(carried), "discards")
        surface(g, depth)


def _renew_offers(g: State, card: Card) -> None:
    g.spend(len(g.used))
    g.used = {key: time for key, time in g.used.items() if key[0].card is not card}


def _with_carried(g: State, cards: tuple[Card, ...]) -> tuple[Card, ...]:
    """Some cards and all that lie on them, or nothing if no rule could care where they go."""
    if not g.box.moves_are_heard:
        return ()
    g.spend(len(cards))
    found = list(distinct(cards))
    for card in found:
        g.spend(1 + len(g.box.card_variables))
        for variable in g.box.card_variables:
            if variable.form == "pile" and (carried := load(g, variable, card)):
                found += without(g, carried, tuple(found))
    return tuple(found)


def places_of(g: State, cards: tuple[Card, ...]) -> tuple[Pile | None, ...]:
    """Where cards lie before a move, or nothing if no rule could care."""
    return tuple(map(g.where.get, cards)) if g.box.moves_are_heard else ()


def may_move(g: State, card: Card, pile: Pile | None) -> bool:
    left, deck = g.where.get(card), card.deck
    giver, taker = _holder(g, left), _holder(g, pile)
    is_in_deck = left is None or (deck is not None and left in (deck.top, deck.bottom))
    return (is_in_deck or LEAVE.read(g, g.walkers[0], (card,))) and (
        giver is taker
        or (
            (giver is None or LOSE.read(g, giver, (card,)))
            and (taker is None or GAIN.read(g, taker, (card,)))
        )
    )


def _holder(g: State, pile: Pile | None) -> Walker | None:
    return None if pile is None or pile.seat is None else g.walkers[pile.seat]


def announce_moves(
    g: State, cards: tuple[Card, ...], before: tuple[Pile | None, ...], in_market: bool
) -> bool:
    """`before` is where each of the cards lay, or empty if no card could care."""
    if before:
        return fire_all(g, _news_of(g, cards, before, in_market))
    return in_market and _announce_market(g)


def _news_of(
    g: State, cards: tuple[Card, ...], before: tuple[Pile | None, ...], in_market: bool
) -> News:
    anyone = g.walkers[0]
    news: list[tuple[str, Walker, tuple[Value, ...], Card | None]] = []
    entered: list[Card] = []
    departed: list[Card] = []
    for card, left in zip(cards, before, strict=True):
        pile = g.where.get(card)
        giver, taker = _holder(g, left), _holder(g, pile)
        if pile == left:
            continue
        if pile is not None and pile.is_market:
            entered.append(card)
        if left is not None and left.is_market:
            departed.append(card)
        if giver is not taker:
            pairs = (LOST, giver), (GAINED, taker)
            news += [(hook.name, w, (card,), None) for hook, w in pairs if w is not None]
        news.append((MOVED.name, anyone, (card,), None))
        if pile is None or (pile.variable is not None and pile.variable.form == "discards"):
            news.append((DISCARDED.name, anyone, (card,), None))
    if in_market:
        news.append((MARKET_CHANGED.name, anyone, (tuple(entered), tuple(departed)), None))
    return tuple(news)
