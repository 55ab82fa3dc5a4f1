from pathlib import Path

import pytest

from barkrules.packs.files import FileMemory
from barkrules.syntax.lexer import tokenize
from barkrules.tools.lsp.analysis import analyse
from barkrules.tools.lsp.completion import candidates
from barkrules.tools.lsp.cursor import cursor_at

EXAMPLE = Path(__file__).parents[3] / "docs/examples/snow_day"


def rule(lines):
    return f"event e {{\n  {lines}\n}}"


def block(lines):
    return rule(f"on action.pick_up {{\n    {lines}\n  }}")


def in_test(lines):
    return f'test "t" {{\n  {lines}\n}}'


# The text, some words that are offered, and some that are not.
CASES = [
    ("|", "dog toy rule var def", "mood modify"),
    ("extend toy |", "ball", "calm"),
    ("var x: |", "int toy mood", "ball"),
    ("var x: mood = |", "calm wild", "ball"),
    ("var x: int |", "per secret", "int"),
    ("kind hat { size: | }", "int mood", "calm"),
    ("pack other { needs: [|] }", "base five_boroughs", "mine"),
    (rule("modify |"), "move.distance roll.die", "move.step move.end"),
    (rule("modify move.d|"), "distance step_cost", "step end"),
    (rule("modify dog.|"), "speed pay", "home"),
    (rule("allow |"), "move.step", "move.distance"),
    (rule("on |"), "move.end toy.found anyone", "move.step"),
    (rule("on anyone toy.|"), "found", "squeak"),
    (rule("modify roll.die = |"), "park walker", "ball"),
    (rule("forbid move.step when step.to.|"), "park train", "tips"),
    (rule("forbid move.step when step.train and\n    step.|"), "train to", "tips"),
    (rule("on anyone move.end when other.|"), "tips temper", "park"),
    (rule("score sum(each.| for each in walker.delivered)"), "pay speed", "tips"),
    (rule("score count(w in walker.finished where w.dog.|)"), "pay home", "late"),
    (rule("score |"), "walker count bonus move.distance", "place cheer"),
    (rule("score 1 |"), "when", "walker"),
    (rule("offer o { | }"), "during once costs do", "modify"),
    (rule("offer o { during: [roll, |] }"), "move action", "calm"),
    (rule("offer o {\n    once: game\n    when: |\n  }"), "walker round", "game"),
    (rule("offer o { costs { | } }"), "tips actions", "do"),
    ("dog d {\n  pay: 1\n  |\n}", "home likes text pet modify", "pay squeak instant"),
    ("dog d { size: small, home: |", "lincoln_square", "small walker"),
    ("dog d {\n  avoids: [small, l|", "large", "fetch"),
    ("dog d { solo: | }", "true false", "small"),
    ("dog d { pet p { | } }", "size likes", "home"),
    ("toy t { | }", "squeak copies", "home"),
    ("toy t { score this.| }", "squeak name", "home"),
    (block("|"), "place cheer let choose walker walk dog", "bonus count modify"),
    (block("walker.|"), "tips temper goals", "park"),
    (block("walker.temper = |"), "calm wild", "ball"),
    (block("if dog.size == |"), "small large", "calm"),
    (block("if walker.temper not in [calm, |"), "wild", "small"),
    (block("cheer(|)"), "calm", "small"),
    (block("please(walker, |)"), "fetch", "calm"),
    (block("fire(|"), "toy.found", "move.step"),
    (block("let here = walker.space\n    here.|"), "park", "tips"),
    (block("let side = roll(park)\n    if side.|"), "arrow", "tips"),
    (block('choose t from every(toy) "Which?"\n    let n = t.|'), "squeak", "tips"),
    (block("for p in walker.pets { p.| }"), "happy", "tips"),
    (block("for p in walker.pets { }\n    let n = |"), "walker random", "p"),
    (block("let n = first(walker.walks).|"), "late", "tips"),
    (block("choose { | }"), "option", "let"),
    (block("lasting 1 turn { modify | }"), "move.distance", "walker"),
    ("def f(a: int, who: walker) = who.|", "tips", "park"),
    ("var x: int per walker |", "per until quiet", "front"),
    ("var x: int per |", "walker turn round", "until"),
    ("var x: int until toy.|", "found", "squeak"),
    ("pile p: toy |", "front secret", "until"),
    ("replace |", "def toy", "kind"),
    ("replace def |", "bonus cheer", "ball"),
    ("replace def cheer(feeling: mood) { | }", "feeling return say", "modify"),
    ("extend die city { faces += | }", "pee", "walker"),
    ("var bones: int per walker\n" + rule("offer o { costs { | } }"), "bones tips", "temper"),
    (rule("offer o { once: | }"), "turn toy.found", "move.step"),
    (rule("forbid |"), "anyone space.enter", "move.end"),
    (rule("modify anyone tips.|"), "price gain", "gained"),
    (rule("modify dog.pay *= |"), "walker", "when"),
    (rule("on round.start |"), "before after when", "and"),
    (rule("on round.start before |"), "events competition", "ball"),
    (rule("score |"), "last", "say"),
    (rule("score last |"), "subtotal walker", "when"),
    (block("|"), "say cancel perform grant return while", "expect"),
    (block("if large in dog.pets.|"), "size likes", "tips"),
    (rule("allow action.here when photo in action.|"), "icons local", "tips"),
    ("extend die city { faces -= pee, | }", "faces", "pee"),
    (block("may choose pet |"), "from", "walker"),
    (block("walker.tips += |"), "random bonus", "say"),
    (block("may |"), "choose pay cheer", "count"),
    (block("may pay(tips: 1) { | }"), "let walker", "option tips"),
    (block("may choose { | }"), "option", "let"),
    (block("pay(|)"), "tips treats by", "waive"),
    (block("perform(pick_up, |)"), "waive by dog", "tips"),
    (block("perform(pick_up, waive: [place, |])"), "fuss room", "calm"),
    (block("fire(toy.found, ball, |)"), "only", "waive"),
    (block("let heard = listeners(|)"), "toy.found", "move.step"),
    (block("if |"), "pay can fire", "say"),
    (block("choose 2 toys from every(toy)\n    first(toys).|"), "squeak", "tips"),
    (block("choose bid from 0..3 by |"), "all walker", "from"),
    (block("lasting |"), "next until", "turns"),
    (block("lasting next |"), "turn round", "until"),
    (block("lasting until |"), "move.end", "move.step"),
    (in_test("|"), "given expect end_turn", "choose"),
    (in_test("given { | }"), "players at walking temper", "modify"),
    (in_test("given { at: | }"), "lincoln_square", "calm"),
    (in_test("given { walker 2 { | } }"), "tips", "players"),
    (in_test("pick(|)"), "ball calm walker_2", "cheer"),
    (in_test("roll(|)"), "pee", "calm"),
    (in_test("expect offered(|)"), "take", "place"),
    (in_test("expect deciding().|"), "tips", "park"),
    (in_test("expect |"), "knows logged winners", "must_fail"),
    (in_test("|"), "accept must_fail", "knows"),
    ('test "t" with { extend toy | }', "ball", "calm"),
    ('test "t" with { var x: int } { roll(|) }', "pee", "calm"),
    ('board b {\n  map: """\nA B\n"""\n  |', "text", "dog map"),
]


