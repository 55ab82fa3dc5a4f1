"""What goals reward, worked out from the scores that they gave in practice."""

from __future__ import annotations

from itertools import combinations
from typing import TYPE_CHECKING, Final, TypeAlias

if TYPE_CHECKING:
    from barkrules.bots.town import Dog

Trait: TypeAlias = tuple[str, object]
Record: TypeAlias = "tuple[list[Dog], int]"
"""The dogs that a walker had brought home, and what a goal paid then."""

_MOST_TRAITS: Final = 3
_MOST_VALUES: Final = 8
"""Of a field with more values than this, only single ones are tried."""
_LEAST_EXPLAINED: Final = 0.85
_SET_COMPLETED: Final = 0.8
"""The chance that a set which lacks several dogs still comes together."""


class Goal:
    """Pays `rate` for each dog with one of some traits, or for each set of dogs with them all."""

    def __init__(
        self, growth: float, rate: float, traits: tuple[Trait, ...], wants_sets: bool
    ) -> None:
        self.growth = growth
        """How much its dollars change over a day in which nobody works towards it."""
        self.rate = rate
        self.traits = traits
        self.wants_sets = wants_sets
        self._counts: dict[Dog, list[int]] = {}

    def counts(self, dog: Dog) -> list[int]:
        counts = self._counts.get(dog)
        if counts is None:
            counts = self._counts[dog] = [dog.traits.get(trait, 0) for trait in self.traits]
        return counts

    def premium(self, dog: Dog, earlier: list[Dog]) -> float:
        """What one more dog is likely to add."""
        own = self.counts(dog)
        if not (self.wants_sets and any(own)):
            return self.rate * sum(own)
        totals = [0] * len(own)
        for other in earlier:
            for at, count in enumerate(self.counts(other)):
                totals[at] += count
        least = min(totals)
        lacking = totals.count(least)
        supplied = len([at for at, total in enumerate(totals) if total == least and own[at]])
        return self.rate if supplied == lacking else self.rate * _SET_COMPLETED * supplied / lacking


def fitted(records: list[Record], growth: float) -> Goal:
    """The simplest goal that best accounts for the records. It counts no dogs if none does."""
    paid = [dollars for _, dollars in records]
    best = Goal(growth, 0.0, (), False)
    whole = _dot(paid, paid)
    most = _LEAST_EXPLAINED * whole
    for counts in _counts_by_field(records):
        for size in range(1, _MOST_TRAITS + 1 if len(counts) <= _MOST_VALUES else 2):
            for traits in combinations(counts, size):
                rows = list(zip(*[counts[trait] for trait in traits], strict=True))
                for wants_sets in (False, True) if size > 1 else (False,):
                    units: list[int] = [min(row) if wants_sets else sum(row) for row in rows]
                    rate = _dot(units, paid) / (_dot(units, units) or 1)
                    explained = rate * _dot(units, paid)
                    if explained > most + 1e-6:
                        best, most = Goal(growth, rate, traits, wants_sets), explained
    # A goal that pays much the same whatever happens is not explained by counting dogs.
    unexplained_by_mean = whole - sum(paid) ** 2 / max(1, len(paid))
    is_better = whole - most <= (1 - _LEAST_EXPLAINED) * unexplained_by_mean
    return best if is_better else Goal(growth, 0.0, (), False)


def _counts_by_field(records: list[Record]) -> list[dict[Trait, list[int]]]:
    """For each value of each field, how often each record has it."""
    fields: dict[str, dict[Trait, list[int]]] = {}
    for row, (dogs, _) in enumerate(records):
        for dog in dogs:
            for trait, count in dog.traits.items():
                counts = fields.setdefault(trait[0], {})
                if trait not in counts:
                    counts[trait] = [0] * len(records)
                counts[trait][row] += count
    return list(fields.values())


def _dot(first: list[int], second: list[int]) -> int:
    return sum([one * other for one, other in zip(first, second, strict=True)])
