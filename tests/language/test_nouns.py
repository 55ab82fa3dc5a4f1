"""A pack's own kinds, state, hooks, choices and effects, as they behave in play."""

import pytest

import barkrules

DOGS = """
dog rex { home: riverside_drive, size: small, likes: sniff, speed: 4, length: 2, pay: 10 }
dog bo { home: riverside_drive, size: large, likes: fetch, speed: 3, length: 3, pay: 7 }
"""


def test_kinds_enums_and_copies(card_tests):
    assert not card_tests("""
    enum metal { tin, gold }
    kind charm { metal: metal, power: int = 1, pals: [charm], rival_of: charm? }
    extend kind dog { fluffy: bool = false }
    extend dog aku { fluffy: true }
    deck charm_deck: charm
    pile charms: charm per walker live
    var polish: int per charm
    charm bell { metal: tin, copies: 3, modify move.distance += this.power, score 1 }
    charm crown { metal: gold, power: 5, pals: [bell], rival_of: bell }

    test "printed fields and their defaults" {
      expect bell.power == 1 and crown.power == 5 and crown.metal == gold
      expect bell.pals == [] and crown.pals == [bell] and bell.rival_of == none
      expect every(metal) == [tin, gold] and aku.fluffy and not nico.fluffy
    }
    test "each copy is a card of its own, and the name stands for all" {
      expect charm_deck.size == 4 and count(c in every(charm) where c == bell) == 3
      move([c in every(charm) where c == bell], walker.charms)
      expect move.distance == 7 and move.distance(walker_2) == 4 and bell in walker.charms
      for c in last(walker.charms, 1) { c.polish = 2 }
      expect [c.polish for c in walker.charms] == [0, 0, 2]
    }
    """)


def test_state_is_kept_for_each_owner(card_tests):
    assert not card_tests(
        DOGS
        + """
    var snow: int = 2
    var boots: bool per walker
    var puddles: int per walk
    var bow: text per pet = "none"
    var tag: walker? per dog
    var seen: int per card
    var drifts: [int] per space
    var mayor: walker? per neighborhood

    test "one owner's state is not another's" {
      given { walking: [rex, bo] }
      snow += 1
      walker.boots = true
      walk(rex).puddles += 4
      pet(bo).bow = "red"
      rex.tag = walker_2
      rainy_day.seen = 1
      c2.drifts += 5
      c2.drifts = c2.drifts + [6, 7] - 6
      yorkville.mayor = walker_3
      expect snow == 3 and walker.boots and not walker_2.boots
      expect walk(rex).puddles == 4 and walk(bo).puddles == 0
      expect pet(bo).bow == "red" and pet(rex).bow == "none"
      expect rex.tag == walker_2 and bo.tag == none and rainy_day.seen == 1 and rex.seen == 0
      expect c2.drifts == [5, 7] and c3.drifts == []
      expect yorkville.mayor == walker_3 and lenox_hill.mayor == none
    }
    test "a discarded card loses its state" {
      given { market: [rex] }
      rex.tag = walker
      discard(rex)
      expect rex.tag == none
    }
    test "a finished walk remembers" {
      given { round: 3, without: [events, competition, reviews], market: [rex], at: a1 }
      stay()
      pick_up(rex)
      poop(pet(rex))
      walk(rex).puddles = 1
      skip_to(12)
      stay()
      drop_off(rex)
      expect walker.finished == [walk(rex)] and walker.walks == []
      expect walk(rex).started == 3 and walk(rex).ended == 12 and walk(rex).late
      expect walk(rex).tokens == 1 and walk(rex).puddles == 1 and walk(rex).pay == 10
    }
    """
    )


def test_own_values_permissions_and_moments(card_tests):
    assert not card_tests("""
    value toll(place: neighborhood) { default: 2 if place.park else 1, min: 0, max: 3 }
    permission swim { default: false }
    moment bell(times: int)
    moment dusk { per: game }
    var heard: [int] per walker
    var dusks: int
    event dear { modify toll += 5 when place.park, modify toll -= 5 when not place.park }
    goal swimmer { allow swim, on bell { walker.heard += times } }
    goal spy { on anyone bell { walker.heard += 10 * times + other.seat } }
    event ice { forbid swim }
    rule night { on dusk { dusks += 1 }, on dusk { walker.tips += 1 } }

    test "a value starts at its default" { expect toll(the_lake) == 2 and toll(yorkville) == 1 }
    test "and keeps to its bounds" {
      given { event: dear }
      expect toll(the_lake) == 3 and toll(yorkville) == 0
    }
    test "a held card opens a permission for its holder, and forbid beats allow" {
      given { goals: [swimmer] }
      expect allowed(swim) and not allowed(swim, walker_2)
      reveal(ice)
      expect not allowed(swim)
    }
    test "a moment comes to one walker, and to those who listen to anyone" {
      given { goals: [swimmer], walker 2 { goals: [spy] } }
      fire(bell, 1)
      fire(bell, walker_2, 2)
      fire(bell, walker_3, 3)
      expect walker.heard == [1] and walker_2.heard == [10, 21, 32] and walker_3.heard == []
    }
    test "a standing rule on a table's moment runs once, or once for each walker" {
      fire(dusk)
      expect dusks == 1 and [w.tips for w in walkers] == [1, 1, 1]
    }
    """)


