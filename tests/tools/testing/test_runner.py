import pytest

import barkrules

CARDS = """
enum mood { calm, wild }
setting weather: mood = calm
setting pace: int = 1 { min: 1, max: 3 }
kind toy {}
toy ball { copies: 2 }
deck toy_box: toy
pile toys: toy per walker
pile litter: toy per space
var heard: int
var friend: walker? per walker
var dirt: int per neighborhood
var fleas: int per pet
var puddles: int per walk
var lucky: int
dog twins {
  home: yorkville, speed: 3, length: 3, pay: 20
  pet tick { size: small, likes: sniff }
  pet tock { size: small, likes: fetch, avoids: [large] }
}
event gossip {
  on tips.gained { heard += 1 }
  on action.pick_up { heard += 1 }
  on market.changed { heard += 1 }
}
event lottery {
  offer ticket { do { let number = random(1..100), if number != none { lucky = number } } }
  offer befriend { do { choose other from walkers, walker.friend = other } }
  offer groom { do { choose pet from walker.pets, pet.fleas = 0 } }
  offer wade { do { choose walk from walker.walks, walk.puddles += 1 } }
  offer toss { do { let face = roll(park), if face == golden_nugget { walker.tips += 1 } } }
}
event errands {
  offer stretch { during: [roll, track], once: false, costs { tips: 1 }, do { heard += 1 } }
}
event broken { forbid deck.holds, on move.end { walker.tips = 1 / walker.tips } }
"""


HOLDING = {
    "defaults": "expect players == 3 and round == 1 and market == [] and walker.space == a1",
    "given fires nothing": """given { event: gossip, tips: 2, walking: aku, market: [nico] }
        expect heard == 0""",
    "a verb fires": "given { event: gossip }, walker.tips += 1, expect heard == 1",
    "settings": "given { weather: wild, pace: 3 }, expect weather == wild and pace == 3",
    "copies": """given { toys: [ball], space c4 { litter: [ball] } }
        expect count(walker.toys) == 1 and toy_box.size == 0""",
    "owners": """given {
          walking: [twins], friend: walker_3, neighborhood yorkville { dirt: 2 }
          dog twins { puddles: 4, happy: true }, pet tock { fleas: 9, pooped: true }
        }
        expect walker.friend == walker_3 and yorkville.dirt == 2 and walk(twins).puddles == 4
        expect pet(tock).fleas == 9 and walk(twins).tokens == 3 and not pet(tick).pooped""",
    "field order": """given { dog aku { age: 3 }, walking: [aku], round: 9 }
        expect walk(aku).started == 6""",
    "a neighborhood's first free space": """given { at: yorkville, walker 2 { at: yorkville } }
        expect walker.space == i3 and walker_2.space == j3""",
    "a deck's top": """given { dog_deck: [nico, aku] }
        let drawn = draw(dog_deck, market, 3)
        expect first(drawn, 2) == [nico, aku] and count(drawn) == 3""",
    "a fixed draw": "next_round(), chance(rats), expect event == rats",
    "a fixed pick": "given { event: lottery }, stay(), take(ticket), chance(7), expect lucky == 7",
    "a card's own roll": """given { event: lottery }
        stay(), take(toss), roll(golden_nugget), expect walker.tips == 1""",
    "picking a walker": """given { event: lottery }
        stay(), take(befriend), pick(walker_2), expect walker.friend == walker_2""",
    "picking a pet": """given { event: lottery, walking: [twins], pet tock { fleas: 1 } }
        stay(), take(groom), pick(tock), expect pet(tock).fleas == 0""",
    "picking a walk": """given { event: lottery, walking: [twins, lola] }
        stay(), take(wade), pick(lola), expect walk(lola).puddles == 1""",
    "naming the only candidate": """given { walking: [lola] }
        roll(poop), pick(lola), expect pet(lola).pooped""",
    "treating a pet": """given { walking: [twins], treats: 1 }
        treat(tock), expect pet(tock).treated and not pet(tick).treated""",
    "offers around a turn": """given { event: errands, tips: 3, walking: [lola] }
        take(stretch), roll(pee), stay(), end_turn(), take(stretch)
        expect heard == 2 and walk(lola).age == 1
        go_on()
        expect walk(lola).age == 2""",
    "expect does not roll": """given { event: errands, tips: 1, walking: [lola] }
        take(stretch), expect roll.face == none, roll(run), expect move.distance == 4""",
    "expect does not end a turn": """given { walking: [lola] }
        stay(), expect turn.walker == walker and walk(lola).age == 1""",
    "asking plays nothing": """given { walking: [lola] }
        expect offered(roll(run)) and count(reachable()) > 0 and deciding() == walker
        expect turn.walker == none and roll.face == none""",
    "a verb's question comes first": """given { walking: [lola, gus], stars: 1 }
        roll(poop), walker.stars += 1, pick(treat), pick(gus)
        expect walker.treats == 1 and pet(gus).pooped""",
    "a verb changes the options": """given { market: [aku] }
        stay(), expect refused(pick_up(aku)), place(walker, c7), pick_up(aku)""",
    "a verb that shares a step's name": "pick_up(walker_2, aku), expect walker_2.dogs == [aku]",
    "a proved value": "given { event: rats }, expect event != none, expect not event.instant",
    "passing stops at a choice": """given { event_deck: [job_opportunity] }
        next_round(), expect choices() == 2, skip_to(3), expect count(walker_3.goals) == 1""",
    "nobody decides at the end": "end_game(), expect game_over() and deciding() == none",
}


