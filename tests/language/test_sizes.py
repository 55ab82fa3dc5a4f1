"""Large and deep packs check and load, with work that grows no faster than their size."""

import cProfile
import pstats

import pytest

import barkrules
from barkrules.diagnostics import Findings
from barkrules.loading import diagnose
from barkrules.vocabulary import limits


def repeated(line, size):
    return "\n".join(line.replace("#", str(n)).replace("@", str(n + 1)) for n in range(size))


def chains(size, length):
    return "\n".join(
        f"def d{n}() = {f'd{n + 1}()' if (n + 1) % length else 1}" for n in range(size)
    )


def on_turn(statements):
    return f"rule r {{ on turn.start {{\n{statements}\n}} }}"


SHAPES = {
    "chained defs": lambda size: chains(size, 50),
    "statements": lambda size: on_turn(
        repeated("choose d# from market where d#.side != none", size)
    ),
    "empty locals": lambda size: on_turn(repeated("let l# = [], l# += 1", size)),
    "offers": lambda size: repeated("goal g# { offer use { costs { tips: 1 }, do {} } }", size),
    "decks": lambda size: repeated("kind k# {}\ndeck d#: k#\nk# same {}", size),
    "ambiguous ids": lambda size: repeated("goal g# { offer o { do {} }, score o.copies }", size),
    "slips": lambda size: repeated("moment m.a#\ngoal goal# { on m.b# { f#(gaol#.x) } }", size),
}


def calls_to_check(read_text, text):
    findings, profile = Findings(), cProfile.Profile()
    profile.runcall(diagnose, read_text(text, findings), findings)
    return pstats.Stats(profile).total_calls


@pytest.mark.parametrize("shape", SHAPES)
def test_work_grows_linearly(read_text, monkeypatch, shape):
    monkeypatch.setattr("barkrules.checker.catalogue._COMPARISONS", 100)
    calls_to_check(read_text, SHAPES[shape](50))  # The first check fills caches.
    small, middle, large = (calls_to_check(read_text, SHAPES[shape](n)) for n in (50, 100, 200))
    assert large - middle < 2.1 * (middle - small)


def test_five_thousand_chained_defs_are_refused_without_recursion(load_text):
    with pytest.raises(barkrules.PackError, match="at most 100 deep"):
        load_text(chains(5_000, 5_000) + "\nrule r { score d0() }")


def test_thousands_of_slips_are_all_reported_and_the_first_get_suggestions(check_text):
    found = check_text(repeated("goal g# { score walker.tpis }", 2_500))
    assert len(found) == 2_500
    assert found[0].suggestion == "tips"


@pytest.mark.parametrize(
    ("rule", "score"),
    [
        ("score " + "abs(" * 60 + "-1" + ")" * 60, 1),
        ("score " + "1 + " * 60 + "1", 61),
        ("score " + "(0 if round > 1 else " * 60 + "2" + ")" * 60, 2),
        ("score 3\n" + "on turn.start { lasting { " * 30 + "score 1" + " } }" * 30, 3),
        ("score 4, on game.setup { " + "if true { " * 60 + "show(aku)" + " }" * 61, 4),
    ],
    ids=["calls", "operators", "conditionals", "effects", "branches"],
)
def test_the_deepest_text_that_parses_plays(load_text, rule, score):
    game = load_text(f"rule deep {{ {rule} }}").new_game(3, seed=1)
    assert game.scores()[0].lines["Deep"] == score


@pytest.mark.parametrize(
    ("line", "frame"),
    [
        ("goal g# { }", "{}"),
        ("var v#: int", "{}"),
        ("def f#() = 1", "{}"),
        ("moment m#", "{}"),
        ("rule r# { on turn.start { track(walker) } }", "{}"),
        ("choose 2 dogs# from market", "rule r {{ on turn.start {{\n{}\n}} }}"),
    ],
    ids=["cards", "variables", "defs", "hooks", "rules", "statements"],
)
def test_packs_that_would_take_too_long_to_load_are_refused(check_text, monkeypatch, line, frame):
    monkeypatch.setattr(limits, "PROGRAM_SIZE", 20_000)

    def errors(size):
        found = check_text(frame.format(repeated(line, size)))
        return [(each.code, each.path) for each in found if each.severity == "error"]

    assert errors(20) == []
    assert errors(2_500) == [("B506", "cards.bark")]


def test_one_rule_has_a_limit_of_its_own(check_text, monkeypatch):
    monkeypatch.setattr(limits, "ROUTINE_SIZE", 1_016)
    assert check_text(on_turn(repeated("track(walker)", 100))) == []
    (error,) = check_text(on_turn(repeated("track(walker)", 101)))
    assert (error.code, error.line) == ("B506", 1)
