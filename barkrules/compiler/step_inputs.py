"""Splitting a step rule into what depends on the step and what depends on the game.

Reachable spaces can be cached under the second part, as long as no term depends on both.
"""

from __future__ import annotations

from barkrules.checker.program import Routine, Term, all_of, code
from barkrules.compiler.program import Program
from barkrules.compiler.shortcuts import is_true, shortcut
from barkrules.vocabulary.types import BOOL

_CHANGING = ("variable", "pile", "read", "formula")
_RISKY = ("divisor", "numbers", "joined")


def _is_fixed(term: Term) -> bool:
    if term.op == "local":
        return bool(term.data.slot != "w")
    return term.data.fixed if term.op == "code" else term.op not in _CHANGING


def _mentions(term: Term, slots: set[str]) -> bool:
    return any(node.op == "local" and node.data.slot in slots for node in term.walk())


def _can_run_early(term: Term) -> bool:
    """It is evaluated whatever stands before it, and its value outlives the game."""
    return term.type.name not in ("walker", "walk") and not any(
        node.op in ("narrowed", "formula")
        or (node.op == "code" and any(word in node.data.template for word in _RISKY))
        for node in term.walk()
    )


def _gather(term: Term, slots: set[str], inputs: list[Term]) -> bool:
    if not _mentions(term, slots):
        if all(map(_is_fixed, term.walk())):
            return True
        inputs.append(term)
        return _can_run_early(term)
    if term.op == "each":
        slots = slots | {term.data[1].slot}
    return _is_fixed(term) and all(_gather(part, slots, inputs) for part in term.parts)


def step_inputs(program: Program, routine: Routine) -> Routine | bool:
    """A formula that is false while the rule is idle, and else gives the values that it reads.

    True if it reads nothing, and False if it cannot be split.
    """
    assert routine.value is not None
    slots = {routine.parameters[0].slot, "value"}
    test = routine.condition
    tests = () if test is None else test.parts if test.op == "and" else (test,)
    guards = [each for each in tests if not _mentions(each, slots)]
    inputs = [code("True", BOOL)]
    rest = (*(each for each in tests if _mentions(each, slots)), routine.value)
    if not all(_gather(term, slots, inputs) for term in rest):
        return False
    if len(inputs) == 1 and all(is_true(shortcut(each, program)) for each in guards):
        return True
    value = all_of(*guards, Term("list", BOOL, tuple(inputs)))
    return Routine("formula", "", routine.rule, routine.span, value=value)
