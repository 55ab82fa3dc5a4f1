"""Sums over games. Their number depends on the cards, and not on how many games there were."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from operator import add, sub
from typing import TypeAlias

from barkrules.errors import RuleFault
from barkrules.tools.balance.games import Deal, Outcome, Setup, play
from barkrules.tools.balance.intervals import Terms, moments
from barkrules.tools.balance.report import GameFault

Key: TypeAlias = tuple[str | int, ...]
Sums: TypeAlias = dict[Key, tuple[int, ...]]


@dataclass(frozen=True)
class Tally:
    """Adding makes a new one, so an interruption never leaves half a game counted."""

    games: int = 0
    sums: Sums = field(default_factory=dict)
    faults: Mapping[tuple[object, ...], GameFault] = field(default_factory=dict)

    def __add__(self, other: Tally) -> Tally:
        sums, faults = self.sums.copy(), dict(self.faults)
        for key, values in other.sums.items():
            sums[key] = tuple(map(add, sums[key], values)) if key in sums else values
        for cause, fault in other.faults.items():
            if known := faults.get(cause):
                first = known if known.number < fault.number else fault
                fault = first.model_copy(update={"games": known.games + fault.games})
            faults[cause] = fault
        return Tally(self.games + other.games, sums, faults)

    @property
    def faulted(self) -> int:
        return sum(fault.games for fault in self.faults.values())

    def count(self, *key: str | int) -> int:
        return self.sums.get(key, (0,))[0]

    def comparison(self, unit: str, deck: str, design: str) -> tuple[int, ...] | None:
        """The sums of a card's moments over all games, with `unit` "seat" or "table"."""
        own = self.sums.get(("card", unit, design))
        return own and tuple(map(add, own, self.sums["deck", unit, deck]))


def tally_games(setup: Setup, numbers: Iterable[int]) -> Tally:
    tally = Tally()
    for number in numbers:
        try:
            tally += Tally(1, _sums_of(play(setup, number)))
        except Exception as error:
            tally += tally_fault(setup, number, error)
    return tally


def tally_fault(setup: Setup, number: int, error: BaseException) -> Tally:
    if not isinstance(error, RuleFault):
        cause: tuple[object, ...] = (type(error).__name__,)
        error = RuleFault(f"{type(error).__name__}: {error}")
    else:
        cause = error.card, error.path, error.line
    fault = GameFault(
        message=error.message,
        card=error.card,
        path=error.path,
        line=error.line,
        number=number,
        seed=setup.seed_of(number),
        games=1,
    )
    return Tally(faults={cause: fault})


def _sums_of(outcome: Outcome) -> Sums:
    view, deals, used = outcome
    scores = [score.total for score in view.scores]
    finished = [walk for walker in view.walkers for walk in walker.finished]
    walked = len(finished) + sum(len(walker.walks) for walker in view.walkers)
    sums: Sums = {("dogs",): (walked, sum(not walk.late for walk in finished))}
    for score, count in Counter(int(float(f"{score:.3g}")) for score in scores).items():
        sums["score", score] = (count,)
    for seat, score in enumerate(scores):
        lead = score * len(scores) - sum(scores)
        sums["seat", seat] = score, score**2, lead, lead**2, int(seat in view.winners)
    for design in used:
        sums["used", design] = (1,)
    by_deck: dict[str, list[Deal]] = defaultdict(list)
    for deal in deals:
        sums["seen", deal.design] = (1,)
        if deal.seat is None:
            sums["for all" if deal.is_for_all else "for any", deal.deck] = (1,)
        if deal.is_in_time:
            by_deck[deal.deck].append(deal)
    for deck, dealt in by_deck.items():
        _compare(sums, "table", deck, [[deal.design for deal in dealt]], [sum(scores)])
        if all(deal.seat is not None for deal in dealt):
            hands = [[d.design for d in dealt if d.seat == seat] for seat in range(len(scores))]
            _compare(sums, "seat", deck, hands, scores)
    return sums


def _compare(
    sums: Sums, unit: str, deck: str, hands: Sequence[Sequence[str]], scores: Sequence[int]
) -> None:
    """What all cards that were not dealt share is kept once, and a dealt card's as a difference."""
    n = sum(map(len, hands))
    ny = sum(len(hand) * score for hand, score in zip(hands, scores, strict=True))
    sums["deck", unit, deck] = undealt = moments(Terms(0, 0, 0, 0, n, ny))
    own: dict[str, tuple[int, ...]] = defaultdict(lambda: (0, 0, 0, 0))
    for hand, score in zip(hands, scores, strict=True):
        for design, x in Counter(hand).items():
            own[design] = tuple(map(add, own[design], (x, x * x, x * score, x * len(hand))))
    for design, (x, xx, xy, xn) in own.items():
        dealt = moments(Terms(x, xx, xy, xn, n, ny))
        sums["card", unit, design] = tuple(map(sub, dealt, undealt))
