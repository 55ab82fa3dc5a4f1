"""A position with all that one seat does not know taken out, ready to be dealt again."""

from __future__ import annotations

from typing import NamedTuple

from barkrules.knowledge.sampling.seat_log import SeatLog
from barkrules.knowledge.secrets import Secrets
from barkrules.rulebook.pieces.decks import holds, may_draw
from barkrules.runtime.box import Block
from barkrules.runtime.cards import Card, Value
from barkrules.runtime.dispatch import Listeners
from barkrules.runtime.places import Deck, Pile, Variable
from barkrules.runtime.state import Frame, Question, State
from barkrules.runtime.variables import load, room_for_log
from barkrules.vocabulary.phrases import worded

_IDLE = worded("prompt.go_on")


class Gap(NamedTuple):
    """Where an unknown card lay, and what the table can tell of it."""

    card: Card
    deck: Deck
    pile: Pile
    knowers: int
    held: bool
    drawable: bool | None
    """Whether it passed `deck.draw`; None if it was never put to that."""


class Blank:
    """With `only_decks`, the secrets that rules run on stay: hands, variables and effects."""

    def __init__(self, secrets: Secrets, truth: State, heard: SeatLog, *, only_decks: bool) -> None:
        self.secrets = secrets
        self.heard = heard
        self.only_decks = only_decks
        self.placed = frozenset(truth.where)
        self.state = g = truth.copy()
        g.log = heard.log
        g.hashes = g.entropy = g.asked = 0
        self._verdicts: dict[Card, tuple[bool, bool]] = {}
        self.gaps = self._find_gaps(g)
        self.effects = [] if only_decks else sorted(secrets.effects, key=lambda card: card.id)
        """Those that only their walker knows of."""
        if not only_decks:
            heard.sight.forget_variables(g)
            g.room = room_for_log(g)
        for gap in self.gaps:
            del g.where[gap.card], g.known[gap.card]
        if g.question:
            self._forget_in_frames(g, g.question)

    def verdict(self, card: Card) -> tuple[bool, bool]:
        """Whether a card is in its deck at all, and whether it is kept when drawn."""
        if card not in self._verdicts:
            self._verdicts[card] = holds(self.state, card), may_draw(self.state, card)
        return self._verdicts[card]

    def came_from_piles(self, values: tuple[Value, ...]) -> bool:
        """A list with a card that is still in its deck, like `every(goal)`, tells of no pile."""
        placed = self.placed
        return not any(isinstance(one, Card) and one.deck and one not in placed for one in values)

    def _find_gaps(self, g: State) -> list[Gap]:
        unknown = {card for card, knowers in g.known.items() if not knowers & self.heard.eye}
        question = g.question
        if question and self._is_asked(question):
            unknown.discard(question.source)
            if self.came_from_piles(question.candidates):
                unknown.difference_update(question.candidates)
        gaps = []
        # By place, for an order that followed the cards themselves would give them away.
        for pile in sorted({g.where[card] for card in unknown}, key=_place):
            variable = pile.variable
            assert variable is not None
            for card in (
                () if self.only_decks and variable.form == "pile" else load(g, variable, pile.owner)
            ):
                if card in unknown and card.deck and card in card.deck.cards:
                    knowers = g.known[card]
                    drawable = _was_kept(variable, knowers)
                    gaps.append(Gap(card, card.deck, pile, knowers, holds(g, card), drawable))
        return sorted(gaps, key=lambda gap: gap.drawable is None)

    def _is_asked(self, question: Question) -> bool:
        return question.seat is not None and question.seat == self.heard.seat

    def _forget_in_frames(self, g: State, question: Question) -> None:
        """Drop the rules of unknown cards, and the locals that no block will read again."""
        unknown = {gap.card for gap in self.gaps}.union(self.effects)
        if self.heard.seat is not None:
            unknown.difference_update(each.card for each in g.walkers[self.heard.seat].effects)
        if self._is_asked(question):
            unknown.discard(question.source)
        frames: list[Frame] = []
        for frame in g.frames:
            step, arguments = frame.step, frame.arguments
            if not isinstance(step, Block):
                frames.append(Frame(step, tuple([_heard_of(each, unknown) for each in arguments])))
                continue
            statement, *saved = arguments
            kept = {each.place for each in self.secrets.pauses.at(step.key, statement).kept}
            saved = [value if place in kept else None for place, value in enumerate(saved)]
            if saved[1] not in unknown:
                frames.append(Frame(step, (statement, *saved)))
        g.frames = frames
        if question.source in unknown:
            g.question = Question(question.seat, _IDLE, None, (True, False))


def _place(pile: Pile) -> tuple[int, str]:
    assert pile.variable is not None
    return pile.variable.index, repr(pile.owner)


def _was_kept(variable: Variable, knowers: int) -> bool | None:
    if variable.form == "discards" and not knowers:
        return False
    return True if variable.form == "pile" or (knowers and variable.form != "top") else None


def _heard_of(argument: Value, unknown: set[Card]) -> Value:
    if type(argument) is not Listeners:
        return argument
    return Listeners(tuple([each for each in argument.postings if each.card not in unknown]))
