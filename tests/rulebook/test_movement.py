"""Movement against an enumerator that lists every path and shares no code with the engine."""

import random
from dataclasses import dataclass
from itertools import pairwise

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import barkrules

HEADINGS = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}

# Card text, and the same rule in Python: from the step and the other walkers' cells.
OPENERS = {
    "allow move.step when step.diagonal": lambda s, others: s.kind == "diagonal",
    "allow move.step when step.diagonal and step.to.park": lambda s, others: (
        s.kind == "diagonal" and s.to_park
    ),
}
CLOSERS = {
    "forbid move.step when step.train": lambda s, others: s.kind == "train",
    "forbid move.step when step.from.park and not step.to.park": lambda s, others: (
        s.from_park and not s.to_park
    ),
    "forbid move.step when step.to.occupied and step.to != walker.space": lambda s, others: (
        s.target in others
    ),
    "forbid move.step when step.to.row == walker.seat + 1": lambda s, others: s.target[1] == s.seat,
}
TOLLS = {
    "modify move.step_cost += 1 when step.from.park != step.to.park": lambda s, others: (
        s.from_park != s.to_park
    ),
    "modify move.step_cost += 2 when step.train": lambda s, others: 2 * (s.kind == "train"),
    "modify move.step_cost += walker.seat when step.to.park": lambda s, others: s.seat * s.to_park,
}


@dataclass
class Step:
    target: tuple
    kind: str
    from_park: bool
    to_park: bool
    seat: int


@dataclass
class Town:
    size: tuple
    cells: set
    parks: set
    stops: set
    walls: set
    rules: list
    distance: int
    short: bool
    forced: int

    def joined(self, a, b):
        return a in self.cells and b in self.cells and frozenset((a, b)) not in self.walls

    def ways(self, cell):
        x, y = cell
        for dx, dy in HEADINGS.values():
            if self.joined(cell, (x + dx, y + dy)):
                yield (x + dx, y + dy), "plain"
        for target in ((x - 1, y - 1), (x + 1, y - 1), (x - 1, y + 1), (x + 1, y + 1)):
            corners = (target[0], y), (x, target[1])
            if any(self.joined(cell, each) and self.joined(each, target) for each in corners):
                yield target, "diagonal"
        if cell in self.stops:
            yield from ((stop, "train") for stop in self.stops - {cell})

    def steps(self, cell, seat, others):
        """Each open step, as its target, kind and cost. Nobody walks a dog in this town."""
        for target, kind in self.ways(cell):
            step = Step(target, kind, cell in self.parks, target in self.parks, seat)
            opens, closes, toll = (
                sum(rule(step, others) for text, rule in table.items() if text in self.rules)
                for table in (OPENERS, CLOSERS, TOLLS)
            )
            if (kind != "diagonal" or opens) and not closes:
                yield target, kind, 1 + toll

    def paths(self, path, spent, seat, others, arrow, forced):
        """Every legal path, with its cost and whether the arrow still has a hold on it."""
        steps = list(self.steps(path[-1], seat, others))
        chased = []
        for dx, dy in (HEADINGS[heading] for heading in (arrow if forced else ())):
            ahead = path[-1][0] + dx, path[-1][1] + dy
            chased = chased or [step for step in steps if step[:2] == (ahead, "plain")]
        is_held = bool(chased) and spent + chased[0][2] <= self.distance
        yield path, spent, is_held
        for target, _, cost in chased or steps:
            if spent + cost <= self.distance and path[-2:-1] != [target]:
                more = forced - 1 if chased else 0
                yield from self.paths([*path, target], spent + cost, seat, others, arrow, more)

    def legal_paths(self, start, seat, others, arrow):
        every = self.paths([start], 0, seat, others, arrow, self.forced)
        ending_empty = [each for each in every if each[0][-1] not in others]
        if self.short and (free := [path for path, _, held in ending_empty if not held]):
            return free
        longest = max(spent for _, spent, _ in ending_empty)
        return [path for path, spent, _ in ending_empty if spent == longest]

    def picture(self, cell):
        x, y = cell
        if cell not in self.cells:
            return "."
        marks = "*" * (cell in self.stops) + "_" * (frozenset((cell, (x, y + 1))) in self.walls)
        wall = " |" * (frozenset((cell, (x + 1, y))) in self.walls)
        return ("P" if cell in self.parks else "C") + marks + wall

    def text(self):
        columns, rows = self.size
        lines = (" ".join(self.picture((x, y)) for x in range(columns)) for y in range(rows))
        rules = [
            *self.rules,
            f"modify move.distance = {self.distance}",
            f"modify move.forced = {self.forced}",
            "allow roll.happens",
            "modify roll.die = town",
            "modify game.rounds = 6",
            "" if self.short else "forbid move.short",
        ]
        return "\n".join(
            [
                'pack town { version: "1.0.0" }',
                "remove every event",
                'neighborhood blocks { key: "C" }',
                'neighborhood lawn { key: "P", park: true }',
                "die town { faces: [pigeon, pee] }",
                'board town { map: """\n' + "\n".join(lines) + '\n""" }',
                "rule town {\n" + "\n".join(rules) + "\n}",
            ]
        )


