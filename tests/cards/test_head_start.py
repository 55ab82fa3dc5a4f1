"""The rivals' bonus of Kings and Queens (K214) comes once, with any module."""

import pytest

import barkrules


@pytest.mark.parametrize(
    ("modules", "dollars"),
    [(("double_dogs",), 18), (("double_dogs", "five_boroughs", "concrete_jungle"), 18)],
)
def test_rivals_start_with_it_on_normal(modules, dollars, play_on):
    game = play_on(barkrules.load(*modules).new_game(1, 1), until=lambda game: game.round == 1)
    view = game.view(0)
    rivals = view.variable("base:rivals").value
    assert [view.variable("base:rival.dollars", each).value for each in rivals] == [dollars] * 2
