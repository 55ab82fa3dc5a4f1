"""The limits on play and on saves, each at a size that works and at one that is refused."""

import pickle
import random

import pytest

import barkrules
from barkrules import PackError, RuleFault

RULE = "mine:rule:greedy#1"


def after_a_move(body, declarations=""):
    """A pack whose line 3 runs once, after the first Move of round 2."""
    return (
        "rule greedy {\n"
        "on move.end when round == 2 and walker == first_walker {\n"
        f"{body}\n}}\n}}\n{declarations}"
    )


def ladder(rungs, first, next_):
    """Declarations on one line each, of which every one uses the one before."""
    return "\n".join([first, *(next_.format(n=n, m=n - 1) for n in range(1, rungs + 1))])


def countdown(depth):
    return after_a_move(
        f"fire(step.down, {depth})",
        "moment step.down(left: int) {}\n"
        "rule relay { on step.down when left > 1 { fire(step.down, left - 1) } }",
    )


BIG = "let big = 1..50000, "
WORK = "2,000,000 steps of work"

# For each way to overstep: the pack for a size, one that works, one that does not, and the message.
IN_ONE_LINE = {
    "number": (lambda n: after_a_move(f"let x = 999999998 + round + {n}"), 0, 1, "1,000,000,000"),
    "negative": (lambda n: after_a_move(f"let x = -999999998 - round - {n}"), 0, 1, "beyond"),
    "squares": (
        lambda n: after_a_move(f"let x = 2, for i in 1..{n} {{ x = x * x }}"),
        4,
        40,
        "beyond",
    ),
    "range": (lambda n: after_a_move(f"let l = round..{n}"), 50_001, 50_002, "50,000 items"),
    "doubling": (
        lambda n: after_a_move(f"let l = [1], for i in 1..{n} {{ l = l + l }}"),
        15,
        16,
        "50,000 items",
    ),
    "stored": (
        lambda n: after_a_move(
            f"for s in first(board.spaces, {n}) {{ s.heap = 1..20000 }}",
            "var heap: [int] per space",
        ),
        4,
        10,
        "200,000 items",
    ),
    "log": (
        lambda n: after_a_move(f"for a in 1..{n} {{ for b in 1..1000 {{ walker.tips = b % 2 }} }}"),
        100,
        200,
        "200,000 items",
    ),
    "loops": (
        lambda n: after_a_move(f"let x = 0, for a in 1..{n} {{ for b in 1..1000 {{ x = b }} }}"),
        500,
        50_000,
        WORK,
    ),
    "searches": (
        lambda n: after_a_move(BIG + f"let x = false, for a in 1..{n} {{ x = 0 in big }}"),
        10,
        50_000,
        WORK,
    ),
    "equal lists": (
        lambda n: after_a_move(BIG + f"for a in 1..{n} {{ heap = big }}", "var heap: [int]"),
        10,
        5_000,
        WORK,
    ),
    "lists of walkers": (
        lambda n: after_a_move(
            f"crowd = [walker for i in 1..50000], for a in 1..{n} {{ let x = count(crowd) }}",
            "var crowd: [walker]",
        ),
        3,
        300,
        WORK,
    ),
    "wide choices": (
        lambda n: after_a_move(
            f"let x = 0, for a in 1..{n} {{ x = count(1..50000) }}, choose y from 1..50000"
        ),
        1,
        30,
        WORK,
    ),
    "chance": (
        lambda n: after_a_move(f"for a in 1..{n} {{ for b in 1..1000 {{ let x = roll(city) }} }}"),
        10,
        200,
        "200,000 items",
    ),
    "effects": (
        lambda n: after_a_move(f"for a in 1..{n} {{ lasting {{ modify move.distance += 0 }} }}"),
        100,
        50_000,
        WORK,
    ),
    "choices": (
        lambda n: after_a_move(f"for a in 1..{n} {{ choose x from 1..2 }}"),
        990,
        1001,
        "1,000 decisions",
    ),
    "forced choices": (
        lambda n: after_a_move(f"for a in 1..{n} {{ choose x from [1] }}"),
        990,
        1001,
        "1,000 decisions",
    ),
    "extra turns": (
        lambda n: after_a_move(f"for a in 1..{n} where not turn.repeat {{ extra_turn(walker) }}"),
        22,
        23,
        "25 turns",
    ),
    "grants": (lambda n: after_a_move(f"grant({n}, [drop_off])"), 100, 101, "100 granted"),
    "logged lists": (
        lambda n: after_a_move(
            f"for a in 1..{n} {{ heap = 1..100, heap = [] }}", "var heap: [int]"
        ),
        1_900,
        2_000,
        "200,000 items",
    ),
    "said lists": (
        lambda n: after_a_move(f'let l = 1..100, for a in 1..{n} {{ say("{{l}}{{l}}") }}'),
        900,
        1_000,
        "200,000 items",
    ),
    "wide prompts": (
        lambda n: after_a_move(
            f'let l = ["{"x" * 2000}" for i in 1..100], choose x from 1..2 "{"{l}" * n}"'
        ),
        3,
        600,
        WORK,
    ),
}
SPREAD_OUT = {
    "defs": (
        lambda n: after_a_move(
            f"d{n}()", ladder(n, "def d0() {}", "def d{n}() {{ d{m}(), d{m}() }}")
        ),
        12,
        40,
        WORK,
    ),
    "formulas": (
        lambda n: after_a_move(
            f"let x = f{n}()", ladder(n, "def f0() = 0", "def f{n}() = f{m}() + f{m}()")
        ),
        12,
        40,
        WORK,
    ),
    "values": (
        lambda n: after_a_move(
            f"let x = v{n}.x",
            ladder(n, "value v0.x { default: 0 }", "value v{n}.x {{ default: v{m}.x + v{m}.x }}"),
        ),
        12,
        40,
        WORK,
    ),
    "paused lists": (
        lambda n: after_a_move(
            "choose y from 1..2, "
            + "".join(f"let l{i} = 1..50000, " for i in range(n))
            + "choose x from 1..2, "
            + f"walker.tips = {' + '.join(f'count(l{i})' for i in range(n))} - {n} * 50000"
        ),
        3,
        5,
        "200,000 items",
    ),
    **{
        moment: (
            lambda n, moment=moment, deed=deed: after_a_move(
                f"left = {n}, again()",
                f"var left: int\ndef again() {{ if left > 0 {{ left -= 1, {deed} }} }}\n"
                f"rule echo {{ on {moment} {{ again() }} }}",
            ),
            3,
            500,
            "more than 100 deep",
        )
        for moment, deed in {
            "move.placed": "place(walker, a1 if left % 2 == 0 else j8)",
            "move.stepped": "travel(1)",
            "poop.given": "for pet in walker.pets { pet.pooped = false, poop(pet) }",
            "walk.set_aside": (
                "for each in loose { hand_over(each, walker) }, set_aside(last(walker.walks))"
            ),
        }.items()
    },
    "triggers": (countdown, 99, 100, "more than 100 deep"),
    "deeds": (
        lambda n: after_a_move(
            f"left = {n}, perform(again, waive: [limit])",
            "var left: int\n"
            "rule deed { offer again {\n"
            "when: left > 0, do { left -= 1, perform(again, waive: [limit]) } } }",
        ),
        99,
        100,
        "more than 100 deep",
    ),
}
CASES = IN_ONE_LINE | SPREAD_OUT


