"""Checking tests written in the card language.

A checked test is a block that never pauses. Its steps are calls on its one parameter, the running
test, which plays them through the engine.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial
from typing import NamedTuple, NoReturn

from barkrules.checker.bodies import calls
from barkrules.checker.bodies.expressions import expression, is_bare, typed
from barkrules.checker.bodies.names import nodes_in
from barkrules.checker.bodies.statements import Statements
from barkrules.checker.bodies.typing_rules import as_list, fit
from barkrules.checker.card_tests.boxes import alone, with_made_up
from barkrules.checker.card_tests.evidence import evidence
from barkrules.checker.card_tests.given import Given
from barkrules.checker.card_tests.option_names import OptionNames
from barkrules.checker.catalogue import Catalogue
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
from barkrules.diagnostics import Span
from barkrules.syntax import tree
from barkrules.syntax.printer import show
from barkrules.vocabulary import primitives, testing
from barkrules.vocabulary.testing import (
    BEFORE_DEFS,
    OPTION_STEPS,
    PROBES,
    QUESTION_FUNCTIONS,
    STEPS,
    TEST_FUNCTIONS,
    WITNESS_FUNCTIONS,
)
from barkrules.vocabulary.types import BOOL, CARD, INT, TEXT, WALKER, Type
from barkrules.vocabulary.verbs import VERBS
from barkrules.vocabulary.words import Function

_CARDS = Type("card", "list")


class CheckedTest(NamedTuple):
    name: str
    pack: str
    catalogue: Catalogue
    """The test's pack, those that it needs and what it makes up, and no other."""
    players: int
    seed: int
    routine: Routine
    expects: bool
    """Whether it has an `expect`, without which it proves nothing."""
    words: frozenset[str]
    """Every name in its text."""


def check_tests(catalogue: Catalogue, pack_ids: Collection[str]) -> list[CheckedTest]:
    """The tests of some packs, in the order of their files. Mistakes join the findings."""
    checked: list[CheckedTest] = []
    for pack in catalogue.packs.values():
        tests = [node for node in pack.declarations if isinstance(node, tree.Test)]
        if tests and pack.id in pack_ids:
            checked += _check_pack(catalogue, pack.id, tests)
    return checked


def _check_pack(catalogue: Catalogue, pack: str, tests: list[tree.Test]) -> Iterator[CheckedTest]:
    own = alone(catalogue, pack)
    names = OptionNames(own)
    # Each test that makes something up has all the cards checked and compiled again.
    room = testing.CARDS_FOR_TESTS // len(own.cards)
    for test in tests:
        if not test.declarations:
            yield _TestChecker(own, pack, names).check(test, pack)
            continue
        room -= 1
        if room >= 0:
            wider, inner = with_made_up(catalogue, pack, test)
            yield _TestChecker(wider, inner, OptionNames(wider)).check(test, pack)
        elif room == -1:
            most = testing.CARDS_FOR_TESTS // len(own.cards)
            message = f"with {len(own.cards):,} cards, at most {most} tests can have a `with`"
            catalogue.findings.add("B501", test.span, message)


def _nearest(overloads: Sequence[Function], node: tree.Call) -> Function:
    return min(overloads, key=lambda each: abs(len(each.parameters) - len(node.arguments)))


def _calls(root: object, names: Collection[str]) -> bool:
    return any(
        isinstance(node, tree.Call)
        and isinstance(node.function, tree.Word)
        and node.function.text in names
        for node in nodes_in(root)
    )


def _no_effects(scope: Scope, node: tree.Lasting) -> NoReturn:
    raise AssertionError("`lasting` is refused before its rules are read")


