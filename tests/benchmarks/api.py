"""Each call of the API late in a five-player game, at usual sizes and at ten times those."""

import gc
import tempfile
import tracemalloc
from random import choice

from packs import MODULES, big_board, long_day, many_dogs, many_rules
from peers import barkrules_games, game_in_round
from timing import duration, fresh_seed, rate, seconds_for, table

import barkrules


def _before_an_undo(rules, last_round):
    """A game that has never looked back, and an option that can be taken back."""
    game = game_in_round(rules, last_round - 3, players=5)
    while not game.over:
        option, trial = choice(game.options), game.copy()
        trial.play(option)
        if trial.can_undo:
            return game, option
        game = trial
    return _before_an_undo(rules, last_round)


def _play_and_undo(game, option):
    game.play(option)
    game.undo()


def _refused_move(rules, game):
    """A game at a Move, and a space that is not on offer."""
    game = game.copy()
    while game.options[0].kind != "move":
        game.play(choice(game.options))
    offered = {option.space for option in game.options}
    return game, next(f"move:{id_}" for id_ in rules.board.spaces if id_ not in offered)


def _calls(packs):
    rules = barkrules.load(*packs)
    last_round = rules.new_game(5, 0).view(None).last_round
    game = game_in_round(rules, last_round - 1, players=5)
    saved, seen = game.save(), game.view(0).log_length
    recorded, cursor = game.record(), game.news(0).cursor
    undoable, option = _before_an_undo(rules, last_round)
    moving, refused = _refused_move(rules, game)
    timed = {
        "`load`": lambda: barkrules.load(*packs),
        "`new_game`": lambda: rules.new_game(5, fresh_seed()),
        "`copy`": game.copy,
        "`view`": lambda: game.view(0),
        "`log`, the last 10 entries": lambda: game.log(0, since=seen - 10),
        "`log`, whole": lambda: game.log(0),
        "`sample`": lambda: game.sample(0, fresh_seed()),
        "`play` and a game's first `undo`": lambda: _play_and_undo(undoable.copy(), option),
        "`play` and a further `undo`": lambda: _play_and_undo(undoable, option),
        "`save`": game.save,
        "`restore`": lambda: rules.restore(saved),
        "`record`": game.record,
        "`replay`, whole": lambda: rules.replay(recorded),
        "`news`, with nothing new": lambda: game.news(0, cursor),
        "`explain`": lambda: game.explain("move.distance", seat=0),
        "`why_not`": lambda: moving.why_not(refused, seat=moving.seat),
    }
    times = {name: duration(seconds_for(call)) for name, call in timed.items()}
    return times | {"`play`": duration(1 / rate(barkrules_games(rules, players=5), 1.5))}


def _freed_by(release):
    """What is freed leaves out the caches that all games share."""
    gc.collect()
    before = tracemalloc.get_traced_memory()[0]
    release()
    gc.collect()
    return before - tracemalloc.get_traced_memory()[0]


def memory():
    rules = barkrules.load(*MODULES)
    tracemalloc.start()
    games = [game_in_round(rules, 16, players=5) for _ in range(200)]
    copies = [game.copy() for game in games]
    copied, size = _freed_by(copies.clear), _freed_by(games.clear)
    tracemalloc.stop()
    rows = [("A game", f"{size / 200 / 1000:.0f} KB"), ("A copy", f"{copied / 200 / 1000:.0f} KB")]
    table("Memory in round 16 of 17, all modules, 5 players", ("What", "Size"), rows)


def main():
    with tempfile.TemporaryDirectory() as folder:
        sizes = {
            "Base": (),
            "All modules": MODULES,
            "1,000 spaces": (big_board(folder),),
            "170 rounds": (long_day(folder),),
            "50 live rules": (many_rules(folder),),
            "10,000 dogs": (many_dogs(folder, 10_000),),
        }
        columns = [_calls(packs) for packs in sizes.values()]
    rows = [(name, *(column[name] for column in columns)) for name in columns[0]]
    table("The API, late in a five-player game", ("Call", *sizes), rows)
    memory()
