import os
import random
from pathlib import Path

import pytest

from barkrules.diagnostics import Findings
from barkrules.packs.digest import shape
from barkrules.syntax.lexer import tokenize
from barkrules.syntax.parser import parse
from barkrules.syntax.printer import show
from barkrules.tools.formatter import format_packs, format_text

ROOT = Path(__file__).parents[2]
EVERY_FORM = (ROOT / "tests/language/every_form.txt").read_text("utf-8")
MESSY, TIDY = "dog  a{pay :1}", "dog a { pay: 1 }\n"

LAYOUTS = [
    ("", ""),
    ("\n\n# a  \n\n\n\n#b", "# a\n\n#b\n"),
    (MESSY, TIDY),
    ("dog a{},dog b{,x:1,,y:2,}", "dog a { }\ndog b { x: 1, y: 2 }\n"),
    (
        "dog a\n{ x: 1,\n\n\n\ty: 2,\n\n}\nvar b:int?",
        "dog a {\n  x: 1\n\n  y: 2\n}\n\nvar b: int?\n",
    ),
    ("dog a {#b\n#c\nx: 1,#d\n   #e\n}#f", "dog a {  #b\n  #c\n  x: 1  #d\n  #e\n}  #f\n"),
    (
        "def f( a:[ b ] )=- a . b--1*f ( 1 .. 2,[ -3 ] )",
        "def f(a: [b]) = -a.b - -1 * f(1..2, [-3])\n",
    ),
    ("rule r {score-(1) when not(a)}", "rule r { score -(1) when not (a) }\n"),
    ("dog a {\nx: [\n1,\n      2,\n]\n}", "dog a {\n  x: [\n    1,\n    2,\n  ]\n}\n"),
    (
        "rule r {\non a.b\nwhen c\n{\nif d {\nf()\n}\nelse { g() }\n}}",
        "rule r {\n  on a.b\n    when c {\n    if d {\n      f()\n    } else { g() }\n  }\n}\n",
    ),
    ("def f() {\nif a { }\n   else { }\n}", "def f() {\n  if a { }\n  else { }\n}\n"),
    ('a b {\np: """\n#x\n\n  y\n"""}', 'a b {\n  p: """\n    #x\n\n      y\n  """\n}\n'),
    ("\ufeffdog a {\r\npay: 1 }", "dog a {\r\n  pay: 1\r\n}\r\n"),
]


@pytest.mark.parametrize(("text", "expected"), LAYOUTS)
def test_layouts(text, expected):
    assert format_text(text) == expected
    assert format_text(expected) == expected


def test_the_example_pack_is_already_formatted():
    assert format_packs(ROOT / "docs/examples/snow_day", check=True) == ([], [])


def test_printed_trees_are_already_formatted():
    for declaration in parse(EVERY_FORM, "", Findings()).declarations:
        assert format_text(show(declaration) + "  ") == show(declaration) + "\n"


A, B, C = "a" * 30, "b" * 30, "c" * 40
WRAPPED = [
    f"dog a {{\n  {A}: 1, {B}: 2\n  {C}: 3\n}}\n",
    f"rule r {{\n  forbid {A}\n    when {B} or {C}\n}}\n",
    f"def f() = {A} and {B}\n  or {C} and x\n",
    f"def f() = {A} + {B} -\n  {C} * -x\n",
    f"def f() = {A} if {B}\n  else {C}\n",
    f"def f() = [\n  {A}, {B},\n  {C}\n]\n",
    f"def f() = count(\n  x in {A} where {B}.{A[:20]}\n) > 1\n",
    f'def f() {{\n  choose x from {A} where {B}\n    "{C}"\n}}\n',
    f'def f() {{\n  may f({A}) "{B}" {{\n    {C}()\n  }} else {{\n    g()\n  }}\n}}\n',
]


@pytest.mark.parametrize("expected", WRAPPED)
def test_a_long_line_is_broken_at_its_loosest_joint(expected):
    one_line = " ".join(expected.replace(": 2\n", ": 2,").split())
    assert format_text(one_line) == expected
    assert format_text(expected) == expected


