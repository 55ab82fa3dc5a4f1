import pickle
import random
import re
import string
from pathlib import Path

import pytest
from pydantic import BaseModel

import barkrules
from barkrules import IllegalOption, Option, SetupError, Text, View

ROOT = Path(__file__).parents[2]
PLACEHOLDER = re.compile(r"(\{[\w.]+\})")
NAMES = ["1st", "2nd", "3rd"]
UNTRANSLATED = re.compile(r"1st|2nd|3rd|\b[a-z]\d+\b|'[^']*'")
"""Seats' names, spaces, and ids that a message quotes."""
CYRILLIC = {ord(letter): 0x410 + place for place, letter in enumerate(string.ascii_letters)}
EXPLAINED = "move.distance", "move.short", "action.count", "pick_up.sources", "game.tie_break"
WORDED = {"name", "text", "label", "owner_name", "prompt", "phrase"}


def pseudo(rules):
    """A language with no Latin letters, so that any English left over stands out."""
    return {
        key: "".join(
            piece if place % 2 else piece.translate(CYRILLIC)
            for place, piece in enumerate(PLACEHOLDER.split(template))
        )
        for key, template in rules.templates().items()
    }


def words_in(value, field=None):
    """By the names of fields, and not by type, so that a plain string is caught too."""
    if isinstance(value, str):
        yield from [value] if field in WORDED else []
    elif isinstance(value, Option):
        yield value.label
    elif isinstance(value, BaseModel):
        for name, each in value:
            if not (isinstance(value, barkrules.SettingInfo) and name == "name"):
                yield from each if name == "lines" else words_in(each, name)
    elif isinstance(value, (tuple, list)):
        for each in value:
            yield from words_in(each, field)


def keys_in(text):
    if isinstance(text, Text):
        yield text.key
        for part in text.parts.values():
            yield from keys_in(part)


def assert_all_is_translated(rules, things):
    english, language = rules.templates(), pseudo(rules)
    originals = list(words_in(things, "text"))
    assert len(originals) > 5
    assert {key for text in originals for key in keys_in(text)} - {""} <= english.keys()
    assert list(words_in(rules.translate(things, english), "text")) == originals
    left = {
        (original, translated)
        for original, translated in zip(
            originals, words_in(rules.translate(things, language), "text"), strict=True
        )
        if re.search("[A-Za-z{]", UNTRANSLATED.sub("", translated))
    }
    assert not left


def all_that_is_read(game, pick):
    rules, read = game.rules, []
    while not game.over:
        read += [game.prompt, *game.options]
        if (seat := game.seat) is not None and pick.random() < 0.3:
            view = game.view(seat)
            read += [view, *rules.notes(view), game.score(seat)]
            read += [game.explain(hook, seat=seat) for hook in EXPLAINED]
            read += [game.explain("dog.available", dog, seat=seat) for dog in view.market[:1]]
            ids = [*pick.sample(rules.option_ids, 6), *(f"pick_up:{dog}" for dog in view.market)]
            ids += [f"take:{action}" for action in rules.actions]
            ids += [f"step:e5:{space}" for space in ("f5", "f6", "a1")]
            read += [game.why_not(id_, seat=seat) for id_ in ids]
        game.play(pick.choice(game.options))
    return [*read, game.prompt, game.view(None), game.log(0), game.log(None)]


@pytest.mark.parametrize(
    ("players", "names", "chance"),
    [(1, None, "automatic"), (2, None, "manual"), (3, NAMES, "automatic")],
)
def test_a_pseudo_language_leaves_no_english(every_module, players, names, chance):
    game = every_module.new_game(players, players, names=names, chance=chance, first=None)
    assert_all_is_translated(every_module, all_that_is_read(game, random.Random(players)))


@pytest.mark.parametrize(
    "pack", ["tests/saves/means", "docs/examples/night_shift", "docs/examples/open_house"]
)
def test_packs_of_every_means_leave_no_english(pack):
    rules = barkrules.load(ROOT / pack)
    read = all_that_is_read(rules.new_game(3, 1, names=NAMES), random.Random(1))
    assert_all_is_translated(rules, [*read, *rules.cards.values(), *rules.variables.values()])


ASKED = """
var chips "Chips": int per walker = 4
rule sale { modify tips.price -= 1 }
rule ask {
  on turn.start when round == 1 {
    walker.tips = 9
    walker.treats = 9
    for other in others { DEED }
  }
}
"""


