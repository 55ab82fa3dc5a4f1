"""Side doors to a hidden card or number: undo, ids of copies, questions, loans and samples."""

import pytest

import barkrules
from tests.knowledge.test_hidden_hands import (
    ACORN,
    CHARMS,
    DEAL,
    DUEL,
    asked_before_the_move,
    dealt,
    duel,
)


@pytest.mark.parametrize(
    ("rule", "deed"),
    [
        ("modify tips.gain += 1 when prize > 3", "walker.tips += 1"),
        ("modify tips.gain += prize", "walker.tips += 1"),
        ("modify anyone tips.gain += 1 when walker.bid > 3", "walker.tips += 1"),
        ("forbid card.lose when prize > 3", "bottom(walker.hand)"),
        ("offer eat { during: move, when: prize > 3, do { told += 1 } }", "told += 1"),
        ("on tips.gained when prize > 3 and round == 9 { told += 1 }", "walker.tips += 1"),
    ],
)
def test_undo_does_not_tell_who_has_a_card_that_reads_a_secret(small_rules, rule, deed):
    rules = small_rules(duel(deed, f"{DEAL}charm acorn {{ copies: 5, {rule} }}"))
    for first in "acorn", "twig":
        game = dealt(rules, first, "twig")
        game.play(DUEL)
        assert game.can_undo == ("round == 9" in rule)


def test_undo_does_not_tell_who_has_an_offer_whose_terms_read_a_secret(small_rules):
    cards = f"""{DEAL}rule r {{ forbid action.take when action == eat and prize > 3 }}
        charm acorn {{ copies: 5, offer eat {{ during: move, do {{ told += 1 }} }} }}"""
    for first in "acorn", "twig":
        game = dealt(small_rules(duel("told += 1", cards)), first, "twig")
        game.play(DUEL)
        assert not game.can_undo


def test_the_copy_that_an_id_names_does_not_tell_where_the_others_lie(small_rules):
    rules = small_rules(duel("move(acorn, walker.shelf)", DEAL + "charm acorn { copies: 3 }"))
    named = {False: set(), True: set()}
    for seed in range(80):
        game = rules.new_game(2, seed)
        hands = [game.view(seat).variable("mine:walker.hand", seat).value for seat in (0, 1)]
        game.play(DUEL)
        shelf = game.view(None).variable("mine:walker.shelf", 0).value
        named[any("acorn" in hand[0] for hand in hands)].update(shelf)
    assert named[False] == named[True]
    assert len(named[False]) == 3


ASK = 'may "Now?" { told += 1 }'


@pytest.mark.parametrize(
    ("body", "tells"),
    [
        (f"for w in others {{\n{ASK} }}", True),
        (f"{ASK}\n{ASK}", True),
        ("ask()\nask()", True),
        (f"if round == 2 {{ told += 1 }}\n{ASK}", True),
        ('let n = 1\nmay "Now?" by first_walker { told += n }', True),
        ("choose n from 1..2, if n == 2 { told += 1 }", True),
        (f"{ASK}\nmay choose 2 ns from 1..3, told = count(ns)", True),
        (f"\n{ASK}", False),
        ("ask()", False),
        (f"told += 1\n{ASK}", False),
        (f"show(walker.hand)\nfor w in others {{ {ASK} }}", False),
        (f"for w in others {{ {ASK} }}\ntold += 1", False),
        ('may "Play?" { for w in others { may "And you?" by w { told += 1 } } }', False),
        (f'may "Play?" {{ {ASK} }} else {{ told += 1 }}', False),
        (f"may choose 2 ns from 1..3\nfor n in ns {{ {ASK} }}", False),
        ("told += 1\nchoose 2 cs from walker.hand - twig\nmove(cs, walker.shelf)", False),
        ("choose n from 1..2\ntold = n", False),
        ("choose { option one { told = 1 }, option two { told = 2 } }", False),
    ],
)
@pytest.mark.parametrize(
    "card", ["charm acorn { on round.start {", "rule r { on round.start when walker.bid > 3 {"]
)
def test_check_warns_of_a_question_that_has_no_twin(write_pack, card, body, tells):
    pack = write_pack(f"{CHARMS}{DEAL}def ask() {{ {ASK} }}\n{card} {body}\n}} }}")
    found = [each for each in barkrules.check(pack) if each.code != "W202"]
    lines = (pack / "cards.bark").read_text().splitlines()
    last = len(lines) - 1
    assert [(each.code, each.line) for each in found] == [("W209", last)] * tells


def test_all_who_are_under_a_hidden_effect_are_asked(small_rules):
    effects = {"acorn": f"on turn.start {{ {ASK} }}", "oak": "score 1"}
    cards = [
        f"charm {name} {{ on round.start {{ lasting 2 rounds {{ {rule} }} }} }}"
        for name, rule in effects.items()
    ]
    rules = small_rules(CHARMS + DEAL + "\n".join(cards))
    assert asked_before_the_move(dealt(rules, "acorn", "twig")) == [0]
    assert asked_before_the_move(dealt(rules, "oak", "twig")) == [0]
    assert asked_before_the_move(dealt(rules, "twig", "twig")) == []


