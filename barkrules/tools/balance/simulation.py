"""`simulate`."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import closing, suppress
from math import inf
from typing import TypeAlias

from barkrules.arguments import shown, whole_number
from barkrules.bots import BotMaker, load_bot
from barkrules.errors import RuleFault, SetupError
from barkrules.knowledge.contents import check_ruleset
from barkrules.ruleset import Ruleset
from barkrules.tools.balance.defaults import BOT, GAMES, MARGIN, PLAYERS
from barkrules.tools.balance.games import Setup
from barkrules.tools.balance.intervals import CONFIDENCE
from barkrules.tools.balance.report import BalanceReport, GameFault
from barkrules.tools.balance.tally import Tally, tally_games
from barkrules.tools.balance.verdicts import cards_of, seats_of, spread_of
from barkrules.tools.balance.workers import Workers

Progress: TypeAlias = Callable[[int, Sequence[GameFault]], object]
_JOBS_OF_AN_EXECUTOR = 16


def simulate(
    rules: Ruleset,
    *,
    games: int = GAMES,
    players: int = PLAYERS,
    bot: str | BotMaker = BOT,
    seed: int = 0,
    settings: Mapping[str, str | int | bool] | None = None,
    margin: float = MARGIN,
    jobs: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> BalanceReport:
    """Let bots play many games, and judge each card that a deck deals.

    A game that faults is reported, and the run goes on. Ctrl-C ends it with a report of what has
    finished. The report depends on neither `jobs` nor `executor`.

    Args:
        rules: From `load`.
        games: How many to play.
        players: From 1 to 5.
        bot: A name as for `load_bot`, or what makes a bot from a seed. It plays every seat.
        seed: Each game's seed follows from this and the game's number.
        settings: As for `new_game`.
        margin: The dollars beyond which an effect matters.
        jobs: How many processes play; only this one unless given. With an executor, how many of
            its workers to keep busy; 16 unless given.
        executor: Where to play, such as a pool or a cluster. It is left running. If it breaks,
            processes on this machine play the rest.
        progress: Called with the number of games done so far, and any faults that are new.

    Raises:
        SetupError: An argument is not valid.
    """
    check_ruleset(rules)
    if type(margin) not in (int, float) or not 0 <= margin < inf:
        raise SetupError(f"`margin` is a number of dollars from 0, not {shown(margin)}")
    if not (isinstance(bot, str) or callable(bot)):
        raise SetupError(f"`bot` is a name, or what makes a bot from a seed, not {shown(bot)}")
    if whole_number(seed) is None:
        raise SetupError(f"a seed is a whole number, not {shown(seed)}")
    if not (executor is None or isinstance(executor, Executor)):
        raise SetupError(
            f"`executor` is a concurrent.futures.Executor, not {shown(executor)}; "
            "a Dask client gives one with `get_executor(pure=False)`"
        )
    if jobs is None:
        jobs = _JOBS_OF_AN_EXECUTOR if executor else 1
    games, jobs = _positive("games", games), _positive("jobs", jobs)
    with suppress(RuleFault):
        rules.new_game(players, seed, settings=settings)  # It checks these arguments.
    maker = load_bot(bot) if isinstance(bot, str) else bot
    setup = Setup(rules, players, maker, int(seed), dict(settings or {}))
    tally = _run(setup, games, executor, min(jobs, games), progress)
    dogs, on_time = tally.sums.get(("dogs",), (0, 0))
    return BalanceReport(
        packs=tuple(rules.packs),
        players=players,
        bot=bot if isinstance(bot, str) else getattr(bot, "__name__", type(bot).__name__),
        seed=setup.seed,
        settings=dict(setup.settings),
        games=tally.games,
        faulted=tally.faulted,
        unplayed=games - tally.games - tally.faulted,
        margin=margin,
        confidence=CONFIDENCE,
        scores=spread_of(tally, players),
        dogs=dogs,
        dogs_on_time=on_time,
        seats=seats_of(tally, players),
        cards=cards_of(tally, rules, players, margin),
        faults=tuple(sorted(tally.faults.values(), key=lambda fault: fault.number)),
    )


def _positive(name: str, value: object) -> int:
    number = whole_number(value)
    if number is None or number < 1:
        raise SetupError(f"`{name}` is a whole number from 1, not {shown(value)}")
    return number


def _run(
    setup: Setup, games: int, executor: Executor | None, jobs: int, progress: Progress | None
) -> Tally:
    if executor or jobs > 1:
        parts = Workers(setup, games, executor, jobs).tallies()
    else:
        parts = (tally_games(setup, [number]) for number in range(games))
    tally = Tally()
    with suppress(KeyboardInterrupt), closing(parts):
        for part in parts:
            news = [fault for cause, fault in part.faults.items() if cause not in tally.faults]
            tally += part
            if progress:
                progress(tally.games + tally.faulted, news)
    return tally
