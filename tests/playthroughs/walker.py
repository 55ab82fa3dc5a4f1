"""A seeded player that brings dogs home, so that its games reach reviews, boroughs and items.

It is not one of the library's bots, so that a better bot changes no stored game.
"""

import random

# How much more often an option is played than one of a kind that is not listed.
EAGERNESS = {"drop_off": 400, "pick_up": 30, "take": 3, "choose": 6}


class Walker:
    """Decides for every seat of a game, and for chance."""

    def __init__(self, rules, seed):
        self.rules = rules
        self.random = random.Random(seed)
        board = rules.board
        self.steps_to = {
            name: _steps_to(board, place.spaces) for name, place in board.neighborhoods.items()
        }

    def pick(self, game):
        options = sorted(game.options, key=lambda option: option.id)
        if any(option.kind == "move" for option in options):
            options = self._best_moves(game.view(game.seat), options)
        weights = [EAGERNESS.get(option.kind, 1) for option in options]
        return self.random.choices(options, weights)[0]

    def _best_moves(self, view, options):
        """The Moves that end nearest to the next errand, and all that is not a Move."""
        walks = view.walkers[view.seat].walks
        due = [walk.dog for walk in walks if walk.age + 1 >= walk.length]
        dogs = due or (view.market if len(walks) < 2 else [walk.dog for walk in walks])
        homes = [self.steps_to[self.rules.dogs[dog].home] for dog in dogs]
        steps = {
            option.id: min((home.get(option.space, 99) for home in homes), default=0)
            for option in options
            if option.kind == "move"
        }
        fewest = min(steps.values())
        return [option for option in options if steps.get(option.id, fewest) == fewest]


def _steps_to(board, spaces):
    steps = dict.fromkeys(spaces, 0)
    queue = list(spaces)
    for space in queue:
        for neighbor in board.spaces[space].neighbors:
            if neighbor not in steps:
                steps[neighbor] = steps[space] + 1
                queue.append(neighbor)
    return steps
