"""What `simulate` finds."""

from __future__ import annotations

from typing import Literal, TypeAlias

from pydantic import BaseModel, ConfigDict

Verdict: TypeAlias = Literal["strong", "weak", "ignored", "faulty", "fair", "unclear", "unseen"]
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
    pack: str
    deck: str
    """The name of its deck."""
    judged: bool
    """Whether the run was about this card: it is of a named pack, or has changed."""
    verdict: Verdict
    seen: int
    """In how many games it was dealt."""
    used: int
    """In how many it was taken, turned up as the event, or did something."""
    taken: Estimate | None
    """The share of its deals in which a walker took it; None if nobody takes such cards."""
    taker: Estimate | None
    """For each deal, how many more dollars its taker earns than with a usual card of its deck."""
    table: Estimate | None
    """The same for all walkers together; for each of them if `measure` is "everyone"."""
    effect: Estimate | None
    """The larger of `taker` and `table`, which the verdict is by; None if too rarely compared."""
    measure: Measure
    """Whose dollars `effect` is: the taker's, the table's in total, or each walker's."""
    more_games: int | None
    """About how many more an unclear card needs, up to a million; None if there is no telling."""
    advice: str
    """The verdict as a plain sentence."""


class CardChange(_Model):
    """A card that differs between two versions, and what that did."""

    id: str
    name: str
    pack: str
    change: Literal["changed", "added", "removed"]
    before: CardBalance | None
    """None, like `after`, where no deck of that version has the card."""
    after: CardBalance | None
    taker: Estimate | None
    """The new `CardBalance.taker` less the old, on the same seeds."""
    table: Estimate | None


class Comparison(_Model):
    """What has changed since the version that `simulate` was given as `against`."""

    packs: tuple[str, ...]
    """The old version's."""
    games: int
    """On how many seeds both versions were played to the end."""
    faulted: int
    """How many games of the old version ended in a fault."""
    score: Estimate | None
    """How many more dollars a walker now scores."""
    cards: tuple[CardChange, ...]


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
    """How many are missing because the run was interrupted, of the most that it might play."""
    margin: float
    """An effect of fewer dollars than this does not matter."""
    confidence: float
    """The chance that the intervals of all judged cards hold at once, whenever the run stops.

    It is the same for those of the other cards, of the seats, and of the changes.
    """
    scores: Spread | None
    """None if no game ended."""
    dogs: int
    """How many dog cards were walked."""
    dogs_on_time: int
    seats: tuple[SeatBalance, ...]
    cards: tuple[CardBalance, ...]
    """The judged ones first; then deck by deck, and the strongest first."""
    faults: tuple[GameFault, ...]
    against: Comparison | None

    def html(self) -> str:
        """A page with plots, which needs no other file."""
        from barkrules.tools.balance.page import page

        return page(self)
