"""Reads a cell as the value of a printed field, in the ways that people type one."""

from __future__ import annotations

import re
import unicodedata
from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress

from barkrules.checker.catalogue import Catalogue
from barkrules.checker.program import KindSpec, TraitSpec
from barkrules.diagnostics import Span, nearest
from barkrules.packs.json_pack.records import ID_PATH, id_node, literal_node
from barkrules.syntax import tree as s
from barkrules.syntax.lexer import as_id
from barkrules.tools.sheets.grid import Unusable, fold, shown
from barkrules.vocabulary import limits
from barkrules.vocabulary.types import ENUMS, PET_TRAITS, TEXT, Type

KEYWORDS = frozenset({"true", "false", "none", "not", "this"})
"""What cannot be used as an id, since in a rule it would mean something else."""

_PACK_TRAITS = {
    "version": TraitSpec("version", TEXT, ""),
    "needs": TraitSpec("needs", Type("pack", "list"), ()),
    "text": TraitSpec("text", TEXT, ""),
}
# Three digits after a point or comma could as well be thousands, so they are not guessed at.
_NUMBER = re.compile(
    r"([-+]?)(?:US)?[$€£]?([-+]?)([0-9]{1,18})(?:[.,](?:0{1,2}|0{4,}))?(?:[$€£]|turns?|spaces?)?"
)
_YES_OR_NO = {
    **dict.fromkeys(
        ("yes", "y", "true", "x", "1", "1.0", "\u2713", "\u2714", "\u2611", "\u2705"), True
    ),
    **dict.fromkeys(("no", "n", "false", "0", "0.0", "\u2610"), False),
}
_BLANKS = frozenset({"-", "--", "\u2013", "\u2014", "n/a", "none", "null", "$-"})
_SEPARATOR = re.compile(r"[,;/|+\n]")
_JOINING_WORD = re.compile(r" (?:(?:and|or|&) )?", re.IGNORECASE)
_MOST_SUGGESTIONS = 200


class BadCell(Exception):
    """Carries what is wrong, and what may have been meant."""

    def __init__(self, message: str, suggestion: str | None = None) -> None:
        super().__init__(message, suggestion)
        self.message, self.suggestion = message, suggestion


def usable(cell: str) -> str:
    if isinstance(cell, Unusable):
        raise BadCell(cell.reason)
    return cell


def is_blank(cell: str) -> bool:
    """Whether a cell only says that there is nothing to say."""
    return "".join(cell.casefold().split()) in _BLANKS


