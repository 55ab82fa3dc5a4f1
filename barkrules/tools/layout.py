"""Lays out parsed tokens: even spacing and indentation, on the lines that the author chose."""

from __future__ import annotations

from typing import NamedTuple

from barkrules.syntax.brackets import partners
from barkrules.syntax.lexer import Token, string_value
from barkrules.syntax.printer import INDENT, triple_quote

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
    closed = partners(tokens)
    page = _Page()
    for index, token in enumerate(tokens[:-1]):
        spread = token.text == "{" and tokens[closed[index]].span.line > token.span.line
        page.take(token, spread)
    return "".join(page.pieces) + "\n" if page.pieces else ""


def _ends_value(token: Token) -> bool:
    return token.type in ("NAME", "NUMBER", "STRING") or token.text in _VALUE_ENDS


class _Page:
    def __init__(self) -> None:
        self.pieces: list[str] = []
        self.opened: list[_Open] = []
        self.last: Token | None = None
        self.line_ends = 0
        """How many the author typed since the last token."""
        self.wanted = 0
        """How many the layout asks for before the next token."""
        self.comma = False
        """Whether a comma ended the last item. It stays only if the next is on the same line."""
        self.in_item = False
        self.after_sign = self.after_body = self.after_spread = False
        self.line_depth = self.item_depth = 0

    def take(self, token: Token, spread: bool) -> None:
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
            self._place(token, in_brackets)
            self._note(token, spread)

    def _place(self, token: Token, in_brackets: bool) -> None:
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
        elif self.comma and token.text != "}":
            self.pieces.append(", ")
        elif self._needs_space(token):
            self.pieces.append(" ")
        text = token.text.rstrip()
        if text.startswith('"""') and text[3:].partition("\n")[0].strip() == "":
            text = triple_quote(string_value(text), INDENT * self.line_depth) or text
        self.pieces.append(text)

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