def until_fault(game):
    """The first fault in random play. It must leave the game as it was."""
    pick = random.Random(0).choice
    while not game.over:
        before = game.copy()
        try:
            game.play(pick(game.options))
        except RuleFault as fault:
            assert game.save() == before.save()
            return fault
    raise AssertionError("the game ended without a fault")


@pytest.fixture
def new_game(write_pack):
    return lambda text, **more: barkrules.load(write_pack(text)).new_game(3, 1, **more)


@pytest.mark.parametrize("case", CASES)
def test_a_size_within_the_limit_works(new_game, play_on, case):
    pack, size, _, _ = CASES[case]
    assert play_on(new_game(pack(size))).round == 17


@pytest.mark.parametrize("case", CASES)
def test_a_size_past_the_limit_is_a_fault_that_can_be_switched_off(new_game, play_on, case):
    pack, _, size, message = CASES[case]
    game = new_game(pack(size))
    fault = until_fault(game)
    assert message in fault.message
    assert fault.path.endswith("cards.bark")
    assert "mine:rule:greedy" in fault.message
    if case in IN_ONE_LINE:
        assert (fault.card, fault.rule, fault.line) == ("mine:rule:greedy", RULE, 3)
    game.disable(fault.rule)
    assert play_on(game).round == 17


def test_two_cards_that_trigger_each_other_are_both_named(new_game):
    text = """
    rule treat_for_tip { on tips.gained { walker.treats += 1 } }
    rule tip_for_treat { on treats.gained { walker.tips += 1 } }
    rule spark { on move.end { walker.tips += 1 } }"""
    message = until_fault(new_game(text)).message
    assert "mine:rule:treat_for_tip" in message
    assert "mine:rule:tip_for_treat" in message


