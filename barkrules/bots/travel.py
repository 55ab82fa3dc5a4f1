"""How many turns it takes to get somewhere, when every Move must use its whole distance."""

from __future__ import annotations

from math import ceil
from typing import TYPE_CHECKING, Final

if TYPE_CHECKING:
    from barkrules import Ruleset

DOGLESS: Final = 0
"""In place of a speed: the walker may stop short, and ride the train."""
OWN_PACE: Final = 4
FASTEST: Final = 8
_NEVER: Final = 999.0
_SWEEPS: Final = 3


class Travel:
    """Worked out when first asked for, from the board and the dice alone."""

    def __init__(self, rules: Ruleset) -> None:
        self._board = rules.board
        faces = [rules.cards[face] for die in rules.dice.values() for face in die.faces]
        self._forced = _mean([float(bool(face.fields["arrow"])) for face in faces] or [0.0])
        self._ends: dict[int, dict[str, list[set[str]]]] = {}
        self._from_spaces: dict[tuple[int, str], dict[str, float]] = {}
        self._from_neighborhoods: dict[tuple[int, str, str], int] = {}

    def turns_to(self, home: str, speed: int) -> dict[str, float]:
        """For each space, the turns to expect until a Move from it ends in a neighborhood."""
        turns = self._from_spaces.get((speed, home))
        if turns is None:
            turns = self._from_spaces[speed, home] = self._expect(home, speed)
        return turns

    def turns_between(self, start: str, home: str, speed: int) -> int:
        """The same from a neighborhood, in whole turns."""
        turns = self._from_neighborhoods.get((speed, start, home))
        if turns is None:
            table = self.turns_to(home, speed)
            expected = _mean([table[space] for space in self._spaces_of(start)] or [_NEVER])
            turns = self._from_neighborhoods[speed, start, home] = round(expected)
        return turns

    def _spaces_of(self, neighborhood: str) -> tuple[str, ...]:
        found = self._board.neighborhoods.get(neighborhood)
        return found.spaces if found else ()

    def _expect(self, home: str, speed: int) -> dict[str, float]:
        steps = self._steps_to(home, by_train=speed == DOGLESS)
        turns = dict.fromkeys(self._board.spaces, _NEVER)
        for space, far in steps.items():
            turns[space] = float(max(1, ceil(far / (speed or OWN_PACE))))
        if speed == DOGLESS:
            return turns
        ends = self._ends_at(speed)
        further = turns | dict.fromkeys(self._spaces_of(home), 0.0)
        for _ in range(_SWEEPS):
            for space, far in steps.items():
                ways = [min([further[end] for end in way]) for way in ends[space]] or [_NEVER]
                turns[space] = 1 + min(ways) + self._forced * (_mean(ways) - min(ways))
                if far:
                    further[space] = turns[space]
        return turns

    def _steps_to(self, home: str, *, by_train: bool) -> dict[str, int]:
        """Nearest first."""
        spaces = self._board.spaces
        stops = tuple(id_ for id_, space in spaces.items() if by_train and space.train)
        queue = list(self._spaces_of(home))
        steps = dict.fromkeys(queue, 0)
        for id_ in queue:
            for neighbor in spaces[id_].neighbors + (stops if spaces[id_].train else ()):
                if neighbor not in steps:
                    steps[neighbor] = steps[id_] + 1
                    queue.append(neighbor)
        return steps

    def _ends_at(self, speed: int) -> dict[str, list[set[str]]]:
        """For each space and each first step from it, where a Move can end."""
        if speed not in self._ends:
            self._ends[speed] = {
                id_: [self._walk(id_, first, speed) for first in space.neighbors]
                for id_, space in self._board.spaces.items()
            }
        return self._ends[speed]

    def _walk(self, start: str, first: str, speed: int) -> set[str]:
        spaces, steps = self._board.spaces, {(start, first)}
        for _ in range(speed - 1):
            onward = {(at, to) for back, at in steps for to in spaces[at].neighbors if to != back}
            steps = onward or steps
        return {at for _, at in steps}


def _mean(numbers: list[float]) -> float:
    return sum(numbers) / len(numbers)
