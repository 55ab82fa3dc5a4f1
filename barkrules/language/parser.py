"""Card text to declarations."""

from __future__ import annotations

from typing import NamedTuple

from lark import UnexpectedToken

from barkrules.diagnostics import Findings
from barkrules.language import syntax
from barkrules.language.builder import Mistake
from barkrules.language.lexer import tokenize
from barkrules.language.machine import Machine

OPERATORS = frozenset(
    [
        "+",
        "-",
        "*",
        "/",
        "%",
        "..",
        "==",
        "!=",
        "<",
        "<=",
        ">",
        ">=",
        "=",
        "+=",
        "-=",
        "and",
        "or",
        "in",
        "is",
        "when",
        "where",
        "else",
    ]
)
CONTINUATIONS = frozenset({"and", "or", "when", "where", "else", "{"})
_BEFORE_A_VALUE = frozenset({"if", "expect", "lasting"})
_BEFORE_A_NAME = frozenset({"let", "for", "may", "choose", "given", "anyone"})


class ParsedFile(NamedTuple):
    declarations: tuple[syntax.Declaration, ...]
    damaged: frozenset[str]
    """Ids of declarations lost to a syntax error."""


def parse(text: str, path: str, findings: Findings) -> ParsedFile:
    """The declarations of one file."""
    tokens = [token for token in tokenize(text, path) if token.kind != "COMMENT"]
    machine = Machine()
    declarations = []
    brackets: list[str] = []
    previous = tokens[-1]
    for index, token in enumerate(tokens):
        following = tokens[min(index + 1, len(tokens) - 1)]
        inside = bool(brackets) and brackets[-1] != "{"
        token.type = token.kind
        if token.kind in ("NEWLINE", "END") or (token.text == "," and not inside):
            if token.kind == "NEWLINE" and (
                inside
                or following.kind == "NEWLINE"
                or (previous.text in OPERATORS and previous.type != "NAME")
                or (
                    following.text in CONTINUATIONS
                    and tokens[index + 2].text != ":"
                    and machine.allows(machine.terminals[following.text])
                )
            ):
                continue
            token.type = "_SEP" if brackets else "$END"
        elif terminal := machine.terminals.get(token.text):
            if token.kind == "SYMBOL" or (
                machine.allows(terminal)
                and not (machine.allows("NAME") and _is_name(token.text, following.text))
            ):
                token.type = terminal
            if token.text in "([{":
                brackets.append(token.text)
            elif token.text in ")]}" and brackets:
                brackets.pop()
        previous = token
        try:
            if token.type != "$END":
                machine.feed(token)
            elif machine.mark():
                declarations.append(machine.finish(token))
                machine.rewind(0)
        except Mistake as mistake:
            findings.add(*mistake.args)
            break
        except UnexpectedToken:
            findings.add("B101", token.span, f"{token.text!r} does not belong here")
            break
    return ParsedFile(tuple(declarations), frozenset())


def _is_name(word: str, following: str) -> bool:
    """Whether a word is a name, in a place where it could also be a keyword."""
    if word in _BEFORE_A_VALUE:
        return following in (":", ".", "=", "+=", "-=")
    if word in _BEFORE_A_NAME:
        return following in (":", ".", "=", "+=", "-=", "(")
    return following == ":" or (word, following) == ("by", "from")
