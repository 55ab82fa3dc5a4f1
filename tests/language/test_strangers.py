"""The everyday forms, in combinations that no bundled card has."""

import pytest

DOG = "home: yorkville, size: small, likes: sniff, speed: 4, length: 5"
EVERY_FORM = """
  modify move.distance += 2 when walker.space.park
  allow move.step when step.diagonal
  forbid track.slide when not walk.ready
  on move.end { walker.treats += 1 }
  on round.end { walker.coffee += 1 }
  offer busk "Busk" { during: [action], costs { actions: 1 }, do { walker.tips += 3 } }
"""
HOLDERS = {
    "rule": ("rule it {", ""),
    "event": ("event it {", "event: it"),
    "goal": ("goal it {", "goals: [it]"),
    "dog": (f"dog it {{ {DOG}", ""),
    "held": ("kind charm {}\nvar worn: charm? per walker live\ncharm it {", "worn: it"),
    "shared": ("kind law {}\npile laws: law live\nlaw it {", "laws: [it]"),
}


@pytest.mark.parametrize("holder", HOLDERS)
def test_every_form_of_rule_works_on_every_kind_of_card(card_tests, holder):
    head, live = HOLDERS[holder]
    dog = "it" if holder == "dog" else "rex"
    assert not card_tests(f"""
    dog rex {{ {DOG} }}
    {head} {EVERY_FORM} score 7 when walker.tips > 0 }}
    test "all at once" {{
      given {{ at: e1, walking: [{dog}], without: [events], {live} }}
      roll(pee)
      expect move.distance == 6 and j6 in reachable()
      move(j6)
      take(busk)
      next_round()
      expect walker.treats == 1 and walker.tips == 3 and walker.coffee == 1
      expect walk({dog}).age == 1 and scored(it) == 7
    }}
    """)


def test_defs_locals_branches_loops_and_lists(card_tests):
    assert not card_tests("""
    def give(to: walker, amount: int) { to.tips += amount }
    def double(n: int) = n * 2
    def first(n: int) = n + 100
    def tally(dogs: [dog]) {
      let total = 0
      let sizes = []
      for dog in dogs + [aku] {
        if dog.size in sizes { total += 1 }
        else if dog == nico { total += 10 }
        else { total = total + double(50) }
        sizes = sizes + [dog.size]
      }
      give(walker, total)
    }
    rule alms { on round.start { for w in walkers where w.tips < walker.tips { give(w, 1) } } }
    test "a def with locals" { tally([aku, aku]), expect walker.tips == 102 }
    test "a def hides a built-in of its name" { expect first(1) == 101 }
    test "a standing rule runs for each walker in turn" {
      given { tips: 2, without: [events] }
      next_round()
      expect [w.tips for w in walkers] == [2, 1, 1]
    }
    """)


def test_verbs_inside_a_statement_run_first_from_left_to_right(card_tests):
    assert not card_tests("""
    def gamble() {
      if roll(city) == run { walker.tips += 10 * random(1..6) + random(1..6) }
      choose goal from draw(goal_deck, walker.goals, 2)
      discard(goal)
      for dog in peek(dog_deck, 1, walker) { move(draw(dog_deck, market), market), show(dog) }
    }
    test "each verb runs once" {
      given { goal_deck: [tip_jar, versatile], dog_deck: [aku] }
      gamble()
      roll(run)
      chance(2)
      chance(3)
      pick(tip_jar)
      expect walker.tips == 23 and walker.goals == [versatile] and market == [aku]
    }
    """)


def test_a_pack_brings_its_own_nouns(card_tests, check_text):
    text = """
    kind borough { room: int = 5 }
    kind item { cost: int }

    var helper: borough per walker live = upper_manhattan
    var items: [item] per walker live
    var item_row: [item] = [bag_dispenser]
    deck item_deck: item

    moment borough.arrive
    permission borough.enter(place: borough)

    rule expand_business {
      on review.earned {
        choose next from every(borough)
          where next != walker.helper and allowed(borough.enter, next)
        walker.helper = next
        fire(borough.arrive, walker)
      }
    }
    rule item_costs { score -sum(item.cost for item in walker.items) }

    borough upper_manhattan {}
    borough lower_manhattan {
      on borough.arrive {
        choose {
          option invest "Take an item" { collect_item(walker) }
          option refund "Return all your items" when walker.stars == 5 { walker.items = [] }
        }
      }
    }
    item bag_dispenser { cost: 2, modify roll.die = park }

    def collect_item(walker: walker) {
      choose item from item_row + peek(item_deck, 1, walker)
      item_row -= item
      walker.items += item
    }
    test "a review leads to a borough, and that to an item" {
      earn(any_walk)
      expect walker.helper == lower_manhattan and walker_2.helper == upper_manhattan
      expect roll.die == park and scored(item_costs) == -2 and item_deck.size == 1
      reveal(lawn_closed)
      expect roll.die == city
    }
    """
    assert check_text(text) == []
    assert not card_tests(text)