FAILING = [
    ("expect walker.tips == 3", 2, "expected walker.tips == 3, but walker.tips is 0"),
    ("expect round > players", 2, "round is 1 and players is 3"),
    ("expect true and round == 2", 2, "expected round == 2, but round is 1"),
    ("given { market: [aku] }\nexpect nico in market", 3, "market is [aku]"),
    ("expect event != none", 2, "event is none"),
    ("expect walker.space.park", 2, "expected walker.space.park, but it is not so"),
    ("stay()\nexpect offered(take(photo))", 3, "can end_turn()"),
    ("given { walking: [aku] }\nroll(squirrel)", 3, "can roll(run), roll(pee), roll(poop)"),
    ("\n\nmove(j1)", 4, "move(j1) is not on offer; walker_1 is asked"),
    ("given { walking: [aku, lola] }\nroll(poop)\nstay()", 4, "can pick(aku), pick(lola)"),
    ("given { walking: [aku, lola] }\nroll(poop)\nnext_round()", 4, "is not on offer"),
    ("end_turn()", 2, "can move(a1)"),
    ("end_game()\nstay()", 3, "the game is over"),
    ("skip_to(18)", 2, "the game is over"),
    ("given { round: 5 }\nskip_to(4)", 3, "this is round 5"),
    ("stay()\nset_up()", 3, "before every other step"),
    ("stay()\nlet spaces = reachable()", 3, "no Move comes next"),
    ("expect walk(aku).late", 2, "nobody has walked aku"),
    ("given {\nwalking: [aku]\nmarket: [aku]\n}", 3, "more places than it has copies"),
    ("given { at: c4\nwalker 2 { at: c4 } }", 3, "c4 has no free space"),
    ("given { dog aku { happy: true } }", 2, "neither `walking` nor `delivered`"),
    ("given { walking: aku, dog aku { age: 9 } }", 2, "late at age 8"),
    ("given { walking: aku, dog aku { ended: 1 } }", 2, "has not ended"),
    ("expect 1 / walker.tips == 0", 2, "a division by zero"),
    ("for a in 1..9000 { for b in 1..9000 { expect a + b > 0 } }", 2, "steps of work"),
    ("for a in 1..9000 { for b in 1..9000 { expect offered(move(a1)) } }", 2, "steps of work"),
]


SEEDED = [
    f"given {{ event: lottery, seed: {seed} }}, stay(), take(ticket), expect lucky == 0"
    for seed in (1, 1, 2, 3)
]


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    """The result of each test body above. Each has a file of its own, to keep its line numbers."""
    folder = tmp_path_factory.mktemp("pack")
    (folder / "pack.bark").write_text("pack mine {}\n" + CARDS)
    bodies = [*HOLDING.values(), *(body for body, _, _ in FAILING), *SEEDED]
    for number, body in enumerate(bodies):
        (folder / f"{number}.bark").write_text(f'test "{number}" {{\n{body}\n}}\n')
    by_body = {body: [] for body in bodies}
    for result in barkrules.run_tests(folder).results:
        by_body[bodies[int(result.name)]].append(result)
    return by_body


@pytest.mark.parametrize("body", HOLDING.values(), ids=HOLDING)
def test_what_holds(results, body):
    assert [(result.passed, result.message) for result in results[body]] == [(True, "")]


