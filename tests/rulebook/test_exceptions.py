"""Shared spaces, shortcuts, gains that are called off, prices and the spare piles."""

import random

import pytest

import barkrules
from barkrules.bots import GreedyBot, Seat
from barkrules.cli.terminal.board import BoardPicture

DOGS = """
dog rex { home: riverside_drive, size: small, likes: fetch, speed: 2, length: 2, pay: 10 }
dog ace { home: riverside_drive, size: large, likes: fetch, speed: 3, length: 3, solo: true }
dog ada { home: riverside_drive, size: large, likes: fetch, speed: 3, length: 3, solo: true }
"""

CASES = {
    "company": """
goal guest { allow space.share }
goal stopper { on move.stepped when step.number == 1 { cancel() } }
test "two on a space keep a third out" {
  given { at: a1, walker 2 { at: b1 }, walker 3 { at: b1 } }
  expect b1 not in reachable() and c1 in reachable() and b1.walkers == [walker_2, walker_3]
  place(walker, b1)
  expect walker.space != b1
}
test "the host may stay" { given { at: a1, walker 2 { at: a1 } }, expect a1 in reachable() }
test "a Move that is cut short may end in company" {
  given { at: a1, goals: [guest, stopper], walker 2 { at: b1 } }
  move(c1)
  expect walker.space == b1
}
test "the guest is placed in company" {
  given { goals: [guest], walker 2 { at: d4 } }
  place(walker, d4)
  expect walker.space == d4
}""",
    "shortcuts": """
goal mole { modify move.shortcuts += others.space.neighbors when space == a1 }
goal tired { modify move.step_cost = 4 when step.shortcut }
goal counter { on move.end { walker.tips += count(step in move.steps where step.shortcut) } }
test "they follow the game" {
  given { at: a1, goals: [mole], walker 2 { at: h7 } }
  expect i7 in destinations(1)
  place(walker_2, d4)
  expect i7 not in destinations(1) and c4 in destinations(1)
  expect c4 not in destinations(1, by: walker_3)
}
test "they are steps like others" {
  given { at: a1, goals: [mole, tired, counter], walker 2 { at: h7 } }
  expect i7 not in destinations(3)
  move(i7)
  expect walker.tips == 1 and move.steps.number == [1]
}""",
    "instead": """
goal proud { on tips.gaining { may "Will you?" { cancel() } } }
goal mean { on tips.losing { cancel() } }
goal taxed { modify tips.gain = 0, on tips.received { walker.treats += amount } }
goal spy { on tips.gained { walker.coffee += 1 } }
test "a refused gift still leaves the giver, and its other parts arrive" {
  given { goals: [proud, spy], walker 2 { tips: 2, treats: 1 } }
  give(walker, tips: 2, treats: 1, by: walker_2), accept()
  expect walker.tips == 0 and walker.treats == 1 and walker_2.tips == 0 and walker.coffee == 0
}
test "a gift that is held back reaches nobody, but a payment is made" {
  given { goals: [mean], tips: 3 }
  give(walker_2, tips: 2), walker.tips -= 1, pay(tips: 1)
  expect walker.tips == 2 and walker_2.tips == 0
}
test "what was due" { given { goals: [taxed] }, walker.tips += 3, expect walker.treats == 3 }""",
    "treats": """
goal thrifty { modify treat.price = 0 when number == 1 }
test "only the first of two at a pick-up is free" {
  given { goals: [thrifty], at: a1, walking: [ace], market: [ada], treats: 2 }
  stay(), pick_up(ada)
  expect walker.treats == 1
}
test "the second in a turn is paid for" {
  given { goals: [thrifty], walking: [ace, rex], treats: 2 }
  stay(), treat(ace), treat(rex)
  expect walker.treats == 1
}
test "whose fuss is waived" {
  given { at: a1, walking: [ace], market: [ada] }
  expect can(pick_up, ada, waive: fuss) and not can(pick_up, ada, waive: own_fuss)
}""",
    "deeds": """
goal gadget { copies: 2, offer use_it { do { walker.treats += 1 } } }
rule wear { on action.taken when card is goal { discard(card) } }
rule toll { modify action.price += 2 when dog == rex }
test "the copy that made the offer" {
  given { goals: [gadget], walker 2 { goals: [gadget] } }
  pass_turn(), stay(), take(use_it)
  expect count(walker_1.goals) == 1 and walker_2.goals == []
}
test "a call may leave the dog out" {
  expect action.price(pick_up) == 0 and action.price(walker_2, pick_up) == 0
  expect action.price(pick_up, dog: rex) == 2 and action.price(walker_2, pick_up, rex, none) == 2
}
rule errand { offer phone { do { perform(pet_shop, at: c1) } } }
test "the pawn comes back after a question" {
  given { at: a1, tips: 3, walker 2 { at: c1 } }
  stay(), take(phone), pick(2)
  expect walker.treats == 2 and walker.space == a1
}""",
    "a pack's own dog and card": """
var card: int = 2
rule toll { modify action.price += card + count(dog in market where dog.speed > 0) }
rule tally { on action.taken { for dog in market { walker.tips += 1 } } }
test "they mean what they did" { given { market: [rex] }, expect action.price(photo) == 3 }""",
    "piles": """
event relic { on event.reveal { move(this, table) }, modify move.distance += 1 }
event gift { on event.apply { walker.tips += 1 } }
def bin(it: card) { move(it, removed) }
test "an event on the table holds, and hears no later one" {
  reveal(relic), move(gift, table), reveal(marathon)
  expect table == [relic, gift] and move.distance == 5 and walker.tips == 0
}
test "a removed card is never drawn" {
  let before = event_deck.size
  bin(relic), shuffle(event_deck)
  expect event_deck.size == before - 1 and move.distance == 4
}
rule listener { on market.competition { walker.treats += 1 } }
test "a competition is heard" { skip_to(4), expect walker.treats == 1 }""",
}


