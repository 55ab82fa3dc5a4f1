"""Fixtures for tests that write small packs and play them."""

import random

import pytest

import barkrules


@pytest.fixture
def write_pack(tmp_path):
    """`write_pack(text, id="mine", needs="base", **more_files)` gives a pack's folder.

    The text is `cards.bark`, and keeps its line numbers; the header has a file of its own.
    """

    def write(text, id="mine", needs="base", **files):
        folder = tmp_path / id
        folder.mkdir(exist_ok=True)
        header = f'pack {id} {{ version: "1.0.0", needs: [{needs}] }}\n'
        for name, content in {"pack": header, "cards": text, **files}.items():
            (folder / f"{name}.bark").write_text(content, encoding="utf-8")
        return folder

    return write


@pytest.fixture(scope="session")
def base_rules():
    return barkrules.load()


@pytest.fixture(scope="session")
def play_on():
    """`play_on(game, until=None, seed=0)` plays at random, to the end or until `until(game)`."""

    def play(game, until=None, seed=0):
        pick = random.Random(seed).choice
        while not game.over and not (until and until(game)):
            game.play(pick(game.options))
        return game

    return play
