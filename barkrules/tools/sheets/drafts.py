"""Writes a pack's contents as card files, remembering which cell each line came from."""

from __future__ import annotations

import os
import re
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from barkrules.checker.catalogue import Catalogue
from barkrules.diagnostics import Diagnostic, Findings, Span
from barkrules.loading import PackName, diagnose
from barkrules.packs.files import whole_file
from barkrules.packs.json_pack.embedded import SPARE_BRACE, spare_brace
from barkrules.packs.json_pack.records import CardText, Contents, Record, indented
from barkrules.packs.reading import read_packs
from barkrules.syntax.parser import parse
from barkrules.syntax.printer import quote, show
from barkrules.tools.formatter import format_text
from barkrules.vocabulary import limits

_FILE_BYTES = limits.FILE_BYTES // 2
"""Leaves room for the layout, and for the author to go on."""
_FILE_NAMES = {"pack": "pack", "die": "dice", "activity": "activities"}
_FILE_NAME_LENGTH = 40
_CONTROL = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f]")


class _Piece(NamedTuple):
    """One declaration, or the declarations of one cell."""

    parts: list[CardText]
    is_typed: bool
    """Whether it holds card text as an author typed it."""

    @property
    def text(self) -> str:
        return "\n".join(part.text for part in self.parts)


class Finding(NamedTuple):
    """A diagnostic, and where its cause stands in the imported file."""

    diagnostic: Diagnostic
    origin: Span | None
    """None for one in another pack."""


class Draft:
    def __init__(self, contents: Contents, source: str, findings: Findings) -> None:
        self._source, self._findings = source, findings
        self._files: dict[str, list[_Piece]] = {}
        self._sizes: Counter[str] = Counter()
        for record in contents.records:
            kind = record.kind.text.lower()[:_FILE_NAME_LENGTH]
            piece = _Piece(list(self._parts(record)), record.rules is not None)
            self._add(_FILE_NAMES.get(kind, f"{kind}s"), piece)
        for stem, texts in ("declarations", contents.declarations), ("tests", contents.tests):
            for text in texts:
                self._add(stem, _Piece([text], is_typed=True))

    def _parts(self, record: Record) -> Iterator[CardText]:
        span = record.id.span
        for note in record.notes.splitlines():
            yield CardText(f"# {_CONTROL.sub(' ', note)}".rstrip(), span)
        body = [CardText(show(field), field.name.span) for field in record.fields]
        body += (part for pet in record.pets for part in self._parts(pet))
        if record.rules and spare_brace(record.rules.text):
            self._findings.add("B102", record.rules.span, SPARE_BRACE)
        elif record.rules:
            body.append(record.rules)
        name = "" if record.name is None else f" {quote(record.name)}"
        yield CardText(f"{record.kind.text} {record.id.text}{name} {'{' if body else '{ }'}", span)
        yield from (CardText(indented(part.text), part.span) for part in body)
        if body:
            yield CardText("}", record.rules.span if record.rules else span)

    def _add(self, stem: str, piece: _Piece) -> None:
        # Alone in a file, an open quote or brace cannot make code of the text of later cards.
        if piece.is_typed and not _parses(piece.text):
            stem = f"broken_{len(self._files)}"
        number = self._sizes[stem] // _FILE_BYTES
        self._sizes[stem] += len(piece.text.encode()) + 2
        self._files.setdefault(f"{stem}{f'_{number + 1}' * bool(number)}.bark", []).append(piece)

    def check(self, needs: Sequence[PackName]) -> tuple[Catalogue | None, list[Finding]]:
        """Check the files as they stand, in a folder that is gone afterwards."""
        findings = Findings()
        origins: dict[str, list[Span]] = {}
        with tempfile.TemporaryDirectory() as folder:
            for name, pieces in self._files.items():
                path = Path(folder, name)
                path.write_bytes("".join(f"{piece.text}\n" for piece in pieces).encode())
                parts = (part for piece in pieces for part in piece.parts)
                origins[str(path)] = [part.span for part in parts for _ in part.text.split("\n")]
            catalogue = diagnose(read_packs((Path(folder), *needs), findings), findings)

        def origin(path: str, line: int) -> Span | None:
            if path in origins:
                return origins[path][min(line, len(origins[path])) - 1]
            return whole_file(self._source) if path == folder else None

        def name_place(mention: re.Match[str]) -> str:
            span = origin(mention[1], int(mention[2])) if mention[2] else None
            name = span and self._findings.places.get(span.path)
            return name(span) if span and name else self._source

        mention = re.compile(rf"({re.escape(folder)}(?:{re.escape(os.sep)}\w+\.bark)?)(?::(\d+))?")
        return catalogue, [
            Finding(
                each.model_copy(update={"message": mention.sub(name_place, each.message)}),
                origin(each.path, each.line),
            )
            for each in findings.sorted()
        ]

    def formatted(self) -> dict[str, str]:
        """The text of each file, by name."""
        return {
            name: "\n".join(
                format_text(f"{piece.text}\n") if piece.is_typed else f"{piece.text}\n"
                for piece in pieces
            )
            for name, pieces in self._files.items()
        }


def _parses(text: str) -> bool:
    mistakes = Findings()
    parse(text, "", mistakes)
    return not mistakes.failed
