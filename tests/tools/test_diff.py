"""`diff_packs`, and the digest that is blind to wording."""

import json

import pytest
from click.testing import CliRunner

import barkrules
from barkrules import Files
from barkrules.cli import main

TEXT = """
pack mine "Mine" { version: "1.0.0", text: "Mine alone." }
kind toy "Chew Toy" { flavor: text = "Plain.", sound: text = "hush" }
toy ball { flavor: "Round.", sound: "squeak" }
var bones "Bones": int per walker = 2
def gust() = 1
dog duo "The Duo" {
  home: yorkville, speed: 3, length: 4, pay: 24
  pet salt "Salt" { size: small, likes: sniff }
  pet pepper { size: large, likes: fetch }
}
event gale "Gale" {
  text: "It blows."
  modify move.distance -= gust() when ball.sound == "squeak"
  on turn.start {
    choose "Hold on?" {
      option stay "Stay" { walker.bones += 1 }
      option go "Go" { }
    }
  }
}
extend dog cricket { pay: 1 }
test "sums" { expect 1 + 1 == 2 }
"""


def diff(old, new):
    assert TEXT.count(old) == 1
    return barkrules.diff_packs(Files({"a.bark": TEXT}), Files({"b.bark": TEXT.replace(old, new)}))


@pytest.mark.parametrize(
    ("old", "new", "id", "part", "change"),
    [
        ('"The Duo"', '"Two"', "dog:duo", "name", "wording"),
        ('salt "Salt"', 'salt "Sal"', "dog:duo", "salt.name", "wording"),
        ('  text: "It blows."\n', "", "event:gale", "text", "wording"),
        ('"Hold on?"', '"Stay?"', "event:gale", "rule", "wording"),
        ('"Stay"', '"Wait"', "event:gale", "rule", "wording"),
        ('"Round."', '"Red."', "toy:ball", "flavor", "wording"),
        ('"Plain."', '"Dull."', "kind:toy", "rule", "wording"),
        ('"Bones"', '"Big Bones"', "var:walker.bones", "rule", "wording"),
        ("pay: 24", "pay: -2", "dog:duo", "pay", "numbers"),
        ("pay: 24", "pay: 24, copies: 2", "dog:duo", "copies", "numbers"),
        ("bones += 1", "bones += 2", "event:gale", "rule", "numbers"),
        ("gust() = 1", "gust() = 2", "def:gust", "rule", "numbers"),
        ("{ pay: 1 }", "{ pay: 3 }", "extend:dog:cricket", "pay", "numbers"),
        ("size: large", "size: medium", "dog:duo", "pepper.size", "rules"),
        ('sound: "squeak"', 'sound: "pop"', "toy:ball", "sound", "rules"),
        ("-= gust()", "+= gust()", "event:gale", "rule", "rules"),
        ('"It blows."', '"It blows."\n  forbid track.slide', "event:gale", "rule", "rules"),
    ],
)
def test_each_change_is_told_apart(old, new, id, part, change):
    found = diff(old, new)
    (card,) = found.changed
    assert (card.id, card.change) == (f"mine:{id}", change)
    assert [(edit.part, edit.change) for edit in card.edits] == [(part, change)]
    assert (found.added, found.removed, found.saves_open) == ((), (), change == "wording")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"1.0.0"', '"2.0.0"'),
        ("1 + 1 == 2", "2 == 2"),
        ("speed: 3, length: 4", "length: 4 # Long\n  speed: 3"),
        ("pet pepper", 'pet pepper "Pepper"'),
    ],
)
def test_what_changes_no_card(old, new):
    found = diff(old, new)
    assert (found.header, found.added, found.removed, found.changed) == ((), (), (), ())
    assert found.saves_open


def test_cards_added_and_removed():
    found = diff("event gale", "event storm")
    assert [each.id for each in (*found.added, *found.removed)] == [
        "mine:event:storm",
        "mine:event:gale",
    ]
    assert not found.saves_open
    renaming = diff("def gust", 'extend dog lola "Lolo" { }\ndef gust')
    assert ([each.change for each in renaming.added], renaming.saves_open) == (["wording"], True)


def test_the_header():
    assert diff('"Mine alone."', '"Ours."').saves_open
    found = diff('version: "1.0.0"', "needs: [double_dogs]")
    assert [(edit.part, edit.new) for edit in found.header] == [("needs", "[base, double_dogs]")]
    assert not found.saves_open


def test_a_board_is_not_wording():
    text = 'pack mine { }\nneighborhood a { key: "A" }\nboard b { map: "A A A A A" }'
    packs = Files({"a.bark": text}), Files({"a.bark": text.replace("A A A A A", "A A A A A A")})
    found = barkrules.diff_packs(*packs)
    assert ([each.change for each in found.changed], found.saves_open) == (["rules"], False)


def test_a_picture_that_was_drawn_again(tmp_path):
    from PIL import Image

    packs = []
    for colour in "red", "blue":
        Image.new("RGB", (2, 2), colour).save(tmp_path / "a.png")
        text = 'pack mine { }\nevent gale { art: "a.png" }'
        packs.append(Files({"a.bark": text, "a.png": (tmp_path / "a.png").read_bytes()}))
    found = barkrules.diff_packs(*packs)
    assert [(each.change, each.edits[0].part) for each in found.changed] == [("wording", "art")]
    assert found.saves_open


def test_the_command(tmp_path):
    old, new = tmp_path / "old.bark", tmp_path / "new.bark"
    old.write_text(TEXT)
    new.write_text(TEXT.replace("pay: 24", "pay: 20").replace("The Duo", "\x1b[31mDuo"))
    result = CliRunner().invoke(main, ["diff", str(old), str(new)])
    assert result.exit_code == 0
    assert "dog duo (\\x1b[31mDuo): numbers, wording\n" in result.output
    assert "    pay: 24 -> 20\n" in result.output
    assert "need `accept_changes`" in result.output
    result = CliRunner().invoke(main, ["diff", str(old), str(new), "--format", "json"])
    assert barkrules.PackDiff(**json.loads(result.output)) == barkrules.diff_packs(old, new)
    new.write_text("pack mine {")
    assert CliRunner().invoke(main, ["diff", str(old), str(new)]).exit_code == 1
