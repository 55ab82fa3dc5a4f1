"""Handing games out to workers, and bearing the loss of one."""

from __future__ import annotations

import gc
import os
import signal
import sys
from collections import deque
from collections.abc import Generator, Sequence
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
from barkrules.tools.balance.games import Setup, failure, play
from barkrules.tools.balance.study import Trial

OBJECTS_BETWEEN_COLLECTIONS = 100_000
"""With Python's own threshold, a sixth of the time goes into searching bots' plans for garbage."""
_SECONDS_A_BATCH = 0.5
_LARGEST_BATCH = 100
_MOST_FAILURES_IN_A_ROW = 3
_SECONDS_OF_SILENCE = 5
_MOST_PROCESSES_ON_WINDOWS = 61
_BATCHES_AHEAD = 4
"""For each job: how far the others may run on while an earlier game is still awaited."""


def try_seed(setups: Sequence[Setup], number: int) -> Trial:
    return [play(setup, number) for setup in setups]


def _play_batch(setups: Sequence[Setup], numbers: range) -> tuple[list[Trial], float]:
    start = perf_counter()
    return [try_seed(setups, number) for number in numbers], perf_counter() - start


def _prepare_process() -> None:
    # Ctrl-C reaches every process of a terminal. A worker is to end at once, and without a word.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)


class Workers:
    """A caller's executor, or processes of our own. Those also stand in for one that breaks."""

    def __init__(
        self, setups: Sequence[Setup], games: int, executor: Executor | None, jobs: int
    ) -> None:
        self._setups = setups
        self._jobs = jobs
        self._given = executor
        self._pool: Executor | None = None
        self._waiting = range(games)
        self._batch = 1
        self._running: dict[Future[tuple[list[Trial], float]], range] = {}
        self._early: dict[int, Trial] = {}
        """Games that have come in before their turn."""
        self._suspects: deque[int] = deque()
        """Games that were lost. Each is played alone, to tell whether it was the cause."""
        self._is_probation = False
        self._accused: tuple[int, Exception] | None = None
        self._failures = 0

    def trials(self) -> Generator[Trial, None, None]:
        """In the order of their numbers. Close it to call off the rest."""
        due = 0
        try:
            while self._waiting or self._running or self._suspects:
                self._hand_out()
                done = wait(self._running, _SECONDS_OF_SILENCE, FIRST_COMPLETED).done
                for future in done:
                    self._collect(future)
                while due in self._early:
                    yield self._early.pop(due)
                    due += 1
                if self._given and not done:
                    self._probe(self._given)
        finally:
            if self._pool:
                self._pool.shutdown(wait=not self._running, cancel_futures=True)
            else:
                for future in self._running:
                    future.cancel()

    def _hand_out(self) -> None:
        if not self._running:
            self._is_probation = bool(self._suspects)
            if self._is_probation:
                number = self._suspects.popleft()
                self._submit(range(number, number + 1))
        while self._waiting and not (self._suspects or self._is_probation):
            most = 2 * self._jobs
            is_far_ahead = len(self._early) > _BATCHES_AHEAD * _LARGEST_BATCH * self._jobs
            if len(self._running) >= most or is_far_ahead:
                break
            size = min(self._batch, 1 + (self._waiting.stop - self._waiting.start) // most)
            numbers, self._waiting = self._waiting[:size], self._waiting[size:]
            self._submit(numbers)

    def _submit(self, numbers: range) -> None:
        if self._given:
            try:
                self._running[self._given.submit(_play_batch, self._setups, numbers)] = numbers
                return
            except Exception:  # Each kind of executor has its own way to say that it is gone.
                self._take_over()
        if self._pool:
            try:
                self._running[self._pool.submit(_play_batch, self._setups, numbers)] = numbers
                return
            except BrokenExecutor:
                self._pool.shutdown()
        size = (
            min(self._jobs, _MOST_PROCESSES_ON_WINDOWS) if sys.platform == "win32" else self._jobs
        )
        # A forked child would inherit the locks of other threads, such as a progress bar's.
        self._pool = ProcessPoolExecutor(size, get_context("spawn"), _prepare_process)
        self._running[self._pool.submit(_play_batch, self._setups, numbers)] = numbers

    def _probe(self, executor: Executor) -> None:
        """A cluster that is lost never answers, but it does refuse new work."""
        try:
            executor.submit(int).cancel()
        except Exception:
            self._take_over()

    def _take_over(self) -> None:
        lost, self._running = self._running.values(), {}
        self._given, self._jobs = None, min(self._jobs, os.cpu_count() or 1)
        for numbers in lost:
            self._submit(numbers)

    def _collect(self, future: Future[tuple[list[Trial], float]]) -> None:
        numbers = self._running.pop(future)
        try:
            trials, seconds = future.result()
        except Exception as error:
            if not self._is_probation:
                self._suspects += numbers
            elif numbers and self._failures < _MOST_FAILURES_IN_A_ROW:
                # It is the game's fault only if a batch of no games gets through.
                self._accused = numbers[0], error
                self._submit(range(0))
            else:
                reason = " ".join(f"{type(error).__name__}: {error}".split())
                raise BarkError(
                    f"the workers cannot play ({reason}); each must be able to import barkrules "
                    "and the bot, and so must a Dask scheduler"
                ) from error
            return
        if numbers:
            self._early.update(zip(numbers, trials, strict=True))
            fitting = int(_SECONDS_A_BATCH * len(numbers) / max(seconds, 1e-6))
            self._batch, self._failures = max(1, min(fitting, _LARGEST_BATCH)), 0
        elif self._accused:
            number, cause = self._accused
            self._early[number] = [failure(setup, number, cause) for setup in self._setups]
            self._failures += 1
