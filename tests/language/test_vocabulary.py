"""Each function, verb and hook of the vocabulary does what its sentence says."""

import re

import pytest

from barkrules.vocabulary.hooks import HOOKS, SPENDABLE
from barkrules.vocabulary.log import SUPPLIES
from barkrules.vocabulary.verbs import VERBS
from barkrules.vocabulary.words import FUNCTIONS, SPECIAL_FUNCTIONS

DOGS = """
def tip_another() { choose friend from others, friend.tips += 1 }
dog rex { home: riverside_drive, size: small, likes: sniff, speed: 4, length: 2, pay: 10 }
dog bo { home: riverside_drive, size: large, likes: fetch, speed: 3, length: 3, pay: 7 }
dog ace { home: riverside_drive, size: large, likes: fetch, speed: 3, length: 3, solo: true }
"""

FUNCTION_TESTS = """
test "numbers" {
  expect 7 / 2 == 3 and 7 % 2 == 1 and -7 / 2 == -4 and 2 + 3 * 4 == 14 and abs(-3) == 3
  expect min(3, 1, 2) == 1 and max(3, 1, 2) == 3 and 3 in 1..3 and 4 not in 1..3
}
test "over lists" {
  expect count(n in 1..9 where n % 2 == 0) == 4 and count(3..1) == 0 and sum(1..4) == 10
  expect min(n * n for n in -1..2) == 0 and max(n for n in 1..0) == 0
  expect any(n in 1..3 where n > 2) and not all(n in 1..3 where n > 2) and all(n > 0 for n in 1..0)
  expect every(side) == [west, east]
}
test "lists" {
  let l = 5 + [6, 5] + [7] + 8
  expect first(l) == 5 and last(l) == 8 and first(l, 2) == [5, 6] and last(l, 2) == [7, 8]
  expect at(l, 2) == 6 and at(l, 0) == none and first(market) == none and l - 5 == [6, 7, 8]
  expect position(l, 7) == 4 and position(l, 9) == 0
  expect prize([9, 4, 2], 8, l) == 9 and prize([9, 4, 2, 2, 1], 5, l) == 1
  expect distinct(l) == [5, 6, 7, 8] and reversed(l) == [8, 7, 5, 6, 5]
}
test "the table" {
  given { at: a1, walking: [rex], tips: 3 }
  expect distance(a1, c2) == 3 and nearest_empty([a1, b1]) == [b1]
  expect nearest_empty(a1) == [b1, a2]
  expect would_please(walker, sniff) and not would_please(walker, fetch) and would_slide(walk(rex))
  expect scored(tip_jar) == 3 and total(walker) == 6 and allowed(roll.happens)
}
test "ranks" {
  given { tips: 2, walker 2 { tips: 1 }, walker 3 { tips: 2 } }
  expect ranked(each.tips for each in walkers) == [walker_2, walker_1, walker_3]
  expect with_least(each.tips for each in walkers) == walker_2
  expect with_most(each.tips for each in walkers) == walker_1
}
goal greedy { score last total(walker) }
test "scores that come last" {
  given { tips: 3, goals: [greedy] }
  expect subtotal(walker) == 6 and total(walker) == 12
}
test "what is possible" {
  given { at: a1, walking: [rex], market: [bo, ace], tips: 1, walker 2 { at: b1 } }
  expect can(pick_up, bo) and not can(pick_up, ace) and can(pick_up, ace, waive: fuss)
  expect not can(drop_off) and can(drop_off, rex, waive: limit) and can(pick_up, ace, by: walker_2)
  expect not can(photo) and can(photo, waive: place) and not can(photo, waive: place, by: walker_2)
  expect can_pay(tips: 1) and not can_pay(tips: 1, treats: 1) and not can_pay(tips: 1, by: walker_2)
  expect compatible([rex, bo]) and not compatible([rex, ace])
  expect can_walk([rex, bo]) and not can_walk([rex, bo, cricket])
  expect destinations(1) == [a2] and destinations(2) == [c1, b2, a3] and destinations(0) == [a1]
  expect destinations(1, by: walker_2) == [b1, c1, b2] and destinations(-1) == [a1]
  expect matters_in(rainy_day) == [move] and matters_in(none) == []
}
"""

