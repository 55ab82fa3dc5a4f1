"""Questions that go round, loops, early returns and effects. The cards are invented."""

import pytest

import barkrules

CARDS = """
dog hoarder {
  home: yorkville, size: small, likes: sniff, speed: 4, length: 3, pay: 0
  score always 3
  score 10
  score anyone 100 when other != walker
}
goal envy { score anyone -2 * other.coffee + walker.coffee }
test "only one line counts on the leash" {
  given { walking: [hoarder] }
  expect total(walker) == 3 and total(walker_2) == 0
}
test "each line counts once when the dog is home" {
  given { delivered: [hoarder], without: [reviews] }
  expect scored(hoarder) == 13
  expect [total(each) for each in others] == [100, 100]
}
test "a held card scores for all" {
  given { goals: [envy], coffee: 1, walker 2 { coffee: 3 } }
  expect [scored(envy) for walker in walkers] == [-1, -5, 1]
}
event present { on event.apply { let gift = 2, lasting { score gift } } }
event pining {
  on event.apply {
    choose aku from market
    lasting until round.end { on move.end when aku in market { walker.tips += 1 } }
  }
}
event mixed {
  on event.apply { let small = size.large, let n = 3, lasting { score n when small == large } }
}
event long_day { instant: true, on event.reveal { lasting { modify game.rounds += 1 } } }
event late_day { instant: true, on event.done { lasting { modify game.rounds += 2 } } }
event sleet {
  instant: true
  on event.reveal { lasting next 2 rounds { modify anyone move.distance = 1 } }
}
event payday {
  instant: true
  on event.done when walker.treats > 0 { once: game, may "Cash in?" { walker.tips += 3 } }
}
goal careful {
  on move.end {
    once: game
    if walker.treats == 0 { return }
    walker.tips += 1
  }
}
def top_up() {
  if walker.tips > 0 { return }
  walker.tips += 5
}
goal corn {
  offer sell {
    during: any
    do {
      may pay(tips: 2) by any(friend in others) { friend.coffee += 1 } else { walker.tips += 3 }
    }
  }
  offer lend {
    do {
      may choose n from 1..2 by any(friend in others where friend.treats > 0)
      friend.tips += n
    }
  }
  offer poll { do { may choose by any(others) { option yes { walker.tips += 1 } } } }
  offer tax {
    do {
      while walker.treats < 5 {
        may choose n from 1..3
        walker.treats += n
        if n == 1 { break }
      }
      walker.tips += 1
    }
  }
}

test "a local hides an id that would make no sense" {
  reveal(present), reveal(mixed)
  expect scored(present) == 2 and scored(mixed) == 3
}
test "a local hides an id in an effect with until" {
  given { market: [nico] }
  reveal(pining), stay()
  expect walker.tips == 1
}
test "an effect for the table begins once" {
  let before = game.rounds
  reveal(long_day), reveal(late_day)
  expect game.rounds == before + 3
}
test "the next two rounds" {
  given { without: [events] }
  reveal(sleet)
  expect move.distance > 1
  skip_to(2)
  expect move.distance(walker_2) == 1
  skip_to(3)
  expect move.distance(walker_3) == 1
  skip_to(4)
  expect move.distance(walker_3) > 1
}
test "an event that is done comes to each walker" {
  given { treats: 1, walker 2 { treats: 0 }, walker 3 { treats: 1 } }
  reveal(payday), accept()
  expect deciding() == walker_3
  accept()
  expect walkers.tips == [3, 0, 3]
}
test "return leaves a trigger, and does not use it up" {
  given { goals: [careful], treats: 0, without: [events] }
  stay()
  expect walker.tips == 0
  walker.treats = 1
  skip_to(2), stay()
  expect walker.tips == 1
}
test "return leaves a def" { top_up(), top_up(), expect walker.tips == 5 }
test "the first to accept pays, and nobody else is asked" {
  given { goals: [corn], walker 2 { tips: 2 }, walker 3 { tips: 2 } }
  take(sell), accept()
  expect deciding() == walker and walkers.tips == [0, 0, 2] and walkers.coffee == [0, 1, 0]
}
test "who cannot pay is passed over, and nobody accepts" {
  given { goals: [corn], walker 3 { tips: 2 } }
  stay(), take(sell)
  expect deciding() == walker_3
  decline()
  expect walkers.tips == [3, 0, 2]
}
test "a choice goes round" {
  given { goals: [corn], walker 2 { treats: 1 }, walker 3 { treats: 1 } }
  stay(), take(lend), decline(), pick(2)
  expect walkers.tips == [0, 0, 2]
}
test "options go round" {
  given { goals: [corn] }
  stay(), take(poll), pick(yes)
  expect deciding() == walker and walker.tips == 1
}
test "while goes on until its test fails" {
  given { goals: [corn], treats: 0 }
  stay(), take(tax), pick(2), pick(2), pick(3)
  expect walker.treats == 7 and walker.tips == 1
}
test "no pick ends a while" {
  given { goals: [corn], treats: 0 }
  stay(), take(tax), pick(2), decline()
  expect walker.treats == 2 and walker.tips == 1
}
test "break ends a while" {
  given { goals: [corn], treats: 0 }
  stay(), take(tax), pick(1)
  expect walker.treats == 1 and walker.tips == 1
}
"""


