"""Hidden hands, roles, rolls and numbers: who is asked, what is logged, undone and sampled."""

import json

import pytest

from barkrules import IllegalOption

CHARMS = """
kind charm { good: bool }
deck charms: charm
pile hand: charm per walker live secret
pile shelf: charm per walker
charm twig { copies: 5 }
var bid: int per walker secret
var prize: int secret
var told: int
"""
DEAL = "rule deal { on game.setup { draw(charms, walker.hand) } }\n"
ACORN = "charm acorn { good: true, copies: 5 }\n"
DUEL = "take:mine:rule:duel/duel"


def duel(body, more=""):
    """A pack in which Walker 1 can start a block at once."""
    return f"{CHARMS}{more}\nrule duel {{ offer duel {{ during: move, do {{\n{body}\n}} }} }}"


def dealt(rules, *charms):
    game = rules.new_game(len(charms), chance="manual")
    for charm in charms:
        game.play(next(each for each in game.options if charm in each.id))
    return game


def asked_before_the_move(game):
    seats = []
    while game.options[0].kind != "move":
        seats.append(game.seat)
        game.play(game.options[-1])
    return seats


def heard(game, seat, key):
    return [entry.args["value"] for entry in game.log(seat) if entry.key == key]


@pytest.mark.parametrize(
    "cards",
    [
        ACORN + "rule r { on round.start { may choose c from walker.hand where c.good } }",
        ACORN + "rule r { on round.start { may choose 2 c from walker.hand where c.good } }",
        ACORN + 'rule r { on round.start when acorn in walker.hand { may "Now?" { told += 1 } } }',
        ACORN + 'rule r { on round.start when acorn in walker.hand and prize < 1 { may "?" {} } }',
        'charm acorn { copies: 5, on round.start { may "Now?" { discard(this) } } }',
        "charm acorn { copies: 5, on anyone turn.start { may discard(this) { told += 1 } } }",
        """charm acorn { copies: 5, offer eat { during: move, do { told += 1 } } }
        rule r { on round.start { may perform(eat) } }""",
    ],
)
def test_all_who_might_hold_a_card_are_asked(small_rules, cards):
    rules = small_rules(CHARMS + DEAL + cards)
    for hands in ("acorn", "twig"), ("twig", "acorn"), ("twig", "twig"):
        game = dealt(rules, *hands)
        assert (len(game.options) > 1) == (hands[0] == "acorn")
        assert asked_before_the_move(game) == [0, 1]


@pytest.mark.parametrize(
    "cards",
    [
        "rule r { on round.start { may choose c from walker.hand where c.good } }",
        'charm oak { on round.start { may "Now?" { discard(this) } } }',
        'rule r { on card.gained when card == oak { may "Now?" { told += 1 } } }\ncharm oak {}',
    ],
)
def test_nobody_is_made_to_pass_whose_cards_lie_face_up(small_rules, cards):
    deal = DEAL.replace("hand", "shelf")
    game = dealt(small_rules(CHARMS + deal + ACORN + cards), "twig", "acorn")
    assert asked_before_the_move(game) == []


@pytest.mark.parametrize("phase", ["roll", "move", "action", "track"])
def test_a_phase_stops_for_all_who_might_have_a_hidden_offer(small_rules, phase):
    acorn = f"charm acorn {{ copies: 5, offer eat {{ during: {phase}, do {{ told += 1 }} }} }}"
    stuck = "rule stuck { modify move.distance = 0, modify action.count = 0 }"
    for first in "acorn", "twig":
        game = dealt(small_rules(f"{CHARMS}{DEAL}{acorn}\n{stuck}"), first, "twig")
        assert (game.seat, game.view(None).phase) == (0, phase)
        assert len(game.options) == 1 + (first == "acorn")


def test_a_walker_with_two_like_cards_is_still_asked_which_to_keep(small_rules):
    cards = "rule r { on game.setup { draw(charms, walker.hand, 2), choose c from walker.hand } }"
    game = dealt(small_rules(CHARMS + ACORN + cards), "twig", "twig")
    assert (game.seat, len(game.options)) == (0, 2)


def test_a_card_without_a_deck_is_hidden_in_a_secret_pile(small_game):
    game = small_game("""
        kind role {}
        role spy {}
        role chum {}
        pile mask: role per walker secret
        rule r { on game.setup when walker.seat == 0 { move(random(every(role)), walker.mask) } }
    """)
    (role,) = game.view(0).variable("mine:walker.mask", 0).value
    for seat in 1, None:
        told = [game.view(seat), *game.log(seat)]
        assert not any(role in each.model_dump_json() for each in told)
    guesses = (game.sample(1, seed).view(0) for seed in range(20))
    assert len({view.variable("mine:walker.mask", 0).value for view in guesses}) == 2


