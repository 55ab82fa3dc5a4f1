"""Writes records, such as a sheet's rows, as card text."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Iterator
from itertools import count

from barkrules.diagnostics import Findings
from barkrules.packs.json_pack.embedded import parse_declarations
from barkrules.packs.json_pack.records import CardText, Contents, Record, indented
from barkrules.syntax.printer import quote, show
from barkrules.tools.formatter import format_text
from barkrules.vocabulary import limits

_FILE_BYTES = limits.FILE_BYTES // 2
"""Leaves room for the author to go on."""
_FILE_NAMES = {"pack": "pack", "die": "dice", "activity": "activities"}
_FILE_NAME_LENGTH = 40
_CONTROL = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f]")


def comments(notes: str) -> str:
    return "".join(f"# {_CONTROL.sub(' ', note)}".rstrip() + "\n" for note in notes.splitlines())


def pieces(contents: Contents) -> Iterator[tuple[str, CardText]]:
    """Each card or cell of declarations, after the stem of its file's name. Remarks come first."""
    remarks = comments("\n".join(each.text for each in contents.remarks))
    for stem, (text, span) in _pieces(contents):
        yield stem, CardText(f"{remarks}\n{text}" if remarks else text, span)
        remarks = ""


def _pieces(contents: Contents) -> Iterator[tuple[str, CardText]]:
    for record in contents.records:
        kind = record.kind.text.lower().rpartition(".")[2][:_FILE_NAME_LENGTH]
        yield _FILE_NAMES.get(kind, f"{kind}s"), CardText(_card(record), record.id.span)
    yield from (("declarations", text) for text in contents.declarations)
    yield from (("tests", text) for text in contents.tests)


def _card(record: Record) -> str:
    body = [*map(show, record.fields), *map(_card, record.pets)]
    body += [record.rules.text] if record.rules else []
    name = "" if record.name is None else f" {quote(record.name)}"
    braces = "\n".join(("{", *map(indented, body), "}")) if body else "{ }"
    return f"{comments(record.notes)}{record.kind.text} {record.id.text}{name} {braces}"


def card_files(contents: Contents, taken: Collection[str], findings: Findings) -> dict[str, str]:
    """The formatted text of each file, by a name that is not `taken` in any letter case."""
    files: dict[tuple[str, int], list[str]] = {}
    sizes: Counter[str] = Counter()
    for stem, piece in pieces(contents):
        text = _formatted(piece, findings)
        files.setdefault((stem, sizes[stem] // _FILE_BYTES), []).append(text)
        sizes[stem] += len(text.encode()) + 1
    names = {stem: _free_names(stem, {name.lower() for name in taken}) for stem in sizes}
    return {next(names[stem]): "\n".join(texts) for (stem, _), texts in files.items()}


def _formatted(piece: CardText, findings: Findings) -> str:
    # Data can spell a few things that card text cannot, such as a kind named like a keyword.
    parse_declarations(piece.text, lambda _: piece.span, findings)
    return format_text(f"{piece.text}\n")


def _free_names(stem: str, taken: Collection[str]) -> Iterator[str]:
    names = (f"{stem}{f'_{number}' * (number > 1)}.bark" for number in count(1))
    return (name for name in names if name not in taken)
