import json
import pickle
import shutil

import jsonschema
import pytest

import barkrules
from barkrules import SaveError
from barkrules.saves.logs import ARGUMENTS
from barkrules.saves.model import Save
from barkrules.vocabulary.log import ENTRIES
from tests.saves.twins import is_nested, load, signed

GIFT = """
rule gift {
  on turn.start when round == 2 {
    let base = 1
    choose amount from 1..2
    walker.tips += base + amount
  }
}
"""


@pytest.fixture(scope="module")
def text(base_rules, play_on):
    return play_on(base_rules.new_game(3, 1), until=lambda game: game.round == 6).save()


@pytest.fixture
def mid_gift(write_pack, play_on):
    game = barkrules.load(write_pack(GIFT)).new_game(2, 1)
    return play_on(game, until=lambda game: game.view(0).asker == "mine:rule:gift")


@pytest.mark.parametrize(
    "rewrite",
    [
        str.encode,
        lambda text: f"\ufeff{text}\r\n",
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: json.dumps(json.loads(text), indent="\t").replace("\n", "\r\n"),
        lambda text: json.dumps(
            json.loads(text, object_pairs_hook=lambda pairs: dict(reversed(pairs)))
        ),
        lambda text: json.dumps(json.loads(text, parse_int=float)),
    ],
    ids=["bytes", "bom", "bom bytes", "utf-16", "indented", "reordered", "fractions"],
)
def test_a_save_opens_however_its_json_is_written(base_rules, text, rewrite):
    assert base_rules.restore(rewrite(text)).save() == text


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda text: "", "empty"),
        (lambda text: None, "text or bytes, not NoneType"),
        (lambda text: "[]", "not a barkrules save"),
        (lambda text: '{"format": 1}', "not a barkrules save"),
        (lambda text: "dog aku {}", "not a barkrules save"),
        (lambda text: pickle.dumps(text), "not a barkrules save"),
        (lambda text: text[:-1], "cut off"),
        (lambda text: text + text, "damaged at line 1"),
        (lambda text: text.replace('"round":6', '"round":7'), "checksum"),
        (lambda text: text.replace('"round":6', '"round":' + "9" * 5000), "far too long"),
        (lambda text: text.replace('"format":2', '"format":3'), "format 3, from a newer"),
        (lambda text: '{"log":' + "[" * 100_000, "nested too deeply"),
        (lambda text: '{"log":[' + "[]," * 4_000_000, "too large: the limit is 8,000,000 parts"),
        (lambda text: text.ljust(64 * 2**20 + 1), "too large: the limit is 64 MB"),
    ],
)
def test_a_bad_save_says_what_is_wrong(base_rules, text, spoil, message):
    with pytest.raises(SaveError, match=message):
        base_rules.restore(spoil(text))


def test_a_save_of_exactly_the_limit_opens(base_rules, text):
    assert base_rules.restore(text.ljust(64 * 2**20)).round == 6


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        (["round"], "six", "damaged at 'position.round'"),
        (["known"], dict.fromkeys(map(str, range(2000)), 0), "in many places"),
        (["first"], 4, "no walker 4"),
        (["walkers", 0, "space"], "z99", "no space 'z99'"),
        (["walkers", 0, "walks"], [77], "no walk 77"),
        (["walks", 0, "dog"], "base:goal:tip_jar", "no dog 'base:goal:tip_jar'"),
        (["variables", "core:market"], ["card base:goal:tip_jar"], "core:market is not of"),
        (["variables", "core:market"], ["card base:dog:aku"] * 2, "aku lies in two places"),
        (["variables", "base:difficulty"], "text absurd", "difficulty is not of"),
        (["known"], {"base:die:city": [0]}, "lies in no pile"),
        (["turn", "arrow"], "up", "no arrow points 'up'"),
    ],
)
def test_an_impossible_position_is_refused(base_rules, text, path, value, message):
    node = document = json.loads(text)
    for key in ["position", *path][:-1]:
        node = node[key]
    node[path[-1]] = value
    with pytest.raises(SaveError, match=message):
        base_rules.restore(signed(document))


def test_saves_follow_their_schema(play_on):
    game = play_on(load("five_boroughs").new_game(3, 1), until=is_nested)
    schema = Save.model_json_schema()
    for text in (game.save(), play_on(game).save()):
        jsonschema.validate(json.loads(text), schema)


def test_every_log_entry_has_its_arguments_checked():
    counts = {key: len(names) for key, (names, _) in ENTRIES.items() if names}
    assert {key: len(classes) for key, classes in ARGUMENTS.items()} == counts


def test_a_save_is_the_same_wherever_its_packs_lie(mid_gift, tmp_path):
    moved = shutil.move(tmp_path / "mine", tmp_path / "elsewhere")
    (moved / "cards.bark").rename(moved / "gifts.bark").write_text(f"# Moved.\n\n{GIFT}")
    assert barkrules.load(moved).restore(mid_gift.save()).save() == mid_gift.save()


def test_a_changed_pack_is_named_unless_the_change_is_accepted(mid_gift, write_pack):
    changed = barkrules.load(write_pack(GIFT.replace("base + amount", "base + 10 * amount")))
    with pytest.raises(SaveError, match="the pack 'mine' has changed"):
        changed.restore(mid_gift.save())
    game = pickle.loads(pickle.dumps(changed.restore(mid_gift.save(), accept_changes=True)))
    game.play("choose:2")
    assert game.view(0).walkers[0].tips == mid_gift.view(0).walkers[0].tips + 21


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("let base = 1", "choose base from 1..2", "steps have changed"),
        ("base", "start", "no value for `start`"),
        ("rule gift", "rule present", "mine:rule:gift"),
    ],
)
def test_a_block_that_has_changed_shape_is_refused(mid_gift, write_pack, old, new, message):
    changed = barkrules.load(write_pack(GIFT.replace(old, new)))
    with pytest.raises(SaveError, match=message):
        changed.restore(mid_gift.save(), accept_changes=True)


def test_a_missing_or_extra_pack_is_named(base_rules, text, play_on):
    with pytest.raises(SaveError, match="played without the pack 'double_dogs'"):
        load("double_dogs").restore(text)
    assert play_on(load("double_dogs").restore(text, accept_changes=True)).over
    with pytest.raises(SaveError, match="the pack 'five_boroughs' is missing"):
        base_rules.restore(load("five_boroughs").new_game(2, 1).save())


def test_a_bundled_pack_may_have_changed(base_rules, text):
    document = json.loads(text)
    document["packs"][0] |= {"version": "0.9.0", "digest": "0" * 64}
    assert base_rules.restore(signed(document)).save() == text


def test_undo_is_given_up_if_the_cards_no_longer_lead_to_the_position(write_pack, play_on):
    text = GIFT.replace("base + amount", "base + amount\n    choose more from 1..2")
    rules = barkrules.load(write_pack(text))
    game = play_on(rules.new_game(2, 1), until=lambda game: game.view(0).asker == "mine:rule:gift")
    game.play("choose:2")
    assert rules.restore(game.save()).can_undo

    changed = barkrules.load(write_pack(text.replace("base = 1", "base = 5").replace("+=", "-=")))
    restored = changed.restore(game.save(), accept_changes=True)
    assert restored.view(0) == game.view(0)
    assert not restored.can_undo
