"""A card does what it says, or `check` says why it cannot."""

from pathlib import Path

import pytest

import barkrules

PACKS = sorted(Path(__file__).with_name("meaning").glob("*.bark"))
DOG = "size: small, likes: sniff, speed: 4, length: 3"
BOX = """
neighborhood yorkville { key: "Y", actions: [sniff] }
neighborhood pier { key: "P" }
board docks { map: "Y Y Y P P P" }
remove every dog
"""


def on(moment, statement):
    return f"rule r {{ on {moment} {{ {statement} }} }}"


def during(phase, statement):
    return f"rule r {{ offer o {{ during: {phase}, do {{ {statement} }} }} }}"


BRISK = "lasting 1 turn { modify move.distance += 1 }"
IDLE = [
    ("event e { instant: true, on event.apply { action.extra += 1 } }", "between turns"),
    (on("round.start", "roll.face = run"), "between turns"),
    (on("round.end", "more()") + "\ndef more() { action.extra += 1 }", "between turns"),
    (on("round.end", "fire(m)") + "\nmoment m\nrule s { on m { reroll() } }", "between turns"),
    (on("roll.end", "roll.face = run"), "at `roll.end` comes too late"),
    (on("roll.start", "lasting 1 turn { forbid turn.happens }"), "`lasting next turn`"),
    (on("move.start", "roll.face = run"), "on roll.seen"),
    (on("move.end", "roll.arrow = north_then_east"), "before the Move"),
    (on("turn.end", "action.extra += 1"), "lasting next turn"),
    (on("track.end", "grant(1, [photo])"), "lasting next turn"),
    (on("move.end", BRISK), "lasting next turn"),
    (on("round.end", "lasting 1 round { score 1 }"), "lasting next round"),
    (on("game.end", "extra_turn(walker)"), "before the last round is over"),
    (during("move", "reroll()"), "in the Move phase"),
    (during("track", "action.extra += 1"), "in the Track phase"),
    (during("action", BRISK), "lasting next turn"),
    (during("[]", "walker.tips += 1"), "no phase"),
    ("event e { allow move.step when step.from == a1 and step.to == j8 }", "no step from"),
    (f"dog d {{ home: yorkville, {DOG}, pay: -10 }}", "at least $0"),
    ("rule r { modify move.step_cost = 0 }", "at least 1"),
    ("value v { max: 3 }\nrule r { modify v = 4, score v }", "at most 3"),
    ("value v { default: 4, max: 3 }\nrule r { score v }", "at most 3"),
    (on("turn.start", "walker.stars = 6"), "at most 5"),
    ("event e { allow action.take when action == dog_park }", "`forbid` beats `allow`"),
    ("permission p\nrule r { allow p, score 1 when allowed(p) }", "open already"),
    ("extend neighborhood yorkville { actions += sip }", "opens nothing"),
    ("var v: action? live\n" + on("round.start", "v = pick_up"), "opens nothing"),
    ("var v: [action] live = [sip]", "opens nothing"),
    (on("round.start", "discard(this)"), "cannot be discarded"),
    ("rule r { players: 6, score 1 }", "from 1 to 5"),
    ("rule r { copies: 2, score 1 }", "only ever one"),
    ("action a { icon: photo, min_players: 3, do { } }", "never drawn"),
    ('replace board manhattan { map: "RD RD RD RD RD . RD" }\nremove every dog', "no step leads"),
    ("def keep_a_goal() { }", "`replace def`"),
    ("value market.size { default: 9 }", "write a rule on it"),
    ("die city { faces: [run] }", "write `replace`"),
    ("face howl { modify move.distance += 1 }", "on no die"),
    ("action nap { do { walker.tips += 1 } }", "no neighborhood on the board"),
    ("face f { forbid turn.happens }\nextend die city { faces += f }", "rest of its turn"),
    ("event e { instant: true, forbid action.happens }", "gone once"),
]
SOUND = [
    on("roll.seen", "roll.face = run"),
    on("move.start", f"roll.arrow = none, {BRISK}"),
    on("anyone move.end", BRISK),
    on("round.start", BRISK),
    on("event.apply", "if turn.walker == walker { action.extra += 1 }"),
    on("action.taken", "reroll()"),
    on("track.end", "lasting 1 turn { modify dog.pay += 1 }, perform(drop_off)"),
    during("[move, track]", "action.extra += 1"),
    "action nap { do { } }\n" + on("turn.start", "perform(nap, waive: [place])"),
]


@pytest.mark.parametrize("pack", PACKS, ids=lambda path: path.stem)
def test_cards_do_what_they_say(pack):
    # Some variables and piles are there only for the tests to use.
    assert [each for each in barkrules.check(pack) if each.code != "W202"] == []
    report = barkrules.run_tests(pack)
    assert [f"{each.name}: {each.message}" for each in report.failures] == []
    assert report.passed


@pytest.mark.parametrize(("text", "words"), IDLE, ids=[text for text, _ in IDLE])
def test_what_cannot_take_effect_is_reported(check_text, text, words):
    [warning] = check_text(text)
    assert warning.severity == "warning"
    assert words in warning.message


def test_what_can_take_effect_is_not_reported(check_text):
    rules = (text.replace("rule r", f"rule r{number}") for number, text in enumerate(SOUND))
    assert check_text("\n".join(rules).replace("offer o", "offer stretch")) == []


@pytest.fixture
def fan(write_pack):
    homes = {"rex": "yorkville", "bo": "lenox_hill"}
    dogs = (f"dog {id_} {{ home: {home}, {DOG}, pay: 9 }}" for id_, home in homes.items())
    return write_pack("\n".join(dogs), id="fan")


def dealt(*packs):
    deck = next(each for each in barkrules.load(*packs)._box.decks if each.id == "core:dog_deck")
    return {dog.slug: dog.home.id for dog in deck.cards}


def test_dogs_follow_their_homes_id_onto_another_board_and_the_rest_are_reported(write_pack, fan):
    box = write_pack(BOX, id="box")
    assert dealt(box, fan) == {"rex": "box:neighborhood:yorkville"}
    [warning] = barkrules.check(box, fan)
    assert "`lenox_hill` is not on this board, which leaves out 1 dog of `fan`" in warning.message


def test_an_owner_maps_a_home_in_one_line(write_pack, fan):
    box = write_pack(BOX + "extend neighborhood base.lenox_hill { becomes: pier }", id="box")
    assert dealt(box, fan)["bo"] == "box:neighborhood:pier"
    assert barkrules.check(box, fan) == []


def test_an_action_whose_neighborhoods_another_board_lacks_is_reported(write_pack):
    spa = write_pack("action spa { do { } }\nextend neighborhood lenox_hill { actions += spa }")
    assert barkrules.check(spa) == []
    [warning] = barkrules.check(spa, write_pack(BOX, id="box"))
    assert "`spa` never comes into play" in warning.message
