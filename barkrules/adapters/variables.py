"""The part of the tensor for the variables and piles that packs declare."""

from __future__ import annotations

from collections import defaultdict
from math import prod
from typing import Any, Final

from barkrules import Ruleset, VariableInfo, VariableView, View
from barkrules.adapters.domains import places
from barkrules.adapters.layout import Cells, Form, Layout, Places, form_of
from barkrules.vocabulary.words import PILES

MOST_CELLS: Final = 8_192
"""Past this, a variable's values are numbered instead, so that no tensor grows as a square."""
FEW: Final = 5
"""With no more owners or values than this, such as walkers, a variable only grows in step."""


class _Rows:
    def __init__(
        self, start: int, owners: Places, form: Form, default: object, per_walk: bool
    ) -> None:
        self.start = start
        self.owners = owners
        self.width = form.width
        self.bounds = form.bounds
        self.default = default
        self.per_walk = per_walk
        self._write = form.write
        self._zeros: Cells = memoryview(bytes(4 * form.width)).cast("f")

    def write(self, cells: Cells, owner: object, value: object) -> None:
        row = self.owners.get(owner)
        if row is not None:
            start = self.start + row * self.width
            cells[start : start + self.width] = self._zeros
            self._write(cells, start, value)


class Variables:
    """A piece for each variable, with a row for each owner. A walk's row is that of its dog."""

    def __init__(self, rules: Ruleset, players: int, layout: Layout) -> None:
        domains = _domains(rules)
        self.start = layout.size
        self._rows: list[dict[str, _Rows]] = [{} for _ in range(players)]
        seats = [
            {(seat + step) % players: step for step in range(players)} for seat in range(players)
        ]
        for variable in rules.variables.values():
            # The view has fields of its own for the piles that every game has.
            pack, _, name = variable.id.partition(":")
            if pack not in rules.packs and not (name in PILES and PILES[name].is_spare):
                continue
            start = layout.size
            for seat, known in enumerate(self._rows):
                domains["walker"] = seats[seat]
                known[variable.id] = rows = _rows_of(variable, domains, start)
            shape = (len(rows.owners), rows.width) if variable.per else (rows.width,)
            layout.add(variable.id, shape, rows.bounds)
        self.end = layout.size
        self.follow_walks = any(rows.per_walk for rows in self._rows[0].values())
        """Whether a new walk can change the cells, although no variable has changed."""

    def write_defaults(self, cells: Cells, seat: int) -> None:
        for rows in self._rows[seat].values():
            for owner in rows.owners:
                rows.write(cells, owner, rows.default)

    def erase(self, cells: Cells, seat: int, variables: tuple[VariableView, ...]) -> None:
        """Back to the defaults."""
        for each in variables:
            rows = self._rows[seat][each.id]
            if each.value != rows.default:
                rows.write(cells, each.owner, rows.default)

    def write(
        self, cells: Cells, view: View, seat: int, variables: tuple[VariableView, ...]
    ) -> None:
        """Over the defaults, which also stand for secret values."""
        dogs: dict[Any, str] = {}
        for each in variables:
            rows, value = self._rows[seat][each.id], each.value
            if value == rows.default or each.hidden:
                continue
            if rows.per_walk:
                dogs = dogs or _dogs_by_walk(view)
            rows.write(cells, dogs.get(each.owner) if rows.per_walk else each.owner, value)


def _domains(rules: Ruleset) -> dict[str, Places]:
    """The values of each type that can be listed, but for walkers, whose order is a seat's own."""
    kinds = defaultdict(list)
    for card in rules.cards.values():
        kinds[card.kind].append(card.id)
    pets = [pet.id for dog in rules.dogs.values() for pet in dog.pets]
    listed = {**kinds, **rules.enums, "card": rules.cards, "space": rules.board.spaces, "pet": pets}
    return {name: places(things) for name, things in listed.items()}


def _rows_of(variable: VariableInfo, domains: dict[str, Places], start: int) -> _Rows:
    per_walk = variable.per == "walk"
    owners = domains.get("dog" if per_walk else variable.per, {}) if variable.per else {None: 0}
    is_open = variable.type in ("int", "bool", "text", "walk")
    domain = None if is_open else domains.get(variable.type, {})
    sides = len(owners), len(domain or ())
    is_large = min(sides) > FEW and prod(sides) > MOST_CELLS
    form = form_of(variable, domain, compact=is_large)
    return _Rows(start, owners, form, variable.default, per_walk)


def _dogs_by_walk(view: View) -> dict[Any, str]:
    """Each dog's latest walk."""
    walks = sorted((walk.number, walk.dog) for walk in view.walks)
    latest = {dog: number for number, dog in walks}
    return {number: dog for dog, number in latest.items()}
