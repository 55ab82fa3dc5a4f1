"""Chooses where a line that is too long is broken, among the places where the language allows."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from barkrules.syntax.keywords import FIELD_SIGNS
from barkrules.syntax.lexer import Token
from barkrules.syntax.parser import CONTINUATIONS
from barkrules.syntax.printer import INDENT

WIDTH = 100
# A line that starts further in than this gains nothing from more breaks.
_DEEPEST_MARGIN = 60
# The end of a comparison that is shorter than this looks lost on a line of its own.
_SHORT = 16

# The sorts of break, from the first choice to the last.
_ITEMS, _BODIES, _CLAUSE, _BRANCH, _OR, _AND, _COMPARISON, _SUM, _BRACKETS, _SIGN = range(10)
_BEFORE_KEYWORD = {
    **dict.fromkeys(("when", "where", "by", "before", "after", "for"), _CLAUSE),
    **dict.fromkeys(("if", "else"), _BRANCH),
    "or": _OR,
    "and": _AND,
}
_AFTER_SIGN = {
    **dict.fromkeys("+-", _SUM),
    **dict.fromkeys("*/%", _SIGN),
    **dict.fromkeys(("==", "!=", "<", "<=", ">", ">="), _COMPARISON),
}


class Placed(NamedTuple):
    """A token on its line."""

    number: int
    """Its place among all tokens."""
    token: Token
    start: int
    end: int
    in_brackets: bool
    after_value: bool
    in_question: bool
    """Whether it is part of a `choose` or a `may`."""


def breaks_in(line: list[Placed]) -> list[int]:
    """The tokens that should start new lines. The pieces may need breaking in their turn."""
    if not line or line[-1].end <= WIDTH or line[0].start > _DEEPEST_MARGIN:
        return []
    pairs = _outer_pairs(line)
    places: dict[int, list[int]] = {}
    for at in _outside(line, pairs):
        if (sort := _break_before(line, at)) is not None:
            places.setdefault(sort, []).append(at)
    filled = [(first, last) for first, last in pairs.items() if last > first + 1]
    if bodies := [first + 1 for first, _ in filled if line[first].token.text == "{"]:
        places[_BODIES] = bodies
    elif filled:
        first, last = max(filled, key=lambda pair: line[pair[1]].end - line[pair[0]].start)
        places[_BRACKETS] = [first + 1, last]
    if not places:
        return []
    sort = min(places)
    chosen = places[sort] if sort in (_BODIES, _BRACKETS) else _fewest(line, places[sort], sort)
    return [line[at].number for at in chosen]


def _outer_pairs(line: list[Placed]) -> dict[int, int]:
    """The brackets and braces that open and close on this line, but not those inside them."""
    pairs: list[tuple[int, int]] = []
    opened = []
    for at, placed in enumerate(line):
        if placed.token.text in "{[(":
            opened.append(at)
        elif placed.token.text in "}])" and opened:
            first = opened.pop()
            while pairs and pairs[-1][0] > first:
                pairs.pop()
            pairs.append((first, at))
    return dict(pairs)


def _outside(line: list[Placed], pairs: dict[int, int]) -> Iterator[int]:
    at = 0
    while (at := pairs.get(at, at) + 1) < len(line):
        yield at


def _break_before(line: list[Placed], at: int) -> int | None:
    last, placed = line[at - 1], line[at]
    token = placed.token
    if last.token.text == ",":
        is_field = at + 1 < len(line) and line[at + 1].token.text in FIELD_SIGNS
        # At the start of a line, these would be read as more of the line before.
        joins = token.kind == "STRING" or (token.text in CONTINUATIONS and not is_field)
        return _ITEMS if placed.in_brackets or not joins else None
    if token.type != "NAME" and token.text in _BEFORE_KEYWORD and placed.after_value:
        is_allowed = placed.in_brackets or token.text in CONTINUATIONS
        return _BEFORE_KEYWORD[token.text] if is_allowed else None
    if token.kind == "STRING" and placed.in_question and placed.after_value:
        return _CLAUSE
    sort = _AFTER_SIGN.get(last.token.text) if last.after_value else None
    return _SIGN if sort == _COMPARISON and line[-1].end - placed.start < _SHORT else sort


def _fewest(line: list[Placed], places: list[int], sort: int) -> list[int]:
    """Just enough of the places: each piece takes as much as it has room for."""
    margin = line[0].start + (0 if sort == _ITEMS else len(INDENT))
    chosen, shift = [], 0
    for at, following in zip(places, [*places[1:], len(line)], strict=True):
        if line[following - 1].end - shift > WIDTH:
            chosen.append(at)
            shift = line[at].start - margin
    return chosen
