"""Turns the rows of sheets into cards, pets and declarations."""

from __future__ import annotations

import zlib
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from barkrules.diagnostics import Findings, Span, nearest
from barkrules.packs.digest import default_name
from barkrules.packs.json_pack.records import CardText, Contents, Record
from barkrules.syntax import tree as s
from barkrules.syntax.lexer import as_id
from barkrules.tools.sheets.cells import KEYWORDS, BadCell, Lexicon, is_blank, usable
from barkrules.tools.sheets.grid import Row, fold, shown
from barkrules.tools.sheets.headings import PACK_FIELDS, Columns, column_letters
from barkrules.vocabulary.types import REQUIRED

DECLARATION, TEST = "declaration", "test"
"""The kinds of the rows that hold only card text."""
_ID_LENGTH = 60
_TOTALS = frozenset({"total", "totals", "grandtotal", "sum", "average"})


def is_id(text: str) -> bool:
    return text.isascii() and text.isidentifier()


def derive_id(words: str, kind: str) -> str:
    """Words in another script get a checksum, so that sorting the rows changes no id."""
    if is_id(words) and words not in KEYWORDS and words.islower():
        return words
    id = as_id(words.replace("\u2019", ""))[:_ID_LENGTH].strip("_")
    id = id or f"{kind}_{zlib.crc32(words.encode()):08x}"
    return id if is_id(id) and id not in KEYWORDS else f"{kind}_{id}"


class _Line(NamedTuple):
    """A row, with the columns of its sheet."""

    columns: Columns
    row: Row

    def cell(self, meaning: str) -> str:
        return self.columns.cell(self.row, meaning)

    def span(self, *meanings: str) -> Span:
        """Of the first of these cells that is filled."""
        filled = (self.columns.frame[each] for each in meanings if self.cell(each))
        return self.columns.span(self.row, next(filled, None))

    @property
    def is_unnamed(self) -> bool:
        return not self.cell("id") and not self.cell("name")


