"""What the greedy bot works out for itself. The expected values are those that the cards print."""

from itertools import pairwise

import pytest

from barkrules.bots import GreedyBot, Seat, play_out
from barkrules.bots.practice import experience_of

PLAIN = "home: great_lawn, size: small, likes: sniff, speed: 4, length: 3, pay: 2"


def played(rules, players, seed):
    return play_out(rules.new_game(players, seed), [GreedyBot(seat) for seat in range(players)])


@pytest.mark.parametrize(
    ("goal", "rate", "values", "wants_sets"),
    [
        ("strong_grip", 4, {"large"}, False),
        ("west_side_glory", 4, {"west"}, False),
        ("crosstown", 8, {"west", "east"}, True),
        ("one_size_fits_all", 10, {"small", "medium", "large"}, True),
        ("no_handouts", 0, set(), False),
        ("just_in_time", 0, set(), False),
    ],
)
def test_it_finds_out_what_a_goal_counts(base_rules, goal, rate, values, wants_sets):
    found = experience_of(base_rules, 4).goal(f"base:goal:{goal}")
    assert (found.rate, {value for _, value in found.traits}) == (rate, values)
    assert found.wants_sets == wants_sets


def test_it_works_towards_an_unknown_goal(load_text):
    def share_of_short_walks(length):
        rules = load_text(f"""
            remove every goal
            goal keen {{
              copies: 9
              score 15 * count(dog in walker.delivered where dog.length == {length})
            }}
        """)
        walkers = [each for seed in range(4) for each in played(rules, 3, seed).view(None).walkers]
        lengths = [walk.length for walker in walkers for walk in walker.finished]
        return lengths.count(3) / len(lengths)

    assert share_of_short_walks(3) > share_of_short_walks(5) + 0.25


def test_it_keeps_the_easy_review_for_later(base_rules):
    choices = 0
    for seed in range(3):
        game, bots = base_rules.new_game(4, seed), [GreedyBot(seat) for seat in range(4)]
        while not game.over:
            option = bots[game.seat].choose(Seat.deciding(game))
            names = {each.card.rpartition(":")[2] for each in game.options if each.card}
            if "any_walk" in names and names - {"any_walk", "foster_dog"}:
                choices += 1
                assert option.card != "base:review:any_walk"
            game.play(option)
    assert choices >= 5


def test_it_does_not_spoil_a_goal_for_a_review(load_text):
    rules = load_text("""
        remove every goal
        goal proud { copies: 9, score 40 when any_walk not in walker.achieved }
        remove event great_review
    """)
    assert [score.lines.get("Proud") for score in played(rules, 3, 1).scores()] == [40] * 3


def test_it_never_sips_coffee_to_buy_coffee(base_rules):
    sips = 0
    for seed in range(6):
        log = played(base_rules, 4, seed).log(None)
        deeds = [
            e.args.get("action") for e in log if e.key in ("take", "turn", "leash", "drop_off")
        ]
        sips += deeds.count("base:rule:coffee/sip")
        assert ("base:rule:coffee/sip", "base:action:coffee_shop") not in pairwise(deeds)
    assert sips >= 10


@pytest.mark.parametrize(
    ("rule", "least", "most"),
    [
        ("on action.pick_up { walker.tips += 10 }", 20, 20),
        ("on action.drop_off { walker.tips += 10 }", 20, 20),
        ("modify dog.pay += 7", 7, 7),
        ("score -30", -30, -30),
        ("on turn.start { walker.tips += 1 }", 6, 12),
        ("modify action.count += 1", 4, 12),
        ("on turn.start { walker.tips = 1 / (round - round) }", 0, 0),
    ],
)
def test_it_finds_out_what_a_dogs_rules_bring(load_text, rule, least, most):
    experience = experience_of(load_text(f"dog rex {{ {PLAIN}\n {rule} }}"), 3)
    assert least <= experience.perk(experience.town.dogs["mine:dog:rex"]) <= most


def test_it_does_not_wait_for_dogs_that_are_withheld(load_text):
    rules = load_text("rule snobs { forbid dog.available when dog.pay > 13 }")
    assert all(len(walker.finished) >= 3 for walker in played(rules, 3, 1).view(None).walkers)
