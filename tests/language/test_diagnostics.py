"""Each mistake gives one error, with its own code, and says what to write instead."""

import re
from pathlib import Path

import pytest

import barkrules
from barkrules.vocabulary.checking_codes import CODES

DOG = "home: yorkville, size: small, likes: sniff, speed: 4, length: 3, pay: 9"


def on(moment, statements):
    return f"rule r {{ on {moment} {{ {statements} }} }}"


def when(condition, moment="move.end"):
    return f"rule r {{ on {moment} when {condition} {{ track(walker) }} }}"


def loops(depth):
    return on("turn.start", "for n in [1] { " * depth + "track(walker)" + " }" * depth)


def board(spaces, cell="YV"):
    return 'board b { map: "' + f"{cell} " * spaces + '" }'


def fields(number):
    return "kind k { " + ", ".join(f"f{n}: int = 0" for n in range(number)) + " }"


MISTAKES = [
    ("B201", "goal g {}\ngoal g {}", "already declared at cards.bark:1"),
    ("B201", f"dog d {{ {DOG}, speed: 3 }}", "`speed` is given twice"),
    ("B201", "var tips: int per walker", "a walker already has a `tips`"),
    ("B201", "kind dog { fur: int }", "`extend kind dog`"),
    ("B201", "kind walker {}", "built-in type"),
    ("B201", "enum e { a, a }", "each once"),
    ("B201", "moment move.end", "by the engine"),
    ("B201", "def f(a: int, a: int) = a", "taken"),
    ("B201", on("turn.start", "let this = 1"), "the card itself"),
    ("B201", "remove goal tip_jar\nremove goal tip_jar", "join the two"),
    ("B202", "rule r { score sniff.copies }", "as in `activity.sniff`"),
    ("B203", "evnet e {}", "did you mean `event`"),
    ("B203", "knd item {}", "did you mean `kind`"),
    ("B203", "spell s {}", "declared with `kind spell"),
    ("B203", "var v: number", "did you mean `int`"),
    ("B203", "var v: int per gaem", "did you mean `game`"),
    ("B204", "rule r { modify walker.tips += 1 }", "on turn.start { walker.tips = ... }"),
    ("B204", "rule r { on move { track(walker) } }", "like it are `move.start`, "),
    ("B204", "rule r { score mvoe.distance }", "did you mean `move.distance`"),
    ("B204", "rule r { score market.szie }", "did you mean `market.size`"),
    ("B205", on("turn.start", "tips += 1"), "did you mean `walker.tips`"),
    ("B205", on("turn.start", "player.tips += 1"), "did you mean `walker`"),
    ("B205", on("turn.start", "place(walker, z99)"), "the board has no space `z99`"),
    ("B205", f"dog d {{ {DOG}, score speed }}", "did you mean `this.speed`"),
    ("B205", f"dog d {{ {DOG}, solo: yes }}", "did you mean `true`"),
    ("B205", f"dog d {{ {DOG}, avoids: huge }}", "`small`, `medium`, `large`"),
    ("B205", f"dog d {{ {DOG}, text: hello }}", "double quotes"),
    ("B205", f"dog d {{ {DOG}, score dog.pay }}", "the card itself is `this`"),
    ("B205", when("dog.size == large"), "with `walker.dogs`"),
    ("B205", when("other.tips > 1"), "`on anyone`"),
    ("B205", when("keeper != none and event.instant"), "no name `keeper`"),
    ("B205", "def f() = this.name", "no card of its own"),
    ("B205", on("turn.start", "lasting 2 days { score 1 }"), "`turns` or `rounds`"),
    ("B205", "rule r { score base.rainy_dya.copies }", "did you mean `base.rainy_day`"),
    ("B205", "setting s: int\nextend dog aku { pay: s }", "a plain number"),
    ("B205", "extend dog akku { pay: 1 }", "did you mean `aku`"),
    ("B205", "kind k {}\nk a {}\nremove every k", "`every` skips your own"),
    ("B206", when("walker.dogs.count > 1"), "use `count(...)`"),
    ("B206", when("dog.late", "action.pick_up"), "its `walk` has"),
    ("B206", when("walk.speed > 3", "action.pick_up"), "`.dog.speed`"),
    ("B206", "rule r { forbid deck.draw when card.speed > 3 }", "`card is dog`"),
    ("B206", "var snow: int\n" + when("walker.snow > 1"), "written just `snow`"),
    ("B207", when("len(walker.dogs) > 1"), "did you mean `count`"),
    ("B207", on("turn.start", "walker.track()"), "write `track(walker"),
    ("B208", 'goal g { name: "G" }', "the name follows the id"),
    ("B208", "goal g { offer o { costs: 1 } }", "written `costs { ... }`"),
    ("B208", "goal g { costs { tips: 1 } }", "belongs in an `offer`"),
    ("B208", "action a { costs { tip: 1 }, do {} }", "did you mean `tips`"),
    ("B208", "var v: int pre walker\n" + when("walker.v > 1"), "did you mean `per`"),
    ("B208", "goal g { ofer o {} }\nrule r { forbid action.take when action == o }", "`offer`"),
    ("B208", "dog d { home: yorkville, speed: 4, length: 3, pte a {} }", "did you mean `pet`"),
    ("B208", "action a { wehn: event != none, do { show(event), reveal(event) } }", "`when`"),
    ("B209", "dog d { home: yorkville, size: small, likes: sniff }", "needs `speed`, `length`"),
    ("B209", "goal g { offer o {} }", "needs a `do"),
    ("B209", on("turn.start", "choose {}"), "needs an `option`"),
    ("B210", "event e { on event.reveal { walker.tips += 1 } }", "use `event.apply`"),
    ("B210", "value v { per: game, default: walker.tips }", "whole game"),
    ("B301", when("walker.tips"), "as in `> 0`"),
    ("B301", when("walker.dogs"), "use `count(...)`"),
    ("B301", when("event is none"), "write `==`"),
    ("B301", when("dog.size is large", "action.pick_up"), "write `==`"),
    ("B301", on("action.pick_up", "poop(dog)"), "use its `pets`"),
    ("B301", on("turn.start", "place(walker, yorkville)"), "choose one of its `spaces`"),
    ("B301", on("turn.start", "for n in 3 { track(walker) }"), "`1..3`"),
    ("B301", on("turn.start", "for d in dog_deck { discard(d) }"), "use `draw`, `peek`"),
    ("B301", on("turn.start", "let d = dog_deck"), "by its own name"),
    ("B301", on("turn.start", "let l = [], l += 1, l += walker"), "list of numbers"),
    ("B301", on("turn.start", "let n = track(walker)"), "has no result"),
    ("B301", "var row: [dog]\n" + on("turn.start", "draw(dog_deck, row)"), "with `pile`"),
    ("B301", 'extend dog aku { home: "Lincoln Square" }', "did you mean `lincoln_square`"),
    ("B301", "rule r { modify roll.die += 1 }", "only be set, with `=`"),
    ("B301", "extend dog aku { likes: photo }", "`sniff`, `splash`, `fetch`"),
    ("B301", on("turn.start", "let d = aku, d = none"), "`dog?`"),
    ("B301", on("turn.start", "walker.tips += [1]"), "a number is needed"),
    ("B301", "var v: int live", "only cards"),
    ("B302", when("event.instant"), "`!= none`"),
    ("B302", when("event == none and event.instant"), "`!= none`"),
    ("B302", when("event != none or event.instant"), "`!= none`"),
    ("B302", on("turn.start", "let n = random(1..round), walker.tips += n"), "`!= none`"),
    ("B302", on("turn.start", "let d: dog? = aku, d = aku, d = none, leash(walker, d)"), "none"),
    ("B303", "rule r { forbid move.distance }", "it goes with `modify`"),
    ("B303", "rule r { on anyone round.start { other.tips += 1 } }", "leave out `anyone`"),
    ("B303", on("turn.start", "fire(move.end)"), "only the engine"),
    ("B303", "moment thaw\n" + on("turn.start", "thaw()"), "`fire(thaw"),
    ("B304", on("turn.start", "draw(goal_deck)"), "`draw(deck, pile)`"),
    ("B304", "rule r { score action.price }", "`action.price(action)`"),
    ("B305", when("walker.space == yorkville"), "use its `neighborhood`"),
    ("B305", when('dog.size == "large"', "action.pick_up"), "did you mean `large`"),
    ("B305", when("walker in market"), "never in"),
    ("B306", "extend dog aku { pay: round }", "printed on the card"),
    ("B306", "kind k { owner: walker? }", "cannot be printed"),
    ("B307", "var v: dog", "`dog?`"),
    ("B307", "extend kind dog { pal: dog }", "needs a default"),
    ("B307", on("turn.start", "let l = [], walker.tips += count(l)"), "`let l: [dog] = ...`"),
    ("B308", "extend dog aku { length: 0 }", "from 1 to 200"),
    ("B308", "die d { faces: [] }", "at least one face"),
    ("B308", "setting s: int = 9 { max: 3 }", "from `min` to `max`"),
    ("B308", "value v { min: 3, max: 1 }", "above its `max`"),
    ("B308", "action a { costs { tips: -1 }, do {} }", "below zero"),
    ("B401", when("roll(city) == poop"), "with `let` first"),
    ("B401", on("turn.start", "if round > 1 and random(1..2) == 1 {}"), "with `let` first"),
    ("B401", on("turn.start", "walker.tips += sum(random(1..n) for n in 1..2)"), "cannot stand"),
    ("B401", "rule r { modify move.distance += random(1..2) }", "chance"),
    ("B401", "def f() {}\nrule r { score f() }", "`def f(...) = ...`"),
    ("B402", on("turn.start", "count(market)"), "does nothing"),
    ("B403", "goal g { do {} }", "`do` belongs in"),
    ("B403", "var v: goal? live secret", "only a `pile`"),
    ("B403", "remove action pick_up", "built in"),
    ("B403", on("turn.start", "expect true"), "in a `test`"),
    ("B404", on("turn.start", "move.distance += 1"), "`lasting 1 turn"),
    ("B404", on("turn.start", "walker.space = a1"), "use `place`"),
    ("B404", on("turn.start", "walker.goals += tip_jar"), "verbs such as `move`"),
    ("B404", on("action.pick_up", "dog.pay += 1"), "`modify dog.pay`"),
    ("B404", on("turn.start", "for n in 1..3 { n += 1 }"), "copy it with `let`"),
    ("B404", "setting s: int\n" + on("turn.start", "s = 1"), "fixed for the whole game"),
    (
        "B405",
        "rule r { modify move.distance += 1 when move.distance < 3 }",
        "move.distance -> move.distance",
    ),
    ("B405", "rule r { modify dog.speed = move.distance }", "dog.speed -> move.distance"),
    ("B405", "def a() = b()\ndef b() = a()", "depends on itself"),
    ("B405", "def a() { b() }\ndef b() { a() }", "depends on itself"),
    ("B405", "def f() = v\nvalue v { default: f() }", "depends on itself"),
    ("B405", "permission p\nrule r { forbid p when allowed(p) }", "p -> p"),
    ("B405", "goal g { score sum(scored(each) for each in walker.goals) }", "score -> score"),
    ("B405", "goal g { score scored(h) }\ngoal h { score scored(g) }", "score -> score"),
    ("B405", "goal g { score total(walker) }", "score -> score"),
    ("B405", "def track(w: walker) { track(w) }", "hides the built-in"),
    ("B501", "rule r { rounds: 1..201 }", "at most 200"),
    ("B502", loops(9), "more than 8 deep"),
    ("B503", board(1001), "at most 1,000"),
    ("B503", board(151, "YV*"), "at most 150 train stops"),
    ("B504", fields(100), "at most 100 fields"),
    ("B504", "extend every dog {" + "score 1\n" * 2500 + "}", "at most 200,000"),
    ("B504", "goal g { copies: 100\n" + "score 1\n" * 2020 + "}", "`copies` can add"),
    ("B505", "def f0() = 0\n" + "".join(f"def f{n + 1}() = f{n}()\n" for n in range(100)), "100"),
    ("B506", on("turn.start", "may choose 2 dogs from market\n" * 65), "at most"),
    ("B601", "deck more: dog", "a kind has one deck"),
    ("B602", 'board b { map: "YV XX XX" }', "key `XX`, which space b1 shows"),
    ("B602", 'board b { map: """\nYV YV\nYV\n""" }', "write `.`"),
    ("B602", "remove board manhattan", "no board is left"),
    ("B602", "remove neighborhood yorkville", "key `YV`"),
    ("W201", f"dog d {{ {DOG}, on game.setup {{ track(walker) }} }}", "put this in a `rule`"),
    ("W201", "rule r { rounds: 2, on game.setup { track(walker) } }", "round 0"),
    ("W201", "extend neighborhood yorkville { score 1 }", "a neighborhood is never live"),
    ("W201", "kind k {}\nk a { offer o { do {} } }", "never open: a k is never live"),
    ("W201", "event e { instant: true, modify move.distance += 1 }", "use `lasting`"),
    ("W201", "extend face pee { on turn.start { track(walker) } }", "rest of its turn"),
    ("W201", "moment thaw\n" + on("thaw", "track(walker)"), "nothing fires `thaw`"),
    ("W201", "value v\nrule r { modify v += 1 }", "nothing reads `v`"),
    ("W201", when("round > 1 and false"), "`false`"),
    ("W201", "action a { icon: photo, when: false, do {} }", "`false`"),
    ("W201", "event e { forbid deck.holds when card is dog }", "only about that card"),
    ("W202", "var snow: int per space", "the var `snow`"),
    ("W202", "setting hard: bool", "the setting `hard`"),
    ("W202", on("turn.start", "let n = 1"), "nothing reads `n`"),
    ("W203", "rule a { modify roll.die = park }\nrule b { modify roll.die = city }", "bark:1"),
    (
        "W203",
        "event e { modify dog.pay = 2 when dog.solo, modify dog.pay = 3 when dog.solo }",
        "comes later",
    ),
    ("W204", 'neighborhood n { key: "N" }\nextend dog aku { home: n }', "never dealt"),
    (
        "W205",
        "dog d { home: yorkville, size: small, likes: sniff, speed: 3, length: 3 }",
        "has no `pay`",
    ),
    ("W206", "def is_open(n: int) = n > 1\nrule r { score 1 when is_open(2) }", "`replace def`"),
    ("W207", on("roll.end", "reroll()"), "`on roll.seen`"),
    ("W208", 'remove every dog\nboard b { map: "YV YV . YV" }', "no step leads to `d1`"),
    ("W209", "goal g { on turn.start { for w in others { may discard(this) } } }", "`show(this)`"),
    # What a designer tries first leads to the means that does it.
    ("B404", on("track.late", "walk.late = false"), "`walk.age -= 2`"),
    ("B404", on("track.late", "walk.walker = first_walker"), "`hand_over(walk, walker)`"),
    ("B404", on("turn.end", "turn.walker = walker"), "`extra_turn`"),
    ("B204", "rule r { modify action.cost += 1 }", "did you mean `action.price`"),
    ("B204", "rule r { modify tips.cost -= 1 }", "did you mean `tips.price`"),
    ("B204", "rule r { modify walkers = reversed(walkers) }", "did you mean `turn.order`"),
    ("B205", "rule r { score count(opponents) }", "did you mean `others`"),
    ("B205", on("turn.start", "choose n from 1..3 by everyone"), "did you mean `all`"),
    ("B207", on("turn.start", "skip_turn(walker)"), "`forbid turn.happens`"),
    ("B207", on("move.end", "take_action(photo)"), "did you mean `perform`"),
    ("B207", when("can_pick_up(aku)"), "`can(pick_up, dog)`"),
    ("B210", "event e { on event.reveal { choose d from market, top(d) } }", "`by first_walker`"),
    ("B301", on("turn.start", "lasting this turn { score 1 }"), "did you mean `1`"),
    ("B203", "var seen: bool per trun", "did you mean `turn`"),
    ("B203", "pile hand: dog per walkker live", "did you mean `walker`"),
    ("B204", on("roll.seeen", "cancel()"), "did you mean `roll.seen`"),
    ("B205", when("round in rule.competiton.rounds"), "did you mean `rule.competition`"),
    ("B206", on("turn.end", "choose bid from 1..3 by all, walker.tips = walker.biid"), "`bid`"),
    ("B304", on("turn.end", "pay(tips: 1, By: first_walker)"), "did you mean `by`"),
    ("B303", "rule r { forbid action.pick_up }", "`forbid action.take when action == pick_up`"),
    ("B303", on("move.step", "track(walker)"), "`on move.stepped`"),
    ("B303", "rule r { modify tips.gained += 1 }", "`modify tips.gain`"),
    ("B304", on("turn.start", "give(first_walker, 1)"), "`give(walker, tips: 1)`"),
    ("B405", "goal g { score 5 when total(walker) < 30 }", "`score last`"),
]

