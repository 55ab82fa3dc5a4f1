"""Python expressions for checked terms."""

from __future__ import annotations

from barkrules.checker.program import Term, VariableSpec
from barkrules.compiler.inlining import is_at_hand, written_out
from barkrules.compiler.module import Line, Module
from barkrules.compiler.templates import code_for, goes_through_lists, keeps_order
from barkrules.compiler.work import is_constant, is_short, spend_on_loop, starts_alone
from barkrules.diagnostics import Span
from barkrules.runtime.lists import SHORT_LIST
from barkrules.runtime.places import Pile
from barkrules.vocabulary import limits

_DEEPEST = 20
"""Deeper terms get a function of their own, well inside what Python's parser can nest."""

_OWNER_KEYS = {"walker": ".seat", "walk": ".number"}
_LITERALS = ("const", "list", "primitive")
"""Python warns of `is` beside what it can tell is a number or a tuple."""

# For each way of gathering into `found`: its start, what to do with each result, and the outcome.
_GATHER = {
    "any": ("False", "if {result}: {found} = True; break", "{found}"),
    "all": ("True", "if not {result}: {found} = False; break", "{found}"),
    "count": ("0", "{found} += 1", "{found}"),
    "sum": ("0", "{found} += {result}", "whole({found})"),
    "min": ("[]", "{found}.append({result})", "min({found}, default=0)"),
    "max": ("[]", "{found}.append({result})", "max({found}, default=0)"),
    "list": ("[]", "{found}.append({result})", "tuple({found})"),
    "joined": ("()", "{found} = joined(g, {found}, {result})", "{found}"),
    "ranked": ("[]", "{found}.append({result})", "ranked({found})"),
}

Statements = list[tuple[int, str]]
"""Lines with their indents, to run before an expression."""


def placed(statements: Statements, indent: int, span: Span) -> list[Line]:
    return [(indent + deeper, line, span) for deeper, line in statements]


def _free_slots(term: Term) -> list[str]:
    used = {node.data.slot for node in term.walk() if node.op == "local"}
    bound = {node.data[1].slot for node in term.walk() if node.op == "each"}
    return ["g", "this", *sorted(used - bound - {"this"})]