@pytest.mark.parametrize(
    "text",
    [
        f'dog a {{\n  text: "{"word " * 30}"\n}}\n',
        f"dog a {{ pay: 1 }}  # {'word, ' * 30}end\n",
        f'board a {{\n  map: """\n    {"a + b, " * 30}c\n  """\n}}\n',
        f"def f() = {'a' * 86} + 1\n",
    ],
    ids=["text", "comment", "picture", "100 columns"],
)
def test_what_fits_or_cannot_be_broken_stays(text):
    assert format_text(text + " ") == text


@pytest.mark.parametrize("width", [1, 20, 45])
def test_every_break_keeps_the_meaning_and_comments_and_settles(monkeypatch, width):
    monkeypatch.setattr("barkrules.tools.wrapping.WIDTH", width)
    files = sorted(ROOT.glob("cards/five_boroughs/*.bark"))
    for text in (EVERY_FORM, *(path.read_text("utf-8") for path in files)):
        formatted = format_text(text)
        trees = [shape(parse(each, "", Findings()).declarations) for each in (text, formatted)]
        assert trees[0] == trees[1]
        assert comments(formatted) == comments(text)
        assert format_text(formatted + " ") == formatted


def comments(text):
    return [token.text for token in tokenize(text, "") if token.kind == "COMMENT"]


def test_any_layout_keeps_its_meaning_and_comments_and_settles():
    chance = random.Random(3)
    tokens = tokenize(EVERY_FORM, "")
    parsed = 0
    for _ in range(60):
        pieces = [token.text + " " * (token.kind != "COMMENT") for token in tokens]
        breaks = [i for i, token in enumerate(tokens) if token.text in ("\n", "{", "}", "(", ",")]
        for place in chance.sample(breaks, 6):
            gap = chance.choice(("\n", "\n\n\n", f"# {place}\n", f"\n# {place}\n\n", "\t"))
            pieces[place] = chance.choice((pieces[place] + gap, gap + pieces[place]))
        text, findings = "".join(pieces), Findings()
        tree = shape(parse(text, "", findings).declarations)
        if not findings.failed:
            parsed += 1
            formatted = format_text(text)
            assert " \n" not in formatted
            assert shape(parse(formatted, "", findings).declarations) == tree
            assert comments(formatted) == [comment.rstrip() for comment in comments(text)]
            assert format_text(formatted) == formatted
    assert parsed > 15


@pytest.fixture
def messy(tmp_path):
    path = tmp_path / "dogs.bark"
    path.write_text(MESSY)
    return path


def test_files_are_rewritten_unless_checking(messy):
    messy.chmod(0o664)
    mode = messy.stat().st_mode
    assert format_packs(messy.parent, check=True) == ([messy], [])
    assert messy.read_text() == MESSY
    assert format_packs(messy.parent, messy) == ([messy], [])
    assert (messy.read_text(), messy.stat().st_mode) == (TIDY, mode)
    assert format_packs(messy) == ([], [])


def test_a_file_that_does_not_parse_is_left_alone(messy):
    broken = messy.with_name("broken.bark")
    broken.write_text("dog  b {")
    changed, found = format_packs(messy.parent)
    assert (changed, [(d.code, d.path) for d in found]) == ([messy], [("B102", str(broken))])
    assert broken.read_text() == format_text("dog  b {") == "dog  b {"


def test_a_layout_that_would_change_the_meaning_is_refused(messy):
    text = "rule r {\nscore 1,\nwhen { }\n}"
    messy.write_text(text)
    assert [d.code for d in format_packs(messy).diagnostics] == ["B007"]
    assert messy.read_text() == text


def test_a_failed_write_loses_nothing(messy, monkeypatch):
    def disk_full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", disk_full)
    changed, (found,) = format_packs(messy)
    assert (changed, found.code) == ([], "B007")
    assert (list(messy.parent.iterdir()), messy.read_text()) == ([messy], MESSY)


@pytest.mark.skipif(os.name != "posix", reason="needs links")
def test_a_link_stays_a_link(messy):
    link = messy.with_name("link.bark")
    link.symlink_to(messy)
    format_packs(link)
    assert (link.is_symlink(), messy.read_text()) == (True, TIDY)


def test_the_bundled_and_example_packs_are_formatted():
    assert format_packs(ROOT / "cards", ROOT / "docs" / "examples", check=True) == ([], [])


def test_a_do_of_several_lines_starts_its_own():
    text = "action a { once: game, do {\n f()\n} }\n"
    assert format_text(text) == "action a {\n  once: game\n  do {\n    f()\n  }\n}\n"
