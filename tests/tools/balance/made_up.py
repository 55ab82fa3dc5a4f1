"""Made-up games, in which each card's true effect is known. They take no time to play."""

import random
from typing import NamedTuple

from barkrules.tools.balance.deals import Deal
from barkrules.tools.balance.defaults import MOST_GAMES
from barkrules.tools.balance.games import Forecast, Outcome, Setup
from barkrules.tools.balance.simulation import _run
from barkrules.tools.balance.study import Study, looks_until

PLAYERS, ROUNDS, MARGIN = 4, 4, 5
USUALLY_TAKEN = 0.6
_USUAL_DOGS = 40


class Plant(NamedTuple):
    """A dog: what it brings its taker and each other walker, and how often it is taken."""

    own: float = 0
    others: float = 0
    taken: float = USUALLY_TAKEN
    is_far: bool = False
    """Whether what the others get is something that has no price."""

    @property
    def taker(self):
        return self.taken * self.own

    @property
    def table(self):
        return self.taken * (self.own + (PLAYERS - 1) * self.others)

    @property
    def verdict(self):
        if max(self.taker, self.table) > MARGIN:
            return "strong"
        if self.taken < USUALLY_TAKEN / 4:
            return "ignored"
        return "weak" if min(self.taker, self.table) < -MARGIN else "fair"


def pack_of(plants):
    """Only a dog with rules can touch other walkers."""
    fields = "home: lincoln_square, size: small, likes: sniff, speed: 4, length: 4, pay: 13"
    return "\n".join(
        f"dog {name} {{ {fields}, {'score 0' if plant.others else ''} }}"
        for name, plant in plants.items()
    )


def games(rules, plants, seed):
    """Luck is skewed and partly shared, and a table that does well is dealt more dogs."""
    chance = random.Random(seed)
    planted = {f"mine:dog:{name}": plant for name, plant in plants.items()}
    deck = [*planted, *[id_ for id_ in rules.dogs if id_ not in planted][:_USUAL_DOGS]]
    while True:
        left, scores = chance.sample(deck, len(deck)), [0.0] * PLAYERS
        forecasts, deals, weather = [], [], 0
        for round_ in range(ROUNDS):
            forecasts.append(Forecast(round_, tuple(scores)))
            for _ in range(4 + 2 * (weather > 2)):
                deal = Deal("core:dog_deck", left.pop(), round_)
                deals.append(deal)
                plant = planted.get(deal.design, Plant())
                if chance.random() < plant.taken:
                    deal.taker = chance.randrange(PLAYERS)
                    deal.reaches_far = plant.is_far
                    if plant.others and not plant.is_far:
                        deal.gifts = dict.fromkeys({*range(PLAYERS)} - {deal.taker}, plant.others)
                    for seat in range(PLAYERS):
                        scores[seat] += plant.own if seat == deal.taker else plant.others
            weather = chance.expovariate(1 / 3)
            scores = [score + weather + chance.expovariate(1 / 8) for score in scores]
        yield Outcome(tuple(map(round, scores)), (0,), forecasts, deals, set(), 0, 0)


def judge(rules, plants, seed, most=MOST_GAMES):
    """The report of a run that stops by itself."""
    looks = looks_until(most)
    study = Study([Setup(rules, PLAYERS, None, seed, {})], "none", MARGIN, looks)
    return _run(study, ([game] for game in games(rules, plants, seed)), looks, None, None)


def mistakes(report, plants):
    """How many verdicts are wrong, and how many intervals miss the truth."""
    wrong = missed = 0
    for card in report.cards:
        if card.judged:
            plant = plants[card.id.rpartition(":")[2]]
            wrong += card.verdict not in (plant.verdict, "unclear")
            for name in "taker", "table", "taken":
                found = getattr(card, name)
                missed += not found.low <= getattr(plant, name) <= found.high
    return wrong, missed
