"""Turns the rows of sheets into cards, pets and declarations."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import groupby

from barkrules.diagnostics import Findings, Span, nearest
from barkrules.packs.art import is_picture_name
from barkrules.packs.digest import default_name
from barkrules.packs.json_pack.embedded import Move, parse_declarations, parse_rules
from barkrules.packs.json_pack.records import CardText, Contents, Record
from barkrules.packs.sheets.cells import BadCell, CellReader, says_nothing, usable
from barkrules.packs.sheets.grid import fold, shown
from barkrules.packs.sheets.headings import PACK_FIELDS, Columns
from barkrules.packs.sheets.ids import derive_id, is_id, number_repeats
from barkrules.packs.sheets.lexicon import PICTURE, Lexicon
from barkrules.packs.sheets.lines import DECLARATION, TEST, Line, sort_out
from barkrules.syntax import tree as s
from barkrules.vocabulary.sheet_codes import SET_ASIDE
from barkrules.vocabulary.types import ART

_LINE_ROOM = 2**16


class RowReader:
    """Reads in two steps, because the declarations say what the cards' columns mean."""

    def __init__(self, sheets: Sequence[Columns], findings: Findings) -> None:
        self.contents = Contents()
        self.declarations: list[s.Declaration] = []
        self.damaged: set[str] = set()
        self._findings = findings
        self._lexicon = Lexicon()
        self._cells = CellReader(self._lexicon)
        self._lines: list[Line] = []
        self._titled: dict[Columns, str] = {}
        self._absent_dogs: set[str] = set()
        for columns in sheets:
            lines, set_aside = sort_out(columns, findings)
            self._lines += lines
            self._absent_dogs |= {_id_of(line, "dog") for line in set_aside if not line.is_pet}
            for row in (*columns.above, columns.heading):
                said = [] if row is columns.heading else [_joined(row.cells)]
                line = Line(columns, row)
                self._remark(line, *said, *line.labelled(row.notes))

    def read_header(self, default_id: str) -> Record | None:
        """The `pack` row, for a sheet that is to become a pack by itself."""
        lines = [line for line in self._lines if _is_header(line)]
        for line in lines[1:]:
            self._report("B813", line.span("kind"), "only one row can be the `pack`")
        if not lines:
            return None
        header = self._record(lines[0], "pack")
        if lines[0].is_unnamed:
            header.id.text = default_id
        self._fill(lines[0], header, lines[0].columns.find(PACK_FIELDS))
        return header

    def read_declarations(self, header: Span) -> None:
        """Take the rows of card text. `header` is where the pack's id stands."""
        lines, self._lines = self._lines, []
        for line in lines:
            if _is_header(line):
                self._keep_the_rest(line, line.columns.find(PACK_FIELDS).values())
                if header.path not in self._findings.sheets:
                    message = f"this row is left out, since the pack is declared in {header.path}"
                    self._findings.add(SET_ASIDE, line.span("kind"), message)
                    self._remark(line, _notes(line))
            elif line.is_unnamed and (kind := fold(line.cell("kind"))) in (DECLARATION, TEST):
                self._declaration(line, kind)
            else:
                self._lines.append(line)

    def read_cards(self, lexicon: Lexicon) -> None:
        self._lexicon, self._cells = lexicon, CellReader(lexicon)
        for columns, group in groupby(self._lines, key=lambda line: line.columns):
            lines = [*group]
            self._titled[columns] = lexicon.kind_called(*columns.titles) or "dog"
            kinds = {kind for line in lines if (kind := self._kind(line))}
            fields = {name for kind in kinds or ["dog"] for name in lexicon.traits[kind]}
            columns.settle(fields, (line.row for line in lines))
        cards = [(line, card) for line in self._lines if (card := self._card(line))]
        self._settle_ids(cards)
        cards = self._hand_out_pets(cards)
        for _, card in cards:
            if kind := lexicon.kinds.get(card.kind.text):
                lexicon.add(kind, card.id.text, card.name or default_name(card.id.text))
                self.contents.records.append(card)
        for line, card in cards:
            self._fill(line, card, line.columns.fields)
            if card.kind.text != "pet" and not card.pets and not card.rules:
                self._report_missing(line, card)
        for card in self.contents.records:
            if declaration := self.declaration_of(card):
                self.declarations.append(declaration)

    def declaration_of(self, card: Record) -> s.Card | None:
        """None if its rules do not parse."""
        rules: s.Body | None = ()
        if card.rules:
            rules = parse_rules(card.rules.text, _into(card.rules.span), self._findings)
        if rules is None:
            self.damaged.add(card.id.text)
            return None
        return s.Card(card.kind, card.id, card.name, (*card.printed(), *rules))

    def _report(self, code: str, span: Span, message: str, suggestion: str | None = None) -> None:
        self._findings.settled.discard(span)
        self._findings.add(code, span, message, suggestion)
        self._findings.settled.add(span)

    def _remark(self, line: Line, *remarks: str) -> None:
        self.contents.remarks += (CardText(each, line.span()) for each in remarks if each)

    def _text(self, line: Line, meaning: str) -> str:
        try:
            return usable(line.cell(meaning))
        except BadCell as bad:
            self._report("B812", line.span(meaning), bad.message)
            return ""

    def _record(self, line: Line, kind: str) -> Record:
        name, _ = self._text(line, "name"), self._text(line, "id")
        word = s.Word(_id_of(line, kind), line.span("id", "name"))
        record = Record(s.Word(kind, line.span("kind")), word, name or None, notes=_notes(line))
        if rules := self._text(line, "rules"):
            record.rules = CardText(rules, line.span("rules"))
        return record

    def _declaration(self, line: Line, kind: str) -> None:
        notes = "".join(f"# {note}\n" for note in _notes(line).splitlines())
        text = CardText(notes + self._text(line, "rules"), line.span("rules"))
        if text.text:
            (self.contents.tests if kind == TEST else self.contents.declarations).append(text)
            parsed = parse_declarations(text.text, _into(text.span), self._findings)
            self.damaged |= parsed.damaged
            for node in parsed.declarations:
                if isinstance(node, s.Card) and node.kind.text == "pack":
                    self._findings.add("B011", text.span, "a pack has one `pack` declaration")
                else:
                    self.declarations.append(node)
        self._keep_the_rest(line, ())

    def _keep_the_rest(self, line: Line, used: Iterable[int]) -> None:
        taken = {*used, *line.columns.frame.values()}
        rest = {column: text for column, text in line.row.cells.items() if column not in taken}
        if not all(map(says_nothing, rest.values())):
            self._remark(line, _joined(rest))

    def _kind(self, line: Line) -> str | None:
        """What the row says, else what its sheet is called, else a dog."""
        if not (given := line.cell("kind")):
            return self._titled[line.columns]
        kind = self._lexicon.kind_named(given)
        return kind if kind in self._lexicon.kinds or kind == "pet" else None

    def _card(self, line: Line) -> Record | None:
        if line.is_total:
            self._remark(line, _joined(line.row.cells), *line.labelled(line.row.notes))
            return None
        if line.is_unnamed:
            printed = (line.row.cells.get(column, "") for column in line.columns.fields.values())
            if line.cell("rules") or not all(map(says_nothing, printed)):
                column = line.columns.frame.get("name") or line.columns.frame.get("id")
                self._report("B813", line.columns.span(line.row, column), "this card needs a name")
            self._remark(line, _notes(line))
            return None
        if not (kind := self._kind(line)):
            given = line.cell("kind")
            message = f"there is no kind of card {shown(given)}"
            self._report("B812", line.span("kind"), message, nearest(given, self._lexicon.traits))
            return None
        if kind == "dog" and len(line.row.cells) == 1:
            message = "this row holds only a name; fill it in, or delete it if it is a subheading"
            self._report("B813", line.span("id", "name"), message)
            return None
        return self._record(line, kind)

    def _settle_ids(self, cards: list[tuple[Line, Record]]) -> None:
        """A typed id stays. Cards whose names give one id are told apart by their cells."""
        typed: dict[tuple[str, str], Span] = {}
        made: list[tuple[Record, list[Line]]] = []
        following: list[Line] = []
        for line, card in cards:
            key = card.kind.text, card.id.text
            if card.kind.text == "pet":
                following += [] if line.owner else [line]
                continue
            following = [line]
            if not line.cell("id"):
                made.append((card, following))
            elif (first := typed.setdefault(key, card.id.span)) != card.id.span:
                place = self._findings.places[first.path](first)
                self._report("B813", card.id.span, f"`{card.id.text}` is already the id at {place}")
        made.sort(key=lambda pair: _rank(*pair))
        number_repeats((card for card, _ in made), set(typed))

    def _hand_out_pets(self, cards: list[tuple[Line, Record]]) -> list[tuple[Line, Record]]:
        """Returns the cards, without the pets whose dog is left out."""
        dogs = {card.id.text: card for _, card in cards if card.kind.text == "dog"}
        absent = self._absent_dogs - dogs.keys()
        cards = [pair for pair in cards if not (pair[0].is_pet and pair[0].owner in absent)]
        above = None
        for line, card in cards:
            if card.kind.text != "pet":
                above = card if card.kind.text == "dog" else None
                continue
            if card.rules:
                self._report("B813", card.rules.span, "a pet has no rules; put them on its dog")
            if dog := dogs.get(line.owner) if line.owner else above:
                dog.pets.append(card)
            elif line.owner:
                self._report("B813", card.id.span, f"there is no dog {shown(line.owner)}")
            else:
                self._report("B813", card.id.span, "a pet must follow its dog")
        return cards

    def _fill(self, line: Line, card: Record, columns: dict[str, int]) -> None:
        traits = self._lexicon.traits[card.kind.text]
        for name, column in columns.items():
            if not (cell := line.row.cells.get(column)):
                continue
            span = line.columns.span(line.row, column)
            if name == ART and traits.get(ART, PICTURE) is PICTURE:
                if ART not in traits or not is_picture_path(cell):
                    card.add_notes(*line.labelled({column: cell}))
                    continue
            elif name not in traits:
                if not says_nothing(cell):
                    message = f"a card of the kind `{card.kind.text}` has no `{name}`"
                    self._report("B812", span, message)
                continue
            try:
                value = self._cells.read(cell, traits[name].type, span)
            except BadCell as bad:
                self._report("B812", span, bad.message, bad.suggestion)
                value = s.Literal(None, span)
            if value:
                card.fields.append(s.Field(s.Word(name, span), value))
        # The same cards come out alike, whatever the order of the columns.
        order = [*traits]
        card.fields.sort(key=lambda field: order.index(field.name.text))

    def _report_missing(self, line: Line, card: Record) -> None:
        """The checker would name the card, where a designer wants the cell."""
        columns, kind = line.columns, card.kind.text
        given = {field.name.text for field in card.fields}
        for name, trait in self._lexicon.traits[kind].items():
            if not trait.is_required or name in given:
                continue
            if name in columns.fields:
                span = columns.span(line.row, columns.fields[name])
                self._report("B812", span, f"every {kind} needs its `{name}`, but this is empty")
            else:
                span = columns.span(columns.heading)
                self._report("B811", span, f"every {kind} needs its `{name}`; add that column")
            card.fields.append(s.Field(s.Word(name, span), s.Literal(None, span)))


