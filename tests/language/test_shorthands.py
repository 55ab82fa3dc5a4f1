"""The short forms do what their long forms say. The cards are invented."""

import pytest

CARDS = """
var stamps: int per walker
var wish: size? per walker
goal tourist {
  on action.taken(photo) when walker.tips == 0 { gain(tips: 1, stamps: 2) }
  forbid action.take([sniff, fetch])
  allow action.pleases(splash)
}
dog rex {
  home: yorkville, size: small, likes: sniff, speed: 4, length: 3, pay: 8
  modify dog.speed(this) -= 2
  on action.taken(this) { gain(treats: 1) }
}
goal cursed { forbid card.gain(this) }
goal gift { on turn.start { may gain(coffee: 2) by walker.left else { gain(stamps: 1) } } }
goal leash { on turn.start { lasting until action.drop_off(aku) { score 7 } } }
goal levy {
  on turn.start { walkers.tips += walker.tips, others.wish = large, walker.pets.happy = true }
}

test "a rule is for what its brackets hold, and its when still counts" {
  given { goals: [tourist], walking: [aku, cricket] }
  expect not allowed(action.take, sniff) and not allowed(action.take, fetch)
  expect allowed(action.take, splash)
  perform(splash, waive: place)
  expect all(walker.pets.happy) and walker.tips == 0
  perform(photo, waive: place), pick(aku), perform(photo, waive: place)
  expect walker.tips == 1 and walker.stamps == 2
}
test "this is compared with the thing of its own kind" {
  given { at: yorkville, market: [rex], treats: 0 }
  stay(), pick_up(rex)
  expect walker.treats == 1 and dog.speed(walk(rex), rex) == 2
}
test "a rule for this holds while the card is not live" {
  expect not allowed(card.gain, cursed) and allowed(card.gain, tourist)
}
test "who is asked gains" {
  given { goals: [gift] }
  accept()
  expect walker_2.coffee == 2 and walker.coffee == 0 and walker.stamps == 0
}
test "a gain can be declined" {
  given { goals: [gift] }
  decline()
  expect walker_2.coffee == 0 and walker.stamps == 1
}
test "an effect lasts until the moment of one dog" {
  given { goals: [leash], walking: [aku, cricket], without: [reviews] }
  stay(), perform(drop_off, cricket, waive: [place, limit])
  expect scored(leash) == 7
  perform(drop_off, aku, waive: [place, limit])
  expect scored(leash) == 0
}
test "each of a list changes by the same amount" {
  given { goals: [levy], tips: 2, walking: [aku] }
  stay()
  expect walkers.tips == [4, 2, 2] and walker.wish == none and walker_3.wish == large
  expect pet(aku).happy
}
test "any asks for an item, or for a true one" {
  given { walking: [aku] }
  expect any(walker.dogs) and any([0]) and not any(walker.delivered) and not any([false])
}
"""


def test_the_cards_do_as_they_say(card_tests):
    assert card_tests(CARDS) == []


def test_a_pack_keeps_its_own_gain(card_tests):
    text = """def gain(amount: int) { walker.treats += amount }
    test "t" { gain(2), expect walker.treats == 2 }"""
    assert card_tests(text) == []


def test_a_gain_that_may_be_declined_says_what_it_brings(load_text, play_on):
    rules = load_text("rule r { on turn.start { may gain(tips: 2) } }")
    game = play_on(rules.new_game(2, 1), until=lambda game: game.round == 1)
    assert str(game.view(game.seat).prompt) == "Take 2 tips?"


@pytest.mark.parametrize(
    ("code", "text", "words"),
    [
        ("B304", "on action.taken(action) { }", "leave out the brackets"),
        ("B301", "on action.pick_up(small) { }", "names `walk`, `dog`"),
        ("B301", "on turn.end(aku) { }", "names nothing"),
        ("B205", "on action.taken(snif) { }", "snif"),
        ("B304", "on turn.end { gain(1) }", "how much of what"),
        ("B208", "on turn.end { gain(tip: 1) }", "no supply `tip`"),
        ("B301", "on turn.end { let x = gain(tips: 1) }", "no result"),
        ("B401", "score gain(tips: 1)", "changes the game"),
        ("B404", "on turn.end { market.speed = 1 }", "not changed"),
    ],
)
def test_a_mistake_is_explained(check_text, code, text, words):
    found = [(each.code, each.message) for each in check_text(f"rule r {{ {text} }}")]
    assert [each for each, _ in found] == [code], found
    assert words in found[0][1]
