import random
import re
from pathlib import Path

import pytest

import barkrules.syntax
from barkrules.diagnostics import Findings
from barkrules.packs.digest import shape
from barkrules.syntax.lexer import tokenize
from barkrules.syntax.parser import MOST_MISTAKES, parse, parse_tokens
from barkrules.syntax.printer import show
from barkrules.vocabulary.reading_codes import CODES

EXAMPLES = sorted((Path(__file__).parents[2] / "docs/examples/snow_day").glob("*.bark"))
TEXTS = [path.read_text("utf-8") for path in EXAMPLES]
EVERY_FORM = Path(__file__).with_name("every_form.txt").read_text("utf-8")


def check(text):
    findings = Findings()
    return parse(text, "cards.bark", findings), findings.sorted()


def card(lines):
    return f"dog a {{\n  {lines}\n  pay: 1\n}}"


def block(lines):
    return f"def a() {{\n  {lines}\n  f()\n}}"


# The mistake stands between « and ».
SLIPS = [
    (card("«modfy» move.distance -= 2"), "B105", "modify"),
    (card("«forbd» move.step when x"), "B105", "forbid"),
    (card("forbid move.step «wen» x"), "B105", "when"),
    (card("«On» move.end {\n    f()\n  }"), "B105", "on"),
    (card("on «anyon» move.end { }"), "B105", "anyone"),
    (card("offer b {\n    «doo» {\n      f()\n      g()\n    }\n  }"), "B105", "do"),
    (card("modify a.b += 1 «if» x"), "B105", "when"),
    (card("speed «=» 3"), "B106", ":"),
    (card("«speed» 3"), "B106", "speed:"),
    (card("modify a.b «%=» 2"), "B106", None),
    (card("modify a.b «* =» 2"), "B106", "*="),
    (card("tip «*=» 2"), "B106", None),
    (card("modify «anyon» a.b += 1"), "B105", "anyone"),
    (card("on a.b «befor» c { f() }"), "B105", "before"),
    (card("on a.b when c «after» d { f() }"), "B101", None),
    (card("on a.b before c «after» d { f() }"), "B101", None),
    (card("forbid a.b «after» c"), "B101", None),
    (card("score «lst» 15"), "B105", "last"),
    (card("«return» 1 + 2"), "B109", None),
    (block("pay(tips «=» 1)"), "B106", ":"),
    (block("pay(tips:«)»"), "B101", None),
    (block("«retrun» 3"), "B105", "return"),
    (block("«may» { g() }"), "B101", None),
    (block("«may» pick_up"), "B101", None),
    (block('«mya» "Stop?" { g() }'), "B105", "may"),
    (block('may «chose» "Which?" { option b { } }'), "B105", "choose"),
    (block('may "Stop?" { } «els» { g() }'), "B105", "else"),
    (block("choose 2 «from» market"), "B101", None),
    (block('choose «"Which?"» dog from market'), "B101", None),
    (block("lasting «untill» a.b { forbid c }"), "B105", "until"),
    (block("lasting until «{» forbid c }"), "B101", None),
    ("var a: int until b.c «per» walker = 3", "B101", None),
    ("replace def a «{»\n  f()\n}", "B101", None),
    (card("on «other» move.end { f() }"), "B105", "anyone"),
    (block("choose n from 1..3 by all «secretly»"), "B105", None),
    ("«extend» def a() {\n  f()\n}", "B105", "replace"),
    (card("offer b { costs«:» { tips: 1 } }"), "B106", None),
    (card("score 1 when 1 < a «<» 4"), "B101", None),
    (card("«size» small"), "B106", "size:"),
    (card("modify a.b«:» 3"), "B106", "="),
    (card("score 1 when a «=» 3"), "B106", "=="),
    (card("speed: 3 «length»: 2"), "B101", ", length"),
    (card("tip: «$12»"), "B107", "12"),
    (card("tip: «12€»"), "B107", "12"),
    (card("tip: «1.5»"), "B107", None),
    (card("home: «Lincoln Square»"), "B108", "lincoln_square"),
    (card("avoids: [«large small»]"), "B108", "large, small"),
    (card("avoids: large, «small»"), "B109", None),
    (card("text: «Good» dog, really"), "B104", None),
    (card("text: «“Good # dog”»"), "B104", '"Good # dog"'),
    (card('text: «"Good dog”»'), "B104", '"Good dog"'),
    (card("text: «'Good dog'»"), "B104", '"Good dog"'),
    (card('text: "a«\\»t"'), "B104", "\\\\"),
    (card('text: «"Good»\n  dog"'), "B103", None),
    (card('pet b { text: «"x }»'), "B103", None),
    (card('picture: «"""»\n  {'), "B103", None),
    (card("speed«:»"), "B101", None),
    (card("speed: 1 «+»"), "B101", None),
    (card("«//» it's fast"), "B101", "#"),
    (card("«\x1b»[31m"), "B101", None),
    (card("«walker».tips += 1"), "B109", None),
    (card("avoids: «[»large"), "B102", None),
    (card("on a.b «{»\n    f()"), "B102", None),
    (card('avoids: «[»"""a\n  """ b'), "B102", None),
    (card("on a.b «{» f()"), "B102", None),
    (card("on a.«b»\n    f()\n    g()\n  }"), "B101", None),
    (card("score count(«x» where y)"), "B101", None),
    (card("tip: «1000000001»"), "B111", None),
    pytest.param(card(f"tip: -«{'9' * 5000}»"), "B111", None, id="5,000 digits"),
    (block("x «==» 3"), "B106", "="),
    (block("if a «&&» b { }"), "B105", "and"),
    (block("if a { } «elif» b { }"), "B105", "else if"),
    (block("choose x «in» y"), "B105", "from"),
    (block("for x in y «when» z { }"), "B105", "where"),
    (block("«modify» a.b = 1"), "B109", None),
    ("dog a «{»\n  pay: 1\n", "B102", None),
    ("dog a «{»\n  on a.b {\n  f()\n  }\n", "B102", None),
    (block("choose { option a { } «option» b { } }"), "B101", ", option"),
    ('dog a «"A {»\n  pay: 1\n}', "B103", None),
    ("dog «a»\n  pay: 1\n}", "B101", None),
    ("dog a {\n  on a.b { } «}»\n  pay: 1\n  speed: 2\n}", "B102", None),
    ('dog «"A"» { pay: 1 }', "B108", 'a "A"'),
    ("dog «A & B» { pay: 1 }", "B108", "a_and_b"),
    ("dog «à» { pay: 1 }", "B108", "a"),
    ("«vr» a: int", "B105", "var"),
    ("enum b { «7», a }", "B101", None),
]


