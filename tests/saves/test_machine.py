"""Play, illegal play, copies, pickles, saves, samples, records, polls and undo, in any order."""

import os
import pickle
import random
from pathlib import Path

import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from barkrules import IllegalOption
from tests.saves.twins import MIXES, inside, load

SEEDS = st.integers(0, 2**16)


class Twins(RuleBasedStateMachine):
    """One game is only ever played; its twin is replaced again and again by a duplicate."""

    def __init__(self, packs):
        super().__init__()
        self.rules = load(*packs)

    @initialize(
        players=st.integers(1, 5),
        chance=st.sampled_from(["automatic", "manual"]),
        seed=SEEDS,
    )
    def start(self, players, chance, seed):
        self.game = self.rules.new_game(players, seed, chance=chance, first=None)
        self.twin = self.game.copy()
        self.seat = random.Random(seed).choice([None, *range(players)])
        self.followed, self.cursor = [], None

    @rule(seed=SEEDS, count=st.sampled_from([1, 2, 7, 30]))
    def play(self, seed, count):
        pick = random.Random(seed).choice
        for _ in range(count):
            if not self.game.over:
                option = pick(self.game.options)
                self.twin.play(option.id, seat=self.game.seat, revision=self.game.revision)
                self.game.play(option)

    @rule(seed=SEEDS)
    def play_until_a_card_asks(self, seed):
        self.play(seed, 1)
        while not self.game.over and self.game._state.question is None:
            self.play(seed := seed + 1, 1)

    @rule(text=st.text(max_size=8), wrong=st.sampled_from(["option", "seat", "revision"]))
    def play_illegally(self, text, wrong):
        twin = self.twin
        option = f"?{text}" if wrong == "option" or twin.over else twin.options[0]
        more = {"seat": {"seat": 7}, "revision": {"revision": twin.revision - 1}}.get(wrong, {})
        with pytest.raises(IllegalOption):
            twin.play(option, **more)

    @rule(seed=SEEDS)
    def copy(self, seed):
        left_behind, self.twin = self.twin, self.twin.copy()
        if not left_behind.over:
            left_behind.play(random.Random(seed).choice(left_behind.options))

    @rule()
    def pickle(self):
        self.twin = pickle.loads(pickle.dumps(self.twin))

    @rule()
    def restore(self):
        self.twin = self.rules.restore(self.twin.save())
        assert inside(self.twin._state) == inside(self.game._state)
        assert self.twin.log(0) == self.game.log(0)

    @rule()
    def replay(self):
        replayed = self.rules.replay(self.twin.record())
        assert inside(replayed._state) == inside(self.game._state)
        assert (replayed.log(0), replayed.record()) == (self.game.log(0), self.game.record())

    @rule(arrives=st.booleans())
    def poll(self, arrives):
        news = self.twin.news(self.seat, self.cursor)
        if arrives:
            self.followed[news.start :], self.cursor = news.entries, news.cursor
            assert tuple(self.followed) == self.game.log(self.seat)

    @precondition(lambda self: not self.game.over)
    @rule(seed=SEEDS)
    def play_poll_and_play_otherwise(self, seed):
        self.play(seed, 1)
        self.poll(arrives=True)
        self.undo()
        self.play(seed + 1, 1)

    def teardown(self):
        if hasattr(self, "twin"):
            self.poll(arrives=True)

    @rule()
    def undo(self):
        if self.game.can_undo:
            self.game.undo()
            self.twin.undo()
        else:
            with pytest.raises(IllegalOption):
                self.twin.undo()

    @precondition(lambda self: not self.game.over)
    @rule(seed=SEEDS)
    def play_and_take_back(self, seed):
        before = self.twin.view(0)
        self.play(seed, 1)
        if self.game.can_undo:
            self.undo()
            assert self.twin.view(0).model_copy(update={"revision": before.revision}) == before

    @rule(data=st.data(), seed=SEEDS, go_on=st.booleans())
    def sample(self, data, seed, go_on):
        game = self.game
        seat = data.draw(st.sampled_from([None, *range(game.players)]))
        sample = game.sample(seat, seed)
        assert sample.view(seat) == game.view(seat)
        assert sample.log(seat) == game.log(seat)
        assert not sample.can_undo
        assert self.rules.restore(sample.save()).options == sample.options
        if go_on:
            self.game, self.twin = sample, self.rules.restore(sample.save())

    @invariant()
    def twins_are_alike(self):
        game, twin = self.game, self.twin
        assert twin.save() == game.save()
        assert (twin.options, twin.prompt, twin.seat) == (game.options, game.prompt, game.seat)
        assert (twin.can_undo, twin.revision) == (game.can_undo, game.revision)
        # Where hands are hidden, a walker is asked even with one option, lest that tell a secret.
        fewest = 1 if "open_house" in self.rules.packs else 2
        assert len(game.options) == 0 if game.over else len(game.options) >= fewest


QUICK = settings(
    max_examples=int(os.environ.get("BARKRULES_SEEDS", "3")),
    stateful_step_count=25,
    derandomize=True,
    phases=[Phase.generate],
    deadline=None,
    suppress_health_check=list(HealthCheck),
)


@pytest.mark.parametrize("packs", MIXES, ids=lambda packs: "+".join(Path(p).name for p in packs))
def test_twins_stay_alike(packs):
    run_state_machine_as_test(lambda: Twins(packs), settings=QUICK)
