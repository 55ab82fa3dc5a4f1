"""Whatever is done to a save, it gives a `SaveError`, or a game whose errors are `BarkError`s."""

import json
import random
from contextlib import suppress
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from barkrules import BarkError, SaveError
from tests.saves.twins import HUSH, load, signed

QUICK = settings(max_examples=60, derandomize=True, deadline=None)
ODD = [
    None, True, 0, 1, -1, 4, 200, 10**9, 10**30, 1.5, "", "x", "text \ud800", "text tips", "walk 0",
    "walker 4", "space nowhere", "card base:dog:aku", "card base:goal:tip_jar", [], [[]], {},
    {"secret": 1, "seats": [0]}, {"pile": None, "owner": 0}, {"triggers": [[1, 2, 3]]},
]  # fmt: skip


def rules():
    return load(HUSH, "five_boroughs")


@cache
def saves():
    texts = []
    for chance in ("automatic", "manual"):
        game, pick = rules().new_game(3, 5, chance=chance, first=None), random.Random(5).choice
        while game.round < 7:
            texts.append(game.save())
            game.play(pick(game.options))
    return texts


def places(node):
    """Every container and key in some JSON."""
    keys = node if type(node) is dict else range(len(node)) if type(node) is list else ()
    for key in keys:
        yield node, key
        yield from places(node[key])


def mutate(document, chance):
    position = document["position"]
    parts = [document, position, position, position["frames"], position["question"]]
    part = chance.choice([*parts, document["undo"], document["log"][-30:]])
    found = list(places(part)) or list(places(position))
    node, key = chance.choice(found)
    others = [each[at] for each, at in places(position) if type(each[at]) is type(node[key])]
    how = chance.randrange(5)
    if how == 0:
        del node[key]
    elif how == 1 and type(node) is list:
        node.insert(chance.randrange(len(node)), node[key])
    else:
        node[key] = json.loads(json.dumps(chance.choice(ODD if how == 2 else others or ODD)))


def use(game, chance):
    for _ in range(12):
        for look in (
            lambda: game.view(0).model_dump_json(),
            lambda: [entry.model_dump_json() for entry in game.log(0, len(game._state.log) // 2)],
            lambda: game.sample(0, 1).view(0),
            lambda: game.explain("move.distance", seat=0),
            lambda: game.why_not("end_turn", seat=game.seat),
            lambda: game.rules.restore(game.save()),
            game.scores,
            game.undo,
        ):
            with suppress(BarkError):
                if chance.random() < 0.25:
                    look()
        with suppress(BarkError):
            game.play(chance.choice(game.options) if game.options else "nothing")


@QUICK
@given(st.integers(0, 2**32))
def test_an_edited_save_with_a_right_checksum(seed):
    chance = random.Random(seed)
    document = json.loads(chance.choice(saves()))
    mutate(document, chance)
    with suppress(SaveError):
        game = rules().restore(signed(document), accept_changes=seed % 2 == 0)
        assert game.over or game.options
        use(game, chance)


@QUICK
@given(st.data())
def test_any_changed_byte_is_noticed(data):
    text = data.draw(st.sampled_from(saves()[:20])).encode()
    at = data.draw(st.integers(0, len(text) - 1))
    byte = data.draw(st.integers(0, 255).filter(lambda byte: byte != text[at]))
    with pytest.raises(SaveError):
        rules().restore(text[:at] + bytes([byte]) + text[at + 1 :])


def test_a_save_cut_off_anywhere_says_so():
    text = saves()[1]
    for length in range(1, len(text), 7):
        with pytest.raises(SaveError, match="cut off"):
            rules().restore(text[:length])