@pytest.mark.parametrize(("marked", "code", "suggestion"), SLIPS)
def test_a_slip_gives_one_error_and_costs_one_declaration(marked, code, suggestion):
    before, wrong, after = re.split("[«»]", marked)
    parsed, found = check(f"dog first {{ }}\n{before}{wrong}{after}\ndog last {{ }}\n")
    line, column = before.count("\n") + 2, len(before.rpartition("\n")[2]) + 1
    assert [(d.code, d.line, d.column, d.end_column, d.suggestion) for d in found] == [
        (code, line, column, column + len(wrong), suggestion)
    ]
    assert [declaration.id.text for declaration in parsed.declarations] == ["first", "last"]
    assert "a" in parsed.damaged
    if suggestion and code != "B104":
        assert check(before + suggestion + after)[1] == []


@pytest.mark.parametrize(
    "marked",
    [
        "dog a «{\n  pay: 1\n\ndog b {\n  pay: 2\n}\n«}",
        "dog a «{ pay: 1\ndog b { pay: 2 }«}",
        "dog a {\n  pay: 1\n}«}\ndog b «{\n  pay: 2\n",
        "dog a {\n  on a.b «{\n    f()\n}\ndog b {\n  on a.b { } «}\n  pay: 2\n}",
        "dog a {\n  on a.b { } «}\n  pay: 1\n}\ndog b {\n  on a.b «{\n    f()\n  pay: 2\n}",
    ],
)
def test_a_missing_and_a_spare_brace_do_not_cancel_out(marked):
    parsed, found = check(marked.replace("«", "") + "\ndog last { }\n")
    lines = enumerate(marked.split("\n"), 1)
    assert [(d.code, d.line, d.column) for d in found] == [
        ("B102", number, line.index("«") + 1) for number, line in lines if "«" in line
    ]
    assert parsed.declarations[-1].id.text == "last"


def test_lines_at_the_margin_may_still_belong_to_a_card():
    text = "dog a {\n  pay: 1\npet b { }\nscore 1 when a\nand b or\nc in d\n}"
    assert check(text)[1] == []


def test_every_mistake_of_a_card_is_reported():
    text = "dog Big Al {\n  home: Lincoln Square, pay: $12\n  on a.b wen c {\n    x == 1\n  }\n}"
    assert [d.suggestion for d in check(text)[1]] == ["big_al", "lincoln_square", "12", "when", "="]


@pytest.mark.parametrize(
    ("text", "line"),
    [("dog a {", 1), ("dog a {\n  pay: 1\n\n\n", 1), ('dog a {\n  text: "x', 2), ("\n\n}", 3)],
)
def test_the_end_of_the_file_names_the_line_left_open(text, line):
    assert [d.line for d in check(text)[1]] == [line]


