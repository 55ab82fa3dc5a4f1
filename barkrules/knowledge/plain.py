"""The engine's values as plain data."""

from __future__ import annotations

from barkrules.knowledge.model import Scalar, Value
from barkrules.runtime.board import Space
from barkrules.runtime.cards import Card, Choice, Pet
from barkrules.runtime.walkers import Reference

_NAMED = (Card, Space, Pet, Choice)


def scalar(value: object) -> Scalar:
    if value is None or isinstance(value, (int, str)):
        return value
    if isinstance(value, Reference):
        return value.number
    assert isinstance(value, _NAMED)
    return value.id


def plain(value: object) -> Value:
    return tuple(map(scalar, value)) if type(value) is tuple else scalar(value)


def ids_of(cards: tuple[Card | None, ...]) -> tuple[str | None, ...]:
    return tuple([None if card is None else card.id for card in cards]) if cards else ()
