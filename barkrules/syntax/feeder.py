"""Feeds Lark's parser one token at a time, so that a word's meaning can depend on its place."""

from __future__ import annotations

from copy import copy
from functools import cache
from typing import Any, cast

import lark
from lark.parsers.lalr_interactive_parser import InteractiveParser

from barkrules.syntax import tree
from barkrules.syntax.grammar import lark_parser, terminals
from barkrules.syntax.lexer import Token
from barkrules.syntax.nesting import too_deep
from barkrules.vocabulary import limits

# Marks and trials copy the parser's stack, so it must stay short. No sound text comes near this.
_DEEPEST_STACK = 16 * limits.NESTING


class Misfit(Exception):
    """The grammar has no place for a token."""


def _copy(parser: InteractiveParser) -> InteractiveParser:
    return cast(InteractiveParser, cast(Any, parser).copy(deepcopy_values=False))


class Feeder:
    """A parser in the middle of a declaration."""

    def __init__(self, parser: InteractiveParser | None = None) -> None:
        self._parser = parser or lark_parser().parse_interactive("")

    def copy(self) -> Feeder:
        """A place to come back to. It holds while the brace that was just fed stays open."""
        return Feeder(_copy(self._parser))

    def allows(self, terminal: str) -> bool:
        """Whether a terminal may come next. This is quick, and at times too generous."""
        return terminal in self._parser.choices()  # type: ignore[no-untyped-call]

    def feed(self, token: Token) -> tree.Declaration | None:
        """Take a token. The last one gives the declaration. After an error, use a copy."""
        if len(self._parser.parser_state.state_stack) > _DEEPEST_STACK:
            raise too_deep(token.span)
        try:
            return self._parser.feed_token(token)  # type: ignore[arg-type,no-any-return]
        except lark.UnexpectedToken:
            raise Misfit from None

    def trial(self) -> Trial:
        parser = _copy(self._parser)
        parser.parser_state.parse_conf = _without_builder()
        return Trial(parser)


class Trial:
    """A place from which tokens can be tried out. It builds no tree, and never changes."""

    def __init__(self, parser: InteractiveParser) -> None:
        self._parser = parser

    def after(self, *words: str) -> Trial | None:
        """Where some keywords, signs or terminals lead, or None if they do not fit."""
        parser, names = _copy(self._parser), terminals()
        try:
            for word in words:
                parser.feed_token(lark.Token(names.get(word, word), ""))
        except lark.UnexpectedToken:
            return None
        return Trial(parser)


@cache
def _without_builder() -> Any:
    """Lark's set-up less its callbacks, which would change the lists that copies share."""
    conf = copy(lark_parser().parse_interactive("").parser_state.parse_conf)
    conf.callbacks = {}
    return conf
