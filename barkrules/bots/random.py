"""The bot that does not think."""

from __future__ import annotations

from typing import TYPE_CHECKING

from barkrules.bots.seat import options_of, random_from

if TYPE_CHECKING:
    from barkrules import Option
    from barkrules.bots.seat import Seat


class RandomBot:
    """Takes any option, each as likely as the next."""

    def __init__(self, seed: int = 0) -> None:
        self._random = random_from(seed)

    def choose(self, seat: Seat) -> Option:
        """One of the seat's options."""
        return self._random.choice(options_of(seat))
