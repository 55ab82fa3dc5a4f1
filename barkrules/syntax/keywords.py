"""No word is reserved. Where both a keyword and a name could stand, the neighbours decide."""

from __future__ import annotations

from barkrules.syntax.lexer import Token

ASSIGNS = frozenset({"=", "+=", "-=", "*=", "/="})
FIELD_SIGNS = frozenset({":", "+=", "-="})
_BEFORE_A_VALUE = frozenset({"if", "expect", "lasting", "return", "while"})
_BEFORE_A_NAME = frozenset({"let", "for", "may", "choose", "given", "anyone"})
_AFTER_A_VALUE = frozenset({"when", "if", "and", "or", "not", "in", "is"})
_BEFORE_A_SCORE = frozenset({"score", "last", "always"})
_VALUES = frozenset({"NAME", "NUMBER"})
_UNITS = frozenset({"turn", "turns", "round", "rounds"})


def is_keyword(tokens: list[Token], index: int, partners: dict[int, int]) -> bool:
    """Whether a word that the grammar would take either way is the keyword."""
    before, word, following = tokens[index - 1], tokens[index].text, tokens[index + 1]
    if word == "once":
        return following.text == ":"
    if word == "break":
        return following.kind in ("NEWLINE", "END") or following.text in (",", "}")
    if word == "for" and _is_the_keyword(before, "lasting"):
        if following.text == "(":
            return tokens[partners.get(index + 1, index) + 1].text not in _UNITS
        return following.kind == "NAME" and following.text not in _UNITS
    if word == "for" and following.text == "(" and (before.type in _VALUES or before.text == ")"):
        return True
    if following.text in FIELD_SIGNS:
        return False
    if following.text == "from" and (word == "by" or _is_the_keyword(before, "choose")):
        return False
    if word in ("last", "always") or (word == "anyone" and before.text in _BEFORE_A_SCORE):
        is_value = following.kind == "NAME" and following.text not in _AFTER_A_VALUE
        return (
            is_value
            or following.kind == "NUMBER"
            or (word != "last" and _is_sign(tokens, index + 1))
        )
    if word == "anyone" and before.text != "on":
        return _starts_path(tokens, index + 1, unless={"when"})
    if word == "until" and _is_the_keyword(before, "lasting"):
        return _starts_path(tokens, index + 1, unless=_UNITS | _AFTER_A_VALUE)
    if following.text == "(" and word == "while":
        return _statement_goes_on(tokens, partners.get(index + 1, index) + 1)
    if following.text == "(" and word in ("choose", "return"):
        return _opens_value(tokens, index, partners.get(index + 1, index + 1))
    if word in _BEFORE_A_VALUE or word in _BEFORE_A_NAME:
        is_call = following.text == "(" and word in _BEFORE_A_NAME
        return not (is_call or following.text == "." or following.text in ASSIGNS)
    return True


def _statement_goes_on(tokens: list[Token], index: int) -> bool:
    """Whether there is more after some brackets, which then hold no arguments of a def."""
    after = tokens[index]
    while tokens[index].kind in ("NEWLINE", "COMMENT"):
        index += 1
    if after is not tokens[index]:
        return tokens[index].text in ("{", "and", "or")
    return after.kind != "END" and after.text not in (",", "}")


def _is_sign(tokens: list[Token], index: int) -> bool:
    """Whether it is the minus of `word -2`, and not that of `word - 2` or `word-2`."""
    if tokens[index].text != "-" or tokens[index + 1].kind in ("NEWLINE", "COMMENT"):
        return False
    before, sign, after = (token.span for token in tokens[index - 1 : index + 2])
    return before.end_column < sign.column and sign.end_column == after.column


def _is_the_keyword(token: Token, word: str) -> bool:
    return token.text == word and token.type != "NAME"


def _starts_path(tokens: list[Token], index: int, unless: frozenset[str] | set[str]) -> bool:
    word = tokens[index]
    return word.kind == "NAME" and (word.text not in unless or tokens[index + 1].text == ".")


def _opens_value(tokens: list[Token], index: int, close: int) -> bool:
    """Whether brackets after `choose` or `return` hold a value, and not the arguments of a def."""
    word, after = tokens[index], tokens[close + 1]
    if after.kind in ("NEWLINE", "END") or after.text in (",", "}", ".", "("):
        return word.text == "return" and tokens[index + 1].span.column > word.span.end_column
    return after.text not in ("{", "by", "else") and after.kind != "STRING"
