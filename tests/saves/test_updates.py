"""A pack is edited under a saved game, which goes on as it would have, or is refused."""

import json
import os
import random

import pytest

import barkrules
from barkrules import Files, PackChange, RuleFault, SaveError
from tests.language.pack_maker import NOUNS, NoWay, PackMaker
from tests.saves.twins import signed

USUAL_SEEDS = 6
SEEDS = range(int(os.environ.get("BARKRULES_SEEDS", USUAL_SEEDS)))

ASK = 'on move.end { choose n from 1..2 "Tips?"\n walker.tips += n }'
CUPS = 'on move.end when round > 99 { choose n from 1..9 "Cups?"\n walker.coffee += n }'
MENU = "on move.end { choose { option tip { walker.tips += 1 }\n option treat { } } }"
BOOST = "on turn.start when round == 1 { lasting 5 rounds { modify move.distance += 1 } }"
DRAG = "on track.late { lasting 5 rounds { modify move.distance -= 2 } }"
TREAT = "on move.end { walker.treats += 1 }"
FAULTY = "modify move.distance += 1 / (round - 2)"


def card(*rules, name="a"):
    return f"rule {name} {{\n" + "\n".join(rules) + "\n}\n"


def is_asked(game):
    return game.view(0).asker == "mine:rule:a"


def supplies(game):
    me = game.view(0).walkers[0]
    return me.tips, me.treats, me.coffee


@pytest.fixture
def updated(load_text, play_on):
    """A game at its first question or in round 1, and the same restored under the new text."""

    def update(old, new, until=is_asked, disable=None):
        game = play_on(load_text(old).new_game(2, 1), until=until)
        if disable:
            game.disable(disable)
        return game, load_text(new).restore(game.save(), accept_changes=True)

    return update


def in_round_1(game):
    return game.round == 1


@pytest.mark.parametrize(
    ("old", "new", "answer", "gain"),
    [
        (card(ASK), card(CUPS, ASK), -1, (2, 0, 0)),
        (card(CUPS, ASK), card(ASK), -1, (2, 0, 0)),
        (card(ASK), card(DRAG, ASK.replace("+= n", "+= 5 * n")), -1, (10, 0, 0)),
        (card(ASK, TREAT), card(ASK, DRAG, TREAT.replace("1", "3")), -1, (2, 3, 0)),
        (card(MENU), card(CUPS, MENU), 0, (1, 0, 0)),
        (card(ASK, ASK), card(DRAG, ASK, ASK), -1, (2, 0, 0)),
    ],
    ids=["added", "deleted", "corrected", "waiting", "menu", "twins"],
)
def test_a_pause_is_found_beside_other_rules(updated, old, new, answer, gain):
    _, game = updated(old, new)
    before = supplies(game)
    game.play(game.options[answer])
    assert tuple(now - then for now, then in zip(supplies(game), before, strict=True)) == gain


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (card(ASK), card(CUPS)),
        (card(ASK, CUPS), card(CUPS)),
        (card(ASK, ASK), card(ASK)),
        (card(ASK, TREAT), card(ASK, TREAT.replace("treats", "coffee"))),
        (
            card('on move.end { choose a from 1..2 "A?"\n choose b from 1..2 "B?" }'),
            card('on move.end { choose b from 1..2 "B?"\n choose a from 1..2 "A?" }'),
        ),
        (
            card("on move.end { walker.space.n += 1\n choose a from 1..2 }"),
            card("on move.end { choose a from 1..2\n walker.space.n += 1 }"),
        ),
    ],
    ids=["replaced", "deleted", "one twin", "waiting", "swapped", "moved past the pause"],
)
def test_a_pause_that_cannot_be_told_is_refused(updated, old, new):
    with pytest.raises(SaveError, match=r"does not fit these packs: .*mine:rule:a#"):
        updated(f"var n: int per space\n{old}", f"var n: int per space\n{new}")


def test_an_effect_stays_the_same_effect(updated):
    edited = BOOST.replace("round == 1 {", "round < 2 { walker.tips += 0\n")
    game, restored = updated(card(BOOST), card(DRAG, edited), in_round_1)
    for each in (game, restored):
        distance = each.explain("move.distance", seat=0)
        assert distance.value == distance.start + 1
    with pytest.raises(SaveError, match="mine:rule:a#1/lasting1"):
        updated(card(BOOST, DRAG), card(DRAG), in_round_1)


def test_the_log_may_tell_of_what_has_been_deleted(updated, play_on):
    game, restored = updated(card(MENU, BOOST), card(TREAT), lambda g: g.round == 8)
    assert len(restored.log(0)) == len(game.log(0))
    assert play_on(restored.rules.restore(restored.save())).over


def test_a_rule_stays_switched_off_and_its_neighbours_stay_on(updated, play_on):
    old, off = card(FAULTY, "score 5"), "mine:rule:a#1"
    for new in (
        card("score 5"),
        card("score 5", FAULTY),
        card(FAULTY.replace("1", "3"), "score 5"),
    ):
        game, restored = updated(old, new, in_round_1, off)
        assert restored.score(0).total == game.score(0).total
        record = play_on(restored).record()
        assert restored.rules.replay(record).scores() == restored.scores()
    with pytest.raises(SaveError, match=off):
        updated(old, card("modify move.distance += round", "score 5"), in_round_1, off)


