"""Lark's LALR parser, fed one token at a time so that a word's meaning can depend on its place."""

from __future__ import annotations

from typing import Any, TypeAlias, cast

from barkrules.language import syntax
from barkrules.language.lexer import Token
from barkrules.language.table import lark_parser

Position: TypeAlias = "tuple[int, Position] | None"
"""The parser's states as a linked stack, which trying out a token leaves as it was."""


class Machine:
    """Parses one declaration after another."""

    def __init__(self) -> None:
        parser = lark_parser()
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
        """A place to rewind to. It holds while the brace that was just fed stays open."""
        return len(self._state.value_stack)

    def rewind(self, mark: int) -> None:
        del self._state.state_stack[mark + 1 :], self._state.value_stack[mark:]

    def position(self) -> Position:
        position: Position = None
        for state in self._state.state_stack:
            position = (state, position)
        return position

    def after(self, position: Position, terminal: str) -> Position:
        """Where a terminal would lead, or None if it does not fit. It builds no tree."""
        while position and (action := self._actions[position[0]].get(terminal)):
            target = action[1]
            if isinstance(target, int):
                return target, position
            for _ in target.expansion:
                position = position and position[1]
            assert position
            position = self._actions[position[0]][target.origin.name][1], position
            if terminal == "$END" and position[0] == self._state.parse_conf.end_state:
                return position
        return None
