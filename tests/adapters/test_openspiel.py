import copy
import pickle
import random

import pytest

from barkrules import IllegalOption, PackError, SaveError, SetupError

pyspiel = pytest.importorskip("pyspiel")

import numpy as np  # noqa: E402
from open_spiel.python import observation, rl_environment  # noqa: E402
from open_spiel.python.algorithms import ismcts, mcts  # noqa: E402

import barkrules.adapters.openspiel  # noqa: E402, F401


def load(*packs, **parameters):
    return pyspiel.load_game("bark_avenue", {"packs": ";".join(map(str, packs)), **parameters})


def states(game, seed=0):
    state, pick = game.new_initial_state(), random.Random(seed).choice
    while not state.is_terminal():
        yield state
        state.apply_action(pick(state.legal_actions()))


def state_at(game, prompt):
    return next(state for state in states(game) if prompt in state.game.prompt)


@pytest.mark.parametrize("players", [1, 2, 5])
def test_conformance(all_packs, players):
    game = load(*all_packs, players=players)
    pyspiel.random_sim_test(game, num_sims=1, serialize=True, verbose=False)


def test_conformance_with_long_choices(long_choice):
    pyspiel.random_sim_test(load(long_choice), num_sims=1, serialize=True, verbose=False)


def test_the_ismcts_bot_finishes_a_game(all_packs):
    game, luck = load(*all_packs), np.random.RandomState(0)
    bot = ismcts.ISMCTSBot(game, mcts.RandomRolloutEvaluator(1, luck), 1.4, 2, random_state=luck)
    bot.set_resampler(lambda state, seat: state.resample_from_infostate(seat, luck.uniform))
    state = game.new_initial_state()
    while not state.is_terminal():
        is_bot = state.current_player() == 0
        state.apply_action(bot.step(state) if is_bot else luck.choice(state.legal_actions()))
    assert sorted(state.returns()) in ([-1, 1], [0, 0])


def test_the_reinforcement_learning_loop_plays_a_game():
    environment = rl_environment.Environment(load())
    environment.seed(0)
    step = environment.reset()
    while not step.last():
        step = environment.step([step.observations["legal_actions"][step.current_player()][-1]])
    assert sum(step.rewards) == 0


def test_a_resampled_state_differs_only_in_others_secrets(all_packs):
    game, sampler = load(*all_packs, players=3), pyspiel.UniformProbabilitySampler(1, 0.0, 1.0)
    differed = 0
    for step, state in enumerate(states(game)):
        seat = step % 3
        twin = state.resample_from_infostate(seat, sampler)
        assert twin.current_player() == state.current_player()
        assert twin.information_state_string(seat) == state.information_state_string(seat)
        assert twin.history() == []
        if seat == state.current_player():
            assert twin.legal_actions() == state.legal_actions()
        differed += str(twin) != str(state)
    assert differed > step / 2


def test_a_resampled_state_keeps_no_memory_of_the_real_secrets():
    state = next(state for state in states(load()) if state.game.round == 2)
    (goal,) = state.game.view(1).walkers[1].goals
    assert goal in state.information_state_string(1)
    assert goal not in state.information_state_string(0)
    twins = [state.resample_from_infostate(0, random.Random(seed).random) for seed in range(5)]
    others = [twin for twin in twins if goal not in twin.observation_string(1)]
    assert others
    assert not any(goal in twin.information_state_string(1) for twin in others)


def test_a_seat_recalls_each_of_its_actions(long_choice):
    for state in states(load(long_choice)):
        if (seat := state.current_player()) >= 0:
            memories = {state.information_state_string(seat)}
            actions = state.legal_actions()[:4]
            memories |= {state.child(each).information_state_string(seat) for each in actions}
            assert len(memories) == 1 + len(actions)


def test_weights_become_probabilities(write_pack):
    pack = write_pack("rule luck { on game.setup { let side = random([east, east, west]) } }")
    game = load(pack)
    state = next(
        each for each in states(game) if len(each.legal_actions()) == 2 and each.is_chance_node()
    )
    odds = {state.action_to_string(action): odds for action, odds in state.chance_outcomes()}
    assert odds == {"choose:east": 2 / 3, "choose:west": 1 / 3}


def test_each_of_many_outcomes_stays_equally_likely(long_choice):
    state = next(each for each in states(load(long_choice)) if len(each.game.options) == 200)
    odds = {
        child.action_to_string(second): first_odds * second_odds
        for first, first_odds in state.chance_outcomes()
        for child in [state.child(first)]
        for second, second_odds in child.chance_outcomes()
    }
    assert odds == {f"choose:{number}": pytest.approx(1 / 200) for number in range(1, 201)}


def serialised(state):
    text = pyspiel.serialize_game_and_state(state.get_game(), state)
    return pyspiel.deserialize_game_and_state(text)[1]