VERB_TESTS = """
moment ping
rule echo { on ping { walker.tips += 1 } }
pile row: dog
die loaded { faces: [run, run] }
test "walkers and tokens" {
  given { walking: [rex, bo], walker 2 { at: c3 } }
  place(walker, d4)
  track(walker)
  slide(walk(bo))
  poop(rex.pets)
  photograph(walker.pets)
  please(walker, fetch)
  fire(ping)
  expect walker.space == d4 and walk(rex).age == 2 and walk(bo).age == 3 and walker.tips == 1
  expect [p.pooped for p in walker.pets] == [true, false] and walk(bo).tokens == 2
  place(walker, c3)
  expect distance(walker.space, c3) == 1
}
test "walks" {
  given { without: [reviews, restock] }
  leash(walker_2, rex)
  pick_up(walker_2, bo)
  expect walker_2.dogs == [rex, bo]
  finish(walk(rex))
  expect walker_2.dogs == [bo] and walker_2.delivered == [rex] and total(walker_2) == 10
}
def finish(walk: walk) { drop_off(walk) }
test "piles" {
  top([rex, bo])
  bottom(ace)
  let seen = peek(dog_deck, 2, walker)
  let drawn = draw(dog_deck, row)
  expect seen == [rex, bo] and drawn == [rex]
  refill(row, dog_deck, 2)
  show(row)
  expect row == [rex, bo]
  move(row, market)
  discard(rex)
  expect row == [] and market == [bo] and dog_deck.discards == [rex]
  draw(dog_deck, row, dog_deck.size)
  expect last(row) == ace
  shuffle(dog_deck)
  expect dog_deck.size == 1 and dog_deck.discards == []
  discard(bo)
  shuffle_in(ace)
  expect dog_deck.size == 2 and dog_deck.discards == [bo]
}
def gamble() {
  let face = roll(loaded)
  let pips = random(1..6)
  let nobody = random(market)
  if face == run and nobody == none { walker.tips += pips }
}
test "paying and giving" {
  given { tips: 3, treats: 1, walking: [ace] }
  let is_paid = pay(tips: 1, treats: 2)
  expect not is_paid and walker.tips == 3
  pay(tips: 1)
  give(walker_2, tips: 5)
  give_treat(pet(ace))
  expect walker.tips == 0 and walker_2.tips == 2 and walker.treats == 0 and pet(ace).treated
}
test "deeds and turns" {
  given { at: a1, walking: [rex], market: [bo] }
  stay()
  let is_done = perform(photo)
  perform(photo, waive: place)
  expect not is_done and pet(rex).photographed and action.left == 1
  grant(1, pick_up)
  pick_up(bo)
  expect action.left == 1 and turn.actions == [photo, pick_up]
  extra_turn(walker_3)
  next_round()
  expect turns(1) == [walker_1, walker_3, walker_2, walker_3]
}
test "walks change hands" {
  given { walking: [rex, bo], dog bo { pooped: true } }
  set_aside(walk(bo))
  expect loose == [walk(bo)] and walker.dogs == [rex]
  hand_over(walk(bo), walker_2)
  expect loose == [] and walker_2.dogs == [bo] and pet(bo).pooped and walk(bo).slot == 1
  swap(walk(rex), walk(bo))
  expect walker.dogs == [bo] and walker_2.dogs == [rex]
}
event gust { on roll.end { travel(2) } }
test "a move of a card's own" {
  given { event: gust, at: a1, walking: [rex] }
  roll(pigeon, east_then_south)
  expect choices() == 3
  pick(a3)
  expect walker.space == a3 and roll.arrow == east_then_south and count(move.route) == 0
  move(e3)
  expect move.route == [b3, c3, d3, e3]
}
event second_try { on roll.seen when face == pee { reroll() } }
test "a second roll" {
  given { event: second_try, walking: [rex] }
  roll(pee)
  chance(run)
  expect move.distance == 5
}
test "a gain of two supplies" {
  gain(tips: 1, treats: 2)
  expect walker.tips == 1 and walker.treats == 2
}
goal brief { on turn.start { lasting { on move.end { walker.tips += 1, wear_off() } } } }
test "an effect that ends itself" {
  given { goals: [brief] }
  stay(), next_round(), stay()
  expect walker.tips == 2
}
moment call
goal caller { on call { say("{walker} calls."), cancel() } }
goal hearer { on call { walker.tips += 1 } }
goal mime { on turn.start { borrow(hearer) } }
test "moments of one card or all" {
  given { goals: [caller, hearer] }
  let is_heard = fire(call)
  expect not is_heard and logged("Walker 1 calls.") and walker.tips == 0
  fire(call, only: hearer)
  expect listeners(call) == [caller, hearer] and walker.tips == 1
}
test "borrowed rules" {
  given { goals: [mime] }
  stay()
  fire(call)
  expect walker.tips == 1
}
test "chance and events" {
  given { event: rainy_day }
  reveal(marathon)
  expect event == marathon and event_deck.discards == [rainy_day]
  gamble()
  roll(run)
  chance(5)
  expect walker.tips == 5
}
"""

