"""What saves and records share: JSON text with a checksum, and plain words for what is wrong."""

from __future__ import annotations

import json
from hashlib import sha256
from typing import NamedTuple, TypeVar

from pydantic import BaseModel, TypeAdapter, ValidationError

from barkrules.errors import SaveError
from barkrules.runtime.faults import is_ours
from barkrules.saves import FORMAT, GAME, RECORD, RECORD_FORMAT
from barkrules.saves.corrections import CORRECTIONS
from barkrules.saves.model import Many, SavedPack
from barkrules.saves.values import Json, canonical
from barkrules.vocabulary import limits

_Model = TypeVar("_Model", bound=BaseModel)
_MOST_ERRORS = 1_000
"""Listing a great many would take far more memory than the save itself."""


class Sort(NamedTuple):
    noun: str
    game: str
    format: int


SAVES = Sort("save", GAME, FORMAT)
RECORDS = Sort("record", RECORD, RECORD_FORMAT)


def signed(parts: dict[str, str]) -> str:
    """A document, from the canonical text of each of its values."""
    body = "{" + ",".join(f'"{key}":{parts[key]}' for key in sorted(parts)) + "}"
    return f'{body[:-1]},"checksum":"{_checksum(body)}"}}'


def _checksum(body: str) -> str:
    return sha256(body.encode()).hexdigest()


def check_size(sort: Sort, text: str | bytes | bytearray) -> None:
    """Both limits together keep reading within its memory."""
    too_large = f"the {sort.noun} is too large: the limit is"
    if len(text) > limits.SAVE_BYTES:
        raise SaveError(f"{too_large} {limits.SAVE_BYTES >> 20} MB")
    if len(text) > limits.SAVE_PARTS:
        raw = text.encode(errors="ignore") if isinstance(text, str) else text
        if sum(map(raw.count, b"[{,:")) > limits.SAVE_PARTS:
            raise SaveError(f"{too_large} {limits.SAVE_PARTS:,} parts")


def opened(sort: Sort, text: str | bytes) -> Json:
    """The JSON of a document that is whole, and not from a later release.

    A save holds its game's record, and so will do for one.
    """
    try:
        document = _parsed(sort, text)
        _check_sort(sort, document)
        body = canonical({key: value for key, value in document.items() if key != "checksum"})
    except RecursionError:
        raise SaveError(f"the {sort.noun} is damaged: it is nested too deeply") from None
    if document.get("checksum") != _checksum(body):
        raise SaveError(f"the {sort.noun} is damaged: it does not match its checksum")
    return document


def pack_ids(text: bytes) -> list[str]:
    """The packs that a save or record names; none if it cannot be read."""
    try:
        packs = TypeAdapter(Many[SavedPack]).validate_python(opened(RECORDS, text).get("packs"))
    except (SaveError, ValidationError):
        return []
    return [pack.id for pack in packs if pack.id.isidentifier()]


def _parsed(sort: Sort, text: str | bytes) -> Json:
    noun = sort.noun
    if not isinstance(text, (str, bytes, bytearray)):
        raise SaveError(f"a {noun} is text or bytes, not {type(text).__name__}")
    check_size(sort, text)
    try:
        unmarked = text.removeprefix("\ufeff") if isinstance(text, str) else text
        return json.loads(unmarked, parse_float=_number)
    except json.JSONDecodeError as error:
        raise SaveError(_why_not_json(noun, error)) from None
    except UnicodeError:
        problem = f"this is not a barkrules {noun}, or it is damaged: it is not UTF-8 text"
        raise SaveError(problem) from None
    except ValueError as error:
        if not is_ours(error):
            raise
        raise SaveError(f"the {noun} is damaged: a number in it is far too long") from None


def _number(text: str) -> int | float:
    """Some databases write every number with a fraction or an exponent."""
    number = float(text)
    return int(number) if number.is_integer() else number


def _why_not_json(noun: str, error: json.JSONDecodeError) -> str:
    text = error.doc.strip()
    if not text:
        return f"the {noun} is empty"
    if not text.startswith("{"):
        return f"this is not a barkrules {noun}: it is not a JSON object"
    runs_out = error.msg.startswith("Unterminated") or "}" not in error.doc[error.pos :]
    if runs_out and error.msg != "Extra data":
        return f"the {noun} is cut off after {len(error.doc):,} characters"
    return f"the {noun} is damaged at line {error.lineno}, column {error.colno}"


def _check_sort(sort: Sort, document: Json) -> None:
    game = document.get("game") if isinstance(document, dict) else None
    if game == GAME:
        sort = SAVES
    elif game != sort.game:
        hint = ": it is a record, which `replay` opens" if game == RECORD else ""
        raise SaveError(f"this is not a barkrules {sort.noun}{hint}")
    for key, latest in (("format", sort.format), ("edition", len(CORRECTIONS))):
        number = document.get(key)
        if type(number) is int and number > latest:
            newer = f"{key} {number!r:.20}, from a newer barkrules"
            raise SaveError(f"the {sort.noun} has {newer}; this one reads {latest}")


def validated(sort: Sort, model: type[_Model], data: Json) -> _Model:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        if error.error_count() > _MOST_ERRORS:
            raise SaveError(f"the {sort.noun} is damaged in many places") from None
        first = error.errors(include_input=False)[0]
        place = ".".join(map(str, first["loc"]))
        raise SaveError(f"the {sort.noun} is damaged at {place!r:.200}: {first['msg']}") from None