SOUND = [
    loops(8),
    "remove every dog\n" + board(1000),
    "remove every dog\n" + board(150, "YV*"),
    fields(97),
    "rule r { rounds: 1..200 }",
    "def first(n: int) = n + 1\nrule r { score first(2) }",
    "enum level { expert }\nrule r { score count([expert, well_rounded]) }",
    "event a { modify roll.die = park }\nevent b { modify roll.die = city }",
    "rule a { rounds: 1, modify roll.die = park }\nrule b { rounds: 2, modify roll.die = city }",
    "rule a { modify roll.die = park when round > 2 }\nrule b { modify roll.die = city }",
    "event e { instant: true, on tips.gained { track(walker) }, forbid deck.draw }",
    "kind k {}\nk a { on game.setup { track(walker) } }\nvar held: k per walker live = a",
    "kind k {}\nk a { score 2 }\nrule r { score scored(a) }",
    "goal double { score scored(curb_your_dog) }",
    "rule again { score sum(scored(each) for each in walker.goals) }",
    "rule r { score activity.sniff.copies + event.curb_your_dog.copies }",
    "var bones: int per space\n" + on("game.setup", "c2.bones = 2"),
    "var gems: int per walker\naction a { icon: photo, costs { gems: 1 }, do {} }",
    "review late { allow review.earn when walk.age > 5 }",
    'remove every dog\nremove every neighborhood\nneighborhood n { key: "N" }\n' + board(3, "N"),
]


