"""Timing in CPU seconds, with contenders interleaved so that they meet the same machine."""

import gc
import os
import resource
import secrets
import statistics
import subprocess
import time


def fresh_seed():
    return secrets.randbits(31)


def rate(work, seconds):
    """Units a second, where each call of `work` returns how many units it did."""
    gc.collect()  # Nobody pays for the garbage of whoever ran before.
    done, start = 0, time.process_time()
    while (spent := time.process_time() - start) < seconds:
        done += work()
    return done / spent


def race(contenders, seconds=0.4, rounds=7):
    """The median rate of each contender, and each round's rates for ratios."""
    results = [
        {name: rate(work, seconds) for name, work in contenders.items()} for _ in range(rounds)
    ]
    return Race(results)


class Race:
    def __init__(self, results):
        self.results = results

    def rate(self, name):
        return statistics.median(each[name] for each in self.results)

    def ratio(self, name, other):
        return statistics.median(each[name] / each[other] for each in self.results)


def seconds_for(call, least=0.2):
    """The CPU time of one call."""

    def once():
        call()
        return 1

    return 1 / rate(once, least)


def command_seconds(*command):
    """The CPU time of a command that must succeed."""

    def spent():
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = spent()
    environment = {
        key: value for key, value in os.environ.items() if key != "PYTHONDONTWRITEBYTECODE"
    }
    subprocess.run(command, check=True, capture_output=True, env=environment)
    return spent() - before


def duration(seconds):
    for unit, size in (("s", 1), ("ms", 1e-3)):
        if seconds >= size:
            return f"{seconds / size:.3g} {unit}"
    return f"{seconds * 1e6:.3g} µs"


def table(title, header, rows):
    print(f"\n## {title}\n")
    for row in (header, ["---"] * len(header), *rows):
        print("| " + " | ".join(map(str, row)) + " |", flush=True)
