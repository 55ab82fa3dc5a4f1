"""`barkrules simulate`."""

from __future__ import annotations

import io
import json
import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click
from click.core import ParameterSource

import barkrules
from barkrules.cli.output import complain, count, echo, safe
from barkrules.cli.parameters import bot_named, format_option, pack_name, setting_option
from barkrules.extras import needs_extra
from barkrules.tools.balance.defaults import BOT, MARGIN, MOST_GAMES, PLAYERS
from barkrules.tools.runners import defused
from barkrules.vocabulary import limits

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from barkrules import BalanceReport, GameFault
    from barkrules.tools.balance.simulation import Interim, Progress

_FAILINGS = ("strong", "weak", "ignored", "unclear", "unseen")
_FORMS = {".json": "json", ".html": "html", ".htm": "html", ".txt": "text"}
_START_OF_A_REPORT = re.compile(
    rb'Balance report by barkrules|\{\s*"packs": \[[^]]*\],\s*"players": \d+,\s*"bot"'
    rb"|<!DOCTYPE html>.{,300}<title>Balance of ",
    re.DOTALL,
)
_HEAD_BYTES = 65_536
_ADVICE = "it is no report, so add --force to replace it"
_INTERRUPTED = 130
_FILE_WIDTH = 100
_CONNECT_SECONDS = 10


def _verdicts(ctx: click.Context, parameter: click.Parameter, lists: tuple[str, ...]) -> set[str]:
    verdict = click.Choice(_FAILINGS, case_sensitive=False)
    words = ",".join(lists).replace(",", " ").split()
    named = {verdict.convert(word, parameter, ctx) for word in words}
    return named | {"ignored"} if "weak" in named else named


@click.command("simulate")
@click.argument("packs", metavar="[PACK...]", nargs=-1, type=pack_name)
@click.option(
    "--against",
    metavar="OLD",
    type=pack_name,
    multiple=True,
    help="An older version of a pack, to play on the same seeds. May be repeated.",
)
@click.option(
    "--games",
    metavar="N",
    type=click.IntRange(1),
    show_default="until the cards are clear",
    help="Play exactly this many games.",
)
@click.option(
    "--most-games",
    metavar="N",
    type=click.IntRange(1),
    default=MOST_GAMES,
    help="Stop here, though some cards are still unclear.",
)
@click.option(
    "--players",
    metavar="N",
    type=click.IntRange(1, limits.PLAYERS),
    default=PLAYERS,
    help="How many walkers there are.",
)
@click.option(
    "--bot", metavar="NAME", default=BOT, help="Who plays: random, greedy, search or module:name."
)
@click.option("--seed", metavar="N", default=0, help="The same seed gives the same report.")
@click.option(
    "--jobs",
    metavar="N",
    type=click.IntRange(1),
    show_default="one for each core",
    help="How many processes play.",
)
@click.option("--scheduler", metavar="ADDRESS", help="Play on the workers of a Dask scheduler.")
@setting_option
@click.option(
    "--margin",
    metavar="DOLLARS",
    type=click.FloatRange(0),
    default=MARGIN,
    help="How large an effect must be to matter.",
)
@click.option(
    "--fail-on",
    metavar="VERDICTS",
    multiple=True,
    callback=_verdicts,
    help=f"Exit 1 if a judged card gets one of these: {', '.join(_FAILINGS)}. Weak covers ignored.",
)
@format_option("json", "html")
@click.option(
    "--output",
    "-o",
    metavar="FILE",
    type=click.Path(dir_okay=False, writable=True, path_type=Path),
    help="Write the report here. Its ending sets the format: .html, .json or .txt.",
)
@click.option("--force", is_flag=True, help="Let --output replace a file that is no report.")
@click.pass_context
def command(
    ctx: click.Context,
    packs: tuple[str, ...],
    against: tuple[str, ...],
    games: int | None,
    most_games: int,
    players: int,
    bot: str,
    seed: int,
    jobs: int | None,
    scheduler: str | None,
    settings: dict[str, str | int | bool],
    margin: float,
    fail_on: set[str],
    form: str,
    output: Path | None,
    force: bool,
) -> None:
    """Let bots play until it is clear which cards are fair.

    It judges the cards of the named packs, or else the base game's, by what they do to scores when
    chance deals them. A game that faults is reported with its seed and card; the run goes on, and
    exits 1. Ctrl-C reports what has finished.
    """
    from barkrules.tools.atomic import check_target, write_files
    from barkrules.tools.balance.changes import older_version

    if games and _is_given(ctx, "most_games"):
        raise click.UsageError("Give --games or --most-games, but not both.")
    if output:
        form = form if _is_given(ctx, "form") else _form_of(output)
        if not output.parent.is_dir():
            raise click.UsageError(f"There is no folder {safe(output.parent)} for --output.")
        check_target(output, replace=force or _is_a_report, advice=_ADVICE)
    bot_named(bot)
    rules = barkrules.load(*packs)
    old = older_version(rules, against) if against else None
    with _workers(scheduler) as (executor, workers), _progress_bar(games) as (progress, interim):
        report = barkrules.simulate(
            rules,
            games=games,
            most_games=most_games,
            against=old,
            players=players,
            bot=bot,
            seed=seed,
            settings=settings,
            margin=margin,
            jobs=jobs or workers,
            executor=executor,
            progress=progress,
            interim=interim,
        )
    if output:
        data = _written(report, form).encode()
        write_files([(output, data)], replace=force or _is_a_report, advice=_ADVICE)
        echo(f"Wrote the report of {count(report.games, 'game')} to {safe(output)}.")
    else:
        _print(report, form)
    if report.unplayed:
        raise SystemExit(_INTERRUPTED)
    failed = [card for card in report.cards if card.judged and card.verdict in fail_on]
    for card in failed:
        complain(f"{card.name} ({card.id}) is {card.verdict}. {card.advice}")
    if failed or report.faults:
        raise SystemExit(1)


