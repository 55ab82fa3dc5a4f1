"""Great Review, then a review, a borough and an item, for each walker in turn."""

import pickle

import pytest

import barkrules

ONLY_GREAT_REVIEW = "rule stacked { forbid deck.holds when card is event and card != great_review }"
ITEMS, ROW = "five_boroughs:walker.items", "five_boroughs:item_row"
HELPER, REVIEWS = "five_boroughs:walker.helper", "base:walker.reviews"


def review(slug):
    return f"base:review:{slug}"


def borough(slug):
    return f"five_boroughs:borough:{slug}"


def choose(game, seat, *ids):
    for id in ids:
        game.play(f"choose:{id}", seat=seat)


@pytest.fixture
def game(write_pack, play_on):
    """Three walkers, as the last of them is asked to name a review."""
    rules = barkrules.load(write_pack(ONLY_GREAT_REVIEW, needs="base, five_boroughs"))
    return play_on(rules.new_game(3, seed=1), until=lambda game: game.round == 2)


@pytest.mark.parametrize(
    "duplicate",
    [
        lambda game: game.copy(),
        lambda game: game.rules.restore(game.save()),
        lambda game: pickle.loads(pickle.dumps(game)),
    ],
    ids=["copy", "save", "pickle"],
)
def test_a_twin_made_in_the_middle_goes_its_own_way(game, variable, play_on, duplicate):
    choose(game, 2, review("expert"), borough("queens"))
    choose(game, 1, review("local"), borough("lower_manhattan"))
    first, second, third = variable(game, ROW)
    before = game.view(1)

    twin = duplicate(game)
    choose(twin, 1, first, second)
    choose(twin, 0, review("any_walk"), borough("brooklyn"))
    assert game.view(1) == before
    choose(game, 1, third, first)
    choose(game, 0, review("foster_dog"), borough("lower_manhattan"), second)
    choose(game, 0, game.options[0].card)

    assert [variable(twin, ITEMS, seat) for seat in range(3)] == [(), (first,), ()]
    assert [variable(game, ITEMS, seat) for seat in range(3)] == [(second,), (third,), ()]
    assert variable(twin, HELPER, 0) == borough("brooklyn")
    assert variable(game, HELPER, 0) == borough("lower_manhattan")
    assert [each.view(None).walkers[0].treats for each in (twin, game)] == [1, 0]
    for each in (twin, game):
        view = each.view(None)
        assert (view.round, view.turn, view.event) == (2, 0, None)
        assert [walker.stars for walker in view.walkers] == [1, 1, 1]
        assert variable(each, REVIEWS, 1) == (review("local"),)
        assert variable(each, REVIEWS, 2) == ()
        assert len(variable(each, ROW)) == 3
        assert play_on(each).over


def test_a_borough_choice_can_be_undone_until_an_item_is_drawn(game, variable):
    choose(game, 2, review("expert"), borough("lower_manhattan"))
    game.undo()
    assert variable(game, HELPER, 2) == borough("upper_manhattan")
    assert game.view(None).walkers[2].stars == 0
    choose(game, 2, borough("lower_manhattan"), *variable(game, ROW)[:2])
    assert not game.can_undo