class Terms:
    """Writes the terms of one routine."""

    def __init__(self, module: Module, rule: str | None, cause: str | None = None) -> None:
        self.module = module
        self.rule = rule
        self.cause = cause
        """The code for the walker who causes its gains and losses, if any card asks."""

    def code(self, term: Term, span: Span, before: Statements | None, depth: int = 0) -> str:
        """Loops go into `before`. Without it, as in a term that may be skipped, into functions."""
        module = self.module
        term = written_out(term)
        op, data = term.op, term.data
        if op == "const":
            return module.constant(module.link(data))
        if op == "local":
            return str(data.slot)
        if op == "every":
            return module.constant(module.link(term))
        if depth > _DEEPEST or (op == "each" and before is None):
            return self._outline(term, span)
        if op == "each" and before is not None:
            return self._each(term, span, before)
        if op == "primitive" and keeps_order(data):
            before = None
        parts = [
            self.code(part, span, None if place and op in ("and", "or") else before, depth + 1)
            for place, part in enumerate(term.parts)
        ]
        if op == "primitive":
            if goes_through_lists(data):
                parts = list(map(_gone_through, term.parts, parts))
            return code_for(data, parts, self.cause)
        if op == "and":
            parts = [part for part in parts[:-1] if part != "True"] + parts[-1:]
        if op in ("and", "or"):
            return "(" + f" {op} ".join(parts) + ")"
        if op == "not":
            return f"(not {parts[0]})"
        if op == "none":
            is_literal = written_out(term.parts[0]).op in _LITERALS
            return f"({parts[0]} == None)" if is_literal else f"({parts[0]} is None)"
        if op == "list":
            return _tuple(parts)
        if op in ("kind", "narrowed"):
            return (
                f"{'is_kind' if op == 'kind' else 'present'}({parts[0]}, {module.constant(data)})"
            )
        if op in ("read", "fire"):
            return self._hook(term, parts)
        if op in ("formula", "call"):
            arguments = _tuple(parts[1:]) if op == "call" else ", ".join(parts[1:])
            is_handed_on = op == "call" and self.cause and term.parts[0].op == "const"
            walker = self.cause if is_handed_on else parts[0]
            return f"{module.function(data.routine)}(g, {walker}, this, {arguments})"
        return self._variable(op, data, parts)

    def _hook(self, term: Term, parts: list[str]) -> str:
        hook, walker = self.module.link(term.data), parts[0]
        if len(parts) > 1 + len(term.data.binds):
            given = _tuple(parts[1:-1])
            return f"{self.module.constant(hook)}.fire_for(g, {walker}, {given}, {parts[-1]})"
        call = f"{self.module.constant(hook)}.{term.op}(g, {walker}, {_tuple(parts[1:])})"
        spec, usual = term.data, self.module.constant(hook.usual)
        if is_constant(term) and all(map(is_at_hand, term.parts)):
            return usual
        if term.op == "fire" and not spec.is_ruled and all(map(is_at_hand, term.parts[1:])):
            return "hand_back_value(g, True)"
        if starts_alone(term):
            return f"{self.module.function(spec.start)}(g, {walker}, {_tuple(parts[1:])})"
        if term.op == "read" and hook.is_plain and all(map(is_at_hand, term.parts)):
            return f"({call} if {walker}.rules.hooks[{hook.number}] else {usual})"
        return call

    def _variable(self, op: str, spec: VariableSpec, parts: list[str]) -> str:
        module = self.module
        variable = module.link(spec)
        owner = parts[-1] + _OWNER_KEYS.get(spec.per, "") if spec.per else "None"
        if op == "assign":
            value = (
                f"detach({_paid(spec, parts[0])})" if spec.type.name in _OWNER_KEYS else parts[0]
            )
            return f"assign(g, this, {module.constant(variable)}, {owner}, {value})"
        if op == "pile":
            if spec.per == "walker":
                piles = tuple(Pile(variable, seat) for seat in range(limits.PLAYERS))
                return f"{module.constant(piles)}[{owner}]"
            if spec.per:
                return f"Pile({module.constant(variable)}, {owner})"
            return module.constant(Pile(variable))
        value = f"g.variables[{variable.index}]"
        if spec.per:
            value += f".get({owner}, {module.constant(variable.default)})"
        return f"attach(g, {_paid(spec, value)})" if spec.type.name in _OWNER_KEYS else value

    def _each(self, term: Term, span: Span, before: Statements) -> str:
        mode, result = term.data[0], term.parts[2]
        is_count = mode == "sum" and result.op == "const" and result.data == 1
        start, step, outcome = _GATHER["count" if is_count else mode]
        found = self.module.fresh("x")
        before.append((0, f"{found} = {start}"))
        self._loop(term, span, before, step.replace("{found}", found))
        return outcome.format(found=found)

    def _loop(self, term: Term, span: Span, before: Statements, step: str) -> None:
        """Take a step with the result for each item that passes the test."""
        source, test, result = term.parts
        items = self.code(source, span, before)
        if charge := spend_on_loop(source, (*test.walk(), *result.walk())):
            before += [(0, line) for line in (f"t = {items}", *charge)]
            items = "t"
        before.append((0, f"for {term.data[1].slot} in {items}:"))
        body: Statements = []
        if test.op == "each" and test.data[0] == "any":
            self._loop(test, span, body, "if {result}: break")
            body.append((0, "else: continue"))
        elif not is_true(test):
            body.append((0, f"if not {self.code(test, span, body)}: continue"))
        body.append((0, step.format(result=self.code(result, span, body))))
        before += [(1 + indent, line) for indent, line in body]

    def _outline(self, term: Term, span: Span) -> str:
        call = f"{self.module.fresh('e')}({', '.join(_free_slots(term))})"
        body: Statements = []
        body.append((0, f"return {self.code(term, span, body)}"))
        self.module.write([(0, f"def {call}:", span), *placed(body, 1, span)], self.rule)
        return call


def is_true(term: Term) -> bool:
    return term.op == "const" and term.data is True


def _gone_through(term: Term, code: str) -> str:
    """A list whose length counts as work, unless the text itself shows it."""
    if term.type.shape != "list" or term.op in ("const", "list") or is_short(written_out(term)):
        return code
    return f"(t if len(t := {code}) <= {SHORT_LIST} else handled(g, t))"


def _paid(spec: VariableSpec, value: str) -> str:
    return f"converted(g, {value})" if spec.type.is_many else value


def _tuple(parts: list[str]) -> str:
    return "(" + "".join(f"{part}, " for part in parts) + ")"
