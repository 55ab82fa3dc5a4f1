"""Lines break where Unicode allows."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from uniseg.linebreak import line_break_units

from barkrules.pictures.breaking import trimmed, unbreakable
from barkrules.pictures.lettering import balanced, ems, fit

JAPANESE = "公園で移動を終えると、犬は「わん」と喜びます。チップを一枚もらい、カードを捨てます。"
WIDTHS = range(110, 230, 7)


def wrapped(text, width):
    block = fit(text, width, 10_000, 10, 10, "regular")
    assert all(10 * ems(line, "regular") <= width for line in block.lines)
    return block.lines


def test_no_line_starts_with_a_stop_or_ends_with_an_opening_bracket():
    for width in WIDTHS:
        lines = wrapped(JAPANESE, width)
        assert "".join(lines) == JAPANESE
        assert not [line for line in lines if line[0] in "。、」ッー" or line[-1] == "「"]


@pytest.mark.parametrize(
    ("text", "whole"),
    [
        ("Now you can take another treat🦴 from the supply", "treat"),
        ("Now you can take another 🦴treat from the supply", "treat"),
        ("公園で移動を終えるとBrooklynの犬は喜びます", "Brooklyn"),
        ("Vous pouvez prendre une friandise ! Enfin", "friandise !"),
        ("Then you must pay the sum of $1,000.50 at once", "$1,000.50"),
        ("Then you may go on for 10\xa0spaces or so", "10\xa0spaces"),
        ("Walk with the astronaut and 👩🏽‍🚀🇳🇿🇯🇵 friends", "👩🏽‍🚀"),
    ],
)
def test_what_belongs_together_stays_on_one_line(text, whole):
    assert all(any(whole in line for line in wrapped(text, width)) for width in WIDTHS)


def test_a_word_breaks_at_its_hyphens():
    assert wrapped("Wolfhound-Terrier", 60) == ("Wolfhound-", "Terrier")
    assert wrapped("Hunde\xadsitterin", 50) == ("Hunde-", "sitterin")


def test_centred_lines_are_evened_out():
    text = "Each walker with a dog gains a tip."
    block = fit(text, 214, 100, 14, 14, "regular")
    assert block.lines[-1] == "tip."
    assert balanced(text, block, 214, "regular").lines == ("Each walker with", "a dog gains a tip.")


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.text(" ab1.,-($%)!\"'«»。「犬ー々א🦴\u0301\u200d\u200b\xa0_", min_size=1, max_size=24))
def test_breaking_in_stretches_changes_nothing(text):
    assert list(unbreakable(text)) == list(line_break_units(text))


@pytest.mark.parametrize("character", " \u0301\u200d\u0903🏽")
def test_endless_runs_never_reach_the_library(character):
    assert len(trimmed(f"a{character * 5000}b")) < 20
