"""What `simulate` finds."""

from __future__ import annotations

from typing import Literal, TypeAlias

from pydantic import BaseModel, ConfigDict

Verdict: TypeAlias = Literal["strong", "weak", "fair", "unclear", "unseen"]
Measure: TypeAlias = Literal["holder", "table", "everyone"]


class _Model(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)


class Estimate(_Model):
    """A figure and its confidence interval."""

    value: float
    low: float
    high: float


class Spread(_Model):
    """The final scores of all seats."""

    mean: float
    deviation: float
    lowest: int
    quartiles: tuple[int, int, int]
    highest: int
    counts: dict[int, int]
    """How often each score came up. From $1,000 on, a score keeps three digits."""


class SeatBalance(_Model):
    """How one seat fared. Seat 0 goes first."""

    seat: int
    mean: float
    advantage: Estimate | None
    """Dollars over the table's mean; None with one player or one game."""
    wins: Estimate
    """The share of games won, alone or in a tie."""


class CardBalance(_Model):
    """What one card, with all its copies, did to scores."""

    id: str
    name: str
    deck: str
    """The name of its deck."""
    verdict: Verdict
    seen: int
    """In how many games it was dealt."""
    used: int
    """In how many it was walked, turned up as the event, did something or was kept to the end."""
    effect: Estimate | None
    """The dollars that it adds, against another card of its deck; None if too rarely compared."""
    measure: Measure
    """Whose dollars: the seat that it is dealt to, the table's in total, or each walker's."""


class GameFault(_Model):
    """Something that ended games early, as met in the first of them."""

    message: str
    card: str | None
    """None if no card is to blame, as when a bot fails."""
    path: str | None
    line: int | None
    number: int
    """The game's place in the run, from 0."""
    seed: int
    """`barkrules play --people 0` plays the game again with this seed."""
    games: int
    """How many games it ended."""


class BalanceReport(_Model):
    """The outcome of `simulate`."""

    packs: tuple[str, ...]
    players: int
    bot: str
    seed: int
    settings: dict[str, bool | int | str]
    games: int
    """How many were played to the end. All figures are of these."""
    faulted: int
    unplayed: int
    """How many are missing because the run was interrupted."""
    margin: float
    """An effect of fewer dollars than this does not matter."""
    confidence: float
    """The chance that the intervals of all cards hold at once; likewise those of all seats."""
    scores: Spread | None
    """None if no game ended."""
    dogs: int
    """How many dog cards were walked."""
    dogs_on_time: int
    seats: tuple[SeatBalance, ...]
    cards: tuple[CardBalance, ...]
    """Deck by deck, the strongest first."""
    faults: tuple[GameFault, ...]

    def html(self) -> str:
        """A page with plots, which needs no other file."""
        from barkrules.tools.balance.page import page

        return page(self)
