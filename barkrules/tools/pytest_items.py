"""Card files and their tests as pytest's nodes."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

from barkrules.checker.card_tests.steps import CheckedTest
from barkrules.diagnostics import Findings
from barkrules.errors import PackError
from barkrules.packs.files import PARSERS, read_texts
from barkrules.tools.excerpts import Excerpts, safe
from barkrules.tools.roots import PackFinder, read_with_neighbours
from barkrules.tools.runners import defused
from barkrules.tools.testing.runner import Suite

# Not the parser, because a test with a syntax error must fail rather than go unseen.
_TEST = re.compile(r"^[^#\"\r\n]*\btest\s*[\"\u201c']", re.MULTILINE | re.IGNORECASE)
_LISTS_SHEETS = re.compile(r"^[^#\r\n]*\bsheets\s*:", re.MULTILINE)


def holds_tests(path: Path) -> bool:
    """A file that cannot be read may, so it is collected, to say why it cannot."""
    texts, whole = read_texts(path, Findings())
    return not whole or any(_TEST.search(t) or _LISTS_SHEETS.search(t) for t in texts.values())


class _Suites:
    """Loads each pack once in a run."""

    def __init__(self, needed: list[Path]) -> None:
        self._needed = needed
        self._finder = PackFinder()
        self._suites: dict[Path, Suite] = {}
        self._tests: dict[tuple[Path, Path], list[CheckedTest]] = defaultdict(list)

    def tests_in(self, file: Path) -> tuple[Suite, list[CheckedTest]]:
        root = self._finder.pack_of(file)
        if root not in self._suites:
            packs = read_with_neighbours([root, *self._needed]).packs
            self._suites[root] = suite = Suite(packs)
            for test in suite.tests:
                path = test.routine.span.path
                if not path.lower().endswith(tuple(PARSERS)):
                    # A sheet's tests stand under the file that lists the sheet.
                    path = test.catalogue.packs[test.pack].span.path
                self._tests[root, Path(path).resolve()].append(test)
        return self._suites[root], self._tests[root, file.resolve()]


_SUITES = pytest.StashKey[_Suites]()


def _printable(name: str) -> str:
    """Safe for pytest to print, and without its separator."""
    return defused(re.sub("::+", ":", safe(name)))


def _item_name(name: str) -> str:
    """pytest takes all after a `[` for parameters, and adds a `]` to a name that ends without."""
    name = _printable(name)
    return name if name.endswith("]") else name.replace("[", "(").replace("]", ")")


def card_file(parent: pytest.Collector, path: Path) -> CardFile:
    """A file's name is its author's text too, and pytest starts lines with it."""
    file = CardFile.from_parent(parent, path=path)
    if (shown := _printable(file.nodeid)) == file.nodeid:
        return file
    return CardFile.from_parent(parent, path=path, name=_printable(file.name), nodeid=shown)


class CardFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        suites = self.config.stash.setdefault(_SUITES, _Suites(self.config.getini("bark_packs")))
        try:
            suite, tests = suites.tests_in(self.path)
        except PackError as error:
            report = "\n".join(map(Excerpts().explain, error.diagnostics))
            raise self.CollectError(defused(report)) from None
        seen: Counter[str] = Counter()
        for test in tests:
            name = _item_name(test.name)
            seen[name] += 1
            if seen[name] > 1:
                name = _item_name(f"{name} ({seen[name]})")
            yield CardTest.from_parent(self, name=name, suite=suite, test=test)


class CardTest(pytest.Item):
    def __init__(self, *, suite: Suite, test: CheckedTest, **node: Any) -> None:
        super().__init__(**node)
        self._suite, self._test = suite, test
        # Some plugins, such as pytest-lsp, fail every item that has no fixtures to look through.
        self.funcargs: dict[str, object] = {}

    def runtest(self) -> None:
        result = self._suite.run(self._test)
        if not result.passed:
            report = Excerpts().failure(result.path, result.failed_line, result.message)
            pytest.fail(defused(report), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        # pytest would show each `.` of a bare name as `::`.
        title = f'test "{self.name}"'
        return Path(defused(safe(self.path))), self._test.routine.span.line - 1, title