WIDE_BOARD = 'board wide { map: """\n' + "RD CH NM LS SP RD CH NM LS SP\n" * 40 + '""" }'
# For each, the rules of a card, of which the first is to blame, and the message.
MET_BY_THE_ENGINE = {
    "order": (["modify turn.order = [first_walker for i in 1..26]"], "25 turns"),
    "turns": (["on turn.end { extra_turn(walker) }"], "25 turns"),
    "reveals": (["on event.reveal { reveal(first(every(event))), cancel() }"], "100 deep"),
    "hand-overs": (
        [
            "on walk.handed_over { hand_over(walk, giver) }",
            "on move.end { for each in walker.walks { for w in others { hand_over(each, w) } } }",
        ],
        "100 deep",
    ),
    "credit": (
        [
            "modify tips.credit = 60000",
            "on move.end { walker.tips = 60000 }, modify action.price = 60000",
        ],
        "50,000 items",
    ),
    "routes": (
        [
            "on move.stepped when step.to.row % 2 == 0 { walker.tips += 1 }",
            "modify move.distance = 64, allow move.back, allow move.step",
        ],
        WORK,
    ),
}


@pytest.mark.parametrize("case", MET_BY_THE_ENGINE)
def test_a_limit_that_the_engine_meets_names_the_rule_that_led_there(new_game, case):
    rules, message = MET_BY_THE_ENGINE[case]
    board = WIDE_BOARD if case == "routes" else ""
    fault = until_fault(new_game("\n".join(["rule greedy {", *rules, "}", board])))
    assert message in fault.message
    assert (fault.rule, fault.line) == (RULE, 2)


def test_the_longest_move_has_a_few_routes_to_choose_from(new_game, play_on):
    reads = "on move.end { walker.tips = count(move.route) }"
    game = new_game(f"rule far {{ modify move.distance = 64, allow move.back, {reads} }}")
    play_on(game, until=lambda game: game.prompt.key == "prompt.route")
    assert 2 <= len(game.options) <= 12


def test_a_long_move_is_undone_from_a_checkpoint_without_its_search(new_game, play_on):
    rules = "modify move.distance = 45, forbid roll.happens, forbid space.enter when space.occupied"
    game = new_game(f"rule far {{ {rules} }}\n{WIDE_BOARD}")
    play_on(game, until=lambda game: game.round == 2 and game.prompt.key == "prompt.move")
    assert game._history.checkpoints[-1].reach is None
    before, move = game.copy(), game.options[0]
    game.play(move)
    game.undo()
    assert (game.options, game.route(move)) == (before.options, before.route(move))


def test_a_standing_rule_is_told_that_it_cannot_borrow(new_game):
    with pytest.raises(PackError, match="cannot borrow"):
        new_game(after_a_move("borrow(greedy)"))
    fault = until_fault(new_game(after_a_move("mimic()", "def mimic() { borrow(greedy) }")))
    assert ("cannot borrow" in fault.message, fault.rule) == (True, RULE)


