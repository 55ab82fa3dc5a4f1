"""What the name at a place means, for hover and for going to its definition."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from functools import cache

from barkrules.checker.catalogue import Catalogue
from barkrules.diagnostics import Span
from barkrules.tools.lsp.completion import candidates
from barkrules.tools.lsp.cursor import cursor_at
from barkrules.tools.lsp.meanings import Meaning, of_entry

_WORD = re.compile(r"\w+(?=((?:\.\w+){0,8}))")
_PATH = re.compile(r"[\w.]+")
_TABLES = ("value:", "field:", "type", "variable", "hook", "def")


def meaning_at(
    catalogue: Catalogue, pack: str, path: str, lines: Sequence[str], line: int, column: int
) -> tuple[Span, Meaning] | None:
    """The stretch of the name, and its meaning. `path` is the file's real one."""
    text, real = lines[line - 1], cache(os.path.realpath)
    word = next((each for each in _WORD.finditer(text) if each.end() >= column - 1), None)
    if word is None or word.start() >= column:
        return None
    here = Span(path, line, word.start() + 1, word.end() + 1)

    def covers(span: Span) -> bool:
        is_near = span.line == line and span.column <= here.column < span.end_column
        return is_near and real(span.path) == path

    for span, entry in reversed(catalogue.uses):
        if covers(span):
            return span, of_entry(catalogue, text[span.column - 1 : span.end_column - 1], entry)
    whole = next(each[0] for each in _PATH.finditer(text) if each.end() >= word.end())
    for table in _TABLES:
        for entry in catalogue.visible(whole, pack, table):
            if entry.span and covers(entry.span):
                return entry.span, of_entry(catalogue, whole, entry)

    # Built-in words, locals, and all the names of a declaration that does not parse.
    cursor = cursor_at(lines, line, here.column)
    known = {each.name: each for each in candidates(catalogue, pack, cursor)} if cursor else {}
    name = word[0] + word[1]
    while name and name not in known:
        name = name.rpartition(".")[0]
    if not name:
        return None
    meaning = known[name]
    if (bound := meaning.span) and not bound.path:
        meaning = meaning._replace(span=bound._replace(path=path))
    return here._replace(end_column=here.column + len(name)), meaning
