"""`barkrules test`."""

from __future__ import annotations

import shlex
from collections.abc import Sequence
from typing import TYPE_CHECKING

import click

import barkrules
from barkrules.cli.output import count, echo, print_json, safe
from barkrules.cli.parameters import format_option, packs_argument
from barkrules.tools.excerpts import Excerpts

if TYPE_CHECKING:
    from barkrules.tools.testing.report import PlayReport, RuleCoverage, TestReport


@click.command("test")
@packs_argument
@click.option("-k", "--match", metavar="TEXT", help="Run only tests with this in their name.")
@click.option("--coverage", is_flag=True, help="List the rules that no test made run.")
@click.option(
    "--play",
    "games",
    metavar="N",
    type=click.IntRange(min=1),
    help="Also play N random games with the packs' cards stacked in.",
)
@click.option(
    "--seed",
    metavar="N",
    type=click.IntRange(min=0),
    default=0,
    help="The seed of the first of those games.",
)
@format_option("json", "junit")
def command(
    packs: tuple[str, ...],
    match: str | None,
    coverage: bool,
    games: int | None,
    seed: int,
    form: str,
) -> None:
    """Run the tests in some packs.

    It fails if a test does, if a card misbehaves in a random game, or if a pack has no tests.
    """
    try:
        report = barkrules.run_tests(*packs, match=match, coverage=coverage)
        played = barkrules.play_pack(*packs, games=games, seed=seed) if games else None
    except barkrules.PackError as error:
        if form == "json":
            mistakes = [diagnostic.model_dump() for diagnostic in error.diagnostics]
            print_json({"results": [], "outcome": "failed", "diagnostics": mistakes})
        elif form == "junit":
            from barkrules.tools.junit import junit_of_mistakes

            echo(junit_of_mistakes(error.diagnostics))
        raise
    if form == "json":
        play = played and played.model_dump(mode="json")
        outcome = "failed" if played and played.faults else report.outcome
        print_json(report.model_dump(mode="json") | {"outcome": outcome, "play": play})
    elif form == "junit":
        from barkrules.tools.junit import junit_xml

        echo(junit_xml(report, played))
    else:
        _print_results(report, match)
        if report.coverage is not None:
            _print_coverage(report.coverage)
        if played:
            _print_games(played, packs)
    if not report.passed or (played and played.faults):
        raise SystemExit(1)


def _print_results(report: TestReport, match: str | None) -> None:
    excerpts = Excerpts()
    for result in report.failures:
        echo(f"{click.style('FAILED', 'red', bold=True)} {safe(result.name)}")
        echo(excerpts.failure(result.path, result.failed_line, result.message) + "\n")
    total, failed = len(report.results), len(report.failures)
    if failed:
        echo(click.style(f"{failed:,} of {count(total, 'test')} failed.", "red"))
    elif total:
        echo(click.style(f"{count(total, 'test')} passed.", "green"))
    elif match:
        echo(click.style(f"No test has `{safe(match)}` in its name.", "red"))
    if report.untested or not (total or match):
        place = f" in {', '.join(report.untested)}" if report.untested else ""
        advice = 'Write one as `test "name" { ... }`.'
        echo(click.style(f"There are no tests{place}. {advice}", "red"))


def _print_coverage(rules: Sequence[RuleCoverage]) -> None:
    missed = [rule for rule in rules if not rule.ran]
    for rule in missed:
        echo(safe(f"{rule.path}:{rule.line}: {rule.name}: `{rule.text}` never ran"))
    summary = f"{len(rules) - len(missed):,} of {count(len(rules), 'rule')} ran."
    echo(click.style(summary, "yellow" if missed else "green"))


def _as_written(ids: Sequence[str]) -> list[str]:
    """Each card as its declaration starts, by kind and id, and once for all its copies."""
    parts = (id_.partition("~")[0].split(":") for id_ in ids)
    return list(dict.fromkeys(f"{kind.rpartition('.')[2]} {slug}" for _, kind, slug in parts))


def _print_games(played: PlayReport, packs: Sequence[str]) -> None:
    excerpts = Excerpts()
    for fault in played.faults:
        again = shlex.join(["barkrules", "test", *packs, "--play", "1", "--seed", str(fault.seed)])
        echo(f"\n{click.style('FAULT', 'red', bold=True)} with {count(fault.players, 'player')}")
        echo(excerpts.failure(fault.path, fault.line, fault.message))
        echo(f"To see it again: {safe(again)}\n")
    if played.unseen:
        echo(click.style(f"Never drawn: {safe(', '.join(_as_written(played.unseen)))}", "yellow"))
    found = count(len(played.faults), "fault") if played.faults else "no fault"
    summary = f"{count(played.games, 'random game')} met {found}."
    echo(click.style(summary, "red" if played.faults else "green"))
