"""A position with all that one seat does not know taken out, ready to be dealt again."""

from __future__ import annotations

from barkrules.knowledge.sampling.seat_log import SeatLog
from barkrules.knowledge.sampling.stock import Stock
from barkrules.knowledge.sampling.waiting import Waiting
from barkrules.rulebook.pieces.decks import holds, may_draw
from barkrules.rulebook.pieces.piles import cards_in
from barkrules.runtime.box import Block
from barkrules.runtime.cards import Card, Value
from barkrules.runtime.dispatch import Listeners
from barkrules.runtime.places import Pile, Variable
from barkrules.runtime.questions import NOTHING_TO_PLAY
from barkrules.runtime.state import Frame, Question, State
from barkrules.runtime.variables import room_for_log


class Gap:
    """Where an unknown card lay, and what the table can tell of it."""

    def __init__(self, g: State, card: Card, pile: Pile, pool: tuple[Card, ...]) -> None:
        assert pile.variable is not None
        self.card = card
        self.pile = pile
        self.pool = pool
        self.knowers = g.known[card]
        self.held = holds(g, card)
        self.drawable = _was_kept(pile.variable, self.knowers) if card.deck else None
        """Whether it passed `deck.draw`; None if it was never put to that."""


class Blank:
    """Once the game is over, all that may have counted for the score stays as it is."""

    def __init__(self, stock: Stock, truth: State, heard: SeatLog) -> None:
        self.stock = stock
        self.heard = heard
        self.sight = heard.sight
        self.placed = truth.where.copy()
        self.state = g = truth.copy()
        g.log = heard.log
        g.hashes = g.entropy = g.asked = 0
        self._verdicts: dict[Card, tuple[bool, bool]] = {}
        self.piles: list[Pile] = []
        """Those with gaps, by place: an order that followed the cards would give them away."""
        self.gaps = self._find_gaps(g)
        self.waiting: list[Waiting | None] = []
        """For each frame that is a block's."""
        if g.question:
            self._forget_in_frames(g, g.question)
        if not g.over and self.sight.forget_variables(g):
            g.room = room_for_log(g)
        for gap in self.gaps:
            del g.where[gap.card], g.known[gap.card]

    def verdict(self, card: Card) -> tuple[bool, bool]:
        """Whether a card is in its deck at all, and whether it is kept when drawn."""
        verdict = self._verdicts.get(card)
        if verdict is None:
            verdict = self._verdicts[card] = holds(self.state, card), may_draw(self.state, card)
        return verdict

    def _find_gaps(self, g: State) -> list[Gap]:
        unknown = {card for card in g.known if not self.sight.knows(g, card)}
        question = g.question
        if question and question.source is not None and self._is_asked(question):
            # Its prompt and options have told the seat which card it is.
            unknown.discard(question.source)
        piles = {g.where[card] for card in unknown}
        self.piles = sorted(piles, key=lambda pile: _place(g, pile, 0))
        tested: list[Gap] = []
        others: list[Gap] = []
        for pile in self.piles:
            assert pile.variable is not None
            for card in () if g.over and pile.variable.form == "pile" else cards_in(g, pile):
                if card in unknown:
                    gap = Gap(g, card, pile, self.stock.like(card))
                    (others if gap.drawable is None else tested).append(gap)
        return tested + others

    def _is_asked(self, question: Question) -> bool:
        return question.seat is not None and question.seat == self.sight.seat

    def _forget_in_frames(self, g: State, question: Question) -> None:
        """Drop the rules of unknown cards, and the locals that the seat does not know."""
        stock, seat = self.stock, self.sight.seat
        unknown = {gap.card for gap in self.gaps}.union(stock.effects)
        if seat is not None:
            unknown.difference_update([each.card for each in g.walkers[seat].effects])
        if self._is_asked(question) and question.source is not None:
            unknown.discard(question.source)
        frames: list[Frame] = []
        bluffing = None if self._is_asked(question) else self._as_a_bluff(g.frames)
        for frame in bluffing or g.frames:
            step, arguments = frame.step, frame.arguments
            if not isinstance(step, Block):
                frames.append(Frame(step, tuple([_heard_of(each, unknown) for each in arguments])))
                self.waiting.append(None)
            elif arguments[2] not in unknown:
                waiting = Waiting(stock.pause(step.key, arguments[0]), stock.texts, g, frame, seat)
                frames.append(waiting.forget(frame))
                self.waiting.append(waiting)
        g.frames = frames
        if bluffing or question.source in unknown:
            source = None if question.source in unknown else question.source
            g.question = Question(question.seat, NOTHING_TO_PLAY, source, (None,))

    def _as_a_bluff(self, frames: list[Frame]) -> list[Frame] | None:
        """Others cannot tell whether a walker is really asked, or only made to pass."""
        found = None
        for at, frame in enumerate(frames):
            block = frame.step
            if not isinstance(block, Block):
                break
            pause = self.stock.pause(block.key, frame.arguments[0])
            if pause.bluff:
                found = [Frame(block, (pause.bluff, *frame.arguments[1:])), *frames[at + 1 :]]
            elif frame.arguments[0] != 1:
                break
        return found


def _place(g: State, pile: Pile, depth: int) -> str:
    """A pile on a card that may be face down goes by where that card lies."""
    owner = pile.owner
    if pile.is_on_card and owner in g.known and depth < len(g.known):
        under = g.where[owner]
        return f"{pile.index:9} {_place(g, under, depth + 1)} {cards_in(g, under).index(owner)}"
    return f"{pile.index:9} {owner!r}"


def _was_kept(variable: Variable, knowers: int) -> bool | None:
    if variable.form == "discards" and not knowers:
        return False
    return True if variable.form == "pile" or (knowers and variable.form != "top") else None


def _heard_of(argument: Value, unknown: set[Card]) -> Value:
    if type(argument) is not Listeners:
        return argument
    heard = [each for each in argument.postings if not (each.rule.is_cover or each.card in unknown)]
    return Listeners(tuple(heard))
