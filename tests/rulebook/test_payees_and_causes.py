"""Payments to a walker, credit that knows its payment, and who causes a gain or a loss."""

import random

import pytest

CASES = {
    "payees": """
goal thrifty { modify tips.price -= 1 }
goal barter { modify tips.credit += walker.treats, on tips.covered { walker.treats -= amount } }
goal belt { modify tips.loss = 0 }
goal proud {
  on tips.gaining when reason == payment and partner in others { may "No?" { cancel() } }
}
goal fan { on turn.start { may pay(tips: 2, to: walker.left) { walker.coffee += 1 } } }
test "the payee gets the price of the day" {
  given { tips: 3, treats: 1, goals: [thrifty, belt] }
  pay(tips: 3, treats: 1, to: walker_2)
  expect walkers.tips == [1, 2, 0] and walkers.treats == [0, 1, 0]
}
test "all or nothing" {
  given { tips: 1 }
  let is_paid = pay(tips: 2, to: walker_2)
  expect not is_paid and walkers.tips == [1, 0, 0]
}
test "one treat does not pay for two parts of a cost" {
  given { goals: [barter], treats: 1 }
  expect not can_pay(tips: 1, treats: 1) and not can_pay(treats: 1, tips: 1)
  walker.treats = 2
  let paid = pay(tips: 1, treats: 1)
  expect paid and walker.treats == 0 and walker.tips == 0
}
test "credit makes no tips" {
  given { tips: 1, treats: 1, goals: [barter] }
  pay(tips: 2, to: walker_2)
  expect walkers.tips == [0, 1, 0] and walker.treats == 0
}
test "a payee may refuse one part" {
  given { tips: 1, treats: 1, walker 2 { goals: [proud] } }
  pay(tips: 1, treats: 1, to: walker_2), accept()
  expect walkers.tips == [0, 0, 0] and walker_2.treats == 1
}
test "the question names the price and the payee" {
  given { tips: 1, goals: [fan, thrifty] }
  expect asked("Pay 1 tip to Walker 2?")
  accept()
  expect walkers.tips == [0, 1, 0] and walker.coffee == 1
}""",
    "credit": """
goal half { modify tips.credit += amount / 2 }
test "a credit that grows with the price" {
  given { tips: 3, goals: [half] }
  expect walker.budget == 6 and can_pay(tips: 6) and not can_pay(tips: 7)
  pay(tips: 2), pick(1)
  expect walker.tips == 2
}""",
    "causes": """
var blamed: [int]
rule judge { on tips.spent { blamed += 0 if cause == none else cause.seat + 1 } }
def mug(victim: walker) { victim.tips -= 1 }
goal spite { on anyone move.end { discard(this), mug(other) } }
goal curse { on turn.start { lasting for walker.left { on anyone move.end { other.tips -= 1 } } } }
goal thief { on turn.start { give(walker, tips: 1, by: walker.left) } }
goal beggar { on turn.start { may give(walker, tips: 1) by walker.left } }
event feud { instant: true, on event.apply { walker.left.tips -= 1 } }
event tax { on anyone move.end { mug(other) } }
test "a card that is gone, through a def" {
  given { tips: 2, walker 3 { goals: [spite] } }
  stay()
  expect blamed == [3] and walker.tips == 1
}
test "an effect acts for its walker" {
  given { tips: 2, goals: [curse] }
  stay()
  expect blamed == [2]
}
goal belt { modify tips.loss = 0 when cause in others }
test "a card asks what a loss would be" {
  given { goals: [belt] }
  expect tips.loss(2, loss, none, none) == 2 and tips.loss(2, loss, none, none, walker_2) == 0
  expect tips.loss(walker_2, 2, loss, none, none) == 2
}
test "a taking" { given { goals: [thief], walker 2 { tips: 1 } }, stay(), expect blamed == [1] }
test "a gift" { given { goals: [beggar], walker 2 { tips: 1 } }, accept(), expect blamed == [2] }
test "a fee" { given { walker 2 { tips: 1 } }, pay(tips: 1, by: walker_2), expect blamed == [2] }
test "an event for a walker" { given { tips: 1 }, reveal(feud), expect blamed == [3] }
test "an event for the table" { given { tips: 5, event: tax }, stay(), expect blamed == [0] }""",
}


@pytest.mark.parametrize("name", CASES)
def test_the_cards_do_what_they_say(card_tests, name):
    assert not card_tests(CASES[name])


BUSY = """
def mug() { choose victim from walkers, victim.tips -= 1 }
rule busy {
  modify tips.credit += amount - 1
  on tips.losing when cause in others { may "Resist?" { cancel() } }
  on tips.gaining when reason == payment { may "Refuse?" { cancel() } }
  on tips.spent when cause != none { say("{cause} did it.") }
  on round.end { mug() }
  on turn.start {
    gain(tips: 3), mug(), give(walker, tips: 1, by: walker.left), pay(tips: 2, to: walker.left)
  }
}"""


def test_each_pause_is_saved_and_sampled(load_text):
    rules, elsewhere, seen = load_text(BUSY), load_text(BUSY), set()
    game, pick = rules.new_game(3, 1), random.Random(1).choice
    for _ in range(70):
        option, twin = pick(game.options), elsewhere.restore(game.save())
        seen |= {getattr(each.step, "__name__", "") for each in game._state.frames}
        assert twin.sample(0, 1).view(0) == game.view(0)
        game.play(option)
        twin.play(option.id)
        assert twin.save() == game.save()
    assert seen >= {"pay", "receive", "give", "change_supply"}


def test_a_loss_is_explained_with_or_without_its_cause(load_text):
    game = load_text("rule belt { modify tips.loss = 0 when cause in others }").new_game(2, 1)
    causes = (), (0,), (1,)
    losses = [game.explain("tips.loss", 2, "loss", None, None, *by, seat=0) for by in causes]
    assert [each.value for each in losses] == [2, 2, 0]
