"""Dealing what paused card text holds: the cards, rolls and choices in its locals."""

from __future__ import annotations

from contextlib import suppress
from itertools import pairwise
from typing import Final

from barkrules.checker.pauses import Pauses, frame_locals
from barkrules.checker.program import (
    Choose,
    Local,
    Routine,
    Run,
    Set,
    Step,
    Term,
    pauses_in,
    steps_in,
)
from barkrules.checker.secrecy.labels import OPEN, Label, Who, who
from barkrules.checker.secrecy.openings import bluff_for
from barkrules.knowledge.sampling.guessing import NoGuess, Scene, Texts
from barkrules.rulebook.covers import confirm
from barkrules.runtime.cards import Card, Value
from barkrules.runtime.places import Pile
from barkrules.runtime.questions import ask
from barkrules.runtime.state import Frame, Question, State, detach
from barkrules.runtime.walkers import Walker

_TRIES: Final = 16


class Pause:
    """Who knows what a block holds while it waits at one statement."""

    def __init__(self, texts: Texts, pauses: Pauses, key: str, statement: int) -> None:
        self.routine: Routine = pauses.routines[key]
        pausing = pauses_in(self.routine.body)
        self.step: Step = pausing[statement - 1]
        bluff = bluff_for(self.routine.body, self.step)
        self.bluff = next((at for at, step in enumerate(pausing, 1) if step is bluff), 0)
        """The statement that is put in its place when a secret says no; 0 if there is none."""
        self.locals: list[Local] = frame_locals(self.routine)
        self.kept = {each.place for each in pauses.at(key, statement).kept}
        flow = texts.knowing.flow(self.routine)
        next(step for step in flow if step is self.step)
        if isinstance(self.step, Run):
            flow.tell_of(self.step)
        self.labels: list[Label] = [
            flow.untold(flow.terms.locals.get(local.slot.removesuffix("_items"), OPEN))
            for local in self.locals
        ]
        self.candidates: Label = flow.untold(flow.terms.of(self.step.term))
        named = self.step.named if isinstance(self.step, Choose) else ()
        self.names_a_secret = any(
            _is_untold(flow.untold(flow.terms.of(term).read)) for _, term in named
        )
        """Whether its prompt does."""
        self.gatherer = _gatherer(self.routine, self.step)
        self.items: Term | None = None
        """What it has a walker choose from, or chance."""
        if isinstance(self.step, Choose):
            self.items = self.step.term
        elif self.step.term.applies("random"):
            self.items = self.step.term.parts[0]
        self.is_in_a_branch = bool(flow.untold(flow.control).picks)
        """Whether a choice or a roll that is still untold has led here."""
        self.untold = [at for at in sorted(self.kept) if _is_untold(self.labels[at])]
        """The places of the locals that are more than cards which lie face down."""
        self.is_given_cards = any(
            texts.catalogue.is_card(local.type.name) for local in self.routine.parameters
        )


def _gatherer(routine: Routine, ask: Step) -> Set | None:
    """The statement that adds each answer of a repeated choice to a list, if all can count them."""
    if not isinstance(ask, Choose) or (ask.sealed and ask.may):
        return None
    after = next((b for a, b in pairwise(steps_in(routine.body)) if a is ask), None)
    return after if isinstance(after, Set) and after.term.applies("list +") else None


def _is_untold(label: Label) -> bool:
    return label.is_read or bool(label.picks)


