"""The tests that are written beside the bundled and the example cards."""

from functools import cache
from pathlib import Path

import pytest

import barkrules
from barkrules.tools.testing.runner import Suite
from tests.example_packs import EXAMPLES, with_needs

ROOT = Path(__file__).parents[2]
BUNDLED = sorted(path.parent.name for path in ROOT.glob("cards/*/pack.bark"))


@cache
def bundled_report():
    return barkrules.run_tests(*BUNDLED, coverage=True)


def failures(results):
    return [f"{r.path}:{r.failed_line}: {r.name}: {r.message}" for r in results if not r.passed]


@pytest.mark.parametrize("pack", BUNDLED)
def test_a_bundled_pack_passes_its_tests(pack):
    results = [result for result in bundled_report().results if result.pack == pack]
    assert results
    assert failures(results) == []


def test_every_bundled_rule_runs_in_some_test():
    assert [rule.rule for rule in bundled_report().coverage if not rule.ran] == []


@pytest.mark.parametrize("pack", EXAMPLES, ids=lambda path: path.name)
def test_an_example_pack_passes_its_tests(pack):
    report = barkrules.run_tests(*with_needs(pack))
    assert failures(report.results) == []
    assert report.passed


def test_cards_with_the_mechanics_of_other_games_do_what_they_say():
    report = barkrules.run_tests(ROOT / "tests/cards/block_party", coverage=True)
    assert failures(report.results) == []
    assert report.passed
    assert [rule.rule for rule in report.coverage if not rule.ran] == []


def test_no_base_rule_can_be_removed_unnoticed():
    suite = Suite(["base"])
    rules = [rule for rule in bundled_report().coverage if Path(rule.path).parent.name == "base"]
    with_rules = {rule.card for rule in rules}
    cards = barkrules.load().cards.values()
    assert {
        card.id for card in cards if card.kind in ("event", "goal", "base:review")
    } <= with_rules

    def is_missed(rule):
        # The tests most likely to notice come first.
        tests = sorted(
            suite.tests,
            key=lambda test: (
                rule.name.casefold() not in test.name.casefold(),
                Path(test.routine.span.path).name != Path(rule.path).name,
            ),
        )
        return any(not suite.run(test, disabled=[rule.rule]).passed for test in tests)

    assert [rule.rule for rule in rules if not is_missed(rule)] == []
