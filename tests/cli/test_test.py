import json
import shlex
from pathlib import Path
from xml.etree import ElementTree

CARDS = """\
goal nest_egg { score 3 }
goal unused { score 1 }
test "it pays" {
  given { players: 2, goals: [nest_egg] }
  expect scored(nest_egg) == 3
}
test "<b>Zoë</b> & \x1b[31m" {
  given { players: 2, goals: [nest_egg] }
  expect scored(nest_egg) == 4
}
"""
FAULTY = CARDS + "rule greed { on round.start { for w in walkers { w.tips += 999999999 } } }\n"


def test_a_failure_shows_its_line_and_both_sides(run, pack):
    result = run("test", pack(CARDS))
    heading, place, source, *message, _, summary = result.stdout.splitlines()
    assert result.exit_code == 1
    assert heading == r"FAILED <b>Zoë</b> & \x1b[31m"
    assert place == f"{Path('mine/cards.bark')}:9"
    assert source == "  9 | expect scored(nest_egg) == 4"
    assert "3" in "".join(message)
    assert summary == "1 of 2 tests failed."


def test_a_filter_and_coverage(run, pack):
    result = run("test", pack(CARDS), "-k", "PAYS", "--coverage")
    passed, missed, summary = result.stdout.splitlines()
    assert (result.exit_code, passed, summary) == (0, "1 test passed.", "1 of 2 rules ran.")
    assert missed.startswith(f"{Path('mine/cards.bark')}:2: Unused:")


def test_it_fails_when_no_test_ran(run, pack):
    assert run("test", pack(CARDS), "--match", "nothing").exit_code == 1
    pack("", "bare")
    for form in "text", "json", "junit":
        assert run("test", "bare", "--play", "1", "--format", form).exit_code == 1
    assert "<failure" in run("test", "bare", "--format", "junit").stdout


def test_json(run, pack):
    report = json.loads(run("test", pack(CARDS), "--format", "json", "--play", "2").stdout)
    assert [result["passed"] for result in report["results"]] == [True, False]
    assert (report["outcome"], report["play"]["games"]) == ("failed", 2)


def test_junit(run, pack):
    (suite,) = ElementTree.fromstring(run("test", pack(CARDS), "--format", "junit").stdout)
    assert suite.attrib == {"name": "mine", "tests": "2", "failures": "1", "errors": "0"}
    assert [case.get("name") for case in suite] == ["it pays", r"<b>Zoë</b> & \x1b[31m"]
    assert "expect scored(nest_egg) == 4" in suite[1].find("failure").text


def test_a_mistake_still_gives_a_report(run, pack):
    result = run("test", pack("goal x { score walker.tipz }"), "--format", "json")
    assert result.exit_code == 1
    assert json.loads(result.stdout)["diagnostics"][0]["suggestion"].endswith("tips")
    assert "tipz" in result.stderr
    report = ElementTree.fromstring(run("test", "mine", "--format", "junit").stdout)
    assert "tipz" in report.find(".//failure").get("message")


def test_a_fault_in_a_random_game_says_how_to_see_it_again(run, pack):
    call = "test", pack(FAULTY), "-k", "pays", "--play", "3", "--seed", "5"
    result = run(*call)
    assert result.exit_code == 1
    assert "11 | rule greed" in result.stdout
    again = result.stdout.partition("To see it again: barkrules ")[2].splitlines()[0]
    assert "11 | rule greed" in run(*shlex.split(again)).stdout
    assert json.loads(run(*call, "--format", "json").stdout)["outcome"] == "failed"
    assert "rule greed" in run(*call, "--format", "junit").stdout


def test_one_pack_without_tests_fails_the_run(run, pack):
    call = "test", pack(CARDS), pack("", "bare"), "-k", "pays"
    result = run(*call)
    assert (result.exit_code, "no tests in bare" in result.stdout) == (1, True)
    report = json.loads(run(*call, "--format", "json").stdout)
    assert (report["outcome"], report["untested"]) == ("no tests", ["bare"])
    suites = ElementTree.fromstring(run(*call, "--format", "junit").stdout)
    assert suites.find("testsuite[@name='bare']").get("failures") == "1"


def test_a_pack_that_another_needs_may_have_no_tests(run, pack):
    pack("", "bare")
    Path("mine.bark").write_text('pack mine { needs: [bare] }\ntest "t" { expect round == 1 }')
    assert run("test", "mine.bark", "bare").exit_code == 0


def test_a_test_that_expects_nothing_fails(run, pack):
    result = run("test", pack('test "a" {}\ntest "b" { given { tips: 1 }, stay() }'))
    assert (result.exit_code, result.stdout.count("has no `expect`")) == (1, 2)