@pytest.mark.parametrize(("mimic", "loan"), [("ape", "borrow(fern)"), ("mimic", "lend()")])
@pytest.mark.parametrize("more", ["", ", move(fern, walker.shelf)"])
def test_a_hidden_card_that_borrows_a_question_is_asked_as_often_as_any(
    small_rules, mimic, loan, more
):
    rules = small_rules(f"""{CHARMS}
        charm fern {{ on turn.start {{ {ASK} }} }}
        def lend() {{ {"borrow(fern)" if loan == "lend()" else "told = 0"} }}
        charm {mimic} {{ on round.start {{ {loan} }} }}
        rule deal {{ on game.setup {{ draw(charms, walker.hand){more} }} }}""")
    for first in mimic, "twig":
        game = dealt(rules, first, "twig")
        assert (len(game.options) > 1) == (first == mimic)
        for seat in 1, None:
            told = [game.view(seat), *game.log(seat)]
            assert not any(f":{mimic}" in each.model_dump_json() for each in told)
            assert game.sample(seat, 1).view(seat) == game.view(seat)
        assert asked_before_the_move(game) == [0]


def test_a_card_and_its_hidden_borrower_are_declined_at_once(small_rules):
    rules = small_rules(f"""{CHARMS}
        charm fern {{ on turn.start {{ {ASK} }} }}
        charm mimic {{ on round.start {{ borrow(fern) }} }}
        rule deal {{ on game.setup when walker.seat == 0 {{ draw(charms, walker.hand, 2) }} }}""")
    assert asked_before_the_move(dealt(rules, "fern", "mimic")) == [0]


@pytest.mark.parametrize("hook", ["card.lost", "card.moved", "card.discarded"])
def test_a_rule_that_hears_a_hidden_card_go_reads_a_secret(small_rules, hook):
    cards = f"{DEAL}{ACORN}rule r {{ on {hook} when round > 0 and card == acorn {{ told += 1 }} }}"
    text = duel("discard(walker.hand)", cards).replace("charms: charm", "charms: charm secret")
    game = dealt(small_rules(text), "twig", "twig")
    game.play(DUEL)
    assert game.view(1).variable("mine:told").value == 0
    assert "twig" not in "".join(entry.text for entry in game.log(None)).lower()
    assert not game.can_undo


@pytest.mark.parametrize(
    "cards",
    [
        f"{ACORN}rule r {{ on card.lost when card == acorn {{ {ASK} }} }}",
        f"charm acorn {{ copies: 5, on card.lost when card == this {{ {ASK} }} }}",
    ],
)
@pytest.mark.parametrize("verb", ["bottom", "discard"])
def test_whoever_loses_a_hidden_card_is_asked(small_rules, cards, verb):
    text = duel(f"{verb}(walker.hand)", DEAL + cards)
    rules = small_rules(text.replace("charms: charm", "charms: charm secret"))
    for first in "acorn", "twig":
        game = dealt(rules, first, "twig")
        game.play(DUEL)
        assert (len(game.options) > 1) == (first == "acorn")
        assert asked_before_the_move(game) == [0]


def sampled(game, seat, name, owners):
    samples = [game.sample(seat, seed) for seed in range(30)]
    return {
        tuple(sample.view(each).variable(f"mine:walker.{name}", each).value for each in owners)
        for sample in samples
    }


@pytest.mark.parametrize(
    ("after", "stakes"),
    [
        ("", {(11, 11), (12, 12)}),
        ("fire(bell)", {(0, 11), (0, 12)}),
        ("fire(bell), walker.stake += n", {(11, 11), (12, 12)}),
    ],
)
def test_a_sample_forgets_a_number_that_lasts_until_a_moment(small_game, after, stakes):
    more = "moment bell()\nvar stake: int per walker until bell secret"
    body = f"choose n from 11..12\nfor w in walkers {{ w.stake += n }}\n{after}"
    game = small_game(duel(body, more), DUEL, "choose:12")
    for each in game, game.rules.restore(game.save()):
        for seat in 0, 1:
            assert sampled(each, None, "stake", [seat]) == {(pair[seat],) for pair in stakes}
        assert sampled(each, 1, "stake", [1]) == {(12,)}


@pytest.mark.parametrize(
    ("spending", "purses"),
    [
        ("do { pay(chips: 5) }", {(1, 2), (4, 2)}),
        ("costs { chips: 5 }, do { told += 1 }", {(1, 2), (4, 2)}),
        ("do { for w in others { give(w, chips: 5) } }", {(0, 5), (1, 7), (4, 7)}),
    ],
)
def test_a_sample_pays_from_a_secret_purse(small_game, spending, purses):
    game = small_game(
        f"""{CHARMS}var chips: int per walker secret = 2
        rule fill {{ on game.setup when walker.seat == 0 {{
          choose n from [3, 6, 9], walker.chips = n }} }}
        rule duel {{ offer duel {{ during: move, {spending} }} }}""",
        "choose:9",
        DUEL,
    )
    assert sampled(game, None, "chips", [0, 1]) == purses
    assert sampled(game, 0, "chips", [0, 1]) == {max(purses)}
    assert sampled(game, 1, "chips", [1]) == {max(purses)[1:]}


def test_a_hidden_card_without_a_deck_is_still_a_secret_when_it_is_discarded(small_game):
    cards = """kind role {}
        role spy {}
        role chum {}
        pile mask: role per walker secret
        rule r { on game.setup when walker.seat == 1 { move(random(every(role)), walker.mask) }
          on card.discarded when card == spy { told += 1 } }"""
    assert not small_game(duel("for w in others { discard(w.mask) }", cards), DUEL).can_undo