@pytest.mark.parametrize(
    ("body", "stays_open"),
    [
        ("for w in others { may choose c from w.hand }", False),
        ("told = in_the_box()", False),
        ("told = jackpot", False),
        ("let n = 0\nfor w in walkers { n += w.bid }\ntold = n", False),
        ('may "Is it {prize}?" { told += 1 }', False),
        ('say("It is {prize}.")', False),
        ("let n = prize", True),
        ("may choose c from walker.hand", True),
        ("told += 1", True),
    ],
)
def test_undo_ends_when_a_secret_is_read_out(small_game, body, stays_open):
    more = "def in_the_box() = prize\nvalue jackpot { per: game, default: prize }\n" + DEAL
    assert small_game(duel(body, more), DUEL).can_undo == stays_open


def test_a_spectator_cannot_undo_for_a_player(small_game):
    game = small_game(duel("told += 1"), DUEL)
    with pytest.raises(IllegalOption):
        game.undo(seat=None)
    game.undo()
    assert game.view(0).variable("mine:told").value == 0


@pytest.mark.parametrize(
    ("rest", "is_open"),
    [
        ("walker.tips += n", True),
        ("choose m from 1..2\ntold = n + m", True),
        ('walker.tips += n\nfor w in others { may "And you?" by w { told = n } }', True),
        ("walker.bid = n", False),
        ("if n > 5 { walker.bid = 1 }", False),
        ("keep(n)", False),
        ("if n == prize { told += 1 }", False),
        ("for w in others { choose m from 1..2 by w\nif m == n { told += 1 } }", False),
    ],
)
def test_an_answer_is_told_unless_the_card_keeps_it(small_game, rest, is_open):
    more = "def keep(n: int) { walker.bid = n }"
    game = small_game(duel(f"choose n from 1..9\n{rest}", more), DUEL, "choose:7")
    assert heard(game, 0, "choice") == [7]
    for each in game, game.rules.restore(game.save()):
        assert heard(each, 1, "choice") == heard(each, None, "choice") == [7 if is_open else None]


@pytest.mark.parametrize(
    ("rest", "is_open"),
    [
        ("walker.tips += n", True),
        ("if n > 0 { may pay(tips: 0) }", True),
        ("prize = n", False),
        ("choose guess from 1..9\nif guess == n { told += 1 }", False),
    ],
)
def test_a_roll_is_told_unless_the_card_keeps_it(small_game, rest, is_open):
    game = small_game(duel(f"let n = random([7])\nif n != none {{ {rest} }}"), DUEL)
    assert heard(game, 0, "random") == heard(game, None, "random") == [7 if is_open else None]
    assert ("Chance picks 7 (Duel)." in [entry.text for entry in game.log(1)]) == is_open


@pytest.mark.parametrize(
    ("rules", "is_named"),
    [
        ("offer eat {{ during: move, do {{ {} }} }}", True),
        ("on round.start {{ may discard(this) {{ {} }} }}", True),
        ('on round.start {{ may "Now?" {{ {}\nshow(this) }} }}', True),
        ("on played {{ {} }}", True),
        ('on round.start {{ may "Now?" {{ {} }} }}', False),
    ],
)
def test_a_card_played_face_up_is_named_in_its_effect(small_rules, rules, is_named):
    acorn = rules.format("lasting 2 turns { modify move.distance += 1 }")
    playing = """moment played(card: card) { about: card }
        rule r { offer play { during: move
          do { choose c from walker.hand, show(c), fire(played, c) } } }"""
    game = dealt(
        small_rules(f"{CHARMS}{DEAL}{playing}\ncharm acorn {{ {acorn} }}"), "acorn", "twig"
    )
    while not game.view(0).walkers[0].effects:
        game.play(next((each for each in game.options if each.kind == "take"), game.options[0]))
    (effect,) = game.view(1).walkers[0].effects
    (entry,) = (entry for entry in game.log(1) if entry.key == "effect")
    assert (effect.card is not None, "Acorn" in entry.text) == (is_named, is_named)


def outcomes(game, seat, *plays):
    """What `told` comes to in many samples."""
    found = set()
    for seed in range(40):
        sample = game.sample(seat, seed)
        for option in plays:
            sample.play(option)
        found.add(sample.view(0).variable("mine:told").value)
    return found


