"""Corners of the card language that the example packs lean on."""

import pytest

CASES = {
    "lists of lists are joined": """
        test "t" {
          given { walking: [aku], walker 3 { walking: [nico, nova], goals: [tip_jar] } }
          expect [each.dogs for each in walkers] == [aku, nico, nova]
          expect [each.goals for each in others] == [tip_jar]
          expect count([each.dogs for each in walkers where each.tips > 0]) == 0
        }""",
    "an offer that opens with joined lists needs an item in them": """
        rule r { offer pat { do { choose pet from [each.pets for each in others], poop(pet) } } }
        test "shut" { given { walking: [aku] }, stay(), expect refused(take(pat)) }
        test "open" { given { walker 2 { walking: [aku] } }, stay(), expect offered(take(pat)) }""",
    "a deed that gives false was not done": """
        def gamble() { return walker.treats > 0 }
        event e { on event.apply { may gamble() { walker.tips += 1 } else { walker.coffee += 1 } } }
        event f { on event.apply { may gamble() { walker.tips += 1 } } }
        test "with else" {
          given { players: 2, treats: 1 }
          reveal(e), accept(), accept()
          expect walker.tips == 1 and walker.coffee == 0
          expect walker_2.tips == 0 and walker_2.coffee == 1
        }
        test "without" {
          given { players: 2, treats: 1 }
          reveal(f), accept(), accept()
          expect walker.tips == 1 and walker_2.tips == 0
        }""",
    "can_walk counts leashes and pets by the rules of the dogs that it is asked about": """
        dog lead { home: yorkville, size: small, likes: fetch, speed: 4, length: 3, pay: 9
          modify action.leashes += 1 }
        dog trio { home: yorkville, speed: 4, length: 3, pay: 9
          pet a { size: small, likes: fetch }, pet b { size: small, likes: fetch }
          pet c { size: small, likes: fetch } }
        test "t" {
          given { walking: [lead] }
          expect can_walk([cricket, pickle]) and can_walk([lead, cricket, pickle])
          expect not can_walk([cricket, pickle, lola]) and compatible([cricket, pickle, lola])
          expect not can_walk([trio, cricket]) and not can_walk([kodiak, cricket])
          expect action.leashes == 3 and can_walk([lead, cricket, pickle], by: walker_2)
        }""",
    "walks that are swapped take each other's leashes": """
        test "t" {
          given { walking: [aku, nico], walker 2 { walking: [nova, lola] } }
          hand_over(walk(nico), walker_2), hand_over(walk(nova), walker)
          expect walk(nico).slot == 1 and walk(lola).slot == 2 and walk(nova).slot == 2
        }""",
    "naming a card with copies does not make a rule for the table run for each walker": """
        kind toy { }
        toy ball { copies: 9 }
        pile shelf: toy
        pile hand: toy per walker
        def stock() { move(ball, shelf) }
        def spend() { discard(ball) }
        rule r { on round.start { move(ball, shelf), stock() } }
        rule s { on round.end { walker.tips += 1, spend() } }
        test "once" { given { before_round: 15 }, next_round(), expect count(shelf) == 2 }
        test "each walker's own" {
          given { round: 15, without: [r], hand: [ball], walker 3 { hand: [ball, ball] } }
          next_round()
          expect count(walker.hand) == 0 and count(walker_3.hand) == 1
        }""",
    "a field of a list is that of each item": """
        dog pair { home: yorkville, speed: 4, length: 3, pay: 9
          pet a { size: small, likes: fetch }, pet b { size: large, likes: sniff, solo: true } }
        var mark: int? per dog
        test "t" {
          given { walking: [pair], market: [aku, nico], dog nico { mark: 0 }, walker 3 { tips: 2 } }
          expect pair.pets.size == [small, large] and sniff in walker.dogs.pets.likes
          expect any(pair.pets.solo) and not all(pair.pets.solo) and sum(walkers.tips) == 2
          expect walkers.dogs == [pair] and market.mark == [0] and market.size == 5
        }""",
    "a card hears of its own moves where it is not live, and a held one of any card's": """
        var heard: [int]
        extend goal tip_jar {
          on card.lost when card == this { heard += 1 }
          forbid card.gain when card == this and walker.tips > 0
        }
        extend goal crosstown { on card.discarded when card is dog { heard += 2 } }
        extend dog aku { on walk.set_aside { heard += 3 } }
        test "t" {
          given { goals: [tip_jar, crosstown], walking: [aku, nico], walker 2 { tips: 1 } }
          move(tip_jar, walker_2.goals)
          expect walker_2.goals == [] and heard == []
          discard(tip_jar), set_aside(walk(nico)), discard(nico), set_aside(walk(aku))
          expect heard == [1, 2, 3]
        }""",
    "a card's move obeys the rules of steps as the walker now stands": """
        event gust { on action.pick_up { travel(1) }, forbid space.enter when space == b1 }
        rule toll { on move.stepped { walker.tips += 1 }, on move.end { walker.treats += 1 } }
        test "t" {
          given { event: gust, at: b2, market: [cricket] }
          expect h2 in destinations(1)
          stay(), pick_up(cricket)
          expect choices() == 3 and refused(pick(h2)) and refused(pick(b1))
          pick(c2)
          expect walker.space == c2 and walker.tips == 1 and walker.treats == 1
        }""",
    "a new order of turns keeps an extra turn": """
        rule r { modify turn.order = reversed(walkers)
          on round.start { extra_turn(first_walker) } }
        test "t" {
          given { before_round: 15 }
          skip_to(16)
          expect turns(15) == [walker_1, walker_3, walker_2, walker_1]
        }""",
    "a trigger with once is used by doing something": """
        rule r { on ping { once: round, may "Take it?" { walker.tips += 1 } } }
        moment ping
        test "t" {
          given { without: [events] }
          fire(ping), decline(), fire(ping), accept(), fire(ping)
          expect walker.tips == 1 and choices() == 0
          fire(ping, walker_2), accept()
          expect walker_2.tips == 1
          next_round(), fire(ping), accept()
          expect walker.tips == 2
        }""",
    "once keeps a trigger from setting itself off": """
        rule r { on tips.gained { once: turn, walker.tips += 1 } }
        test "t" {
          stay(), walker.tips += 1, walker.tips += 1
          expect walker.tips == 3
          end_turn(), stay(), walker.tips += 1
          expect walker.tips == 5
        }""",
    "once belongs to each copy of a held card, until it goes back to its deck": """
        goal g { copies: 2, on ping { once: game, walker.tips += 1 } }
        moment ping
        test "t" {
          given { goals: [g, g] }
          fire(ping), fire(ping)
          expect walker.tips == 2
          move(copy(g, 1), walker_2.goals), fire(ping, walker_2)
          expect walker_2.tips == 0
          discard(copy(g, 1)), move(copy(g, 1), walker_2.goals), fire(ping, walker_2)
          expect walker_2.tips == 1
        }""",
    "a moment renews the once of its own walker": """
        goal g { on anyone ping { once: pong, other.tips += 1 } }
        moment ping
        moment pong
        test "t" {
          given { goals: [g] }
          fire(ping, walker_2), fire(pong, walker_2), fire(ping, walker_2)
          expect walker_2.tips == 1
          fire(pong), fire(ping, walker_2)
          expect walker_2.tips == 2
        }""",
    "once leaves a rule for the whole table as it is, and works in lasting": """
        var n: int
        rule r { on round.end { once: game, n += 1 } }
        event e { instant: true
          on event.apply { lasting { on round.end { once: game, walker.tips += 1 } } } }
        test "t" {
          given { without: [events] }
          reveal(e), skip_to(4)
          expect n == 1 and walker.tips == 1 and walker_3.tips == 1
        }""",
    "several options are taken one after another": """
        def shop(least: int) {
          choose least..2 "What?" {
            option earn { walker.tips += 1 }
            option buy when walker.tips > 0 { walker.treats += 1 }
            option sip { walker.coffee += 1 }
          }
          walker.stars += 1
        }
        test "each once, as things then stand" {
          shop(2)
          expect choices() == 2 and refused(decline())
          pick(earn)
          expect refused(pick(earn))
          pick(buy)
          expect walker.treats == 1 and walker.coffee == 0 and walker.stars == 1
        }
        test "stopping early" {
          shop(1), pick(sip), decline()
          expect walker.coffee == 1 and walker.tips == 0 and walker.stars == 1
        }""",
    "an action can change its own price": """
        action a { icon: photo, costs { tips: 3 }, do { walker.coffee += 1 }
          modify action.price -= walker.treats when action == this }
        action b { icon: photo, do { walker.coffee += 1 }
          modify action.price = walker.treats when action == b }
        test "t" {
          given { at: the_lake, tips: 1, treats: 2 }
          stay()
          expect refused(take(b))
          take(a)
          expect walker.tips == 0 and walker.coffee == 1
        }""",
    "an event hears only its own end": """
        event e { instant: true, on event.apply { walker.tips += 1 }
          on event.done { first_walker.treats += sum(each.tips for each in walkers) } }
        test "t" { reveal(e), reveal(rainy_day), expect walker.treats == 3 }""",
    "a walker who cannot be chosen can still choose themselves": """
        rule r { forbid choice.target
          offer tease { do { choose friend from others, friend.tips += 1 } } }
        def treat_some() { choose 3 some from walkers, for each in some { each.treats += 1 } }
        test "t" {
          stay(), treat_some()
          expect refused(take(tease)) and walker.treats == 1 and walker_2.treats == 0
        }""",
    "break leaves the innermost loop only": """
        def tally() {
          let seen = 0
          for a in 1..3 {
            for b in 1..9 where b != 2 {
              if b > 3 { break }
              seen += 1
            }
            may "Stop?" { break }
            seen += 10
          }
          return seen
        }
        rule r { offer go { do { walker.tips = tally() } } }
        test "t" { stay(), take(go), decline(), accept(), expect walker.tips == 14 }""",
    "or gives the first that is not none": """
        test "t" {
          expect (at([0], 1) or 5) == 0 and (at([0], 2) or at([7], 2) or 5) + 1 == 6
          let dog = first(market) or aku
          let either = walker.tips > 0 or round == 1
          expect dog.speed == aku.speed and either and (first(market) or last(market)) == none
        }""",
    "an effect can be given to another walker, until a moment that fits": """
        moment ping(n: int)
        def slow() { lasting until ping when n > 1 for walker.left { score 9 } }
        def lend() { lasting for walker.right { score 4 } }
        test "t" {
          stay(), slow(), lend(), fire(ping, 2), fire(ping, walker_2, 1)
          expect total(walker) == 0 and total(walker_2) == 9 and total(walker_3) == 4
          fire(ping, walker_2, 2)
          expect total(walker_2) == 0
        }""",
    "the seats form a ring": """
        test "t" { expect walker.left == walker_2 and walker.right == walker_3
          expect walker_3.left == walker }
        test "alone" { given { players: 1 }, expect walker.left == walker }""",
}


@pytest.mark.parametrize("name", CASES)
def test_a_card_does_what_it_says(card_tests, name):
    assert card_tests(CASES[name]) == []
