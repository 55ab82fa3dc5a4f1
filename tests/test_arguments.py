"""Whatever a caller passes, the answer is a result or a `BarkError`."""

import contextlib
from enum import StrEnum
from pathlib import Path

import pytest

import barkrules

ODD = [None, 3, 1.5, True, b"x", [], {}, object(), "a\0.csv", "\ud800.csv", "x" * 5000 + ".csv"]
CALLS = [
    lambda odd: barkrules.load(odd),
    lambda odd: barkrules.check(odd),
    lambda odd: barkrules.run_tests(odd),
    lambda odd: barkrules.play_pack(odd),
    lambda odd: barkrules.format_packs(odd, check=True),
    lambda odd: barkrules.new_pack(odd),
    lambda odd: barkrules.export_pack(odd, "new.csv"),
    lambda odd: barkrules.export_pack("mine.bark", odd),
    lambda odd: barkrules.export_pack("mine.bark", "new.csv", needs=odd),
    lambda odd: barkrules.import_pack(odd, "new"),
    lambda odd: barkrules.import_pack("mine.json", odd),
    lambda odd: barkrules.import_pack("mine.json", "new", needs=odd),
    lambda odd: barkrules.render_pack(odd, "new"),
    lambda odd: barkrules.render_pack("mine.bark", odd),
    lambda odd: barkrules.render_pack("mine.bark", "new", needs=odd),
    lambda odd: barkrules.draw_board(odd),
    lambda odd: barkrules.draw_card(odd, "base:dog:aku"),
    lambda odd: barkrules.draw_view(odd, odd),
    lambda odd: barkrules.simulate(odd),
]


class ArrayInteger:
    def __init__(self, number):
        self.number = number

    def __index__(self):
        return self.number


@pytest.fixture(autouse=True)
def _two_packs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mine.bark").write_text("pack mine {}")
    Path("mine.json").write_text('{"barkrules_pack": 1, "pack": {"id": "mine"}}')


@pytest.mark.parametrize("call", CALLS)
def test_no_other_exception_escapes(call):
    with pytest.raises(barkrules.SetupError):
        call(3)
    for odd in ODD:
        with contextlib.suppress(barkrules.BarkError):
            call(odd)


def test_a_folder_that_cannot_be_written_is_named():
    with pytest.raises(barkrules.BarkError, match=r"mine\.json"):
        barkrules.render_pack("mine.bark", "mine.json")


def test_one_needed_pack_is_not_taken_letter_by_letter():
    with pytest.raises(barkrules.SetupError, match="a list of packs"):
        barkrules.export_pack("mine.bark", "new.csv", needs="double_dogs")


@pytest.mark.parametrize("name", ["five-boroughs", "Five Boroughs"])
def test_a_name_with_another_separator_gets_a_suggestion(name):
    assert barkrules.check(name)[0].suggestion == "five_boroughs"


def test_a_ruleset_refuses_odd_arguments():
    rules = barkrules.load()
    for call in rules.name, rules.most_decisions:
        with pytest.raises(barkrules.SetupError):
            call([])


def test_array_integers_and_text_enums_give_the_same_game():
    rules, one = barkrules.load(), ArrayInteger(1)
    expert = StrEnum("Level", ["expert"]).expert
    game = rules.new_game(one, one, first=ArrayInteger(0), settings={"difficulty": expert})
    assert game.save() == rules.new_game(1, 1, settings={"difficulty": "expert"}).save()
    assert barkrules.play_pack("mine.bark", games=one, seed=one).games == 1
