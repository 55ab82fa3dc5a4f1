"""Which cards are live. That is worked out only when a card with rules comes or goes."""

from __future__ import annotations

from collections.abc import Iterable

from barkrules.engine.cards import Card, Face
from barkrules.engine.rules import suits_table
from barkrules.engine.state import State, Walker
from barkrules.engine.tables import OFFERS, STANDING, Live, patches_from, post, shared_postings
from barkrules.engine.values import distinct


def recount(g: State) -> None:
    """Find all the live cards afresh."""
    for w in g.walkers:
        w.held = _ruling(g, w)
    _count_held_shared(g)
    recount_table(g, standing_table(g))


def recount_hand(g: State, w: Walker) -> None:
    """After one of a walker's own cards has come or gone."""
    before, w.held = w.held, _ruling(g, w)
    for card in before + w.held:
        if card.is_shared:
            _count_held_shared(g)
            recount_table(g)
            return
    w.live = live = g.live.holding(g, w.held) if w.held else g.live
    w.hooks, w.has = live.hooks, live.has
    if g.face is not None and g.walker is w:
        _turn_face_up(g, w, g.face)


def recount_table(g: State, standing: Live | None = None) -> None:
    """After the face or the standing rules have changed, or a card that is nobody's own."""
    g.shared = shared = _shared_cards(g)
    table = standing or g.live.standing
    if shared:
        table = table.next.get(shared) or _sharing(g, table)
    g.live = table
    for w in g.walkers:
        w.live = live = table.holding(g, w.held) if w.held else table
        w.hooks = live.hooks
        w.has = live.has
    if g.face is not None and g.walker is not None:
        _turn_face_up(g, g.walker, g.face)


def _turn_face_up(g: State, w: Walker, face: Face) -> None:
    if not face.is_idle:
        live = w.live.facing(g, face)
        w.hooks, w.has = live.hooks, live.has


def _sharing(g: State, standing: Live) -> Live:
    table = _with(g, standing, g.shared)
    table.standing, table.hands = standing, {}
    return standing.keep(g, g.shared, table)


def _with(g: State, live: Live, cards: Iterable[tuple[Card, int | None]]) -> Live:
    postings = (each for card, holder in cards for each in shared_postings(g, card, holder))
    return live.plus(g, patches_from(postings))


def standing_table(g: State) -> Live:
    """The standing rules of this round, but for those that only hear it start or end."""
    rules = g.rules
    key = g.players, g.first, g.disabled, rules.calendar[g.round].era
    table = rules.tables.get(key)
    if table is None:
        local = (
            (OFFERS[phase], post(offer.rule, offer.card, STANDING, offer))
            for phase, offer in rules.rare_local_offers
        )
        table = Live.empty(g).plus(g, patches_from(local))
        table = _with(g, table, _in_force(g, rules.lasting))
        table.standing, table.hands = table, {}
        rules.tables[key] = table
    return table


def round_table(g: State) -> Live:
    """The table for the start and the end of this round."""
    table, sort = g.live, g.rules.calendar[g.round].sort
    return table.next.get(sort) or table.keep(
        g, sort, _with(g, table, _in_force(g, g.rules.timetable))
    )


def _in_force(g: State, rules: Iterable[Card]) -> list[tuple[Card, None]]:
    return [(rule, None) for rule in rules if _is_in_force(g, rule)]


def _is_in_force(g: State, rule: Card) -> bool:
    rounds = rule.traits["rounds"]
    return (not rounds or g.round in rounds) and suits_table(rule, g.players)


def _shared_cards(g: State) -> tuple[tuple[Card, int | None], ...]:
    shared: tuple[tuple[Card, int | None], ...] = ()
    for card in table_cards(g):
        if card.has_live_rules:
            shared += ((card, None),)
    if g.face is not None and g.face.is_shared and g.walker is not None:
        shared += ((g.face, g.walker.seat),)
    if g.held_shared:
        shared += g.held_shared
    if len(shared) > 7:
        g.spend(len(shared) ** 2 >> 6)
    return shared


def _count_held_shared(g: State) -> None:
    g.held_shared = tuple([(card, w.seat) for w in g.walkers for card in w.held if card.is_shared])


def _ruling(g: State, w: Walker) -> tuple[Card, ...]:
    ruling = []
    for card in held_cards(g, w):
        if card.has_live_rules:
            ruling.append(card)
    return tuple(ruling)


def table_cards(g: State) -> tuple[Card, ...]:
    """The cards that are live for every walker, standing rules aside."""
    cards: tuple[Card, ...] = ()
    if g.rules.recount_work > 0:
        g.spend(g.rules.recount_work)
    for variable in g.rules.table_variables:
        if value := g.variables[variable.index]:
            cards += value if variable.is_many else (value,)
    return cards if len(cards) < 2 else _each_once(g, cards)


def held_cards(g: State, w: Walker) -> tuple[Card, ...]:
    """The cards that are live for one walker. Only lasting effects can count twice."""
    cards: tuple[Card, ...] = w.dogs
    if g.rules.recount_work > 0:
        g.spend(g.rules.recount_work)
    for variable in g.rules.held_variables:
        if value := g.variables[variable.index].get(w.seat, variable.default):
            cards += value if variable.is_many else (value,)
    if w.stars > 0:
        for card in g.rules.unlocked[w.stars]:
            if _is_in_force(g, card):
                cards += (card,)
    if len(cards) > 1:
        cards = _each_once(g, cards)
    if w.effects:
        g.spend(8 * len(w.effects))
        cards += tuple([effect.card for effect in w.effects])
    return cards


def _each_once(g: State, cards: tuple[Card, ...]) -> tuple[Card, ...]:
    if len(cards) > 4:
        g.spend(8 * len(cards))
    return distinct(cards)
