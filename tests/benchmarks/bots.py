"""How fast and how well the bots play. BARKRULES_SEEDS=200 plays the matches at full size."""

import os
import time
from statistics import fmean

from packs import MODULES
from timing import duration, fresh_seed, rate, table

import barkrules
from barkrules.bots import load_bot, play_out, seed_for
from barkrules.tools.balance.intervals import share

MATCH = int(os.environ.get("BARKRULES_SEEDS", "0"))


def played(rules, names, seed, **options):
    bots = [load_bot(name)(seed_for(seed, seat)) for seat, name in enumerate(names)]
    return play_out(rules.new_game(len(names), seed, **options), bots)


def speed(rules):
    def games(*names):
        return rate(lambda: played(rules, names, fresh_seed()).over, 3)

    def judged():
        return barkrules.simulate(rules, games=20, seed=fresh_seed()).games

    rates = {
        "4 random": games(*["random"] * 4),
        "4 greedy": games(*["greedy"] * 4),
        "4 greedy, in `simulate`": rate(judged, 3),
        "search and greedy": games("search", "greedy"),
    }
    rows = [
        (name, f"{each:,.0f}" if each >= 100 else f"{each:.3g}", duration(1 / each))
        for name, each in rates.items()
    ]
    table("Bots", ("Seats", "Games a second", "A game"), rows)


def cores(rules, games=400):
    seconds = []
    for jobs in 1, 2:
        start = time.perf_counter()
        barkrules.simulate(rules, games=games, jobs=jobs)
        seconds.append(time.perf_counter() - start)
    rows = [
        (jobs, duration(each), f"{seconds[0] / each:.2f}") for jobs, each in enumerate(seconds, 1)
    ]
    table(f"Simulating {games} greedy games, by the clock", ("Jobs", "Time", "Gain"), rows)


def row(what, hits, tries):
    found = share(hits, tries)
    return what, f"{hits} of {tries}", f"{found.value:.1%}", f"{found.low:.1%} to {found.high:.1%}"


def match(rules, bot, other, games):
    wins = walked = on_time = 0
    for seed in range(games):
        me = seed % 2
        game = played(rules, (other, bot) if me else (bot, other), seed)
        walker = game.view(me).walkers[me]
        wins += game.winners == (me,)
        walked += len(walker.finished) + len(walker.walks)
        on_time += sum(not walk.late for walk in walker.finished)
    return row(f"{bot} beats {other}", wins, games), row(f"{bot}: dogs on time", on_time, walked)


def solo(rules, level, games):
    settings = {"difficulty": level}
    wins = sum(len(played(rules, ["greedy"], s, settings=settings).winners) for s in range(games))
    return row(f"greedy wins solo on {level}", wins, games)


def strength(rules):
    rows = [
        *match(rules, "greedy", "random", MATCH or 200),
        *(solo(rules, level, MATCH or 200) for level in ("easy", "normal", "expert")),
        *match(rules, "search", "greedy", MATCH or 10),
    ]
    table("Strength, with seats rotated", ("What", "Count", "Share", "95% interval"), rows)


def modules(games):
    """The rivals get $18 more on normal with any module, so that is what one should add."""
    rows = []
    for mix in (), *[(module,) for module in MODULES], MODULES:
        rules, settings = barkrules.load(*mix), {"difficulty": "normal"}
        ends = [played(rules, ["greedy"], seed, settings=settings) for seed in range(games)]
        score = fmean(game.score(0).total for game in ends)
        wins = sum(len(game.winners) for game in ends)
        rows.append((", ".join(mix) or "none", f"${score:.0f}", f"{wins / games:.0%}"))
    table(f"{games} solo games on normal", ("Modules", "Mean score", "Wins"), rows)


def main():
    rules = barkrules.load()
    barkrules.simulate(rules, games=10)  # Greedy practises, and learns the streets.
    speed(rules)
    cores(rules)
    strength(rules)
    modules(MATCH or 200)
