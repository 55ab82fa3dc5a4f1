"""Colours card text for Pygments, which finds this lexer under the name `bark`."""

from __future__ import annotations

from collections.abc import Container, Iterator
from typing import TYPE_CHECKING, ClassVar

from pygments.lexer import Lexer
from pygments.token import (
    Comment,
    Error,
    Keyword,
    Name,
    Number,
    Operator,
    Punctuation,
    String,
    Whitespace,
)

from barkrules.syntax.lexer import TOKEN

if TYPE_CHECKING:
    from pygments.token import _TokenType

_BY_KIND = {
    "NUMBER": Number.Integer,
    "STRING": String.Double,
    "COMMENT": Comment.Single,
    "NEWLINE": Whitespace,
    "INVISIBLE": Whitespace,
}
_PUNCTUATION = frozenset(".,:?(){}[]")


class BarkLexer(Lexer):
    """It cuts text as the parser does, and takes its keywords from the grammar."""

    name = "Bark"
    aliases: ClassVar = ["bark"]
    filenames: ClassVar = ["*.bark"]

    def get_tokens_unprocessed(self, text: str) -> Iterator[tuple[int, _TokenType, str]]:
        # Pygments imports every installed lexer to look for one, so the parser waits until here.
        from barkrules.syntax.grammar import terminals

        keywords = terminals()
        matches = list(TOKEN.finditer(text))
        words = ["\n", *(match[match.lastgroup or ""] for match in matches), ""]
        previous = Whitespace
        for match, before, word, after in zip(matches, words, words[1:], words[2:], strict=False):
            start = match.end() - len(word)
            if start > match.start():
                yield match.start(), Whitespace, text[match.start() : start]
            if match.lastgroup == "NAME":
                style = _style_of_name(before, word, after, keywords)
                previous = Name.Class if previous is Keyword.Declaration else style
            elif match.lastgroup == "SYMBOL":
                previous = Punctuation if word in _PUNCTUATION else Operator
            else:
                previous = _BY_KIND.get(match.lastgroup or "", Error)
            if word:
                yield start, previous, word


def _style_of_name(before: str, word: str, after: str, keywords: Container[str]) -> _TokenType:
    """No word is reserved, so its neighbours decide."""
    if after == ":":
        return Name.Attribute
    if before == "." or after == ".":
        return Name
    if word in keywords and (
        word not in ("last", "always") or (before in ("score", "last") and after[:1].isalnum())
    ):
        return Keyword.Constant if word in ("true", "false", "none") else Keyword
    if after == "(":
        return Name.Function
    is_heading = after == "{" or after.isdigit() or (after.isidentifier() and after not in keywords)
    return Keyword.Declaration if is_heading and before in ("\n", "{") else Name
