"""Lark's LALR parser, fed one token at a time so that a word's meaning can depend on its place."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from typing import Any, cast

import lark
from lark.lexer import Lexer

from barkrules.language import syntax
from barkrules.language.builder import TreeBuilder
from barkrules.language.lexer import Token
from barkrules.resources import data_folder


class _NoLexer(Lexer):
    """Spares Lark from compiling a lexer that is never used."""

    def __init__(self, _: object) -> None:
        pass

    def lex(self, *_: object) -> Iterator[lark.Token]:
        return iter(())


@cache
def _parser() -> lark.Lark:
    grammar = (data_folder("grammar") / "bark.lark").read_text(encoding="utf-8")
    return lark.Lark(grammar, parser="lalr", lexer=_NoLexer, transformer=TreeBuilder())


class Machine:
    """Parses one declaration after another."""

    def __init__(self) -> None:
        parser = _parser()
        self.terminals = {terminal.pattern.value: terminal.name for terminal in parser.terminals}
        """The terminal of each keyword and symbol."""
        self._state = parser.parse_interactive("").parser_state
        self._actions = self._state.parse_conf.states

    def allows(self, terminal: str) -> bool:
        return terminal in self._actions[self._state.state_stack[-1]]

    def feed(self, token: Token) -> None:
        self._state.feed_token(cast(Any, token))

    def finish(self, token: Token) -> syntax.Declaration:
        return cast(syntax.Declaration, self._state.feed_token(cast(Any, token), is_end=True))

    def mark(self) -> int:
        return len(self._state.value_stack)

    def rewind(self, mark: int) -> None:
        del self._state.state_stack[mark + 1 :], self._state.value_stack[mark:]
