"""The keyboard and the screen."""

from __future__ import annotations

import shutil
import sys
from collections.abc import Iterable

from rich.console import Console, RenderableType

from barkrules.cli.terminal.words import plain

_WIDEST = 110
_TALL_SCREEN = 200
"""How many lines to scroll by, as a terminal that cannot be cleared may not know its height."""
_CLEAR_SCROLLBACK = "\x1b[3J"


class Leaving(Exception):
    """The people at the table want to stop."""


class Screen:
    def __init__(self) -> None:
        self._console = Console(markup=False, emoji=False, highlight=False)
        self._console.width = min(self._console.width, _WIDEST)
        self.width = self._console.width
        self.is_watched = self._console.is_terminal or bool(sys.stdin and sys.stdin.isatty())
        """Whether people sit at it, even if the output goes through a pipe."""

    def show(self, parts: Iterable[RenderableType]) -> None:
        for part in parts:
            self._console.print(part)

    def say(self, text: str, style: str = "") -> None:
        self._console.print(plain(text, style))

    def say_unbroken(self, text: str) -> None:
        """For a line that will be copied."""
        self._console.print(plain(text), soft_wrap=True)

    def clear(self) -> None:
        """Scrolling back would show secrets too."""
        if self._console.is_dumb_terminal or not self._console.is_terminal:
            self._console.line(max(shutil.get_terminal_size().lines, _TALL_SCREEN))
            return
        self._console.clear()
        if not self._console.legacy_windows:
            self._console.file.write(_CLEAR_SCROLLBACK)

    def ask(self, prompt: str) -> str:
        """A typed line. Raises `Leaving` at the end of input; a second Ctrl-C goes through."""
        try:
            return self._read(prompt)
        except KeyboardInterrupt:
            self.say("Press Ctrl-C again to save and leave, or play on.", "yellow")
            return self._read(prompt)

    def _read(self, prompt: str) -> str:
        self._console.print(plain(f"{prompt} ", "bold"), end="")
        # Bytes, so that a key that the terminal's encoding lacks is only a slip.
        try:
            line = sys.stdin.buffer.readline() if sys.stdin else b""
        except KeyboardInterrupt:
            self.say("")
            raise
        if not line:
            self.say("")
            raise Leaving
        typed = line.decode(sys.stdin.encoding, "replace").removeprefix("\ufeff").strip()
        if not sys.stdin.isatty():
            self.say(typed)
        return typed
