"""Whoever adds a hook, a verb or a step of the engine, and forgets a part of it, is told so."""

import ast
import inspect
import subprocess
import sys
import typing
from functools import partial
from pathlib import Path

import pytest

import barkrules
from barkrules.compiler.templates import NAMESPACE, code_for
from barkrules.rulebook import day
from barkrules.rulebook.steps import ARGUMENTS, STEPS
from barkrules.runtime.rule_index import idle_posting
from barkrules.runtime.state import new_state
from barkrules.tools.testing.runner import Suite
from barkrules.vocabulary.hooks import HOOKS, NUMBERS
from barkrules.vocabulary.primitives import Effects, Primitive
from barkrules.vocabulary.types import Type
from barkrules.vocabulary.verbs import VERBS
from barkrules.vocabulary.words import FIELDS, FUNCTIONS, NAMES
from tests.language.term_maker import NOUNS, WALKER, Place, TermMaker

SOURCE = Path(barkrules.__file__).parent
needs_source = pytest.mark.skipif(
    not inspect.isfunction(day.run), reason="compiled functions keep no signatures"
)


def calls_in(tree):
    return (node for node in ast.walk(tree) if isinstance(node, ast.Call))


def name_of(node):
    return getattr(node, "attr", None) or getattr(node, "id", None)


def test_each_step_that_can_wait_is_in_the_table_with_room_for_its_arguments():
    files = [*SOURCE.glob("rulebook/**/*.py"), *SOURCE.glob("runtime/**/*.py")]
    waiting = [
        (name_of(call.args[0]), len(call.args) - 1)
        for file in files
        for call in calls_in(ast.parse(file.read_text("utf-8")))
        if name_of(call.func) == "later"
    ]
    assert len(STEPS) == len(ARGUMENTS), "two steps have one name"
    assert {name for name, _ in waiting} - STEPS.keys() == set()
    assert [name for name, count in waiting if count > len(ARGUMENTS[STEPS[name]])] == []
    assert len(waiting) > len(STEPS)


@needs_source
@pytest.mark.parametrize("step", ARGUMENTS, ids=lambda step: step.__name__)
def test_the_table_has_the_types_of_a_steps_arguments(step):
    _, *types, result = typing.get_type_hints(step).values()
    assert result is bool
    assert len(types) == len(ARGUMENTS[step])
    for annotated, listed in zip(types, ARGUMENTS[step], strict=True):
        # The table may be more exact than an annotation with `Any`.
        assert annotated == listed or "Any" in str(annotated)


def signatures(table):
    return [(name, each) for name, overloads in table.items() for each in overloads]


@needs_source
@pytest.mark.parametrize(("name", "verb"), signatures(VERBS))
def test_a_verb_has_a_function_that_can_pause_only_if_it_says_so(name, verb):
    parts = ["part"] * (len(verb.parameters) + verb.personal)
    call = ast.parse(code_for(verb.primitive(name), parts), mode="eval").body
    signature = inspect.signature(NAMESPACE[call.func.id])
    signature.bind(*call.args)
    can_pause = Effects.PAUSES in verb.effects or bool(verb.heard_as)
    assert signature.return_annotation == ("bool" if can_pause else "None")


def test_a_verb_without_a_function_is_refused():
    with pytest.raises(AssertionError, match="the rulebook has no function `juggle`"):
        code_for(Primitive("juggle", Effects.CHANGES), [])


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (
            "HOOKS['nap.start'], NUMBERS['nap.start'] = HOOKS['game.end'], 0",
            "no chapter asks {'nap.start'}",
        ),
        ("del HOOKS['dog.due']", "KeyError: 'dog.due'"),
        ("HOOKS['move.forced'] = HOOKS['move.distance']", "move.forced needs one start"),
    ],
)
def test_a_hook_that_is_half_added_stops_every_load(change, words):
    program = (
        f"from barkrules.vocabulary.hooks import *\n{change}\nimport barkrules\nbarkrules.load()"
    )
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert words in done.stderr


POSITION = """
given {
  at: aku.home, tips: 3, treats: 3, walking: [cricket], market: [aku]
  dog cricket { ready: true }
}
roll(pigeon)
let walk = walk(cricket), let pet = pet(cricket), let deed = trade
"""
TRADE = "action trade { icon: photo, costs { tips: 1 }, do { choose n from 1..2 } }\n"


def readings():
    """Card text for each field, name, function and hook, with the hooks that it declares."""
    maker = TermMaker(lambda choices: choices[0])
    known = {"walker": WALKER, "walk": Type("walk"), "pet": Type("pet"), "deed": Type("action")}
    place = Place(known, may_read_hooks=True, depth=0)
    for name, field in NAMES.items():
        yield name, field.hooks
    for owner, fields in FIELDS.items():
        if owner != "step":
            thing = "dog_deck" if owner == "deck" else maker.term(Type(owner), place)
            yield from ((f"{thing}.{name}", field.hooks) for name, field in fields.items())
    for name, function in signatures(FUNCTIONS):
        yield maker.call(name, function, "dog", place), function.hooks
    for deed in ("pick_up", "drop_off", "trade", "sip"):
        yield f"can({deed}, waive: [place])", FUNCTIONS["can"][0].hooks
    for name, hook in HOOKS.items():
        if hook.form != "moment" and name not in NAMES and "step" not in hook.binds:
            yield maker.read(name, hook, place), (name,)


def test_each_word_can_be_read_and_asks_only_the_hooks_that_it_declares(write_pack, monkeypatch):
    """Circles, caches and secrets are all found by what is declared."""
    monkeypatch.setenv("BARKRULES_NO_SHORTCUTS", "1")
    declared = dict(readings())
    tests = [
        f'test "{text}" {{ {POSITION}\nlet read = {text}\nexpect true }}'
        for text in declared
        if '"' not in text
    ]
    suite, asked = Suite([write_pack(NOUNS + TRADE + "\n".join(tests))]), []
    box = suite._compiled(suite.tests[0].catalogue)[0].box

    def note(name, g, w, this, value, *given):
        asked.append(name)
        return value

    for name, number in NUMBERS.items():
        if HOOKS[name].form != "moment":
            watcher = idle_posting(number, partial(note, name))
            box.no_rules = box.no_rules.with_first(new_state(box, 1, b""), watcher)
    undeclared = {}
    for test in suite.tests:
        asked.clear()
        result = suite.run(test)
        assert result.passed, (test.name, result.message)
        undeclared[test.name] = list(asked)
    usual = undeclared["round"]
    for text, names in undeclared.items():
        allowed = set(declared[text])
        for _ in HOOKS:
            allowed |= {each for name in allowed & HOOKS.keys() for each in HOOKS[name].reads}
        assert names[: len(usual)] == usual
        undeclared[text] = set() if "score" in allowed else set(names[len(usual) :]) - allowed
    assert {text: names for text, names in undeclared.items() if names} == {}