def _into(cell: Span) -> Move:
    """All card text in a cell points at the cell. The ends differ, as spans tell nodes apart."""
    return lambda span: cell._replace(
        end_column=cell.end_column + (span.line + 2) * _LINE_ROOM + span.column
    )


def _is_header(line: Line) -> bool:
    return fold(line.cell("kind")) == "pack"


def _id_of(line: Line, kind: str) -> str:
    id = line.cell("id").rpartition("/")[2] if kind == "pet" else line.cell("id")
    return str(id) if is_id(id) else derive_id(id or line.cell("name"), kind)


def _rank(card: Record, lines: list[Line]) -> tuple[bool, str, list[list[tuple[str, str]]]]:
    """The card whose name is plainest keeps the plain id."""
    cells = [
        sorted(
            (meaning, line.row.cells[column])
            for meaning, column in (line.columns.frame | line.columns.fields).items()
            if column in line.row.cells and meaning != "notes"
        )
        for line in lines
    ]
    return card.name != default_name(card.id.text), card.name or "", cells


def is_picture_path(cell: str) -> bool:
    return is_picture_name(cell) and "://" not in cell and "\n" not in cell


def _joined(cells: dict[int, str]) -> str:
    return ", ".join(cells.values())


def _notes(line: Line) -> str:
    others = {at: text for at, text in line.row.cells.items() if at in line.columns.others}
    notes = (line.cell("notes"), *line.labelled(others), *line.labelled(line.row.notes))
    return "\n".join(filter(None, notes))
