"""The question that a block opens with, if the walker who is asked may pass."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from barkrules.checker.program import (
    Choose,
    For,
    If,
    Run,
    Set,
    Step,
    Steps,
    Term,
    bluff_of,
    pauses_in,
    steps_in,
)
from barkrules.checker.secrecy.labels import who
from barkrules.vocabulary.primitives import SEAL, WATCHED
from barkrules.vocabulary.types import INT

BLUFF = "_bluff"
"""A bluff's slot is that of its question, and this."""


class Opening(NamedTuple):
    ask: Choose
    by: Term
    guards: tuple[Term, ...]
    """Tests that all can follow, without which it is not put."""


def conjuncts(test: Term | None) -> tuple[Term, ...]:
    return () if test is None else test.parts if test.op == "and" else (test,)


def is_aside(step: Step) -> bool:
    """Whether it was put in by a tool or for undo, and means nothing to the game."""
    return step.term.op == "primitive" and step.term.data in (SEAL, WATCHED)


def chooses_several(step: Step) -> bool:
    """Whether it is the loop of a `choose 2 cards`, which nobody wrote."""
    return isinstance(step, For) and step.local.span is None and step.local.type == INT


def slots_in(term: Term) -> set[str]:
    """Those that it needs from outside."""
    used = {node.data.slot for node in term.walk() if node.op == "local"}
    return used - {node.data[1].slot for node in term.walk() if node.op == "each"}


def opening(steps: Steps, is_open: Callable[[Term], bool]) -> Opening | None:
    """`is_open` tells whether everyone knows the value of a term in these steps."""
    inner: set[str] = set()
    for at, step in enumerate(steps):
        if isinstance(step, Set):
            inner.add(step.local.slot)
        elif not is_aside(step):
            found = _opening_at(step, steps[at + 1 :], is_open)
            if found is None or slots_in(found.by) & inner:
                return None
            return found._replace(
                guards=tuple(each for each in found.guards if not slots_in(each) & inner)
            )
    return None


def _opening_at(step: Step, rest: Steps, is_open: Callable[[Term], bool]) -> Opening | None:
    if isinstance(step, Choose):
        has_idle_option = any(isinstance(each, If) and not each.then for each in rest)
        guards = (step.term,) if step.cover is None and is_open(step.term) else ()
        return Opening(step, step.by, guards) if step.may or has_idle_option else None
    if isinstance(step, If) and (not step.otherwise or bluff_of(step)):
        found = opening(step.then, is_open)
        tests = tuple(filter(is_open, conjuncts(step.term)))
        return found and found._replace(guards=tests + found.guards)
    if chooses_several(step):
        ask = pauses_in((step,))[-1]
        return Opening(ask, ask.by, ()) if isinstance(ask, Choose) else None
    if isinstance(step, Run) and step.term.op == "call":
        return _opening_of_def(step.term, is_open)
    return None


def _opening_of_def(call: Term, is_open: Callable[[Term], bool]) -> Opening | None:
    routine = call.data.routine
    found = opening(routine.body, is_open)
    slots = ["w", *(local.slot for local in routine.parameters)]
    if found is None or who(found.by) not in slots:
        return None
    given = dict(zip(slots, call.parts, strict=True))
    guards = tuple(_replaced(each, given) for each in found.guards)
    return Opening(found.ask, _replaced(found.by, given), tuple(filter(is_open, guards)))


def _replaced(term: Term, given: dict[str, Term]) -> Term:
    if term.op == "local":
        return given.get(term.data.slot, term)
    return term._replace(parts=tuple(_replaced(part, given) for part in term.parts))


def always_asked(steps: Steps, found: Opening) -> Steps:
    """The steps with their opening question put even if it has no candidate, as a bluff is."""
    if any(each is found.ask.term for each in found.guards):
        return steps

    def covered(step: Step) -> Step:
        if isinstance(step, If):
            then, otherwise = (always_asked(each, found) for each in (step.then, step.otherwise))
            return step._replace(then=then, otherwise=otherwise)
        if isinstance(step, For):
            return step._replace(body=always_asked(step.body, found))
        if isinstance(step, Choose) and step.local is found.ask.local:
            return step._replace(cover=())
        return step

    return tuple(map(covered, steps))


def bluff_for(steps: Steps, pause: Step) -> Step | None:
    """The bluff that stands for a statement, or the statement if it is one."""
    for step in steps_in(steps):
        bluff = bluff_of(step)
        if bluff and isinstance(step, If) and any(pause is each for each in (bluff, *_first(step))):
            return bluff
    return None


def _first(step: If) -> list[Step]:
    """The statements that can put its first question, or an inner bluff for that."""
    first, *rest = pauses_in(step.then)
    slot = first.local.slot if isinstance(first, Choose) else None
    slots = (slot, f"{slot}{BLUFF}")
    return [
        first,
        *(each for each in rest if isinstance(each, Choose) and each.local.slot in slots),
    ]