def _is_given(ctx: click.Context, parameter: str) -> bool:
    return ctx.get_parameter_source(parameter) is not ParameterSource.DEFAULT


def _form_of(output: Path) -> str:
    if form := _FORMS.get(output.suffix.lower()):
        return form
    raise click.UsageError(
        f"No report is written as {safe(output.name)}. End the name in .html, .json or .txt, or "
        "give --format."
    )


def _is_a_report(path: Path) -> bool:
    with path.open("rb") as file:
        return bool(_START_OF_A_REPORT.match(file.read(_HEAD_BYTES)))


@contextmanager
def _workers(scheduler: str | None) -> Iterator[tuple[Executor | None, int]]:
    """Where to play, and how many games fit there at once."""
    if scheduler is None:
        is_known = hasattr(os, "sched_getaffinity")
        yield None, len(os.sched_getaffinity(0)) if is_known else os.cpu_count() or 1
        return
    with needs_extra("dask"):
        from distributed import Client
        from distributed.comm.addressing import get_address_host_port
    try:
        get_address_host_port(scheduler)
    except ValueError:
        raise click.UsageError("--scheduler needs an address, such as tcp://host:8786.") from None
    with Client(scheduler, timeout=_CONNECT_SECONDS, set_as_default=False) as client:
        threads = sum(client.nthreads().values())
        if not threads:
            echo("The scheduler has no workers yet; waiting for them.", err=True)
        yield client.get_executor(pure=False), threads or 1


@contextmanager
def _progress_bar(games: int | None) -> Iterator[tuple[Progress, Interim]]:
    """It fills with games if their number is set, and else with cards cleared.

    A log has no bar, and gets a line each time that the cards are judged.
    """
    from rich import progress as bars
    from rich.console import Console
    from rich.text import Text

    from barkrules.tools.balance.wording import about_fault

    console = Console(stderr=True)
    columns = bars.BarColumn(), "{task.description}{task.fields[games]}", bars.TimeElapsedColumn()
    with bars.Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal
    ) as bar:
        task = bar.add_task("", total=games, games="")

        def advance(done: int, faults: Sequence[GameFault]) -> None:
            bar.update(task, completed=done if games else None, games=count(done, "game"))
            for fault in faults:
                console.print(Text(safe(f"Fault: {about_fault(fault)}"), "red"), soft_wrap=True)

        def look(report: BalanceReport) -> None:
            verdicts = [card.verdict for card in report.cards if card.judged]
            if games or not verdicts:
                return
            cleared = sum(verdict not in ("unclear", "unseen") for verdict in verdicts)
            text = f"{cleared:,} of {count(len(verdicts), 'card')} cleared after "
            bar.update(task, total=len(verdicts), completed=cleared, description=text)
            if not console.is_terminal:
                echo(f"{text}{count(report.games + report.faulted, 'game')}.", err=True)

        yield advance, look


def _print(report: BalanceReport, form: str) -> None:
    from rich.console import Console

    from barkrules.tools.balance.text import print_report

    if form == "text":
        print_report(report, Console())
    else:
        echo(_written(report, form).removesuffix("\n"))


def _written(report: BalanceReport, form: str) -> str:
    from rich.console import Console

    from barkrules.tools.balance.text import print_report

    # JSON and HTML are ASCII, so that they survive any terminal's encoding.
    if form == "json":
        return json.dumps(report.model_dump(mode="json"), indent=2) + "\n"
    if form == "html":
        return defused(report.html().encode("ascii", "xmlcharrefreplace").decode(), "&#{};")
    buffer = io.StringIO()
    print_report(report, Console(file=buffer, width=_FILE_WIDTH, force_terminal=False))
    return defused(buffer.getvalue())
