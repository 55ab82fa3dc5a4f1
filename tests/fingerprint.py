"""Prints what the plain and the compiled build must agree on: saves to the byte, and faults.

`.ci/run` runs `python -m tests.fingerprint` on both, and compares the two.
"""

from hashlib import sha256
from random import Random

import barkrules
from tests.playthroughs.write import GAMES, rules_of

FAULTY = (
    "modify move.distance = 1 / (round - 3)",
    "on move.end when round == 2 { walker.tips += 9 / walker.stars }",
    "on turn.start { choose n from 1..2\n walker.tips += 1 / (n - n) }",
    "on turn.start { walker.tips += 1 }\n on tips.gained { walker.tips += 1 }",
    "on round.start { for a in 1..9000 { for b in 1..9000 { first_walker.tips = a } } }",
    "modify move.step_cost = 1 + step.to.row / (step.from.row - 3)",
    "offer dig { when: 1 / (round - 2) < 5, do { walker.tips += 1 } }",
    "score 1 / (round - 17)",
)


def digest(text):
    return sha256(text.encode()).hexdigest()


def saves(rules, players):
    game, choices = rules.new_game(players, seed=players), Random(players)
    while not game.over:
        if game.revision % 10 == 0:
            yield digest(game.save())
        game.play(choices.choice(game.options))
    yield digest(game.save())
    yield digest(game.record())


def fault(rule):
    text = f"pack faulty {{ needs: [base] }}\nrule culprit {{\n{rule}\n}}"
    try:
        list(saves(barkrules.load(barkrules.Files({"pack.bark": text})), 2))
    except barkrules.RuleFault as error:
        return f"{error.rule}: {error}"
    raise AssertionError(f"no fault in {rule}")


if __name__ == "__main__":
    for mix, players in GAMES:
        print(mix, players, *saves(rules_of(mix), players), sep="\n")
    for rule in FAULTY:
        print(fault(rule))
