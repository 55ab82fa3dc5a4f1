"""Running the card tests of some packs."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from functools import lru_cache

from barkrules.checker.card_tests.boxes import alone
from barkrules.checker.card_tests.steps import CheckedTest, check_tests
from barkrules.checker.catalogue import Catalogue
from barkrules.compiler.linker import Linker
from barkrules.diagnostics import Findings
from barkrules.errors import PackError, SetupError
from barkrules.knowledge.secrets import Secrets
from barkrules.loading import PackName, examine
from barkrules.runtime.chance import chance_key
from barkrules.runtime.faults import fault_from, with_room
from barkrules.runtime.state import new_state
from barkrules.syntax.printer import quote
from barkrules.tools.testing.coverage import Coverage
from barkrules.tools.testing.naming import Failure
from barkrules.tools.testing.report import TestReport, TestResult
from barkrules.tools.testing.running import RunningTest
from barkrules.tools.testing.table import Table

_BOXES_KEPT = 8
"""Each test that makes cards up has a compiled box of its own."""


class Suite:
    """The checked and compiled tests of some packs, to be run one by one."""

    def __init__(self, packs: Sequence[PackName], *, coverage: bool = False) -> None:
        findings = Findings()
        sources, catalogue = examine(tuple(packs), findings, tests=True)
        self.tests = check_tests(catalogue, sources.requested) if catalogue else []
        if catalogue is None or findings.failed:
            raise PackError(findings.sorted())
        tested = {test.pack for test in self.tests}
        needed = {need.text for pack in sources.packs for need in pack.needs}
        self.untested = tuple(
            pack for pack in sources.requested if pack not in tested and pack not in needed
        )
        self.coverage = None
        if coverage:
            marked = [test.catalogue for test in self.tests]
            marked += [alone(catalogue, pack) for pack in sources.requested if pack not in tested]
            self.coverage = Coverage(dict.fromkeys(marked), sources.requested)
        self._compiled = lru_cache(maxsize=_BOXES_KEPT)(self._compile)

    def _compile(self, catalogue: Catalogue) -> tuple[Linker, Secrets]:
        linker = Linker(catalogue)
        for test in self.tests:
            if test.catalogue is catalogue:
                linker.module.function(test.routine)
        return linker, Secrets(catalogue, linker.box)

    def run(self, test: CheckedTest, disabled: Collection[str] = ()) -> TestResult:
        """Run one of `tests`, with some rules switched off if asked."""
        return with_room(lambda: self._run(test, disabled))

    def _run(self, test: CheckedTest, disabled: Collection[str]) -> TestResult:
        (linker, secrets), span = self._compiled(test.catalogue), test.routine.span
        g = new_state(linker.box, test.players, chance_key(test.seed), manual=True)
        g.stepwise, g.disabled = True, frozenset(disabled)
        running = RunningTest(Table(g, test.pack, test.words), secrets, span.line)
        text = linker.compile(test.routine)
        message = None
        try:
            text(g, g.walkers[0], None, (running,))
            running.catch_up()
            if not (test.expects or running.foreseen):
                running.line = span.line
                message = "this test has no `expect`, so it proves nothing"
        except Failure as failure:
            message = str(failure)
        except Exception as error:
            fault = fault_from(g, error)
            message = str(fault) if fault.card or fault.rule else fault.message
        if running.foreseen:
            line, words = running.foreseen
            if message is None:
                running.line, message = line, "expected a failure, but the rest of the test holds"
            elif words.casefold() in message.casefold():
                message = None
            else:
                message = f"expected a failure with {quote(words)}, but it is this: {message}"
        return TestResult(
            name=test.name,
            pack=test.pack,
            path=span.path,
            line=span.line,
            passed=message is None,
            message=message or "",
            failed_line=None if message is None else running.line,
        )


def run_tests(*packs: PackName, match: str | None = None, coverage: bool = False) -> TestReport:
    """Run the tests of some packs, each pack with only those that it needs.

    Args:
        packs: Names or paths.
        match: Run only the tests whose names contain this, in any letter case.
        coverage: Also report which rules of these packs ran.

    Raises:
        PackError: A pack or one of its tests has a mistake.
    """
    if not isinstance(match, str | None):
        raise SetupError(f"`match` is text, not {type(match).__name__}")
    suite = Suite(packs, coverage=coverage)
    wanted = (match or "").casefold()
    results = tuple(suite.run(test) for test in suite.tests if wanted in test.name.casefold())
    rules = suite.coverage.report() if suite.coverage else None
    return TestReport(results=results, untested=suite.untested, coverage=rules)
