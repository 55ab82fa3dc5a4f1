"""Who holds a card, and so which of its copies an id means."""

from __future__ import annotations

from hashlib import blake2b

from barkrules.runtime.budget import Overstep
from barkrules.runtime.cards import Card
from barkrules.runtime.places import Pile
from barkrules.runtime.state import State
from barkrules.runtime.walkers import Walker


def copies_for(
    g: State, designs: tuple[Card, ...], w: Walker | None, pile: Pile | None
) -> tuple[Card, ...]:
    """The copy that each id means to a verb: the walker's own or a spare one, never another's."""
    found: list[Card] = []
    is_coming = pile is not None and w is not None and pile.seat == w.seat
    for design in designs:
        g.spend(len(design.copies))
        free = [each for each in _in_order(g, design) if each not in found]
        if pile is None:
            free = [each for each in free if _is_in_play(g, each)] + free
        own = [each for each in free if w is not None and _keeper(g, each) == w.seat]
        spare = [each for each in free if _keeper(g, each) is None]
        spare = [each for each in spare if pile is None or g.where.get(each) != pile]
        found += (spare if is_coming else own + spare)[:1] if design.copies else [design]
    return tuple(found)


def _in_order(g: State, design: Card) -> tuple[Card, ...]:
    """While some copies may lie face down, taking the first free one would tell which do."""
    if not design.copies:
        return ()
    g.spend(len(g.known) // 8)
    if not any(card.kind == design.kind for card in g.known):
        return design.copies
    g.spend(len(design.copies))
    seen = [card for card in design.copies if card in g.where and card not in g.known]
    others = {
        (card in g.known, blake2b(card.id.encode(), key=g.key).digest()): card
        for card in design.copies
        if card in g.known or card not in g.where
    }
    return tuple(seen + [others[rank] for rank in sorted(others)])


def _is_in_play(g: State, card: Card) -> bool:
    """Not in its deck or the discards, and not delivered."""
    pile = g.where.get(card)
    if pile is None:
        return False
    return (
        g.walks[pile.owner].ended is None if pile.variable is None else pile.variable.form == "pile"
    )


def _keeper(g: State, card: Card) -> int | None:
    pile = g.where.get(card)
    if pile is None:
        return None
    return g.walks[pile.owner].seat if pile.variable is None else pile.seat


def holder_of(g: State, card: Card) -> Walker | None:
    seat = _keeper(g, card)
    return None if seat is None else g.walkers[seat]


def holder_or(g: State, card: Card, w: Walker | None) -> Walker:
    """Whose rules settle a card's field: its holder's if it is face up, and else the reader's."""
    return (None if card in g.known else holder_of(g, card)) or w or g.walkers[g.first]


def host_or(g: State, card: Card, w: Walker) -> Walker:
    """The first walker for whom a card with rules for all is live."""
    g.spend(len(g.held_shared))
    for each, seat in g.held_shared:
        if each.actor is card:
            return g.walkers[seat]
    return g.walker or w if card is g.face else w


def one_copy(g: State, design: Card | None, w: Walker | None) -> Card | None:
    return None if design is None else (copies_for(g, (design,), w, None) or (design,))[0]


def spare_copy(g: State, design: Card | None) -> Card | None:
    if design is None:
        return None
    spare = copies_for(g, (design,), None, None)
    if not spare:
        raise Overstep(f"every copy of {design.name} belongs to a walker")
    return spare[0]
