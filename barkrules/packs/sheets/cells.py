"""Reads a cell as the value of a printed field, in the ways that people type one."""

from __future__ import annotations

import re
import unicodedata
from contextlib import suppress
from decimal import Decimal

from barkrules.diagnostics import Span, nearest
from barkrules.packs.json_pack.records import ID_PATH, id_node, literal_node
from barkrules.packs.sheets.grid import Unusable, shown
from barkrules.packs.sheets.lexicon import Lexicon
from barkrules.syntax import tree as s
from barkrules.syntax.lexer import as_id
from barkrules.vocabulary import limits
from barkrules.vocabulary.types import ENUMS, Type

KEYWORDS = frozenset({"true", "false", "none", "not", "this"})
"""What cannot be used as an id, since in a rule it would mean something else."""

# Three digits after a point or comma could as well be thousands, so they are not guessed at.
_NUMBER = re.compile(
    r"([-+]?)(?:US)?[$€£]?([-+]?)([0-9]{1,18})(?:[.,](?:0{1,2}|0{4,}))?(?:[$€£]|turns?|spaces?)?"
)
_SCIENTIFIC = re.compile(r"[-+]?[0-9]{1,18}(?:[.,][0-9]{1,18})?[eE][-+]?[0-9]{1,3}")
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


def says_nothing(cell: str) -> bool:
    """As a tick box that is filled down a whole column does."""
    return cell.casefold() in ("", "false", "no") or is_blank(cell)


def is_zero(cell: str) -> bool:
    with suppress(BadCell):
        return "0" in cell and _number(cell) == 0
    return False


class CellReader:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._suggestions_left = _MOST_SUGGESTIONS

    def read(self, cell: str, type_: Type, span: Span) -> s.Expr | None:
        """None for a cell that is as good as empty. Raises BadCell."""
        usable(cell)
        if type_.name != "text" and cell not in self._lexicon.names(type_.name) and is_blank(cell):
            return None
        if not type_.is_many:
            return self._single(cell, type_, span)
        if cell.casefold() == "no" and cell not in self._lexicon.names(type_.name):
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
                if self._lexicon.ids(type_name, part)
                else _JOINING_WORD.split(f" {part}")[1:]
            )
            are_names = all(self._lexicon.ids(type_name, word) for word in words)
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
        names = self._lexicon.names(type_.name)
        if text in names:
            return text
        ids = sorted(self._lexicon.ids(type_.name, text))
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
    number: int | Decimal | None = None
    if (match := _NUMBER.fullmatch(plain)) and not (match[1] and match[2]):
        number = int(match[1] + match[2] + match[3])
    elif _SCIENTIFIC.fullmatch(plain):
        number = Decimal(plain.replace(",", "."))
    if number is None or number != int(number) or re.search(r"[0-9]\s+[0-9]", text):
        raise BadCell(f"{shown(text)} is not a whole number in plain digits, such as `12`")
    if abs(int(number)) > limits.NUMBER:
        raise BadCell(f"a number can be at most {limits.NUMBER:,}")
    return int(number)