def test_format_1_does_not_say_enough_to_find_a_pause_again(load_text, play_on):
    def in_format_1(game):
        document = json.loads(game.save())
        for part in ("edition", "marks", "story"):
            document.pop(part, None)
        for part in (*document["packs"], *document["position"]["frames"]):
            part.pop("rules", None), part.pop("past", None)
        return signed({**document, "format": 1, "undo": None})

    rules, edited = load_text(card(ASK)), load_text(card(CUPS, ASK))
    game = play_on(rules.new_game(2, 1), until=is_asked)
    assert rules.restore(in_format_1(game)).options == game.options
    with pytest.raises(SaveError, match="save it again"):
        edited.restore(in_format_1(game), accept_changes=True)
    game.play("choose:1")
    assert edited.restore(in_format_1(game), accept_changes=True).options == game.options


def test_the_host_is_told_what_was_accepted(play_on):
    def load(version, text, *more):
        header = f'pack mine {{ version: "{version}", needs: [base] }}\n'
        return barkrules.load(Files({"pack.bark": header + text}), *more)

    rules = load("1.0.0", card(ASK))
    text = play_on(rules.new_game(2, 1), until=is_asked).save()
    assert rules.restore(text).accepted == ()
    reworded = load("1.0.1", card('text: "More tips."', ASK.replace("Tips?", "How many?")))
    assert reworded.restore(text).accepted == (PackChange("mine", "wording", "1.0.0", "1.0.1"),)
    assert reworded.restore(text).prompt == "How many?"
    changed = load("2.0.0", card(ASK, TREAT), "double_dogs").restore(text, accept_changes=True)
    assert {(each.pack, each.change) for each in changed.accepted} == {
        ("mine", "rules"),
        ("double_dogs", "added"),
    }


BODIES = [
    "choose n from 1..{0}\n walker.tips += n",
    "choose n from 1..{0}\n choose m from 1..2\n walker.treats = n * m",
    "choose {{ option a {{ walker.tips += {0} }}\n option b {{ walker.treats += 1 }} }}",
    "lasting {0} rounds {{ modify move.distance += {0} }}",
    "lasting {0} turns {{ on move.end {{ choose n from 1..2\n walker.tips += n }} }}",
    "lasting 2 rounds {{ offer o {{ once: round, do {{ choose n from 1..{0} }} }} }}",
    "walker.tips += {0}",
    "choose 1..{0} ns from 1..3\n walker.tips += count(ns)",
    "choose n from 1..{0} by all\n walker.tips += walker.n",
    'may pay(tips: 1) {{ say("Paid {{round}}.") }} else {{ walker.tips += {0} }}',
    "may perform(pick_up, waive: [place]) {{ walker.tips += {0} }}",
    "lasting until action.drop_off {{ on turn.end {{ choose n from 1..{0} }} }}",
    "lasting next turn {{ offer o {{ once: move.end, do {{ choose n from 1..{0} }} }} }}",
    "if not turn.repeat {{ may extra_turn(walker) {{ grant({0}, [drop_off]) }} }}",
    "for each in walker.walks {{ set_aside(each), may hand_over(each, first_walker) }}",
]


def generated_rule(luck, maker, is_idle):
    """An idle rule never applies, so adding or deleting it must change nothing."""
    if not is_idle and luck.random() < 0.3:
        try:
            return maker.rule("rule", 2)
        except NoWay:
            pass
    when = "round > 99" if is_idle else f"round % {luck.randint(2, 3)} == 1"
    body = luck.choice(BODIES).format(luck.randint(2, 3))
    return f"on {luck.choice(['move.end', 'turn.start'])} when {when} {{ {body} }}"


def future(game, seed):
    """What the players see of some more decisions. Ids hold places, so they are left out."""
    pick, start, seen = random.Random(seed).randrange, game.view(0).log_length, []
    try:
        while len(seen) < 25 and not game.over:
            seen.append((game.seat, [str(option.label) for option in game.options]))
            game.play(game.options[pick(len(game.options))])
        return seen, [entry.text for entry in game.log(0, start)], game.scores()
    except RuleFault:
        return seen


@pytest.mark.parametrize("seed", SEEDS)
def test_idle_rules_come_and_go_under_a_generated_game(load_text, seed):
    luck = random.Random(seed)
    maker = PackMaker(luck.choice)

    def some(is_idle, most):
        return [
            (generated_rule(luck, maker, is_idle), is_idle) for _ in range(luck.randint(1, most))
        ]

    def load(cards):
        texts = (card(*(rule for rule, _ in rules), name=f"c{n}") for n, rules in enumerate(cards))
        return load_text(NOUNS + "".join(texts))

    def with_idle_rules(rules):
        rules = [(rule, is_idle) for rule, is_idle in rules if not is_idle or luck.random() < 0.5]
        for idle in some(True, 2):
            rules.insert(luck.randint(0, len(rules)), idle)
        return rules

    old = [with_idle_rules(some(False, 3)) for _ in range(2)]
    rules, edited = load(old), load([with_idle_rules(rules) for rules in old])
    chance, opened = luck.choice(["automatic", "manual"]), 0
    try:
        game = rules.new_game(2, seed, chance=chance)
        while game.round < 6 and not game.over:
            if luck.random() < 0.01:
                game.disable(f"mine:rule:c{luck.randrange(2)}#1")
            if luck.random() < 0.25:
                try:
                    restored = edited.restore(game.save(), accept_changes=True)
                except SaveError as error:
                    assert "it still needs" in str(error)  # noqa: PT017
                else:
                    opened += 1
                    assert edited.replay(restored.record()).options == restored.options
                    assert future(restored, seed) == future(game.copy(), seed)
            game.play(luck.choice(game.options))
    except (RuleFault, barkrules.SetupError):
        return
    # A few packs are refused throughout, as when one of two like rules is switched off and goes.
    assert opened or seed >= USUAL_SEEDS
