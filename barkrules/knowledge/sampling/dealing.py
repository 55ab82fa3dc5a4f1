"""Filling a blank position with secrets that chance picks."""

from __future__ import annotations

from typing import Final

from barkrules.knowledge.sampling.redaction import Blank, Gap
from barkrules.knowledge.sampling.variables import deal_variables
from barkrules.knowledge.sampling.waiting import Cast
from barkrules.rulebook.pieces.decks import unplaced
from barkrules.rulebook.pieces.piles import cards_in
from barkrules.runtime.budget import WORK
from barkrules.runtime.cards import Card
from barkrules.runtime.chance import pick
from barkrules.runtime.live_cards import recount
from barkrules.runtime.places import Pile
from barkrules.runtime.questions import pose
from barkrules.runtime.state import Frame, Question, State
from barkrules.runtime.variables import store
from barkrules.runtime.walkers import Lasting

_GUESSES: Final = 12


def deal(blank: Blank, key: bytes) -> State:
    g = blank.state.copy()
    g.key = key
    cast = Cast(blank.placed, g.question)
    rules_changed = _deal_cards(g, blank, cast)
    if not g.over and blank.stock.effects:
        rules_changed = _deal_effects(g, blank) or rules_changed
    if rules_changed:
        recount(g)
    if not g.over and blank.heard.changes:
        deal_variables(g, blank.stock.texts, blank.heard.changes)
        g.work = WORK
    if g.question:
        _deal_frames(g, blank, cast, g.question)
    return g


def _deal_cards(g: State, blank: Blank, cast: Cast) -> bool:
    """True if the live rules may have changed."""
    stand_ins, rules_changed = cast.stand_ins, False
    for gap in blank.gaps:
        stand_ins[gap.card] = card = _draw(g, blank, gap)
        g.where[card], g.known[card] = gap.pile, gap.knowers
        rules_changed = rules_changed or card.has_live_rules or gap.card.has_live_rules
    for pile in blank.piles:
        assert pile.variable is not None
        cards = tuple([stand_ins.get(card, card) for card in cards_in(g, pile)])
        store(g, pile.variable, pile.owner, cards)
    for variable in blank.stock.piles_on_cards:
        held: dict[Card, tuple[Card, ...]] = g.variables[variable.index]
        if not held.keys().isdisjoint(stand_ins):
            moved: dict[Card, tuple[Card, ...]] = {}
            g.variables[variable.index] = moved
            for owner, cards in held.items():
                owner = stand_ins.get(owner, owner)
                moved[owner] = moved.get(owner, ()) + cards
                g.where.update(dict.fromkeys(cards, Pile(variable, owner)))
    return rules_changed


def _deal_effects(g: State, blank: Blank) -> bool:
    secret, changed = blank.stock.effects, False
    for w in g.walkers:
        if any(not blank.sight.knows_effect(each.card, w.seat) for each in w.effects):
            changed = True
            w.effects = tuple(
                [
                    Lasting(pick(g, secret), "round", 1) if each.card in secret else each
                    for each in w.effects
                ]
            )
    return changed


def _draw(g: State, blank: Blank, gap: Gap) -> Card:
    """A card that could have lain in a gap. Like a draw in play, it guesses before it lists."""
    cards, where = gap.pool, g.where
    for _ in range(_GUESSES if cards else 0):
        card: Card = pick(g, cards)
        if card not in where and _fits(blank, gap, card):
            return card
    free = [card for card in cards if card not in where]
    alike = [card for card in free if blank.verdict(card)[0] == gap.held]
    left = [card for card in alike if _fits(blank, gap, card)] or alike or free
    # Only cards that no deck deals are left, such as dogs without a home.
    left = left or [each.card for each in blank.gaps if each.card not in where]
    return pick(g, tuple([card for card in left if card.kind == gap.card.kind]))


def _fits(blank: Blank, gap: Gap, card: Card) -> bool:
    is_held, is_kept = blank.verdict(card)
    return is_held == gap.held and (gap.drawable is None or is_kept == gap.drawable)


def _deal_frames(g: State, blank: Blank, cast: Cast, question: Question) -> None:
    frames: list[Frame] = []
    # What chance picks for a block is first noted by a step of the engine.
    asking = 1 if question.seat is None and not question.deck else 0
    for frame, waiting in zip(g.frames, blank.waiting, strict=True):
        if waiting is None:
            frames.append(Frame(frame.step, tuple([cast.recast(each) for each in frame.arguments])))
        else:
            frames.append(waiting.deal(g, frame, cast, question if len(frames) == asking else None))
    g.frames = frames
    if question.deck:
        pose(g, question.among(unplaced(g, question.deck)))
    elif cast.question is not None and cast.question is not question:
        pose(g, cast.question)
    elif len(frames) <= asking or blank.waiting[asking] is None:
        pose(g, question.among(cast.recast(question.candidates)))
