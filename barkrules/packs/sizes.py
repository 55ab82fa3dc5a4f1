"""Bounds how much a pack says, and how long each id, name and text is, whatever file it is in."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from itertools import chain, islice
from typing import Any

from barkrules.diagnostics import Findings, Span
from barkrules.syntax import tree as s
from barkrules.syntax.parser import ParsedFile
from barkrules.vocabulary import limits

TOO_WORDY = (
    f"a pack can hold at most {limits.PACK_WORDS:,} words, signs and lines; "
    "split it into packs that need each other"
)
_WORD = re.compile(r'\w+|[^\w\s"]|""|\r\n?|\n')
_SHOWN_FIELDS = ("name", "label", "prompt")


def is_too_wordy(texts: Collection[str]) -> bool:
    """Memory grows with the words and signs of a pack, and each byte can be a sign."""
    if sum(map(len, texts)) <= limits.PACK_WORDS:
        return False
    words = chain.from_iterable(map(_WORD.finditer, texts))
    return next(islice(words, limits.PACK_WORDS, None), None) is not None


def without_overlong(parsed: ParsedFile, findings: Findings) -> ParsedFile:
    """Report each id, name and text that is too long, and leave its declaration out."""
    kept, damaged = [], set(parsed.damaged)
    for declaration in parsed.declarations:
        mistakes = list(_overlong(declaration))
        for span, message in mistakes:
            findings.add("B113", span, message)
        if not mistakes or (isinstance(declaration, s.Card) and declaration.kind.text == "pack"):
            kept.append(declaration)
        else:
            damaged.update(word.text for word in _declared(declaration))
    return ParsedFile(tuple(kept), frozenset(damaged))


def _declared(declaration: s.Declaration) -> list[s.Word]:
    match declaration:
        case s.Enum(id, members):
            return [id, *members]
        case s.Kind(id, traits=traits):
            return [id, *(trait.name for trait in traits)]
        case s.Test():
            return []
    return [declaration.id] if declaration.id else []


def _overlong(declaration: s.Declaration) -> Iterator[tuple[Span, str]]:
    """Ids and names are repeated in every log entry, and a text in every item of a list."""
    pending: list[tuple[Any, Any]] = [(declaration, None)]
    while pending:
        node, parent = pending.pop()
        if isinstance(node, s.Word):
            if len(node.text) > limits.ID_LENGTH:
                longest = max(node.text.split("."), key=len)
                yield from _over(longest, limits.ID_LENGTH, "an id", node.span)
        elif isinstance(node, s.Literal):
            if isinstance(node.value, str):
                is_map = _is_board(declaration) and isinstance(parent, s.Field)
                if is_map and parent.name.text == "map":
                    yield from _over(node.value, limits.MAP_LENGTH, "a map", node.span)
                else:
                    yield from _over(node.value, limits.TEXT_LENGTH, "a text", node.span)
        elif isinstance(node, tuple):
            pending += [(item, parent) for item in node]
        else:
            for field in node.__slots__:
                value = getattr(node, field)
                if isinstance(value, str):
                    if field in _SHOWN_FIELDS:
                        yield from _overlong_name(value, node, parent)
                elif field != "span" and value and value is not True:
                    pending.append((value, node))


def _is_board(declaration: s.Declaration) -> bool:
    return isinstance(declaration, s.Card | s.Change) and declaration.kind.text == "board"


def _overlong_name(name: str, node: Any, parent: Any) -> Iterator[tuple[Span, str]]:
    match node:
        case s.Test(span=span):
            return _over(name, limits.TEXT_LENGTH, "the name of a test", span)
        case s.Asking():
            return _over(name, limits.TEXT_LENGTH, "a question", parent.span)
        case s.Group(keyword, id):
            word = id or keyword
        case s.Change(kind=kind, id=id):
            word = id or kind
        case s.MenuOption() | s.Parameter():
            word = node.name
        case _:
            word = node.id
    return _over(name, limits.NAME_LENGTH, "a display name", word.span)


def _over(text: str, most: int, what: str, span: Span) -> Iterator[tuple[Span, str]]:
    if len(text) > most:
        yield span, f"{what} can have at most {most:,} characters, and this has {len(text):,}"