@pytest.mark.parametrize(
    ("deed", "english", "key", "args"),
    [
        ("may pay(tips: round + 2)", "Pay 2 tips?", "pay", {"tips": 2}),
        (
            "may pay(treats: 1, chips: 3)",
            "Pay 1 treat and 3 Chips?",
            "pay",
            {"treats": 1, "mine:walker.chips": 3},
        ),
        ("may give(other, tips: 2)", "Give 2 tips to Bo?", "give", {"tips": 2, "walker": 1}),
        (
            "may perform(coffee_shop, waive: [place])",
            "Coffee Shop?",
            "perform",
            {"action": "base:action:coffee_shop"},
        ),
    ],
)
def test_may_has_its_own_words_for_a_deed(load_text, play_on, deed, english, key, args):
    rules = load_text(ASKED.replace("DEED", deed))
    game = play_on(rules.new_game(2, 1, names=["Ann", "Bo"], first=0), until=lambda g: g.round)
    for prompt in (game.prompt, rules.restore(game.save()).prompt):
        assert (prompt, prompt.key, prompt.args) == (english, f"prompt.{key}", args)
        assert not re.search("[a-z]", rules.translate(prompt, pseudo(rules)).replace("Bo", ""))
    assert [option.label.key for option in game.options] == ["option.yes", "option.decline"]


def test_a_route_is_offered_by_its_spaces(load_text, play_on):
    rules = load_text("rule park { on move.stepped when step.to.park { walker.tips += 1 } }")
    game = play_on(rules.new_game(2, 1), until=lambda game: game.prompt.key == "prompt.route")
    start = game.view(0).walkers[game.seat].space
    for option in game.options:
        first, *rest = route = game.route(option)
        assert (first, option.label) == (start, ", ".join(rest))
        assert set(keys_in(option.label)) - {""} <= rules.templates().keys()
        after = game.copy()
        after.play(option)
        assert [e.route for e in after.log(0) if e.key == "move"][-1] == route


def test_all_that_packs_declare_is_translated(every_module):
    rules = every_module
    tables = rules.cards, rules.variables, rules.decks, rules.settings, rules.packs
    declared = [each for table in tables for each in table.values()]
    assert_all_is_translated(rules, [*declared, rules.board])


ODD = """
enum mood { very_calm, wild }
kind toy { colour "Colour": text, mood: mood, squeaks: bool, bounce: int }
toy duck "The Duck" { colour: "sea_green", mood: very_calm, squeaks: true, bounce: 0, copies: 2 }
deck toy_box "A Toy Box": toy
pile bin "The Bin": toy
pile chest "The Chest": toy per walker
var motto: text
var temper: mood = very_calm
rule play {
  on turn.start when round == 1 and count(bin) == 0 {
    draw(toy_box, bin, 2)
    choose word from ["Good dog", "sit_down"] "Which motto?"
    motto = word
    temper = wild
    choose toy from bin
    move(toy, walker.chest)
  }
  on turn.start when round == 2 {
    lasting 1 turn { offer tip "Use Inside Tip" { once: turn, do { walker.tips += 1 } } }
    choose "What now?" { option rest "Take a rest" {}, option run {} }
    choose friend from walkers
    choose hurry from [true, false]
  }
}
"""


def test_a_strangers_words_are_translated_too(load_text):
    rules = load_text(ODD)
    read = all_that_is_read(rules.new_game(2, 1, chance="manual"), random.Random(1))
    assert_all_is_translated(rules, [*read, *rules.cards.values()])


def test_labels_are_not_pasted_where_they_do_not_fit(load_text, play_on):
    game = load_text(ODD).new_game(2, 1)
    play_on(game, until=lambda game: "Use Inside Tip" in map(str, game.options))
    game.play(next(option for option in game.options if option.label == "Use Inside Tip"))
    assert {entry.text for entry in game.log(None)} >= {
        "The Duck goes from A Toy Box to The Bin.",
        "The Duck goes from The Bin to The Chest (Walker 1).",
        'Walker 1 chooses "Use Inside Tip".',
    }


def test_a_card_gives_its_fields_in_words(load_text):
    printed = load_text(ODD).cards["mine:toy:duck~2"].printed
    assert list(map(str, printed)) == [
        "Colour: sea_green", "Mood: very calm", "Squeaks", "Bounce: 0",
    ]  # fmt: skip


