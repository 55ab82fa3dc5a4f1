"""What stands around a place in a file. It reads tokens, as text being typed seldom parses."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import dropwhile

from barkrules.syntax.brackets import RULE_WORDS, STATEMENT_WORDS
from barkrules.syntax.lexer import Token, tokenize
from barkrules.syntax.parser import CONTINUATIONS, OPERATORS
from barkrules.vocabulary import limits

_HEADING = re.compile(r'([A-Za-z_]\w*)\s+[\w"]')
_INNER_WORDS = RULE_WORDS | STATEMENT_WORDS | CONTINUATIONS | {"option", "pet", "walker"}
_WORD_END = re.compile(r"\w*")
_BEFORE_BRACKETS = OPERATORS | STATEMENT_WORDS | {"not", "from", "by", "score"}


@dataclass(slots=True)
class Level:
    """The file, or the inside of a pair of braces."""

    heading: list[Token]
    earlier: list[list[Token]] = field(default_factory=list)
    item: list[Token] = field(default_factory=list)

    @property
    def words(self) -> list[str]:
        return [token.text for token in self.heading] or [""]


@dataclass(slots=True)
class Cursor:
    levels: list[Level]
    before: list[Token]
    """The current item, up to the word that is being typed."""
    typed: str
    """That word, up to the cursor."""
    ahead: list[Token]
    """The rest of the line, after that word."""

    def back_to(self, length: int) -> Cursor:
        return replace(self, before=self.before[:length])

    def is_within(self, keyword: str) -> bool:
        return any(level.words[0] == keyword for level in self.levels)


def cursor_at(lines: Sequence[str], line: int, column: int) -> Cursor | None:
    """None in a comment, in quoted text, and past the limit on nesting."""
    text = lines[line - 1]
    start = _declaration_start(lines, line - 1)
    tokens = _tokens("\n".join([*lines[start : line - 1], text[: column - 1]]), start)
    if tokens and tokens[-1].kind in ("COMMENT", "OPEN_STRING"):
        return None
    is_typing = tokens and tokens[-1].kind == "NAME" and text[: column - 1][-1:].strip()
    typed = tokens.pop().text if is_typing else ""
    levels = _levels([token for token in tokens if token.kind != "COMMENT"], typed)
    if len(levels) > limits.NESTING:
        return None
    rest = _WORD_END.sub("", text[column - 1 :], count=1)
    return Cursor(levels, levels[-1].item, typed, _tokens(rest.rjust(len(text)), line - 1))


def _tokens(text: str, lines_before: int) -> list[Token]:
    tokens = tokenize(text, "")[:-1]
    for token in tokens:
        token.span = token.span._replace(line=token.span.line + lines_before)
    return tokens


def _declaration_start(lines: Sequence[str], index: int) -> int:
    quotes = sum(line.count('"""') for line in lines[: index + 1])
    for start in range(index, 0, -1):
        quotes -= lines[start].count('"""')
        heading = _HEADING.match(lines[start])
        if heading and heading[1] not in _INNER_WORDS and quotes % 2 == 0:
            return start
    return 0


def _levels(tokens: list[Token], typed: str) -> list[Level]:
    levels, depth = [Level([])], 0
    test: list[Token] = []
    texts = [*(token.text for token in tokens), typed, ""]
    for token, following, then in zip(tokens, texts[1:], texts[2:], strict=False):
        level, text = levels[-1], token.text
        if text == "{" and len(levels) == 1 and _makes_up(level.item):
            # What a test makes up is read like a file of its own.
            test, level.item = level.item[:-1], []
        elif text == "}" and len(levels) == 1 and test:
            level.item, test = test, []
        elif text == "{":
            levels.append(Level(level.item))
            level.item, depth = [], 0
        elif text == "}":
            del levels[max(len(levels) - 1, 1) :]
            depth = 0
        elif text not in ("\n", ",") or (depth and text == ","):
            level.item.append(token)
            depth = max(depth + (text in "([") - (text in ")]"), 0)
        elif level.item and not depth:
            goes_on = level.item[-1].text in OPERATORS or following in CONTINUATIONS
            if text == "," or then == ":" or not goes_on:
                level.earlier.append(level.item)
                level.item = []
    return levels


def _makes_up(heading: list[Token]) -> bool:
    return bool(heading) and (heading[0].text, heading[-1].text) == ("test", "with")


def open_bracket(tokens: Sequence[Token]) -> tuple[int, int] | None:
    """Where the innermost open ( or [ stands, and how many commas it holds so far."""
    depth = commas = 0
    for index in reversed(range(len(tokens))):
        text = tokens[index].text
        depth += (text in ")]") - (text in "([")
        commas += text == "," and not depth
        if depth < 0:
            return index, commas
    return None


def chain_start(tokens: Sequence[Token]) -> int:
    """Where the chain of names, fields and calls that ends these tokens begins."""
    start = len(tokens)
    while start:
        if tokens[start - 1].text in ")]":
            start = (open_bracket(tokens[: start - 1]) or (0, 0))[0]
            if not start or tokens[start].text == "[" or tokens[start - 1].text in _BEFORE_BRACKETS:
                break
        if tokens[start - 1].kind != "NAME":
            break
        start -= 1
        if not start or tokens[start - 1].text != ".":
            break
        start -= 1
    return start


def path_at(tokens: Sequence[Token], start: int) -> str:
    """The dotted name that starts here."""
    end = start + 1
    while end + 1 < len(tokens) and tokens[end].text == "." and tokens[end + 1].kind == "NAME":
        end += 2
    return "".join(token.text for token in tokens[start:end])


def hook_of(rule: Sequence[Token]) -> str | None:
    """The hook that a rule names."""
    if not rule or rule[0].text not in ("modify", "allow", "forbid", "on"):
        return None
    return path_at(list(dropwhile(lambda token: token.text == "anyone", rule[1:])), 0)
