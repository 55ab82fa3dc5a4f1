"""A word that the language has gained still means what a released pack had made it mean."""

import re
from collections import defaultdict
from pathlib import Path

import pytest

import barkrules
from barkrules.checker.declarations import FLAGS
from barkrules.resources import data_folder
from barkrules.vocabulary import testing, types, verbs, words
from barkrules.vocabulary.hooks import HOOKS
from tests.released.roles import DOTTED, PLAIN, filled

RELEASED = set((Path(__file__).parent / "words.txt").read_text(encoding="utf-8").split())


def vocabulary():
    grammar = (data_folder("grammar") / "bark.lark").read_text(encoding="utf-8")
    tables = [
        re.findall(r'"([a-z_]+)"', grammar), ["next", "only", "waive", types.ART],
        HOOKS, *(hook.binds for hook in HOOKS.values()), *FLAGS.values(),
        words.NAMES, words.PILES, *words.FIELDS.values(),
        words.SPECIAL_FUNCTIONS, words.FUNCTIONS, verbs.VERBS,
        types.ENUMS, *types.ENUMS.values(), types.KINDS,
        *(kind.traits for kind in types.KINDS.values()),
        testing.STEPS, testing.TEST_FUNCTIONS, testing.GIVEN_GAME,
    ]  # fmt: skip
    return {word for table in tables for word in table}


NEW = sorted(vocabulary() - RELEASED)
BY_ROOT = defaultdict(list)
for each in NEW:
    BY_ROOT[each.rpartition(".")[0]].append(each)
UNDOTTED = BY_ROOT.pop("")


def source(id_, text, some, needs=("base",)):
    files = {f"{word}.bark": filled(text, word, NEW.index(word)) for word in some}
    return barkrules.Files({"pack.bark": f"pack {id_} {{ needs: [{', '.join(needs)}] }}", **files})


def assert_all_pass(packs, some):
    report = barkrules.run_tests(*packs)
    assert [(each.name, each.message) for each in report.failures] == []
    assert sorted(each.name for each in report.results) == sorted(some)


@pytest.mark.parametrize("role", PLAIN)
def test_a_pack_keeps_its_own_use_of_a_new_word(role):
    # One kind cannot have so many fields.
    for some in (UNDOTTED[::2], UNDOTTED[1::2]) if role == "printed field" else (UNDOTTED,):
        assert_all_pass([source("mine", PLAIN[role], some)], some)


@pytest.mark.parametrize("role", DOTTED)
def test_a_pack_keeps_its_own_reading_of_a_new_name_with_a_dot(role):
    # One name of each root, since they would declare the same card. `event` was never a card's.
    some = [names[0] for root, names in BY_ROOT.items() if root != "event"]
    some += [names[-1] for names in BY_ROOT.values() if names[1:] and role != "card's field"]
    packs = defaultdict(list)
    for word in some:
        packs[word.partition(".")[0] if role.startswith("pack") else "mine"].append(word)
    assert_all_pass([source(id_, DOTTED[role], own) for id_, own in packs.items()], some)
