"""Several packs together: the one order, shared ids, and `extend`, `replace` and `remove`."""

import pytest

import barkrules

ONE_STEP = 'neighborhood pier { key: "P" }\nboard docks { map: "P P P" }'


def lines(*packs):
    return barkrules.load(*packs).new_game(3, seed=1).scores()[0].lines


def test_standing_rules_then_held_cards_then_the_event(card_tests):
    assert not card_tests("""
    value v { min: 0 }
    moment m
    var order: [int]
    event a { on m { order += 6 }, modify v = 30 }
    goal c { on m { order += 5 }, modify v = 20 }
    goal b { on m { order += 4 }, modify v += 1 }
    rule z { on m { order += 2 }, on m { order += 3 }, modify v = 10 }
    rule y { on m { order += 1 }, modify v += 2 }
    goal low { modify v -= 99, modify v += 90 }
    goal lower { modify v -= 99 }
    goal gone { on m { discard(walker.goals), move(b, walker.goals) } }
    goal last { on m { order += 9 } }
    test "triggers run by tier, card id and position" {
      given { event: a, goals: [c, b] }
      fire(m)
      expect order == [1, 2, 3, 4, 5, 6]
    }
    test "the last = wins, and then come += and -=" {
      given { goals: [c, b] }
      expect v(walker_2) == 12 and v == 23
      reveal(a)
      expect v == 33
    }
    test "the floor comes last" {
      given { goals: [low], walker 2 { goals: [lower] } }
      expect v == 3 and v(walker_2) == 0
    }
    test "a card that comes or goes during a moment does not hear the rest of it" {
      given { goals: [gone, last] }
      fire(m)
      expect order == [1, 2, 3]
    }
    """)


def test_packs_go_by_need_and_then_id_whatever_the_arguments_and_files(write_pack):
    def digit(number):
        return f"rule r{9 - number} {{ on game.setup {{ n = n * 10 + {number} }} }}"

    root = write_pack(
        f"remove rule setup\nvar n: int\nrule probe {{ score n }}\n{digit(1)}", id="zoo"
    )
    first = write_pack(digit(3), id="ant", needs="zoo", a=digit(2).replace("r7", "a"))
    second = write_pack(digit(4), id="bee", needs="zoo")
    assert lines(root, first, second)["Probe"] == lines(second, first, root)["Probe"] == 1234


def test_unrelated_packs_may_use_the_same_ids(write_pack):
    text = """
    kind charm {{ power: int }}
    enum mood {{ calm }}
    charm bell {{ power: {0} }}
    var luck: int per walker = {0}
    value bonus {{ default: {0} }}
    extend kind dog {{ fluff: int = {0} }}
    event blizzard {{ modify move.distance -= {0} }}
    def all_of_it() = bell.power + walker.luck + bonus + aku.fluff
    rule probe "Probe {0}" {{ score all_of_it() }}
    """
    packs = write_pack(text.format(1), id="north"), write_pack(text.format(2), id="south")
    scored = lines(*packs)
    assert (scored["Probe 1"], scored["Probe 2"]) == (4, 8)
    assert {"north:event:blizzard", "south:event:blizzard"} <= set(barkrules.load(*packs).cards)

    both = {"id": "both", "needs": "north, south"}
    [error] = barkrules.check(*packs, write_pack("rule r { score bell.power }", **both))
    assert error.code == "B202"
    assert "`north.bell`" in error.message
    assert lines(*packs, write_pack("rule r { score south.bell.power }", **both))["R"] == 2


def test_a_packs_own_id_hides_one_that_it_needs(card_tests):
    assert not card_tests("""
    event rainy_day { modify move.distance -= 3 }
    test "mine" { given { event: rainy_day }, expect move.distance == 1 }
    test "theirs" { given { event: base.rainy_day }, expect move.distance == 3 }
    """)


def test_changes_to_one_card(card_tests):
    assert not card_tests("""
    extend event rainy_day "Downpour" { modify move.distance -= 1 }
    extend dog aku { pay: 99 }
    replace event marathon { modify move.distance += 2 }
    extend action coffee_shop { costs { tips: 3 } }
    remove goal tip_jar
    remove rule fifth_star
    test "extend adds rules, and sets fields" {
      given { event: rainy_day }
      expect move.distance == 2 and rainy_day.name == "Downpour" and aku.pay == 99
    }
    test "extend sets a part of an action" {
      given { at: west_end_72, tips: 3 }
      stay()
      take(coffee_shop)
      expect walker.tips == 0 and walker.coffee == 2
    }
    test "replace drops the old rules" {
      given { event: marathon, at: d1 }
      expect move.distance == 6 and j1 in reachable()
    }
    test "remove takes a card out of its deck, and a rule out of play" {
      given { stars: 5 }
      expect tip_jar not in every(goal) and goal_deck.size == count(every(goal))
      expect total(walker) == 0
    }
    """)


def test_changes_to_every_card_of_a_kind_spare_the_packs_own(card_tests):
    assert not card_tests("""
    goal own {}
    remove every goal
    dog rex { home: yorkville, size: small, likes: sniff, speed: 4, length: 2, pay: 10 }
    extend every dog { pay: 1, modify move.distance += this.pay, offer sit { do {} } }
    extend dog nico { pay: 2 }
    test "every" {
      given { walking: [aku], walker 2 { walking: [rex] } }
      expect every(goal) == [own] and aku.pay == 1 and nico.pay == 2 and rex.pay == 10
      expect move.distance == aku.speed + 1 and move.distance(walker_2) == 4
      stay()
      expect offered(take(sit))
    }
    """)


@pytest.mark.parametrize(
    "text",
    [
        "replace goal tip_jar { score 1 }",
        "extend dog aku { pay: 1 }",
        ONE_STEP,
        "deck review_deck: review",
    ],
)
def test_unrelated_packs_that_clash_are_both_named(write_pack, text):
    [error] = barkrules.check(write_pack(text, id="north"), write_pack(text, id="south"))
    assert error.code == "B601"
    assert "north" in error.message
    assert "south" in error.message


def test_a_pack_that_needs_the_other_settles_a_clash(write_pack):
    first = write_pack("replace rule tips { score 1 }", id="zoo")
    second = write_pack("replace rule tips { score 2 }", id="ant", needs="zoo")
    assert lines(first, second)["Tips"] == 2


def test_unrelated_packs_may_both_add_rules_to_a_card(write_pack):
    first = write_pack("replace rule tips { score 1 }", id="zoo")
    others = [write_pack("extend rule tips { score 10 }", id=id_) for id_ in ("ant", "bee")]
    assert lines(first, *others)["Tips"] == 21
