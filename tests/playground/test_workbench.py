"""The playground's Python, without a browser or Node."""

import json

import pytest

import barkrules
from tests.docs.pages import ROOT

CARDS = """
event fog { modify move.distance -= 1 }
dog clover { home: yorkville, size: small, likes: fetch, speed: 4, length: 3, pay: 11 }
goal hoard { score walker.treats }
"""


@pytest.fixture
def ask(module_of_the_site):
    bench = module_of_the_site("workbench").Workbench()
    return lambda request, *values: json.loads(bench.answer(request, json.dumps(values)))


def play_until(ask, done):
    state = ask("table", "state", {})
    while not done(state["view"]):
        options = state["view"]["options"]
        click = {"game": state["game"], "revision": state["view"]["revision"]}
        click |= {"option": options[0]["id"]} if options else {}
        state = ask("table", "play" if options else "bot", click)
    return state


@pytest.mark.parametrize(
    "path", sorted(ROOT.glob("docs/playground/starters/*.bark")), ids=lambda path: path.stem
)
def test_a_starter_is_sound_and_tested(ask, path):
    text = path.read_text(encoding="utf-8")
    assert ask("check", text) == []
    assert {result["passed"] for result in ask("test", text)} == {True}
    assert ask("pictures", text)["pictures"]


@pytest.mark.parametrize("header", ["", "pack mine { }"])
def test_a_mistake_is_on_its_line_with_or_without_a_header(ask, header):
    [found] = ask("check", f"{header}\nevent fog {{\n  modify move.distanse -= 1\n}}")
    assert (found["line"], found["column"], found["suggestion"]) == (3, 10, "move.distance")
    assert found["is_in_text"]
    assert "error" in ask("pictures", f"{header}\nevent {{")


def test_completion_knows_the_place_and_the_designers_own_names(ask):
    text = f'{CARDS}test "t" {{\n  given {{ event: f\n}}'
    ask("check", text)
    names = [each["name"] for each in ask("complete", text, 6, 19)]
    assert "fog" in names
    assert "clover" not in names


@pytest.mark.parametrize(
    ("typed", "word"),
    [
        ("on roll.", "seen"),
        ("forbid anyone space.", "enter"),
        ("on move.end { may ", "perform"),
        ("on move.end { lasting ", "until"),
        ("on move.end { can(photo, waive: ", "place"),
    ],
)
def test_completion_follows_the_form(ask, typed, word):
    text = f"event e {{\n{typed}"
    ask("check", text)
    assert word in [each["name"] for each in ask("complete", text, 2, len(typed) + 1)]


def test_added_and_changed_cards_are_drawn_in_the_order_of_the_text(ask):
    text = f'{CARDS}extend event rainy_day "Downpour" {{ }}\nremove goal tip_jar'
    names = [each["name"] for each in ask("pictures", text)["pictures"]]
    assert names == ["Fog", "Clover", "Hoard", "Downpour"]


@pytest.mark.parametrize(("players", "seed"), [(3, 1), (4, 2), (5, 3)])
def test_the_designers_cards_come_first(ask, players, seed):
    ask("deal", CARDS, players, seed)
    view = ask("table", "state", {})["view"]
    assert "my_cards:dog:clover" in [option["card"] for option in view["options"]]
    assert "my_cards:goal:hoard" in view["walkers"][0]["goals"]
    assert play_until(ask, lambda view: view["round"] == 2)["view"]["event"] == "my_cards:event:fog"


def test_a_fault_tells_the_designer_its_line(ask):
    ask("deal", "\nrule broken { on turn.start { walker.tips = 1 / walker.seat } }", 1, 1)
    [text] = play_until(ask, lambda view: view["round"] == 2)["fault_texts"]
    assert "cards.bark:2" in text


@pytest.mark.parametrize(("header", "id_"), [("", "my_cards"), ("pack mine { }", "mine")])
def test_a_download_is_a_pack(ask, tmp_path, header, id_):
    file = ask("download", f'{header}{CARDS}rule r {{ text: """\npack lunch\n""" }}')
    (tmp_path / file["name"]).write_text(file["text"], encoding="utf-8")
    assert f"{id_}:event:fog" in barkrules.load(tmp_path / f"{id_}.bark").cards
