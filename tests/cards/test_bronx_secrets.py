"""What a helper in the Bronx learns of the event deck is its walker's alone."""

import pytest

import barkrules

GREAT_REVIEW_FIRST = "rule stacked { on game.setup { top(great_review) } }"


@pytest.fixture
def game(write_pack, play_on):
    rules = barkrules.load(write_pack(GREAT_REVIEW_FIRST, needs="base, five_boroughs"))
    return play_on(rules.new_game(3, seed=2), until=lambda game: game.round == 2)


def go_to_the_bronx(game):
    game.play("choose:base:review:local")
    game.play("choose:five_boroughs:borough:the_bronx")
    return [option.card for option in game.options]


def sorted_as(game, buried, next_event):
    game = game.copy()
    game.play(f"choose:{buried}")
    game.play(f"choose:{next_event}")
    return game


def test_only_the_peeker_sees_the_order(game):
    first, second, third = go_to_the_bronx(game)
    one, other = sorted_as(game, first, third), sorted_as(game, second, first)
    deck = one.view(2).decks["core:event_deck"]
    assert (deck.top, deck.bottom) == ((third, second), (first,))
    for seat in (0, 1, None):
        assert one.view(seat) == other.view(seat)
        assert one.log(seat) == other.log(seat)


def test_an_earlier_peeker_does_not_learn_what_a_later_one_did(game):
    game = sorted_as(game, *go_to_the_bronx(game)[:2])
    first, second, third = go_to_the_bronx(game)
    one, other = sorted_as(game, first, second), sorted_as(game, third, first)
    assert one.view(2) == other.view(2)
    assert one.log(2) == other.log(2)
