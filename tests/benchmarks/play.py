"""Random play and copying, side by side with the peers."""

import multiprocessing
import tempfile

from packs import MODULES, OUTSIDE, many_dogs
from peers import barkrules_games, catan, catanatron_game, copies, game_in_round, uno_game
from timing import duration, race, rate, table

import barkrules

BASE, CATANATRON, UNO = "Base game, 4 players", "Catanatron 3.2.1", "RLCard 1.2.0 UNO"
OURS = "barkrules"


def _warm_race(contenders):
    for work in contenders.values():
        rate(work, 1.0)
    return race(contenders)


def _against_peers(*packs):
    ours = barkrules_games(barkrules.load(*packs))
    return _warm_race({OURS: ours, CATANATRON: catanatron_game, UNO: uno_game})


def _against_base(pack):
    ours, base = barkrules_games(barkrules.load(pack)), barkrules_games(barkrules.load())
    return _warm_race({OURS: ours, BASE: base})


def _apart(run, *arguments):
    """Each race has a process of its own, as other rulesets' heaps slow play by a few percent."""
    with multiprocessing.get_context("fork").Pool(1) as pool:
        return pool.apply(run, arguments)


def _row(title, result, others):
    rates = (f"{result.rate(name):,.0f}" for name in (OURS, *others))
    return title, *rates, *(f"{result.ratio(OURS, name):.2f}" for name in others)


def _header(others):
    return "Cards", OURS, *others, *(f"To {name}" for name in others)


def main():
    peers = CATANATRON, UNO
    mixes = {BASE: (), "All modules and an outside pack": (*MODULES, OUTSIDE)}
    rows = [_row(name, _apart(_against_peers, *packs), peers) for name, packs in mixes.items()]
    table("Decisions a second in random play, set-up included", _header(peers), rows)

    with tempfile.TemporaryDirectory() as folder:
        result = _apart(_against_base, many_dogs(folder, 10_000))
    rows = [_row("10,000 more dogs, each with a rule", result, (BASE,))]
    table("The same with many cards", _header((BASE,)), rows)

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
