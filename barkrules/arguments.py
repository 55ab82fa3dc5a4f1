"""Checks on what callers pass in, which may be anything at all."""

from __future__ import annotations

import operator
import os
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, TypeVar

from barkrules.errors import SetupError

_LONGEST = 200
# Control characters, line separators, halves of surrogate pairs, and marks that reorder text.
_UNSAFE = "[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
T = TypeVar("T")


def whole_number(value: Any) -> int | None:
    """Array libraries have integers of their own, which count. Truth values do not."""
    try:
        return None if type(value) is bool else operator.index(value)
    except TypeError:
        return None


def safe(text: object) -> str:
    """Text on one line, with each character that a terminal would obey spelt out."""
    return re.sub(_UNSAFE, lambda match: ascii(match[0])[1:-1], str(text))


def shown(value: object) -> str:
    """A value as a message may quote it, however large it is."""
    if isinstance(value, int) and value.bit_length() > 64:
        return "a huge number"
    if value is None or isinstance(value, (int, float, str)):
        return repr(value)[:_LONGEST]
    return f"something of type {type(value).__name__}"


def seat_among(players: int, seat: object, otherwise: str = "") -> int:
    number = whole_number(seat)
    if number is None or not 0 <= number < players:
        raise SetupError(f"a seat is from 0 to {players - 1}{otherwise}, not {shown(seat)}")
    return number


def path_text(value: object, wanted: str) -> str:
    text = os.fspath(value) if isinstance(value, os.PathLike) else value
    if not isinstance(text, str):
        raise SetupError(f"{wanted}, not {type(text).__name__}")
    return text


def path_from(value: object, name: str) -> Path:
    """A path that the operating system can be asked about."""
    text = path_text(value, f"`{name}` is a path")
    try:
        is_possible = b"\0" not in os.fsencode(text)
    except UnicodeError:
        is_possible = False
    if not is_possible:
        raise SetupError(f"no file can be called {shown(text)}")
    return Path(text)


def several_packs(needs: Iterable[T]) -> tuple[T, ...]:
    """A lone name would otherwise be taken letter by letter, and lone `Files` file by file."""
    if isinstance(needs, str | Mapping) or not isinstance(needs, Iterable):
        raise SetupError(f"`needs` is a list of packs, not {shown(needs)}")
    return tuple(needs)
