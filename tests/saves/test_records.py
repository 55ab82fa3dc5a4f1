import json
import random
from contextlib import suppress

import jsonschema
import pytest

import barkrules
from barkrules import BarkError, IllegalOption, Replay, SaveError, SetupError
from tests.saves.test_format_1 import opened
from tests.saves.test_mutations import ODD, places
from tests.saves.twins import MODULES, load, signed

NEW_CARDS = """
dog rex { home: yorkville, size: small, likes: sniff, speed: 4, length: 2, copies: 9 }
event calm { copies: 5 }
goal easy { score 1 }
"""


def told(game):
    return [entry.text for entry in game.log(0)]


@pytest.fixture(scope="module")
def finished(base_rules, play_on):
    return play_on(base_rules.new_game(3, 1))


@pytest.mark.parametrize("chance", ["automatic", "manual"])
def test_every_position_comes_back(chance):
    rules, pick = load("five_boroughs"), random.Random(2).choice
    game = rules.new_game(2, 2, chance=chance, first=None)
    saves, options = [game.save()], []
    while game.round < 5:
        options.append(pick(game.options))
        game.play(options[-1])
        saves.append(game.save())
    replay = Replay(rules, game.record())
    assert (replay.length, replay.game.save()) == (len(options), saves[0])
    for option, save in zip(options, saves[1:], strict=True):
        assert (replay.step(), replay.game.save()) == (option, save)
    with pytest.raises(IllegalOption, match="no more"):
        replay.step()
    assert rules.replay(game.record(), 7).save() == replay.seek(7).save() == saves[7]


def test_a_record_of_five_players_is_small_and_follows_its_schema(play_on):
    record = play_on(load(*MODULES).new_game(5, 1)).record()
    assert len(record.encode()) < 20_000
    jsonschema.validate(json.loads(record), barkrules.json_schemas()["record"])


def test_settings_are_recorded(base_rules, play_on):
    game = play_on(base_rules.new_game(1, 1, settings={"difficulty": "expert"}))
    assert base_rules.replay(game.record()).save() == game.save()


def test_an_undone_decision_is_left_out(base_rules, play_on):
    game = play_on(base_rules.new_game(3, 1), until=lambda game: game.round > 1 and game.can_undo)
    game = base_rules.restore(game.save())
    before = base_rules.replay(game.record(), game.revision - 1).record()
    game.undo()
    assert game.record() == before


@pytest.mark.parametrize("chance", ["automatic", "manual"])
def test_it_replays_after_cards_are_added(base_rules, load_text, play_on, chance):
    bigger = load_text(NEW_CARDS)
    for seed in range(3):
        game = play_on(base_rules.new_game(5, seed, chance=chance), seed=seed)
        assert told(bigger.replay(game.record())) == told(game)


def test_it_goes_on_across_an_update(base_rules, load_text, play_on):
    bigger = load_text(NEW_CARDS)
    game = play_on(base_rules.new_game(3, 1), until=lambda game: game.round == 8)
    game = play_on(bigger.restore(game.save(), accept_changes=True))
    assert bigger.replay(game.record()).view(0) == game.view(0)


def test_a_replayed_game_rolls_back_to_the_recorded_chance(base_rules, load_text, play_on):
    game = play_on(base_rules.new_game(3, 1), until=lambda game: game.round > 4 and game.can_undo)
    replayed = load_text(NEW_CARDS).replay(game.record())
    game.undo()
    replayed.undo()
    assert told(replayed) == told(game)


def test_where_it_no_longer_fits_the_decision_is_named(finished, load_text):
    slow = load_text("rule slow { modify move.distance = 0 when round >= 3 }")
    replay = Replay(slow, finished.record())
    with pytest.raises(SaveError) as raised:
        replay.seek(replay.length)
    assert f"does not fit these packs at decision {replay.decisions + 1} (" in str(raised.value)
    assert replay.game.round == 2


def test_a_card_that_was_drawn_must_still_be_in_its_deck(finished, load_text):
    dog = finished.rules.replay(finished.record(), 9).view(0).market[0].rpartition(":")[2]
    with pytest.raises(SaveError, match=f"at decision .*{dog}"):
        load_text(f"remove dog {dog}").replay(finished.record())


@pytest.mark.parametrize("name", ["mid_move", "manual_chance", "nested_choice"])
def test_a_game_from_format_1_records_from_there_on(name, play_on):
    game = opened(name)
    rules, start = game.rules, game.view(0)
    game = play_on(rules.restore(play_on(game, until=lambda g: g.round > start.round).save()))
    assert rules.replay(game.record(), 0).view(0).walkers == start.walkers
    assert rules.replay(game.record()).log(0) == game.log(0)


def test_an_undo_to_before_the_record_moves_its_start(play_on):
    game = opened("mid_move")
    game.undo()
    assert game.rules.replay(play_on(game).record()).log(0) == game.log(0)


def test_playing_on_in_a_replay_does_not_disturb_it(finished):
    replay = Replay(finished.rules, finished.record())
    replay.seek(30).play(replay.game.options[-1])
    replay.step()
    assert replay.game.save() == finished.rules.replay(finished.record(), 31).save()


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda text: "", "the record is empty"),
        (lambda text: None, "a record is text or bytes"),
        (lambda text: '{"moves": []}', "not a barkrules record"),
        (lambda text: text[:-1], "the record is cut off"),
        (lambda text: text.replace('"players":3', '"players":2'), "checksum"),
        (lambda text: text.replace('"format":1', '"format":2'), "from a newer"),
        (lambda text: text.ljust(64 * 2**20 + 1), "the record is too large"),
    ],
)
def test_a_bad_record_says_what_is_wrong(finished, spoil, message):
    with pytest.raises(SaveError, match=message):
        finished.rules.replay(spoil(finished.record()))


def test_other_mistakes_are_explained(base_rules, finished):
    with pytest.raises(SaveError, match="it is a record, which `replay` opens"):
        base_rules.restore(finished.record())
    with pytest.raises(SaveError, match="the pack 'double_dogs' is missing"):
        base_rules.replay(load("double_dogs").new_game(2, 1).record())
    for decisions in (-1, finished.revision + 1, "3", True):
        with pytest.raises(SetupError, match=f"from 0 to {finished.revision}"):
            base_rules.replay(finished.record(), decisions)


def test_an_edited_record_gives_a_game_or_one_of_our_errors(base_rules, play_on):
    luck, replayed = random.Random(0), 0
    record = play_on(base_rules.new_game(2, 1), until=lambda game: game.round == 3).record()
    for _ in range(400):
        document = json.loads(record)
        node, key = luck.choice(list(places(document)))
        node[key] = luck.choice([*ODD, luck.randrange(40), "disable x", [1, [2, 3]], [[1]]])
        with suppress(BarkError):
            base_rules.replay(signed(document)).save()
            replayed += 1
    assert 0 < replayed < 400