def test_choices(card_tests):
    assert not card_tests("""
    var got: [int]
    def ask(numbers: [int]) {
      if true {
        choose n from numbers
        got += n
      }
      got += 0
    }
    def gift() {
      choose friend from walkers where friend != walker
      may choose n from [7] by friend "Take it?"
      friend.tips += n
    }
    def menu() {
      choose { option one when round > 1 { got += 1 }, option two when round > 2 { got += 2 } }
      got += 0
    }
    test "no candidate ends the innermost braces" { ask([]), expect got == [0] }
    test "one candidate is taken at once" { ask([4]), expect got == [4, 0] }
    test "several are asked" { ask([4, 5]), pick(5), expect got == [5, 0] }
    test "another walker may accept" {
      gift()
      pick(walker_3)
      expect deciding() == walker_3
      pick(7)
      expect walker_3.tips == 7
    }
    test "or decline" { gift(), pick(walker_3), decline(), expect walker_3.tips == 0 }
    test "a menu with nothing open is passed over" { menu(), expect got == [0] }
    test "a menu runs the option picked" {
      given { round: 3 }
      menu()
      pick(two)
      expect got == [2, 0]
    }
    """)


def test_lasting_effects(card_tests):
    assert not card_tests("""
    def turns(n: int) { lasting n turns { modify move.distance += 1 } }
    def rounds() { lasting 2 rounds { on turn.start { walker.tips += 1 } } }
    def for_good() { lasting { score 5, offer wave { do { walker.treats += 1 } } } }
    test "turns count the walker's own, this one included; effects add up" {
      given { without: [events] }
      stay()
      turns(1)
      turns(2)
      expect move.distance == 6 and move.distance(walker_2) == 4
      next_round()
      expect move.distance == 5
      next_round()
      expect move.distance == 4
    }
    test "rounds include this one" {
      given { without: [events] }
      stay()
      rounds()
      skip_to(5)
      expect walker.tips == 1 and walker_2.tips == 0
    }
    test "an effect with no end scores and offers" {
      given { without: [events] }
      for_good()
      skip_to(9)
      stay()
      take(wave)
      expect total(walker) == 5 and total(walker_2) == 0 and walker.treats == 1
    }
    """)


def test_offers(card_tests):
    assert not card_tests("""
    var gems: int per walker
    rule shop {
      offer free { do { walker.tips += 1 } }
      offer buy { costs { gems: 2, tips: 1 }, do { walker.treats += 1 } }
      offer rare { once: game, do { walker.coffee += 1 } }
      offer adopt { do { choose d from market, discard(d) } }
    }
    test "a free offer comes once a turn, a paid one while it is affordable" {
      given { gems: 5, tips: 2, without: [events] }
      stay()
      take(free)
      take(buy)
      take(buy)
      take(rare)
      expect refused(take(free)) and refused(take(buy)) and refused(take(adopt)) and shop.used
      expect walker.gems == 1 and walker.tips == 1 and walker.treats == 2
      next_round()
      stay()
      expect offered(take(free)) and refused(take(rare))
    }
    """)


def test_new_activities_dice_reviews_actions_rounds_and_boards(card_tests):
    assert not card_tests("""
    activity nap {}
    action doze { when: would_please(walker, nap), do { please(walker, nap) } }
    face yawn { modify move.distance -= 2 }
    die sleepy { faces: [yawn, yawn, run] }
    review well_rested { allow review.earn when any(pet in walk.pets where pet.happy) }
    rule late_night { modify game.rounds += 2, modify roll.die = sleepy }
    rule midnight { rounds: 19, on round.start { walker.tips += 1 } }
    neighborhood pier { key: "P", side: west, actions: [doze] }
    neighborhood green { key: "G", park: true }
    board docks { map: \"\"\"
      P  P | G
      P* .   G_
      P  P   G*
    \"\"\" }
    dog rex { home: pier, size: small, likes: nap, speed: 3, length: 1 }

    test "the new things work together" {
      given { at: a1, walking: [rex], coffee: 1, dog rex { ready: true } }
      roll(yawn)
      expect reachable() == [b1, a2]
      move(b1)
      take(doze)
      take(sip)
      drop_off(rex)
      pick(well_rested)
      expect walker.reviews == [well_rested]
    }
    test "the map has gaps, walls and trains, and only its own dogs" {
      expect count(board.spaces) == 8 and dog_deck.size == 1 and a2.train and c1.park
      expect c1 not in b1.neighbors and c3 not in c2.neighbors and distance(a1, c3) == 4
    }
    test "the day is longer" {
      given { round: 18 }
      end_game()
      expect round == 19 and walker_2.tips == 1
    }
    """)


