import pytest

import barkrules
from barkrules.bots import GreedyBot, RandomBot, SearchBot, load_bot, play_out

MINE = """
class First:
    def __init__(self, seed): pass
    def choose(self, seat): return seat.options[0].id

class Seedless:
    def choose(self, seat): return seat.options[0]

def nothing(seed): return None
"""


@pytest.fixture(autouse=True)
def modules(tmp_path, monkeypatch):
    (tmp_path / "loaded_bots.py").write_text(MINE)
    (tmp_path / "broken_bots.py").write_text("def (")
    monkeypatch.syspath_prepend(tmp_path)


def test_the_built_in_names():
    assert [*map(load_bot, ["random", "greedy", "search"])] == [RandomBot, GreedyBot, SearchBot]


def test_a_bot_of_ones_own(base_rules):
    assert play_out(base_rules.new_game(1, 1), [load_bot("loaded_bots:First")(0)]).over


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("Gredy", r"did you mean 'greedy'\? Use random, greedy, search, or module:name"),
        ("", "there is no bot ''"),
        ("no_such_bots:First", "No module named 'no_such_bots'"),
        ("loaded_bots:Last", "no attribute 'Last'"),
        ("bots/mine.py:First", "write module:name"),
        ("broken_bots:First", "SyntaxError"),
        ("loaded_bots:Seedless", "called with a seed"),
        ("loaded_bots:nothing", r"no method `choose\(seat\)`"),
    ],
)
def test_a_wrong_name_says_why(name, message):
    with pytest.raises(barkrules.SetupError, match=message):
        load_bot(name)
