"""Text that the compiler writes in a special way means what the language says."""

import pytest

FACTS = [
    "min(round + 4, 3) == 3 and min(round, 3) == 1",
    "max(round + 4, 3) == 5 and max(round - 5, -2) == -2",
    "min(max(round + 6, 2), 9) + min(round, 0) == 7",
    "aku in market and nico not in market and killian not in market",
    "first(dog_deck.discards) not in market",
    "count(a in [1, 2, 3] where any(b in [2, 3, 4] where b == a)) == 2",
    "count(a in [1, 2] where any(b in 1..0 where b == a)) == 0",
    "sum(a for a in 1..4 where any(b in 1..a where any(c in 1..b where c == 3))) == 7",
    "all(a in [1, 2] where any(b in [1, 2] where b == a))",
    "not all(a in [1, 3] where any(b in [1, 2] where b == a))",
    "not any(a in [5, 6] where any(b in [1, 2] where b == a))",
]


def test_expressions(card_tests):
    given = "given { market: [aku, cricket], walking: [nico] }"
    tests = (f'test "{n}" {{ {given}\nexpect {fact} }}' for n, fact in enumerate(FACTS))
    assert card_tests("\n".join(tests)) == []


def asked(load_text, play_on, body, declarations=""):
    """A game in which `body` has begun, after the first Move."""
    rules = load_text(f"rule ask {{ on move.end {{\n{body}\n}} }}\n{declarations}")
    return play_on(rules.new_game(2, 1), until=lambda game: game.view(0).asker == "mine:rule:ask")


@pytest.mark.parametrize(
    "items",
    [
        "[1, 2, 1]",
        "[n % 2 + 1 for n in 2..7]",
        "[n in [1, 1, 2, 3] where n < 3]",
        "[1, 2, 2, 3] - 3",
        "first([1, 1, 2, 3], 3)",
        "reversed([2, 1, 1])",
        "(1..2) + (1..2)",
    ],
)
def test_a_repeated_candidate_is_offered_once(load_text, play_on, items):
    game = asked(load_text, play_on, f"choose amount from {items}")
    assert [option.value for option in game.options] == [1, 2]


def test_a_choice_at_the_deepest_nesting_pauses_and_resumes(load_text, play_on):
    opening = "".join(f"choose n{n} from [1]\nif n{n} > 0 {{\n" for n in range(58))
    body = opening + "choose last from [4, 7]\nwalker.tips += last + n0\n" + "}\n" * 58
    game = asked(load_text, play_on, body)
    game = game.rules.restore(game.save())
    game.play("choose:7")
    assert game.view(0).walkers[0].tips == 8


def test_a_block_that_ends_in_its_only_pause_is_saved_and_can_be_switched_off(load_text, play_on):
    pick = "def pick(least: int) { choose more from 1..2, walker.tips += least + more }"
    game = asked(load_text, play_on, "let least = round + 2, pick(least)", pick)
    twin = game.rules.restore(game.save())
    twin.play("choose:2")
    assert twin.view(0).walkers[0].tips == 5
    game.disable("mine:rule:ask#1")
    assert all(option.kind != "choose" for option in game.options)
    assert game.view(0).walkers[0].tips == 0


@pytest.mark.parametrize(("last", "is_open"), [(0, False), (1, True)])
def test_an_offer_that_opens_with_a_range_needs_a_number_in_it(load_text, play_on, last, is_open):
    rules = load_text(f"rule bet {{ offer bet {{ do {{ choose stake from round..{last} }} }} }}")
    game = play_on(rules.new_game(2, 1), until=lambda game: game.round == 1)
    game.play(game.options[0])
    assert any("bet" in option.id for option in game.options) is is_open