def test_tested_things_can_be_used(card_tests):
    assert not card_tests(
        DOGS
        + """
    var held: dog?
    var things: [card]
    def pay_of(dog: dog?) = dog.pay if dog != none else -1
    def is_fast(dog: dog?) = not (dog == none or dog.speed < 4)
    def best(dogs: [dog]) {
      let best = none
      let seen = []
      for dog in dogs where dog not in seen {
        seen += dog
        if best == none or dog.pay > best.pay { best = dog }
      }
      held = best
      walker.tips = count(seen)
    }
    test "none" { expect pay_of(rex) == 10 and pay_of(none) == -1 and not is_fast(none) }
    test "kinds" {
      things = [rex, rainy_day, bo]
      expect sum(thing.pay for thing in things where thing is dog) == 17
      expect [dog.speed for dog in [thing in things where thing is dog]] == [4, 3]
    }
    test "a local that starts empty takes the type that it is given" {
      best([bo, rex, bo])
      expect held == rex and walker.tips == 2
    }
    test "what was tested can be emptied and tested again" {
      held = rex
      if held != none {
        held = first(market)
        if held == none { walker.tips = 1 }
      }
      expect walker.tips == 1
    }
    """
    )


def test_what_a_def_has_emptied_since_its_test_is_a_fault_that_says_so(load_text):
    rules = load_text("""
    remove rule setup
    var held: dog? = aku
    def drop() { held = none }
    rule r { on game.setup when held != none { drop(), first_walker.tips += held.pay } }
    """)
    with pytest.raises(barkrules.RuleFault, match="changed since it was tested"):
        rules.new_game(3, seed=1)


def test_settings(load_text):
    rules = load_text("""
    enum pace { slow, quick }
    setting pace: pace = slow
    setting bonus: int = 1 { min: 0, max: 5 }
    setting doubled: bool
    rule probe { score (bonus + (10 if pace == quick else 0)) * (2 if doubled else 1) }
    """)

    def probe(**settings):
        return rules.new_game(3, seed=1, settings=settings).scores()[0].lines["Probe"]

    assert (probe(), probe(pace="quick"), probe(bonus=5, doubled=True)) == (1, 11, 10)
    with pytest.raises(barkrules.SetupError, match="from 0 to 5"):
        probe(bonus=6)


SECRETS = """
kind clue {}
clue one {}
clue two {}
deck clue_deck: clue
pile hand: clue per walker secret
pile table: clue
remove rule setup
rule deal { on game.setup { let me = first_walker, let you = at(walkers, 2), if you != none {
"""


@pytest.mark.parametrize(
    ("verbs", "knowers"),
    [
        ("top(one)", []),
        ("top(one), draw(clue_deck, me.hand)", [0]),
        ("top(one), refill(you.hand, clue_deck, 1)", [1]),
        ("top(one), draw(clue_deck, table)", [0, 1, 2, None]),
        ("move(one, me.hand), move(one, you.hand)", [0, 1]),
        ("move(one, me.hand), show(one, you)", [0, 1]),
        ("move(one, me.hand), show(one)", [0, 1, 2, None]),
        ("move(one, me.hand), top(one)", [0]),
        ("move(one, me.hand), bottom(one)", [0]),
        ("move(one, me.hand), discard(one)", [0, 1, 2, None]),
        ("move(one, table), move(one, me.hand)", [0, 1, 2, None]),
        ("top(one), peek(clue_deck, 1, you)", [1]),
        ("top(one), peek(clue_deck, 1, you), draw(clue_deck, me.hand)", [0, 1]),
        ("move(one, me.hand), top(one), shuffle(clue_deck), draw(clue_deck, you.hand, 2)", [1]),
    ],
)
def test_a_placed_card_records_who_knows_it(load_text, verbs, knowers):
    game = load_text(SECRETS + verbs + "} } }").new_game(3, seed=1)
    views = {seat: game.view(seat).model_dump_json() for seat in (0, 1, 2, None)}
    assert [seat for seat, view in views.items() if "mine:clue:one" in view] == knowers


def test_lists_of_two_kinds_of_card_join(write_pack):
    pack = write_pack(
        'test "t" {\n let cards = [aku] + [rainy_day]\n let goals = [crosstown] + [curb_your_dog]\n'
        " expect cards == [aku, rainy_day] and goal.curb_your_dog in goals\n}"
    )
    assert barkrules.run_tests(pack).passed
