"""Splitting a rule on the manner of a Move into what depends on the step, and on the game.

Reachable spaces can be cached under the second part, as long as no term depends on both.
"""

from __future__ import annotations

from barkrules.checker.program import Routine, Term, all_of, applied, const, use
from barkrules.vocabulary.primitives import Effects
from barkrules.vocabulary.types import BOOL, SPACE
from barkrules.vocabulary.words import FIELDS


def _is_fixed(term: Term) -> bool:
    if term.op == "local":
        return term.data.slot not in ("w", "other")
    return Effects.READS not in term.effects


def _mentions(term: Term, slots: set[str]) -> bool:
    return any(node.op == "local" and node.data.slot in slots for node in term.walk())


def _gather(term: Term, slots: set[str], inputs: list[Term]) -> bool:
    if not _mentions(term, slots):
        if all(map(_is_fixed, term.walk())):
            return True
        inputs.append(term)
        # The cache outlives the game, and so its walkers and walks.
        return term.type.name not in ("walker", "walk")
    if term.op == "each":
        slots = slots | {term.data[1].slot}
    return _is_fixed(term) and all(_gather(part, slots, inputs) for part in term.parts)


def step_inputs(routine: Routine) -> Routine | None:
    """A formula that is false while the rule is idle, and else gives the values that it reads.

    None if it cannot be split.
    """
    assert routine.value is not None
    slots = {"value", *(each.slot for each in routine.parameters)}
    test = routine.condition
    tests = () if test is None else test.parts if test.op == "and" else (test,)
    guards = [each for each in tests if not _mentions(each, slots)]
    inputs = [const(True, BOOL)]
    rest = (*(each for each in tests if _mentions(each, slots)), routine.value)
    if not all(_gather(term, slots, inputs) for term in rest):
        return None
    value = all_of(*guards, Term("list", BOOL, tuple(inputs)))
    return Routine("formula", "", routine.rule, routine.span, value=value)


def step_mark(trigger: Routine) -> Routine:
    """What a trigger on steps makes of one. Routes whose steps have the same marks are alike."""
    step = trigger.parameters[0]
    body = Routine("block", "", None, trigger.span, body=trigger.body)
    mark = applied(FIELDS["step"]["to"].primitive("step.to"), SPACE, use(step))
    value = mark if body.uses(step.slot) else const(True, BOOL)
    return Routine("mark", "", trigger.rule, trigger.span, (step,), trigger.condition, value)