@pytest.mark.parametrize(
    ("code", "text", "advice"), MISTAKES, ids=[f"{code} {text[:60]}" for code, text, _ in MISTAKES]
)
def test_a_mistake_gives_one_diagnostic_that_teaches(check_text, code, text, advice):
    found = check_text(text)
    assert [each.code for each in found] == [code], [each.message for each in found]
    assert advice in found[0].message
    assert found[0].severity == ("warning" if code.startswith("W") else "error")


@pytest.mark.parametrize("text", SOUND, ids=lambda text: text[:60])
def test_sound_text_gives_no_false_alarm(check_text, load_text, text):
    assert check_text(text) == []
    assert "mine" in load_text(text).packs


def test_the_codes_raised_documented_and_provoked_are_the_same():
    package = Path(barkrules.__file__).parent
    sources = " ".join(path.read_text("utf-8") for path in (package / "checker").rglob("*.py"))
    raised = set(re.findall(r'"(B[2-6]\d\d|W2\d\d)"', sources))
    assert raised == set(CODES) == {code for code, _, _ in MISTAKES}


@pytest.mark.parametrize(
    ("text", "codes"),
    [
        ("rule r { on move.ends when walker.spcae.park { trak(walker.dgos) } }", "4 6 7 6"),
        ("evnet e { modify move.distanse += 1 }", "3 4"),
        ("extend dog akku { score walker.tpis }", "5 6"),
        ("goal g { score nothing }\ngoal h { offer o {} }", "5 9"),
    ],
)
def test_one_mistake_hides_no_other(check_text, text, codes):
    assert [each.code for each in check_text(text)] == [f"B20{last}" for last in codes.split()]