class Waiting:
    """A paused block as one seat knows it."""

    def __init__(
        self, pause: Pause, texts: Texts, g: State, frame: Frame, seat: int | None
    ) -> None:
        self.pause = pause
        self._texts = texts
        self._seat = seat
        self._unknown: list[int] = []
        if pause.untold:
            self._unknown = [
                at for at in pause.untold if not self._knows(g, frame, pause.labels[at])
            ]
        lists = [at for at in self._unknown if pause.locals[at].type.is_many]
        self.rests_on_choices = pause.is_in_a_branch or any(pause.labels[at].picks for at in lists)
        gathered = pause.gatherer.local if pause.gatherer else None
        self._gathered = sum(
            len(frame.arguments[1 + at]) for at in lists if pause.locals[at] is gathered
        )

    def _knows(self, g: State, frame: Frame, label: Label) -> bool:
        walkers = {pick.by for pick in label.picks}.union(label.owners if label.is_read else ())
        return self._seat is not None and all(
            self._seat_of(g, frame, each) == self._seat for each in walkers
        )

    def _seat_of(self, g: State, frame: Frame, walker: Who) -> int | None:
        """A game that was restored no longer has the locals that nothing reads again."""
        pause = self.pause
        values = {
            local.slot: value
            for local, value in zip(pause.locals, frame.arguments[1:], strict=True)
            if value is not None
        }
        if isinstance(pause.step, Choose) and who(pause.step.by) == walker and g.question:
            return g.question.seat
        found = (
            values.get(walker, g.walker if walker == "w" else None) if type(walker) is str else None
        )
        if type(walker) is tuple:
            for step in steps_in(pause.routine.body):
                if isinstance(step, Choose) and who(step.by) == walker:
                    with suppress(NoGuess):
                        found = Scene(self._texts, g, pause.routine, values).value_of(step.by)
        return found.seat if isinstance(found, Walker) else None

    def forget(self, frame: Frame) -> Frame:
        """Without what the seat does not know, or no statement will read. Its walker stays."""
        kept, unknown = self.pause.kept, self._unknown
        values = [
            value if not at or (at in kept and at not in unknown) else None
            for at, value in enumerate(frame.arguments[1:])
        ]
        return Frame(frame.step, (frame.arguments[0], *values))

    def deal(self, g: State, frame: Frame, cast: Cast, question: Question | None) -> Frame:
        """`question` is the pending one, if it is this block's own. It is then put again."""
        pause = self.pause
        values = [
            cast.recast(value) if pause.is_given_cards or pause.labels[at].owners else value
            for at, value in enumerate(frame.arguments[1:])
        ]
        if question is not None and pause.names_a_secret and not self._is_asked(question):
            blank = frame.step.prompts[frame.arguments[0]]
            question = Question(question.seat, blank, question.source, question.candidates)
            cast.question = question
        is_doubtful = bool(pause.candidates.owners or pause.candidates.picks)
        if question is not None and (is_doubtful or pause.is_given_cards):
            question = cast.question = question.among(cast.recast(question.candidates))
        if not is_doubtful or pause.items is None:
            question = None
        if self._unknown or (question is not None and not self._is_asked(question)):
            values = self._made_up(g, values, cast, question)
        return Frame(frame.step, (frame.arguments[0], *values))

    def _is_asked(self, question: Question) -> bool:
        return question.seat is not None and question.seat == self._seat

    def _made_up(
        self, g: State, known: list[Value], cast: Cast, question: Question | None
    ) -> list[Value]:
        pause, values = self.pause, known.copy()
        given = {
            local.slot: known[at]
            for at, local in enumerate(pause.locals)
            if at in pause.kept and at not in self._unknown
        }
        by = pause.step.by if isinstance(pause.step, Choose) else None
        if question is not None and question.seat is not None and by and by.op == "local":
            given[by.data.slot] = g.walkers[question.seat]
        for _ in range(_TRIES):
            scene = Scene(self._texts, g, pause.routine, given.copy())
            with suppress(NoGuess):
                self._gather(scene)
                guessed = [self._guess(scene, pause.locals[at]) for at in self._unknown]
                for at, value in zip(self._unknown, guessed, strict=True):
                    values[at] = value
                if question is None or self._asks_alike(g, scene, cast, question):
                    return values
        if question is not None and question.seat is not None and not self._is_asked(question):
            cast.question = question.among((None,))
        for at in self._unknown:
            if values[at] is None:
                with suppress(NoGuess):
                    values[at] = self._texts.any_of(g, pause.locals[at].type)
        return values

    def _gather(self, scene: Scene) -> None:
        """Make up as many answers as a repeated choice has had."""
        add, ask = self.pause.gatherer, self.pause.step
        if add is not None and isinstance(ask, Choose) and add.local.slot not in scene.values:
            scene.values[add.local.slot] = ()
            for _ in range(self._gathered):
                scene.values[add.local.slot] = scene.value_of(add.term)
                scene.values.pop(ask.local.slot, None)

    def _guess(self, scene: Scene, local: Local) -> Value:
        if not local.slot.endswith("_items"):
            return scene.local(local)
        loop = self._texts.bindings(self.pause.routine)[local.slot.removesuffix("_items")][0]
        return scene.value_of(loop.term)

    def _asks_alike(self, g: State, scene: Scene, cast: Cast, question: Question) -> bool:
        """Put the question again. Would the seat notice a change?"""
        step = self.pause.step
        assert self.pause.items is not None
        items = scene.value_of(self.pause.items)
        if question.seat is None or not isinstance(step, Choose):
            if len(set(items)) > 1:
                cast.question = question.among(detach(items))
            return len(set(items)) > 1
        w = g.walkers[question.seat]
        if self._is_asked(question):
            return set(detach(items)) >= set(question.candidates) - {None}
        is_put = ask(g, question.source, w, question.prompt, items, step.may)
        if not is_put:
            confirm(g, question.source, w, question.prompt, ())
        assert g.question is not None
        cast.question, g.asked = g.question, 0
        return is_put or step.cover is not None


class Cast:
    """The cards that stand in for those which the seat does not know, and their question."""

    def __init__(self, placed: dict[Card, Value], question: Question | None) -> None:
        self.stand_ins: dict[Card, Card] = {}
        self.question = question
        self._placed = placed

    def recast(self, value: Value) -> Value:
        if isinstance(value, Card):
            return self.stand_ins.get(value, value)
        if isinstance(value, Pile) and value.is_on_card:
            return Pile(value.variable, self.recast(value.owner))
        if type(value) is not tuple:
            return value
        for item in value:
            # A list with a card that is still in its deck, like `every(goal)`, tells of no pile.
            if isinstance(item, Card) and item.deck is not None and item not in self._placed:
                return value
        return tuple([self.recast(item) for item in value])
