"""Diagnostics and failures as people read them, with the card text that they are about."""

from __future__ import annotations

import unicodedata
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from barkrules.arguments import safe as safe

if TYPE_CHECKING:
    from barkrules.diagnostics import Diagnostic

_TAB = "    "
_CONTEXT = 60
"""How many characters of a long line are shown on each side of the caret's start."""


def _unstyled(text: str, *_: object, **__: object) -> str:
    return text


def _width(text: str) -> int:
    """How many columns of a terminal the text takes."""
    return sum(
        2 if unicodedata.east_asian_width(character) in "WF" else 1
        for character in text
        if unicodedata.category(character) not in ("Mn", "Me", "Cf")
    )


def _lines_of(path: str) -> list[str]:
    from barkrules.syntax.lexer import with_plain_line_ends
    from barkrules.vocabulary.limits import FILE_BYTES

    file = Path(path)
    try:
        if file.suffix.lower() not in (".bark", ".json") or not file.is_file():
            return []
        with file.open("rb") as stream:
            text = stream.read(FILE_BYTES).decode(errors="replace")
    except (OSError, ValueError):
        return []
    return with_plain_line_ends(text).split("\n")


class Excerpts:
    """Quotes card files for a terminal of some encoding, reading each file once."""

    def __init__(self, encoding: str = "utf-8") -> None:
        self._encoding = encoding
        self._lines = cache(_lines_of)

    def explain(self, diagnostic: Diagnostic, style: Callable[..., str] = _unstyled) -> str:
        """The whole report of one diagnostic. `style` is called like `click.style`."""
        d = diagnostic
        colour = "red" if d.severity == "error" else "yellow"
        hint = f"did you mean `{d.suggestion}`?"
        quoted = self._quote(d)
        hint_is_below = quoted is not None and d.message.endswith(f"; {hint}")
        message = d.message.removesuffix(f"; {hint}") if hint_is_below else d.message
        heading = " ".join(
            (
                style(f"{safe(d.path)}:{d.line}:{d.column}:", bold=True),
                style(f"{d.severity} {d.code}:", colour, bold=True),
                safe(message),
            )
        )
        if quoted is None:
            return heading
        before, marked, after = quoted
        caret = "^" * max(1, _width(marked)) + (f" {safe(hint)}" if hint_is_below else "")
        margin = f"{d.line:>3}"
        return (
            f"{heading}\n{style(f'{margin} |', dim=True)} {before}{marked}{after}\n"
            f"{style(' ' * len(margin) + ' |', dim=True)} "
            f"{' ' * _width(before)}{style(caret, colour)}"
        )

    def failure(self, path: str | None, number: int | None, message: str) -> str:
        """What went wrong in a test or a game, under the line where it did."""
        lines = [f"      {safe(line)}" for line in message.split("\n")]
        if path is None or number is None:
            return "\n".join(lines)
        source = self._line(path, number)
        quoted = [f"{number:>3} | {self._shown(source.strip()[: 4 * _CONTEXT])}"] if source else []
        return "\n".join([f"{safe(path)}:{number}", *quoted, *lines])

    def _line(self, path: str, number: int) -> str | None:
        lines = self._lines(path)
        return lines[number - 1] if 1 <= number <= len(lines) else None

    def _quote(self, d: Diagnostic) -> tuple[str, str, str] | None:
        """The line as it will show: before, at and after the mistake."""
        # A finding about a whole file quotes nothing: the file may be a link out of the pack.
        if (d.line, d.end_column) == (1, 1) or (line := self._line(d.path, d.line)) is None:
            return None
        start = d.column - 1
        first, last = max(0, start - _CONTEXT), start + _CONTEXT
        end = min(max(start, d.end_column - 1), last)
        before = ("..." if first else "") + line[first:start]
        after = line[end:last] + ("..." if len(line) > last else "")
        return self._shown(before), self._shown(line[start:end]), self._shown(after)

    def _shown(self, text: str) -> str:
        text = safe(text.replace("\t", _TAB).replace("\ufeff", ""))
        return text.encode(self._encoding, "backslashreplace").decode(self._encoding)
