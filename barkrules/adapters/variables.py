"""The part of the tensor for the variables and piles that packs declare."""

from __future__ import annotations

from collections import defaultdict
from math import prod
from typing import Any, NamedTuple

from barkrules import Ruleset, VariableInfo, VariableView, View
from barkrules.adapters.domains import places
from barkrules.adapters.layout import Cells, Form, Layout, Places, form_of

MOST_CELLS = 8_192
"""Past this, a variable's values are numbered instead, so that no tensor grows as a square."""
FEW = 5
"""With no more owners or values than this, such as walkers, a variable only grows in step."""


class _Rows(NamedTuple):
    start: int
    owners: Places
    form: Form
    default: object
    per_walk: bool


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
            # The view has fields of its own for the engine's piles.
            if variable.id.partition(":")[0] not in rules.packs:
                continue
            start = layout.size
            for seat, known in enumerate(self._rows):
                domains["walker"] = seats[seat]
                known[variable.id] = rows = _rows_of(variable, domains, start)
            shape = (len(rows.owners), rows.form.width) if variable.per else (rows.form.width,)
            layout.add(variable.id, shape, rows.form.bounds)
        self.end = layout.size
        self.follow_walks = any(rows.per_walk for rows in self._rows[0].values())
        """Whether a new walk can change the cells, although no variable has changed."""
        widest = max([rows.form.width for rows in self._rows[0].values()], default=0)
        self._zeros = memoryview(bytes(4 * widest)).cast("f")

    def write_defaults(self, cells: Cells, seat: int) -> None:
        for start, owners, (width, write, _), default, _ in self._rows[seat].values():
            for row in range(len(owners)):
                write(cells, start + row * width, default)

    def erase(self, cells: Cells, seat: int, variables: tuple[VariableView, ...]) -> None:
        """Back to the defaults."""
        for each in variables:
            start, owners, (width, write, _), default, _ = self._rows[seat][each.id]
            if each.value != default and each.owner in owners:
                start += owners[each.owner] * width
                cells[start : start + width] = self._zeros[:width]
                write(cells, start, default)

    def write(
        self, cells: Cells, view: View, seat: int, variables: tuple[VariableView, ...]
    ) -> None:
        """Over the defaults, which also stand for secret values."""
        rows, dogs = self._rows[seat], None
        for each in variables:
            start, owners, (width, write, _), default, per_walk = rows[each.id]
            value, owner = each.value, each.owner
            if value == default or each.hidden:
                continue
            if per_walk:
                dogs = dogs or _dogs_by_walk(view)
                owner = dogs.get(owner)
            if owner in owners:
                start += owners[owner] * width
                if default is not None and default != ():
                    cells[start : start + width] = self._zeros[:width]
                write(cells, start, value)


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
    walks = sorted(
        (walk.number, walk.dog) for each in view.walkers for walk in each.finished + each.walks
    )
    latest = {dog: number for number, dog in walks}
    return {number: dog for dog, number in latest.items()}
