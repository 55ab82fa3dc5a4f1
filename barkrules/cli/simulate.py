"""`barkrules simulate`."""

from __future__ import annotations

import io
import json
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click
from click.core import ParameterSource

import barkrules
from barkrules.cli.output import complain, count, echo, safe
from barkrules.cli.parameters import bot_named, format_option, setting_option
from barkrules.extras import needs_extra
from barkrules.tools.balance.defaults import BOT, GAMES, MARGIN, PLAYERS
from barkrules.vocabulary import limits

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from barkrules import BalanceReport, GameFault
    from barkrules.tools.balance.simulation import Progress

_FAILINGS = ("strong", "weak", "unclear", "unseen")
_FORMS = {".json": "json", ".html": "html", ".htm": "html"}
_INTERRUPTED = 130
_FILE_WIDTH = 100
_CONNECT_SECONDS = 10


def _verdicts(ctx: click.Context, parameter: click.Parameter, lists: tuple[str, ...]) -> set[str]:
    verdict = click.Choice(_FAILINGS, case_sensitive=False)
    words = ",".join(lists).replace(",", " ").split()
    return {verdict.convert(word, parameter, ctx) for word in words}


@click.command("simulate", context_settings={"show_default": True})
@click.argument("packs", metavar="[PACK...]", nargs=-1)
@click.option("--games", metavar="N", type=click.IntRange(1), default=GAMES, help="How many.")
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
    help="How many processes play; one for each core unless given.",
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
    help=f"Exit 1 if a card of the named packs gets one of these: {', '.join(_FAILINGS)}.",
)
@format_option("json", "html")
@click.option(
    "--output",
    "-o",
    metavar="FILE",
    type=click.Path(dir_okay=False, writable=True, path_type=Path),
    help="Write the report here. A name that ends in .json or .html sets the format.",
)
@click.pass_context
def command(
    ctx: click.Context,
    packs: tuple[str, ...],
    games: int,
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
) -> None:
    """Let bots play many games, and judge each card's balance.

    A card is strong, weak or fair by its effect on scores when chance deals it. A game that faults
    is reported with its seed and card; the run goes on, and exits 1. Ctrl-C reports what has
    finished.
    """
    if output and not output.parent.is_dir():
        raise click.UsageError(f"There is no folder {safe(output.parent)} for --output.")
    if output and ctx.get_parameter_source("form") is ParameterSource.DEFAULT:
        form = _FORMS.get(output.suffix.lower(), form)
    bot_named(bot)
    rules = barkrules.load(*packs)
    with _workers(scheduler) as (executor, workers), _progress_bar(games) as progress:
        report = barkrules.simulate(
            rules,
            games=games,
            players=players,
            bot=bot,
            seed=seed,
            settings=settings,
            margin=margin,
            jobs=jobs or workers,
            executor=executor,
            progress=progress,
        )
    _deliver(report, form, output)
    if report.unplayed:
        raise SystemExit(_INTERRUPTED)
    judged = _named_packs(rules, packs)
    failed = [c for c in report.cards if c.verdict in fail_on and rules.cards[c.id].pack in judged]
    for card in failed:
        complain(f"{card.name} ({card.id}) is {card.verdict}")
    if failed or report.faults:
        raise SystemExit(1)


def _named_packs(rules: barkrules.Ruleset, packs: Sequence[str]) -> set[str]:
    """An author cannot mend the cards of a pack that theirs only needs."""
    sources = rules._sources
    return set(sources.requested if packs else rules.packs)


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
def _progress_bar(games: int) -> Iterator[Progress]:
    from rich import progress as bars
    from rich.console import Console
    from rich.text import Text

    from barkrules.tools.balance.wording import about_fault

    console = Console(stderr=True)
    columns = bars.BarColumn(), bars.MofNCompleteColumn(), "games", bars.TimeRemainingColumn()
    with bars.Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal
    ) as bar:
        task = bar.add_task("", total=games)

        def advance(done: int, faults: Sequence[GameFault]) -> None:
            bar.update(task, completed=done)
            for fault in faults:
                console.print(Text(safe(f"Fault: {about_fault(fault)}"), "red"), soft_wrap=True)

        yield advance


def _deliver(report: BalanceReport, form: str, output: Path | None) -> None:
    from rich.console import Console

    from barkrules.tools.atomic import write_atomically
    from barkrules.tools.balance.text import print_report

    # JSON and HTML are ASCII, so that they survive any terminal's encoding.
    if form == "json":
        text = json.dumps(report.model_dump(mode="json"), indent=2) + "\n"
    elif form == "html":
        text = report.html().encode("ascii", "xmlcharrefreplace").decode()
    elif output:
        print_report(report, Console(file=(buffer := io.StringIO()), width=_FILE_WIDTH))
        text = buffer.getvalue()
    else:
        return print_report(report, Console())
    if output is None:
        return echo(text.removesuffix("\n"))
    write_atomically(output, text.encode())
    return echo(f"Wrote the report of {count(report.games, 'game')} to {safe(output)}.")
