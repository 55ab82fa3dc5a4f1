"""How a test's values name options, and how both are spelt in its messages."""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterable
from typing import NamedTuple

from barkrules.runtime.board import Space
from barkrules.runtime.box import Box
from barkrules.runtime.cards import Card, Pet, Value
from barkrules.runtime.options import Option
from barkrules.runtime.places import Deck
from barkrules.runtime.walkers import Walk, Walker
from barkrules.syntax.printer import quote

_MOST_SHOWN = 40
_COPY = re.compile(r"~\d+")
_STEPS = {"choose": "pick", "roll": "go_on", "track": "go_on"}


class Failure(Exception):
    """A test does not hold."""


class Exactly(NamedTuple):
    """Cards that stand for themselves, and not for their copies."""

    cards: tuple[Card, ...]


def is_meant(argument: Value, card: Card) -> bool:
    if isinstance(argument, Exactly):
        return card in argument.cards
    return argument in (card, card.design)


def meanings(argument: Value) -> tuple[Value, ...]:
    """A bare word arrives as all that it could mean."""
    if isinstance(argument, Exactly):
        return argument.cards
    return argument if type(argument) is tuple else (argument,)


def names_for(argument: Value) -> set[Hashable]:
    if isinstance(argument, Exactly):
        return {("copy", card.id) for card in argument.cards}
    names: set[Hashable] = set()
    for value in meanings(argument):
        if isinstance(value, Walk):
            names.add(value.dog.id)
        elif isinstance(value, Walker):
            names.add(("seat", value.seat))
        else:
            names.add(value.id if isinstance(value, (Card, Pet, Space)) else _plain(value))
    return names


def names_of(box: Box, option: Option) -> set[Hashable]:
    """A dog names its pets and its walk too, a card its copies, and a neighborhood its spaces."""
    ids = [*option.pets, *([option.card] if option.card else [])]
    names: set[Hashable] = {*ids, *(_COPY.sub("", id_) for id_ in ids)}
    names |= {("copy", id_.partition("/")[0]) for id_ in ids}
    if option.space in box.board.by_id:
        names |= {option.space, box.board.by_id[option.space].neighborhood.id}
    return names | {("seat", option.seat), _plain(option.value)}


def _plain(value: Value) -> Hashable:
    # To Python, `true` is 1.
    return value if isinstance(value, str) else (isinstance(value, bool), value)


def spell(value: Value) -> str:
    """A value as a test would write it."""
    if type(value) is tuple:
        return f"[{listed(map(spell, value))}]"
    if isinstance(value, Card) and value is not value.design:
        return f"copy({_word(value.id)}, {value.id.rpartition('~')[2]})"
    if isinstance(value, (Card, Pet, Space, Deck)):
        return _word(value.id)
    if isinstance(value, Walker):
        return f"walker_{value.seat + 1}"
    if isinstance(value, Walk):
        return f"walk({spell(value.dog)})"
    if isinstance(value, str):
        return value if value.isidentifier() else quote(value)
    return str(value).lower()


def spell_option(option: Option, step: str | None = None) -> str:
    """The step that would play an option."""
    step = step or _STEPS.get(option.kind, option.kind)
    subject = option.pets[0] if option.pets and step != "pick_up" else option.card or option.space
    if subject:
        return f"{step}({_word(subject)})"
    if option.seat is not None:
        return f"{step}(walker_{option.seat + 1})"
    return f"{step}({'' if option.value is None else spell(option.value)})"


def listed(words: Iterable[str]) -> str:
    every = list(words)
    more = len(every) - _MOST_SHOWN
    return ", ".join(every[:_MOST_SHOWN]) + (f" and {more} more" if more > 0 else "")


def _word(id_: str) -> str:
    return _COPY.sub("", re.split("[:/]", id_)[-1])