@pytest.mark.parametrize(
    "text",
    [
        "var snow: int = = 1\nrule r { score snow }",
        "var snow: itn\nrule r { score snow + snow.depth }",
        "gaol g {}\nrule r { score scored(g) }",
        "moment a.b(n: itn)\nrule r { on a.b { walker.tips += n } }",
        "rule r { on turn.start { let n = nonsense, walker.tips += n, track(n.x) } }",
        'neighborhood n { kye: "N" }\nboard b { map: "N" }\nvar v: space = a1',
        'board b { mpa: "YV" }\nvar v: space = a1',
    ],
)
def test_a_mistake_in_a_declaration_is_not_repeated_at_its_uses(check_text, text):
    assert len(check_text(text)) == 1


def test_a_name_from_a_pack_that_is_not_needed_says_so(write_pack):
    other = write_pack("goal quux {}", id="other")
    [error] = barkrules.check(other, write_pack("rule r { score scored(quux) }"))
    assert "the pack `other` has one, so add that to `needs`" in error.message


def test_load_passes_over_warnings_and_raises_the_errors_of_check(write_pack):
    assert "mine" in barkrules.load(write_pack("var unused: int")).packs
    pack = write_pack("rule r { score tpis }")
    with pytest.raises(barkrules.PackError) as raised:
        barkrules.load(pack)
    assert raised.value.diagnostics == barkrules.check(pack)
