"""Takes a pack's declarations apart into fields that are data, and card text for the rest."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import Protocol

from barkrules.diagnostics import Findings, Span
from barkrules.packs.files import FileMemory
from barkrules.packs.header import PackFiles
from barkrules.packs.json_pack.reader import read_contents
from barkrules.packs.json_pack.records import CardText, Contents, Record
from barkrules.packs.pack import Pack
from barkrules.syntax import tree as s
from barkrules.syntax.parser import parse
from barkrules.tools.sheets.card_files import pieces
from barkrules.tools.sheets.comments import Passage, passages, place_of


class Format(Protocol):
    """What a type of file can hold as data, so that it comes back exactly."""

    def holds_name(self, name: str) -> bool: ...

    def holds_field(self, kind: str, field: s.Field) -> bool: ...


def take_apart(pack: Pack, files: PackFiles, memory: FileMemory, format: Format) -> Contents:
    """The header comes first. Every comment is kept, in card text or in some card's notes."""
    contents = Contents()
    remarks: list[str] = []
    for text, declarations, origin in _card_texts(pack, files, memory):
        found, loose = passages(text, declarations)
        remarks += loose
        for node, passage in zip(declarations, found, strict=True):
            span = origin or place_of(node)
            if isinstance(node, s.Card) and (node.kind.text == "pack" or _holds(node, format)):
                contents.records.append(_record(node, passage, span, format))
            else:
                texts = contents.tests if isinstance(node, s.Test) else contents.declarations
                texts.append(CardText(passage.text(node), span))
    contents.records.sort(key=lambda record: record.kind.text != "pack")
    contents.records[0].add_notes(*remarks)
    return contents


def _card_texts(
    pack: Pack, files: PackFiles, memory: FileMemory
) -> Iterator[tuple[str, tuple[s.Declaration, ...], Span | None]]:
    """JSON and sheets become card text first. The span is where such a text came from."""
    data = pack.rows
    for path, text in sorted(files.texts.items()):
        if path.lower().endswith(".json"):
            data += read_contents(text, path)
        else:
            yield text, memory.parse(text, path, Findings()).declarations, None
    for _, (text, span) in pieces(data):
        yield text, parse(text, span.path, Findings()).declarations, span


def _holds(card: s.Card, format: Format) -> bool:
    return card.name is None or format.holds_name(card.name)


def _is_data(kind: str, member: s.Member, format: Format) -> bool:
    return (
        isinstance(member, s.Field) and member.operator == ":" and format.holds_field(kind, member)
    )


def _record(card: s.Card, passage: Passage, span: Span, format: Format) -> Record:
    record = Record(card.kind, replace(card.id, span=span), card.name)
    notes = passage.around(card.body)
    rest: list[str] = []
    has_rules = False
    for member, own in zip(card.body, passage.members(card.body), strict=True):
        is_field = isinstance(member, s.Field)
        if isinstance(member, s.Field) and (card.kind.text, member.name.text) == ("pack", "sheets"):
            notes += own.notes  # Their cards are exported with the others.
        elif isinstance(member, s.Field) and _is_data(card.kind.text, member, format):
            record.fields.append(member)
            notes += _about(member, own)
        # Pets come back before the rules, and the order of the two is part of the digest.
        elif not has_rules and (pet := _pet(member, own, span, format)):
            record.pets.append(pet)
        else:
            rest.append(own.text(member))
            has_rules |= not is_field
    record.notes = "\n".join(notes)
    if rest:
        record.rules = CardText("\n".join(rest), span)
    return record


def _about(field: s.Field, passage: Passage) -> list[str]:
    """A column has no room for a comment, so it goes to the notes under the field's name."""
    said = (f"{field.name.text}: {note}" for note in (*passage.above, *passage.inside))
    return [*said, *passage.below]


def _pet(member: s.Member, passage: Passage, span: Span, format: Format) -> Record | None:
    match member:
        case s.Group(s.Word("pet") as keyword, s.Word() as id, name, body) if (
            id.text.isidentifier()
            and all(_is_data("pet", each, format) for each in body)
            and _holds(card := s.Card(keyword, id, name, body), format)
        ):
            return _record(card, passage, span, format)
    return None