class _TestChecker(Statements):
    def __init__(self, catalogue: Catalogue, pack: str, names: OptionNames) -> None:
        super().__init__(_no_effects)
        self._names = names
        self._context = context = Context(catalogue, pack, f"{pack}:test")
        functions: dict[str, Callable[[Scope, tree.Call], Term | None]] = {
            **{name: partial(self._function, each) for name, each in TEST_FUNCTIONS.items()},
            **dict.fromkeys(STEPS, self._misplaced),
        }
        context.functions = {
            name: function
            for name, function in functions.items()
            if name in BEFORE_DEFS or not catalogue.visible(name, pack, "def")
        } | dict.fromkeys(PROBES, self._probe)
        self._running = Local("the test", Type("test"), f"v{context.number('local')}")
        self._ignored = Local("nothing", BOOL, f"v{context.number('local')}")
        self._test = use(self._running)

    def check(self, test: tree.Test, pack: str) -> CheckedTest:
        scope, body = Scope.of_rule(self._context, None), test.body
        first = body[0] if body and isinstance(body[0], tree.Given) else None
        given = Given(scope, self._test, self._names, first.body if first else ())
        steps: list[Step] = [
            Set(test.span, scope.bind(f"walker_{seat + 1}", WALKER), seated(seat))
            for seat in range(given.players)
        ]
        for _, word, term in given.facts(test):
            steps += self._mark(word.span, word.text), self._do(word.span, term)
        steps.append(self._call(test.span, "begin"))
        steps += self.block(scope, body[1:] if first else body)
        key, parameters = self._context.key, (self._running,)
        routine = Routine("block", key, None, test.span, parameters, body=tuple(steps))
        nodes = list(nodes_in((body, test.declarations)))
        expects = any(isinstance(node, tree.Expect) for node in nodes)
        words = frozenset(
            node.text.rpartition(".")[2] for node in nodes if isinstance(node, tree.Word)
        )
        catalogue, players, seed = self._context.catalogue, given.players, given.seed
        return CheckedTest(test.name, pack, catalogue, players, seed, routine, expects, words)

    def _ask(self, method: str, type_: Type, *parts: Term) -> Term:
        return applied(primitives.of_test(method), type_, self._test, *parts)

    def _do(self, span: Span, term: Term) -> Set:
        return Set(span, self._ignored, term)

    def _call(self, span: Span, method: str, *parts: Term) -> Set:
        return self._do(span, self._ask(method, BOOL, *parts))

    def _mark(self, span: Span, text: str) -> Set:
        return self._call(span, "mark", const(span.line, INT), const(text, TEXT))

    def statement(self, scope: Scope, node: tree.Statement) -> Iterator[Step]:
        span = node.span
        if isinstance(node, tree.Given):
            scope.fail("B403", span, "a test has one `given`, at its start")
        elif isinstance(node, tree.Lasting):
            advice = 'give the test its own rule, as in `test "..." with { rule ID { } } { }`'
            scope.fail("B403", span, f"`lasting` belongs on a card; {advice}")
        elif isinstance(node, (tree.Choose, tree.Menu)):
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
        waiting = self._ask("interrupt", BOOL)
        term = self._ask("resume", step.term.type, waiting, step.term, wants_result)
        return Set(step.span, step.into or self._ignored, term)

    def _expect(self, scope: Scope, node: tree.Expr, span: Span) -> Iterator[Step]:
        if isinstance(node, tree.Operation) and node.operator == "and":
            for part in node.operands:
                yield from self._expect(scope, part, span)
            return
        test = typed(scope, node, BOOL)
        shown: list[Term] = []
        if not scope.context.catalogue.findings.failed:
            with scope.context.catalogue.rehearsal():
                for text, value in dict(evidence(scope, node)).items():
                    shown += const(text, TEXT), value
        values = Term("list", Type("text", "list"), tuple(shown))
        failure: tuple[Step, ...] = (
            self._call(span, "disappoint", const(show(node), TEXT), values),
        )
        if not _calls(node, (*QUESTION_FUNCTIONS, *PROBES)):
            # Another card's question may be holding up what the test is waiting for.
            failure = self._call(span, "pass_questions"), If(span, test, (), failure)
        yield from (self._mark(span, ""), If(span, test, (), failure))
        scope.learn(test)

    def _overload(self, scope: Scope, node: tree.Expr) -> tuple[tree.Word, Function] | None:
        """The step that a call means. With other arguments it is the verb or def of that name."""
        if not (isinstance(node, tree.Call) and isinstance(node.function, tree.Word)):
            return None
        word, count = node.function, len(node.arguments)
        if word.text not in STEPS or word.text not in self._context.functions:
            return None
        step = _nearest(STEPS[word.text], node)
        others = [len(verb.parameters) for verb in VERBS.get(word.text, ())] + [
            len(entry.thing.parameters)
            for entry in self._context.catalogue.visible(word.text, self._context.pack, "def")
        ]
        # `move(cards, pile)` is the verb, so there the step's `via` must be written out.
        is_plain = not any(isinstance(each, tree.Named) for each in node.arguments)
        is_unlike = len(step.parameters) != count or (word.text in ("move", "take") and count == 2)
        return None if is_plain and is_unlike and count in others else (word, step)

    def _arguments(
        self, scope: Scope, word: tree.Word, entry: Function, nodes: Sequence[tree.Expr]
    ) -> tuple[Term, ...]:
        if len(nodes) != len(entry.parameters):
            types = dict.fromkeys(entry.parameters, INT)
            return tuple(calls.check_arguments(scope, word, types, nodes)[0])
        pairs = zip(nodes, entry.parameters.items(), strict=True)
        return tuple(self._argument(scope, node, *parameter) for node, parameter in pairs)

    def _argument(self, scope: Scope, node: tree.Expr, name: str, spelling: str) -> Term:
        if isinstance(node, tree.Named):
            if node.name.text != name:
                return scope.fail("B304", node.name.span, "this argument has another name", name)
            node = node.value
        term = self._names.argument(scope, node, spelling)
        is_copy = term.op == "primitive" and term.data == primitives.of_test("copy")
        return self._ask("exactly", term.type, term) if is_copy else term

    def _step(self, scope: Scope, node: tree.Call) -> Term | None:
        found = self._overload(scope, node)
        if found is None:
            return None
        word, step = found
        parts = self._arguments(scope, word, step, node.arguments)
        if word.text in OPTION_STEPS:
            return self._ask("play", BOOL, const(word.text, TEXT), *parts)
        return self._ask(word.text, BOOL, *parts)

    def _misplaced(self, scope: Scope, node: tree.Call) -> Term | None:
        if not self._overload(scope, node):
            return None
        message = "a step stands on a line of its own; ask about one with `offered(...)`"
        return scope.fail("B401", node.function.span, message)

    def _function(self, overloads: Sequence[Function], scope: Scope, node: tree.Call) -> Term:
        word, entry = node.function, _nearest(overloads, node)
        assert isinstance(word, tree.Word)
        assert entry.result
        if "what" in entry.parameters and len(node.arguments) == 2:
            return self._knowledge(scope, word, entry, *node.arguments)
        parts = self._arguments(scope, word, entry, node.arguments)
        type_ = parts[0].type if word.text == "copy" else Type.parse(entry.result)
        owner = "witness." if word.text in WITNESS_FUNCTIONS else ""
        return self._ask(owner + word.text, type_, *parts)

    def _knowledge(
        self, scope: Scope, word: tree.Word, entry: Function, seat: tree.Expr, node: tree.Expr
    ) -> Term:
        """A bare id stands for any of its copies, and anything else for itself alone."""
        who, what = (
            self._names.argument(scope, seat, entry.parameters["who"]),
            expression(scope, node),
        )
        variable = what.parts[0] if what.op == "narrowed" else what
        if word.text == "knows" and variable.op == "variable" and variable.data.form == "var":
            parts = const(variable.data, variable.type), *variable.parts
            return self._ask("witness.knows_variable", BOOL, who, *parts)
        cards = fit(scope, as_list(what), _CARDS, node.span)
        if not is_bare(scope, node):
            cards = self._ask("exactly", CARD, cards)
        return self._ask(f"witness.{word.text}", BOOL, who, cards)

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
        parts = self._arguments(
            scope, word, _nearest(OPTION_STEPS[word.text], step), step.arguments
        )
        offered = self._ask("offers", BOOL, const(word.text, TEXT), *parts)
        return offered if name == "offered" else Term("not", BOOL, (offered,))
