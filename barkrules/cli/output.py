"""What every command prints. It needs no Rich, so that short commands start fast."""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

import click

from barkrules.tools.excerpts import Excerpts, safe
from barkrules.tools.runners import DefusedStream

if TYPE_CHECKING:
    from barkrules.diagnostics import Diagnostic

__all__ = [
    "complain",
    "count",
    "echo",
    "print_diagnostics",
    "print_json",
    "runners_kept_out",
    "safe",
    "tell_runner",
]


@contextmanager
def runners_kept_out() -> Iterator[None]:
    """Within this, no line that is printed, by any means, is a command to a CI runner."""
    streams = sys.stdout, sys.stderr
    guards = sys.stdout, sys.stderr = [stream and DefusedStream(stream) for stream in streams]
    try:
        yield
    finally:
        # After a broken pipe, click has put in streams that keep quiet at exit.
        if sys.stdout is guards[0]:
            sys.stdout, sys.stderr = streams


def tell_runner(command: str) -> None:
    """Print a line that is meant as a command to a CI runner."""
    click.echo(command, getattr(sys.stdout, "unguarded", sys.stdout))


def echo(text: str = "", *, err: bool = False) -> None:
    """Print a line. Pass what users wrote through `safe` first; `click.style` adds colour."""
    stream = sys.stderr if err else sys.stdout
    click.echo(text, stream, color=False if os.environ.get("NO_COLOR") else None)


def print_json(data: object) -> None:
    """In ASCII, so that it survives any terminal's encoding."""
    echo(json.dumps(data, indent=2))


def complain(message: str) -> None:
    """Say on standard error why the command failed."""
    echo(f"{click.style('Error:', 'red', bold=True)} {safe(message)}", err=True)


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}" + ("" if number == 1 else "s")


def print_diagnostics(diagnostics: Sequence[Diagnostic], *, err: bool = False) -> None:
    """Each with its source line and a caret."""
    excerpts = Excerpts(getattr(sys.stderr if err else sys.stdout, "encoding", None) or "utf-8")
    for diagnostic in diagnostics:
        echo(excerpts.explain(diagnostic, click.style), err=err)