def test_borrowed_rules_count_as_work_before_they_are_copied(new_game):
    model = "goal big {\n" + "modify move.distance += 0\n" * 1000 + "}\n"
    mimics = "goal mimic { copies: 100, on turn.start { borrow(big) } }\n"
    deal = "rule greedy { on game.setup { move(every(goal) - big, first_walker.goals) } }"
    assert WORK in until_fault(new_game(model + mimics + deal)).message


@pytest.mark.parametrize("second", ["2..40001", "1..40000"], ids=["changed", "unchanged"])
def test_an_explanation_of_long_lists_is_refused_as_work(new_game, play_on, second):
    def explained(times):
        text = f"""var a: [int]
        var b: [int]
        value heap: [int] {{ default: a }}
        rule fill {{ on game.setup {{ a = 1..40000, b = {second} }} }}
        rule swap {{ {"modify heap = b, modify heap = a, " * times} }}"""
        game = play_on(new_game(text), until=lambda game: game.round == 1)
        return game.explain("heap", seat=0)

    short = explained(1)
    assert short.value == tuple(range(1, 40001))
    assert len(short.text) < 10_000
    with pytest.raises(RuleFault, match=WORK):
        explained(400)


def test_a_game_lasts_at_most_200_rounds(new_game, play_on):
    assert play_on(new_game("rule greedy { modify game.rounds += 183 }")).round == 200
    game = new_game("rule greedy {\nmodify game.rounds += 184 }")
    fault = until_fault(game)
    assert (fault.rule, fault.line) == (RULE, 2)
    game.disable(fault.rule)
    assert play_on(game).round == 200


@pytest.mark.parametrize(
    ("rules", "steps"),
    [
        ("modify move.distance = 64", 64),
        ("modify move.distance = 65", 64),
        ("modify move.distance = -1", 0),
        ("modify move.distance = 3, modify move.step_cost = 0", 3),
        ("modify move.distance = 64, modify move.step_cost = 1000", 1),
    ],
)
def test_distances_and_the_costs_of_steps_are_clamped(new_game, play_on, rules, steps):
    game = new_game(f"rule odd {{ forbid roll.happens, {rules} }}")
    play_on(game, until=lambda game: game.round == 2)
    first = next(entry for entry in game.log(None) if entry.key == "move")
    assert len(first.route) == 1 + steps


def test_a_game_that_fills_its_log_with_long_texts_is_saved_and_pickled(new_game, play_on):
    texts = f'["{"é" * 2000}", "{"x" * 2000}"]'
    fill = f'heap = ["{"y" * 2000}" for i in 1..50000]'
    body = f"for a in 1..3000 {{ heap = {texts}, heap = [] }}, {fill}"
    game = play_on(new_game(after_a_move(body, "var heap: [text]")), until=lambda g: g.round == 3)
    assert len(game.save()) < 8_000_000
    assert pickle.loads(pickle.dumps(game)).save() == game.save()


def test_defs_and_values_nest_at_most_100_deep(new_game, play_on):
    def pack(rungs):
        values = ladder(rungs, "def f0() = 0", "value v{n}.x {{ default: v{m}.x }}")
        return after_a_move(f"let x = v{rungs}.x", f"value v0.x {{ default: f0() }}\n{values}")

    assert play_on(new_game(pack(98))).over
    with pytest.raises(PackError, match="at most 100 deep"):
        new_game(pack(99))


def test_a_bundled_rule_is_not_blamed_for_where_an_outside_pack_led_it(new_game):
    fault = until_fault(new_game("rule rich { on game.setup { walker.tips = 1000000000 } }"))
    assert (fault.rule, fault.card, fault.path) == (None, None, None)


def test_an_outside_rule_is_blamed_for_the_bundled_rule_that_it_sets_off(new_game):
    boost = "rule rich { modify dog.tips = 1000000000 }"
    read = "for w in walker.walks { w.dog.surge_tip = true, let x = dog.tips(w, w.dog) }"
    fault = until_fault(new_game(after_a_move(read, boost)))
    assert (fault.rule, fault.line) == (RULE, 3)


