"""Rewriting one routine so that neither undo nor being asked gives a secret away.

No statement that can pause is added where that can be helped, as saves count them.
"""

from __future__ import annotations

from collections.abc import Iterator

from barkrules.checker.program import (
    Choose,
    For,
    If,
    Local,
    Routine,
    Run,
    Set,
    Step,
    Steps,
    Term,
    all_of,
    applied,
    const,
    steps_in,
)
from barkrules.checker.secrecy.flow import CARD_VERBS, CHANCE_VERBS, Flow
from barkrules.checker.secrecy.knowing import Knowing
from barkrules.checker.secrecy.labels import OPEN, Label, joined, who
from barkrules.checker.secrecy.openings import (
    BLUFF,
    always_asked,
    conjuncts,
    is_aside,
    opening,
)
from barkrules.diagnostics import Span
from barkrules.vocabulary.primitives import EITHER, GLIMPSE, SEAL, SEAL_FOR
from barkrules.vocabulary.types import BOOL, INT

_TRUE = const(True, BOOL)
_SEAL = applied(SEAL, BOOL)


def sealed_test(tests: list[tuple[Term, Label]], seal: Term = _SEAL) -> Term | None:
    """A condition that ends undo as it comes to a secret. Until then all can follow it."""
    first = next((at for at, (_, label) in enumerate(tests) if label.owners), len(tests))
    terms = [term for term, _ in tests]
    return all_of(*terms[:first], seal, *terms[first:])


class BlockGuard:
    def __init__(self, knowing: Knowing, routine: Routine) -> None:
        self._knowing = knowing
        self._routine = routine
        self._labels: dict[int, Label] = {}
        """By the identity of a term: its label where it stands."""
        self._choices: set[int] = set()
        """The `if`s on a choice that is untold, by their identity."""
        self.seals = False
        flow = knowing.flow(routine)
        steps = knowing.follow(routine, flow)
        self._note(flow, conjuncts(routine.condition))
        for step in steps:
            self._note(flow, (step.term,))
            if isinstance(step, If):
                self._note(flow, conjuncts(step.term))
                if _is_answered_by_another(step, flow.untold(flow.terms.of(step.term))):
                    self._choices.add(id(step))
            elif isinstance(step, Run):
                self._note(flow, step.term.parts)
            elif isinstance(step, Choose):
                self._note(flow, step.terms())
        self._answers = flow.answers

    def _note(self, flow: Flow, terms: tuple[Term, ...]) -> None:
        for term in terms:
            self._labels[id(term)] = flow.label(term)

    def label(self, term: Term) -> Label:
        label = self._labels.get(id(term))
        return self._knowing.terms(self._routine).of(term) if label is None else label

    def is_open(self, term: Term) -> bool:
        return not self.label(term).owners

    def rewrite(self) -> None:
        routine = self._routine
        routine.veiled_picks = frozenset(self._answers.veiled)
        routine.open_picks = self._answers.open_slots()
        if not self._choices and not any(label.owners for label in self._labels.values()):
            return
        body = self._steps(routine.body)
        if routine.condition and not self.is_open(routine.condition):
            routine.condition, body = self._test(routine.span, routine.condition, body)
        routine.body = body

    def _steps(self, steps: Steps) -> Steps:
        return tuple(new for step in steps for new in self._step(step))

    def _seal(self, span: Span) -> Step:
        self.seals = True
        return Run(span, _SEAL)

    def _step(self, step: Step) -> Iterator[Step]:
        label = self.label(step.term)
        if isinstance(step, Set):
            yield step
        elif isinstance(step, Choose):
            yield from self._choose(step, label)
        elif isinstance(step, If):
            yield from self._branches(step, label)
        elif isinstance(step, For):
            yield from [self._seal(step.span)] if label.is_read else []
            yield step._replace(body=self._steps(step.body))
        else:
            yield from self._before_verb(step)
            yield step

    def _before_verb(self, step: Run) -> Iterator[Step]:
        term = step.term
        # Piles and decks that are named are places, and only what says whose they are is read.
        given = joined(
            self.label(part)
            for part in term.parts
            if part.type.shape != "pile" or self.label(part).is_read
        )
        keeps_books = term.op == "call" or any(map(term.applies, CARD_VERBS + CHANCE_VERBS))
        if given.owners and (given.is_read or not keeps_books):
            yield self._seal(step.span)

    def _choose(self, step: Choose, label: Label) -> Iterator[Step]:
        named = joined(self.label(term) for _, term in step.named)
        if not (self.is_open(step.by) and named.is_own(who(step.by))):
            yield self._seal(step.span)
        if not label.owners:
            yield step
            return
        if not label.is_own(who(step.by)):
            yield self._seal(step.span)
            if label.lies:
                step = step._replace(term=applied(GLIMPSE, step.term.type, step.by, step.term))
        is_doubtful = label.is_read and label.is_own(who(step.by))
        yield _covered(step, label) if is_doubtful else step

    def _branches(self, step: If, label: Label) -> Iterator[Step]:
        then, otherwise = self._steps(step.then), self._steps(step.otherwise)
        if not label.owners:
            yield If(step.span, step.term, then, otherwise)
        elif otherwise:
            yield self._seal(step.span)
            yield If(step.span, step.term, then, otherwise)
        else:
            test, then = self._test(step.span, step.term, then)
            yield If(step.span, test or _TRUE, then)
        if id(step) in self._choices:
            yield self._seal(step.span)

    def _test(self, span: Span, test: Term, steps: Steps) -> tuple[Term | None, Steps]:
        """A secret condition with its steps. Whoever might be asked is, even if it fails."""
        tests = [(each, self.label(each)) for each in conjuncts(test)]
        label = joined(label for _, label in tests)
        found = opening(steps, self.is_open)
        holders = label.owners | ({"w"} if self._knowing.is_hidden(self._routine) else set())
        if found is None or who(found.by) not in holders:
            self.seals = True
            return sealed_test(tests), steps
        secret = all_of(*(term for term, label in tests if label.owners))
        public = all_of(*(term for term, label in tests if not label.owners))
        assert secret is not None
        if not label.is_own(who(found.by)):
            # The walker's own cards cannot settle a test that reads other secrets too.
            label = label._replace(piles=None)
        elif folded := _folded(steps, secret, label):
            return public, folded
        nothing = Local("nothing", INT, f"{found.ask.local.slot}{BLUFF}")
        no_answers = const((), INT._replace(shape="list"))
        bluff = Choose(span, nothing, no_answers, found.by, None, True, is_bluff=True)
        otherwise = If(span, all_of(*found.guards) or _TRUE, (_covered(bluff, label),))
        return public, (
            self._seal(span),
            If(span, secret, always_asked(steps, found), (otherwise,)),
        )