class Lexicon:
    """The kinds, fields and names that one pack can use."""

    def __init__(self) -> None:
        self.kinds: dict[str, KindSpec] = {}
        self.traits: dict[str, Mapping[str, TraitSpec]] = {"pack": _PACK_TRAITS}
        """The fields of each kind, and of `pack` and `pet`."""
        self._kinds: dict[str, str] = {}
        """By folded name."""
        self._names: dict[str, dict[str, str]] = defaultdict(dict)
        """For each type, the name of each id."""
        self._ids: dict[tuple[str, str], set[str]] = defaultdict(set)
        """The ids that a type and a folded name may stand for."""
        self._suggestions_left = _MOST_SUGGESTIONS

    def learn(self, catalogue: Catalogue, pack: str) -> None:
        for kind in catalogue.kinds.values():
            word = kind.id.rpartition(":")[2]
            if any(entry.thing is kind for entry in catalogue.visible(word, pack, "type")):
                self.kinds[word] = kind
                self.traits[word] = {
                    key.rpartition(":")[2]: kind.traits[key] for key in kind.traits
                }
        self.traits["pet"] = {key: self.traits["dog"][key] for key in PET_TRAITS}
        self._kinds = {fold(kind): kind for kind in self.traits}
        for enum in catalogue.enums.values():
            for member in enum.members:
                self.add(enum.id, member, member)
        for size in ENUMS["size"]:
            self._ids["size", size[0]].add(size)
        for card in catalogue.cards.values():
            if card.in_play and card.pack in catalogue.sees[pack]:
                self.add(card.kind, card.slug, card.name)

    def add(self, type_name: str, id: str, name: str) -> None:
        self._names[type_name][id] = name
        for key in {fold(id), fold(name)} - {""}:
            self._ids[type_name, key].add(id)

    def kind_named(self, text: str) -> str | None:
        """In any letter case, and also in the plural."""
        if text in self.traits:
            return text
        key = fold(text)
        spellings = (key, key.removesuffix("s"), re.sub("ies$", "y", key))
        return next((self._kinds[each] for each in spellings if each in self._kinds), None)

    def read(self, cell: str, type_: Type, span: Span) -> s.Expr | None:
        """None for a cell that is as good as empty. Raises BadCell."""
        usable(cell)
        if type_.name != "text" and cell not in self._names[type_.name] and is_blank(cell):
            return None
        if not type_.is_many:
            return self._single(cell, type_, span)
        if cell.casefold() == "no" and cell not in self._names[type_.name]:
            return None
        items = (self._single(item, type_, span) for item in self._items(cell, type_.name))
        return s.Operation("list", tuple(items), span)

    def _items(self, cell: str, type_name: str) -> list[str]:
        if cell.startswith("[") and cell.endswith("]"):
            cell = cell[1:-1]
        if type_name == "text":
            return [item for part in re.split("[,;\n]", cell) if (item := part.strip())]
        items: list[str] = []
        for part in filter(None, (" ".join(each.split()) for each in _SEPARATOR.split(cell))):
            words = (
                [part]
                if (type_name, fold(part)) in self._ids
                else _JOINING_WORD.split(f" {part}")[1:]
            )
            are_names = all((type_name, fold(word)) in self._ids for word in words)
            items += words if are_names else [part]
        return items

    def _single(self, text: str, type_: Type, span: Span) -> s.Expr:
        if type_.name == "text":
            return s.Literal(text, span)
        if type_.name == "int":
            return literal_node(_number(text), span)
        if type_.name == "bool":
            with suppress(KeyError):
                return s.Literal(_YES_OR_NO[text.casefold().rstrip("\ufe0f")], span)
            raise BadCell(f"{shown(text)} is not `yes` or `no`")
        return id_node(self._id(text, type_), span)

    def _id(self, text: str, type_: Type) -> str:
        names = self._names[type_.name]
        if text in names:
            return text
        ids = sorted(self._ids.get((type_.name, fold(text)), ()))
        if len(ids) == 1:
            return ids[0]
        if ids:
            raise BadCell(f"{shown(text)} could be `{ids[0]}` or `{ids[1]}`; write the id")
        # The checker knows more ids, such as spaces and offers, and reports those that are none.
        id = text if names and text.islower() else as_id(text) if "." not in text else text
        if (text.islower() or not names) and ID_PATH.fullmatch(id) and id not in KEYWORDS:
            return id
        self._suggestions_left -= 1
        meant = nearest(text, names.values()) if self._suggestions_left > 0 else None
        message = f"there is no {type_.item} {shown(text)}"
        if not meant and 1 < len(names) <= len(ENUMS["arrow"]):
            message += "; it is one of " + ", ".join(f"`{id}`" for id in names)
        raise BadCell(message, meant)


def _number(text: str) -> int:
    plain = "".join(unicodedata.normalize("NFKC", text).replace("\u2212", "-").split())
    match = _NUMBER.fullmatch(plain)
    if not match or (match[1] and match[2]) or re.search(r"[0-9]\s+[0-9]", text):
        raise BadCell(f"{shown(text)} is not a whole number in plain digits, such as `12`")
    number = int(match[1] + match[2] + match[3])
    if abs(number) > limits.NUMBER:
        raise BadCell(f"a number can be at most {limits.NUMBER:,}")
    return number
