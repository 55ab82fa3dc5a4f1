"""Turns a JSON pack into the declarations that card text would give."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from barkrules.diagnostics import Findings, Span
from barkrules.packs.json_pack.embedded import Move, mover, parse_declarations, parse_rules
from barkrules.packs.json_pack.positions import Document, JsonPath
from barkrules.packs.json_pack.records import (
    ID_PATH,
    CardText,
    Contents,
    Record,
    id_node,
    literal_node,
)
from barkrules.syntax import tree as s
from barkrules.syntax.lexer import Mistake, with_plain_line_ends
from barkrules.syntax.parser import ParsedFile
from barkrules.vocabulary import limits
from barkrules.vocabulary.types import ART, CARD_TRAITS, KINDS, PICTURE_SUFFIXES

FORMAT_KEY, FORMAT = "barkrules_pack", 1
CARD_KEYS = frozenset({"kind", "id", "name", "pets", "rules", "notes"})
"""The keys of a card that are not printed fields."""

_MARK = re.compile(rb'"%b"\s*:\s*"?[0-9]' % FORMAT_KEY.encode())
_NEVER_IDS = ("text", "int", "bool")
_UNREADABLE = ParsedFile((), frozenset({""}))


def is_json_pack(path: Path) -> bool:
    """Whether a file in a pack's folder says that it holds cards, unlike a package.json."""
    try:
        if path.suffix.lower() != ".json" or not path.is_file():
            return False
        with path.open("rb") as file:
            return has_json_mark(file.read(limits.FILE_BYTES))
    except OSError:
        return False


def has_json_mark(data: bytes) -> bool:
    # Without its zeros, a pack in UTF-16 is found too, and is then told what is wrong.
    return bool(_MARK.search(data.replace(b"\0", b"")))


def parse_json(text: str, path: str, findings: Findings) -> ParsedFile:
    """The declarations of one file. From now on, each finding in it names its JSON path."""
    reader = _open(text, path, findings)
    return reader.parse() if reader else _UNREADABLE


def read_contents(text: str, path: str) -> Contents:
    """The parts of a JSON pack that has passed `check`."""
    reader = _Reader(Document(with_plain_line_ends(text), path), set(), Findings())
    return Contents(
        [record for _, record in reader.records()],
        [reader.card_text(path) for path in reader.items("declarations")],
        [reader.card_text(path) for path in reader.items("tests")],
    )


class Values:
    """Tells text from ids, which JSON writes alike."""

    def __init__(self, declarations: Iterable[s.Declaration]) -> None:
        self._is_text = {
            ("pack", "version"): True,
            ("pack", "needs"): False,
            ("pack", "sheets"): True,
        }
        self._is_text |= {
            (kind, name): trait.type.strip("[]?") in _NEVER_IDS
            for kind, spec in KINDS.items()
            for name, trait in (CARD_TRAITS | spec.traits).items()
        }
        for node in declarations:
            if isinstance(node, s.Kind):
                for trait in node.traits:
                    self._is_text[node.id.text, trait.name.text] = (
                        trait.type.name.text in _NEVER_IDS
                    )

    def node(self, kind: str, field: str, value: Any, place: Callable[..., Span]) -> s.Expr:
        """`place()` is the span of the value, and `place(index)` that of an item of a list."""
        is_text = field == "text" or self._is_text.get(("dog" if kind == "pet" else kind, field))
        if field == ART and is_text is None and str(value).endswith(PICTURE_SUFFIXES):
            is_text = True
        if isinstance(value, list):
            items = (_single(item, is_text, place(index)) for index, item in enumerate(value))
            return s.Operation("list", tuple(items), place())
        return _single(value, is_text, place())


def _single(value: Any, is_text: bool | None, span: Span) -> s.Expr:
    """Where another file declares the field, `is_text` is None and the spelling decides."""
    if not isinstance(value, str):
        return literal_node(int(value) if isinstance(value, float) else value, span)
    if is_text or (is_text is None and not (ID_PATH.fullmatch(value) and value.islower())):
        return s.Literal(with_plain_line_ends(value), span)
    return id_node(value, span)


