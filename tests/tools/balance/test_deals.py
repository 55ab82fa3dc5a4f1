"""What one game says of each deal."""

import pytest

from barkrules.bots import RandomBot, play_out
from barkrules.knowledge.trace import traces
from barkrules.tools.balance.games import Setup, play

DOG = """
dog rex {{
  home: lincoln_square, size: small, likes: sniff, speed: 4, length: 4, pay: 9
  {}
}}
"""
ONLY_REX = """
rule only_rex { forbid deck.holds when card is dog and card.pay != 9, modify game.rounds = 6 }
"""
IN_ROUND_3 = "on turn.start when round == 3 {{ {} }}"


class Idle(RandomBot):
    def choose(self, seat):
        return seat.options[-1 if seat.view().round else 0]


def test_traces_agree_with_the_log(base_rules):
    game = play_out(base_rules.new_game(3, 1), [RandomBot(seat) for seat in range(3)])
    logs, found = [game.log(seat) for seat in range(3)], traces(game._state)
    for trace in found:
        entry = logs[trace.seat or 0][trace.number]
        assert (trace.key, trace.seat, trace.source) == (entry.key, entry.seat, entry.source)
        if entry.key in ("card", "leash"):
            assert (trace.origin, trace.target) == (entry.origin, entry.target)
        if entry.key in ("card", "leash", "event", "supply") and not entry.hidden:
            assert trace.subject == entry.args.get("card", entry.args.get("supply"))
        if entry.key == "supply":
            assert trace.gain == entry.args["after"] - entry.args["before"]
    wanted = {entry.number for entry in logs[0] if entry.source or entry.key in ("card", "turn")}
    assert wanted <= {trace.number for trace in found}


@pytest.mark.parametrize(
    ("rules", "elsewhere", "gifts", "is_far"),
    [
        ("", "", {}, False),
        (IN_ROUND_3.format("walker.tips += 1"), "", {}, False),
        (IN_ROUND_3.format("lasting { on turn.start { walker.tips += 1 } }"), "", {}, False),
        (IN_ROUND_3.format("for other in walkers { other.tips += 3 }"), "", {1: 6}, False),
        (
            IN_ROUND_3.format("lasting { on anyone track.end { other.coffee = 2 } }"),
            "",
            {1: 3},
            False,
        ),
        (IN_ROUND_3.format("for other in walkers { other.stars += 1 }"), "", {}, True),
        (IN_ROUND_3.format("for walker in walkers { lasting { score 1 } }"), "", {}, True),
        ("", "rule fame { score 5 when rex in first_walker.dogs }", {}, True),
        ("fame: 1", "extend kind dog { fame: int = 0 }", {}, True),
    ],
)
def test_how_far_a_card_reaches_other_walkers(load_text, rules, elsewhere, gifts, is_far):
    """The first seat starts with Rex, the only dog."""
    ruleset = load_text(DOG.format(rules) + ONLY_REX + elsewhere)
    game = play(Setup(ruleset, 2, Idle, 0, {}), 0)
    (deal,) = [deal for deal in game.deals if deal.design == "mine:dog:rex"]
    assert (deal.taker, deal.is_taken, deal.gifts, deal.reaches_far) == (0, True, gifts, is_far)


def test_each_copy_answers_for_its_own_lasting_effect(load_text):
    income = IN_ROUND_3.format("lasting { on turn.start { walker.tips += 1 } }")
    ruleset = load_text(DOG.format(f"copies: 4\n{income}") + ONLY_REX)
    game = play(Setup(ruleset, 2, Idle, 0, {}), 0)
    taken = [deal for deal in game.deals if deal.design == "mine:dog:rex" and deal.is_taken]
    assert [(deal.taker, deal.gifts) for deal in taken] == [(0, {}), (1, {})]


def test_one_of_two_goals_is_taken(base_rules):
    game = play(Setup(base_rules, 3, RandomBot, 0, {}), 0)
    goals = [deal for deal in game.deals if deal.deck == "core:goal_deck"][:6]
    assert [deal.taker for deal in goals] == [0, 0, 1, 1, 2, 2]
    assert sorted(deal.taker for deal in goals if deal.is_taken) == [0, 1, 2]
