"""Takes a pack's declarations apart into fields that are data, and card text for the rest."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Protocol

from barkrules.diagnostics import Findings, Span
from barkrules.packs.files import FileMemory
from barkrules.packs.json_pack.reader import read_contents
from barkrules.packs.json_pack.records import CardText, Contents, Record
from barkrules.syntax import tree as s
from barkrules.syntax.lexer import with_plain_line_ends
from barkrules.syntax.printer import show


class Format(Protocol):
    """What a type of file can hold as data, so that it comes back exactly."""

    def holds_name(self, name: str) -> bool: ...

    def holds_field(self, kind: str, field: s.Field) -> bool: ...


def noted_declarations(
    texts: Mapping[str, str], memory: FileMemory
) -> Iterator[tuple[s.Declaration, str]]:
    """Each declaration of sound files, with the comment right above it."""
    for path, text in sorted(texts.items()):
        declarations = memory.parse(text, path, Findings()).declarations
        if path.lower().endswith(".json"):
            notes = {record.id.span: record.notes for record in read_contents(text, path).records}
            yield from ((node, notes.get(_start(node), "")) for node in declarations)
        else:
            lines = with_plain_line_ends(text).split("\n")
            yield from ((node, _comment_above(lines, _start(node).line)) for node in declarations)


def _start(node: s.Declaration) -> Span:
    return node.span if isinstance(node, s.Change | s.Test) else node.id.span


def _comment_above(lines: list[str], line: int) -> str:
    first = line - 1
    while first and lines[first - 1].startswith("#"):
        first -= 1
    return "\n".join(comment[1:].removeprefix(" ") for comment in lines[first : line - 1])


def take_apart(declarations: list[tuple[s.Declaration, str]], format: Format) -> Contents:
    """The header comes first."""
    contents = Contents()
    for node, notes in declarations:
        if isinstance(node, s.Card) and (node.kind.text == "pack" or _is_plain(node.name, format)):
            record = _record(node, format)
            record.notes = notes
            contents.records.append(record)
        else:
            comments = "".join(f"# {note}".rstrip() + "\n" for note in notes.splitlines())
            text = CardText(comments + show(node), _start(node))
            (contents.tests if isinstance(node, s.Test) else contents.declarations).append(text)
    contents.records.sort(key=lambda record: record.kind.text != "pack")
    return contents


def _is_plain(name: str | None, format: Format) -> bool:
    return name is None or format.holds_name(name)


def _record(card: s.Card, format: Format) -> Record:
    record = Record(card.kind, card.id, card.name)
    rest: list[s.Member] = []
    for member in card.body:
        if isinstance(member, s.Field) and format.holds_field(card.kind.text, member):
            record.fields.append(member)
        # Pets come back before the rules, and the order of the two is part of the digest.
        elif (pet := _pet(member, format)) and all(isinstance(each, s.Field) for each in rest):
            record.pets.append(pet)
        else:
            rest.append(member)
    if rest:
        record.rules = CardText("\n".join(map(show, rest)), card.id.span)
    return record


def _pet(member: s.Member, format: Format) -> Record | None:
    match member:
        case s.Group(s.Word("pet") as keyword, s.Word() as id, name, body) if (
            id.text.isidentifier()
        ):
            fields = [f for f in body if isinstance(f, s.Field) and format.holds_field("pet", f)]
            if len(fields) == len(body) and _is_plain(name, format):
                return Record(keyword, id, name, fields)
    return None
