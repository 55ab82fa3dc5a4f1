"""Filling a blank position with secrets that chance picks."""

from __future__ import annotations

from barkrules.engine.cards import Card, Value
from barkrules.engine.choices import pose
from barkrules.engine.decks import unplaced
from barkrules.engine.live import recount
from barkrules.engine.state import Effect, Question, State
from barkrules.engine.variables import load, store
from barkrules.saves.blanks import Blank, Gap

_GUESSES = range(12)


def deal(blank: Blank, key: bytes) -> State:
    g = blank.state.copy()
    g.key = key
    stand_ins: dict[Card, Card] = {}
    rules_changed = False
    for gap in blank.gaps:
        stand_ins[gap.card] = card = _draw(g, blank, gap)
        g.where[card], g.known[card] = gap.pile, gap.knowers
        rules_changed = rules_changed or card.has_live_rules or gap.card.has_live_rules
    for pile in {gap.pile for gap in blank.gaps}:
        assert pile.variable is not None
        cards = load(g, pile.variable, pile.owner)
        store(g, pile.variable, pile.owner, tuple(map(stand_ins.get, cards, cards)))
    if not blank.only_decks:
        rules_changed |= _deal_variables(g, blank) | _deal_effects(g, blank)
    if rules_changed:
        recount(g)
    if g.question:
        g.frames = [
            (step, tuple([_recast(each, stand_ins, blank) for each in arguments]))
            for step, arguments in g.frames
        ]
        pose(g, *_asked_again(g, g.question, stand_ins, blank))
    return g


def _deal_variables(g: State, blank: Blank) -> bool:
    """Numbers, texts and lists stay at their defaults. True if live cards may have changed."""
    is_live = False
    for variable, owner in blank.heard.assigned:
        is_live |= variable.live
        if values := blank.index.domain(g, variable.type):
            store(g, variable, owner, g.pick(values))
    return is_live


def _deal_effects(g: State, blank: Blank) -> bool:
    secret = blank.effects
    for w in g.walkers if secret else ():
        if w.seat != blank.heard.seat:
            w.effects = tuple(
                Effect(g.pick(secret), "round", 1) if each.card in secret else each
                for each in w.effects
            )
    return bool(secret)


def _draw(g: State, blank: Blank, gap: Gap) -> Card:
    """A card that could have lain in a gap. Like a draw in play, it guesses before it lists."""
    cards, where = gap.deck.cards, g.where
    wanted = (gap.held, gap.drawable is not False), (gap.held, gap.drawable is True)
    for _ in _GUESSES:
        card = g.pick(cards)
        if card not in where and blank.verdict(card) in wanted:
            return card
    free = [card for card in cards if card not in where and blank.verdict(card)[0] == gap.held]
    left = [card for card in free if blank.verdict(card) in wanted] or free
    left = left or [card for card in cards if card not in where]
    return g.pick(left)


def _recast(value: Value, stand_ins: dict[Card, Card], blank: Blank) -> Value:
    if type(value) is tuple and blank.came_from_piles(value):
        return tuple([_recast(item, stand_ins, blank) for item in value])
    return stand_ins.get(value, value) if isinstance(value, Card) else value


def _asked_again(
    g: State, question: Question, stand_ins: dict[Card, Card], blank: Blank
) -> Question:
    if question.deck:
        return question._replace(candidates=unplaced(g, question.deck))
    return question._replace(candidates=_recast(question.candidates, stand_ins, blank))
