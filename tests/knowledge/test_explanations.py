import random

import pytest

import barkrules

RAIN = 'rule rain "Rain" { modify move.distance -= 1 }\n'
HERE = ("move:b2",)
TIPS = "rule rich { on round.start when round == 1 { first_walker.tips = 2 } }"
SHOPPING = (*HERE, "take:base:action:pet_shop")
SHUT = "rule shut { forbid move.step when step.to.park }"


@pytest.mark.parametrize(
    ("cards", "question", "text"),
    [
        ("", ["move.distance"], "2 = speed 2"),
        (RAIN, ["move.distance"], "1 = speed 2, Rain -1"),
        (
            RAIN + "rule sled { modify move.distance = 6 }",
            ["move.distance"],
            "5 = speed 2, Sled makes it 6, Rain -1",
        ),
        (
            "rule ice { modify move.distance -= 5 }",
            ["move.distance"],
            "0 = speed 2, Ice -5, at least 0",
        ),
        (
            "rule zoom { modify dog.speed += 1 }",
            ["move.distance"],
            "3 = speed 3 (Rex: 3 = printed 2, Zoom +1)",
        ),
        ("rule idle { modify action.count += 1 when round > 1 }", ["action.count"], "1, as usual"),
        (
            "rule fee { modify action.price += 2 }",
            ["action.price", "base:action:coffee_shop"],
            "3 = printed 1, Fee +2",
        ),
        (
            "rule alleys { allow move.step }\nrule gates { forbid move.step when step.diagonal }",
            ["move.step", "a1", "b2"],
            "forbidden = usually forbidden, Alleys allows it, Gates forbids it",
        ),
        (
            "value luck(size: size, n: int) { default: n }\nrule cat { modify luck += 1 }",
            ["luck", "small", 4],
            "5 = usually 4, Cat +1",
        ),
        (
            "rule tax { modify dog.pay -= 3 }",
            ["dog.pay", "small:dog:rex"],
            "7 = printed 10, Tax -3",
        ),
    ],
)
def test_a_value_names_the_cards_that_made_it(small_game, cards, question, text):
    assert str(small_game(cards).explain(*question, seat=0)) == text


def test_an_explanation_is_typed(small_game):
    told = small_game(RAIN).explain("move.distance", seat=None)
    (change,) = told.changes
    assert (told.walker, told.start, told.value) == (0, 2, 1)
    assert (change.card, change.before, change.after) == ("mine:rule:rain", 2, 1)
    assert change.rule == "modify move.distance -= 1"


@pytest.mark.parametrize(
    ("question", "advice"),
    [
        (["move.distanse"], "did you mean move.distance"),
        (["turn.start"], "no value or permission"),
        (["action.price"], "about an action"),
        (["action.price", "small:dog:rex"], "about an action"),
        (["dog.pay", "small:dog:cy"], "a walked dog"),
        (["move.step", "a1", "c3"], "no step leads"),
        (["move.distance", 1], "nothing but a walker"),
        ([None], "named by text"),
    ],
)
def test_a_wrong_question_gets_advice(small_game, question, advice):
    with pytest.raises(barkrules.SetupError, match=advice):
        small_game().explain(*question, seat=0)


def _offer(fields):
    return f"rule kite {{ offer fly {{ {fields}, do {{ walker.stars += 0 }} }} }}"


FLY = "take:mine:rule:kite/fly"
ARROW = """face cat { arrow: true }
rule chase { on roll.start { roll.face = cat, roll.arrow = south_then_east } }"""
BUSY = "rule busy { modify action.count += 1 }"


