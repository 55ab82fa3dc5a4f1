"""Handing games out to workers, and bearing the loss of one."""

from __future__ import annotations

import gc
import signal
from collections import deque
from collections.abc import Generator
from concurrent.futures import (
    FIRST_COMPLETED,
    BrokenExecutor,
    Executor,
    Future,
    ProcessPoolExecutor,
    wait,
)
from multiprocessing import get_context
from time import perf_counter

from barkrules.errors import BarkError
from barkrules.tools.balance.games import Setup
from barkrules.tools.balance.tally import Tally, tally_fault, tally_games

_SECONDS_A_BATCH = 0.5
_LARGEST_BATCH = 100
_MOST_FAILURES_IN_A_ROW = 4


def _play_batch(setup: Setup, numbers: range) -> tuple[Tally, float]:
    start = perf_counter()
    return tally_games(setup, numbers), perf_counter() - start


def _prepare_process() -> None:
    # Ctrl-C reaches every process of a terminal, and is for the first one to answer.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.set_threshold(100_000, 20, 100)


class Workers:
    """A caller's executor, or processes of our own. Those also stand in for one that breaks."""

    def __init__(self, setup: Setup, games: int, executor: Executor | None, jobs: int) -> None:
        self._setup = setup
        self._jobs = jobs
        self._given = executor
        self._pool: Executor | None = None
        self._waiting = range(games)
        self._batch = 1
        self._running: dict[Future[tuple[Tally, float]], range] = {}
        self._suspects: deque[int] = deque()
        """Games that were lost. Each is played alone, to tell whether it was the cause."""
        self._failures = 0

    def tallies(self) -> Generator[Tally, None, None]:
        """As they come in. Close it to call off the rest."""
        try:
            while self._waiting or self._running or self._suspects:
                if self._suspects and not self._running:
                    yield self._try_alone(self._suspects.popleft())
                    continue
                self._hand_out()
                for future in wait(self._running, return_when=FIRST_COMPLETED).done:
                    yield self._collect(future)
        finally:
            for future in self._running:
                future.cancel()
            if self._pool:
                self._pool.shutdown(wait=not self._running, cancel_futures=True)

    def _hand_out(self) -> None:
        most = 2 * self._jobs
        while self._waiting and not self._suspects and len(self._running) < most:
            size = min(self._batch, 1 + (self._waiting.stop - self._waiting.start) // most)
            numbers, self._waiting = self._waiting[:size], self._waiting[size:]
            self._running[self._submit(numbers)] = numbers

    def _submit(self, numbers: range) -> Future[tuple[Tally, float]]:
        if executor := self._given or self._pool:
            try:
                return executor.submit(_play_batch, self._setup, numbers)
            except BrokenExecutor:
                self._given = None
                if self._pool:
                    self._pool.shutdown()
        # A forked child would inherit the locks of other threads, such as a progress bar's.
        self._pool = ProcessPoolExecutor(self._jobs, get_context("spawn"), _prepare_process)
        return self._pool.submit(_play_batch, self._setup, numbers)

    def _collect(self, future: Future[tuple[Tally, float]]) -> Tally:
        numbers = self._running.pop(future)
        try:
            tally, seconds = future.result()
        except Exception:
            self._suspects += numbers
            return Tally()
        fitting = int(_SECONDS_A_BATCH * len(numbers) / max(seconds, 1e-6))
        self._batch = max(1, min(fitting, _LARGEST_BATCH))
        return tally

    def _try_alone(self, number: int) -> Tally:
        numbers = range(number, number + 1)
        future = self._submit(numbers)
        self._running[future] = numbers
        try:
            tally, self._failures = future.result()[0], 0
        except Exception as error:
            self._failures += 1
            if self._failures == _MOST_FAILURES_IN_A_ROW:
                raise BarkError(
                    f"the workers cannot play ({type(error).__name__}: {error}); "
                    "each must be able to import barkrules and the bot"
                ) from error
            tally = tally_fault(self._setup, number, error)
        del self._running[future]
        return tally
