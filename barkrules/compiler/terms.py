"""Python expressions for checked terms."""

from __future__ import annotations

from collections.abc import Iterable

from barkrules.compiler.program import Line, Program
from barkrules.diagnostics import Span
from barkrules.engine.values import SHORT_LIST
from barkrules.engine.variables import Pile
from barkrules.language.checked import Term, VariableSpec, const
from barkrules.vocabulary import limits

_DEEPEST = 20
"""Deeper terms get a function of their own, well inside what Python's parser can nest."""

_OWNER_KEYS = {"walker": ".seat", "walk": ".number"}

# For each way of gathering: what comes before the loop, in it for each result, and after it.
_GATHER = {
    "any": ("pass", "if {0}: return True", "False"),
    "all": ("pass", "if not {0}: return False", "True"),
    "sum": ("found = 0", "found += {0}", "whole(found)"),
    "min": ("found = []", "found.append({0})", "min(found, default=0)"),
    "max": ("found = []", "found.append({0})", "max(found, default=0)"),
    "list": ("found = []", "found.append({0})", "tuple(found)"),
}


def weight(terms: Iterable[Term]) -> int:
    """The steps of work that evaluating these nodes once counts as."""
    return 1 + sum(1 + (len(term.data) if _is_list(term) else 0) for term in terms) // 8


def _is_list(term: Term) -> bool:
    return term.op == "const" and type(term.data) is tuple


def spend(amount: str | int, indent: int, span: Span) -> list[Line]:
    return [(indent, f"g.work -= {amount}", span), (indent, "if g.work < 0: exhausted()", span)]


def _printed(term: Term) -> Term | None:
    """A named card's field is a constant, and so is a short constant list once it is counted."""
    if term.op != "code" or not term.parts:
        return None
    first = _printed(term.parts[0]) or term.parts[0]
    if first.op == "const" and term.data.template == "{0}.traits[{1}]" and first.data:
        return const(first.data.traits[term.parts[1].data], term.type)
    is_short = _is_list(first) and len(first.data) <= SHORT_LIST
    return first if is_short and term.data.template == "handled(g, {0})" else None


def _free_slots(term: Term) -> list[str]:
    used = {node.data.slot for node in term.walk() if node.op == "local"}
    bound = {node.data[1].slot for node in term.walk() if node.op == "each"}
    return ["g", "this", *sorted(used - bound - {"this"})]


class Terms:
    """Writes the terms of one routine. Loops become functions, which beat generators."""

    def __init__(self, program: Program, rule: str | None) -> None:
        self.program = program
        self.rule = rule

    def code(self, term: Term, span: Span, depth: int = 0) -> str:
        program, op, data = self.program, term.op, term.data
        if op == "const":
            return program.constant(program.link(data))
        if op == "local":
            return str(data.slot)
        if op == "every":
            return program.constant(program.link(term))
        if op == "each":
            return self._each(term, span)
        if printed := _printed(term):
            return self.code(printed, span)
        if depth > _DEEPEST:
            return self._outline(term, [(1, f"return {self.code(term, span)}", span)], span)
        parts = [self.code(part, span, depth + 1) for part in term.parts]
        if op == "code":
            return str(data.template.format(*parts))
        if op in ("and", "or"):
            return "(" + f" {op} ".join(parts) + ")"
        if op == "not":
            return f"(not {parts[0]})"
        if op == "none":
            return (
                f"({parts[0]} is None)" if term.parts[0].op == "local" else f"({parts[0]} == None)"
            )
        if op == "list":
            return _tuple(parts)
        if op in ("kind", "narrowed"):
            return (
                f"{'is_kind' if op == 'kind' else 'present'}({parts[0]}, {program.constant(data)})"
            )
        if op in ("read", "fire"):
            return f"{op}(g, {parts[0]}, {program.link(data)}, {_tuple(parts[1:])})"
        if op in ("formula", "call"):
            arguments = _tuple(parts[1:]) if op == "call" else ", ".join(parts[1:])
            return f"{program.function(data.routine)}(g, {parts[0]}, this, {arguments})"
        return self._variable(op, data, parts)

    def _variable(self, op: str, spec: VariableSpec, parts: list[str]) -> str:
        program = self.program
        variable = program.link(spec)
        owner = parts[-1] + _OWNER_KEYS.get(spec.per, "") if spec.per else "None"
        if op == "assign":
            value = (
                f"detach({_paid(spec, parts[0])})" if spec.type.name in _OWNER_KEYS else parts[0]
            )
            return f"assign(g, this, {program.constant(variable)}, {owner}, {value})"
        if op == "pile":
            if spec.per == "walker":
                piles = tuple(Pile(variable, seat) for seat in range(limits.PLAYERS))
                return f"{program.constant(piles)}[{owner}]"
            if spec.per:
                return f"Pile({program.constant(variable)}, {owner})"
            return program.constant(Pile(variable))
        value = f"g.variables[{variable.index}]"
        if spec.per:
            value += f".get({owner}, {program.constant(variable.default)})"
        return f"attach(g, {_paid(spec, value)})" if spec.type.name in _OWNER_KEYS else value

    def _each(self, term: Term, span: Span) -> str:
        (mode, local), (source, test, result) = term.data, term.parts
        before, step, after = _GATHER[mode]
        inner = (*test.walk(), *result.walk())
        charge = spend(f"len(items) * {weight(inner)}", 1, span)
        lines: list[Line] = [
            (1, f"items = {self.code(source, span)}", span),
            *charge,
            (1, before, span),
            (1, f"for {local.slot} in items:", span),
            (2, f"if {self.code(test, span)}:", span),
            (3, step.format(self.code(result, span)), span),
            (1, f"return {after}", span),
        ]
        return self._outline(term, lines, span)

    def _outline(self, term: Term, body: list[Line], span: Span) -> str:
        call = f"{self.program.fresh('e')}({', '.join(_free_slots(term))})"
        self.program.write([(0, f"def {call}:", span), *body], self.rule)
        return call


def _paid(spec: VariableSpec, value: str) -> str:
    return f"converted(g, {value})" if spec.type.is_many else value


def _tuple(parts: list[str]) -> str:
    return "(" + "".join(f"{part}, " for part in parts) + ")"