READY = "at: a1, walking: [rex], dog rex { ready: true }"
SHOPPING = "at: a1, walking: [rex], market: [bo, ace]"
HOME = "stay(), drop_off(rex)"

# For each value and permission: a rule, a position, steps, and what holds only with the rule.
RULES = [
    ("forbid roll.happens", "walking: [rex]", "", "refused(roll(run))"),
    ("modify roll.die = park", "walking: [rex]", "", "offered(roll(squirrel))"),
    (
        "modify roll.face = run when rolled == pee",
        "walking: [rex]",
        "roll(pee)",
        "roll.face == run",
    ),
    ("modify move.distance = 1", "at: a1", "", "reachable() == [a1, b1, a2]"),
    ("forbid move.short", "at: a1", "", "b1 not in reachable()"),
    (
        "modify move.forced = 4",
        "at: a1, walking: [rex]",
        "roll(pigeon, east_then_south)",
        "count(reachable()) == 1",
    ),
    ("forbid move.step when step.to.row > 1", "at: a1", "", "count(reachable()) == 5"),
    ("modify move.step_cost = 4", "at: a1", "", "reachable() == [a1, b1, a2]"),
    ("modify action.count += 2", "", "stay()", "action.left == 3"),
    ("forbid action.take when action == pick_up", SHOPPING, "stay()", "refused(pick_up(bo))"),
    ("modify action.price += 1", SHOPPING, "stay()", "refused(pick_up(bo))"),
    ("modify action.leashes = 1", SHOPPING, "stay()", "refused(pick_up(bo))"),
    ("modify action.slots = 1", SHOPPING, "stay()", "refused(pick_up(bo))"),
    ("forbid dog.available when dog == bo", SHOPPING, "stay()", "refused(pick_up(bo))"),
    ("forbid dog.picky", SHOPPING, "stay()", "offered(pick_up(ace))"),
    ("allow action.pleases", "walking: [rex]", "please(walker, fetch)", "pet(rex).happy"),
    ("modify track.steps = 2", "walking: [bo]", "pass_turn()", "walk(bo).age == 3"),
    ("forbid track.slide", "walking: [bo]", "pass_turn()", "walk(bo).age == 1"),
    ("modify dog.speed += 2", "walking: [bo]", "", "move.distance == 5"),
    ("modify dog.length += 2", SHOPPING, "stay(), pick_up(bo)", "walk(bo).length == 5"),
    ("modify dog.pay += 2", READY, HOME, "walk(rex).pay == 12"),
    ("modify dog.tips += 2", READY, HOME, "walker.tips == 2"),
    ("modify game.rounds = 1", "", "for n in 1..3 { pass_turn() }", "deciding() == none"),
    (
        "modify event.reversed = true",
        "",
        "reveal(great_review)",
        "deciding() == walker_3",
    ),
    ("forbid event.affects", "event: rainy_day", "", "move.distance == 4"),
    (
        "forbid choice.target when walker.seat == 1",
        "",
        "tip_another()",
        "walker_3.tips == 1",
    ),
    ("forbid deck.holds when card is goal", "", "", "goal_deck.size == 0"),
    (
        "forbid deck.draw when card == rex",
        "dog_deck: [rex, bo]",
        "draw(dog_deck, market)",
        "market == [bo]",
    ),
    ("modify game.tie_break = walker.seat", "", "", "not allowed(game.wins)"),
    ("forbid game.wins", "", "", "not allowed(game.wins)"),
    ("forbid turn.happens when walker.seat == 0", "", "", "deciding() == walker_2"),
    (
        "modify turn.order = reversed(walkers)",
        "before_round: 2",
        "next_round()",
        "deciding() == walker_3",
    ),
    ("forbid move.happens", "at: a1", "", "refused(move(b1))"),
    ("allow move.back", "at: a1, walking: [bo]", "roll(pee)", "offered(move(b1, via: c1))"),
    ("forbid space.enter when space == b1", "at: a1", "", "b1 not in reachable()"),
    ("forbid move.stop when space == b1", "at: a1", "", "b1 not in reachable()"),
    ("allow space.share", "at: a1, walker 2 { at: b1 }", "", "b1 in reachable()"),
    ("modify move.shortcuts += j6", "at: a1", "", "j6 in reachable()"),
    ("modify treat.price = 0", "walking: [ace]", "stay()", "offered(treat(ace))"),
    ("forbid action.happens", SHOPPING, "stay()", "refused(pick_up(bo))"),
    ("modify action.icons += photo", SHOPPING, "stay()", "offered(take(photo))"),
    ("allow action.here when action == photo", SHOPPING, "stay()", "offered(take(photo))"),
    ("allow action.useful when action == splash", SHOPPING, "stay()", "offered(take(splash))"),
    ("modify pick_up.sources += cricket", SHOPPING, "stay()", "offered(pick_up(cricket))"),
    ("allow dog.here", "at: j8, market: [bo]", "stay()", "offered(pick_up(bo))"),
    ("allow dog.due", SHOPPING, "stay()", "offered(drop_off(rex))"),
    ("forbid track.happens", "walking: [bo]", "pass_turn()", "walk(bo).age == 1"),
    ("modify dog.late_at -= 1", READY, "pass_turn()", "walk(rex).late"),
    ("forbid treat.give", "walking: [ace], treats: 1", "stay()", "refused(treat(ace))"),
    ("forbid poop.give", "walking: [rex]", "roll(poop)", "not pet(rex).pooped"),
    ("forbid photo.give", "at: c3, walking: [rex]", "stay()", "refused(take(photo))"),
    ("forbid happy.give", "at: a1, walking: [bo]", "stay()", "refused(take(fetch))"),
    ("forbid walk.leave", READY, "hand_over(walk(rex), walker_2)", "walker.dogs == [rex]"),
    ("forbid walk.leave when walk.ready", READY, "set_aside(walk(rex))", "loose == []"),
    ("forbid card.gain", "", "move(tip_jar, walker.goals)", "walker.goals == []"),
    ("forbid card.lose", "goals: [tip_jar]", "discard(tip_jar)", "walker.goals == [tip_jar]"),
    ("forbid card.leave", "market: [bo]", "discard(bo)", "market == [bo]"),
    *(
        (rule, f"{supply}: 1", steps, f"walker.{supply} == {left}")
        for supply in SUPPLIES
        for rule, steps, left in (
            (f"modify {supply}.gain *= 2", f"walker.{supply} += 2", 5),
            (f"modify {supply}.loss = 0", f"walker.{supply} -= 1", 1),
        )
    ),
    ("modify tips.loss -= 1", "tips: 3", "give(walker_2, tips: 2)", "walker_2.tips == 1"),
    *(
        (f"modify {supply}.{change} 1", f"{supply}: 1", "", f"can_pay({supply}: 2)")
        for supply in SPENDABLE
        for change in ("price -=", "credit +=")
    ),
]