@pytest.mark.parametrize(
    ("type_", "long", "short"),
    [("[int]", "1..20000", "[1]"), ("text", f'"{"x" * 2_000}"', '"x"')],
    ids=["list", "text"],
)
def test_the_log_does_not_keep_every_long_value(new_game, play_on, type_, long, short):
    body = f"for a in 1..50 {{ heap = {long}, heap = {short} }}"
    assert len(play_on(new_game(after_a_move(body, f"var heap: {type_}"))).save()) < 100_000


def test_the_log_s_words_do_not_repeat_a_long_answer(new_game, play_on):
    texts = "x" * 2_000, "y" * 2_000
    game = new_game(after_a_move('choose t from ["{}", "{}"]'.format(*texts)))
    log = play_on(game, until=lambda game: game.round == 3).log(0)
    (entry,) = [each for each in log if each.args.get("value") in texts]
    assert 200 < len(entry.text) < 250


def test_a_log_that_fills_slowly_has_room_again_without_the_rule(new_game, play_on):
    fill = "for a in 1..1998 { for b in 1..100 { walker.tips = b % 2 } }"
    game = new_game(f"rule greedy {{ on game.setup when walker == first_walker {{ {fill} }} }}")
    with pytest.raises(RuleFault, match="200,000 items"):
        play_on(game)
    game.disable(RULE)
    assert play_on(game).round == 17


def test_a_fault_in_the_middle_of_a_choice_is_switched_off(new_game, play_on):
    game = new_game(
        after_a_move(
            "ask()",
            "def ask() { choose x from 1..2, over(0) }\ndef over(n: int) { walker.tips = 1 / n }",
        )
    )
    fault = until_fault(game)
    assert (game.view(0).asker, fault.rule, fault.line) == ("mine:rule:greedy", RULE, 7)
    game.disable(fault.rule)
    assert game.view(0).asker != "mine:rule:greedy"
    assert play_on(game.rules.restore(game.save())).round == 17


def test_a_fault_before_the_first_decision_is_switched_off_in_a_new_game(new_game, play_on):
    text = "rule greedy { forbid deck.draw when 1 / round > 1 }"
    with pytest.raises(RuleFault) as raised:
        new_game(text)
    assert play_on(new_game(text, disabled=[raised.value.rule])).round == 17


def test_a_fault_in_scoring_is_switched_off(new_game, play_on):
    game = new_game("rule greedy {\nscore 1 / (17 - round) }")
    fault = until_fault(game)
    assert (fault.rule, fault.line, game.over) == (RULE, 2, False)
    game.disable(fault.rule)
    assert "Greedy" not in play_on(game).scores()[0].lines


def test_a_board_has_at_most_150_train_stops(new_game, play_on):
    def board(last):
        rows = ["RD* CH* NM* LS* SP*"] * 30 + ["RD CH NM LS SP"] * 169 + [f"RD CH NM LS {last}"]
        return 'board huge { map: """\n' + "\n".join(rows) + '\n""" }'

    assert play_on(new_game(board("SP"))).round == 17
    with pytest.raises(PackError, match="150"):
        new_game(board("SP*"))


@pytest.mark.parametrize(
    "expression",
    [
        "walker.__class__", "walker.hooks", "walker.space.exits", "this.traits", "g", "g.box",
        "__import__(1)", "exec(1)", "len([1])", "exhausted()", "board.by_id",
    ],
)  # fmt: skip
def test_no_pack_reaches_a_python_name(write_pack, expression):
    with pytest.raises(PackError):
        barkrules.load(write_pack(after_a_move(f"let x = {expression}")))


def test_names_and_texts_that_look_like_python_stay_data(new_game, play_on):
    code = "'); raise SystemExit #{0.__class__}"
    body = (
        f'let g = "{code}", let at = 2, let saved = 3, choose w from at..saved "{code}", rules = g'
    )
    game = play_on(new_game(after_a_move(body, "var rules: text")))
    assert game.view(0).variable("mine:rules").value == code
