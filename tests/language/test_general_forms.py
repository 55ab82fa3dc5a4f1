"""Forms that serve many cards. The cards are invented, and each test follows its card's English."""

import random

import pytest

import barkrules
from tests.saves.twins import inside

CARDS = """
kind perk { cost: int = 4 }
pile perks: perk per walker live
pile shelf: perk
var charged: bool per perk until turn.start
rule bills { score -sum(walker.perks.cost) }

perk coach {
  text: "Choose a dog: it is 2 faster until your next turn starts."
  offer coach {
    during: [roll, action], once: false, costs { tips: 1 }
    do {
      choose pupil from walker.dogs
      lasting until turn.start { modify dog.speed += 2 when dog == pupil }
    }
  }
}
perk chore {
  text: "Choose another walker. They cannot drop off until they pay you a treat."
  offer impose {
    costs { tips: 1 }
    do {
      let boss = walker
      choose victim from others
      lasting for victim {
        forbid action.take when action == drop_off
        offer settle {
          during: [roll], costs { treats: 1 }
          do { wear_off(), may "Say thanks?" { say("Thanks, {boss}!") }, boss.treats += 1 }
        }
      }
    }
  }
}
perk loan {
  text: "Take 2 tips. Later you may pay 1 tip to be rid of a $3 debt, and of this card."
  offer borrow_tips {
    once: game
    do {
      walker.tips += 2
      lasting { score -3, offer repay { costs { tips: 1 }, do { discard(this), wear_off() } } }
    }
  }
}
perk coupon {
  text: "Your other perks cost $3 less, but not below $1."
  modify perk.cost -= min(3, perk.cost - 1) when perk != this
}
perk bargain { text: "It costs $1 less per round.", modify perk.cost -= round when perk == this }
perk stilts { text: "Your pets count as large.", modify pet.size = large }
perk kiosk {
  text: "Anyone may use an action to take 2 treats. If it is not you, you take a tip."
  offer visit {
    open_to: anyone, costs { actions: 1 }, when: holder.tips < 2
    do { walker.treats += 2, if holder != walker { holder.tips += 1 } }
  }
}
perk lull {
  text: "Once: the next event is not drawn."
  offer hush {
    once: game
    do {
      lasting until round.start when round in rule.events.rounds {
        forbid rule.works when rule == events
      }
    }
  }
}
perk jinx {
  text: "Once: another walker's perk is blank for two rounds."
  offer hex {
    once: game
    do {
      let theirs = others.perks
      choose target from theirs
      lasting 2 rounds { forbid anyone perk.works when perk == target }
    }
  }
}
perk wage { on turn.start { walker.tips += 1 }, on round.end { this.charged = true }, score 5 }
perk groom {
  text: "Photograph a pet, or else take a treat. Then take a tip."
  offer groom {
    do {
      may choose pet from walker.pets { photograph(pet) } else { walker.treats += 1 }
      walker.tips += 1
    }
  }
  offer sort {
    do {
      choose 2 olds from shelf else { walker.coffee += 1 }
      discard(olds), walker.tips += 1
    }
  }
  offer rest { do { may choose { option nap { walker.coffee += 2 } } else { walker.tips += 2 } } }
}
dog tiny { home: yorkville, size: small, likes: fetch, speed: 3, length: 3, pay: 5 }
dog shy { home: yorkville, size: small, likes: fetch, speed: 3, length: 3, pay: 5, avoids: large }
"""