def _open(text: str, path: str, findings: Findings) -> _Reader | None:
    try:
        document = Document(with_plain_line_ends(text), path)
    except Mistake as mistake:
        findings.add(*mistake.args)
        return None
    findings.places[path] = document.name_place
    if not isinstance(document.data, dict) or FORMAT_KEY not in document.data:
        message = f'this is not a JSON pack, which is an object with `"{FORMAT_KEY}": {FORMAT}`'
        findings.add("B802", document.value(()), message)
        return None
    if document.data[FORMAT_KEY] != FORMAT:
        message = f"this must be the number {FORMAT}, the only format that this release reads"
        findings.add("B802", document.value((FORMAT_KEY,)), message)
        return None
    # jsonschema is slow to import, and most runs never need it.
    from barkrules.packs.json_pack.validation import validate

    faulty = validate(document, findings)
    if any(len(part) < 2 or part[0] == "pack" for part in faulty):
        return None
    return _Reader(document, faulty, findings)


class _Reader:
    def __init__(self, document: Document, faulty: set[JsonPath], findings: Findings) -> None:
        self._document, self._faulty, self._findings = document, faulty, findings
        self._parsed = [
            parse_declarations(text := self.card_text(path).text, self._mover(path, text), findings)
            for path in (*self.items("declarations"), *self.items("tests"))
        ]
        self._values = Values(node for parsed in self._parsed for node in parsed.declarations)

    def parse(self) -> ParsedFile:
        declarations = [node for parsed in self._parsed for node in parsed.declarations]
        damaged = {id for parsed in self._parsed for id in parsed.damaged}
        for path in self._faulty:
            if isinstance(card := self._at(path), dict) and isinstance(card.get("id"), str):
                damaged.add(card["id"])
        for path, record in self.records():
            rules: s.Body | None = ()
            if record.rules:
                move = self._mover((*path, "rules"), record.rules.text)
                rules = parse_rules(record.rules.text, move, self._findings)
            if rules is None:
                damaged.add(record.id.text)
            else:
                body = (*record.printed(), *rules)
                declarations.append(s.Card(record.kind, record.id, record.name, body))
        return ParsedFile(tuple(declarations), frozenset(damaged))

    def items(self, key: str) -> list[JsonPath]:
        paths = ((key, index) for index in range(len(self._document.data.get(key, ()))))
        return [path for path in paths if path not in self._faulty]

    def records(self) -> Iterable[tuple[JsonPath, Record]]:
        if self._document.data.get("pack"):
            yield ("pack",), self._record(("pack",), "pack")
        for path in self.items("cards"):
            yield path, self._card(path)

    def card_text(self, path: JsonPath) -> CardText:
        return CardText(with_plain_line_ends(self._at(path)), self._document.value(path))

    def _at(self, path: JsonPath) -> Any:
        value = self._document.data
        for step in path:
            value = value[step]
        return value

    def _mover(self, path: JsonPath, text: str) -> Move:
        return mover(text, self._document.value(path), self._document.columns(path))

    def _card(self, path: JsonPath) -> Record:
        data = self._at(path)
        card = self._record(path, data["kind"])
        card.kind.span = self._document.value((*path, "kind"))
        pets = range(len(data.get("pets", ())))
        card.pets = [self._record((*path, "pets", index), "pet") for index in pets]
        if data.get("rules"):
            card.rules = self.card_text((*path, "rules"))
        return card

    def _record(self, path: JsonPath, kind: str) -> Record:
        data, span = self._at(path), self._document.value
        name = data.get("name") and with_plain_line_ends(data["name"])
        record = Record(s.Word(kind, span(path)), s.Word(data["id"], span((*path, "id"))), name)
        is_pet = "pets" in path
        if not is_pet:
            record.notes = data.get("notes", "")
        for key, value in data.items():
            is_field = key not in (("id", "name") if is_pet else CARD_KEYS)
            if is_field and (key, value) != ("text", None):
                record.fields.append(self._field(kind, (*path, key), key, value))
        return record

    def _field(self, kind: str, path: JsonPath, key: str, value: Any) -> s.Field:
        document = self._document
        node = self._values.node(kind, key, value, lambda *index: document.value(path + index))
        return s.Field(s.Word(key, document.key(path)), node)