@pytest.mark.parametrize(("marked", "offered", "withheld"), CASES)
def test_what_is_offered_fits_the_place(with_cursor, marked, offered, withheld):
    catalogue, pack, _, *place = with_cursor(marked)
    names = {meaning.name for meaning in candidates(catalogue, pack, cursor_at(*place))}
    assert set(offered.split()) - names == set()
    assert set(withheld.split()) & names == set()


@pytest.mark.parametrize("line", ["# walker.", 'dog d { text: "walker.'])
def test_nothing_is_offered_in_comments_and_text(line):
    assert cursor_at([line], 1, len(line) + 1) is None


def test_typing_the_example_pack_offers_each_word_that_is_not_new():
    analysis = analyse(EXAMPLE, {}, FileMemory())
    naming = {"pack", "dog", "event", "goal", "pet", "option", "offer", "choose", "(", "count"}
    for file in EXAMPLE.glob("*.bark"):
        lines = file.read_text("utf-8").split("\n")
        tokens = tokenize("\n".join(lines), "")
        for before, token, after in zip(tokens, tokens[1:], tokens[2:], strict=False):
            is_new = before.text in naming and (before.text != "(" or after.text == "in")
            if token.kind == "NAME" and not is_new:
                _, line, column, _ = token.span
                cursor = cursor_at(
                    [*lines[: line - 1], lines[line - 1][: column - 1]], line, column
                )
                found = candidates(analysis.catalogue, analysis.pack, cursor)
                assert token.text in {each.name.partition(".")[0] for each in found}, (file, line)
