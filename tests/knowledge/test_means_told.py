"""What players are told of the things that only cards bring about: reasons, words and views."""

import re

import pytest

import barkrules
from barkrules.vocabulary.hooks import HOOKS

PHOTO, SHOP = "take:base:action:photo", "take:base:action:pet_shop"
REX, BO, CY = (f"small:dog:{name}" for name in ("rex", "bo", "cy"))
# With something always on offer, no turn ends by itself.
IDLING = "rule idling { offer idle { do { walker.coffee = 0 } } }\n"
CURSE = "mine:rule:curse"

# A rule, and an option of the Action phase that it takes away.
OBSTACLES = [
    ("forbid action.here when action == photo", PHOTO),
    ("modify action.icons -= photo", PHOTO),
    ("forbid action.useful when action == photo", PHOTO),
    ("modify pick_up.sources -= bo", f"pick_up:{BO}"),
    ("forbid dog.here", f"pick_up:{BO}"),
    ("forbid card.leave when card == bo and round > 0", f"pick_up:{BO}"),
    ("forbid treat.give", "pick_up:small:dog:ada"),
    ("modify treats.price += 1", f"treat:{REX}"),
    ("modify treat.price += 1", f"treat:{REX}"),
    ("modify treat.price += 1", "pick_up:small:dog:ada"),
    ("modify action.price += 2 when dog == bo", f"pick_up:{BO}"),
    ("forbid action.take when dog == rex", f"drop_off:{REX}"),
    ("modify tips.price += 1, modify action.price += 1 when action == photo", PHOTO),
    ("forbid dog.due", f"drop_off:{REX}"),
]
WELL_OFF = "rule well_off { on turn.start { walker.tips = 1, walker.treats = 1 } }\n"
READY = "rule ready { on round.start { for walk in walker.walks { walk.age = 2 } } }\n"


@pytest.mark.parametrize(("rule", "option"), OBSTACLES, ids=[rule for rule, _ in OBSTACLES])
def test_a_refusal_names_the_card_behind_it(small_game, rule, option):
    cards = IDLING + WELL_OFF + READY
    assert small_game(cards, "move:a3").why_not(option, seat=0) is None
    refusal = small_game(f"{cards} rule curse {{ {rule} }}", "move:a3").why_not(option, seat=0)
    assert CURSE in {cause.card for cause in refusal.causes}
    assert "Curse" in refusal.text


def test_a_space_that_nobody_may_enter_is_explained(small_game):
    game = small_game("rule curse { forbid space.enter when space == a3 }")
    assert game.why_not("move:a3", seat=0).text == "a3 (West) is out of reach because of Curse."
    assert game.why_not("step:a2:a3", seat=0).text == "That is forbidden by Curse."


SUBJECTS = {
    "walk": [REX], "pet": [REX], "dog": [BO], "card": [BO], "card?": [None], "walker?": [None],
    "action": ["base:action:photo"], "activity": ["base:activity:fetch"], "int": [2],
    "face": ["base:face:run"], "neighborhood": ["small:neighborhood:west"], "space": ["a2"],
    "step": ["a1", "a2"], "reason": ["reward"], "walker": [1],
}  # fmt: skip
LISTED = {"[action]": "advertise", "[dog]": "zed", "[space]": "a1", "[walker]": "first_walker"}
SET = {"bool": "true", "die?": "park", "face?": "pee"}


def changing(name):
    hook = HOOKS[name]
    if hook.form == "permission":
        return f"forbid {name} when cursed"
    if hook.type in SET:
        return f"modify {name} = {SET[hook.type]} when cursed"
    return f"modify {name} += {LISTED.get(hook.type, 1)} when cursed"


def test_every_value_and_permission_is_explained(small_game):
    names = [name for name, hook in HOOKS.items() if hook.form != "moment"]
    rules = "\n".join(map(changing, names))
    game = small_game(f"""
        var cursed: bool
        rule curse {{ {rules} }}
        rule casting {{ on move.end {{ cursed = true, may "Go on?" }} }}
    """, "move:a3")  # fmt: skip
    assert game.explain("turn.order", seat=0).text == "Walker 1, Walker 2, as was settled earlier"
    for name in sorted({*names} - {"turn.order"}):
        types = [each for at, each in HOOKS[name].binds.items() if at not in HOOKS[name].optional]
        types = [each for at, each in enumerate(types) if (at, each) != (1, "dog")]
        account = game.explain(name, *(x for each in types for x in SUBJECTS[each]), seat=0)
        assert [change.card for change in account.changes][-1:] == [CURSE], name
        assert "Curse" in account.text, name


def test_a_limit_that_a_moment_lifts_is_put_into_words(small_game):
    cards = "moment pay_day\nrule r { offer nod { once: pay_day, do { } } }\n" + IDLING
    game = small_game(cards, "move:a3", "take:mine:rule:r/nod")
    refusal = game.why_not("take:mine:rule:r/nod", seat=0)
    assert refusal.text == '"Nod" cannot be used again until the next pay day.'


