"""Random play and copying, side by side with the peers."""

import tempfile

from packs import MODULES, OUTSIDE, many_dogs
from peers import barkrules_games, catan, catanatron_game, copies, game_in_round, uno_game
from timing import duration, race, rate, table

import barkrules

BASE, CATANATRON, UNO = "Base game, 4 players", "Catanatron 3.2.1", "RLCard 1.2.0 UNO"


def _warm_race(contenders):
    for work in contenders.values():
        rate(work, 1.0)
    return race(contenders)


def _show(title, result, names, others):
    rows = [
        (name, f"{result.rate(name):,.0f}", *(f"{result.ratio(name, to):.2f}" for to in others))
        for name in names
    ]
    table(title, ("Engine", "Decisions a second", *(f"To {name}" for name in others)), rows)


def main():
    base = barkrules_games(barkrules.load())
    contenders = {
        BASE: base,
        "All modules and an outside pack": barkrules_games(barkrules.load(*MODULES, OUTSIDE)),
        CATANATRON: catanatron_game,
        UNO: uno_game,
    }
    _show("Random play, set-up included", _warm_race(contenders), contenders, (CATANATRON, UNO))

    # A race of its own, because a heap this large slows everything else in the process.
    with tempfile.TemporaryDirectory() as folder:
        crowded = barkrules_games(barkrules.load(many_dogs(folder, 10_000)))
    contenders = {BASE: base, "10,000 more dogs, each with a rule": crowded}
    _show("Many cards", _warm_race(contenders), contenders, (BASE,))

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