@pytest.mark.parametrize("name", CASES)
def test_the_cards_do_what_they_say(card_tests, name):
    assert not card_tests(DOGS + CASES[name])


BUSY = """
rule busy {
  allow space.share
  modify move.shortcuts += others.space when space.park
  on move.stepped when step.shortcut { may "Will you?" { walker.tips += 1 } }
  on tips.gaining { may "Will you?" { cancel() } }
  on treats.losing { may "Will you?" { cancel() } }
  on turn.start { walker.treats += 1, give(walker.left, treats: 1, tips: 1) }
  on card.moved when card is goal and round > 0 { may "Will you?" { walker.coffee += 1 } }
  on move.end { shuffle_in(walker.goals), draw(goal_deck, walker.goals) }
  on action.start { walker.tips += 2, perform(pet_shop, at: c1) }
  on action.pick_up { draw(event_deck, walker.kept), travel(2, to: others.space.neighbors) }
}"""


def test_each_pause_is_saved_and_shown(load_text):
    rules, elsewhere, seen = load_text(BUSY), load_text(BUSY), set()
    game, pick = rules.new_game(3, 1), random.Random(1).choice
    while not game.over:
        option, view = pick(game.options), game.view(0)
        waiting = {getattr(each.step, "__name__", "") for each in game._state.frames}
        spaces = [each.space for each in view.walkers if each.space]
        waiting |= {"company"} if len(set(spaces)) < len(spaces) else set()
        waiting |= {"kept"} & {each.id.rpartition(":")[2] for each in view.variables if each.value}
        twin = elsewhere.restore(game.save()) if waiting - seen else None
        game.play(option)
        if twin:
            assert twin.view(0) == view
            assert barkrules.draw_view(rules, view).startswith("<svg")
            twin.sample(0, 1)
            board = "".join(map(str, BoardPicture(rules, view).lines(200)))
            assert board.count("@") >= len(spaces)
            twin.play(option.id)
            assert twin.save() == game.save()
        seen |= waiting
    steps = {"give", "change_supply", "come_back", "mix_decks", "take_steps"}
    assert seen >= {*steps, "company", "kept"}


def test_bots_cope(load_text):
    game = load_text(BUSY).new_game(2, 1)
    bot = GreedyBot(1)
    while game.round < 4:
        game.play(bot.choose(Seat.deciding(game)))
    assert game.round == 4


def test_a_game_has_only_the_spare_piles_that_cards_name(load_text, base_rules):
    more = load_text("rule r { on round.end { move(market, removed) } }").variables
    assert more.keys() - base_rules.variables.keys() == {"core:removed"}
