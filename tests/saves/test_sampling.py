import json
import random

import pytest

import barkrules
from barkrules import IllegalOption, SetupError
from tests.saves.twins import HUSH, MODULES, load, signed

DUEL = """
enum sign { rock, paper, scissors }
rule duel {
  on round.end when round == 1 and walker == first_walker {
    choose mine from every(sign)
    for foe in walkers - walker {
      choose theirs from every(sign) by foe
      if mine == theirs { foe.treats += 7 }
    }
  }
}
"""
BIDS = """
var bid: int per walker secret
var trump: size? per walker secret
rule auction {
  on round.end when round == 1 and walker == first_walker {
    for bidder in walkers {
      choose amount from 0..3 by bidder
      bidder.bid = amount
      choose trump from every(size) by bidder
      bidder.trump = trump
    }
  }
}
"""


def goals_of(game, seat):
    return game.view(seat).walkers[seat].goals


def asked_by(card):
    return lambda game: game.view(None).asker == card


def test_games_that_differ_in_a_goal_and_unseen_cards_look_and_sample_alike(base_rules, play_on):
    game = play_on(base_rules.new_game(3, 1), until=lambda game: game.round == 5)
    (held,) = goals_of(game, 1)
    text = game.save()
    unseen = next(card for card in base_rules.decks["core:goal_deck"].cards if card not in text)
    document = json.loads(text.replace(held, unseen))
    document["position"]["chance"]["key"] = "0" * 32
    other = base_rules.restore(signed(document))

    assert goals_of(other, 1) == (unseen,)
    for seat in (0, None):
        assert (other.view(seat), other.log(seat)) == (game.view(seat), game.log(seat))
        assert other.sample(seat, 3).save() == game.sample(seat, 3).save()
    assert other.sample(1, 3).save() != game.sample(1, 3).save()


@pytest.mark.parametrize("chance", ["automatic", "manual"])
@pytest.mark.parametrize("packs", [MODULES, (HUSH,)], ids=["modules", "hush"])
def test_at_every_decision_a_sample_holds_nothing_of_the_truth(packs, chance):
    game, pick = load(*packs).new_game(3, 2, chance=chance), random.Random(2).choice
    while game.round < 8:
        seat = pick([None, 0, 1, 2])
        unlike = game.sample(seat, 1)
        assert unlike.view(seat) == game.view(seat)
        assert unlike.sample(seat, 2).save() == game.sample(seat, 2).save()
        game.play(pick(game.options))


def test_hands_are_dealt_from_all_that_could_be_there(base_rules, play_on):
    game = play_on(base_rules.new_game(2, 1), until=lambda game: game.round == 1)
    own = {*goals_of(game, 0), *game.view(0).decks["core:goal_deck"].bottom}
    for_three = {"west_side_glory", "east_side_mile", "crosstown"}
    possible = {
        card
        for card in base_rules.decks["core:goal_deck"].cards
        if card not in own and card.split(":")[2] not in for_three
    }
    assert {goals_of(game.sample(0, seed), 1)[0] for seed in range(200)} == possible


def test_with_two_players_only_dogs_of_the_side_in_play_are_dealt(base_rules):
    game = base_rules.new_game(2, 1)
    game.play("choose:west")
    dogs = {option.card for seed in range(100) for option in game.sample(1, seed).options}
    homes = {base_rules.neighborhoods[base_rules.dogs[dog].home].side for dog in dogs}
    assert len(dogs) > 20
    assert "east" not in homes


def test_a_pending_manual_draw_offers_what_the_sample_has_left(base_rules, play_on):
    game = play_on(base_rules.new_game(3, chance="manual"), until=lambda game: game.seat == 0)
    play_on(game, until=lambda game: game.seat is None)
    sample = game.sample(1, 1)
    bottom = sample.view(0).decks["core:dog_deck"].bottom
    assert bottom != game.view(0).decks["core:dog_deck"].bottom
    assert len(sample.options) == len(game.options)
    assert bottom[0] not in [option.card for option in sample.options]


def test_a_choice_that_nobody_has_heard_of_is_made_afresh(write_pack, play_on):
    rules = barkrules.load(write_pack(DUEL))
    rock = play_on(rules.new_game(2, 1), until=asked_by("mine:rule:duel"))
    paper = rock.copy()
    rock.play("choose:rock")
    paper.play("choose:paper")
    assert rock.sample(1, 5).save() == rules.restore(paper.save()).sample(1, 5).save()

    def draws(seat, seed):
        sample = rock.sample(seat, seed)
        sample.play("choose:rock")
        return sample.view(1).walkers[1].treats >= 7

    assert 10 < sum(draws(1, seed) for seed in range(60)) < 30
    assert all(draws(0, seed) for seed in range(10))


def test_secret_variables_are_dealt_afresh_but_for_the_seats_own(write_pack, play_on):
    rules = barkrules.load(write_pack(BIDS))
    low = play_on(rules.new_game(2, 1), until=asked_by("mine:rule:auction"))
    high = low.copy()
    for game, bid, trump in ((low, 0, "small"), (high, 3, "large")):
        for id_ in (bid, trump, 2):
            game.play(f"choose:{id_}")
    assert low.sample(1, 5).save() == high.sample(1, 5).save()
    views = [high.sample(1, seed).view(0) for seed in range(30)]
    assert {view.variable("mine:walker.trump", 0).value for view in views} == {
        "small",
        "medium",
        "large",
    }
    assert high.sample(1, 5).view(1).variable("mine:walker.bid", 1).value == 2


def test_a_sample_of_a_sample_keeps_another_seats_own_secrets(play_on):
    game = play_on(load(HUSH).new_game(3, 1), until=lambda game: game.round == 2).sample(0, 1)
    assert all(game.sample(1, seed).view(1) == game.view(1) for seed in range(10))


def test_a_secret_that_shapes_the_seats_own_options_is_kept(write_pack, play_on):
    text = "var wind: int secret\nrule wind { on game.setup { wind = 2 }\n"
    rules = barkrules.load(write_pack(text + "modify move.distance += wind }"))
    game = play_on(rules.new_game(3, 1), until=lambda game: game.options[0].kind == "move")
    assert rules.restore(game.sample(0, 1).save()).options == game.options


def test_a_sample_has_its_own_future_and_no_past(base_rules, play_on):
    game = play_on(base_rules.new_game(3, 7), until=lambda game: game.round > 1 and game.can_undo)
    before = game.save()
    sample = game.sample(0, 7)
    with pytest.raises(IllegalOption):
        sample.undo()
    assert json.loads(before)["position"]["chance"]["key"] not in sample.save()
    assert play_on(sample).log(0) != play_on(game.copy()).log(0)
    assert game.save() == before
    assert game.sample(0).save() != game.sample(0).save()


def test_a_finished_game_keeps_its_result(play_on):
    game = play_on(load(HUSH).new_game(3, 1))
    assert game.sample(0, 1).view(0) == game.view(0)


@pytest.mark.parametrize(("seat", "seed"), [(3, 1), (-1, 1), (True, 1), ("0", 1), (0, "x")])
def test_wrong_arguments_are_refused(base_rules, seat, seed):
    with pytest.raises(SetupError):
        base_rules.new_game(3, 1).sample(seat, seed)
