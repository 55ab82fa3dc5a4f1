"""Cheaper code with the same outcome, for terms about which the whole catalogue tells more."""

from __future__ import annotations

from collections.abc import Container

from barkrules.compiler.work import is_list, is_small
from barkrules.engine.readings import FIXED_STARTS
from barkrules.engine.values import SHORT_LIST
from barkrules.language.checked import HookSpec, Term, code, const
from barkrules.vocabulary import limits
from barkrules.vocabulary.hooks import NUMBERS
from barkrules.vocabulary.types import BOOL

_HANDLED = "handled(g, {0})"
_PAY_FOR_LISTS = ("discard(", "move(")
_HAVE_VALUES = ("int", "text", "step")
_ANY_NUMBER = -limits.NUMBER, limits.NUMBER


def shortcut(term: Term, heard: Container[HookSpec], enums: Container[str]) -> Term:
    """The term itself if there is none. `heard` are the hooks that any card has a rule on."""
    if term.op == "read":
        return _read(term, heard)
    if term.op == "fire" and term.data not in heard:
        return const(False, BOOL)
    if term.op == "and":
        parts = [shortcut(part, heard, enums) for part in term.parts]
        left = [old for old, new in zip(term.parts, parts, strict=True) if not is_true(new)]
        return term if len(left) == len(parts) else term._replace(parts=tuple(left or parts[:1]))
    if term.op != "code" or not term.parts:
        return term
    template, first = term.data.template, term.parts[0]
    if template == "{0}.traits[{1}]" and first.op == "const" and first.data:
        return const(first.data.traits[term.parts[1].data], term.type)
    if template == _HANDLED:
        first = shortcut(first, heard, enums)
        if is_list(first) and len(first.data) <= SHORT_LIST:
            return first
        return _as(term, f"(t if len(t := {{0}}) <= {SHORT_LIST} else handled(g, t))")
    if template.startswith(_PAY_FOR_LISTS) and _template(first) == _HANDLED:
        return term._replace(parts=(first.parts[0], *term.parts[1:]))
    if template in ("whole({0} + {1})", "whole({0} - {1})"):
        return _sum(term, template[6:-1])
    if template == "({0} == {1})" and _are_things(term.parts, enums):
        return _as(term, "({0} is {1})")
    if template == "(not not pleased_by(g, {0}, {1}))" and _are_at_hand(term.parts):
        sieve = f"({{1}} in {{0}}.likes or {{0}}.hooks[{NUMBERS['action.pleases']}])"
        return _as(term, f"(not not ({sieve} and pleased_by(g, {{0}}, {{1}})))")
    return term


def is_true(term: Term) -> bool:
    return term.op == "const" and term.data is True


def _template(term: Term) -> str | None:
    return term.data.template if term.op == "code" else None


def _as(term: Term, template: str) -> Term:
    return code(template, term.type, *term.parts)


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
