"""Checking tests written in the card language.

A checked test is a block that never pauses. Its steps are calls on its one parameter, the running
test, which plays them through the engine.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from functools import partial
from typing import NamedTuple, NoReturn

from barkrules.checker import calls
from barkrules.checker.card_tests.given import Given
from barkrules.checker.card_tests.option_names import OptionNames
from barkrules.checker.catalogue import Catalogue
from barkrules.checker.expressions import sides, typed
from barkrules.checker.names import nodes_in
from barkrules.checker.passes import check_packs
from barkrules.checker.program import (
    BAD,
    If,
    Local,
    Routine,
    Run,
    Set,
    Step,
    Term,
    applied,
    const,
    seated,
    use,
)
from barkrules.checker.scope import Context, Scope
from barkrules.checker.statements import Statements
from barkrules.diagnostics import Span
from barkrules.syntax import tree
from barkrules.syntax.printer import show
from barkrules.vocabulary import primitives
from barkrules.vocabulary.testing import OPTION_STEPS, PROBES, SHORTCUTS, TEST_FUNCTIONS
from barkrules.vocabulary.types import BOOL, INT, TEXT, WALKER, Type
from barkrules.vocabulary.words import VERBS, Function

_COMPARISONS = ("==", "!=", "<", "<=", ">", ">=", "in", "not in")
_STEPS = {**OPTION_STEPS, **{name: (step,) for name, step in SHORTCUTS.items()}}


class CheckedTest(NamedTuple):
    name: str
    pack: str
    catalogue: Catalogue
    """The test's pack and those that it needs, and no other."""
    players: int
    seed: int
    routine: Routine
    expects: bool
    """Whether it has an `expect`, without which it proves nothing."""


def check_tests(catalogue: Catalogue, pack_ids: Collection[str]) -> list[CheckedTest]:
    """The tests of some packs, in the order of their files. Mistakes join the findings."""
    checked = []
    for pack in catalogue.packs.values():
        tests = [node for node in pack.declarations if isinstance(node, tree.Test)]
        if tests and pack.id in pack_ids:
            own = alone(catalogue, pack.id)
            names = OptionNames(own)
            checked += [_TestChecker(own, pack.id, names).check(test) for test in tests]
    return checked


def alone(catalogue: Catalogue, pack: str) -> Catalogue:
    """A pack with only those that it needs, so that no other can change what its tests mean."""
    needed = [each for each in catalogue.packs.values() if each.id in catalogue.sees[pack]]
    is_whole = len(needed) == len(catalogue.packs)
    return catalogue if is_whole else check_packs(needed, catalogue.findings)


def _no_effects(scope: Scope, node: tree.Lasting) -> NoReturn:
    raise AssertionError("`lasting` is refused before its rules are read")


