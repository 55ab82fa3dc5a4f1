"""Filling a blank position with secrets that chance picks."""

from __future__ import annotations

from barkrules.knowledge.sampling.redaction import Blank, Gap
from barkrules.rulebook.pieces.decks import unplaced
from barkrules.runtime.cards import Card, Value
from barkrules.runtime.chance import pick
from barkrules.runtime.live_cards import recount
from barkrules.runtime.questions import pose
from barkrules.runtime.state import Frame, Question, State
from barkrules.runtime.variables import load, store
from barkrules.runtime.walkers import Lasting, Reference
from barkrules.vocabulary.types import Type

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
            Frame(frame.step, tuple([_recast(each, stand_ins, blank) for each in frame.arguments]))
            for frame in g.frames
        ]
        pose(g, _asked_again(g, g.question, stand_ins, blank))
    return g


def _deal_variables(g: State, blank: Blank) -> bool:
    """Numbers, texts and lists stay at their defaults. True if live cards may have changed."""
    is_live = False
    for variable, owner in blank.heard.assigned:
        is_live |= variable.live
        if values := _domain(g, blank, variable.type):
            store(g, variable, owner, pick(g, values))
    return is_live


def _deal_effects(g: State, blank: Blank) -> bool:
    secret = blank.effects
    for w in g.walkers if secret else ():
        if w.seat != blank.heard.seat:
            w.effects = tuple(
                Lasting(pick(g, tuple(secret)), "round", 1) if each.card in secret else each
                for each in w.effects
            )
    return bool(secret)


def _draw(g: State, blank: Blank, gap: Gap) -> Card:
    """A card that could have lain in a gap. Like a draw in play, it guesses before it lists."""
    cards, where = gap.deck.cards, g.where
    wanted = (gap.held, gap.drawable is not False), (gap.held, gap.drawable is True)
    for _ in _GUESSES:
        card = pick(g, cards)
        if card not in where and blank.verdict(card) in wanted:
            return card
    free = [card for card in cards if card not in where and blank.verdict(card)[0] == gap.held]
    left = [card for card in free if blank.verdict(card) in wanted] or free
    left = left or [card for card in cards if card not in where]
    return pick(g, tuple(left))


def _recast(value: Value, stand_ins: dict[Card, Card], blank: Blank) -> Value:
    if type(value) is tuple and blank.came_from_piles(value):
        return tuple([_recast(item, stand_ins, blank) for item in value])
    return stand_ins.get(value, value) if isinstance(value, Card) else value


def _asked_again(
    g: State, question: Question, stand_ins: dict[Card, Card], blank: Blank
) -> Question:
    if question.deck:
        return question.among(unplaced(g, question.deck))
    return question.among(_recast(question.candidates, stand_ins, blank))


def _domain(g: State, blank: Blank, type_: Type) -> tuple[Value, ...]:
    """Every value of a type that has few enough to draw from; else none."""
    if type_.is_many:
        return ()
    if type_.name in blank.secrets.catalogue.enums:
        return blank.secrets.catalogue.enums[type_.name].members
    if type_.name in ("walker", "walk"):
        count = len(g.walkers if type_.name == "walker" else g.walks)
        return tuple(Reference(type_.name, number) for number in range(count))
    board = g.box.board
    on_hand = {
        "bool": (False, True),
        "space": board.spaces,
        "neighborhood": board.neighborhoods,
    }
    return on_hand.get(type_.name) or tuple(
        [card for card in g.box.cards.values() if card.kind == type_.name and card.in_play]
    )