def _covered(step: Choose, label: Label) -> Choose:
    """It is put whenever the table cannot tell that it has no candidate, or only one."""
    piles = label.piles if step.cover != () else None
    if piles is None or any(pile.per is None for pile in piles):
        return step._replace(cover=())
    return step._replace(
        cover=tuple(sorted({*piles, *(step.cover or ())}, key=lambda pile: pile.id))
    )


def _folded(steps: Steps, test: Term, label: Label) -> Steps | None:
    """The steps with a test moved into their first question's candidates, where that is alike."""
    at = next((at for at, step in enumerate(steps) if not is_aside(step)), 0)
    step = steps[at]
    if isinstance(step, Choose):
        # What the prompt names may rely on the test.
        if any(term.op != "const" for _, term in step.named):
            return None
        items = applied(EITHER, step.term.type, test, step.term, const((), step.term.type))
        return (*steps[:at], _covered(step._replace(term=items), label), *steps[at + 1 :])
    if isinstance(step, If) and not step.otherwise and all(map(is_aside, steps[at + 1 :])):
        then = _folded(step.then, test, label)
        return then and (*steps[:at], step._replace(then=then), *steps[at + 1 :])
    return None


def _is_answered_by_another(step: If, label: Label) -> bool:
    """Whether someone is asked in a branch that another's choice, or a roll, has led to."""
    if not label.picks:
        return False
    choosers = {pick.by for pick in label.picks}
    inside = steps_in(step.then + step.otherwise)
    return any(isinstance(each, Choose) and choosers != {who(each.by)} for each in inside)


def guard_formula(knowing: Knowing, routine: Routine, walker: Term, is_covered: bool) -> None:
    """For a rule or an offer's condition that the engine itself works out.

    What a walker's own secret does is news only to the others, and to nobody if it is covered.
    """
    label = knowing.label(routine)
    if label == OPEN or not label.owners:
        return
    is_own = label.is_own("w") and not routine.shared
    if is_own and (is_covered or knowing.is_hidden(routine) or not label.is_read):
        return
    seal = applied(SEAL_FOR, BOOL, walker) if is_own else _SEAL
    terms = knowing.terms(routine)
    if routine.form == "fold":
        tests = [(each, terms.of(each)) for each in conjuncts(routine.condition)]
        routine.condition = sealed_test(tests, seal)
    else:
        routine.value = sealed_test(
            [(each, terms.of(each)) for each in conjuncts(routine.value)], seal
        )
