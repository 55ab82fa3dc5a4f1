"""Seeded games play as they are stored."""

import difflib
from itertools import islice

import pytest

from tests.playthroughs.write import FOLDER, GAMES, path_of, playthrough


@pytest.mark.parametrize(("mix", "players"), GAMES)
def test_the_game_plays_as_it_is_stored(mix, players):
    path = path_of(mix, players)
    stored, played = path.read_text(encoding="utf-8"), playthrough(mix, players)
    if played != stored:
        diff = difflib.unified_diff(
            stored.splitlines(), played.splitlines(), path.name, "now", n=6, lineterm=""
        )
        advice = "If the change is meant, run `python -m tests.playthroughs.write`."
        pytest.fail("\n".join([*islice(diff, 50), advice]), pytrace=False)


def test_no_stored_game_is_left_over():
    assert set(FOLDER.iterdir()) == {path_of(*game) for game in GAMES}


@pytest.mark.parametrize(
    "sign",
    [
        "drop_off:*",
        "<great_review",
        "<second_star",
        "<the_bronx",
        "<brooklyn",
        "<queens",
        "<staten_island",
        "<upper_manhattan",
        "<lower_manhattan",
        "<shopping_trips",
        "<dig",
        "<buy_favor",
        "<hard_bargain",
    ],
)
def test_the_games_get_far_enough(sign):
    assert any(sign in path.read_text(encoding="utf-8") for path in FOLDER.iterdir())
