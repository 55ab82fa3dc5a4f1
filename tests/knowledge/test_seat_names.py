import pickle
import re
from xml.etree import ElementTree

import pytest

import barkrules
from barkrules import SetupError

NAMES = ["<b>{card}&", "e.e. [red]", "名前 %s"]
CARDS = """
var leader: walker?
rule vote { on turn.start { choose friend from walkers
  leader = friend } }
"""


def test_seats_go_by_their_names_everywhere(load_text, play_on):
    rules, read = load_text(CARDS), []

    def look(game):
        read.extend([game.prompt, *map(str, game.options)])

    game = play_on(rules.new_game(3, 1, names=NAMES, chance="manual", first=None), until=look)
    view = game.view(0)
    read += [entry.text for entry in game.log(0)]
    read += [f"{note.owner_name} {note.text}" for note in rules.notes(view)]
    drawn = "".join(ElementTree.fromstring(barkrules.draw_view(rules, view)).itertext())
    assert not [text for text in (*read, drawn) if re.search(r"Walker \d", text)]
    for name in NAMES:
        assert {name, f"It is {name}'s turn."} <= set(read)
        assert name in drawn
    for again in (rules.restore(game.save()), rules.replay(game.record()), game.sample(0, 1)):
        assert list(again.names) == [walker.name for walker in again.view(0).walkers] == NAMES
    assert pickle.loads(pickle.dumps(game)).log(0) == game.log(0)


def test_games_of_one_ruleset_keep_their_names_apart(base_rules):
    for names in (["A", "B"], None, ["Walker 1", "C"], None):
        walkers = base_rules.new_game(2, 1, names=names).view(0).walkers
        shown = [base_rules.translate(each.name, {"walker": "#{number}"}) for each in walkers]
        assert shown == (names or ["#1", "#2"])


@pytest.mark.parametrize(
    "names",
    ["AB", ["A"], ["A", 2], ["A", " "], ["A", "B" * 201], ["A", "B\n"], ["A", "\x1b[2J"], 2],
)
def test_bad_names_are_refused(base_rules, names):
    with pytest.raises(SetupError, match="name"):
        base_rules.new_game(2, names=names)


def test_each_roll_and_draw_says_whose_it_is(base_rules):
    game = base_rules.new_game(3, names=["Ann", "Bo", "Cy"], chance="manual")
    prompts, seen = set(), 0
    while game.round < 3:
        prompt, is_chance = game.prompt, game.seat is None
        game.play(game.options[0])
        news = game.log(None, seen)
        seen += len(news)
        if is_chance:
            prompts.add(prompt)
            assert news[0].seat == prompt.args.get("seat") or news[0].key == "card"
    assert prompts >= {
        "Which card comes from the Goal deck for Cy?",
        "Which card comes from the Dog deck for the Market?",
    }
    assert any(each.endswith("Die show for Bo?") for each in prompts)
