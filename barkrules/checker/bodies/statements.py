"""Checking the statements of `on`, `do` and `def` blocks."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterator
from dataclasses import replace
from typing import TypeGuard

from barkrules.checker.bodies import calls, loops
from barkrules.checker.bodies.copies import names_copies, one_copy
from barkrules.checker.bodies.expressions import arithmetic, expression, place, typed
from barkrules.checker.bodies.keeping import beginning, needs_no_walker
from barkrules.checker.bodies.names import FIRST_SEAT, nodes_in
from barkrules.checker.bodies.questions import (
    choose,
    choose_in_braces,
    has_picks,
    is_keyword,
    may,
    menu,
)
from barkrules.checker.bodies.shorthands import gains
from barkrules.checker.bodies.typing_rules import as_list, as_value, common, doubt_bounds, fit
from barkrules.checker.bodies.volunteers import ask_round, goes_round
from barkrules.checker.bounds import STEP_SIZE, TOO_LARGE
from barkrules.checker.program import (
    BAD,
    TRUE,
    UNKNOWN,
    CardSpec,
    For,
    If,
    Local,
    Run,
    Set,
    Step,
    Steps,
    Term,
    all_of,
    applied,
    const,
    ends_block,
    use,
)
from barkrules.checker.scope import Scope
from barkrules.diagnostics import Span
from barkrules.syntax import tree
from barkrules.vocabulary import limits, primitives
from barkrules.vocabulary.hooks import SPENDABLE
from barkrules.vocabulary.leads import FOR_ASSIGNMENTS
from barkrules.vocabulary.types import BOOL, CARD, INT, NOTHING, STARS, TEXT, WALKER, Type

_BOUNDS = {f"walker.{each}": (0, limits.NUMBER) for each in SPENDABLE} | {
    "walker.stars": (0, STARS)
}
_UNITS = {"turn": "turn", "turns": "turn", "round": "round", "rounds": "round"}
_GOES_ON = "whether the loop goes on"
_AGAIN = "whether to go round again"


class Statements:
    def __init__(self, check_effect: Callable[[Scope, tree.Lasting], CardSpec]) -> None:
        self._check_effect = check_effect
        self._inferred: dict[Span | None, Type] = {}
        """The types of locals that start as `[]` or `none`, by where they are declared."""
        self._rehearsing = False
        self._picks = 0
        self._room = limits.PROGRAM_SIZE
        """A short statement can stand for many steps, so checking stops once they are too many."""

    def block(self, scope: Scope, block: tree.Block) -> Steps:
        inner = scope.inner()
        steps: list[Step] = []
        block = _with_last_choice_open(block)
        for at, statement in enumerate(block):
            if self._room < 0:
                break
            if (
                isinstance(statement, tree.Choose)
                and (statement.otherwise or goes_round(statement))
                and statement.then is None
            ):
                rest = self._rest(inner, statement, (replace(statement, then=block[at + 1 :]),))
                return (*steps, *rest)
            if _is_open(statement) and statement.name.span not in self._inferred:
                self._infer(inner, block[at:])
            if steps and ends_block(steps[-1]):
                inner.doubt(statement.span, "nothing runs after `return` or `cancel()`")
            more = tuple(self.statement(inner, statement))
            steps += more
            if not self._rehearsing and self._room >= 0:
                self._room -= STEP_SIZE * len(more)
                if self._room < 0:
                    inner.fail("B506", statement.span, TOO_LARGE)
            if _is_bare_choice(statement) and (test := has_picks(inner, statement)):
                rest = self._rest(inner, statement, block[at + 1 :])
                return (*steps, If(statement.span, test, rest))
            goes_on = inner.lookup(_GOES_ON)
            if goes_on and block[at + 1 :] and _breaks(statement):
                if isinstance(statement, tree.Break):
                    inner.doubt(block[at + 1].span, "nothing runs after `break`")
                rest = self._rest(inner, statement, block[at + 1 :])
                return (*steps, If(statement.span, use(goes_on), rest))
        return tuple(steps)

    def _rest(self, scope: Scope, node: tree.Statement, rest: tree.Block) -> Steps:
        """What follows a `may choose N` or a `break` is nested in it, though no braces say so."""
        if self._picks >= limits.NESTING:
            message = (
                f"at most {limits.NESTING} of `may choose N` and `break` can follow one another"
            )
            scope.fail("B506", node.span, message)
            return ()
        self._picks += 1
        steps = self.block(scope, rest)
        self._picks -= 1
        return steps

    def _infer(self, scope: Scope, rest: tree.Block) -> None:
        """A local that starts empty takes its type from what later statements give it."""
        if self._rehearsing:
            return
        context, trial = scope.context, scope.inner()
        counts, self._rehearsing = context.counts.copy(), True
        with context.catalogue.rehearsal():
            for statement in rest:
                tuple(self.statement(trial, statement))
        context.counts, self._rehearsing = counts, False

    def statement(self, scope: Scope, node: tree.Statement) -> Iterator[Step]:
        if isinstance(node, tree.Let):
            yield from self._let(scope, node)
        elif isinstance(node, tree.Assign):
            yield from self._assign(scope, node)
        elif isinstance(node, tree.Call) and calls.is_gain(scope, node):
            yield from self.block(scope, gains(scope, node))
        elif isinstance(node, tree.Call):
            term = calls.call(scope, (yield from _verbs_in_arguments(scope, node)))
            if term.type != UNKNOWN and not calls.is_effect(scope, node):
                scope.fail("B402", node.function.span, "this works something out, but does nothing")
            yield Run(node.span, term)
        elif isinstance(node, tree.If):
            test = typed(scope, (yield from _verbs_first(scope, node.condition)), BOOL)
            then = self.block(scope.inner(test), node.then)
            yield If(node.span, test, then, self.block(scope.inner(test, False), node.otherwise))
        elif isinstance(node, tree.For):
            yield from self._for(scope, node)
        elif isinstance(node, tree.While):
            yield from self._while(scope, node)
        elif isinstance(node, tree.Break):
            if goes_on := scope.lookup(_GOES_ON):
                yield Set(node.span, goes_on, const(False, BOOL))
            else:
                scope.fail("B403", node.span, "`break` belongs in a `for` or a `while`")
        elif goes_round(node):
            yield from ask_round(scope, node, self.block)
        elif isinstance(node, tree.Choose):
            source = yield from _verbs_first(scope, node.source)
            if node.then is None:
                yield from choose(scope, replace(node, source=source))
            else:
                yield from choose_in_braces(scope, replace(node, source=source), self.block)
        elif isinstance(node, tree.Menu):
            yield from menu(scope, node, self.block)
        elif isinstance(node, tree.May):
            yield may(scope, node, self.block)
        elif isinstance(node, tree.Return):
            yield from _return(scope, node)
        elif isinstance(node, tree.Lasting):
            yield from () if self._rehearsing else self._lasting(scope, node)
        elif isinstance(node, tree.Once):
            scope.fail("B403", node.span, "`once` opens a trigger, or is a part of an `offer`")
        else:
            scope.fail("B403", node.span, "`given` and `expect` belong in a `test`")

    def _for(self, scope: Scope, node: tree.For) -> Iterator[Step]:
        source = yield from _verbs_first(scope, node.source)
        inner, local, items, where = loops.over(scope, node.name, source, node.condition)
        if _breaks(node.body):
            goes_on = inner.bind(_GOES_ON, BOOL)
            where = all_of(use(goes_on), where)
            yield Set(node.span, goes_on, const(True, BOOL))
        body = self.block(inner, node.body)
        yield For(node.span, local, items, (If(node.span, where, body),) if where else body)

    def _while(self, scope: Scope, node: tree.While) -> Iterator[Step]:
        """Only reaching its last line goes round again, so a `choose` with no pick ends it."""
        span, outer = node.span, scope.inner()
        again = outer.bind(_AGAIN, BOOL, assignable=True)
        ends = tree.Literal(0, span), tree.Literal(limits.REPEATS, span)
        inner, count, passes, _ = loops.over(
            outer, tree.Word("the pass", span), tree.Operation("..", ends, span), None
        )
        goes_on = inner.bind(_GOES_ON, BOOL)
        repeat = tree.Assign(tree.Word(_AGAIN, span), "=", tree.Literal(True, span), span)
        once = self.block(inner, (tree.If(node.condition, (*node.body, repeat), (), span),))
        each = If(span, use(again), (Set(span, again, const(False, BOOL)), *once))
        yield from (Set(span, again, TRUE), Set(span, goes_on, TRUE))
        yield For(span, count, passes, (each,))
        yield If(span, use(again), (Run(span, applied(primitives.ENDLESS, BOOL)),))

    def _let(self, scope: Scope, node: tree.Let) -> Iterator[Step]:
        context = scope.context
        declared = context.catalogue.type_of(node.type, context.pack) if node.type else None
        value = yield from _verbs_first(scope, node.value)
        term = typed(scope, value, declared) if declared else expression(scope, value)
        is_id, term = names_copies(term), one_copy(scope, term)
        type_ = declared or term.type
        if type_.name == NOTHING and self._rehearsing:
            self._inferred[node.name.span] = type_
        elif type_.name == NOTHING:
            type_ = self._inferred.get(node.name.span, type_)
        if type_.name == NOTHING and not self._rehearsing:
            example = "[dog]" if type_.is_many else "dog?"
            message = f"say what this will hold, as in `let {node.name.text}: {example} = ...`"
            type_ = scope.fail("B307", node.name.span, message).type
        elif type_.shape == "deck":
            type_ = scope.fail("B301", value.span, "a deck is used by its own name").type
        local = loops.bind(scope, node.name, type_, True)
        local.is_one_copy = is_id
        yield Set(node.span, local, term)

    def _assign(self, scope: Scope, node: tree.Assign) -> Iterator[Step]:
        target = BAD
        if isinstance(node.target, (tree.Word, tree.Attribute)):
            target = place(scope, node.target)
        else:
            scope.fail("B404", node.target.span, "only a variable or a field can be changed")
        if target.op == "each" and isinstance(node.target, tree.Attribute):
            yield from self._assign_each(scope, node, target.parts[0], node.target.name)
            return
        if target.type != UNKNOWN and (why := _why_fixed(target, node.target)):
            target = scope.fail("B404", node.target.span, why)
        source = yield from _verbs_first(scope, node.value)
        if self._rehearsing and target.op == "local" and target.data.span in self._inferred:
            self._widen(scope, target.data, node, source)
            return
        if node.operator == "=":
            value = typed(scope, source, target.type)
            if target.op == "primitive" and (bounds := _BOUNDS.get(target.data.name)):
                doubt_bounds(scope, source.span, target.data.name, value, bounds)
        else:
            change = tree.Operation(node.operator[0], (node.target, source), node.span)
            value = arithmetic(scope, scope.narrow(target), change, target.type)
            value = fit(scope, value, target.type, source.span)
        value = one_copy(scope, value)
        if target.type.shape == "optional":
            scope.assigned(target, value)
        if target.op == "local":
            yield Set(node.span, target.data, value)
        elif target.type != UNKNOWN:
            yield Run(node.span, assignment(target, value))

    def _assign_each(
        self, scope: Scope, node: tree.Assign, items: Term, field: tree.Word
    ) -> Iterator[Step]:
        """`others.tips -= 1` changes each of them, by a value that is worked out once."""
        inner, value = scope.inner(), node.value
        if not _is_plain(value):
            name = tree.Word("the value", value.span)
            yield from self._let(inner, tree.Let(name, None, value, node.span))
            value = name
        item = inner.bind(loops.EACH_ITEM, items.type.item)
        item.names_copies = names_copies(items)
        target = tree.Attribute(tree.Word(item.name, node.target.span), field, node.target.span)
        change = self._assign(inner, replace(node, target=target, value=value))
        yield For(node.span, item, items, tuple(change))

    def _widen(self, scope: Scope, local: Local, node: tree.Assign, source: tree.Expr) -> None:
        given = expression(scope, source)
        both = common(scope, local.type, (as_list(given) if local.type.is_many else given).type)
        if both and both != UNKNOWN and node.operator != "-=":
            local.type = self._inferred[local.span] = both

    def _lasting(self, scope: Scope, node: tree.Lasting) -> Iterator[Step]:
        context, amount = scope.context, node.amount
        unit = _UNITS.get(node.unit.text) if node.unit else "game"
        if node.unit and unit is None:
            message = f"an effect lasts `turns` or `rounds`, not `{node.unit.text}`"
            context.catalogue.unknown("B205", node.unit, context.pack, message, _UNITS)
        if node.is_next:
            unit = f"next {unit}"
        elif isinstance(amount, tree.Word) and is_keyword(scope, amount, "next"):
            amount, unit = None, f"next {unit}"
        elif isinstance(amount, tree.Word) and amount.text == "this":
            scope.fail("B301", amount.span, f"`lasting` counts from this {unit}", "1")
            amount = None
        count = typed(scope, amount, INT) if amount else const(1, INT)
        effect = self._check_effect(scope, node)
        walker = _under(scope, node, effect, str(unit))
        parts = walker, const(effect, CARD), const(unit, TEXT), count
        yield from beginning(scope, effect, applied(primitives.BEGIN_EFFECT, BOOL, *parts))


def _under(scope: Scope, node: tree.Lasting, effect: CardSpec, unit: str) -> Term:
    """Who comes under an effect. One for the whole table is kept with the first seat."""
    if node.walker:
        return typed(scope, node.walker, WALKER)
    context, walker = scope.context, scope.lookup("walker")
    has_none = (context.no_walker or context.is_table_wide) and walker and walker.slot == "w"
    if has_none and "turn" not in unit and needs_no_walker(effect):
        return FIRST_SEAT
    return scope.walker(
        node.span, "or count in rounds and write `anyone` in the rules of `lasting`"
    )


def _is_plain(node: tree.Expr) -> bool:
    """Whether it has nothing to work out. Such a value may need its field to give it a type."""
    if isinstance(node, tree.Operation) and node.operator == "list":
        return all(map(_is_plain, node.operands))
    return isinstance(node, (tree.Word, tree.Literal))


def _is_bare_choice(node: tree.Statement) -> TypeGuard[tree.Choose]:
    return isinstance(node, tree.Choose) and node.then is None


def _with_last_choice_open(block: tree.Block) -> tree.Block:
    """The braces of a `choose` that nothing follows change nothing."""
    match block:
        case (*before, tree.Choose(then=tuple(then), otherwise=()) as last) if not goes_round(last):
            return (*before, replace(last, then=None), *then)
    return block


def _breaks(text: tree.Statement | tree.Block) -> bool:
    return any(isinstance(node, tree.Break) for node in nodes_in(text))


def _return(scope: Scope, node: tree.Return) -> Iterator[Step]:
    if node.value is None:
        scope.context.exits.append(node.span)
        yield Run(node.span, applied(primitives.RETURN, BOOL, TRUE))
        return
    value = one_copy(scope, expression(scope, (yield from _verbs_first(scope, node.value))))
    if scope.context.definition is None:
        scope.fail("B403", node.span, "`return` with a value belongs in a `def`")
    scope.context.results.append((value, node.value.span))
    yield Run(node.span, applied(primitives.RETURN, BOOL, value))


def _verbs_first(scope: Scope, node: tree.Expr) -> Generator[Step, None, tree.Expr]:
    """Run the verbs in an expression, each into a local that then stands for it.

    Those that might be skipped or repeated, as after `and` or in a `where`, are left to be refused.
    """
    if isinstance(node, tree.Attribute):
        return replace(node, owner=(yield from _verbs_first(scope, node.owner)))
    if isinstance(node, tree.Named):
        return replace(node, value=(yield from _verbs_first(scope, node.value)))
    if isinstance(node, tree.Operation):
        sure = 1 if node.operator in ("and", "or", "if") else len(node.operands)
        operands = yield from _verbs_in_each(scope, node.operands[:sure])
        return replace(node, operands=operands + node.operands[sure:])
    if not isinstance(node, tree.Call):
        return node
    node = yield from _verbs_in_arguments(scope, node)
    if not calls.is_effect(scope, node):
        return node
    term = calls.call(scope, node)
    if term.type == calls.NO_RESULT:
        term = scope.fail("B301", node.function.span, "this does something, but has no result")
    local = scope.bind("the result", term.type)
    local.names_copies = names_copies(term)
    scope.locals[f"the result {local.slot}"] = local
    yield Run(node.span, term, local)
    return tree.Word(f"the result {local.slot}", node.span)


def _verbs_in_each(
    scope: Scope, nodes: tuple[tree.Expr, ...]
) -> Generator[Step, None, tuple[tree.Expr, ...]]:
    done = []
    for node in nodes:
        done.append((yield from _verbs_first(scope, node)))
    return tuple(done)


def _verbs_in_arguments(scope: Scope, node: tree.Call) -> Generator[Step, None, tree.Call]:
    if isinstance(node.function, tree.Word) and node.function.text in scope.context.functions:
        return node
    return replace(node, arguments=(yield from _verbs_in_each(scope, node.arguments)))


def _is_open(node: tree.Statement) -> TypeGuard[tree.Let]:
    """Whether it is `let name = []` or `let name = none`."""
    match node:
        case tree.Let(type=None, value=tree.Literal(None) | tree.Operation("list", ())):
            return True
    return False


def _why_fixed(target: Term, node: tree.Expr) -> str | None:
    if target.op == "local":
        is_free = target.data.assignable
        return None if is_free else f"`{target.data.name}` cannot be changed; copy it with `let`"
    if target.type.shape in ("pile", "deck"):
        return "cards enter and leave a pile through verbs such as `move`, `draw` and `discard`"
    if target.op == "variable":
        return "a setting is fixed for the whole game" if target.data.form == "setting" else None
    if target.op == "read":
        return "a value is changed with `modify`; inside `on` or `do`, use `lasting 1 turn { ... }`"
    if target.op == "primitive" and target.data.setter:
        return None
    field = node.name.text if isinstance(node, tree.Attribute) else getattr(node, "text", "")
    whole = target.data.name if target.op == "primitive" else field
    advice = FOR_ASSIGNMENTS.get(whole) or FOR_ASSIGNMENTS.get(
        field, "keep what changes in a `var`"
    )
    return f"this can be read, but not changed; {advice}"


def assignment(target: Term, value: Term) -> Term:
    if target.op == "variable":
        return Term("assign", BOOL, (as_value(value), *target.parts), target.data)
    return applied(target.data.setter, BOOL, *target.parts, value)
