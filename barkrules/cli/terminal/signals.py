"""Turns a closed terminal, or an order to stop, into an exit that has time to save the game."""

from __future__ import annotations

import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager

_STOPPING = ("SIGHUP", "SIGTERM", "SIGQUIT", "SIGBREAK")
_NAP = 0.5
_KILLED = 128
"""Shells add a signal's number to this for the exit code."""


@contextmanager
def at_any_exit(tidy: Callable[[], None]) -> Iterator[None]:
    """Call `tidy` however the block ends, and let no second signal cut it short."""
    leaving = False

    def stop(number: int, _: object) -> None:
        nonlocal leaving
        if not leaving:
            leaving = True
            raise SystemExit(_KILLED + number)

    with _handled(_STOPPING, stop), _woken_now_and_then():
        try:
            try:
                yield
            finally:
                leaving = True
        finally:
            tidy()


@contextmanager
def _woken_now_and_then() -> Iterator[None]:
    """Python would not see a signal that comes just as a read begins until the read ends."""
    with _handled(("SIGALRM",), lambda *_: None) as alarms, ExitStack() as later:
        if alarms and sys.platform != "win32":
            signal.setitimer(signal.ITIMER_REAL, _NAP, _NAP)
            later.callback(signal.setitimer, signal.ITIMER_REAL, 0)
        yield


@contextmanager
def _handled(names: Iterable[str], handler: Callable[[int, object], None]) -> Iterator[list[int]]:
    """Leaves alone a signal that someone else has seen to, as `nohup` does."""
    is_allowed = threading.current_thread() is threading.main_thread()
    known = (getattr(signal, name) for name in names if is_allowed and hasattr(signal, name))
    numbers = [number for number in known if signal.getsignal(number) == signal.SIG_DFL]
    with ExitStack() as later:
        for number in numbers:
            later.callback(signal.signal, number, signal.signal(number, handler))
        yield numbers
