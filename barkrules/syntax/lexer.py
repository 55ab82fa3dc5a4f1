"""Cuts card text into tokens. It never fails: what it cannot read becomes a token too."""

from __future__ import annotations

import re
import textwrap
import unicodedata
from dataclasses import dataclass

from barkrules.diagnostics import Span

TOKEN = re.compile(
    r"""[^\S\n]*+(?:
      (?P<NAME>[A-Za-z_][A-Za-z0-9_]*+(?!\w))
    | (?P<SYMBOL>[-+*/=!<>]=|\.\.|[-+*%=<>.,:?(){}\[\]]|/(?!/))
    | (?P<NEWLINE>\n)
    | (?P<NUMBER>[0-9]++(?!\w))
    | (?P<COMMENT>\#[^\n]*+)
    | (?P<STRING>\"\"\"(?s:.*?)\"\"\"|"(?!"")(?:[^"\\\n]++|\\.)*+")
    | (?P<OPEN_STRING>\"\"\"(?s:.*?)(?=\n\}|\Z)|"[^\n\u201d]*+\u201d?)
    | (?P<MISQUOTED>[\u201c-\u201e][^\n"\u201c-\u201e]*+["\u201c\u201d]
        |['\u2018][^\n'\u2018\u2019]*+['\u2019](?!\w))
    | (?P<INVISIBLE>[\ufeff\u200b-\u200f\u2060]++)
    | (?P<STRAY>\w++|//[^\n]*+|&&|\|\||.)
    | (?P<END>\Z)
    )""",
    re.VERBOSE,
)
ESCAPES = {'\\"': '"', "\\\\": "\\", "\\n": "\n"}
ESCAPE = re.compile(r"\\.")


@dataclass(slots=True)
class Token:
    """`kind` is what the lexer saw; `type` is the grammar's terminal, which the parser settles."""

    kind: str
    text: str
    span: Span
    type: str = ""
    missing: bool = False
    """Whether this is a closing brace that the author left out."""


class Mistake(Exception):
    """A syntax error, with the arguments of `Findings.add`."""

    def __init__(self, code: str, span: Span, message: str, suggestion: str | None = None) -> None:
        super().__init__(code, span, message, suggestion)
        self.code, self.span, self.suggestion = code, span, suggestion


def with_plain_line_ends(text: str) -> str:
    """The text without a byte order mark, and with LF for every line end."""
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def tokenize(text: str, path: str) -> list[Token]:
    """Every token, with comments and line ends. The last one is END."""
    tokens = []
    line, before_line = 1, -1
    for match in TOKEN.finditer(with_plain_line_ends(text)):
        kind = match.lastgroup or ""
        word = match[kind]
        end = match.end() - before_line
        column, token_line = end - len(word), line
        if "\n" in word:
            end = column + (word.index("\n") or 1)
            line += word.count("\n")
            before_line += column + word.rindex("\n")
        if kind != "INVISIBLE":
            # This skips the slow `__new__` that named tuples have in Python.
            span = tuple.__new__(Span, (path, token_line, column, end))
            tokens.append(Token(kind, word, span))
        if kind == "END":
            break
    return tokens


def string_value(quoted: str) -> str:
    """What a STRING token says. Text in triple quotes has no escapes, as pictures hold `\\`."""
    if not quoted.startswith('"""'):
        return ESCAPE.sub(lambda escape: ESCAPES.get(escape[0], escape[0]), quoted[1:-1])
    first, *rest = (line.rstrip() for line in quoted[3:-3].split("\n"))
    body = textwrap.dedent("\n".join(rest).replace("\xa0", " "))
    return f"{first.lstrip()}\n{body}".strip("\n")


def as_id(words: str) -> str:
    """Words as an id: `Salt & Pepper` gives `salt_and_pepper`."""
    plain = unicodedata.normalize("NFKD", words.replace("&", " and ")).encode("ascii", "ignore")
    return "_".join(re.findall(r"[a-z0-9_]+", plain.decode().lower().replace("'", "")))
