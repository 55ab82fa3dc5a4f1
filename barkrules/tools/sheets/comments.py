"""Finds the comments that belong to each declaration of a file, or each member of a card."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence
from textwrap import dedent
from typing import NamedTuple

from barkrules.diagnostics import Span
from barkrules.syntax import tree as s
from barkrules.syntax.lexer import Token, tokenize, with_plain_line_ends
from barkrules.syntax.printer import show

_BETWEEN_ITEMS = ("\n", ",", "{", "}")


class Passage(NamedTuple):
    """A declaration or a member, as its author wrote it."""

    above: list[str]
    """The comments since the one before."""
    tokens: Sequence[Token]
    """With any comments inside it, and at the end of its last line."""
    below: list[str]
    """The comments after it, if it is the last."""

    @property
    def inside(self) -> list[str]:
        return _comments(self.tokens)

    @property
    def notes(self) -> list[str]:
        return [*self.above, *self.inside, *self.below]

    def text(self, node: s.Declaration | s.Member) -> str:
        """Card text with every comment in its place."""
        code = _respelt(self.tokens) if self.inside else show(node)
        above, below = ([f"# {note}".rstrip() for note in notes] for notes in self[::2])
        return "\n".join((*above, code, *below))

    def members(self, body: s.Body) -> list[Passage]:
        return _split(self.tokens[self._opening + 1 : self._closing], body)

    def around(self, body: s.Body) -> list[str]:
        """The comments that belong to none of its members."""
        own = (
            [*self.tokens[: self._opening], *self.tokens[self._closing :]] if body else self.tokens
        )
        return [*self.above, *_comments(own), *self.below]

    @property
    def _opening(self) -> int:
        return next((at for at, token in enumerate(self.tokens) if token.text == "{"), 0)

    @property
    def _closing(self) -> int:
        return max((at for at, token in enumerate(self.tokens) if token.text == "}"), default=0)


def passages(text: str, declarations: Sequence[s.Declaration]) -> tuple[list[Passage], list[str]]:
    """One for each declaration of a sound file. A file without any has only comments."""
    tokens = tokenize(with_plain_line_ends(text), "")[:-1]
    return _split(tokens, declarations), [] if declarations else _comments(tokens)


def place_of(node: s.Declaration | s.Member) -> Span:
    """Somewhere on its first line."""
    match node:
        case s.Field(word) | s.Group(word) | s.Card(_, word):
            return word.span
        case s.Kind() | s.Enum() | s.Variable() | s.Hook() | s.Def():
            return node.id.span
        case _:
            return node.span


def _split(tokens: Sequence[Token], nodes: Sequence[s.Declaration | s.Member]) -> list[Passage]:
    starts = [_start(tokens, place_of(node)) for node in nodes]
    found: list[Passage] = []
    before = 0
    for start, following in zip(starts, [*starts[1:], len(tokens)], strict=False):
        end = following
        while tokens[end - 1].kind == "COMMENT" or tokens[end - 1].text in ("\n", ","):
            end -= 1
        while end < following and tokens[end].text != "\n":
            end += 1
        below = _comments(tokens[end:]) if following == len(tokens) else []
        found.append(Passage(_comments(tokens[before:start]), tokens[start:end], below))
        before = end
    return found


def _start(tokens: Sequence[Token], place: Span) -> int:
    at = bisect_left(tokens, place[1:3], key=lambda token: token.span[1:3])
    while at and tokens[at - 1].text not in _BETWEEN_ITEMS:
        at -= 1
    return at


def _comments(tokens: Sequence[Token]) -> list[str]:
    return [each.text[1:].removeprefix(" ").rstrip() for each in tokens if each.kind == "COMMENT"]


def _respelt(tokens: Sequence[Token]) -> str:
    """The tokens at their own columns, less the margin that all lines share."""
    parts: list[str] = []
    column = 1
    for token in tokens:
        parts += " " * (token.span.column - column) * (token.text != "\n"), token.text
        last_line = token.text.rpartition("\n")[2]
        column = len(last_line) + (1 if "\n" in token.text else token.span.column)
    return dedent("".join(parts)).strip()
