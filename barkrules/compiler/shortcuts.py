"""Cheaper code with the same outcome, for terms about which the whole catalogue tells more."""

from __future__ import annotations

from collections.abc import Container

from barkrules.checker.program import HookSpec, Term, VariableSpec, code, const
from barkrules.checker.typing_rules import HANDLED
from barkrules.compiler.lists import longest, template_of
from barkrules.compiler.program import Program
from barkrules.compiler.work import is_small
from barkrules.engine.readings import FIXED_STARTS
from barkrules.engine.values import SHORT_LIST
from barkrules.vocabulary import limits
from barkrules.vocabulary.types import BOOL

_PAY_FOR_LISTS = ("discard(", "move(")
_HAVE_VALUES = ("int", "text", "step")
_ANY_NUMBER = -limits.NUMBER, limits.NUMBER


def shortcut(term: Term, program: Program) -> Term:
    """The term itself if there is none."""
    if term.op == "read":
        return _read(term, program.heard)
    if term.op == "fire" and term.data not in program.heard:
        return const(False, BOOL)
    if term.op == "and":
        parts = [shortcut(part, program) for part in term.parts]
        left = [old for old, new in zip(term.parts, parts, strict=True) if not is_true(new)]
        return term if len(left) == len(parts) else term._replace(parts=tuple(left or parts[:1]))
    if term.op != "code" or not term.parts:
        return term
    template, first = term.data.template, term.parts[0]
    if template == "{0}.traits[{1}]" and first.op == "const" and first.data:
        return const(first.data.traits[term.parts[1].data], term.type)
    if template == HANDLED:
        first = shortcut(first, program)
        most = longest(first, program.most_pets)
        if most is not None and most <= SHORT_LIST:
            return first
        return _as(term, f"(t if len(t := {{0}}) <= {SHORT_LIST} else handled(g, t))")
    if template.startswith(_PAY_FOR_LISTS) and template_of(first) == HANDLED:
        return term._replace(parts=(first.parts[0], *term.parts[1:]))
    if template in ("whole({0} + {1})", "whole({0} - {1})"):
        return _sum(term, template[6:-1])
    if template == "({0} in {1})" and (pile := _common_pile(term.parts[1])):
        test = "((t := g.where.get({0})) is not None and t.variable is {1})"
        return code(test, term.type, first, const(pile, term.type))
    if template in ("min({0})", "max({0})") and _is_number_and_constant(first):
        test = "<" if template.startswith("min") else ">"
        return code(f"(t if (t := {{0}}) {test} {{1}} else {{1}})", term.type, *first.parts)
    if template == "({0} == {1})" and _are_things(term.parts, program.enums):
        return _as(term, "({0} is {1})")
    if template == "(not not pleased_by(g, {0}, {1}))" and _are_at_hand(term.parts):
        sieve = "({1} in {0}.likes or {0}.has.pleases)"
        return _as(term, f"(not not ({sieve} and pleased_by(g, {{0}}, {{1}})))")
    return term


def is_true(term: Term) -> bool:
    return term.op == "const" and term.data is True


def _as(term: Term, template: str) -> Term:
    return code(template, term.type, *term.parts)


def _common_pile(items: Term) -> VariableSpec | None:
    """The pile that a list is, unless each owner has one."""
    items = items.parts[0] if template_of(items) == HANDLED else items
    is_pile = items.op == "variable" and items.data.form == "pile"
    return items.data if is_pile and not items.data.per else None


def _is_number_and_constant(term: Term) -> bool:
    return term.op == "list" and len(term.parts) == 2 and term.parts[1].op == "const"


def _are_at_hand(terms: tuple[Term, ...]) -> bool:
    return all(term.op in ("local", "const") for term in terms)


def _are_things(terms: tuple[Term, ...], enums: Container[str]) -> bool:
    """Whether their values are equal only if they are the very same."""
    return not any(
        shape not in ("one", "optional") or name in _HAVE_VALUES or name in enums
        for name, shape in (term.type for term in terms)
    )


def _read(term: Term, heard: Container[HookSpec]) -> Term:
    hook: HookSpec = term.data
    if hook in heard or len(term.parts) > 1:
        return term
    if hook.id in FIXED_STARTS:
        return const(FIXED_STARTS[hook.id], term.type)
    start = hook.start
    if not (start and start.value and hook.bounds in (None, _ANY_NUMBER) and is_small(start)):
        return term
    return term if any(node.op == "local" for node in start.terms()) else start.value


def _sum(term: Term, sum_: str) -> Term:
    """Adding a constant can pass only one of the two limits."""
    right = term.parts[1]
    if right.op != "const":
        return term
    is_rising = (right.data >= 0) == ("+" in sum_)
    test = f"<= {limits.NUMBER}" if is_rising else f">= {-limits.NUMBER}"
    return _as(term, f"(t if (t := {sum_}) {test} else whole(t))")
