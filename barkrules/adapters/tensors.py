"""A seat's view as a flat tensor, whose shape follows from the ruleset and the player count."""

from __future__ import annotations

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from barkrules import Ruleset
from barkrules.adapters.actions import SLOTS, Position
from barkrules.adapters.domains import LEASH_ROWS, MARKET_ROWS, TEXT_BUCKETS, Domains
from barkrules.adapters.layout import BOUND, NUMBER, Bounds, Cells, Layout, up_to
from barkrules.adapters.rows import SUPPLIES, TOKENS, WALK_FACTS, Frame
from barkrules.adapters.sheet import ROLES, SLOT_FACTS, Observer, SeatCells, Sheet
from barkrules.adapters.variables import Variables
from barkrules.arguments import seat_among
from barkrules.vocabulary import limits
from barkrules.vocabulary.types import STARS

__all__ = ["BOUND", "Tensor", "Tensors"]

Tensor: TypeAlias = NDArray[np.float32]
CELL = np.dtype(np.float32)
_BY_WALKER = (
    "roles", "supplies", "space", "leashes", "homes", "finished", "goals", "effects", "used",
    "leashed_dogs",
)  # fmt: skip
"""The pieces with a row for each walker, beginning with the observer's own."""


class Tensors:
    """The layout of observations, and their maker.

    Attributes:
        size: How many cells a tensor has.
        pieces: Where each named part lies.
        low: For each cell, the least that it can hold.
        high: For each cell, the most that it can hold.
    """

    def __init__(self, rules: Ruleset, players: int) -> None:
        self._rules, self._players = rules, players
        self._domains = domains = Domains(rules)
        self._layout = layout = Layout()
        self._lay_out_table(rules)
        self._lay_out_walkers()
        self._variables = Variables(rules, players, layout)
        printed = [[0.0] * domains.printed_width, *map(domains.printed, rules.dogs.values())]
        prints = np.array(printed, np.float32)
        self._prints = {dog: _cells(row) for dog, row in zip(rules.dogs, prints[1:], strict=True)}
        self._lay_out_dogs(prints)
        self.pieces, self.size = layout.pieces, layout.size
        self.low, self.high = np.zeros(self.size, np.float32), np.ones(self.size, np.float32)
        for bound, side in ((self.low, 0), (self.high, 1)):
            for name, piece in self.split(bound).items():
                piece[...] = [pair[side] for pair in layout.bounds[name]]
        # Learners divide by the range, so a cell that is always 0 gets one too.
        self.high[self.high == self.low] += 1
        self._observer = Observer(rules._viewer, self._new_sheet)

    def __reduce__(self) -> tuple[object, ...]:
        return Tensors, (self._rules, self._players)

    def _lay_out_table(self, rules: Ruleset) -> None:
        add, domains = self._layout.add, self._domains
        add("seat", (self._players,))
        add("clock", (4,), up_to(limits.ROUNDS, limits.NUMBER, 2 * limits.NUMBER, 1))
        add("roles", (self._players, ROLES))
        add("phase", (len(domains.phases),))
        add("face", (len(domains.faces),))
        add("arrow", (len(domains.arrows),))
        add("event", (len(domains.events),))
        add("asker", (len(domains.cards),))
        add("prompt", (TEXT_BUCKETS,))
        add("slots", (SLOTS, SLOT_FACTS), [*up_to(-(-limits.LIST_ITEMS // SLOTS)), NUMBER, NUMBER])
        add("market", (len(domains.dogs),))
        add("market_homes", (len(domains.hoods),), self._residents())
        for id_, cards in domains.decks.items():
            add(id_, (3, len(cards) + 1), up_to(*[1] * len(cards), len(cards)))
        add("deck_sizes", (len(domains.decks),), up_to(*map(len, domains.decks.values())))
        for id_, setting in rules.settings.items():
            least = NUMBER[0] if setting.min is None else min(setting.min, 0)
            most = NUMBER[1] if setting.max is None else max(setting.max, 0)
            add(id_, (len(setting.values) or 1,), up_to(1) if setting.values else [(least, most)])

    def _residents(self) -> Bounds:
        homes = list(self._domains.homes.values())
        return up_to(*np.bincount(homes, minlength=len(self._domains.hoods)).tolist())

    def _lay_out_walkers(self) -> None:
        add, domains, players = self._layout.add, self._domains, self._players
        dogs, goals = len(domains.dogs), len(domains.goals)
        add("supplies", (players, len(SUPPLIES) + 1), up_to(*[limits.NUMBER] * 3, STARS, BOUND))
        add("space", (players, len(domains.spaces)))
        add("leashes", (players, dogs))
        add("homes", (players, len(domains.hoods)), self._residents())
        add("finished", (players, dogs), up_to(limits.STORED_ITEMS))
        add("goals", (players, goals + 1), up_to(*[1] * goals, goals))
        add("effects", (players, len(domains.effects) + 1), up_to(BOUND))
        add("used", (players, len(domains.once)))
        facts = up_to(limits.STORED_ITEMS, 2 * limits.ROUNDS, limits.ROUNDS, 1, 1)
        add("walks", (dogs, len(WALK_FACTS)), facts)
        add("tokens", (len(domains.pets), TOKENS))

    def _lay_out_dogs(self, prints: Tensor) -> None:
        add, width = self._layout.add, self._domains.printed_width
        bounds = list(zip(prints.min(axis=0).tolist(), prints.max(axis=0).tolist(), strict=True))
        add("market_dogs", (MARKET_ROWS, width), bounds)
        with_age = [*bounds, *up_to(2 * limits.ROUNDS)]
        add("leashed_dogs", (self._players, LEASH_ROWS, width + 1), with_age)

    def split(self, tensor: Tensor) -> dict[str, Tensor]:
        """The pieces of a tensor by name, in their shapes. They share its memory."""
        return {
            name: tensor[piece.start : piece.end].reshape(piece.shape)
            for name, piece in self.pieces.items()
        }

    def observe(self, position: Position, seat: int) -> Tensor:
        """A new tensor of what a seat may know."""
        seat = seat_among(self._players, seat)
        return np.frombuffer(self._observer.observe(position, seat), CELL)

    def _new_sheet(self) -> Sheet:
        shared = self._frame(np.zeros(self.size, CELL))
        return Sheet(shared, [self._seat_cells(seat, shared) for seat in range(self._players)])

    def _frame(self, blank: Tensor) -> Frame:
        return Frame(_cells(blank.copy()), _cells(blank), self._layout, self._domains, self._prints)

    def _seat_cells(self, seat: int, shared: Frame) -> SeatCells:
        blank, variables = np.zeros(self.size, CELL), self._variables
        blank[self.pieces["seat"].start + seat] = 1
        variables.write_defaults(_cells(blank), seat)
        own = self._frame(blank)
        runs: list[tuple[Frame, int, int]] = []
        by_seat = {"seat", "deck_sizes", *self._domains.decks, *self._rules.variables}
        for name, piece in self.pieces.items():
            frame = own if name in by_seat else shared
            start, end = piece.start, piece.end
            if seat and name in _BY_WALKER:
                first = start + seat * (end - start) // self._players
                runs.append((frame, first, end))
                end = first
            elif runs and runs[-1][0] is frame and runs[-1][2] == start:
                start = runs.pop()[1]
            runs.append((frame, start, end))
        return SeatCells(own, variables, seat, [each.cells[start:end] for each, start, end in runs])


def _cells(tensor: Tensor) -> Cells:
    """Single cells are written several times faster through a memoryview than through NumPy."""
    return tensor.data.cast("B").cast("f")
