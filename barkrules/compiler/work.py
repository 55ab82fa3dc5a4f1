"""What generated code pays from a call's budget of work, and what is too small to count."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import islice

from barkrules.checker.program import Routine, Term
from barkrules.runtime.lists import SHORT_LIST
from barkrules.vocabulary import limits
from barkrules.vocabulary.hook_record import WORKED_OUT
from barkrules.vocabulary.hooks import HOOKS

FREE_WEIGHT = 4
"""A rule this light is paid for by whoever runs its hook."""

_NODES_IN_A_STEP, _NODES_OF_A_SMALL_ROUTINE = 8, 24
_ANY = None, (-limits.NUMBER, limits.NUMBER)
_CALLS = ("call", "formula", "read", "fire")


def weight(terms: Iterable[Term]) -> int:
    """The steps of work that evaluating these nodes once counts as."""
    return 1 + sum(map(_nodes, terms)) // _NODES_IN_A_STEP


def _nodes(term: Term) -> int:
    if term.op == "const" and type(term.data) is tuple:
        return 1 + len(term.data)
    if term.op in ("call", "formula") and is_small(term.data.routine):
        return 1 + sum(map(_nodes, term.data.routine.terms()))
    return 1


def is_constant(term: Term) -> bool:
    """Whether it reads a hook that has a fixed start, and no rule."""
    if term.op != "read" or term.data.is_ruled or term.data.span:
        return False
    return HOOKS[term.data.id].start is not WORKED_OUT


def starts_alone(term: Term) -> bool:
    """Whether it reads a pack's own hook that has no rule, and so is just as it starts."""
    hook = term.data
    return term.op == "read" and bool(hook.start) and not hook.is_ruled and hook.bounds in _ANY


def is_short(items: Term) -> bool:
    """Whether the text or a limit shows that a list is too short to count."""
    if items.op == "const":
        return len(items.data) <= SHORT_LIST
    return any(map(items.applies, ("dog.pets", "walk.pets", "matters_in")))


def runs_cards(term: Term) -> bool:
    return term.op in _CALLS and not is_constant(term)


def is_small(routine: Routine) -> bool:
    """Whether a def is paid for by its callers: it is short, and calls no other card text."""
    terms = list(islice(routine.terms(), _NODES_OF_A_SMALL_ROUTINE + 1))
    if any(map(runs_cards, terms)):
        return False
    return sum(map(_nodes, terms)) <= _NODES_OF_A_SMALL_ROUTINE


def spend(amount: str | int) -> list[str]:
    return [f"g.spend({amount})"]


def spend_on_loop(items: Term, body: Iterable[Term]) -> list[str]:
    """The items are in `t`. Counting would take longer than a few times round a small loop."""
    nodes = list(body)
    each = weight(nodes)
    loops = sum(node.op == "each" for node in nodes)
    amount = f"len(t) * {each}" if each > 1 else "len(t)"
    if each > 2 or loops > 1 or any(map(runs_cards, nodes)):
        return spend(amount)
    if is_short(items) and not loops:
        return []
    return [f"if len(t) > {4 if loops else 8}: g.spend({amount})"]
