"""The engine's values as plain data, and as a person reads them."""

from __future__ import annotations

from barkrules.knowledge.model import Scalar, Value
from barkrules.runtime.board import Space
from barkrules.runtime.cards import Card, Choice, Pet
from barkrules.runtime.questions import spoken, walker_name
from barkrules.runtime.state import State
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


def said(g: State, value: object) -> str:
    if value is None or value == ():
        return "none"
    if isinstance(value, (int, str)):
        return spoken(value)
    if isinstance(value, Reference):
        number = value.number
        return walker_name(number) if value.kind == "walker" else g.walks[number].dog.name
    if isinstance(value, tuple):
        return ", ".join([said(g, item) for item in value])
    assert isinstance(value, _NAMED)
    return value.name
