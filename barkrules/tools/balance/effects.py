"""What a card adds: what follows its deals, less what follows the deals of its peers.

Chance picks the card, so nothing else sets the two apart. What follows a deal is the final score
less the forecast from just before, which takes out the luck of the game so far. Deals of peers
count only until the card itself comes, as only those could have been the card instead.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import combinations_with_replacement, groupby
from math import sqrt
from operator import add, attrgetter, sub
from typing import Literal, NamedTuple, TypeAlias

from barkrules.tools.balance.deals import Deal
from barkrules.tools.balance.intervals import around, reach
from barkrules.tools.balance.report import Estimate

Whose: TypeAlias = Literal["walk", "taker", "table", "whole"]
"""The taker for the time of a walk, or to the end; that, with the card's gifts to others; or
all seats to the end, which takes by far the most games."""
WHOSE: tuple[Whose, ...] = ("walk", "taker", "table", "whole")
Surprises: TypeAlias = Sequence[Sequence[float]]
"""At each forecast and at the end: how much better than expected each seat was yet to do."""

_FEWEST_COMPARED = 10
ROUNDS_OF_A_WALK = 8
"""Time for a dog to wait in the market, and then to be walked."""


class Terms(NamedTuple):
    """One game's part in one card's effect."""

    deals: float = 0
    gains: float = 0
    doses: float = 0
    """For each deal, how many of the card had a share in what followed it."""
    peer_deals: float = 0
    peer_gains: float = 0
    peer_doses: float = 0


_SIZE = len(Terms._fields)
ByWhose: TypeAlias = tuple[Terms, ...]


class DeckTerms(NamedTuple):
    dealt: dict[str, ByWhose]
    undealt: ByWhose
    """The same for every card that the game did not deal."""


def terms_of(deals: Sequence[Deal], surprises: Surprises, peers: Collection[str]) -> DeckTerms:
    """For one deck's deals in one game, in the order of time."""
    by_design: dict[str, list[Deal]] = {}
    for deal in deals:
        by_design.setdefault(deal.design, []).append(deal)
    dealt: dict[str, ByWhose] = {}
    so_far = _Group()
    for _, batch in groupby(deals, attrgetter("start")):
        groups: dict[str, _Group] = {}
        for deal in batch:
            gains = _gains(deal, surprises)
            if deal.design in peers:
                so_far.add(deal, gains)
            if deal.design not in dealt:
                groups.setdefault(deal.design, _Group()).add(deal, gains)
        for design, own in groups.items():
            others = so_far.without(own) if design in peers else so_far
            dealt[design] = _compare(own, others, by_design[design], surprises)
    return DeckTerms(dealt, _compare(_Group(), so_far, (), surprises))


def _gains(deal: Deal, surprises: Surprises) -> tuple[float, ...]:
    walk = taker = 0.0
    if deal.taker is not None:
        taker = surprises[deal.start][deal.taker]
        walk = taker - surprises[min(deal.start + ROUNDS_OF_A_WALK, len(surprises) - 1)][deal.taker]
    return walk, taker, taker + sum(deal.gifts.values()), sum(surprises[deal.start])


def _spill(deal: Deal, surprises: Surprises) -> dict[int, float]:
    """By seat, what a deal brought the other walkers, as well as one game can tell."""
    if not deal.reaches_far:
        return deal.gifts
    return {seat: gain for seat, gain in enumerate(surprises[deal.start]) if seat != deal.taker}


class _Group:
    """Some deals: how many went to each seat, and what followed them."""

    def __init__(self) -> None:
        self.takers: dict[int | None, int] = {}
        self.gains: Sequence[float] = (0.0,) * len(WHOSE)

    def add(self, deal: Deal, gains: Sequence[float]) -> None:
        self.takers[deal.taker] = self.takers.get(deal.taker, 0) + 1
        self.gains = [*map(add, self.gains, gains)]

    def without(self, part: _Group) -> _Group:
        rest = _Group()
        rest.takers = {seat: n - part.takers.get(seat, 0) for seat, n in self.takers.items()}
        rest.gains = [whole - some for whole, some in zip(self.gains, part.gains, strict=True)]
        return rest

    def in_hands_of(self, seats: Counter[int | None]) -> int:
        return sum([n * self.takers.get(seat, 0) for seat, n in seats.items() if seat is not None])


