"""Where each key and value stands in JSON text, which the `json` module does not tell."""

from __future__ import annotations

import json
import re
from bisect import bisect_right
from typing import Any, TypeAlias

from barkrules.diagnostics import Span
from barkrules.syntax.lexer import Mistake
from barkrules.vocabulary import limits

JsonPath: TypeAlias = tuple[str | int, ...]

_TOKEN = re.compile(r'("(?:[^"\\]++|\\.)*+")(\s*+:)?|[][{}]|[^\s,\]}]++')
_CHARACTER = re.compile(r"\\r\\n|\\u[dD][89abAB]..\\u....|\\u....|\\.|.")
_NOT_TEXT = re.compile("[\0\ud800-\udfff]")
_MOST_DIGITS = 100
_LONGEST_PATH = 6
"""That of an item in a list of a pet. Anything deeper is refused as a whole."""


def spell(path: JsonPath) -> str:
    """In the usual notation, such as `$.cards[3].home`."""
    steps = (
        f".{step}" if isinstance(step, str) and step.isidentifier() else f"[{json.dumps(step)}]"
        for step in path
    )
    return "$" + "".join(steps)


def _whole_number(digits: str) -> int:
    # Python refuses to convert thousands of digits, and the schema will refuse these.
    return int(digits[:_MOST_DIGITS])


class Document:
    """Parsed JSON with its positions. Raises a Mistake if the text is not sound JSON."""

    def __init__(self, text: str, path: str) -> None:
        self._text, self._path = text, path
        self._line_starts = [0, *(match.end() for match in re.finditer("\n", text))]
        self._values: dict[JsonPath, tuple[int, int]] = {}
        self._keys: dict[JsonPath, tuple[int, int]] = {}
        self._starts: list[int] = []
        try:
            self.data: Any = json.loads(text, parse_int=_whole_number)
        except json.JSONDecodeError as error:
            raise self._not_json(error) from None
        except RecursionError:
            raise self._too_deep(0) from None
        self._scan()
        self._paths = list(self._values)

    def _not_json(self, error: json.JSONDecodeError) -> Mistake:
        before, after = self._text[: error.pos].rstrip(), self._text[error.pos :]
        reason = error.msg.lower().removesuffix(" at").removesuffix(" starting")
        if not before and not after:
            reason = "the file is empty"
        elif after.startswith(("//", "/*", "#")):
            reason = "it cannot hold comments; use `notes`"
        elif "trailing comma" in reason or (before.endswith(",") and after.startswith(("]", "}"))):
            reason = "no comma may follow the last item"
        return Mistake("B801", self._span(error.pos, error.pos + 1), f"this is not JSON: {reason}")

    def _too_deep(self, offset: int) -> Mistake:
        message = f"this is nested more than {limits.NESTING} deep"
        return Mistake("B110", self._span(offset, offset + 1), message)

    def _scan(self) -> None:
        steps: list[str | int] = []
        start = None
        for token in _TOKEN.finditer(self._text):
            word = token[1] or token[0]
            if "\\u" in word and _NOT_TEXT.search(json.loads(word)):
                message = "this text holds `\\u0000`, or half of a `\\ud800` pair"
                raise Mistake("B801", self._span(*token.span(1)), message)
            if word in "]}":
                steps.pop()
            elif len(steps) > _LONGEST_PATH:
                self._enter(steps, token)
            elif token[2]:
                steps[-1] = json.loads(word) if "\\" in word else word[1:-1]
                start = token.start()
                if (path := tuple(steps)) in self._keys:
                    raise Mistake(
                        "B801", self._span(*token.span(1)), f"{spell(path)} is given twice"
                    )
                self._keys[path] = (start + 1, token.end(1) - 1)
            else:
                self._add_value(steps, token)
                self._starts.append(token.start() if start is None else start)
                start = None

    def _add_value(self, steps: list[str | int], token: re.Match[str]) -> None:
        if steps and isinstance(steps[-1], int):
            steps[-1] += 1
            if steps[-1] == limits.LIST_ITEMS:
                message = f"a list holds at most {limits.LIST_ITEMS:,} items"
                raise Mistake("B004", self._span(*token.span()), message)
        quotes = bool(token[1])
        self._values[tuple(steps)] = (token.start() + quotes, token.end() - quotes)
        self._enter(steps, token)

    def _enter(self, steps: list[str | int], token: re.Match[str]) -> None:
        if token[0] in "[{":
            steps.append(-1 if token[0] == "[" else "")
            if len(steps) > limits.NESTING:
                raise self._too_deep(token.start())

    def _span(self, start: int, end: int) -> Span:
        line = bisect_right(self._line_starts, start)
        before = self._line_starts[line - 1] - 1
        return Span(self._path, line, start - before, end - before)

    def value(self, path: JsonPath) -> Span:
        """Of a string, what stands inside its quotes; of a list or an object, its opening."""
        return self._span(*self._values[path])

    def key(self, path: JsonPath) -> Span:
        return self._span(*self._keys[path])

    def columns(self, path: JsonPath) -> list[int]:
        """The column of each character of a string, escaped or not, and then of its end."""
        start, end = self._values[path]
        span = self._span(start, end)
        characters = _CHARACTER.finditer(self._text[start:end])
        return [*(span.column + character.start() for character in characters), span.end_column]

    def name_place(self, span: Span) -> str:
        """The JSON path of what stands at a position."""
        line_start = self._line_starts[min(span.line, len(self._line_starts)) - 1]
        index = bisect_right(self._starts, line_start + span.column - 1)
        return spell(self._paths[max(index - 1, 0)])
