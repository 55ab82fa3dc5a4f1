"""Random play and copying, side by side with the peers."""

import tempfile

from packs import MODULES, OUTSIDE, many_dogs
from peers import barkrules_games, catan, catanatron_game, copies, game_in_round, uno_game
from timing import duration, race, rate, table

import barkrules

BASE, CATANATRON, UNO = "Base game, 4 players", "Catanatron 3.2.1", "RLCard 1.2.0 UNO"


def main():
    with tempfile.TemporaryDirectory() as folder:
        contenders = {
            BASE: barkrules_games(barkrules.load()),
            "All modules": barkrules_games(barkrules.load(*MODULES)),
            "All modules and an outside pack": barkrules_games(barkrules.load(*MODULES, OUTSIDE)),
            "10,000 more dogs, each with a rule": barkrules_games(
                barkrules.load(many_dogs(folder, 10_000))
            ),
            CATANATRON: catanatron_game,
            UNO: uno_game,
        }
    for work in contenders.values():
        rate(work, 1.0)
    result = race(contenders)
    table(
        "Random play, set-up included",
        ("Engine", "Decisions a second", "To Catanatron", "To UNO", "To the base game"),
        [
            (
                name,
                f"{result.rate(name):,.0f}",
                *(f"{result.ratio(name, other):.2f}" for other in (CATANATRON, UNO, BASE)),
            )
            for name in contenders
        ],
    )

    rules = barkrules.load()
    copiers = {
        BASE: copies([game_in_round(rules, 9) for _ in range(50)]),
        CATANATRON: copies([catan(most=400)[0] for _ in range(20)]),
    }
    result = race(copiers, seconds=0.2)
    table(
        "A copy in mid-game",
        ("Engine", "Time", "To Catanatron"),
        [
            (name, duration(1 / result.rate(name)), f"{result.ratio(name, CATANATRON):.1f}")
            for name in copiers
        ],
    )