TOYS = """
kind toy { cost "Dollars": int }
toy ball { cost: 2, copies: 3, offer throw { once: false, do { this.worn += 1 } } }
toy rope { cost: 1 }
deck toy_box: toy
var worn: int per toy
pile shelf: toy
pile hand: toy per walker live
rule deal { on game.setup { move([ball, rope, ball], shelf) } }
"""


def labels(game):
    return [str(option) for option in game.options]


def test_copies_in_a_pile_make_one_option(small_game):
    shop = "rule shop { on move.end { choose toy from shelf, move(toy, walker.hand) } }"
    assert labels(small_game(TOYS + shop, "move:a3")) == ["Ball", "Rope"]


def test_copies_stay_apart_where_their_place_counts(small_game):
    shop = (
        "rule shop { on move.end { choose toy from shelf, walker.tips += position(shelf, toy) } }"
    )
    assert labels(small_game(TOYS + shop, "move:a3")) == ["Ball", "Rope", "Ball"]


def test_copies_make_one_offer_until_one_is_marked(small_game):
    game = small_game(TOYS + "rule gift { on move.end { move(shelf, walker.hand) } }", "move:a3")
    (throw,) = (option for option in game.options if option.label == "Throw")
    assert game.why_not("take:mine:toy:ball~2/mine:toy:ball/throw", seat=0).key == "copy"
    game.play(throw)
    assert labels(game).count("Throw") == 2


def test_a_pictured_pile_shows_printed_fields(small_game, small_rules):
    picture = barkrules.draw_view(small_rules(TOYS), small_game(TOYS).view(0))
    assert "Rope (Dollars: 1)" in " ".join(re.findall(r">([^<]+)<", picture))


def test_labels_are_quoted_or_stand_as_nouns(small_game):
    game = small_game("""
        var soaked "Caught in the rain": bool per walker
        var count_of_drops: int quiet
        pile bin "The Bin": dog
        extend dog rex {
          on move.end {
            walker.soaked = true, walker.soaked = false, count_of_drops += 1
            move(bo, bin), set_aside(this.walk)
          }
        }
    """)
    start = game.view(0).log_length
    game.play("move:a3")
    assert [entry.text for entry in game.log(0, start + 1)][:4] == [
        'Walker 1 is marked "Caught in the rain".',
        'Walker 1 is no longer marked "Caught in the rain".',
        "Bo goes from the Market to The Bin.",
        "Walker 1 leaves Rex waiting.",
    ]


def test_quiet_variables_are_in_the_view_but_not_in_its_notes(small_game, small_rules):
    cards = "var loud: int = 1\nvar soft: int quiet = 1"
    view = small_game(cards).view(0)
    assert view.variable("mine:soft").value == 1
    assert [note.variable for note in small_rules(cards).notes(view)] == ["mine:loud"]


STRAY = """
link bridge "Old Bridge" { from: a1, to: e1 }
link tunnel { from: a3, to: e3, open: false }
var since: int per walk
rule slip {
  on move.end when round == 1 and walker.seat == 0 {
    for walk in walker.walks { walk.since = 7, set_aside(walk) }
    grant(1, [photo, pet_shop])
  }
}
"""


def test_a_view_has_the_walks_set_aside_and_the_actions_granted(small_game, small_rules):
    rules, view = small_rules(STRAY), small_game(STRAY, "move:a3").view(1)
    assert [(walk.dog, walk.seat, walk.age) for walk in view.loose] == [(REX, 0, 1)]
    assert view.walkers[0].walks == ()
    assert view.granted == (("base:action:photo", "base:action:pet_shop"),)
    assert [(note.owner_name, note.text) for note in rules.notes(view)] == [("Rex", "7")]
    words = " ".join(re.findall(r">([^<]+)<", barkrules.draw_view(rules, view)))
    assert "Set aside: Rex" in words
    assert "Extra action: Take a Photo, Pet Shop" in words


def test_a_board_has_its_links(small_rules):
    rules = small_rules(STRAY)
    assert [(link.name, link.ends, link.open) for link in rules.board.links] == [
        ("Old Bridge", ("a1", "e1"), True),
        ("Tunnel", ("a3", "e3"), False),
    ]
    plain, linked = barkrules.draw_board(small_rules("")), barkrules.draw_board(rules)
    assert (plain.count("Q"), linked.count("Q")) == (0, 2)
    assert ">Link<" in linked
    assert ">Link<" not in plain


def test_a_price_is_explained_for_one_dog(small_game):
    game = small_game("rule toll { modify action.price += 2 when dog == bo }")
    dogs = (["small:dog:bo"], ["small:dog:cy"], [])
    prices = [game.explain("action.price", "core:action:pick_up", *dog, seat=0) for dog in dogs]
    assert [each.value for each in prices] == [2, 0, 0]