class RowReader:
    """Reads in two steps, because the declarations say what the cards' columns mean."""

    def __init__(self, sheets: Sequence[Columns], findings: Findings) -> None:
        self.lexicon = Lexicon()
        self.contents = Contents()
        self.reported: set[Span] = set()
        """The cells whose mistake has been told, and that the checker need not tell again."""
        self._sheets, self._findings = sheets, findings
        self._cards: list[_Line] = []
        self._remarks = [_joined(row) for columns in sheets for row in columns.above]

    def read_declarations(self, default_header: Record) -> Record:
        """Take the `pack` row and the rows of card text. Returns the header."""
        for line in (_Line(columns, row) for columns in self._sheets for row in columns.rows):
            kind = fold(line.cell("kind"))
            if kind == "pack" and self.contents.records:
                self._report("B813", line.span("kind"), "only one row can be the `pack`")
            elif kind == "pack":
                self.contents.records.append(self._header(line, default_header))
            elif kind in (DECLARATION, TEST) and line.is_unnamed:
                self._declaration(line, kind)
            else:
                self._cards.append(line)
        self.contents.records = self.contents.records or [default_header]
        return self.contents.records[0]

    def read_cards(self) -> None:
        for columns, group in groupby(self._cards, key=lambda line: line.columns):
            lines = [*group]
            kinds = {kind for line in lines if (kind := self._kind(line))}
            fields = {name for kind in kinds or ["dog"] for name in self.lexicon.traits[kind]}
            columns.settle(fields, (line.row for line in lines))
        cards = [(line, card) for line in self._cards if (card := self._card(line))]
        self._settle_ids((line, card) for line, card in cards if card.kind.text != "pet")
        self._hand_out_pets(cards)
        for _, card in cards:
            if spec := self.lexicon.kinds.get(card.kind.text):
                self.lexicon.add(spec.id, card.id.text, card.name or default_name(card.id.text))
                self.contents.records.append(card)
        for line, card in cards:
            self._fill(line, card, line.columns.fields)
            if card.kind.text != "pet" and not card.pets and not card.rules:
                self._report_missing(line, card)
        header = self.contents.records[0]
        header.notes = "\n".join(filter(None, (header.notes, *self._remarks)))

    def _report(self, code: str, span: Span, message: str, suggestion: str | None = None) -> None:
        self._findings.add(code, span, message, suggestion)
        self.reported.add(span)

    def _text(self, line: _Line, meaning: str) -> str:
        try:
            return usable(line.cell(meaning))
        except BadCell as bad:
            self._report("B812", line.span(meaning), bad.message)
            return ""

    def _record(self, line: _Line, kind: str) -> Record:
        name, id = self._text(line, "name"), self._text(line, "id")
        if kind == "pet":
            id = id.rpartition("/")[2]
        word = s.Word(id if is_id(id) else derive_id(id or name, kind), line.span("id", "name"))
        record = Record(s.Word(kind, line.span("kind")), word, name or None, notes=_notes(line))
        if rules := self._text(line, "rules"):
            record.rules = CardText(rules, line.span("rules"))
        return record

    def _header(self, line: _Line, default: Record) -> Record:
        header = self._record(line, "pack")
        if line.is_unnamed:
            header.id.text = default.id.text
        columns = line.columns.find(PACK_FIELDS)
        self._fill(line, header, columns)
        self._keep_the_rest(line, columns.values())
        return header

    def _declaration(self, line: _Line, kind: str) -> None:
        notes = "".join(f"# {note}\n" for note in line.cell("notes").splitlines())
        text = CardText(notes + self._text(line, "rules"), line.span("rules"))
        if text.text:
            (self.contents.tests if kind == TEST else self.contents.declarations).append(text)
        self._keep_the_rest(line, ())

    def _keep_the_rest(self, line: _Line, used: Iterable[int]) -> None:
        taken = {*used, *line.columns.frame.values()}
        rest = {column: text for column, text in line.row.cells.items() if column not in taken}
        if any(not _says_nothing(text) for text in rest.values()):
            self._remarks.append(_joined(Row(line.row.number, rest)))

    def _kind(self, line: _Line) -> str | None:
        """What the row says, else what its sheet is called, else a dog."""
        given = line.cell("kind")
        kind = self.lexicon.kind_named(given or line.columns.sheet.name or "")
        if kind in self.lexicon.kinds or (given and kind == "pet"):
            return kind
        return None if given else "dog"

    def _card(self, line: _Line) -> Record | None:
        if _is_total(line):
            self._remarks.append(_joined(line.row))
            return None
        if line.is_unnamed:
            printed = (line.row.cells.get(column, "") for column in line.columns.fields.values())
            if line.cell("rules") or not all(map(_says_nothing, printed)):
                column = line.columns.frame.get("name") or line.columns.frame.get("id")
                self._report("B813", line.columns.span(line.row, column), "this card needs a name")
            elif notes := _notes(line):
                self._remarks.append(notes)
            return None
        if not (kind := self._kind(line)):
            given = line.cell("kind")
            message = f"there is no kind of card {shown(given)}"
            self._report("B812", line.span("kind"), message, nearest(given, self.lexicon.traits))
            return None
        if kind == "dog" and len(line.row.cells) == 1:
            message = "this row holds only a name; fill it in, or delete it if it is a subheading"
            self._report("B813", line.span("id", "name"), message)
            return None
        return self._record(line, kind)

    def _settle_ids(self, cards: Iterable[tuple[_Line, Record]]) -> None:
        """An id that was typed stays. One made from a name is numbered if it is taken."""
        taken: dict[tuple[str, str], Span] = {}
        counts: Counter[tuple[str, str]] = Counter()
        for line, card in sorted(cards, key=lambda pair: not pair[0].cell("id")):
            first = key = (card.kind.text, card.id.text)
            if key in taken and line.cell("id"):
                place = self._findings.places[taken[key].path](taken[key])
                self._report("B813", card.id.span, f"`{card.id.text}` is already the id at {place}")
            while key in taken:
                counts[first] += 1
                key = (first[0], f"{first[1]}_{counts[first] + 1}")
            card.id.text, taken[key] = key[1], card.id.span

    def _hand_out_pets(self, cards: list[tuple[_Line, Record]]) -> None:
        dogs = {card.id.text: card for _, card in cards if card.kind.text == "dog"}
        above = None
        for line, card in cards:
            if card.kind.text != "pet":
                above = card if card.kind.text == "dog" else None
                continue
            owner = line.cell("id").rpartition("/")[0]
            dog = dogs.get(owner) if owner else above
            if card.rules:
                self._report("B813", card.rules.span, "a pet has no rules; put them on its dog")
            if dog:
                dog.pets.append(card)
            else:
                message = (
                    f"there is no dog {shown(owner)}" if owner else "a pet must follow its dog"
                )
                self._report("B813", card.id.span, message)

    def _fill(self, line: _Line, card: Record, columns: dict[str, int]) -> None:
        traits = self.lexicon.traits[card.kind.text]
        for name, column in columns.items():
            if not (cell := line.row.cells.get(column)):
                continue
            span = line.columns.span(line.row, column)
            if name not in traits:
                if not _says_nothing(cell):
                    message = f"a card of the kind `{card.kind.text}` has no `{name}`"
                    self._report("B812", span, message)
                continue
            try:
                value = self.lexicon.read(cell, traits[name].type, span)
            except BadCell as bad:
                self._report("B812", span, bad.message, bad.suggestion)
                value = s.Literal(None, span)
            if value:
                card.fields.append(s.Field(s.Word(name, span), value))
        # The same cards come out alike, whatever the order of the columns.
        order = [*traits]
        card.fields.sort(key=lambda field: order.index(field.name.text))

    def _report_missing(self, line: _Line, card: Record) -> None:
        """The checker would name the card, where a designer wants the cell."""
        columns, kind = line.columns, card.kind.text
        given = {field.name.text for field in card.fields}
        for name, trait in self.lexicon.traits[kind].items():
            if trait.default is not REQUIRED or name in given:
                continue
            if name in columns.fields:
                span = columns.span(line.row, columns.fields[name])
                self._report("B812", span, f"every {kind} needs its `{name}`, but this is empty")
            else:
                span = columns.span(columns.heading)
                self._report("B811", span, f"every {kind} needs its `{name}`; add that column")
            card.fields.append(s.Field(s.Word(name, span), s.Literal(None, span)))


def _is_total(line: _Line) -> bool:
    """Whether it sums up the numbers above it, and is not a card that is called so."""
    words = [text for text in line.row.cells.values() if any(map(str.isalpha, text))]
    return len(words) == 1 and fold(words[0]) in _TOTALS


def _says_nothing(cell: str) -> bool:
    """As a tick box that is filled down a whole column does."""
    return cell.casefold() in ("", "false", "no") or is_blank(cell)


def _joined(row: Row) -> str:
    return ", ".join(row.cells.values())


def _notes(line: _Line) -> str:
    headings = line.columns.heading.cells
    others = (
        f"{headings.get(column) or 'Column ' + column_letters(column)}: {text}"
        for column, text in line.row.cells.items()
        if column in line.columns.others
    )
    return "\n".join(filter(None, (line.cell("notes"), *others)))