@pytest.mark.parametrize(("body", "line", "message"), FAILING)
def test_what_fails(results, body, line, message):
    (result,) = results[body]
    assert (result.passed, result.line, result.failed_line) == (False, 1, line)
    assert message in result.message


def test_a_fault_fails_only_the_test_that_meets_it(write_pack):
    tests = """test "poor" { given { event: broken }, stay() }
               test "rich" { given { event: broken, tips: 1 }, stay(), expect round == 1 }"""
    report = barkrules.run_tests(write_pack(CARDS, tests=tests))
    assert [(result.name, result.passed) for result in report.results] == [
        ("poor", False),
        ("rich", True),
    ]
    assert report.outcome == "failed"
    assert f"cards.bark:{CARDS.count(chr(10))}: a division by zero" in report.failures[0].message


def test_a_fault_in_the_last_steps_draw_is_met(write_pack):
    pack = write_pack("""
        rule jinx { on market.changed when market != [] { first_walker.tips = 1 / (round - 1) } }
        test "t" { given { at: aku.home, market: [aku] }, stay(), pick_up(aku) }""")
    assert "a division by zero" in barkrules.run_tests(pack).results[0].message


def test_unfixed_chance_follows_the_seed(results):
    once, again = results[SEEDED[0]]
    assert once.message == again.message
    assert len({results[body][0].message for body in SEEDED}) > 1


def test_scored_prefers_a_goal(write_pack):
    test = 'test "t" { given { delivered: [kodiak] }, expect scored(curb_your_dog) == 4 }'
    assert barkrules.run_tests(write_pack(test)).passed


def test_match_picks_tests_by_name(write_pack):
    pack = write_pack('test "Wet Paws" { expect true }\ntest "dry" { expect false }')
    assert [result.name for result in barkrules.run_tests(pack, match="wet p").results] == [
        "Wet Paws"
    ]
    assert barkrules.run_tests(pack, match="damp").outcome == "no tests"
    with pytest.raises(barkrules.SetupError):
        barkrules.run_tests(pack, match=3)


def test_a_pack_without_tests_has_not_passed(write_pack):
    report = barkrules.run_tests(write_pack(CARDS))
    assert (report.outcome, report.passed) == ("no tests", False)
    assert report.model_dump()["outcome"] == "no tests"


def test_a_mistake_stops_the_run(write_pack):
    pack = write_pack('test "t" { roll(pea) }')
    with pytest.raises(barkrules.PackError) as raised:
        barkrules.run_tests(pack)
    assert raised.value.diagnostics == barkrules.check(pack)


def test_each_pack_is_tested_with_only_its_needs(write_pack):
    test = 'test "t" {{ given {{ walking: [{}] }}, expect move.distance == {} }}'
    slow = write_pack("rule slow { modify move.distance -= 1 }\n" + test.format("aku", 2), "slow")
    fast = write_pack(
        "remove dog aku\nrule fast { modify move.distance += 5 }\n" + test.format("lola", 8), "fast"
    )
    late = write_pack(test.format("lola", 2), "late", needs="slow")
    report = barkrules.run_tests(late, fast, slow)
    assert {result.pack: result.passed for result in report.results} == dict.fromkeys(
        ("slow", "fast", "late"), True
    )


def test_coverage_counts_a_rule_only_when_its_condition_held(write_pack):
    pack = write_pack("""event fog {
      modify move.distance -= 1
      modify move.distance -= 1 when walker.tips > 5
      modify move.step_cost = 1 + walker.tips when step.to.park
      modify move.step_cost = 2 + walker.tips when step.to.row > 20
      on move.end { }
      on move.end when walker.space.park { walker.tips += 1 }
      offer rest { do { lasting { forbid track.slide } } }
      offer shout { do { walker.tips += 1 } }
    }
    goal thrift { score 1 when walker.tips == 0, score 2 when walker.tips > 0 }
    test "t" {
      given { event: fog, at: c1, goals: [thrift] }
      move(c2), take(rest), expect total(walker) == 1
    }""")
    report = barkrules.run_tests(pack, coverage=True)
    assert report.passed
    assert [(rule.line, rule.text) for rule in report.coverage if not rule.ran] == [
        (3, "modify move.distance"),
        (5, "modify move.step_cost"),
        (7, "on move.end"),
        (8, "forbid track.slide"),
        (9, "do"),
        (11, "score"),
    ]
    assert len(report.coverage) == 11
    assert barkrules.run_tests(pack).coverage is None