@st.composite
def towns(draw):
    size = draw(st.integers(3, 5)), draw(st.integers(1, 4))
    grid = [(x, y) for x in range(size[0]) for y in range(size[1])]
    holes = draw(st.sets(st.sampled_from(grid), max_size=min(3, len(grid) - 3)))
    cells = sorted(set(grid) - holes)
    some = st.sampled_from(cells)
    walls = draw(st.sets(st.tuples(some, st.booleans()), max_size=5))
    return Town(
        size,
        set(cells),
        draw(st.sets(some, max_size=6)),
        draw(st.sets(some, max_size=3)),
        {frozenset(((x, y), (x + east, y + 1 - east))) for (x, y), east in walls},
        draw(st.lists(st.sampled_from([*OPENERS, *CLOSERS, *TOLLS]), unique=True, max_size=3)),
        draw(st.integers(0, 5)),
        draw(st.booleans()),
        draw(st.integers(0, 3)),
    )


def cell_of(space):
    return ord(space[0]) - ord("a"), int(space[1:]) - 1


@settings(max_examples=60, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(town=towns(), seed=st.integers(0, 99))
def test_every_move_agrees_with_the_enumerator(tmp_path_factory, town, seed):
    path = tmp_path_factory.mktemp("town") / "town.bark"
    path.write_text(town.text())
    game, chooser = barkrules.load(path).new_game(3, seed), random.Random(seed)
    offered = []
    while not game.over:
        if game.options[0].kind == "move":
            offered.append({cell_of(option.space) for option in game.options})
        game.play(chooser.choice(game.options))

    # The log has the forced moves too, which were never on offer.
    cells, arrow, moves = {}, (), 0
    for entry in game.log(None):
        if entry.key == "turn":
            arrow = ()
        elif entry.key == "arrow":
            arrow = entry.args["arrow"].split("_then_")
        elif entry.key == "move":
            moves += 1
            others = {cell for seat, cell in cells.items() if seat != entry.seat}
            paths = town.legal_paths(cells[entry.seat], entry.seat, others, arrow)
            ends = {path[-1] for path in paths}
            assert [cell_of(space) for space in entry.route] in paths
            assert len(ends) == 1 or ends == offered.pop(0)
        if entry.key in ("move", "place"):
            cells[entry.seat] = cell_of(entry.target)
    assert (moves, offered) == (18, [])


def test_the_enumerator_counts_the_walks_of_an_open_grid():
    """Without reversals, a first step has four ways to go and each later one three."""
    cells = {(x, y) for x in range(9) for y in range(9)}
    town = Town((9, 9), cells, set(), set(), set(), [], 4, False, 1)
    paths = town.legal_paths((4, 4), 0, set(), ())
    assert len(paths) == 4 * 3**3
    assert all(abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1 for a, b in pairwise(paths[0]))
