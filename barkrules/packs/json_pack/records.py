"""A pack as data: cards as fields, and all else as card text. JSON and sheets share this form."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from barkrules.diagnostics import Span
from barkrules.syntax import tree as s
from barkrules.syntax.printer import INDENT

Single: TypeAlias = int | bool | str | None

ID_PATH = re.compile(r"[A-Za-z_][A-Za-z0-9_]*(?:\.[A-Za-z_][A-Za-z0-9_]*)?")
"""An id, perhaps with its pack before it."""


class CardText(NamedTuple):
    text: str
    span: Span


@dataclass(slots=True)
class Record:
    """A card, a pet or the pack's header."""

    kind: s.Word
    id: s.Word
    name: str | None
    fields: list[s.Field] = field(default_factory=list)
    pets: list[Record] = field(default_factory=list)
    rules: CardText | None = None
    notes: str = ""

    def add_notes(self, *notes: str) -> None:
        self.notes = "\n".join(filter(None, (self.notes, *notes)))

    def printed(self) -> s.Body:
        """Its body, but for its rules."""
        pets = (s.Group(pet.kind, pet.id, pet.name, pet.printed()) for pet in self.pets)
        return (*self.fields, *pets)


@dataclass(slots=True)
class Contents:
    """The header is the record of the kind `pack`."""

    records: list[Record] = field(default_factory=list)
    declarations: list[CardText] = field(default_factory=list)
    tests: list[CardText] = field(default_factory=list)
    remarks: list[CardText] = field(default_factory=list)
    """Comments that belong to no card, such as a sheet's title."""

    def __add__(self, other: Contents) -> Contents:
        return Contents(
            self.records + other.records,
            self.declarations + other.declarations,
            self.tests + other.tests,
            self.remarks + other.remarks,
        )

    def where(self, is_wanted: Callable[[Span], bool]) -> Contents:
        texts = self.declarations, self.tests, self.remarks
        return Contents(
            [record for record in self.records if is_wanted(record.id.span)],
            *([text for text in some if is_wanted(text.span)] for some in texts),
        )


def indented(text: str) -> str:
    return "\n".join(line and INDENT + line for line in text.split("\n"))


def id_node(text: str, span: Span) -> s.Expr:
    """The tree that the parser gives for an id."""
    if "." not in text or not ID_PATH.fullmatch(text):
        return s.Word(text, span)
    pack, id = text.split(".")
    return s.Attribute(s.Word(pack, span), s.Word(id, span), span)


def literal_node(value: Single, span: Span) -> s.Expr:
    """The tree that the parser gives for a number, text, `true`, `false` or `none`."""
    if isinstance(value, int) and value < 0:
        return s.Operation("negate", (s.Literal(-value, span),), span)
    return s.Literal(value, span)


def plain(node: s.Expr) -> Single | list[Single]:
    """A field's value as data, with ids as text. What has no such form gives None."""
    if isinstance(node, s.Operation) and node.operator == "list":
        return [_single(item) for item in node.operands]
    return _single(node)


def _single(node: s.Expr) -> Single:
    match node:
        case s.Literal(value):
            return value
        case s.Word(text):
            return text
        case s.Attribute(s.Word(pack), id):
            return f"{pack}.{id.text}"
        case s.Operation("negate", (s.Literal(int(number)),)):
            return -number
    return None
