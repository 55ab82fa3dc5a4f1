"""Games in other processes and threads."""

import os
import pickle
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import barkrules
from tests.saves.twins import HUSH, MODULES, ROOT, is_nested, load

PLAY_ON = """
import random
pick = random.Random(0).choice
print(game.seat, *[option.id for option in game.options])
print(game.sample(0, 1).save())
while not game.over:
    game.play(pick(game.options))
print(game.save())
"""


def elsewhere(opening, given=b"", hash_seed=0):
    """What PLAY_ON prints in a new process."""
    result = subprocess.run(
        [sys.executable, "-c", f"import barkrules, pickle, sys\n{opening}\n{PLAY_ON}"],
        input=given,
        capture_output=True,
        check=True,
        cwd=ROOT,
        env={**os.environ, "PYTHONHASHSEED": str(hash_seed)},
    )
    return result.stdout.decode().splitlines()


def here(game, play_on):
    decision = " ".join([str(game.seat), *(option.id for option in game.options)])
    return [decision, game.sample(0, 1).save(), play_on(game).save()]


def test_one_seed_gives_byte_equal_saves_under_any_hash_seed(play_on):
    packs = (str(HUSH), *MODULES)
    expected = here(load(*packs).new_game(4, 7), play_on)
    opening = f"game = barkrules.load(*{packs!r}).new_game(4, 7)"
    assert [elsewhere(opening, hash_seed=seed) for seed in (1, 2, 3)] == [expected] * 3


def test_a_save_between_two_answers_to_an_event_plays_on_in_a_new_process(write_pack, play_on):
    pack = write_pack("rule only { forbid deck.holds when card is event and card != great_review }")
    game = play_on(
        barkrules.load(pack, "five_boroughs").new_game(3, 1),
        until=lambda game: game.round == 2 and game.seat == 1 and is_nested(game),
    )
    opening = f"game = barkrules.load({str(pack)!r}, 'five_boroughs').restore(sys.stdin.read())"
    assert elsewhere(opening, game.save().encode()) == here(game, play_on)


def test_a_pickle_needs_none_of_the_packs_files(tmp_path, play_on):
    pack = shutil.copytree(HUSH, tmp_path / "hush")
    game = play_on(barkrules.load(pack).new_game(3, 1), until=is_nested)
    shutil.rmtree(pack)
    opening = "game = pickle.load(sys.stdin.buffer)"
    assert elsewhere(opening, pickle.dumps(game)) == here(game, play_on)


def test_games_that_are_unpickled_one_by_one_share_a_ruleset(base_rules):
    games = [pickle.loads(pickle.dumps(base_rules.new_game(2, seed))) for seed in range(3)]
    assert {game.rules for game in games} == {pickle.loads(pickle.dumps(base_rules))}


def test_a_thousand_games_on_eight_threads_end_as_they_do_alone(play_on):
    def ending(rules, seed):
        game = play_on(rules.new_game(1 + seed % 5, seed), seed=seed)
        return game.revision, game.scores(), game.save() if seed % 50 == 0 else None

    shared, interval = barkrules.load(*MODULES), sys.getswitchinterval()
    sys.setswitchinterval(1e-3)
    try:
        with ThreadPoolExecutor(8) as pool:
            together = list(pool.map(ending, [shared] * 1000, range(1000)))
    finally:
        sys.setswitchinterval(interval)
    assert together == [ending(load(*MODULES), seed) for seed in range(1000)]
