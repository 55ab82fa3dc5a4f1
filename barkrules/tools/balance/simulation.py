"""`simulate`."""

from __future__ import annotations

import gc
import signal
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import closing, contextmanager, suppress
from math import inf
from threading import current_thread, main_thread
from typing import TypeAlias

from barkrules.arguments import shown, whole_number
from barkrules.bots import BotMaker, load_bot
from barkrules.errors import RuleFault, SetupError
from barkrules.knowledge.contents import check_ruleset
from barkrules.ruleset import Ruleset
from barkrules.tools.balance.defaults import BOT, MARGIN, MOST_GAMES, PLAYERS
from barkrules.tools.balance.games import Failure, Setup
from barkrules.tools.balance.report import BalanceReport, GameFault
from barkrules.tools.balance.study import STEP, Study, Trial, looks_until
from barkrules.tools.balance.workers import OBJECTS_BETWEEN_COLLECTIONS, Workers, try_seed

Progress: TypeAlias = Callable[[int, Sequence[GameFault]], object]
Interim: TypeAlias = Callable[[BalanceReport], object]
_JOBS_OF_AN_EXECUTOR = 16


def simulate(
    rules: Ruleset,
    *,
    games: int | None = None,
    most_games: int = MOST_GAMES,
    against: Ruleset | None = None,
    players: int = PLAYERS,
    bot: str | BotMaker = BOT,
    seed: int = 0,
    settings: Mapping[str, str | int | bool] | None = None,
    margin: float = MARGIN,
    jobs: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
    interim: Interim | None = None,
) -> BalanceReport:
    """Let bots play until the cards of the packs that `load` was asked for have their verdicts.

    A game that faults is reported, and the run goes on. Ctrl-C ends it with a report of what has
    finished. The report depends on neither `jobs` nor `executor`.

    Args:
        rules: From `load`.
        games: Play just so many instead.
        most_games: Where to stop, without `games`, though some cards are still unclear.
        against: An older version, to play on the same seeds and compare with.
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
        interim: Called with the report so far, each time that the run might stop.

    Raises:
        SetupError: An argument is not valid.
    """
    check_ruleset(rules)
    if not (against is None or isinstance(against, Ruleset)):
        raise SetupError(f"`against` is what `barkrules.load` gives, not {shown(against)}")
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
    jobs, most_games = _positive("jobs", jobs), _positive("most_games", most_games)
    looks = looks_until(most_games) if games is None else [_positive("games", games)]
    versions = [rules, against] if against else [rules]
    for version in versions:
        with suppress(RuleFault):
            version.new_game(players, seed, settings=settings)  # It checks these arguments.
    maker = load_bot(bot) if isinstance(bot, str) else bot
    name = bot if isinstance(bot, str) else getattr(bot, "__name__", type(bot).__name__)
    setups = [Setup(each, players, maker, int(seed), dict(settings or {})) for each in versions]
    with _seldom_collecting(), closing(_trials(setups, looks[-1], executor, jobs)) as trials:
        return _run(Study(setups, name, margin, looks), trials, looks, progress, interim)


def _positive(name: str, value: object) -> int:
    number = whole_number(value)
    if number is None or number < 1:
        raise SetupError(f"`{name}` is a whole number from 1, not {shown(value)}")
    return number


def _trials(
    setups: Sequence[Setup], games: int, executor: Executor | None, jobs: int
) -> Generator[Trial, None, None]:
    if executor or min(jobs, games) > 1:
        return Workers(setups, games, executor, min(jobs, games)).trials()
    return (try_seed(setups, number) for number in range(games))


def _run(
    study: Study,
    trials: Iterable[Trial],
    looks: Sequence[int],
    progress: Progress | None,
    interim: Interim | None,
) -> BalanceReport:
    batch: list[Trial] = []
    causes: set[object] = set()
    with suppress(KeyboardInterrupt):
        for done, trial in enumerate(trials, 1):
            batch.append(trial)
            news = []
            if isinstance(game := trial[0], Failure) and game.cause not in causes:
                causes.add(game.cause)
                news.append(game.fault)
            if progress:
                progress(done, news)
            if done % STEP == 0 or done in looks:
                with _uninterrupted():
                    study.add(batch)
                    batch.clear()
            if done in looks:
                report, is_done = study.look()
                if interim:
                    interim(report)
                if is_done or done == looks[-1]:
                    return report
    study.add(batch)
    report = study.look()[0]
    return report.model_copy(update={"unplayed": looks[-1] - report.games - report.faulted})


@contextmanager
def _seldom_collecting() -> Iterator[None]:
    threshold = gc.get_threshold()[0]
    if not 0 < threshold < OBJECTS_BETWEEN_COLLECTIONS:
        yield
        return
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    try:
        yield
    finally:
        gc.set_threshold(threshold)


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Put Ctrl-C off for a moment, so that it never leaves half a game counted."""
    is_ours = signal.getsignal(signal.SIGINT) is signal.default_int_handler
    if not (is_ours and current_thread() is main_thread()):
        yield
        return
    heard: list[int] = []
    signal.signal(signal.SIGINT, lambda number, _: heard.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)
    if heard:
        raise KeyboardInterrupt
