"""Packs for the benchmark, written afresh so that nothing is tuned to them."""

import random
from pathlib import Path

import barkrules

MODULES = ("double_dogs", "five_boroughs", "concrete_jungle")
OUTSIDE = Path(__file__).parents[2] / "docs" / "examples" / "snow_day"

RULES = (
    "modify move.distance += 1 when walker.space.park",
    "on action.pick_up when dog == this { walker.treats += 1 }",
    "on move.end when walker.space.train { walker.tips += 1 }",
    "modify dog.pay += 2 when dog == this",
    "forbid move.step when step.train and walker.tips > 3",
    "modify action.count += 1 when round % 7 == 0",
    "on track.late { walker.coffee += 1 }",
)


def _load(folder, name, lines):
    path = Path(folder) / f"{name}.bark"
    path.write_text("\n".join([f'pack {name} {{ version: "1.0.0" }}', *lines]))
    return path


def many_dogs(folder, count):
    """Each has a rule."""
    places = barkrules.load().board.neighborhoods
    homes = [id_.rpartition(":")[2] for id_, place in places.items() if not place.park]
    pick = random.choice
    dogs = (
        f"dog d{number} {{ home: {pick(homes)}, size: {pick(['small', 'medium', 'large'])}, "
        f"likes: {pick(['sniff', 'splash', 'fetch'])}, speed: {pick([3, 4, 5])}, "
        f"length: {pick([3, 4, 5])}, pay: 12, {pick(RULES)} }}"
        for number in range(count)
    )
    return _load(folder, "many_dogs", dogs)


def big_board(folder):
    """1,000 spaces in 40 by 25, with a train stop on one in 50."""
    keys = [place.fields["key"] for place in _neighborhood_cards()]
    rows = (
        " ".join(
            keys[row // 5 * 4 + column // 10] + "*" * (random.random() < 0.02)
            for column in range(40)
        )
        for row in range(25)
    )
    return _load(folder, "big_board", ['board big { map: """', *rows, '""" }'])


def _neighborhood_cards():
    return [card for card in barkrules.load().cards.values() if card.kind == "neighborhood"]


def long_day(folder):
    """170 rounds."""
    lines = [
        "extend rule day { modify game.rounds = 170 }",
        f"extend rule events {{ rounds: {list(range(2, 168, 2))} }}",
        f"extend rule competition {{ rounds: {list(range(3, 168, 2))} }}",
        "extend rule restock { rounds: 1..167 }",
        "extend rule wind_down_dogs { rounds: [168] }",
        "extend rule wind_down_event { rounds: [169] }",
    ]
    return _load(folder, "long_day", lines)


def many_rules(folder):
    """50 rules that are always live."""
    rules = [rule for rule in RULES if "this" not in rule]
    return _load(
        folder, "many_rules", (f"rule r{n} {{ {random.choice(rules)} }}" for n in range(50))
    )