# For each moment: a position, and steps after which it has come exactly once.
MOMENTS = [
    ("turn.start", "", "stay()"),
    ("roll.start", "walking: [rex]", "roll(pee)"),
    ("roll.end when face == pee", "walking: [rex]", "roll(pee)"),
    ("move.start", "at: a1", "move(b1)"),
    ("move.end", "at: a1", "move(b1)"),
    ("action.pick_up when dog == bo", SHOPPING, "stay(), pick_up(bo)"),
    ("action.drop_off when walk.dog == rex", READY, HOME),
    ("action.taken when action == drop_off", READY, HOME),
    ("treat.given when pet.dog == ace", "walking: [ace], treats: 1", "stay(), treat(ace)"),
    ("track.ready when dog == rex", "walking: [rex]", "pass_turn()"),
    ("track.late", "walking: [rex]", "for n in 1..9 { track(walker) }"),
    ("track.end", "", "pass_turn()"),
    *(
        (f"{supply}.{change} when amount == 1", f"{supply}: 3", f"walker.{supply} {sign} 1")
        for supply in ("tips", "treats", "coffee", "stars")
        for change, sign in (("gaining", "+="), ("gained", "+="), ("losing", "-="), ("spent", "-="))
    ),
    ("game.setup", "", "set_up(), skip_to(1)"),
    ("round.start", "", "next_round()"),
    ("round.end", "", "next_round()"),
    ("event.reveal", "", "reveal(rainy_day)"),
    ("event.apply when walker.seat == 2", "", "reveal(rainy_day)"),
    ("market.changed", "", "move(rex, market)"),
    ("game.end", "round: 17", "end_game()"),
    ("turn.end", "", "pass_turn()"),
    ("roll.seen when face == pee", "walking: [rex]", "roll(pee)"),
    ("move.stepped when step.number == 2", "at: a1", "move(c1)"),
    ("move.stepping when step.number == 2", "at: a1", "move(c1)"),
    ("move.placed", "at: a1", "place(walker, c1), place(walker, c1)"),
    ("action.start", "", "stay()"),
    ("action.chosen when action == pick_up", SHOPPING, "stay(), pick_up(bo)"),
    ("track.start", "", "pass_turn()"),
    ("walk.handed_over when giver.seat == 0", READY, "hand_over(walk(rex), walker_2)"),
    ("walk.set_aside", READY, "set_aside(walk(rex)), set_aside(walk(rex))"),
    ("poop.given when dog == rex", "walking: [rex]", "roll(poop), poop(rex.pets)"),
    ("activity.done", "walking: [rex]", "please(walker, sniff), please(walker, sniff)"),
    ("photo.given", "at: c3, walking: [rex]", "stay(), take(photo)"),
    ("happy.given", "walking: [rex]", "for pet in walker.pets { pet.happy = true }"),
    *(
        (f"{supply}.{moment} when amount == 2", f"{supply}: 2", steps)
        for supply in SPENDABLE
        for moment, steps in (("received", f"walker.{supply} += 2"), ("paid", f"pay({supply}: 2)"))
    ),
    ("card.gained when card == tip_jar", "", "move(tip_jar, walker.goals)"),
    ("card.lost", "goals: [tip_jar]", "move(tip_jar, walker_2.goals)"),
    ("card.moved", "", "draw(dog_deck, market)"),
    ("card.discarded", "market: [rex, bo]", "top(rex), discard(bo)"),
    ("event.done when event.instant", "", "reveal(time_flies), reveal(rainy_day)"),
    *((f"{supply}.covered when amount == 1", "", f"pay({supply}: 1)") for supply in SPENDABLE),
]


