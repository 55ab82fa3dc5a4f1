"""Where a Move may end, steps that are called off, swaps, and who comes and goes in the market."""

import random

import pytest

DOGS = """
dog rex { home: riverside_drive, size: small, likes: fetch, speed: 2, length: 2, pay: 10 }
dog ace { home: riverside_drive, size: large, likes: fetch, speed: 3, length: 3 }
dog ada { home: riverside_drive, size: large, likes: fetch, speed: 3, length: 3 }
dog bo { home: riverside_drive, size: large, likes: fetch, speed: 3, length: 3 }
"""

CASES = {
    "stops": """
goal near { forbid move.stop when distance(a1, space) > 1 }
goal nowhere { forbid move.stop }
goal not_here { forbid move.stop when space in [a1, c1] }
goal halt { on move.stepped when step.number == 2 { cancel() } }
goal shy { on move.stepping when step.number == 3 { cancel() } }
goal counter { on move.stepped { walker.tips += 1 } }
test "a full Move that can end nowhere is shorter" {
  given { at: a1, goals: [near], walking: [rex] }
  roll(pee)
  expect reachable() == [b1, a2]
}
test "one who can stop nowhere stays" {
  given { at: a1, goals: [nowhere] }
  expect reachable() == [a1]
}
test "standing still is a stop too" {
  given { at: a1, goals: [not_here] }
  expect a1 not in reachable() and e1 in reachable() and c1 not in destinations(2)
}
test "a Move that is cut short backs up" {
  given { at: a1, goals: [not_here, halt] }
  move(e1)
  expect walker.space == b1
}
test "a step that is called off is not heard" {
  given { at: a1, goals: [shy, counter] }
  move(e1)
  expect move.route == [b1, c1] and walker.space == c1 and walker.tips == 2
}""",
    "swaps": """
goal loyal { forbid walk.leave }
goal glue { forbid card.leave when card == ace }
goal busy { on walk.handed_over { walker.tips += count(walkers.dogs) + 10 * count(giver.dogs) } }
goal twin { copies: 2 }
pile shelf: card
goal trader { on turn.start { may swap(rex, ace) { walker.tips += 1 } } }
test "a swap that fails was not done" {
  given { market: [rex], goals: [trader] }
  accept()
  expect walker.tips == 0
}
test "places in one pile" {
  given { market: [rex, ace, ada] }
  swap(rex, ada)
  expect market == [ada, ace, rex]
  swap(rex, ace)
  expect market == [ada, rex, ace]
}
test "places in two piles" {
  given { market: [rex, ace, ada] }
  discard(bo)
  let is_done = swap(ace, bo)
  expect is_done and market == [rex, bo, ada] and dog_deck.discards == [ace]
}
test "both cards or neither" {
  given { market: [rex, ace], goals: [glue], walking: [ada] }
  let held = swap(rex, ace)
  let walked = swap(rex, ada)
  let in_deck = swap(bo, rex)
  expect not (held or walked or in_deck) and market == [rex, ace]
}
test "a pile takes only its own kind" {
  given { market: [rex] }
  move(glue, shelf)
  let is_done = swap(first(shelf), rex)
  expect not is_done and market == [rex]
}
test "an id means the walker's own copy" {
  given { walker 2 { goals: [twin, glue] }, goals: [twin] }
  swap(twin, glue)
  expect walker.goals == [glue] and count(walker_2.goals) == 2
}
event fair { on anyone move.end { swap(twin, glue), other.tips += 1 } }
test "naming a copy does not make a rule for the table run for each walker" {
  given { event: fair }
  stay()
  expect walker.tips == 1
}
test "both walks or neither" {
  given { walking: [rex], walker 2 { walking: [ace], goals: [loyal] } }
  let is_done = swap(walk(rex), walk(ace))
  expect not is_done and walker.dogs == [rex] and walker_2.dogs == [ace]
}
test "walks are heard once both have moved, and take the free leash" {
  given { walking: [rex, bo], walker 2 { walking: [ace], goals: [busy] } }
  swap(walk(rex), walk(ace))
  expect walker_2.tips == 23 and walk(ace).slot == 1 and walk(rex).slot == 1
}""",
    "market": """
var came: [dog]
var went: [dog]
rule clerk { on market.changed { came += entered, went += departed } }
rule own_words { on market.changed { let entered = 1, for departed in 1..entered { } } }
test "a pick-up and its restock" {
  given { at: a1, market: [rex, ace], dog_deck: [ada] }
  stay(), pick_up(rex)
  expect came == [ada] and went == [rex]
}
test "only what crosses the market's edge" {
  given { market: [rex, ace] }
  swap(rex, ace), discard([bo, ace])
  expect came == [] and went == [ace]
}""",
}


@pytest.mark.parametrize("name", CASES)
def test_the_cards_do_what_they_say(card_tests, name):
    assert not card_tests(DOGS + CASES[name])


def test_a_refused_stop_names_its_card(load_text):
    game = load_text("rule curfew { forbid move.stop when space.park }").new_game(2, 1)
    while game.options[0].kind != "move":
        game.play(game.options[0])
    refusal = game.why_not("move:e3", seat=game._state.seat)
    assert (refusal.key, [each.name for each in refusal.causes]) == ("forbidden", ["Curfew"])


BUSY = """
rule busy {
  forbid move.stop when space.train
  on move.stepping when step.number == 2 { may "Stop?" { cancel() } }
  on walk.handed_over { may "Glad?" { walker.treats += 1 } }
  on market.changed when round > 0 { for dog in entered + departed { may "See {dog}?" { } } }
  on turn.start {
    swap(first(walker.walks), first(others.walks))
    swap(first(walker.goals), first(others.goals))
    swap(first(market), first(dog_deck.discards))
  }
}"""


def test_each_pause_is_saved_and_sampled(load_text):
    rules, elsewhere, seen = load_text(BUSY), load_text(BUSY), set()
    game, pick = rules.new_game(3, 1), random.Random(1).choice
    while not game.over:
        option = pick([each for each in game.options if each.kind == "pick_up"] or game.options)
        waiting = {tuple(getattr(each.step, "__name__", "") for each in game._state.frames)}
        twin = elsewhere.restore(game.save()) if waiting - seen else None
        game.play(option)
        if twin:
            assert twin.sample(0, 1).view(0) == twin.view(0)
            twin.play(option.id)
            assert twin.save() == game.save()
        seen |= waiting
    assert {"take_steps", "hand_back_value"} <= {step for each in seen for step in each}
