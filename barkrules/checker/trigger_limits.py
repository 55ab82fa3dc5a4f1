"""`once:` in a trigger. Its uses lie in a quiet variable, so saves and secrets need no new case."""

from __future__ import annotations

from itertools import count
from typing import NamedTuple

from barkrules.checker.bodies.keeping import RUNNING
from barkrules.checker.offers import period
from barkrules.checker.program import (
    NO_WALKER,
    CardSpec,
    For,
    HookSpec,
    If,
    Routine,
    Run,
    Step,
    Steps,
    Term,
    VariableSpec,
    all_of,
    applied,
    const,
    use,
)
from barkrules.checker.scope import Scope
from barkrules.diagnostics import Span
from barkrules.syntax import tree
from barkrules.vocabulary import primitives
from barkrules.vocabulary.types import BOOL, CARD, Type

_SEATS = Type("int", "list")


class Renewal(NamedTuple):
    uses: VariableSpec
    moment: HookSpec
    is_personal: bool
    """Whether the moment renews only the uses of its own walker."""
    span: Span


def limit(scope: Scope, card: CardSpec, routine: Routine, node: tree.Once) -> Renewal | None:
    """Hold a checked trigger back once it has done something, until it is renewed."""
    catalogue = scope.context.catalogue
    word, moment = period(scope, node.period)
    if word is None:
        return None
    # Other rules can come and go without changing the id that saves know it by.
    ids = (f"{routine.key.rpartition('#')[0]}/once{number}" for number in count(1))
    id_ = next(each for each in ids if each not in catalogue.variables)
    uses = VariableSpec(id_, "Used by", "var", _SEATS, per="card", default=(), quiet=True)
    catalogue.variables[uses.id] = uses
    owner = const(card, CARD) if card.kind == "effect" and not card.kept else RUNNING
    has_walker = routine.uses("w") or not (
        routine.shared or scope.context.no_walker or scope.context.is_table_wide
    )
    walker = use(scope.locals["walker"]) if has_walker else NO_WALKER
    parts = Term("variable", _SEATS, (owner,), uses), owner, walker
    used = Term("assign", BOOL, (applied(primitives.WITH_USE, _SEATS, *parts), owner), uses)
    routine.condition = all_of(routine.condition, applied(primitives.IS_UNUSED, BOOL, *parts))
    routine.body = _before_first_deed(routine.body, Run(node.span, used))
    if moment:
        return Renewal(uses, moment, moment.personal, node.span)
    start = catalogue.hooks.get(f"{word}.start")
    return Renewal(uses, start, False, node.span) if start else None


def _before_first_deed(steps: Steps, mark: Run) -> Steps:
    """So a trigger whose question is declined has not been used."""
    marked: list[Step] = []
    for at, step in enumerate(steps):
        if isinstance(step, Run) and not step.term.applies("return"):
            return (*marked, mark, *steps[at:])
        if isinstance(step, If):
            then, otherwise = (_before_first_deed(x, mark) for x in (step.then, step.otherwise))
            marked.append(step._replace(then=then, otherwise=otherwise))
        elif isinstance(step, For):
            marked.append(step._replace(body=_before_first_deed(step.body, mark)))
        else:
            marked.append(step)
    return tuple(marked)
