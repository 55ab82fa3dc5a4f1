"""What a card test can say of secrets, words, turns, routes, copies and other cards' questions."""

import pytest

import barkrules
from barkrules.vocabulary import testing

CARDS = """
kind toy {}
toy ball { copies: 3, offer throw { do { this.worn += 1 } } }
deck toy_box: toy secret
pile hand: toy per walker live secret
var worn: int per toy
var bid: int per walker secret
var heard: int
var picked: int
var nagging: bool
var insisting: bool
var jealous: bool
def route() = 7
event gift {
  on move.end { may choose "Take a gift?" { option coin "A coin" { walker.tips += 1 } } }
}
event prize { on move.end { walker.tips += 5 } }
event number { on move.end { choose n from 1..3, picked = n } }
event bell { on round.start { heard += 1 }, on round.end { heard += 10 } }
rule nag {
  on turn.start when nagging { may choose { option nod { heard += 1 } } }
  on move.end when nagging { may choose { option nod { heard += 1 } } }
}
rule insist { on move.end when insisting { choose n from 7..9, heard = n } }
rule envy { on round.start when jealous { choose other from walkers - walker, other.tips += 1 } }
"""

HOLDING = {
    "a hand is its holder's secret": """{ given { hand: [ball] }
        expect knows(walker, ball) and knows(walker, walker.hand)
        expect not knows(walker_2, ball) and not knows(spectator, walker.hand) }""",
    "a card is shown": """{ given { hand: [ball] }, show(walker.hand, walker_2)
        expect knows(walker_2, ball) and not knows(walker_3, ball) }""",
    "a card was seen": """{ given { goals: [tip_jar] }, discard(walker.goals)
        expect has_seen(walker, tip_jar) and not has_seen(walker, crosstown) }""",
    "a secret number": """{ given { bid: 2 }
        expect knows(walker, walker.bid) and not knows(walker_2, walker.bid)
        expect knows(spectator, heard) }""",
    "one copy is known": """{ given { hand: [ball], walker 2 { hand: [ball] } }
        expect knows(walker_2, ball) and not knows(walker_2, copy(ball, 1))
        expect not knows(walker_2, walker.hand) }""",
    "the log starts after the position": """{ given { market: [aku] }
        expect log() == [], walker.tips += 2, expect log() == ["Walker 1 gains 2 tips."] }""",
    "each seat has its log": """{ draw(toy_box, walker.hand)
        expect logged("draws ball", walker) and not logged("ball", walker_2)
        expect logged("a hidden card") }""",
    "a prompt": """{ given { event: gift }, stay()
        expect prompt() == "Take a gift?" and asked("GIFT") and not asked("move")
        expect labels() == ["A coin", "No, thanks"] }""",
    "yes": "{ given { event: gift }, stay(), accept(), expect walker.tips == 1 }",
    "yes is no pick among several": "{ given { event: number }, stay(), expect refused(accept()) }",
    "turns": """{ given { round: 15, players: 2 }, next_round(), pass_turn()
        expect turns() == [walker_1, walker_2, walker_1]
        expect turns(15) == [walker_1, walker_2] and turns(16) == [walker_1] }""",
    "winners": """{ given { round: 17, tips: 1, walker 3 { tips: 1 } }
        end_game(), expect winners() == [walker_1, walker_3] }""",
    "before a round": """{ given { before_round: 15, event: bell, walking: [aku] }
        expect heard == 0 and walk(aku).started == 14
        next_round(), expect round == 15 and heard == 1 and turns() == [] }""",
    "a step starts the round": """{ given { before_round: 4, event_deck: [prize] }
        stay(), expect round == 4 and walker.tips == 5 }""",
    "before the first round": "{ given { before_round: 1 }, stay(), expect round == 1 }",
    "a way": """{ given { at: c4 }, expect refused(move(c6, via: j1)), move(c6, via: [c5, c6])
        expect walker.space == c6 }""",
    "a def keeps its name": "{ expect route() == 7 }",
    "the verb keeps its name": "{ move(ball, walker.hand), expect count(walker.hand) == 1 }",
    "one copy's offer": """{ given { hand: [ball, ball] }, copy(ball, 1).worn = 5, stay()
        take(throw, copy(ball, 2))
        expect copy(ball, 1).worn == 5 and copy(ball, 2).worn == 1
        expect refused(take(throw, copy(ball, 3))) }""",
    "a walker's copy": """{ given { hand: [ball], walker 2 { hand: [ball], toy ball { worn: 4 } } }
        expect copy(ball, 1).worn == 0 and copy(ball, 2).worn == 4 }""",
    "one copy of a dog": """with { extend dog aku { copies: 2 } } {
        given { at: aku.home, market: [aku, aku] }, stay(), pick_up(copy(aku, 2))
        expect walk(copy(aku, 2)).age == 0 }""",
    "a field is made up": """with { extend toy ball { copies: 5 } } { expect toy_box.size == 5 }""",
    "and is gone afterwards": "{ expect toy_box.size == 3 }",
    "a fault is foreseen": '{ must_fail("by zero"), walker.tips = 1 / heard }',
    "steps decline a question": """{ given { nagging: true, walking: [aku] }
        roll(pee), expect count(reachable()) > 0, stay(), end_turn(), expect heard == 0 }""",
    "an expect declines it": """{ given { nagging: true, event: prize }
        stay(), expect walker.tips == 5 }""",
    "a pick passes it": """{ given { nagging: true, event: number }
        stay(), expect offered(pick(2)), pick(2), expect picked == 2 }""",
    "a shortcut goes on past it": """{ given { nagging: true, round: 16 }
        next_round(), expect round == 17 and heard == 0 }""",
    "it can still be answered": "{ given { nagging: true }, pick(nod), expect heard == 1 }",
    "the first answer is given": """{ given { insisting: true }
        stay(), end_turn(), expect heard == 7 }""",
    "an answer is not kept for the next walker": """{ given { jealous: true, round: 16 }
        next_round(), expect refused(pick(walker_1)) }""",
    "a named card's question stays": """{ given { event: gift }
        stay(), expect refused(end_turn()), decline(), end_turn() }""",
}

