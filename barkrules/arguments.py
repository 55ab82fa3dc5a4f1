"""Checks on what callers pass in, which may be anything at all."""

from __future__ import annotations

import operator
from typing import Any

from barkrules.errors import SetupError

_LONGEST = 200


def whole_number(value: Any) -> int | None:
    """Array libraries have integers of their own, which count. Truth values do not."""
    try:
        return None if type(value) is bool else operator.index(value)
    except TypeError:
        return None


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
