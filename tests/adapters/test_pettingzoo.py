import copy
import pickle
import random

import pytest

from barkrules import IllegalOption, SetupError

pytest.importorskip("pettingzoo")

import numpy as np
from pettingzoo import test as conformance

from barkrules.adapters.pettingzoo import BarkAvenueEnv, env


def legal(environment):
    return environment.last()[0]["action_mask"].nonzero()[0].tolist()


def finish(environment, seed=0):
    """Each agent's reward and info at the end."""
    pick, results = random.Random(seed).choice, {}
    for agent in environment.agent_iter():
        _, reward, terminated, _, info = environment.last()
        if terminated:
            results[agent] = reward, info
        assert terminated or reward == 0
        environment.step(None if terminated else pick(legal(environment)))
    return results


# An agent that is out of the game has no legal action, which `api_test` remarks on.
@pytest.mark.filterwarnings("error", "ignore:Action mask numpy array is all zeros")
@pytest.mark.parametrize("players", [1, 2, 5])
def test_conformance(all_rules, players):
    conformance.api_test(env(all_rules, players))
    conformance.api_test(env(all_rules, players, reward="score"))
    conformance.seed_test(lambda: env(all_rules, players))


@pytest.mark.parametrize("players", [1, 3])
def test_the_score_is_paid_as_it_is_earned(load_text, players):
    rules = load_text("rule wage { on track.end { walker.tips += 1 } }")
    environment, pick = env(rules, players, reward="score"), random.Random(1).choice
    environment.reset(seed=2)
    game, rewards = environment.unwrapped.game, {agent: [] for agent in environment.agents}
    for agent in environment.agent_iter():
        _, reward, terminated, _, _ = environment.last()
        rewards[agent].append(reward)
        if game.revision and not terminated:
            assert sum(rewards[agent]) == game.score(game.seat).total
        environment.step(None if terminated else pick(legal(environment)))
    assert [sum(each) for each in rewards.values()] == [each.total for each in game.scores()]
    assert any(any(each[:-1]) for each in rewards.values())


def test_the_end_gives_rewards_and_scores(all_rules):
    environment = env(all_rules, players=2)
    environment.reset(seed=3)
    results, game = finish(environment), environment.unwrapped.game
    (winner,) = game.winners
    assert results == {
        f"player_{each.seat}": (1 if each.seat == winner else -1, {"score": each.total})
        for each in game.scores()
    }


def test_only_the_agent_to_act_has_a_mask(base_rules):
    environment = env(base_rules, players=3)
    environment.reset(seed=1)
    game = environment.unwrapped.game
    while not game.over:
        for seat, agent in enumerate(environment.agents):
            mask = environment.observe(agent)["action_mask"]
            assert mask.dtype == np.int8
            assert mask.sum() == (len(game.options) if seat == game.seat else 0)
        environment.step(legal(environment)[-1])
    assert not any(environment.observe(agent)["action_mask"].any() for agent in environment.agents)


def test_anothers_secret_choice_does_not_show(long_rules):
    twins = [env(long_rules, players=2) for _ in range(2)]
    for twin, pick in zip(twins, (1, -1), strict=True):
        twin.reset(seed=1)
        game = twin.unwrapped.game
        while game.round < 1:
            twin.step(legal(twin)[pick if (game.prompt, game.seat) == ("How many?", 1) else 0])
    mine, theirs = ([twin.observe(f"player_{seat}") for twin in twins] for seat in (0, 1))
    assert all(np.array_equal(mine[0][part], mine[1][part]) for part in mine[0])
    assert not np.array_equal(theirs[0]["observation"], theirs[1]["observation"])


def test_a_seed_fixes_this_game_and_the_next(base_rules):
    def two_games(seed):
        environment = env(base_rules, players=2)
        environment.reset(seed=seed)
        first = environment.unwrapped.game.save()
        environment.reset()
        return first, environment.unwrapped.game.save()

    first, second = two_games(5)
    assert (first, second) == two_games(np.int64(5))
    assert first == base_rules.new_game(2, seed=5).save() != second
    assert two_games(None) != two_games(None)


def test_an_illegal_action_loses_the_game(base_rules):
    environment = env(base_rules, players=2)
    environment.reset(seed=1)
    environment.step(base_rules.option_ids.index("track"))
    assert legal(environment) == []
    assert finish(environment) == {"player_0": (-1, {}), "player_1": (0, {})}
    environment.reset(seed=1)
    assert legal(environment)


@pytest.mark.parametrize("action", [1, -1, 10**6, None, 1.5, "roll"])
def test_the_bare_environment_refuses_an_illegal_action(base_rules, action):
    environment = BarkAvenueEnv(base_rules, players=2)
    environment.reset(seed=1)
    before = environment.game.save()
    with pytest.raises(IllegalOption):
        environment.step(action)
    assert environment.game.save() == before


def test_the_wrappers_keep_their_checks(base_rules):
    environment = env(base_rules)
    assert str(environment) == "bark_avenue_v0"
    with pytest.raises(AttributeError, match="before reset"):
        environment.last()
    environment.reset(seed=1)
    with pytest.raises(AssertionError, match="in a loop"):
        list(environment.agent_iter(2))
    with pytest.raises(AssertionError, match="not in action space"):
        environment.step(10**6)


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
def test_a_duplicate_plays_on_alike(base_rules, duplicate):
    environment = env(base_rules, players=2)
    environment.reset(seed=1)
    environment.step(legal(environment)[0])
    twin = duplicate(environment)
    assert finish(twin) == finish(environment)


def test_settings(base_rules):
    environment = env(base_rules, players=1, settings={"difficulty": "easy"})
    for options, level in (({"settings": {"difficulty": "expert"}}, "expert"), (None, "easy")):
        environment.reset(options=options)
        assert environment.unwrapped.game.view(0).settings["base:difficulty"] == level


@pytest.mark.parametrize(
    "wrong",
    [
        {"players": 6},
        {"settings": {"difficulty": "hard"}},
        {"render_mode": "rgb"},
        {"rules": "x"},
        {"reward": "tips"},
    ],
)
def test_wrong_arguments_are_refused_at_once(base_rules, wrong):
    with pytest.raises(SetupError, match=next(iter(wrong.get("settings", wrong)))):
        env(**{"rules": base_rules, **wrong})


def test_rendering_shows_the_table_without_secrets(base_rules, capsys):
    shown, printed = (env(base_rules, 3, render_mode=mode) for mode in ("ansi", "human"))
    for environment in (shown, printed):
        environment.reset(seed=1)
    text = shown.render()
    assert "round 0 of 17" in text
    assert "base:goal:" not in text
    assert "seat 0 has goals ?" in text
    assert capsys.readouterr().out == text + "\n\n"


def test_a_game_without_decisions_is_over_at_once(load_text):
    rules = load_text("rule nap { modify game.rounds -= 100\n on game.setup { } }")
    environment = env(rules, players=2)
    environment.reset(seed=1)
    assert set(finish(environment)) == {"player_0", "player_1"}


def test_the_spare_piles_are_observed(load_text):
    rules = load_text("rule r { on round.end { draw(dog_deck, removed) } }")
    environment = env(rules, 2)
    environment.reset(seed=1)
    assert len(finish(environment)) == 2
    assert "core:removed" in environment.unwrapped.tensors.pieces
