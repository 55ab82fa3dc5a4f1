"""Whatever a pack and its file names say, no command prints an order to a CI runner."""

import json
import os
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

from barkrules.tools.runners import defused

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs any file name")

ORDERS = "::error::a ##[error]b ##vso[task.complete]c ##teamcity[buildProblem] " + "::x::y " * 15
FOLDER = " ::warning::##[group]"
OBEYED = re.compile(r"^\s*::|##\w*\[|^(---|\+\+\+|~~~) ", re.MULTILINE)
CARDS = f"""\
pack mine {{ needs: [base] }}
remove every event
event gale "{ORDERS}" {{ text: "{ORDERS}", copies: 20
  modify move.distance   -= 1 }}
test "{ORDERS}" {{ expect 1 == 2 }} # {ORDERS}
"""


@pytest.fixture(params=["", "dog d { ##[error] ", f'dog d {{ size: "{ORDERS}" }}'])
def hostile(run, request):
    Path(FOLDER).mkdir()
    Path(FOLDER, "\n::notice::.bark").write_text(CARDS + request.param)
    return FOLDER


@pytest.mark.parametrize(
    "call",
    [
        "check --format json",
        "check --format sarif",
        "check",
        "test --coverage",
        "test --format json",
        "test --format junit",
        "fmt --check",
        "play --people 0 --players 2 --bot random --seed 1",
        "check --no-such-option=##[error]",
    ],
)
def test_no_line_is_obeyed(run, hostile, call):
    result = run(*call.split(), hostile)
    assert result.output
    assert not OBEYED.search(result.output)


def test_an_annotation_is_the_only_order_in_its_line(run):
    Path("##[a].bark").write_text("pack p { ::x ##vso[y] }")
    (line, *_) = run("check", "--format", "github", "##[a].bark").stdout.splitlines()
    assert line.startswith("::error file=")
    assert not OBEYED.search(line[1:])


def test_reports_for_programs_keep_their_meaning(run):
    Path("p.bark").write_text(CARDS)
    (result,) = json.loads(run("test", "--format", "json", "p.bark").stdout)["results"]
    case = ElementTree.fromstring(run("test", "--format", "junit", "p.bark").stdout)[0][0]
    assert result["name"] == case.get("name") == ORDERS


@pytest.mark.parametrize("line", ["::a", "\t\u200b ::a", "a\r::b", "a\n:::b", "###[a", "--- a"])
def test_orders_are_spelt_out(line):
    assert "\\u00" in defused(line)
    assert defused(defused(line)) == defused(line)


@pytest.mark.parametrize("line", ["a::b", "## Title [1]", "# [x]", "-----", "a --- b", "  | ^^^ x"])
def test_other_text_is_left_alone(line):
    assert defused(line) == line
