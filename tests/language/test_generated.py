"""Packs that nobody wrote: well-typed ones play, and damaged ones get diagnostics."""

import random
import re
from pathlib import Path

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import barkrules
from barkrules.vocabulary.verbs import VERBS
from barkrules.vocabulary.words import FUNCTIONS, SPECIAL_FUNCTIONS
from tests.language.pack_maker import CarelessMaker, PackMaker

QUICK = settings(
    max_examples=15,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
STATED_LIMIT = re.compile(
    r"a number is beyond|a division by zero|a list has more than|more than [\d,]+ "
    r"(rounds|turns|granted|decisions|items|steps)|set each other off|"
    r"has changed since it was tested|every copy of|is asked more than"
)
EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"
TEXTS = [
    "\n".join(
        path.read_text("utf-8") for path in sorted(folder.glob("*.bark")) if path.stem != "pack"
    )
    for folder in (EXAMPLES / "snow_day", EXAMPLES / "buried_bones")
]
PIECE = re.compile(r'"[^"\n]*"|\w+|\s+|.')


def errors(diagnostics):
    return [str(each) for each in diagnostics if each.severity == "error"]


def plays_or_meets_a_limit(rules, players, play_on):
    try:
        return play_on(rules.new_game(players, seed=1)).over
    except barkrules.RuleFault as fault:
        if not STATED_LIMIT.search(fault.message):
            raise
        return True


@QUICK
@given(chance=st.randoms(use_true_random=True), players=st.integers(1, 5))
def test_a_well_typed_pack_checks_clean_and_plays(check_text, load_text, play_on, chance, players):
    text = PackMaker(chance.choice).pack()
    assert errors(check_text(text)) == [], text
    assert plays_or_meets_a_limit(load_text(text), players, play_on)


def test_the_maker_writes_every_keyword_and_word_of_the_vocabulary():
    grammar = (Path(__file__).parents[2] / "grammar/bark.lark").read_text("utf-8")
    keywords = set(re.findall(r'"([a-z]+)"', grammar)) - {"test", "with", "given", "expect"}
    missing, pick = {*keywords, *VERBS, *FUNCTIONS, *SPECIAL_FUNCTIONS}, random.Random(0).choice
    for _ in range(2000):
        if missing:
            missing -= set(re.findall(r"\w+", PackMaker(pick).pack()))
    assert missing == set()


def mutated(text, chance):
    """A few words dropped, doubled or put in another's place; mostly names for names."""
    pieces = PIECE.findall(text)
    names = [at for at, piece in enumerate(pieces) if piece[0].isalnum()]
    for _ in range(chance.randint(1, 3)):
        places = names if chance.random() < 0.8 else range(len(pieces))
        here, there = chance.choice(places), chance.choice(places)
        pieces[here] = chance.choice([*[pieces[there]] * 6, "", f"{pieces[here]} {pieces[there]}"])
    return "".join(pieces)


@QUICK
@given(chance=st.randoms(use_true_random=True))
def test_mutated_text_gives_diagnostics_or_plays(check_text, load_text, play_on, chance):
    text = mutated(chance.choice([*TEXTS, PackMaker(chance.choice).pack()]), chance)
    assert errors(check_text(text)) or plays_or_meets_a_limit(load_text(text), 3, play_on)


@QUICK
@given(chance=st.randoms(use_true_random=True))
def test_ill_typed_text_gives_diagnostics_or_plays(check_text, load_text, play_on, chance):
    text = CarelessMaker(chance.choice).pack()
    assert errors(check_text(text)) or plays_or_meets_a_limit(load_text(text), 3, play_on)
