"""Sums over games. Their number depends on the cards, and not on how many games there were."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from operator import add, sub
from typing import TYPE_CHECKING

from barkrules.tools.balance.deals import Deal, host_of, known_elsewhere
from barkrules.tools.balance.effects import (
    ROUNDS_OF_A_WALK,
    WHOSE,
    DeckTerms,
    Surprises,
    Whose,
    moments,
    terms_of,
)
from barkrules.tools.balance.games import Failure, Outcome
from barkrules.tools.balance.report import GameFault

if TYPE_CHECKING:
    from barkrules import Ruleset

_DOG_DECK = "core:dog_deck"
_FEWEST_PEERS = 5
_ROUNDS_IN_THE_MARKET = 3


class Sums(dict[Hashable, list[float]]):
    """Rows of numbers that are added up by key."""

    def add(self, key: Hashable, values: Iterable[float]) -> None:
        self[key] = [*map(add, self[key], values)] if key in self else [*values]


def designs_of(rules: Ruleset) -> dict[str, list[str]]:
    """By deck, its cards with one id for all copies. Dogs that the board leaves out count too."""
    cards = {deck.id: [rules.cards[card] for card in deck.cards] for deck in rules.decks.values()}
    cards[_DOG_DECK] += [dog for dog in rules.dogs.values() if dog.in_play and dog.deck is None]
    return {deck: sorted({card.design for card in each}) for deck, each in cards.items()}


def _peers(rules: Ruleset, designs: Sequence[str], judged: Collection[str]) -> frozenset[str]:
    """A pack of overpaid dogs is to be measured by the dogs that it joins, and not by itself."""
    in_deck = frozenset(design for design in designs if rules.cards[design].deck)
    others = in_deck.difference(judged)
    return others if len(others) >= _FEWEST_PEERS else in_deck


def _plain_dogs(rules: Ruleset) -> frozenset[str]:
    """Once such a dog is home, a forecast has all that it brought."""
    longest = ROUNDS_OF_A_WALK - _ROUNDS_IN_THE_MARKET
    plain = {dog.design for dog in rules.dogs.values() if not dog.rules and dog.length <= longest}
    return frozenset(plain - known_elsewhere(rules))


class Tally:
    """The games of one ruleset. They must come in their order, as sums of floats depend on it."""

    def __init__(self, rules: Ruleset, players: int, judged: Collection[str]) -> None:
        self.rules, self.players, self.judged = rules, players, judged
        self.designs = designs_of(rules)
        self._peers = {deck: _peers(rules, each, judged) for deck, each in self.designs.items()}
        self.plain_dogs = _plain_dogs(rules)
        self.games = 0
        self.scores: Counter[int] = Counter()
        self.counts: Counter[Hashable] = Counter()
        """Whole numbers, by what they count and of which seat, deck or card."""
        self.faults: dict[tuple[object, ...], GameFault] = {}
        self._yet_to_earn = Sums()
        """By round: how many forecasts, and by how much each seat went on to beat them."""
        self._moments = Sums()

    @property
    def faulted(self) -> int:
        return sum(fault.games for fault in self.faults.values())

    def add(self, games: Sequence[Outcome | Failure]) -> list[Mapping[str, DeckTerms] | None]:
        """Gives each game's terms by deck; None for one that failed."""
        for game in games:
            if isinstance(game, Failure):
                self._count_failure(game)
            else:
                self._count(game)
        return [None if isinstance(game, Failure) else self._compare(game) for game in games]

    def moments(self, deck: str, design: str, whose: Whose) -> list[float] | None:
        own = self._moments.get((design, whose))
        return own and [*map(add, own, self._moments[deck, whose])]

    def _count_failure(self, failure: Failure) -> None:
        fault = failure.fault
        if known := self.faults.get(failure.cause):
            fault = known.model_copy(update={"games": known.games + 1})
        self.faults[failure.cause] = fault
        self.counts.update(("seen in a fault", design) for design in failure.seen)
        if card := self.rules.cards.get(host_of(fault.card or "")):
            self.counts["faults", card.design] += 1

    def _count(self, game: Outcome) -> None:
        counts, scores = self.counts, game.scores
        self.games += 1
        self.scores.update(int(float(f"{score:.3g}")) for score in scores)
        counts["dogs"] += game.dogs
        counts["dogs on time"] += game.dogs_on_time
        for seat, score in enumerate(scores):
            lead = score * len(scores) - sum(scores)
            counts["score", seat] += score
            counts["score squared"] += score**2
            counts["lead", seat] += lead
            counts["lead squared", seat] += lead**2
        counts.update([("wins", seat) for seat in game.winners])
        counts.update([("used", design) for design in game.used])
        counts.update({("seen", deal.design) for deal in game.deals})
        for deal in game.deals:
            counts["dealt", deal.design] += 1
            counts["taken", deal.design] += deal.is_taken
            counts["reached far", deal.design] += deal.reaches_far
            counts["to a walker", deal.deck] += deal.taker is not None
            counts["for all", deal.deck] += deal.is_for_all
        for round_, dollars in game.forecasts:
            self._yet_to_earn.add(round_, (1, *map(sub, scores, dollars)))

    def usual_share_taken(self, deck: str) -> float:
        peers = self._peers[deck]
        dealt = sum(self.counts["dealt", design] for design in peers)
        return sum(self.counts["taken", design] for design in peers) / max(1, dealt)

    def _surprises(self, game: Outcome) -> Surprises:
        rows = []
        for round_, dollars in game.forecasts:
            count, *totals = self._yet_to_earn[round_]
            seats = zip(game.scores, dollars, totals, strict=True)
            rows.append([score - forecast - total / count for score, forecast, total in seats])
        return [*rows, [0.0] * self.players]

    def _compare(self, game: Outcome) -> dict[str, DeckTerms]:
        """What all undealt cards share is kept once, and a dealt card's as a difference."""
        by_deck: dict[str, list[Deal]] = {deck: [] for deck in self.designs}
        for deal in game.deals:
            by_deck[deal.deck].append(deal)
        surprises, found = self._surprises(game), {}
        for deck, deals in by_deck.items():
            found[deck] = terms = terms_of(deals, surprises, self._peers[deck])
            for place, whose in enumerate(WHOSE):
                undealt = moments(terms.undealt[place])
                self._moments.add((deck, whose), undealt)
                for design, own in terms.dealt.items():
                    if (whose == "walk") == (design in self.plain_dogs):
                        self._moments.add((design, whose), map(sub, moments(own[place]), undealt))
        return found