def card_test(name, given, steps, expected, without=""):
    given = f"without: [events, reviews, {without}], {given}"
    return f'test "{name}" {{\ngiven {{ {given} }}\n{steps}\nexpect {expected}\n}}\n'


@pytest.mark.parametrize("text", [FUNCTION_TESTS, VERB_TESTS], ids=["functions", "verbs"])
def test_functions_and_verbs(card_tests, text):
    assert not card_tests(DOGS + text)


def test_each_value_and_permission_changes_play(card_tests):
    text = DOGS
    for number, (rule, given, steps, expected) in enumerate(RULES):
        everything = [f"r{n}" for n in range(len(RULES))]
        others = ", ".join(name for name in everything if name != f"r{number}")
        text += f"rule r{number} {{ {rule} }}\n"
        text += card_test(rule, given, steps, expected, others)
        text += card_test(f"no {rule}", given, steps, f"not ({expected})", ", ".join(everything))
    assert not card_tests(text)


def test_each_moment_comes_once(card_tests):
    text = DOGS
    for number, (moment, given, steps) in enumerate(MOMENTS):
        rules = f"on {moment} {{ n{number} += 1 }}"
        # Only the card that gives a credit hears of its use.
        if ".covered" in moment:
            rules += f", modify {moment.partition('.')[0]}.credit += 1"
        text += f"var n{number}: int\nrule r{number} {{ {rules} }}\n"
        others = ", ".join(f"r{n}" for n in range(len(MOMENTS)) if n != number)
        text += card_test(moment, given, steps, f"n{number} == 1", others)
    assert not card_tests(text)


def test_nothing_in_the_vocabulary_is_left_out():
    called = set(re.findall(r"(\w+)\(", FUNCTION_TESTS + VERB_TESTS))
    assert {*FUNCTIONS, *SPECIAL_FUNCTIONS, *VERBS} <= called
    hooks = {rule.split()[1] for rule, *_ in RULES} | {moment.split()[0] for moment, *_ in MOMENTS}
    assert hooks == set(HOOKS)
