"""How long a default study takes, and how often its verdicts are wrong."""

import os
import random
import sys
import time
from collections import Counter
from pathlib import Path

from timing import duration, fresh_seed, table

import barkrules

sys.path.append(str(Path(__file__).parents[2]))
from tests.tools.balance import made_up
from tests.tools.balance.made_up import Plant

STUDIES = int(os.environ.get("BARKRULES_SEEDS", "40"))
AT_HOME = "on action.drop_off when dog == this {{ {} }}"
OTHERS = "for other in walkers - walker {{ {} }}"
THEFT = "let loot = min(other.tips, 3)\nother.tips -= loot\nwalker.tips += loot"
TOLL = "give(walker, tips: min(other.tips, 3), by: other)"
PLAIN = [
    *[(0, "", "fair")] * 12,
    *[(more, "", "strong") for more in (15, 20, 27)],
    (2, "", "fair"),
    (None, "", "ignored"),
]
"""Each dog's pay over the usual or None for no pay, its rules, and its rightful verdict."""
GIVERS = [
    (0, AT_HOME.format(OTHERS.format("other.tips += 4")), "strong"),
    (5, AT_HOME.format(OTHERS.format(THEFT)), "strong"),
    (0, AT_HOME.format("lasting { on turn.start { walker.tips += 2 } }"), "strong"),
    (0, AT_HOME.format("lasting { modify action.count += 2, modify dog.pay += 5 }"), "strong"),
    (-2, AT_HOME.format("walker.tips += 1"), "fair"),
    (-2, AT_HOME.format(OTHERS.format("other.treats += 1 if round < 6 else 0")), "fair"),
    (0, AT_HOME.format("lasting 2 turns { modify move.distance += 1 }"), "fair"),
    (-6, "modify action.count += 1", "fair"),
]
TAKERS = [
    (4, AT_HOME.format(OTHERS.format(TOLL)), "strong"),
    (0, AT_HOME.format(OTHERS.format("other.tips = 0")), "weak"),
    (4, AT_HOME.format("for each in 1..3 { extra_turn(walker) }"), "strong"),
    (0, AT_HOME.format("lasting { modify dog.pay += 9 }"), "strong"),
    (0, "score 20", "strong"),
    (0, "score -30", "ignored"),
    (-2, "score 2", "fair"),
    (-1, AT_HOME.format("walker.coffee += 1"), "fair"),
]
PACKS = {"gifts and income": PLAIN + GIVERS, "thefts, curses and turns": PLAIN + TAKERS}


def pack(text):
    return barkrules.load(barkrules.Files({"pack.bark": f"pack mine {{ needs: [base] }}\n{text}"}))


def planted_dogs(plants, seed):
    """Their printed numbers and usual pay are those of some base dogs."""
    usual = [dog for dog in barkrules.load().dogs.values() if dog.pay >= 11]
    usual = [dog for dog in usual if not (dog.pets[0].solo or dog.pets[0].avoids)]
    dogs = []
    for number, dog in enumerate(random.Random(seed).sample(usual, len(plants))):
        more, rules, _ = plants[number]
        speed, length, pay = (3, 5, 0) if more is None else (dog.speed, dog.length, dog.pay + more)
        home, likes = (id_.rpartition(":")[2] for id_ in (dog.home, dog.pets[0].likes))
        dogs.append(
            f"dog plant_{number} {{ home: {home}, size: {dog.pets[0].size}, likes: {likes}, "
            f"speed: {speed}, length: {length}, pay: {pay}\n{rules}\n}}"
        )
    return "\n".join(dogs)


def real_games(name, seed):
    plants = PACKS[name]
    rules, start, rows = pack(planted_dogs(plants, seed)), time.process_time(), []

    def note(report):
        cards = [card for card in report.cards if card.judged and card.verdict != "unclear"]
        wrong = sum(card.verdict != plants[int(card.id.rpartition("_")[2])][2] for card in cards)
        rows.append((report.games, duration(time.process_time() - start), len(cards), wrong))

    report = barkrules.simulate(rules, seed=seed, interim=note)
    title = f"A default study of {len(plants)} planted dogs with {name}, seed {seed}"
    table(title, ("Games", "CPU", "Cleared", "Not as planted"), rows)
    return report


def made_up_games():
    """The hardest cards lie just to one side of a verdict's edge."""
    plants = {
        "just_strong": Plant(own=8.4),
        "just_fair": Plant(own=8.3),
        "just_weak": Plant(own=-8.4),
        "gift_just_strong": Plant(others=2.8),
        "theft_just_fair": Plant(own=8.3, others=-2.7),
        "just_ignored": Plant(taken=0.145),
        "just_wanted": Plant(taken=0.155),
        "usual": Plant(),
        "rich": Plant(own=25, taken=0.9),
        "generous": Plant(others=8),
        "helpful": Plant(others=8, is_far=True),
    }
    rules, counts = pack(made_up.pack_of(plants)), Counter()
    for _ in range(STUDIES):
        wrong, missed = made_up.mistakes(made_up.judge(rules, plants, fresh_seed()), plants)
        counts.update({"A verdict is wrong": wrong > 0, "An interval misses the truth": missed > 0})
    rows = [(what, count, f"{count / STUDIES:.1%}") for what, count in counts.items()]
    table(f"{STUDIES} studies of made-up games; 5% may err", ("What", "Studies", "Share"), rows)


def main():
    for name in PACKS:
        real_games(name, fresh_seed())
    made_up_games()