def _compare(own: _Group, peers: _Group, copies: Sequence[Deal], surprises: Surprises) -> ByWhose:
    """A taker's gain holds only that walker's copies of the card; the whole table's holds all."""
    size, peer_size = sum(own.takers.values()), sum(peers.takers.values())
    holders = Counter([deal.taker for deal in copies])
    dose = own.in_hands_of(holders) + own.takers.get(None, 0)
    # Only a deal that is taken can show that its taker had the card too.
    peers_taken = peer_size - peers.takers.get(None, 0)
    peer_dose = peers.in_hands_of(holders) * peer_size / max(1, peers_taken)
    spills = [each for deal in copies for each in _spill(deal, surprises).items()]
    gifts = sum([peers.takers.get(seat, 0) * dollars for seat, dollars in spills])
    # Gifts are part of what the table's doses stand for, but not of the taker's.
    peer_gains = map(sub, peers.gains, (gifts, gifts, 0, 0))
    doses = [(dose, peer_dose)] * 3 + [(size * len(copies), peer_size * len(copies))]
    return tuple(
        Terms(size, ours, our_dose, peer_size, theirs, their_dose)
        for ours, theirs, (our_dose, their_dose) in zip(own.gains, peer_gains, doses, strict=True)
    )


def moments(terms: Sequence[float]) -> list[float]:
    """Some terms and all their products. Summed over games, they give an effect and its error."""
    return [*terms, *[one * other for one, other in combinations_with_replacement(terms, 2)]]


class _Fit(NamedTuple):
    gain: float
    weights: list[float]
    """How much each term of one game moves the gain."""
    compared: int
    """In effect, how many independent samples the smaller side has."""


def _fit(total: Terms, squared_deals: float, games: int) -> _Fit | None:
    deals, gains, doses, peer_deals, peer_gains, peer_doses = total
    if not (deals and peer_deals):
        return None
    contrast = doses / deals - peer_doses / peer_deals
    compared = round(min(deals * deals / squared_deals, peer_deals, contrast * games))
    if compared < _FEWEST_COMPARED:
        return None
    gain = (gains / deals - peer_gains / peer_deals) / contrast
    weights = []
    for sign, size, earned, dose in (1, *total[:3]), (-1, *total[3:]):
        weights += [w * sign / size / contrast for w in ((gain * dose - earned) / size, 1, -gain)]
    return _Fit(gain, weights, compared)


def _products(sums: Sequence[float], size: int) -> Iterator[tuple[tuple[int, int], float]]:
    return zip(combinations_with_replacement(range(size), 2), sums[size:], strict=True)


def _estimate(fit: _Fit, sums: Sequence[float], intervals: int, divisor: int) -> Estimate:
    """The error is a sandwich estimate by whole games, as the deals of one are not independent."""
    variance = sum(
        fit.weights[one] * fit.weights[other] * product * (1 if one == other else 2)
        for (one, other), product in _products(sums, len(fit.weights))
    )
    freedom = fit.compared - 1
    error = reach(intervals, freedom) * sqrt(max(0, variance) * fit.compared / freedom)
    return around(fit.gain / divisor, error / divisor)


def effect(sums: Sequence[float], games: int, intervals: int, divisor: int = 1) -> Estimate | None:
    """From the summed `moments` of a card's `Terms`. None if there is too little to compare."""
    fit = _fit(Terms(*sums[:_SIZE]), sums[_SIZE], games)
    return fit and _estimate(fit, sums, intervals, divisor)


def change(sums: Sequence[float], games: int, intervals: int, divisor: int = 1) -> Estimate | None:
    """The new effect less the old, from the summed `moments` of both `Terms` of each seed."""
    products = dict(_products(sums, 2 * _SIZE))
    new, old = (_fit(Terms(*sums[at : at + _SIZE]), products[at, at], games) for at in (0, _SIZE))
    if not (new and old):
        return None
    weights = [*new.weights, *[-weight for weight in old.weights]]
    both = _Fit(new.gain - old.gain, weights, min(new.compared, old.compared))
    return _estimate(both, sums, intervals, divisor)
