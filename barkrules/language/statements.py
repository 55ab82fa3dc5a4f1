"""Checking the statements of `on`, `do` and `def` blocks."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from barkrules.language import calls, syntax
from barkrules.language.catalogue import title
from barkrules.language.checked import (
    BAD,
    UNKNOWN,
    CardSpec,
    ChoiceSpec,
    Choose,
    For,
    If,
    Local,
    Run,
    Set,
    Step,
    Steps,
    Term,
    code,
    const,
    use,
)
from barkrules.language.expressions import arithmetic, condition, expression, place, typed
from barkrules.language.scope import Scope
from barkrules.language.typing_rules import as_value, fit
from barkrules.vocabulary.types import BOOL, CARD, INT, NOTHING, TEXT, WALKER, Type

_CHOICE = Type("choice")
_UNITS = {"turn": "turn", "turns": "turn", "round": "round", "rounds": "round"}


class Statements:
    def __init__(self, check_effect: Callable[[Scope, syntax.Lasting], CardSpec]) -> None:
        self._check_effect = check_effect

    def block(self, scope: Scope, block: syntax.Block) -> Steps:
        inner = scope.inner()
        return tuple(step for statement in block for step in self.statement(inner, statement))

    def statement(self, scope: Scope, node: syntax.Statement) -> Iterator[Step]:
        if isinstance(node, syntax.Let):
            yield from self._let(scope, node)
        elif isinstance(node, syntax.Assign):
            yield from self._assign(scope, node)
        elif isinstance(node, syntax.Call):
            term = calls.call(scope, node)
            if term is not BAD and not calls.is_effect(scope, node):
                scope.fail("B402", node.function.span, "this works something out, but does nothing")
            yield Run(node.span, term)
        elif isinstance(node, syntax.If):
            test = typed(scope, node.condition, BOOL)
            then = self.block(scope.inner(test), node.then)
            yield If(node.span, test, then, self.block(scope.inner(test, False), node.otherwise))
        elif isinstance(node, syntax.For):
            inner, local, items, where = calls.over(scope, node.name, node.source, node.condition)
            body = self.block(inner, node.body)
            yield For(node.span, local, items, (If(node.span, where, body),) if where else body)
        elif isinstance(node, syntax.Choose):
            yield self._choose(scope, node)
        elif isinstance(node, syntax.Menu):
            yield self._menu(scope, node)
        elif isinstance(node, syntax.Lasting):
            yield self._lasting(scope, node)
        else:
            scope.fail("B403", node.span, "`given` and `expect` belong in a `test`")

    def _result(self, scope: Scope, node: syntax.Expr) -> tuple[Steps, syntax.Expr]:
        """A verb runs first, into a local of its own that then stands for it."""
        if not (isinstance(node, syntax.Call) and calls.is_effect(scope, node)):
            return (), node
        term = calls.call(scope, node)
        if term.type == calls.NO_RESULT:
            term = scope.fail("B301", node.function.span, "this does something, but has no result")
        local = scope.bind("the result", term.type)
        return (Run(node.span, term, local),), syntax.Word(local.name, node.span)

    def _let(self, scope: Scope, node: syntax.Let) -> Iterator[Step]:
        context = scope.context
        declared = context.catalogue.type_of(node.type, context.pack) if node.type else None
        first, value = self._result(scope, node.value)
        yield from first
        term = typed(scope, value, declared) if declared else expression(scope, value)
        if not declared and term.type.name == NOTHING:
            example = "[dog]" if term.type.is_many else "dog?"
            message = f"say what this will hold, as in `let {node.name.text}: {example} = ...`"
            term = scope.fail("B307", node.name.span, message)
        yield Set(node.span, calls.bind(scope, node.name, declared or term.type, True), term)

    def _assign(self, scope: Scope, node: syntax.Assign) -> Iterator[Step]:
        target = BAD
        if isinstance(node.target, (syntax.Word, syntax.Attribute)):
            target = place(scope, node.target)
        else:
            scope.fail("B404", node.target.span, "only a variable or a field can be changed")
        if target.type != UNKNOWN and (why := _why_fixed(target)):
            target = scope.fail("B404", node.target.span, why)
        first, source = self._result(scope, node.value)
        yield from first
        if node.operator == "=":
            value = typed(scope, source, target.type)
        else:
            change = syntax.Operation(node.operator[0], (node.target, source), node.span)
            value = arithmetic(scope, scope.narrow(target), change, target.type)
            value = fit(scope, value, target.type, source.span)
        if target.op == "local":
            yield Set(node.span, target.data, value)
        elif target.type != UNKNOWN:
            yield Run(node.span, assignment(target, value))

    def _chooser(self, scope: Scope, node: syntax.Choose | syntax.Menu) -> Term:
        by = node.asking.by
        return typed(scope, by, WALKER) if by else scope.walker(node.span)

    def _choose(self, scope: Scope, node: syntax.Choose) -> Step:
        _, local, items, where = calls.over(scope, node.name, node.source, node.condition)
        if where:
            items = calls.gather("list", items.type, local, items, where, use(local))
        by = self._chooser(scope, node)
        scope.locals[local.name] = local
        scope.facts = scope.inner(where).facts
        return Choose(node.span, local, items, by, node.asking.prompt, node.asking.may)

    def _menu(self, scope: Scope, node: syntax.Menu) -> Step:
        context = scope.context
        prefix = f"{context.key}/{context.number('menu')}"
        local = Local("the option", _CHOICE, f"v{context.number('local')}")
        candidates: dict[str, Term] = {}
        branches: list[Step] = []
        for option in node.options:
            word = option.name.text
            if word in candidates:
                scope.fail("B201", option.name.span, f"this choice has two options `{word}`")
            choice = const(
                ChoiceSpec(f"{prefix}/{word}", word, option.label or title(word)), _CHOICE
            )
            test = condition(scope, option.condition)
            candidates[word] = (
                code("({0} if {1} else None)", _CHOICE, choice, test) if test else choice
            )
            picked = code("({0} is {1})", BOOL, use(local), choice)
            branches.append(
                If(option.name.span, picked, self.block(scope.inner(test), option.body))
            )
        many = _CHOICE._replace(shape="list")
        items = code(
            "tuple(filter(None, {0}))", many, Term("list", many, tuple(candidates.values()))
        )
        by, asking = self._chooser(scope, node), node.asking
        ask = Choose(node.span, local, items, by, asking.prompt, asking.may)
        # Its own braces are the innermost, so with no pick the block around it goes on.
        return If(node.span, const(True, BOOL), (ask, *branches))

    def _lasting(self, scope: Scope, node: syntax.Lasting) -> Step:
        context = scope.context
        amount = typed(scope, node.amount, INT) if node.amount else const(1, INT)
        if node.unit and node.unit.text not in _UNITS:
            message = f"an effect lasts `turns` or `rounds`, not `{node.unit.text}`"
            context.catalogue.unknown("B205", node.unit, context.pack, message, _UNITS)
        unit = const(_UNITS.get(node.unit.text) if node.unit else "game", TEXT)
        parts = scope.walker(node.span), const(self._check_effect(scope, node), CARD), unit, amount
        return Run(node.span, code("begin_effect(g, this, {0}, {1}, {2}, {3})", BOOL, *parts))


def _why_fixed(target: Term) -> str | None:
    if target.op == "local":
        is_free = target.data.assignable
        return None if is_free else f"`{target.data.name}` cannot be changed; copy it with `let`"
    if target.type.shape in ("pile", "deck"):
        return "cards enter and leave a pile through verbs such as `move`, `draw` and `discard`"
    if target.op == "variable":
        return "a setting is fixed for the whole game" if target.data.form == "setting" else None
    if target.op == "read":
        return "a value is changed with `modify`; inside `on` or `do`, use `lasting 1 turn { ... }`"
    return (
        None if target.op == "code" and target.data.assign else "this can be read, but not changed"
    )


def assignment(target: Term, value: Term) -> Term:
    if target.op == "variable":
        return Term("assign", BOOL, (as_value(value), *target.parts), target.data)
    owner = target.parts or (const(None, BOOL),)
    return code(target.data.assign, BOOL, owner[0], value)