@pytest.mark.parametrize(
    ("cards", "plays", "option", "key", "causes"),
    [
        ("", (), "move:e1", "too_far", []),
        ("", (), "move:b1", "exact", []),
        ("", (), "move:e3", "occupied", []),
        (RAIN, (), "move:b2", "out_of_reach", ["Rain"]),
        (RAIN, (), "move:e1", "too_far", ["Rain"]),
        (SHUT, (), "move:c1", "out_of_reach", ["Shut"]),
        (ARROW, (), "move:c1", "arrow", []),
        ("", (), "move:z9", "unknown", []),
        ("", (), "dance", "unknown", []),
        ("", (), "step:c1:d1", "wall", []),
        ("", (), "step:a1:c1", "not_adjacent", []),
        ("", (), "step:a1:b2", "diagonal", []),
        ("", (), "step:a1:e2", "train", []),
        (SHUT, (), "step:b1:c1", "forbidden", ["Shut"]),
        ("", (), "pick_up:small:dog:bo", "phase", []),
        ("", (), "decline", "no_question", []),
        ("", HERE, "pick_up:small:dog:zed", "not_in_market", []),
        ("", HERE, "pick_up:small:dog:cy", "not_at_home", []),
        ("", HERE, "pick_up:small:dog:ada", "picky", []),
        (
            "rule one { modify action.leashes = 1 }",
            HERE,
            "pick_up:small:dog:bo",
            "leashes",
            ["One"],
        ),
        ("rule one { modify action.slots = 1 }", HERE, "pick_up:small:dog:bo", "slots", ["One"]),
        (
            "extend dog bo { forbid dog.available }",
            HERE,
            "pick_up:small:dog:bo",
            "forbidden",
            ["Bo"],
        ),
        (
            "rule fee { modify action.price += 1 when action == pick_up }",
            HERE,
            "pick_up:small:dog:bo",
            "cost",
            ["Fee"],
        ),
        ("", HERE, "drop_off:small:dog:zed", "not_walked", []),
        ("", HERE, "drop_off:small:dog:rex", "not_ready", []),
        (
            "rule fast { on move.end { track(walker) } }",
            HERE,
            "drop_off:small:dog:rex",
            "just_ready",
            [],
        ),
        ("", (), "treat:small:dog:rex", "cost", []),
        ("", (), "treat:small:dog:zed", "not_walked", []),
        ("extend dog rex { speed: 4 }", (), "treat:small:dog:rex", "needs_no_treat", []),
        ("", HERE, "take:base:action:sniff", "not_here", []),
        ("", HERE, "take:base:action:dog_park", "condition", ["Dog Park"]),
        ("", HERE, "take:base:action:pet_shop", "nothing_to_choose", []),
        ("", HERE, "take:base:rule:coffee/sip", "cost", []),
        ("", (), "take:base:face:pigeon/ignore_pigeon", "not_held", []),
        (
            "rule dark { forbid action.take when action == photo }",
            HERE,
            "take:base:action:photo",
            "forbidden",
            ["Dark"],
        ),
        (_offer("once: round"), (*HERE, FLY), FLY, "used", []),
        (_offer("costs { actions: 3 }") + "\n" + BUSY, HERE, FLY, "actions", ["Busy"]),
        (_offer("during: [track]"), HERE, FLY, "phase", []),
        (TIPS, SHOPPING, "end_turn", "question", []),
        (TIPS, SHOPPING, "choose:3", "not_an_answer", []),
    ],
)
def test_a_refusal_gives_its_reason(small_game, cards, plays, option, key, causes):
    refusal = small_game(cards, *plays).why_not(option, seat=0)
    assert (refusal.key, [cause.name for cause in refusal.causes]) == (key, causes)


def test_refusals_read_well(small_game, play_on):
    game = small_game(RAIN)
    assert str(game.why_not("move:b2", seat=0)) == "b2 (West) is out of reach because of Rain."
    assert str(game.why_not("move:b1", seat=1)) == "It is not your decision."
    assert game.why_not("move:b1", seat=0) is game.why_not("step:a1:b1", seat=1) is None
    assert str(play_on(game).why_not("end_turn", seat=0)) == "The game is over."


@pytest.mark.parametrize("players", [1, 4])
def test_all_that_is_not_offered_has_a_known_reason(every_module, play_on, players):
    rules, pick = every_module, random.Random(0)
    deeds = [id_ for id_ in rules.option_ids if id_.startswith(("move:", "take:"))]

    def ask(game):
        view = game.view(game.seat)
        walks = view.walkers[game.seat].walks
        for id_ in (
            *pick.sample(deeds, 12),
            *(f"pick_up:{dog}" for dog in view.market),
            *(f"drop_off:{walk.dog}" for walk in walks),
            *(f"treat:{pet.id}" for walk in walks for pet in walk.pets),
        ):
            refusal = game.why_not(id_, seat=game.seat)
            assert (refusal is None) == any(option.id == id_ for option in game.options)
            assert refusal is None or refusal.key not in ("hidden", "unknown")

    asked = play_on(rules.new_game(players, seed=3), until=ask)
    assert asked.save() == play_on(rules.new_game(players, seed=3)).save()