TESTS = """
test "each effect keeps its own dog" {
  given { perks: [coach], walking: [tiny, shy], tips: 3 }
  take(coach), pick(tiny), take(coach), pick(shy), take(coach), pick(shy)
  expect dog.speed(walk(tiny), tiny) == 5 and dog.speed(walk(shy), shy) == 7
  pass_turn(), next_round(), stay()
  expect dog.speed(walk(shy), shy) == 3
}
test "one payment ends one chore" {
  given {
    perks: [chore], tips: 2, players: 2
    walker 2 { treats: 2, at: yorkville, walking: [tiny] }, dog tiny { ready: true }
  }
  stay(), take(impose), take(impose), end_turn(), take(settle), accept()
  expect walker.treats == 1 and logged("Thanks") and not allowed(action.take, walker_2, drop_off)
  take(settle), decline()
  expect walker.treats == 2 and allowed(action.take, walker_2, drop_off)
}
test "an offer in an effect knows its card" {
  given { perks: [loan] }
  stay(), take(borrow_tips), take(repay)
  expect count(walker.perks) == 0 and total(walker) == 2
}
test "a field follows its holder's rules" {
  given { perks: [coupon, kiosk], walker 2 { perks: [lull] }, shelf: [bargain], round: 3 }
  expect kiosk.cost == 1 and coupon.cost == 4 and perk.lull.cost == 4 and total(walker) == -5
  move(coupon, shelf)
  expect kiosk.cost == 4 and bargain.cost == 1
}
test "the game minds a changed size" {
  given { perks: [stilts], at: yorkville, walking: [tiny], market: [shy] }
  expect tiny.size == large and pet(tiny).size == large and not can(pick_up, shy)
  expect dog_deck.size > 5
  discard(stilts)
  expect tiny.size == small and can(pick_up, shy)
}
test "anyone may visit" {
  given { perks: [kiosk], tips: 1 }
  stay(), take(visit)
  expect walker.treats == 2 and walker.tips == 1
}
test "a visitor pays the holder" {
  given { walker 2 { perks: [kiosk], tips: 1 } }
  stay(), action.extra += 1, take(visit)
  expect walker.treats == 2 and walker_2.tips == 2 and refused(take(visit))
}
test "one event is not drawn" {
  given { perks: [lull], event_deck: [rainy_day] }
  stay(), take(hush), skip_to(3)
  expect event == none
  skip_to(4)
  expect event == rainy_day
}
test "a blank card does nothing for two rounds" {
  given { perks: [jinx], walker 2 { perks: [wage] }, without: [events] }
  stay(), take(hex)
  expect total(walker_2) == -4
  skip_to(3)
  expect walker_2.tips == 0 and not wage.charged and total(walker_2) == 1
}
test "a blank card offers nothing" {
  given { perks: [jinx], players: 2, walker 2 { perks: [perk.groom] } }
  stay(), take(hex), end_turn(), stay()
  expect refused(take(rest))
}
test "a choice after a let is looked at" {
  given { perks: [jinx] }
  stay()
  expect refused(take(hex))
}
test "a mark lasts until its holder's turn" {
  given { walker 3 { perks: [wage] }, perk wage { charged: true } }
  pass_turn(), stay()
  expect wage.charged
  pass_turn(), stay()
  expect not wage.charged
}
test "a pick skips the else" {
  given { perks: [perk.groom], walking: [tiny], shelf: [wage] }
  stay(), take(action.groom), pick(tiny), take(sort), take(rest), pick(nap)
  expect pet(tiny).photographed and walker.treats == 0 and walker.tips == 2 and walker.coffee == 2
}
test "no pick runs the else" {
  given { perks: [perk.groom] }
  stay(), take(action.groom), take(sort), take(rest), decline()
  expect walker.treats == 1 and walker.tips == 3 and walker.coffee == 1
}
"""

DEALT = """
rule dealing {
  on turn.start {
    walker.tips += 1
    move(random(every(perk)), walker.perks)
  }
}"""


def test_the_cards_do_what_they_say(card_tests):
    assert "\n".join(card_tests(CARDS + TESTS)) == ""


@pytest.mark.parametrize("seed", range(2))
def test_they_are_saved_and_sampled_at_any_point(write_pack, seed):
    folder = write_pack(CARDS + DEALT)
    rules, elsewhere, dice = barkrules.load(folder), barkrules.load(folder), random.Random(seed)
    game, copies = rules.new_game(3, seed), set()
    while not game.over:
        option = dice.choice([each for each in game.options if each.kind == "take"] or game.options)
        copies |= {each.card for w in game.view(0).walkers for each in w.effects}
        if dice.random() < 0.15:
            twin = elsewhere.restore(game.save())
            assert inside(rules.restore(game.save())._state) == inside(game._state)
            assert game.sample(1, seed).view(1) == game.view(1)
            twin.play(option.id)
            game.play(option)
            assert twin.save() == game.save()
        else:
            game.play(option)
    assert any("~" in card for card in copies)
    assert copies <= rules.cards.keys()


def test_a_changed_field_is_explained(load_text, play_on):
    rules = load_text(CARDS + "rule sale { modify perk.cost -= 1 }")
    told = play_on(rules.new_game(2, 1), lambda game: game.round).explain(
        "perk.cost", "mine:perk:wage", seat=0
    )
    assert (told.start, told.value) == (4, 3)


