"""What can still be learnt from a declaration that holds a syntax error."""

from __future__ import annotations

import re
from itertools import dropwhile, pairwise, takewhile

from barkrules.syntax import tree as s
from barkrules.syntax.feeder import Trial
from barkrules.syntax.grammar import terminals
from barkrules.syntax.lexer import Token, as_id, tokenize

_HEADINGS = {
    "def": 'test ""',
    "test": 'test ""',
    "with": 'test "" with',
    "kind": "kind x",
    "enum": "enum x",
    "on": "do",
    "do": "do",
    "if": "if x",
    "for": "if x",
    "choose": "choose",
    "may": 'may ""',
    "lasting": "given",
    "given": "given",
    "option": "option x",
    "rule": "x x",
    "offer": "x x",
}
_PATH = re.compile(r"\w+(?:\.\w+)*")


def sort_of_braces(words: list[str], inside: str, *, is_first: bool) -> str:
    """The word of a broken heading that tells what its braces hold: its first pair, or a later."""
    match words:
        case ["may", *_] if inside == "option":
            return "choose"
        case ["may", "choose", *_] | ["replace" | "extend", "def", *_]:
            return words[1]
        case ["test", "with", *_] | ["test", _, "with", *_] if is_first:
            return "with"
    return words[0]


def stand_in_heading(start: Trial, word: str, *, has_fields: bool) -> list[Token]:
    """Tokens that open the same sort of braces as `word`, or none if they would not fit here."""
    heading = _HEADINGS.get(word, "x x" if has_fields and word != "extend" else "")
    tokens = tokenize(heading, "")[:-1]
    for token in tokens:
        token.type = terminals().get(token.text, token.kind)
    return tokens if start.after(*(token.type for token in tokens), "{") else []


def declared_ids(tokens: list[Token]) -> set[str]:
    """Every id that a broken declaration may have been meant to declare."""
    heading = list(takewhile(lambda token: token.text not in ("{", "(", ":", "=", "\n"), tokens))
    text = " ".join(token.text for token in heading[1:] if token.kind != "STRING")
    ids = {*_PATH.findall(text.replace(" . ", ".")), as_id(text)}
    ids |= {as_id(token.text) for token in heading[1:]}
    words = [token.text for token in heading[:2]]
    if "enum" in words:
        ids |= {token.text for token in tokens[1:] if token.kind == "NAME"}
    elif "kind" in words:
        ids |= {name.text for name, sign in pairwise(tokens) if sign.text in (":", "=")}
    ids |= {name.text for word, name in pairwise(tokens) if word.text in ("offer", "option")}
    return ids - {""}


def pack_header(tokens: list[Token]) -> s.Card | None:
    """The id and needs of a broken `pack` declaration, so that its cards can still be checked."""
    if len(tokens) < 2 or tokens[0].text != "pack":
        return None
    span = tokens[1].span
    after_needs = list(dropwhile(lambda token: token.text != "needs", tokens))[1:]
    listed = takewhile(lambda token: token.text not in ("]", "}", "version", "text"), after_needs)
    needs = tuple(s.Word(token.text, token.span) for token in listed if token.kind == "NAME")
    body = (s.Field(s.Word("needs", span), s.Operation("list", needs, span)),)
    id = s.Word(as_id(tokens[1].text) or "unnamed", span)
    return s.Card(s.Word("pack", tokens[0].span), id, None, body)
