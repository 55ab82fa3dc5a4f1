"""Lays out parsed tokens: even spacing and indentation, on the author's lines where they fit."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from barkrules.syntax.lexer import Token, string_value
from barkrules.syntax.printer import INDENT, triple_quote
from barkrules.tools.wrapping import Placed, breaks_in

_NO_SPACE_BEFORE = frozenset({",", ":", "?", ".", "..", ")", "]"})
_NO_SPACE_AFTER = frozenset({"(", "[", ".", ".."})
_VALUE_ENDS = frozenset({")", "]", "true", "false", "none"})


class _Open(NamedTuple):
    """A bracket or brace that is still open."""

    text: str
    depth: int
    """The indentation of its closing line."""
    spread: bool
    """Whether it is a body of many lines, whose braces end and start lines of their own."""


def lay_out(tokens: list[Token]) -> str:
    """The text of tokens that `parse_tokens` has accepted."""
    while True:
        page = _page_of(tokens)
        breaks = {number for line in page.lines for number in breaks_in(line)}
        if not breaks:
            return "".join(page.pieces) + "\n" if page.pieces else ""
        tokens = list(_with_line_ends(tokens, breaks))


def _page_of(tokens: list[Token]) -> _Page:
    page, spread = _Page(), _spread_braces(tokens)
    for number, token in enumerate(tokens[:-1]):
        if token.type == "DO" and _brace_after(tokens, number) in spread:
            page.wanted = max(page.wanted, 1)
        page.take(number, token, spread=number in spread)
    return page


def _brace_after(tokens: list[Token], number: int) -> int:
    return next(at for at in range(number, len(tokens)) if tokens[at].text == "{")


def _spread_braces(tokens: list[Token]) -> set[int]:
    """The opening braces that have a line end before their partner."""
    spread: set[int] = set()
    on_this_line: list[int] = []
    for number, token in enumerate(tokens):
        if token.text == "{":
            on_this_line.append(number)
        elif token.text == "}" and on_this_line:
            on_this_line.pop()
        elif "\n" in token.text:
            spread.update(on_this_line)
            on_this_line.clear()
    return spread


def _with_line_ends(tokens: list[Token], breaks: set[int]) -> Iterator[Token]:
    """As if the author had typed them, so that formatting the result changes nothing."""
    for number, token in enumerate(tokens):
        if number in breaks:
            yield Token("NEWLINE", "\n", token.span)
        yield token


def _ends_value(token: Token) -> bool:
    return token.type in ("NAME", "NUMBER", "STRING") or token.text in _VALUE_ENDS


class _Page:
    def __init__(self) -> None:
        self.pieces: list[str] = []
        self.lines: list[list[Placed]] = [[]]
        """Where each token stands, comments aside."""
        self.column = 0
        self.opened: list[_Open] = []
        self.last: Token | None = None
        self.line_ends = 0
        """How many the author typed since the last token."""
        self.wanted = 0
        """How many the layout asks for before the next token."""
        self.comma = False
        """Whether a comma ended the last item. It stays only if the next is on the same line."""
        self.in_item = self.in_question = False
        self.after_sign = self.after_body = self.after_spread = False
        self.line_depth = self.item_depth = 0

    def take(self, number: int, token: Token, *, spread: bool) -> None:
        in_brackets = bool(self.opened) and self.opened[-1].text != "{"
        if token.kind == "NEWLINE":
            self.line_ends += 1
            self.in_item &= not token.type
        elif token.text == "," and not in_brackets:
            self.comma |= self.in_item
            self.in_item = False
            self.wanted = max(self.wanted, not self.opened)
        elif token.kind == "COMMENT" and self.last and not self.line_ends:
            self.pieces += ["  ", token.text.rstrip()]
            self.last = token
        else:
            self._place(number, token, in_brackets)
            self._note(token, spread)

    def _place(self, number: int, token: Token, in_brackets: bool) -> None:
        line_ends = self._line_ends_before(token)
        if line_ends:
            self.line_depth = self.opened[-1].depth + 1 if self.opened else 0
            if token.text in "})]":
                self.line_depth -= 1
            elif self.in_item and (token.text == "{" or (self.after_body and token.text == "else")):
                self.line_depth = self.item_depth
            elif self.in_item and not in_brackets:
                self.line_depth += 1
            self.pieces += ["\n" * line_ends, INDENT * self.line_depth]
            self.lines.append([])
            self.column = len(self.pieces[-1])
        elif self.comma and token.text != "}":
            self._write(number, Token("SYMBOL", ",", token.span), ",", in_brackets)
            self._space()
        elif self._needs_space(token):
            self._space()
        text = token.text.rstrip()
        if text.startswith('"""') and text[3:].partition("\n")[0].strip() == "":
            text = triple_quote(string_value(text), INDENT * self.line_depth) or text
        self._write(number, token, text, in_brackets)

    def _space(self) -> None:
        self.pieces.append(" ")
        self.column += 1

    def _write(self, number: int, token: Token, text: str, in_brackets: bool) -> None:
        self.pieces.append(text)
        first, *others = text.split("\n")
        start, self.column = self.column, self.column + len(first)
        if token.kind != "COMMENT":
            after_value = self.in_item and bool(self.last and _ends_value(self.last))
            self.lines[-1].append(
                Placed(
                    number, token, start, self.column, in_brackets, after_value, self.in_question
                )
            )
        if others:
            self.lines.append([])
            self.column = len(others[-1])

    def _line_ends_before(self, token: Token) -> int:
        if self.last is None:
            return 0
        if self.in_item and (token.text == "{" or (self.after_spread and token.text == "else")):
            return int(self.last.kind == "COMMENT")
        if token.text == "}":
            return int(self.opened[-1].spread)
        snug = self.last.text == "{" or self.in_item
        return max(self.wanted, min(self.line_ends, 1 if snug else 2))

    def _needs_space(self, token: Token) -> bool:
        if self.last is None or self.after_sign or self.last.text in _NO_SPACE_AFTER:
            return False
        return not (
            token.text in _NO_SPACE_BEFORE or (token.text == "(" and _ends_value(self.last))
        )

    def _note(self, token: Token, spread: bool) -> None:
        """Remember what the token means for those after it."""
        self.after_sign = token.text == "-" and not (self.last and _ends_value(self.last))
        self.last, self.line_ends, self.wanted, self.comma = token, 0, 0, False
        if token.kind == "COMMENT":
            return
        self.after_body = token.text == "}"
        self.after_spread = self.after_body and self.opened[-1].spread
        if not self.in_item:
            self.item_depth = self.line_depth
            self.in_question = token.type in ("MAY", "CHOOSE")
        self.in_item = token.text != "{"
        if token.text == "{":
            self.opened.append(_Open("{", self.item_depth, spread))
            self.wanted = int(spread)
        elif token.text in "([":
            self.opened.append(_Open(token.text, self.line_depth, spread=False))
        elif token.text in "})]":
            closed = self.opened.pop()
            if token.text == "}":
                self.item_depth = closed.depth
                self.wanted = 2 if closed.spread and not self.opened else 0