@pytest.mark.parametrize("roll", ["random(11..13)", "rolled()"])
def test_a_sample_rolls_a_hidden_roll_again(small_game, roll):
    more = "def rolled() { return random(11..13) }"
    game = small_game(
        duel(f"let n = {roll}\nchoose guess from 1..2\nif n != none {{ told = n }}", more), DUEL
    )
    assert outcomes(game, 0, "choose:1") == {11, 12, 13}


def test_a_sample_guesses_a_card_of_the_right_kind_for_a_rule_that_hears_it_come(small_rules):
    cards = """
        rule away { on game.setup { draw(goal_deck, walker.goals) } }
        goal some { copies: 2 }
        rule r { on card.gained when card is charm and card.good { may "Now?" { told += 1 } } }"""
    rules = small_rules(CHARMS + ACORN + DEAL + cards)
    game = rules.new_game(2, 1)
    game.play("decline")
    assert {len(game.sample(0, seed).options) for seed in range(30)} == {1, 2}


def test_a_sample_keeps_an_answer_that_all_have_heard(small_game):
    body = "choose n from 1..9\nchoose m from 1..2\ntold = n"
    assert outcomes(small_game(duel(body), DUEL, "choose:7"), 1, "choose:1") == {7}


def test_a_sample_makes_the_others_sealed_choices_again(small_game):
    game = small_game(duel("choose n from 11..13 by all\ntold = sum(x for x in n)"), DUEL)
    game.play("choose:12")
    assert outcomes(game, 1, "choose:11") == {22, 23, 24}
    assert outcomes(game, 0, "choose:11") == {23}
    assert outcomes(game.rules.restore(game.save()), None, "choose:11") == {22, 23, 24}


def test_a_sample_has_numbers_that_could_have_been_chosen_until_they_are_reset(small_game):
    body = "choose n from 11..13\nwalker.stake = n"
    game = small_game(duel(body, "var stake: int per walker per turn secret"), DUEL, "choose:12")

    def stakes():
        views = (game.sample(1, seed).view(0) for seed in range(30))
        return {view.variable("mine:walker.stake", 0).value for view in views}

    assert stakes() == {11, 12, 13}
    while game.seat == 0:
        game.play(game.options[0] if game.view(0).phase == "move" else "end_turn")
    assert stakes() == {0}


def test_an_offer_that_reads_a_secret_does_not_keep_the_true_hands(load_text, play_on):
    rules = load_text("""
        var code: int per walker secret
        rule c {
          on game.setup { choose n from 1..9, walker.code = n }
          offer bet { when: all(w in walkers where w.code > 0), do { walker.tips += 1 } }
        }""")
    game = play_on(
        rules.new_game(2, 1),
        until=lambda game: any(each.id.endswith("/bet") for each in game.view(0).options),
    )
    samples = [game.sample(0, seed) for seed in range(20)]
    assert all(sample.options == game.options for sample in samples)
    assert len({sample.view(1).walkers[1].goals for sample in samples}) > 3


def test_under_manual_chance_no_refusal_tells_what_is_left_in_a_deck(small_rules):
    rules = small_rules(CHARMS + DEAL + "charm acorn {}")
    games = [rules.new_game(2, chance="manual") for _ in range(2)]
    games[0].play("choose:mine:charm:acorn")
    games[1].play("choose:mine:charm:twig")
    for seat in 1, None:
        one, other = (game.why_not("choose:mine:charm:acorn", seat=seat) for game in games)
        assert one == other is not None


def test_the_log_does_not_name_a_hidden_card_whose_rule_is_switched_off(small_rules):
    acorn = "charm acorn { on move.end { told = 1 / told } }"
    game = dealt(small_rules(CHARMS + DEAL + acorn), "acorn", "twig")
    game.disable("mine:charm:acorn#1")
    assert not any("acorn" in entry.model_dump_json().lower() for entry in game.log(1))


def test_a_save_from_before_there_were_bluffs_stops_at_the_same_question(small_rules):
    """A test of a secret gains a bluff, and that must not renumber the questions after it."""
    text = """def ask() {{ may "Now?" {{ told += 1 }} }}
        var mood: int per walker {}
        rule r {{ on round.start {{ if walker.mood > 0 {{ ask() }}
          choose n from 1..3, told = n }} }}"""
    frames = []
    for flag in "", "secret":
        game = small_rules(CHARMS + text.format(flag)).new_game(2, 1)
        if flag:
            game.play("decline")
        frames.append(json.loads(game.save())["position"]["frames"][0])
    assert [(each["statement"], each["shape"]) for each in frames] == [(2, frames[0]["shape"])] * 2
