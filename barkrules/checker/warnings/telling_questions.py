"""Questions that tell the table of a hidden card or a walker's secret, merely by being put."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from itertools import islice

from barkrules.checker.catalogue import Catalogue
from barkrules.checker.program import (
    TRUE,
    Choose,
    For,
    If,
    Local,
    Routine,
    Run,
    Set,
    Step,
    Steps,
    ends_block,
    steps_in,
)
from barkrules.checker.secrecy.guarding import BlockGuard
from barkrules.checker.secrecy.knowing import Knowing
from barkrules.checker.secrecy.labels import Who, who
from barkrules.checker.secrecy.openings import chooses_several, opening
from barkrules.diagnostics import Span

_OF_A_CARD = (
    "this question tells everyone who has the hidden card; open the trigger with a `may` for its "
    "own walker and ask this inside it, or `show(this)` first"
)
_OF_A_TEST = (
    "this question tells everyone how the test of a secret came out; follow the test with a `may` "
    "for the secret's owner, and no `else`, and ask this inside it"
)


def warn_of_telling_questions(catalogue: Catalogue, packs: Collection[str]) -> None:
    blocks = {
        routine
        for pack, routine in catalogue.routines_by_pack()
        if pack in packs and any(map(_may_ask, steps_in(routine.body)))
    }
    if not blocks:
        return
    knowing = Knowing(catalogue)
    quiet = _QuietPaths(knowing.routines[::-1])
    for routine in filter(blocks.__contains__, knowing.routines):
        guard = BlockGuard(knowing, routine)
        veiled = [(*each, _OF_A_TEST) for each in _behind_secrets(routine, guard)]
        veiled += [(routine.body, "w", _OF_A_CARD)] if knowing.is_hidden(routine) else []
        found = {}
        for steps, owner, message in veiled:
            first = opening(steps, guard.is_open)
            twins = int(first is not None and who(first.by) == owner)
            for span in islice(quiet.questions(steps, set()), twins, twins + 1):
                found[span] = message
        for span, message in found.items():
            catalogue.findings.add("W209", span, message)


def _may_ask(step: Step) -> bool:
    return isinstance(step, Choose) or step.term.op == "call"


def _behind_secrets(routine: Routine, guard: BlockGuard) -> Iterator[tuple[Steps, Who]]:
    """The branches of each test of one walker's secret, with who is asked even if it fails."""
    answers: set[Local] = set()
    for step in steps_in((If(routine.span, routine.condition or TRUE, routine.body),)):
        if chooses_several(step):
            answers |= _set_in(step)
        elif isinstance(step, Choose) or (isinstance(step, Set) and _reads(step, answers)):
            answers.add(step.local)
        elif isinstance(step, If) and not _reads(step, answers):
            owners = guard.label(step.term).owners
            # A question that follows from nobody's secret is how a card reads that out.
            if len(owners) == 1 and None not in owners:
                yield step.then, None if step.otherwise else next(iter(owners))
                yield step.otherwise, None


def _set_in(step: Step) -> set[Local]:
    return {each.local for each in steps_in((step,)) if isinstance(each, Set)}


def _reads(step: Step, answers: set[Local]) -> bool:
    return any(term.op == "local" and term.data in answers for term in step.term.walk())


class _QuietPaths:
    """What text does while every question is passed. To take one up is the walker's own doing."""

    def __init__(self, callees_first: list[Routine]) -> None:
        self._open_defs: set[Routine] = set()
        self._counts: dict[Routine, int] = {}
        for routine in callees_first:
            if routine.body and routine.rule is None:
                self._counts[routine] = len([*islice(self.questions(routine.body, set()), 2)])
                if self._shows(routine.body):
                    self._open_defs.add(routine)

    def questions(self, steps: Steps, answers: set[Local]) -> Iterator[Span]:
        """Those that need have no deed before or after them, which would tell as much."""
        for at, step in enumerate(steps):
            if ends_block(step) or self._shows((step,)):
                return
            if not any(map(_may_ask, steps_in((step,)))):
                continue
            rest = steps[at + 1 :]
            if isinstance(step, Choose):
                answers.update(each.local for each in rest if isinstance(each, Set))
                if step.may or not (self._shows(rest) or self._is_open_menu(step, rest)):
                    yield step.span
                return
            if self._shows(rest):
                return
            if isinstance(step, Run):
                yield from [step.span] * self._counts.get(step.term.data.routine, 0)
            elif chooses_several(step):
                answers |= _set_in(step)
                yield step.span
            elif isinstance(step, For):
                yield from self.questions(step.body, answers)
            elif isinstance(step, If):
                if not _reads(step, answers):
                    yield from self.questions(step.then, answers)
                yield from self.questions(step.otherwise, answers)

    def _is_open_menu(self, ask: Choose, options: Steps) -> bool:
        branches = (each.then for each in options if isinstance(each, If))
        return ask.local.type.name == "choice" and all(map(self._shows, branches))

    def _shows(self, steps: Steps) -> bool:
        """Whether they are sure to do something that all can see."""
        for step in steps:
            if ends_block(step) or (isinstance(step, Choose) and step.may):
                return False
            if isinstance(step, If):
                is_seen = self._shows(step.then) and (
                    step.term == TRUE or self._shows(step.otherwise)
                )
            elif step.term.op == "call":
                is_seen = step.term.data.routine in self._open_defs
            else:
                is_seen = isinstance(step, Run)
            if is_seen:
                return True
        return False