FAILING = {
    "{ expect deciding() == walker_2 }": "but deciding() is walker_1",
    "{ expect walker_2 in [walker_1] }": "but it is not so",
    "{ expect event != none or round > 1 }": "but event is none and round is 1",
    "{ expect event == none and not (round == 1) }": "but round is 1",
    "{ expect not (event != none and event.instant) and round == 2 }": "but round is 1",
    "{ given { market: [aku] }, expect count(market) == 2 }": "is 1 and market is [aku]",
    "{ given { market: [aku] }, expect all(d in market where d.pay > 99) }": "but market is [aku]",
    "{ given { hand: [ball, ball] }, expect walker.hand == [] }": "is [ball, copy(ball, 2)]",
    "{ expect knows(walker_2, ball) }": "but walker_2 does not know ball",
    "{ expect knows(spectator, walker.bid) }": "but it is a secret from a spectator",
    '{ walker.tips += 1, expect logged("treat") }': 'the log ends with "Walker 1 gains 1 tip."',
    '{ expect asked("dog") }': 'is asked "Where do you move to?" and can move(a1)',
    "{ given { tips: 1 }, expect winners() == [] }": "[walker_1] and the scores are $2, $0, $0",
    "{ given { at: c4 }, move(c6, via: j1) }": "the Move can go by [c5, c6]",
    "{ let third = copy(ball, 4) }": "ball has no copy 4",
    "{ given { walker 2 { toy ball { worn: 1 } } } }": "walker_2 does not have ball",
    '{ must_fail("zero"), stay() }': "expected a failure, but the rest of the test holds",
    '{ must_fail("zero"), expect round == 2 }': "it is this: expected round == 2, but round is 1",
    '{ expect round == 2, must_fail("round") }': "but round is 1",
    "{ given { nagging: true }, stay(), expect choices() == 0 }": "can pick(nod), decline()",
    "{ given { nagging: true }, stay(), expect heard == 1 }": "passed over what nag asked)",
    "{ given { nagging: true }, stay(), pick(3) }": "can pick(nod), decline()",
}


@pytest.fixture(scope="module")
def results():
    texts = [*HOLDING.values(), *FAILING]
    tests = "".join(f'test "{number}" {text}\n' for number, text in enumerate(texts))
    report = barkrules.run_tests(barkrules.Files({"pack.bark": "pack mine {}\n" + CARDS + tests}))
    return dict(zip(texts, report.results, strict=True))


@pytest.mark.parametrize("text", HOLDING.values(), ids=HOLDING)
def test_what_holds(results, text):
    assert (results[text].passed, results[text].message) == (True, "")


@pytest.mark.parametrize(("text", "message"), FAILING.items())
def test_a_failure_says_what_was_found(results, text, message):
    assert not results[text].passed
    assert message in results[text].message
    assert "walker_2 is walker_2" not in results[text].message


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("{ given { round: 2, before_round: 2 } }", "not both"),
        ("{ move(c6, by_way: c5) }", "did you mean `via`?"),
        ("{ expect knows(walker, 3) }", "a list of cards is needed"),
        ("{ expect knows(aku, aku) }", "a walker is needed"),
        ("with { extend dog aku { sped: 1 } } { expect true }", "did you mean `speed`?"),
        ('with { var x: int } { expect x == 0 }\ntest "u" { expect x == 0 }', "`x`"),
    ],
)
def test_a_mistake_is_found_by_check(write_pack, text, message):
    (found,) = barkrules.check(write_pack(f'test "t" {text}'))
    assert message in found.message


def test_a_test_that_makes_cards_up_counts_for_coverage(write_pack):
    pack = write_pack("""rule slow { modify move.distance -= 1 when walker.tips > 0 }
        test "t" with { rule idle { on round.end {} } } {
          given { tips: 1 }, expect move.distance == 5 }""")
    report = barkrules.run_tests(pack, coverage=True)
    assert [(rule.card, rule.ran) for rule in report.coverage] == [("mine:rule:slow", True)]


def test_only_so_many_tests_make_cards_up(write_pack, monkeypatch):
    monkeypatch.setattr(testing, "CARDS_FOR_TESTS", 300)
    pack = write_pack('test "t" with { var x: int } { expect x == 0 }\n' * 50)
    assert [found.code for found in barkrules.check(pack)] == ["B501"]