def test_every_illegal_option_is_translated(base_rules, play_on):
    game, table = base_rules.new_game(2, 1), base_rules.new_game(3, chance="manual")
    over = play_on(game.copy())
    messages = []
    for call in (
        lambda: game.play("nothing"),
        lambda: game.play(7),
        lambda: game.play(game.options[0], seat=1),
        lambda: game.play(game.options[0], revision=9),
        lambda: game.route(game.options[0]),
        game.undo,
        lambda: table.play(table.options[0], seat=0),
        lambda: over.play("roll"),
        lambda: over.play("roll", seat=0),
    ):
        with pytest.raises(IllegalOption) as caught:
            call()
        assert caught.value.text == str(caught.value)
        messages.append(pickle.loads(pickle.dumps(caught.value)).text)
    assert len({message.key for message in messages}) == 9
    assert_all_is_translated(base_rules, messages)


def pack_of(rules):
    return barkrules.load(barkrules.Files({"pack.bark": f"pack mine {{ needs: [base] }}\n{rules}"}))


def test_a_new_question_moves_no_other_key():
    ask = """on turn.start {
        choose n from 1..3 "How many?"
        choose "Which?" { option a "This" {}, option b "That" {} }
        lasting 1 turn { offer go "Go" { once: turn, do { choose n from 1..2 "How far?" } } }
    }"""
    more = """choose n from 1..3 "How much?"
        choose "Whose?" { option a "Mine" {}, option b "Yours" {} }
        lasting 1 turn { offer go "Run" { once: turn, do { walker.tips += 1 } } }
    """
    before = pack_of(f"rule r {{ {ask} }}").templates()
    ask = ask.replace("{", "{\n" + more, 1)
    after = pack_of(f"rule r {{ on move.end {{ {more} }}\n{ask} }}").templates()
    assert {"How many?", "Which?", "This", "That", "Go", "How far?"} <= set(before.values())
    assert before.items() <= after.items()
    assert {after[key] for key in after.keys() - before.keys()} == {
        "How much?", "Whose?", "Mine", "Yours", "Run",
    }  # fmt: skip


def test_a_restored_prompt_keeps_its_key_and_parts(base_rules):
    game = base_rules.new_game(2, names=["Ann", "Bo"], chance="manual")
    for _ in range(40):
        was, now = game.prompt, base_rules.restore(game.save()).prompt
        assert (now, now.key, now.args, now.parts) == (was, was.key, was.args, was.parts)
        game.play(game.options[0])


def test_a_restored_question_has_the_packs_new_words(play_on):
    cards = 'rule r { on turn.start { choose n from 1..3 "How many?" } }'
    game = play_on(pack_of(cards).new_game(2, 1), until=lambda game: game.prompt == "How many?")
    rules = pack_of(cards.replace("How many?", "Pick a number."))
    prompt = rules.restore(game.save()).prompt
    assert prompt == rules.templates()[prompt.key] == "Pick a number."


def test_a_text_can_be_translated_after_json(base_rules, play_on):
    game = play_on(base_rules.new_game(2, 1), until=lambda game: game.prompt.key == "prompt.move")
    language, view, entry = pseudo(base_rules), game.view(game.seat), game.log(0)[-1]
    for here, there in (
        (view.options, View.model_validate_json(view.model_dump_json()).options),
        (entry.text, type(entry).model_validate_json(entry.model_dump_json()).phrase),
    ):
        assert base_rules.translate(there, language) == base_rules.translate(here, language) != here


def test_templates_may_be_few_odd_or_functions(small_game):
    game = small_game('rule busker "Busker" { on move.end { walker.tips += 3 } }')
    game.play("move:a3")
    rules, text = game.rules, [e.text for e in game.log(0) if e.key == "supply"][-1]
    plural = {"amount.tips.many": lambda parts: "{count} few" if parts["count"] < 5 else "lots"}
    assert rules.translate(text, plural) == "Walker 1 gains 3 few (Busker)."
    odd = {"log.supply": "{walker.__class__} {0} {nobody} {", "walker": "{why}"}
    assert rules.translate(text, odd) == "{walker.__class__} {0} {nobody} {"
    assert rules.translate(text, {"walker": "{why}"}) == "{why} gains 3 tips (Busker)."
    assert rules.translate(Text("Mine", "my.own"), {}) == "Mine"
    for wrong in (None, {"log.supply": 3}):
        with pytest.raises(SetupError, match="template"):
            rules.translate(text, wrong)


def test_score_lines_with_one_translation_add_up(base_rules, play_on):
    score = play_on(base_rules.new_game(2, 1)).scores()[0]
    same = {line.key: "All" for line in score.lines}
    assert base_rules.translate(score, same).lines == {"All": score.total}
