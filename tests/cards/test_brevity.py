"""Night Shift and Open House stay short: a card takes about as long to write as to say."""

import re
from statistics import median

import pytest

from barkrules.tools.formatter import format_text
from tests.example_packs import EXAMPLES

WITH_WORKAROUNDS = {"night_shift": 2177, "open_house": 2684}
"""The words that each took in the language of release 0.1.0."""
STRING = r'""".*?"""|"(?:\\.|[^"\\])*"'
PRINTED = re.compile(r"  (home|cost|copies|instant|min_players|icon|clockwise|arrow):")
CARDS = (
    "dog ", "event ", "item ", "trick ", "favor ", "face ", "action ", "review ", "goal ",
    "borough ", "rule food_truck",
)  # fmt: skip
NEW_KINDS = {
    "favor", "favor_deck", "favor_market", "favors", "favor_stall", "buy_favor", "price",
    "trick", "trick_deck", "tricks",
}  # fmt: skip
"""How Favors and Tricks are dealt and played: printed rules of their own, beside the 54 cards."""
SHARED = {
    "night_shift": {"favor.answer", "use"},
    "open_house": {
        "payday", "paydays", "booked", "bookings", "tiled", "swap_out", "played", "play", "stamps",
        "stamp_cards", "tucked", "shops", "put_off", "draw_trick",
    },
}  # fmt: skip


def declarations(name):
    """Those of a pack and the packs beside it, without headers, tests, texts and comments."""
    found = []
    for folder in (each for each in EXAMPLES if each.name.startswith(name)):
        for path in folder.rglob("*.bark"):
            text = format_text(path.read_text(encoding="utf-8"))
            text = re.sub(f"({STRING})|#[^\n]*", lambda hit: hit[1] or "", text, flags=re.DOTALL)
            text = re.sub(rf"\btext: (?:{STRING}),?", "", text, flags=re.DOTALL)
            found += re.split(r"^(?=\w)", text, flags=re.MULTILINE)
    return [each for each in found if each.strip() and not each.startswith(("pack ", "test "))]


def lines(text):
    return [line for line in text.splitlines() if line.strip()]


@pytest.mark.parametrize(("name", "before"), WITH_WORKAROUNDS.items())
def test_a_pack_takes_at_most_three_fifths_of_the_words_that_it_did(name, before):
    assert sum(len(each.split()) for each in declarations(name)) <= 0.6 * before


def id_of(declaration):
    return re.match(r"(?:extend )?\w+ ([\w.]+)", declaration)[1]


def names(declaration, other):
    """Whether one declaration names another, outside its prompts and labels."""
    return id_of(other) in re.findall(r"\w+", re.sub(STRING, "", declaration))


def sizes(name):
    """The lines of each card, with those of the variables, defs and rules that only it needs."""
    rest = [each for each in declarations(name) if id_of(each) not in SHARED[name] | NEW_KINDS]
    cards = [[each] for each in rest if each.startswith(CARDS)]
    rest = [each for each in rest if not each.startswith(CARDS)]
    for _ in range(3):
        for card in cards:
            own = [each for each in rest if any(names(x, each) or names(each, x) for x in card)]
            card += own
            rest = [each for each in rest if each not in own]
    assert not rest
    return [
        max(1, sum(not PRINTED.match(line) for line in lines(card)[1:-1]))
        + sum(len(lines(each)) for each in own)
        for card, *own in cards
    ]


def test_the_median_card_has_at_most_six_lines_of_rules():
    both = [size for name in SHARED for size in sizes(name)]
    assert len(both) == 54
    assert median(both) <= 6


@pytest.mark.parametrize("name", SHARED)
def test_a_pack_has_at_most_thirty_lines_of_shared_helpers(name):
    shared = [each for each in declarations(name) if id_of(each) in SHARED[name]]
    assert sum(len(lines(each)) for each in shared) <= 30