@pytest.mark.parametrize(
    "duplicate",
    [pyspiel.State.clone, copy.deepcopy, serialised, lambda s: pickle.loads(pickle.dumps(s))],
)
def test_a_duplicate_is_equal_and_independent(long_choice, duplicate):
    state = state_at(load(long_choice), "How many?")
    state.apply_action(state.legal_actions()[-1])
    seat = state.current_player()

    def facts(each):
        tensor = each.observation_tensor(seat)
        return str(each), each.history(), each.information_state_string(seat), tensor

    for first_moves in (True, False):
        before, twin = facts(state), duplicate(state)
        assert facts(twin) == before
        mover, state = (state, twin) if first_moves else (twin, state)
        mover.apply_action(mover.legal_actions()[0])
        assert facts(state) == before != facts(mover)


def test_a_game_pickles():
    game = pickle.loads(pickle.dumps(load("double_dogs", players=3)))
    assert str(game) == "bark_avenue(packs=double_dogs,players=3,settings=)"
    assert game.new_initial_state().is_chance_node()


def test_an_illegal_action_changes_nothing():
    state = load().new_initial_state()
    with pytest.raises(IllegalOption, match=r"action 0 \(roll\) is not on offer"):
        state.apply_action(0)
    assert (state.history(), str(state)) == ([], str(load().new_initial_state()))


def test_observers():
    game = load()
    state = next(state for state in states(game) if state.game.round == 2)
    own = observation.make_observation(game)
    own.set_from(state, 1)
    assert own.tensor.tolist() == state.observation_tensor(1)
    assert own.tensor.tolist() == pyspiel.State.observation_tensor(state, 1)
    assert own.dict["seat"].tolist() == [0, 1]
    nobody = pyspiel.PrivateInfoType.NONE
    kind = pyspiel.IIGObservationType(perfect_recall=True, private_info=nobody)
    public = observation.make_observation(game, kind)
    assert public.string_from(state, 0) == public.string_from(state, 1)
    assert state.game.view(0).walkers[0].goals[0] not in public.string_from(state, 0)
    with pytest.raises(SetupError, match="sees the table"):
        game.make_py_observer(pyspiel.IIGObservationType(perfect_recall=False, public_info=False))


@pytest.mark.parametrize(
    ("name", "typed"),
    [("a,b=c (née 100%)", "a,b=c (née 100%)"), ("2027", "2027"), ("a;b", "a%3Bb")],
)
def test_any_path_survives_the_game_string(write_pack, tmp_path, monkeypatch, name, typed):
    write_pack("event lull {}").rename(tmp_path / name)
    monkeypatch.chdir(tmp_path)
    game = load(typed)
    again = pyspiel.load_game(str(game))
    assert "mine:event:lull" in again.rules.cards
    assert str(again) == str(game)


def test_packs_are_compiled_again_only_after_a_change(write_pack):
    pack = write_pack("event lull {}")
    first = load(pack)
    saved = pickle.dumps(first.new_initial_state())
    assert load(pack, players=4).rules is first.rules
    write_pack("event gale {}")
    assert "mine:event:gale" in load(pack).rules.cards
    with pytest.raises(SaveError, match="mine"):
        pickle.loads(saved)
    write_pack("event gale {}", more="event {")
    with pytest.raises(PackError):
        load(pack)


def test_settings(write_pack):
    pack = write_pack("setting level: int = 2 { min: -9, max: 9 }\nsetting wet: bool = true")
    game = load(pack, players=1, settings="difficulty = expert; mine:level:-3;wet:false;")
    settings = pyspiel.load_game(str(game)).new_initial_state().game.view(0).settings
    assert settings == {"base:difficulty": "expert", "mine:level": -3, "mine:wet": False}


@pytest.mark.parametrize(
    ("game_string", "error", "message"),
    [
        ("bark_avenue(players=6)", SetupError, "players must be one of 1, 2, 3, 4, 5"),
        ("bark_avenue(settings=expert)", SetupError, "name:value"),
        ("bark_avenue(settings=difficulty:hard)", SetupError, "'easy', 'normal', 'expert'"),
        ("bark_avenue(packs=double_dog)", PackError, "double_dogs"),
    ],
)
def test_wrong_parameters(game_string, error, message):
    with pytest.raises(error, match=message):
        pyspiel.load_game(game_string)


def test_the_longest_game_fits_the_stated_length():
    # 200 rounds of five turns, each of 1,000 decisions in three steps.
    assert load(players=5).max_game_length() >= 200 * 5 * 1000 * 3


def test_the_score_can_be_the_return():
    game = pyspiel.load_game(str(load(players=5, reward="score")))
    state, pick = game.new_initial_state(), random.Random(1).choice
    while not state.is_terminal():
        assert state.returns() == [0] * 5
        state.apply_action(pick(state.legal_actions()))
    assert state.returns() == [each.total for each in state.game.scores()] != [0] * 5
    assert game.get_type().utility == pyspiel.GameType.Utility.GENERAL_SUM
