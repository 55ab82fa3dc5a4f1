"""Pairs brackets before parsing, so that a missing one is blamed on its own line."""

from __future__ import annotations

from barkrules.diagnostics import Span
from barkrules.syntax.lexer import Token

RULE_WORDS = frozenset({"modify", "allow", "forbid", "on", "score", "offer", "do"})
STATEMENT_WORDS = frozenset(
    {"let", "if", "for", "while", "may", "choose", "lasting", "return", "given", "expect"}
)
_JOINING_WORDS = frozenset(
    {"and", "or", "not", "in", "is", "if", "else", "when", "where", "for", "from", "by"}
)
_OPENERS = {")": "(", "]": "["}


def partners(tokens: list[Token]) -> dict[int, int]:
    """Where each bracket that is closed at all is closed."""
    found = {}
    braces: list[int] = []
    brackets: list[int] = []
    for index, token in enumerate(tokens):
        if token.kind != "SYMBOL":
            if token.kind == "NEWLINE" and len(braces) == 1 and _cuts_off(tokens, braces[0], index):
                # A spare `}` further down must not pass for the one that is missing here.
                braces.clear()
            continue
        text = token.text
        if text in "([":
            brackets.append(index)
        elif text in ")]":
            if brackets and tokens[brackets[-1]].text == _OPENERS[text]:
                found[brackets.pop()] = index
        elif text in "{}":
            brackets.clear()
            if text == "{":
                braces.append(index)
            elif braces:
                found[braces.pop()] = index
    return found


def _cuts_off(tokens: list[Token], brace: int, line_end: int) -> bool:
    """Whether the next line is a declaration at the margin, though these braces are indented."""
    first = tokens[line_end + 1]
    if first.span.column > 1 or not starts_declaration(tokens, line_end + 1, 1):
        return False
    if first.text == "pet" or not _JOINING_WORDS.isdisjoint(
        (first.text, tokens[line_end + 2].text)
    ):
        return False
    inside = tokens[brace + 1 + (tokens[brace + 1].kind == "NEWLINE")]
    return inside.kind != "NEWLINE" and inside.span.column > 1


def starts_declaration(tokens: list[Token], index: int, column: int) -> bool:
    """Whether a line that looks like a declaration starts here, no further in than `column`."""
    token = tokens[index]
    return (
        token.kind == "NAME"
        and token.span.column <= column
        and tokens[index - 1].kind == "NEWLINE"
        and token.text not in RULE_WORDS | STATEMENT_WORDS | {"option", "else"}
        and tokens[index + 1].kind not in ("SYMBOL", "NEWLINE", "END")
    )


def with_braces_closed(tokens: list[Token], closed: dict[int, int]) -> list[Token]:
    """The tokens with a `}` wherever the indentation says that one is missing.

    An added brace has the span of the `{` that it closes.
    """
    mended: list[Token] = []
    index, column = 0, 1
    while index < len(tokens):
        token = tokens[index]
        end = closed.get(index, index) + 1
        if index == 0 or tokens[index - 1].kind == "NEWLINE":
            column = token.span.column
        if token.text == "{" and index not in closed:
            while tokens[end].kind != "END" and not starts_declaration(tokens, end, column):
                end += 1
            mended += _close(tokens[index:end], column)
        else:
            mended += tokens[index:end]
        index = end
    return mended


def _close(tokens: list[Token], column: int) -> list[Token]:
    """Mend one declaration, from its first brace on."""
    missing = sum((token.text == "{") - (token.text == "}") for token in tokens)
    mended: list[Token] = []
    opened: list[tuple[Token, int]] = []
    sound = _closed_in_line(tokens, column)

    def add_brace() -> None:
        line_end = [mended.pop()] if mended[-1].kind == "NEWLINE" else []
        mended.extend([Token("SYMBOL", "}", opened.pop()[0].span, missing=True), *line_end])

    for token in tokens:
        if mended and mended[-1].kind == "NEWLINE" and token.kind != "NEWLINE":
            column = token.span.column
            # A `}` belongs under the start of its brace's line; anything else, further in.
            reach = column + (token.text in "{}")
            while missing > 0 and len(opened) > 1 and opened[0][1] < opened[-1][1] >= reach:
                if opened[-1][0].span in sound:
                    break
                add_brace()
                missing -= 1
        if token.text == "{":
            opened.append((token, column))
        elif token.text == "}" and opened:
            opened.pop()
        mended.append(token)
    while opened:
        add_brace()
    return mended


def _closed_in_line(tokens: list[Token], column: int) -> set[Span]:
    """The braces with a `}` right under the start of their line, however the inside is indented."""
    sound: set[Span] = set()
    opened: list[tuple[Span, int]] = []
    for index, token in enumerate(tokens):
        if index and tokens[index - 1].kind == "NEWLINE":
            column = token.span.column
        if token.text == "{":
            opened.append((token.span, column))
        elif token.text == "}" and opened:
            span, start = opened.pop()
            if start == token.span.column:
                sound.add(span)
    return sound
