"""Lark's LALR parser, fed one token at a time so that a word's meaning can depend on its place."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple, TypeAlias, cast

from lark.grammar import Rule

from barkrules.syntax import tree
from barkrules.syntax.grammar import lark_parser
from barkrules.syntax.lexer import Token

Position: TypeAlias = "tuple[int, Position] | None"
"""The parser's states as a linked stack, which trying out a token leaves as it was."""


class Misfit(Exception):
    """The grammar has no place for a token."""


class _Reduction(NamedTuple):
    size: int
    origin: str
    build: Callable[[list[Any]], Any] | None
    """None where a rule only passes its one part on, as each level of precedence does."""


def _passes_on(rule: Rule) -> bool:
    if len(rule.expansion) != 1 or rule.alias or any(rule.options.empty_indices):
        return False
    (part,) = rule.expansion
    return rule.options.expand1 and not part.is_term and not part.name.startswith("_")


@cache
def _tables() -> tuple[Any, dict[int, _Reduction]]:
    """Lark's tables, and its rules by identity, which is far quicker than their own hash."""
    conf: Any = lark_parser().parse_interactive("").parser_state.parse_conf
    return conf, {
        id(rule): _Reduction(
            len(rule.expansion), str(rule.origin.name), None if _passes_on(rule) else build
        )
        for rule, build in conf.callbacks.items()
    }


class Machine:
    """Parses one declaration after another."""

    def __init__(self) -> None:
        self.terminals = {each.pattern.value: each.name for each in lark_parser().terminals}
        """The terminal of each keyword and symbol."""
        conf, self._reductions = _tables()
        self._actions, self._end = conf.states, conf.end_state
        self._states: list[int] = [conf.start_state]
        self._values: list[Any] = []

    def allows(self, terminal: str) -> bool:
        return terminal in self._actions[self._states[-1]]

    def feed(self, token: Token) -> None:
        """Take a token. After one that does not fit, rewind."""
        actions, states, values, terminal = self._actions, self._states, self._values, token.type
        while action := actions[states[-1]].get(terminal):
            target = action[1]
            if type(target) is int:
                states.append(target)
                values.append(token)
                return
            size, origin, build = self._reductions[id(target)]
            if build:
                start = len(values) - size
                values[start:] = [build(values[start:])]
                states[start + 1 :] = [actions[states[start]][origin][1]]
            else:
                states[-1] = actions[states[-2]][origin][1]
        if terminal != "$END" or states[-1] != self._end:
            raise Misfit

    def finish(self, token: Token) -> tree.Declaration:
        self.feed(token)
        return cast(tree.Declaration, self._values[-1])

    def mark(self) -> int:
        """A place to rewind to. It holds while the brace that was just fed stays open."""
        return len(self._values)

    def rewind(self, mark: int) -> None:
        del self._states[mark + 1 :], self._values[mark:]

    def position(self) -> Position:
        position: Position = None
        for state in self._states:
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
            if terminal == "$END" and position[0] == self._end:
                return position
        return None