class _TestChecker(Statements):
    def __init__(self, catalogue: Catalogue, pack: str, names: OptionNames) -> None:
        super().__init__(_no_effects)
        self._names = names
        self._context = context = Context(catalogue, pack, f"{pack}:test")
        context.functions = {
            **{name: partial(self._function, each) for name, each in TEST_FUNCTIONS.items()},
            **dict.fromkeys(PROBES, self._probe),
            **dict.fromkeys(_STEPS, self._misplaced),
        }
        self._running = Local("the test", Type("test"), f"v{context.number('local')}")
        self._ignored = Local("nothing", BOOL, f"v{context.number('local')}")
        self._test = use(self._running)

    def check(self, test: tree.Test) -> CheckedTest:
        scope, body = Scope.of_rule(self._context, None), test.body
        first = body[0] if body and isinstance(body[0], tree.Given) else None
        given = Given(scope, self._test, self._names, first.body if first else ())
        steps: list[Step] = [
            Set(test.span, scope.bind(f"walker_{seat + 1}", WALKER), seated(seat))
            for seat in range(given.players)
        ]
        for _, word, term in given.facts(test):
            steps += self._mark(word.span, word.text), self._do(word.span, term)
        steps += self.block(scope, body[1:] if first else body)
        key, parameters = self._context.key, (self._running,)
        routine = Routine("block", key, None, test.span, parameters, body=tuple(steps))
        pack, catalogue = self._context.pack, self._context.catalogue
        expects = any(isinstance(node, tree.Expect) for node in nodes_in(body))
        return CheckedTest(test.name, pack, catalogue, given.players, given.seed, routine, expects)

    def _do(self, span: Span, term: Term) -> Set:
        return Set(span, self._ignored, term)

    def _call(self, span: Span, method: str, *parts: Term) -> Set:
        return self._do(span, applied(primitives.of_test(method), BOOL, self._test, *parts))

    def _mark(self, span: Span, text: str) -> Set:
        return self._call(span, "mark", const(span.line, INT), const(text, TEXT))

    def statement(self, scope: Scope, node: tree.Statement) -> Iterator[Step]:
        span = node.span
        if isinstance(node, tree.Given):
            scope.fail("B403", span, "a test has one `given`, at its start")
        elif isinstance(node, (tree.Choose, tree.Menu, tree.Lasting)):
            scope.fail("B403", span, "this belongs on a card; a test answers a choice with `pick`")
        elif isinstance(node, tree.Call) and (step := self._step(scope, node)):
            yield from (self._mark(span, show(node)), self._do(span, step))
        else:
            yield from (self._mark(span, ""), self._call(span, "catch_up"))
            if isinstance(node, tree.Expect):
                yield from self._expect(scope, node.condition, span)
            else:
                yield from map(self._performed, super().statement(scope, node))

    def _performed(self, step: Step) -> Step:
        """A verb may ask a question of its own, so what was being decided waits meanwhile."""
        if not isinstance(step, Run):
            return step
        wants_result = const(step.into is not None, BOOL)
        waiting = applied(primitives.of_test("interrupt"), BOOL, self._test)
        parts = self._test, waiting, step.term, wants_result
        term = applied(primitives.of_test("resume"), step.term.type, *parts)
        return Set(step.span, step.into or self._ignored, term)

    def _expect(self, scope: Scope, node: tree.Expr, span: Span) -> Iterator[Step]:
        if isinstance(node, tree.Operation) and node.operator == "and":
            for part in node.operands:
                yield from self._expect(scope, part, span)
            return
        test = typed(scope, node, BOOL)
        shown: list[Term] = []
        if test is not BAD and isinstance(node, tree.Operation) and node.operator in _COMPARISONS:
            for operand, side in zip(node.operands, sides(scope, node), strict=True):
                if side.op != "const":
                    shown += const(show(operand), TEXT), side
        values = Term("list", Type("text", "list"), tuple(shown))
        failure = self._call(span, "disappoint", const(show(node), TEXT), values)
        yield If(span, test, (), (failure,))
        scope.learn(test)

    def _overload(self, scope: Scope, node: tree.Expr) -> tuple[tree.Word, Function] | None:
        """The step that a call means. With other arguments it is the verb or def of that name."""
        if not (isinstance(node, tree.Call) and isinstance(node.function, tree.Word)):
            return None
        word, count = node.function, len(node.arguments)
        if word.text not in _STEPS:
            return None
        step = min(_STEPS[word.text], key=lambda each: abs(len(each.parameters) - count))
        others = [len(verb.parameters) for verb in VERBS.get(word.text, ())] + [
            len(entry.thing.parameters)
            for entry in self._context.catalogue.visible(word.text, self._context.pack, "def")
        ]
        return None if len(step.parameters) != count and count in others else (word, step)

    def _arguments(
        self, scope: Scope, word: tree.Word, entry: Function, nodes: Sequence[tree.Expr]
    ) -> tuple[Term, ...]:
        if len(nodes) != len(entry.parameters):
            types = dict.fromkeys(entry.parameters, INT)
            return tuple(calls.check_arguments(scope, word, types, nodes)[0])
        pairs = zip(nodes, entry.parameters.values(), strict=True)
        return tuple(self._names.argument(scope, *pair) for pair in pairs)

    def _step(self, scope: Scope, node: tree.Call) -> Term | None:
        found = self._overload(scope, node)
        if found is None:
            return None
        word, step = found
        parts = self._arguments(scope, word, step, node.arguments)
        if word.text in OPTION_STEPS:
            return applied(
                primitives.of_test("play"), BOOL, self._test, const(word.text, TEXT), *parts
            )
        return applied(primitives.of_test(word.text), BOOL, self._test, *parts)

    def _misplaced(self, scope: Scope, node: tree.Call) -> Term | None:
        if not self._overload(scope, node):
            return None
        message = "a step stands on a line of its own; ask about one with `offered(...)`"
        return scope.fail("B401", node.function.span, message)

    def _function(self, entry: Function, scope: Scope, node: tree.Call) -> Term:
        assert isinstance(node.function, tree.Word)
        assert entry.result
        parts = self._arguments(scope, node.function, entry, node.arguments)
        return applied(
            primitives.of_test(node.function.text), Type.parse(entry.result), self._test, *parts
        )

    def _probe(self, scope: Scope, node: tree.Call) -> Term:
        assert isinstance(node.function, tree.Word)
        context, name = scope.context, node.function.text
        step = node.arguments[0] if len(node.arguments) == 1 else None
        if not (isinstance(step, tree.Call) and isinstance(step.function, tree.Word)):
            return scope.fail("B304", node.function.span, f"this is written `{name}(step(...))`")
        word = step.function
        if word.text not in OPTION_STEPS:
            message = f"`{word.text}` is no step that plays an option"
            context.catalogue.unknown("B207", word, context.pack, message, OPTION_STEPS)
            return BAD
        count = len(step.arguments)
        entry = min(OPTION_STEPS[word.text], key=lambda each: abs(len(each.parameters) - count))
        parts = self._arguments(scope, word, entry, step.arguments)
        offered = applied(
            primitives.of_test("offers"), BOOL, self._test, const(word.text, TEXT), *parts
        )
        return offered if name == "offered" else Term("not", BOOL, (offered,))
