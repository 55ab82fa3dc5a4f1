"""Following labels through the statements of one block."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple, Protocol

from barkrules.checker.effects import Source
from barkrules.checker.program import (
    Choose,
    For,
    If,
    Routine,
    Run,
    Set,
    Step,
    Steps,
    Term,
    steps_in,
)
from barkrules.checker.secrecy.answers import Answers
from barkrules.checker.secrecy.labels import (
    NOBODYS,
    OPEN,
    Label,
    Labeller,
    Pick,
    Who,
    joined,
    who,
)

CHANCE_VERBS = ("random", "roll")
_PUT_AWAY = ("discard", "top", "bottom", "shuffle_in")
CARD_VERBS = (*_PUT_AWAY, "move", "show", "leash", "pick_up", "reveal")
"""These keep track of who knows a card themselves, and end undo if that is news."""


class Conduct(NamedTuple):
    """What a caller needs to know of a def that does things."""

    asks: frozenset[Who] = frozenset()
    tells: frozenset[str] = frozenset()
    """The slots of the parameters that it acts on in the open."""
    returns: frozenset[Who] = frozenset()
    """Who made the picks in its result that it has not told."""
    is_secretive: bool = False
    """Whether it reads or sets a secret."""


class Summaries(Protocol):
    def label(self, source: Source) -> Label: ...
    def conduct(self, routine: Routine) -> Conduct: ...
    def runs_veiled(self, routine: Routine, step: Step) -> bool: ...


class Flow:
    """Whoever iterates over it sees each statement while the labels are those that hold there."""

    def __init__(
        self, summaries: Summaries, routine: Routine, given: list[Label], is_hidden: bool
    ) -> None:
        self._summaries = summaries
        self._routine = routine
        self.terms = Labeller(summaries.label, is_hidden)
        for local, label in zip(routine.parameters, given, strict=False):
            self.terms.locals[local.slot] = label
        self.told: set[str] = set()
        """The slots of the picks that have been acted on in the open."""
        self.asked: set[Who] = set()
        self.control = OPEN
        """The label of the tests that lead here."""
        self.answers = Answers()
        self.is_secretive = False
        self._is_tested_in_secret = bool(
            routine.condition and self.terms.of(routine.condition).owners
        )
        self._declarations: dict[str, Step] = {}
        self._time = 0
        self._last_asked: Who = None
        self._last_change = 0
        """When a question last went to someone other than the one who was asked last."""

    def __iter__(self) -> Iterator[Step]:
        routine = self._routine
        if any(isinstance(step, For) for step in steps_in(routine.body)):
            # What one time round a loop leaves in a local, the next one finds there.
            for _ in self._steps(routine.body):
                pass
            self.told = set()
        return self._steps(routine.body)

    def untold(self, label: Label) -> Label:
        picks = frozenset(pick for pick in label.picks if pick.slot not in self.told)
        return label._replace(picks=picks)

    def label(self, term: Term) -> Label:
        """As it stands for whoever decided last, to whom a roll or another's choice is a secret."""
        label = self.terms.of(term)
        if label.picks and any(map(self._is_news, self.untold(label).picks)):
            return joined((label, NOBODYS))._replace(lies=label.lies)
        return label

    def is_veiled(self, step: Step) -> bool:
        """Whether the table may be unable to tell that a statement runs."""
        is_unseen = self._summaries.runs_veiled(self._routine, step)
        return is_unseen or self._is_tested_in_secret or bool(self.control.owners)

    def _note_use(self, step: Step) -> None:
        """A pick is kept if it meets a secret, or is first used once more has been asked."""
        term, label = step.term, self.terms.of(step.term)
        untold = self.untold(label).picks
        self.answers.keep(pick for pick in untold if pick.time < self._time and self._is_news(pick))
        called = self._summaries.conduct(term.data.routine) if term.op == "call" else Conduct()
        if called.is_secretive or (term.op == "assign" and term.data.secret):
            self.is_secretive = True
            self.answers.keep(label.picks | self.control.picks)
        elif label.owners:
            self.is_secretive = True
            self.answers.keep(label.picks)
        elif term.op == "fire" or term.applies("return") or self._hides_a_card(term):
            self.answers.keep(untold)

    def _hides_a_card(self, term: Term) -> bool:
        """One that is named, and not taken from a pile, may never have been seen."""
        is_put_away = any(map(term.applies, _PUT_AWAY))
        return is_put_away and not self.terms.of(term.parts[0]).lies

    def _pick(self, step: Step, slot: str, by: Who, items: Label) -> Label:
        if self.is_veiled(step):
            self.answers.veiled.add(slot)
        is_kept = bool(items.owners) or getattr(step, "sealed", False)
        self.answers.note(slot, items.picks | self.control.picks, is_kept)
        self.told.discard(slot)
        is_open = slot in self._routine.open_picks
        return OPEN if is_open else Label(picks=frozenset({Pick(slot, by, self._time)}))

    def _is_news(self, pick: Pick) -> bool:
        last_other = self._last_change if pick.by == self._last_asked else self._time
        return pick.by is None or last_other > pick.time

    def _ask(self, walker: Who) -> None:
        self.asked.add(walker)
        if walker != self._last_asked:
            self._last_asked, self._last_change = walker, self._time
        self._time += 1

    def _tell(self, term: Term) -> None:
        self.told.update(pick.slot for pick in self.terms.of(term).picks)

    def _steps(self, steps: Steps) -> Iterator[Step]:
        for step in steps:
            yield step
            self._note_use(step)
            if isinstance(step, Set):
                self._set(step)
            elif isinstance(step, Run):
                self._run(step)
            elif isinstance(step, Choose):
                self._choose(step)
            elif isinstance(step, If):
                yield from self._branches(step)
            else:
                yield from self._loop(step)

    def _set(self, step: Set) -> None:
        slot, label = step.local.slot, self.terms.of(step.term)
        before = self.terms.locals.get(slot)
        is_empty = step.term.op in ("const", "list") and not (step.term.parts or step.term.data)
        label = label._replace(lies=True) if is_empty else label
        if self._declarations.setdefault(slot, step) is not step:
            label = joined((label, self.control))._replace(lies=label.lies)
            if step.local.type.name == "walker" and not step.local.type.is_many:
                self._rename(slot, list(self.terms.locals))
        self.terms.locals[slot] = label if before is None else joined((before, label))

    def _rename(self, slot: str, holders: list[str]) -> None:
        labels = self.terms.locals
        for each in holders:
            if labels[each] != OPEN:
                labels[each] = labels[each].without_name(slot)

    def _choose(self, step: Choose) -> None:
        slot, chooser, items = step.local.slot, who(step.by), self.terms.of(step.term)
        self._tell(step.by)
        self._ask(chooser)
        pick = self._pick(step, slot, chooser, items)
        if step.sealed and step.may:
            # Even who has declined is told only at the end.
            self.control = joined((self.control, pick))
        # Which card it is can only be told by looking, however the candidates were found.
        self.terms.locals[slot] = joined((items, pick))._replace(
            lies=items.lies, is_read=items.is_read and not items.lies
        )

    def _run(self, step: Run) -> None:
        self.tell_of(step)
        term = step.term
        if term.op == "call":
            names = names_at(term)
            for walker in self._summaries.conduct(term.data.routine).asks:
                self.answers.keep(self.untold(self.terms.of(term)).picks)
                self._ask(names.get(walker))
        if step.into:
            self.told.discard(step.into.slot)
            self.terms.locals[step.into.slot] = self._result(step, step.into.slot)

    def tell_of(self, step: Run) -> None:
        """Note the picks that a statement acts on in the open."""
        term = step.term
        if term.op == "call":
            tells = self._summaries.conduct(term.data.routine).tells
            slots = (local.slot for local in term.data.routine.parameters)
            parts = [
                part for slot, part in zip(slots, term.parts[1:], strict=True) if slot in tells
            ]
        elif term.op == "assign" and term.data.secret:
            parts = list(term.parts[1:]) if term.data.per == "walker" else []
        elif term.op == "fire" or any(map(term.applies, (*CHANCE_VERBS, "return"))):
            parts = []
        else:
            parts = list(term.parts)
        for part in parts:
            self._tell(part)

    def _result(self, step: Run, slot: str) -> Label:
        term = step.term
        parts = [self.terms.of(part) for part in term.parts]
        if any(map(term.applies, CHANCE_VERBS)):
            roll = self._pick(step, slot, None, joined(parts))
            return joined((*parts, roll))._replace(lies=parts[0].lies)
        if term.applies("peek"):
            return Label(frozenset({who(term.parts[2])}), lies=True, piles=None)
        if term.op == "call":
            routine, names = term.data.routine, names_at(term)
            choosers = self._summaries.conduct(routine).returns
            picks = frozenset(Pick(slot, names.get(by), self._time) for by in choosers)
            given = self._summaries.label(routine).renamed(names)
            return joined((*parts, given, Label(picks=picks))).read
        for part, label in zip(term.parts, parts, strict=True):
            if part.type.shape == "pile":
                return label
        return self.terms.of(term).read

    def _branches(self, step: If) -> Iterator[Step]:
        control, told = self.control, self.told
        self.control = joined((control, self.terms.of(step.term).read))
        is_sure = step.term.op == "const" or any(each.op == "none" for each in step.term.parts)
        if all(any(map(_may_ask, steps_in(each))) for each in (step.then, step.otherwise)):
            # The two questions may look alike.
            self.answers.keep(self.untold(self.control).picks)
        for branch in (step.then, step.otherwise):
            self.told = told if is_sure or not branch else told.copy()
            yield from self._steps(branch)
        self.control, self.told = control, told

    def _loop(self, step: For) -> Iterator[Step]:
        control, items = self.control, self.terms.of(step.term)
        self.terms.locals[step.local.slot] = items
        self.control = joined((control, items.read)) if items.is_read else control
        inside = (each for each in steps_in(step.body) if isinstance(each, Choose))
        changes_seat = any(who(each.by) == step.local.slot for each in inside)
        if changes_seat:
            self._ask(None)
        yield from self._steps(step.body)
        sets = [each for each in steps_in(step.body) if isinstance(each, Set)]
        own = {each.local.slot for each in sets if self._declarations[each.local.slot] is each}
        self._rename(step.local.slot, list({each.local.slot for each in sets} - own))
        if changes_seat:
            self._ask(None)
        self.control = control


def _may_ask(step: Step) -> bool:
    return isinstance(step, Choose) or step.term.op == "call"


def names_at(call: Term) -> dict[Who, Who]:
    """For the walkers that a def names, what its caller calls them."""
    slots = ("w", *(local.slot for local in call.data.routine.parameters))
    return dict(zip(slots, map(who, call.parts), strict=True))
