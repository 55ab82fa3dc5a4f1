"""Parses card text that stands inside a JSON string, with positions in the JSON file."""

from __future__ import annotations

from collections.abc import Callable
from itertools import accumulate
from typing import Any, TypeAlias

from barkrules.diagnostics import Findings, Span
from barkrules.packs.json_pack.records import indented
from barkrules.syntax import tree as s
from barkrules.syntax.lexer import tokenize
from barkrules.syntax.parser import ParsedFile, parse
from barkrules.syntax.printer import INDENT

Move: TypeAlias = Callable[[Span], Span]

SPARE_BRACE = "a `}` closes nothing here; leave out the braces of the card itself"


def mover(text: str, string: Span, columns: list[int]) -> Move:
    """From a position in `text` to one in the string, whose characters stand at `columns`."""
    line_starts = list(accumulate((len(line) + 1 for line in text.split("\n")), initial=0))

    def move(span: Span) -> Span:
        before = line_starts[min(max(span.line, 1), len(line_starts)) - 1] - 1
        start, end = (
            columns[min(before + max(column, 1), len(columns) - 1)]
            for column in (span.column, span.end_column)
        )
        return Span(string.path, string.line, start, end)

    return move


def parse_declarations(text: str, move: Move, findings: Findings) -> ParsedFile:
    parsed = parse(text, "", _Moving(findings, move))
    _move_tree(parsed.declarations, move)
    return parsed


def parse_rules(text: str, move: Move, findings: Findings) -> s.Body | None:
    """What would stand between a card's braces, or None if it holds a mistake."""
    if brace := spare_brace(text):
        findings.add("B102", move(brace), SPARE_BRACE)
        return None

    def unwrap(span: Span) -> Span:
        margin = len(INDENT)
        return move(Span("", span.line - 1, span.column - margin, span.end_column - margin))

    match parse_declarations(f"rule card {{\n{indented(text)}\n}}", unwrap, findings):
        case ParsedFile((s.Card(body=body),)):
            return body
    return None


def spare_brace(rules: str) -> Span | None:
    """A brace by which a card's rules would end the card itself."""
    depth = 0
    for token in tokenize(rules, ""):
        depth += (token.text == "{") - (token.text == "}")
        if depth < 0:
            return token.span
    return None


class _Moving(Findings):
    def __init__(self, findings: Findings, move: Move) -> None:
        super().__init__()
        self._findings, self._move = findings, move

    def add(self, code: str, span: Span, message: str, suggestion: str | None = None) -> None:
        self._findings.add(code, self._move(span), message, suggestion)


def _move_tree(node: Any, move: Move) -> None:
    if isinstance(node, tuple):
        for item in node:
            _move_tree(item, move)
        return
    for name in getattr(node, "__slots__", ()):
        if name == "span":
            node.span = move(node.span)
        else:
            _move_tree(getattr(node, name), move)
