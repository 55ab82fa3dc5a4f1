"""Copies for search, in which all that a seat does not know is dealt afresh."""

from __future__ import annotations

from hashlib import blake2b

from barkrules.engine.cards import Card, Value
from barkrules.engine.choices import Question, pose
from barkrules.engine.decks import unplaced
from barkrules.engine.live import recount
from barkrules.engine.state import Effect, State
from barkrules.engine.switches import PHASE_DECISIONS
from barkrules.engine.variables import load, store
from barkrules.game import Game, guarded
from barkrules.history import History
from barkrules.ruleset import chance_key
from barkrules.saves.blanks import Blank, Gap
from barkrules.saves.hearsay import Hearsay
from barkrules.saves.index import index_of
from barkrules.vocabulary import limits

_GUESSES = range(12)
_DEALS = range(8)


def sample(game: Game, seat: int | None, seed: int | None) -> Game:
    truth, seat = game._state, game._onlooker(seat)
    # Not the key that `new_game` makes of the same seed, which would deal the truth again.
    key = blake2b(chance_key(seed), digest_size=16, person=b"sample").digest()
    g = guarded(truth, lambda _: _sample(game, seat, key))
    g.sealed = g.decisions
    return Game(game._ruleset, g, History.starting_at(g), game._revised)


def _sample(game: Game, seat: int | None, key: bytes) -> State:
    truth = game._state
    if not truth.over:
        blank = _blank(game, seat, only_decks=False)
        for _ in _DEALS:
            g = _deal(blank, key)
            if g.question or _decides_alike(g, truth, seat):
                return g
            key = blake2b(key, digest_size=16).digest()
    # What has shaped the final score, or the decision at hand, is no secret any more.
    return _deal(_blank(game, seat, only_decks=True), key)


def _blank(game: Game, seat: int | None, *, only_decks: bool) -> Blank:
    """A search samples one position many times, so the blank is kept until the game moves on."""
    truth, memo = game._state, game._history.memo
    blank: Blank | None = memo.get(("blank", seat, only_decks))
    if blank is None or blank.state.decisions != truth.decisions:
        index = index_of(game._ruleset)
        heard = blank.heard if blank else Hearsay(index, seat)
        heard.catch_up(truth)
        blank = Blank(index, truth, heard, only_decks=only_decks)
        memo["blank", seat, only_decks] = blank
    blank.state.work = limits.WORK
    return blank


def _deal(blank: Blank, key: bytes) -> State:
    g = blank.state.copy()
    g.key = key
    stand_ins: dict[Card, Card] = {}
    rules_changed = False
    for gap in blank.gaps:
        stand_ins[gap.card] = card = _draw(g, blank, gap)
        g.where[card], g.known[card] = gap.pile, gap.knowers
        rules_changed = rules_changed or card.has_live_rules or gap.card.has_live_rules
    for variable, owner in {gap.pile for gap in blank.gaps}:
        assert variable is not None
        cards = load(g, variable, owner)
        store(g, variable, owner, tuple(map(stand_ins.get, cards, cards)))
    if not blank.only_decks:
        rules_changed |= _deal_variables(g, blank) | _deal_effects(g, blank)
    if rules_changed:
        recount(g)
    if g.question:
        g.frames = [
            (step, tuple([_recast(each, stand_ins, blank) for each in arguments]))
            for step, arguments in g.frames
        ]
        pose(g, _asked_again(g, g.question, stand_ins, blank))
    return g


def _deal_variables(g: State, blank: Blank) -> bool:
    """Numbers, texts and lists stay at their defaults. True if live cards may have changed."""
    is_live = False
    for variable, owner in blank.heard.assigned:
        is_live |= variable.live
        if values := blank.index.domain(g, variable.type):
            store(g, variable, owner, values[g.random(len(values))])
    return is_live


def _deal_effects(g: State, blank: Blank) -> bool:
    secret = blank.effects
    for w in g.walkers if secret else ():
        if w.seat != blank.heard.seat:
            w.effects = tuple(
                Effect(secret[g.random(len(secret))], "round", 1) if each.card in secret else each
                for each in w.effects
            )
    return bool(secret)


def _draw(g: State, blank: Blank, gap: Gap) -> Card:
    """A card that could have lain in a gap. Like a draw in play, it guesses before it lists."""
    cards, where = gap.deck.cards, g.where
    wanted = (gap.held, gap.drawable is not False), (gap.held, gap.drawable is True)
    for _ in _GUESSES:
        card = cards[g.random(len(cards))]
        if card not in where and blank.verdict(card) in wanted:
            return card
    free = [card for card in cards if card not in where and blank.verdict(card)[0] == gap.held]
    left = [card for card in free if blank.verdict(card) in wanted] or free
    left = left or [card for card in cards if card not in where]
    return left[g.random(len(left))]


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


def _decides_alike(g: State, truth: State, seat: int | None) -> bool:
    """Put the phase's decision again under the new secrets. Would the seat notice a change?"""
    assert g.walker is not None
    g.stepwise = True
    PHASE_DECISIONS[g.phase](g, g.walker)
    g.stepwise = truth.stepwise
    if g.question or g.frames or g.phase != truth.phase or len(g.log) != len(truth.log):
        return False
    return g.options == truth.options if g.seat == seat else len(g.options) > 1
