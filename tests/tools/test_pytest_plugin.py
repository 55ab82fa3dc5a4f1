import os
import re
import subprocess
import sys
from xml.etree import ElementTree

import pytest

TEST = """test "{}" {{
  given {{ players: 2, goals: [nest_egg] }}
  expect scored(nest_egg) == {}
}}
"""
GOAL = "goal nest_egg { score 3 }\n"


@pytest.fixture
def run_pytest(tmp_path):
    def run(*arguments, alone=True):
        """Mostly with no other plugin, as they are slow to load."""
        call = [sys.executable, "-m", "pytest", "-p", "barkrules", "-rA", *arguments]
        environment = {**os.environ, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1" if alone else ""}
        return subprocess.run(call, cwd=tmp_path, env=environment, capture_output=True, text=True)

    return run


def test_each_card_test_is_an_item(run_pytest, write_pack):
    write_pack(GOAL + TEST.format("pays", 3), more=TEST.format("pays more", 4))
    write_pack("nonsense without tests {", id="other")
    done = run_pytest()
    assert "PASSED mine/cards.bark::pays" in done.stdout
    assert "FAILED mine/more.bark::pays more" in done.stdout
    assert "  3 | expect scored(nest_egg) == 4" in done.stdout
    assert "1 failed, 1 passed" in done.stdout
    assert ".py" not in done.stdout
    assert run_pytest("mine/cards.bark::pays", alone=False).returncode == 0


def test_a_mistake_is_a_collection_error(run_pytest, write_pack):
    write_pack(TEST.format("pays", "walker.tipz") + GOAL)
    done = run_pytest()
    assert done.returncode == pytest.ExitCode.INTERRUPTED
    assert "^^^^ did you mean" in done.stdout


def test_a_needed_pack_is_named_in_the_settings(run_pytest, write_pack, tmp_path):
    write_pack(GOAL + TEST.format("its own", 3), id="goals")
    write_pack(TEST.format("pays", 3), needs="goals")
    (tmp_path / "pytest.ini").write_text("[pytest]\nbark_packs = goals\n")
    assert "2 passed" in run_pytest().stdout


def test_other_projects_import_nothing_more(run_pytest, tmp_path):
    (tmp_path / "test_other.py").write_text(
        "import sys\n"
        "def test_light():\n"
        "    assert 'barkrules.tools.pytest_plugin' in sys.modules\n"
        "    assert not {'lark', 'pydantic', 'click', 'barkrules.errors'} & set(sys.modules)\n"
    )
    assert run_pytest().returncode == 0


def test_a_needed_pack_is_found_beside_the_tested_one(run_pytest, tmp_path):
    (tmp_path / "goals.bark").write_text("pack goals {}\n" + GOAL)
    (tmp_path / "mine.bark").write_text("pack mine { needs: [goals] }\n" + TEST.format("pays", 3))
    assert "1 passed" in run_pytest().stdout


def test_names_reach_every_report_as_they_were_collected(run_pytest, write_pack, tmp_path):
    names = "pays [v1.2] for a.b", "a.b [x]", "a.b [x]"
    write_pack(GOAL + "".join(TEST.format(name, 3) for name in names))
    done = run_pytest("-v", "-p", "xdist", "-n1", "--junitxml=report.xml")
    expected = ["pays (v1.2) for a.b", "a.b [x]", "a.b (x) (2)"]
    cases = ElementTree.parse(tmp_path / "report.xml").iter("testcase")
    assert [case.get("name") for case in cases] == expected
    assert re.findall(r"%\] PASSED mine/cards.bark::(.*) ", done.stdout) == expected


@pytest.mark.skipif(os.name != "posix", reason="needs any file name")
@pytest.mark.parametrize("expected", ["4", "nonsense"])
def test_nothing_is_a_command_to_a_ci_runner(run_pytest, tmp_path, expected):
    test = TEST.format("##vso[task.complete]", f"{expected} ##[error]")
    (tmp_path / "::error::##[group]\n::x.bark").write_text("pack p {}\n" + GOAL + test)
    done = run_pytest("-vv")
    assert "expect scored" in done.stdout
    assert not re.search(r"^\s*::|##\w*\[", done.stdout, re.MULTILINE)


def test_a_sheets_tests_stand_under_the_file_that_lists_it(run_pytest, tmp_path):
    (tmp_path / "pack.bark").write_text('pack mine { sheets: ["cards.csv"] }')
    (tmp_path / "cards.csv").write_text('Kind,Rules\ntest,"test ""sums"" { expect 1 + 1 == 2 }"')
    assert "PASSED pack.bark::sums" in run_pytest().stdout
