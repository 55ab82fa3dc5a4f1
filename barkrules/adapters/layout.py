"""Where each thing lies in a flat tensor, and how a value of any type becomes numbers."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Mapping
from math import prod
from typing import Any, NamedTuple, TypeAlias
from zlib import crc32

from barkrules import VariableInfo

TEXT_BUCKETS = 32
LISTED_ITEMS = 8

Cells: TypeAlias = "memoryview[float]"
Places: TypeAlias = Mapping[Any, int]


class Piece(NamedTuple):
    """A named part of the tensor."""

    start: int
    shape: tuple[int, ...]

    @property
    def end(self) -> int:
        return self.start + prod(self.shape)


class Layout:
    def __init__(self) -> None:
        self.pieces: dict[str, Piece] = {}
        self.size = 0

    def add(self, name: str, *shape: int) -> int:
        """Append a piece, and give its start."""
        piece = Piece(self.size, shape)
        if piece.end > piece.start:
            self.pieces[name], self.size = piece, piece.end
        return piece.start


class Form(NamedTuple):
    """How a value is written into a row of zeros."""

    width: int
    write: Callable[[Cells, int, Any], None]


def places(things: Iterable[Hashable]) -> dict[Any, int]:
    return {thing: place for place, thing in enumerate(things)}


def bucket(text: str) -> int:
    """Unlike `hash`, the same in every process."""
    return crc32(text.encode(errors="replace")) % TEXT_BUCKETS


def form_of(variable: VariableInfo, domain: Places | None, *, compact: bool = False) -> Form:
    """`domain` numbers the values of a type that can be listed."""
    is_many = variable.shape in ("list", "pile")
    if domain is not None and not compact:
        return _counted(domain) if is_many else _one_hot(domain)
    if variable.type == "text" and not is_many:
        return Form(TEXT_BUCKETS, _write_text)
    number = _number_for(variable.type, domain)
    if is_many:
        return _listed(number)
    return _optional(number) if variable.shape == "optional" else _single(number)


def _number_for(type_: str, domain: Places | None) -> Callable[[Any], float]:
    if domain is not None:
        return lambda value: domain.get(value, -1) + 1
    return (lambda text: bucket(text) + 1) if type_ == "text" else float


def _write_text(cells: Cells, start: int, text: str | None) -> None:
    if text is not None:
        cells[start + bucket(text)] = 1


def _one_hot(domain: Places) -> Form:
    def write(cells: Cells, start: int, value: object) -> None:
        if value in domain:
            cells[start + domain[value]] = 1

    return Form(len(domain), write)


def _counted(domain: Places) -> Form:
    """How often each value is there; last, how many cards lie face down."""
    unseen = len(domain)

    def write(cells: Cells, start: int, values: Iterable[object]) -> None:
        for value in values:
            cells[start + domain.get(value, unseen)] += 1

    return Form(unseen + 1, write)


def _single(number: Callable[[Any], float]) -> Form:
    def write(cells: Cells, start: int, value: object) -> None:
        cells[start] = number(value)

    return Form(1, write)


def _optional(number: Callable[[Any], float]) -> Form:
    def write(cells: Cells, start: int, value: object) -> None:
        if value is not None:
            cells[start], cells[start + 1] = 1, number(value)

    return Form(2, write)


def _listed(number: Callable[[Any], float]) -> Form:
    def write(cells: Cells, start: int, values: tuple[object, ...]) -> None:
        cells[start] = len(values)
        for cell, value in enumerate(values[:LISTED_ITEMS], start + 1):
            cells[cell] = number(value)

    return Form(1 + LISTED_ITEMS, write)
