"""Peak memory over 100,000 games on one ruleset."""

import resource
import sys

from packs import MODULES
from peers import barkrules_games
from timing import table

import barkrules


def main():
    play = barkrules_games(barkrules.load(*MODULES))
    unit = 2**20 if sys.platform == "darwin" else 2**10
    rows = []
    for played in range(1, 100_001):
        play()
        if played in (1, 1_000, 10_000, 50_000, 100_000):
            peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / unit
            rows.append((f"{played:,}", f"{peak:.0f} MB"))
    table("Peak memory of the process, all modules", ("Games", "Memory"), rows)