def test_the_cards_do_as_they_say(card_tests):
    assert card_tests(CARDS) == []


def test_a_pack_keeps_its_own_while(card_tests):
    text = """def while(amount: int) { walker.treats += amount }
    test "t" { while(2), while (walker.treats < 5) { while(1) }, expect walker.treats == 5 }"""
    assert card_tests(text) == []


def test_an_effect_that_checks_without_locals_keeps_its_released_meaning(card_tests):
    text = """event e { on event.apply { let round = 9, lasting { score round } } }
    test "t" { reveal(e), expect scored(e) == 1 }"""
    assert card_tests(text) == []


def test_a_pack_keeps_its_own_always_and_anyone(card_tests):
    text = """var always: int = 5
    var anyone: int = 7
    rule r { score always - 2, score anyone, score always when true, score anyone-1 }
    test "t" { expect scored(r) == 21 }"""
    assert card_tests(text) == []


def test_a_secret_goal_shows_in_no_other_seats_score(load_text, play_on):
    rules = load_text("""goal envy { score anyone 50 when other != walker }
    rule r { on round.start when round == 1 { move(envy, first_walker.goals) } }""")
    game = play_on(rules.new_game(2, 1), until=lambda game: game.round == 1)
    other = 1 - game.view(None).first
    assert game.scores()[other].total - game.score(other).total == 50


def test_an_endless_while_is_a_fault(load_text, play_on):
    rules = load_text("rule r { on turn.start { while walker.tips >= 0 { walker.tips += 1 } } }")
    with pytest.raises(barkrules.RuleFault, match="more than 100 times"):
        play_on(rules.new_game(2, 1), until=lambda game: game.round == 2)


def test_a_question_that_goes_round_in_a_while_is_saved(load_text, play_on):
    rules = load_text("""rule r { on turn.start { while walker.coffee < 2 {
      may "Help?" by any(friend in others) { gain(coffee: 1) } else { gain(coffee: 2) }
    } } }""")
    game = play_on(rules.new_game(3, 1), until=lambda game: game.round == 1)
    first, asked = game.seat, []
    while str(game.prompt) == "Help?":
        asked.append((game.seat - first) % 3)
        game = rules.restore(game.save())
        game.play(game.options[-1] if len(asked) != 2 else game.options[0])
    # The second accepts, for one coffee. Then both decline, for two more.
    assert asked == [0, 1, 0, 1]


def test_an_effect_of_every_dog_is_not_named_after_one(load_text, play_on):
    rules = load_text("extend every dog { on action.pick_up(this) { lasting { score 1 } } }")
    game = play_on(rules.new_game(2, 1), until=lambda game: game.round == 12)
    lines = [str(each) for each in game.log(None) if "comes under" in str(each)]
    assert lines
    assert len({line.partition("effect of")[2] for line in lines}) == 1
    assert not any("Aku" in line for line in lines)


@pytest.mark.parametrize(
    ("code", "text", "words"),
    [
        ("B210", "on event.reveal { lasting { modify move.distance += 1 } }", "`anyone`"),
        ("B210", "on event.reveal { lasting 1 turn { modify game.rounds += 1 } }", "in rounds"),
        ("B403", "on event.done { if walker.tips > 0 { return } }", "left early"),
        ("B403", "on turn.end { return 1 }", "with a value"),
        ("B301", 'on turn.end { may "Go?" by any(market) { } }', "walker"),
        ("B303", "score anyone 1", "leave out `anyone`"),
        ("B403", "score always 1", "for a dog"),
        ("B101", "on turn.end { lasting last 2 rounds { score 1 } }", "next"),
        (
            "W207",
            "on turn.end { choose { option a { choose v from others where v.tips > 0 } } }",
            "no candidate",
        ),
    ],
)
def test_a_mistake_is_explained(check_text, code, text, words):
    found = [(each.code, each.message) for each in check_text(f"event e {{ {text} }}")]
    assert [each for each, _ in found] == [code], found
    assert words in found[0][1]
