"""Where each thing lies in a flat tensor, and how a value of any type becomes numbers."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from math import prod
from typing import Any, NamedTuple, TypeAlias

from barkrules import VariableInfo
from barkrules.adapters.domains import TEXT_BUCKETS, bucket
from barkrules.vocabulary import limits

BOUND = 2**50
"""No cell is further from zero. A game's numbers are far smaller, but some cells are sums."""
NUMBER = -limits.NUMBER, limits.NUMBER
LISTED_ITEMS = 8

Cells: TypeAlias = "memoryview[float]"
Places: TypeAlias = dict[Any, int]
Bounds: TypeAlias = Sequence[tuple[float, float]]
"""The least and the most for each cell of a row, or once for them all."""


def up_to(*most: float) -> Bounds:
    return [(0, each) for each in most]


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
        self.bounds: dict[str, Bounds] = {}
        self.size = 0

    def add(self, name: str, shape: tuple[int, ...], bounds: Bounds = ((0, 1),)) -> None:
        piece = Piece(self.size, shape)
        if piece.end > piece.start:
            self.pieces[name], self.bounds[name], self.size = piece, bounds, piece.end


class Form(NamedTuple):
    """How a value is written into a row of zeros."""

    width: int
    write: Callable[[Cells, int, Any], None]
    bounds: Bounds = ((0, 1),)


def form_of(variable: VariableInfo, domain: Places | None, *, compact: bool = False) -> Form:
    """`domain` numbers the values of a type that can be listed."""
    is_many = variable.shape in ("list", "pile")
    if domain is not None and not compact:
        return _counted(domain, variable.shape == "pile") if is_many else _one_hot(domain)
    if variable.type == "text" and not is_many:
        return Form(TEXT_BUCKETS, _write_text)
    number = _number_for(variable.type, domain)
    if is_many:
        return _listed(number)
    return _optional(number) if variable.shape == "optional" else _single(number)


class _Number(NamedTuple):
    of: Callable[[Any], float]
    bounds: tuple[float, float]


def _number_for(type_: str, domain: Places | None) -> _Number:
    if domain is not None:
        return _Number(lambda value: domain.get(value, -1) + 1, (0, len(domain)))
    if type_ == "text":
        return _Number(lambda text: bucket(text) + 1, (0, TEXT_BUCKETS))
    return _Number(float, {"bool": (0, 1), "walk": (0, limits.STORED_ITEMS)}.get(type_, NUMBER))


def _write_text(cells: Cells, start: int, text: str | None) -> None:
    if text is not None:
        cells[start + bucket(text)] = 1


def _one_hot(domain: Places) -> Form:
    def write(cells: Cells, start: int, value: object) -> None:
        if value in domain:
            cells[start + domain[value]] = 1

    return Form(len(domain), write)


def _counted(domain: Places, is_pile: bool) -> Form:
    """How often each value is there; last, how many cards lie face down."""
    unseen = len(domain)

    def write(cells: Cells, start: int, values: Iterable[object]) -> None:
        for value in values:
            cells[start + domain.get(value, unseen)] += 1

    bounds = up_to(*[1] * unseen, unseen) if is_pile else up_to(limits.LIST_ITEMS)
    return Form(unseen + 1, write, bounds)


def _single(number: _Number) -> Form:
    def write(cells: Cells, start: int, value: object) -> None:
        cells[start] = number.of(value)

    return Form(1, write, [number.bounds])


def _optional(number: _Number) -> Form:
    def write(cells: Cells, start: int, value: object) -> None:
        if value is not None:
            cells[start], cells[start + 1] = 1, number.of(value)

    return Form(2, write, [(0, 1), number.bounds])


def _listed(number: _Number) -> Form:
    def write(cells: Cells, start: int, values: tuple[object, ...]) -> None:
        cells[start] = len(values)
        for cell, value in enumerate(values[:LISTED_ITEMS], start + 1):
            cells[cell] = number.of(value)

    return Form(1 + LISTED_ITEMS, write, [(0, limits.LIST_ITEMS), *[number.bounds] * LISTED_ITEMS])