@pytest.mark.parametrize("text", TEXTS, ids=[path.name for path in EXAMPLES])
def test_each_keyword_misspelt_in_turn(text):
    tokens = tokenize(text, "")
    parse_tokens(tokens, Findings())
    for token in tokens:
        if token.kind == "NAME" != token.type and token.text not in ("true", "false"):
            lines = text.split("\n")
            line, end = token.span.line, token.span.end_column - 1
            lines[line - 1] = lines[line - 1][:end] + lines[line - 1][end - 1 :]
            found = check("\n".join(lines))[1]
            assert [(d.line, d.suggestion) for d in found] == [(line, token.text)]
    assert tokens


@pytest.mark.parametrize("text", TEXTS, ids=[path.name for path in EXAMPLES])
def test_each_brace_bracket_and_quote_left_out_in_turn(text):
    whole = len(check(text)[0].declarations)
    for sign in re.finditer(r'[][(){}"]', text):
        broken = text[: sign.start()] + text[sign.end() :]
        parsed, found = check(broken)
        assert len(found) == 1, (broken, found)
        assert len(parsed.declarations) >= whole - 1


DEEP = {
    "brackets": lambda n: "def f() = " + "(" * n + "1" + ")" * n,
    "lists": lambda n: "def f() = " + "[" * n + "]" * n,
    "sum": lambda n: "def f() = 1" + " + 1" * n,
    "not": lambda n: "def f() = " + "not " * n + "a",
    "minus": lambda n: "def f() = " + "-" * n + "a",
    "attributes": lambda n: "def f() = a" + ".b" * n,
    "calls": lambda n: "def f() = a" + "()" * n,
    "conditionals": lambda n: "def f() = " + "1 if a\n else " * n + "2",
    "blocks": lambda n: "def f() { " + "if a { " * n + "}" * n + "}",
    "groups": lambda n: "dog f { " + "pet a { " * n + "}" * n + "}",
    "else if": lambda n: "def f() { " + "if a { }\nelse " * n + "{ } }",
}


@pytest.mark.parametrize("make", DEEP.values(), ids=DEEP)
def test_depth_is_limited(make):
    assert check(make(64))[1] == []
    for depth in (66, 3000):
        parsed, found = check(make(depth) + "\ndog b { }")
        assert [d.code for d in found] == ["B110"]
        assert (len(parsed.declarations), "f" in parsed.damaged) == (1, True)


def test_long_runs_of_and_and_or_are_flat():
    assert check("def f() = a" + " or a and b" * 500)[1] == []


def test_a_flood_of_mistakes_is_cut_short():
    parsed, found = check("".join(f"dog d{n} {{ pay: $1 }}\n" for n in range(600)))
    assert [d.code for d in found] == ["B107"] * MOST_MISTAKES + ["B112"]
    assert "d599" in parsed.damaged


def mutations(count):
    chance = random.Random(5)
    pieces = [re.findall(r"\w+|\s+|.", text) for text in (*TEXTS, EVERY_FORM)]
    extra = [*"{}[]()\",:=\n#$\\“”'\0\ud800", '"""', "else", "when", "pack", "9" * 12]
    for _ in range(count):
        text = list(chance.choice(pieces))
        for _ in range(chance.choice((1, 2, 20))):
            start = chance.randrange(len(text) + 1)
            source = chance.choice((extra, chance.choice(pieces)))
            text[start : start + chance.randrange(3)] = chance.sample(source, chance.randrange(3))
        yield "".join(text[: chance.choice((None, chance.randrange(len(text) + 1)))])


def test_mutated_text_gives_only_diagnostics():
    for text in mutations(600):
        parsed, found = check(text)
        for diagnostic in found:
            assert diagnostic.code in CODES
            assert diagnostic.message.isprintable()
            assert not re.search(r"_SEP|\$END|NAME|STRING|[LR]BRACE", diagnostic.message)
            assert diagnostic.column <= len(text.split("\n")[diagnostic.line - 1]) + 1
        printed = "\n".join(map(show, parsed.declarations))
        assert shape(check(printed)[0].declarations) == shape(parsed.declarations)


def test_the_documented_codes_are_the_ones_in_use():
    package = Path(barkrules.syntax.__file__).parents[1]
    sources = [
        path for name in ("syntax", "packs", "tools") for path in (package / name).glob("*.py")
    ]
    text = "".join(path.read_text("utf-8") for path in sources)
    assert set(re.findall(r'"(B[01]\d\d|W0\d\d)"', text)) == set(CODES)
