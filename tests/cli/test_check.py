import json
import re
from pathlib import Path

import pytest

import barkrules

SLIP = "event gust {\n  modify move.distanse -= 2\n}\n"
WARNING = barkrules.Diagnostic(
    code="W001", severity="warning", message="odd", path="x", line=1, column=1, end_column=1
)


def test_a_clean_pack(run, pack):
    result = run("check", pack("event gust { modify move.distance -= 2 }"))
    assert (result.exit_code, result.stdout) == (0, "No mistakes found.\n")


def test_a_mistake_shows_its_line(run, pack):
    result = run("check", pack(SLIP))
    assert result.exit_code == 1
    assert result.stdout.splitlines() == [
        f"{Path('mine/cards.bark')}:2:10: error B204: there is no value `move.distanse`",
        "  2 |   modify move.distanse -= 2",
        "    |          ^^^^^^^^^^^^^ did you mean `move.distance`?",
        "Found 1 error.",
    ]


def test_no_color_is_obeyed(run, pack):
    assert "\x1b[" in run("check", pack(SLIP), color=True).stdout
    assert "\x1b[" not in run("check", "mine", color=True, env={"NO_COLOR": "1"}).stdout


@pytest.mark.parametrize("name", ["empty", "missing"])
def test_nothing_to_check_fails(run, name):
    Path("empty").mkdir()
    assert run("check", name).exit_code == 1


def test_only_strict_fails_on_a_warning(run, monkeypatch):
    monkeypatch.setattr("barkrules.check", lambda *packs: [WARNING])
    assert run("check", "x").exit_code == 0
    result = run("check", "x", "--strict")
    assert result.exit_code == 1
    assert result.stdout.endswith("Found 1 warning.\n")


def test_json_is_a_list_of_the_diagnostics(run, pack):
    result = run("check", pack(SLIP), "--format", "json")
    assert result.exit_code == 1
    assert [barkrules.Diagnostic(**each) for each in json.loads(result.stdout)] == barkrules.check(
        "mine"
    )
    assert json.loads(run("check", pack("", "clean"), "--format", "json").stdout) == []


def test_github_and_sarif(run, pack):
    result = run("check", pack(SLIP), "--format", "github")
    assert result.stdout.startswith("::error file=mine/cards.bark,line=2,col=10,endColumn=23,")
    result = run("check", "mine", "--format", "sarif")
    assert [each["ruleId"] for each in json.loads(result.stdout)["runs"][0]["results"]] == ["B204"]
    assert result.exit_code == 1


def test_files_stand_for_their_packs(run, pack):
    pack(SLIP)
    pack("", "other")
    result = run("check", "--files", "mine/pack.bark", "other/cards.bark", "other/pack.bark")
    assert result.stdout == run("check", "mine").stdout


def test_files_find_the_packs_beside_theirs(run, pack):
    pack("event fog {}", "weather")
    Path("winter.bark").write_text("pack winter { needs: [weather] }")
    Path("snow.bark").write_text("pack snow { needs: [winter] }")
    assert run("check", "--files", "snow.bark").exit_code == 0
    assert "`snow` needs `winter`" in run("check", "snow.bark").stdout


def test_files_of_packs_that_exclude_each_other_can_share_a_commit(run, pack):
    for name in "one", "two":
        pack("replace goal crosstown { score 1 }", name)
    assert run("check", "one", "two").exit_code == 1
    assert run("check", "--files", "one/cards.bark", "two/cards.bark").exit_code == 0


def test_the_pre_commit_hook_takes_json_packs_and_passes_over_other_json(run):
    hooks = (Path(__file__).parents[2] / ".pre-commit-hooks.yaml").read_text("utf-8")
    assert re.search(re.findall(r"files: (\S+)", hooks)[0], "mine.json")
    Path("package.json").write_text("{}")
    Path("mine.json").write_text('{"barkrules_pack": 1, "pack": {"id": "mine", "needs": ["x"]}}')
    assert run("check", "--files", "package.json").exit_code == 0
    assert "B013" in run("check", "--files", "package.json", "mine.json").stdout


def test_a_sheet_is_told_to_be_imported(run):
    Path("dogs.csv").write_text("name,home")
    assert "barkrules import" in run("check", "dogs.csv").stdout


def test_a_folder_of_packs_is_told_to_name_each(run, pack):
    pack("", "one")
    pack("", "two")
    assert "give the folder of each" in run("check", ".").stdout


@pytest.mark.parametrize("command", ["check", "test", "fmt", "play"])
def test_a_folder_of_cards_is_not_hidden_by_a_bundled_name(run, command):
    Path("double_dogs").mkdir()
    Path("double_dogs/pack.bark").write_text("pack double_dogs { broken")
    result = run(command, "double_dogs")
    assert result.exit_code == 1
    assert "error B102" in result.output


def test_a_folder_without_cards_does_not_hide_a_bundled_pack(run):
    Path("double_dogs").mkdir()
    Path("double_dogs/board.svg").write_text("<svg/>")
    assert run("check", "double_dogs").exit_code == 0
