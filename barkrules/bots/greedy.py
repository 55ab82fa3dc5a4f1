"""The bot that plays like a sensible person."""

from __future__ import annotations

from typing import TYPE_CHECKING

from barkrules.bots.mind import Mind
from barkrules.bots.positions import Appraiser
from barkrules.bots.practice import experience_of
from barkrules.bots.seat import options_of, random_from

if TYPE_CHECKING:
    from barkrules import Option
    from barkrules.bots.memory import Memory
    from barkrules.bots.seat import Seat


class GreedyBot:
    """Heads for pick-ups and homes, and learns what all else is worth by trying it on a sample."""

    def __init__(self, seed: int = 0) -> None:
        self._random = random_from(seed)
        self._memory: Memory | None = None
        self._mind: Mind | None = None

    def choose(self, seat: Seat) -> Option:
        """The option that is rated best."""
        options = options_of(seat)
        return self._mind_for(seat).choose(seat, options)

    def _mind_for(self, seat: Seat) -> Mind:
        if self._mind is None or self._mind.town.rules is not seat.rules:
            experience = experience_of(seat.rules, seat.players)
            if self._mind or self._memory is None:
                self._memory = experience.memory.copy()
            self._mind = Mind(Appraiser(experience, self._memory), self._random)
        return self._mind

    def __getstate__(self) -> dict[str, object]:
        """A mind holds nothing else that cannot be worked out again."""
        return {**vars(self), "_mind": None}
