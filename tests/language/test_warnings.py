"""Who is warned. What each warning says is in test_diagnostics.py."""

from pathlib import Path

import barkrules
from tests.example_packs import EXAMPLES, with_needs

ROOT = Path(__file__).parents[2]
OWN_BOARD = 'neighborhood pier { key: "P" }\nboard docks { map: "P P P P P" }'
REX = "dog rex { home: yorkville, size: small, likes: sniff, speed: 4, length: 3, pay: 9 }"


def test_the_bundled_packs_have_no_warnings():
    names = [path.parent.name for path in (ROOT / "cards").glob("*/pack.bark")]
    assert "base" in names
    assert barkrules.check(*names) == []


def test_the_example_packs_have_no_warnings():
    assert EXAMPLES
    assert [found for each in EXAMPLES for found in barkrules.check(*with_needs(each))] == []


def test_a_pack_that_is_only_needed_is_not_warned(write_pack, monkeypatch):
    noisy = write_pack("var unused: int", id="noisy")
    assert [each.code for each in barkrules.check(noisy)] == ["W202"]
    monkeypatch.setattr("barkrules.packs.locate.PackFinder.find", lambda _, name: noisy)
    assert barkrules.check(write_pack("", needs="noisy")) == []


def test_a_board_is_warned_of_the_dogs_of_other_packs_that_it_leaves_out(write_pack):
    box = write_pack(f"{OWN_BOARD}\nremove every dog", id="box")
    [warning] = barkrules.check(write_pack(REX), box, "base")
    assert (warning.code, warning.line, Path(warning.path).parent.name) == ("W204", 2, "box")
    assert "leaves out 1 dog of `mine`" in warning.message


def test_dogs_are_warned_for_their_own_packs_board(write_pack):
    [warning] = barkrules.check(write_pack(f"{OWN_BOARD}\n{REX}\nremove every dog"))
    assert (warning.code, warning.line, warning.column) == ("W204", 3, 17)


def test_another_packs_changes_cause_no_warning(write_pack):
    first = write_pack(
        "moment thaw\nvar ice: int\nevent fog { modify move.distance -= 1 }\n"
        "rule spring { on round.start { ice += 1, fire(thaw) } }\n"
        "rule puddles { on thaw { track(walker) } }"
    )
    second = write_pack(
        "replace rule spring {}\nextend event fog { instant: true }", id="later", needs="mine"
    )
    assert barkrules.check(first, second) == []