def test_a_blank_offer_names_what_switched_it_off(load_text, play_on):
    text = "rule r { offer o { do { } } }\nrule curfew { forbid rule.works when rule == r }"
    game = load_text(text + "\nrule s { offer p { do { } } }").new_game(2, 1)
    play_on(game, lambda game: game.view(0).phase == "action")
    assert "Curfew" in game.why_not("take:mine:rule:r/o", seat=game.seat).text


def test_a_discount_stays_with_the_item_that_was_taken(card_tests):
    text = """
    item voucher {
      text: "When you take another item, you may discard this to make it $3 cheaper."
      cost: 1
      on card.gained when card is item and card != this {
        may discard(this) { lasting { modify item.cost -= min(3, item.cost) when item == card } }
      }
    }
    item dear { cost: 5 }
    item cheap { cost: 2 }
    test "it" {
      given { items: [voucher] }
      move(dear, walker.items), accept(), move(cheap, walker.items)
      expect items.cost == 4
    }"""
    assert card_tests(text, needs="five_boroughs") == []


def test_kept_names_follow_an_edit_of_the_pack(write_pack, play_on):
    def rules(*lines):
        return barkrules.load(write_pack("rule r {\n" + "\n".join(lines) + "\n}"))

    brief = "on round.start when round == 1 { let n = 3, lasting 1 round { score n } }"
    debt = "on round.start when round == 1 { let n = 1000 * round, lasting { score n } }"
    game = play_on(rules(brief, debt).new_game(2, 1), lambda game: game.round == 3)
    restored = rules(debt).restore(game.save(), accept_changes=True)
    assert [each.total // 1000 for each in play_on(restored).scores()] == [1, 1]


def test_too_many_effects_that_keep_names_are_a_fault(load_text, play_on):
    rules = load_text("rule r { on turn.start { for n in 1..101 { lasting { score n } } } }")
    with pytest.raises(barkrules.RuleFault, match="at most 100 times"):
        play_on(rules.new_game(2, 1))


def rule(text):
    return f"rule r {{ {text} }}"


MISTAKES = [
    ("B403", rule("on turn.end { wear_off() }"), "inside `lasting`"),
    (
        "B403",
        rule("on turn.end { choose g from walker.goals, lasting { score scored(g) } }"),
        "may be a secret",
    ),
    ("B403", "goal g { on turn.end { let n = round, lasting { score n } } }", "face down"),
    ("B301", rule("on move.stepped { lasting { score step.number } }"), "cannot keep a step"),
    (
        "W207",
        rule("on turn.end { choose dog from market, lasting { modify dog.pay += dog.speed } }"),
        "another name",
    ),
    (
        "W207",
        rule("on turn.end { for round in 1..2 { lasting { score round } } }"),
        "usual meaning",
    ),
    ("B204", rule("modify dog.likes = fetch"), "`action.pleases`"),
    ("B204", rule("modify dog.size = large"), "`modify pet.size`"),
    ("B204", rule("modify rule.rounds -= 2"), "`forbid rule.works`"),
    ("B204", rule("modify nothing.speed = 1"), "there is no value"),
    ("B204", rule("forbid action.works"), "`forbid action.take`"),
    ("B405", rule("modify pet.size = large when compatible(walker.dogs)"), "depends on itself"),
    ("B403", rule("offer o { open_to: anyone, do { } }"), "that a walker holds"),
    ("B403", "goal g { offer o { open_to: anyone, do { } } }", "face down"),
    (
        "W207",
        "var x: int per dog until turn.start secret\n" + rule("score sum(market.x)"),
        "anyone's",
    ),
    ("B403", 'test "t" { lasting { score 1 }, expect true }', "with { rule"),
    ("B101", "var x: goal? per walker live until turn.end", "then any flags"),
    ("W202", "pile spare: dog", "no rule puts a card in it"),
    ("W207", rule("allow move.step when step.to.park"), "opens only diagonal steps"),
    (
        "W207",
        "goal g { copies: 2 }\n" + rule("on turn.end { let c = g, discard(c) }"),
        "the id itself",
    ),
    ("W207", "extend dog aku { on game.end { walker.tips += 1 } }", "still on a leash"),
]


@pytest.mark.parametrize(("code", "text", "words"), MISTAKES)
def test_a_mistake_leads_to_its_cure(check_text, code, text, words):
    found = [(each.code, each.message) for each in check_text(text)]
    assert any(each == code and words in message for each, message in found), found


def test_the_cards_raise_no_doubt(check_text):
    assert [each.message for each in check_text(CARDS + DEALT)] == []
