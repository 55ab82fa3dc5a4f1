import json
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

import lark
import pytest

from barkrules.diagnostics import Findings
from barkrules.packs.digest import shape
from barkrules.resources import data_folder
from barkrules.syntax import feeder
from barkrules.syntax import grammar as table
from barkrules.syntax import tree as s
from barkrules.syntax.parser import parse
from barkrules.syntax.printer import show

EVERY_FORM = Path(__file__).with_name("every_form.txt").read_text("utf-8")
KEYWORDS = """extend replace remove kind enum var pile deck setting per value permission moment def
test do modify allow forbid on anyone score when where let if else for in choose may from by option
lasting given expect before after until last return with and or not is true false none""".split()  # noqa: SIM905


def declarations(text):
    findings = Findings()
    parsed = parse(text, "cards.bark", findings)
    assert findings.sorted() == []
    return parsed.declarations


def formula(text):
    return declarations(f"def f() = {text}")[0].formula


def statements(text):
    return declarations(f"def f() {{\n{text}\n}}")[0].body


def grouped(node):
    match node:
        case s.Operation(operator, operands):
            return f"({operator} {' '.join(map(grouped, operands))})"
        case s.Each(result, name, source, condition):
            parts = (result, name, source, condition)
            return f"(each {' '.join(grouped(part) if part else '_' for part in parts)})"
        case s.Call(function, arguments):
            return f"(call {' '.join(map(grouped, (function, *arguments)))})"
        case s.Attribute(owner, name):
            return f"(. {grouped(owner)} {name.text})"
    return node.text if isinstance(node, s.Word) else repr(node.value)


def test_the_stored_table_is_of_this_grammar():
    stored = json.loads((data_folder("grammar") / table.STORED).read_bytes())
    assert stored["grammar"] == table.grammar(), "run `python -m barkrules.syntax.grammar`"


def test_a_choice_may_wrap_before_its_prompt_and_its_chooser():
    parts = ["def f() { choose a from b where c", '"Which?"', "by d }"]
    assert shape(declarations("\n".join(parts))) == shape(declarations(" ".join(parts)))


def test_another_release_of_lark_parses_alike(monkeypatch):
    expected = declarations(EVERY_FORM)
    monkeypatch.setattr(lark, "__version__", "0.0")
    monkeypatch.setattr(feeder, "lark_parser", cache(table.lark_parser.__wrapped__))
    monkeypatch.setattr(feeder, "_without_builder", feeder._without_builder.__wrapped__)
    assert declarations(EVERY_FORM) == expected


def test_the_grammar_has_no_conflicts():
    class Unused(lark.lexer.Lexer):
        def __init__(self, _): ...
        def lex(self, *_): ...

    assert lark.Lark(table.grammar(), parser="lalr", lexer=Unused, strict=True).rules


EXPRESSIONS = [
    ("1 + 2 * 3 - 4", "(- (+ 1 (* 2 3)) 4)"),
    ("1 - (2 - 3) % 4", "(- 1 (% (- 2 3) 4))"),
    ("-3 * -a.b", "(* (negate 3) (negate (. a b)))"),
    ("a or b and not c == d or e", "(or a (and b (not (== c d))) e)"),
    ("(a or b) or (c == d) == e", "(or (or a b) (== (== c d) e))"),
    ("a not in 1..n + 1", "(not in a (.. 1 (+ n 1)))"),
    ("a is dog", "(is a dog)"),
    ("1 if a else 2 if b else none", "(if a 1 (if b 2 None))"),
    ("(1 if a else 2) if b else (-c).d", "(if b (if a 1 2) (. (negate c) d))"),
    ("[true, [], false,]", "(list True (list ) False)"),
    ("count(x in a.b where x > 1)", "(call count (each _ x (. a b) (> x 1)))"),
    ("any(x.a for x in L where C)", "(call any (each (. x a) x L C))"),
    ("[x.a for x in (a or b)]", "(each (. x a) x (or a b) _)"),
    ("[x in L where C]", "(each _ x L C)"),
    ("f(x in L)", "(call f (in x L))"),
    ("move(card, pile).from", "(. (call move card pile) from)"),
    ("notice + forest + inky", "(+ (+ notice forest) inky)"),
    ("a +\n\n b # why\n and c\n\n or [\n1,\n2\n]", "(or (and (+ a b) c) (list 1 2))"),
    (r'"a \"b\" \\n\n# c"', repr('a "b" \\n\n# c')),
    ('"Rex’s “toy”"', repr("Rex’s “toy”")),
    ('"""\n    a\\n"\n\n      #b  \n  """', repr('a\\n"\n\n  #b')),
    ("0001000000000", "1000000000"),
]


@pytest.mark.parametrize(("text", "expected"), EXPRESSIONS)
def test_expressions(text, expected):
    assert grouped(formula(text)) == expected
    assert grouped(formula(show(formula(text)))) == expected


@pytest.mark.parametrize("word", ["notice", "forest", "only", "inky", "onyx", *KEYWORDS])
def test_any_word_is_an_id_a_field_and_an_attribute(word):
    (card,) = declarations(f"dog {word} {{\n a: b.{word}\n {word}: 1\n on {word}.{word} {{ }} }}")
    first, second, trigger = card.body
    assert (card.id.text, first.value.name.text, second.name.text) == (word, word, word)
    assert (trigger.hook.text, trigger.anyone) == (f"{word}.{word}", False)


@pytest.mark.parametrize(
    "word", sorted(set(KEYWORDS) - {"and", "or", "not", "true", "false", "none"})
)
def test_nearly_any_word_is_a_local(word):
    let, assign, choose = statements(f"let {word} = 1\n{word} += {word}\nchoose {word} from {word}")
    words = (let.name, assign.target, assign.value, choose.name, choose.source)
    assert {each.text for each in words} == {word}


def test_else_if_is_an_if_in_the_else():
    (outer,) = statements("if a { }\nelse if b\n{ f() } else { g(), h() }")
    (inner,) = outer.otherwise
    assert (inner.condition.text, len(inner.then), len(inner.otherwise)) == ("b", 1, 2)


@pytest.mark.parametrize("asking", ['"Pick" by w', 'by w "Pick"'])
def test_both_forms_of_choose_ask_alike(asking):
    for choice in statements(f"may choose x from L {asking}\nmay choose {asking} {{ }}"):
        assert (choice.asking.may, choice.asking.prompt, choice.asking.by.text) == (
            True,
            "Pick",
            "w",
        )


def test_a_change_to_every_card_has_no_id():
    every, one = declarations("remove every dog\nextend dog base.rex { }")
    assert (every.verb, every.kind.text, every.id) == ("remove", "dog", None)
    assert (one.verb, one.kind.text, one.id.text) == ("extend", "dog", "base.rex")


def test_a_group_may_be_numbered():
    (given,) = statements("given { walker 2 { tips: 3 } }")
    assert (given.body[0].keyword.text, given.body[0].id.text) == ("walker", "2")


def test_spans_count_characters_and_stay_on_one_line():
    (card,) = declarations('dog a {\n a: """\n x\n """, b: "🐕", c: (1 + 2) * x.y, d: 1 +\n 2 }')
    spans = [tuple(field.value.span)[1:] for field in card.body]
    assert spans == [(2, 5, 8), (4, 10, 13), (4, 18, 31), (4, 36, 37)]


@pytest.mark.parametrize("text", ["", "# only a comment", "\n\n", " \t", "\ufeff"])
def test_a_file_may_be_empty(text):
    assert declarations(text) == ()


def test_every_form_prints_and_parses_back():
    parsed = declarations(EVERY_FORM)
    assert shape(declarations("\n".join(map(show, parsed)))) == shape(parsed)


@pytest.mark.parametrize("text", ["a\n b", " a\n", 'a\n"""', "a\\\n\u2028b", "a \nb", "\n", ""])
def test_any_text_prints_and_parses_back(text):
    (card,) = declarations('dog a { pet b { text: "" } }')
    card.body[0].body[0].value.value = text
    assert declarations(show(card))[0].body[0].body[0].value.value == text


def test_threads_share_the_parser():
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(declarations, [EVERY_FORM * 20] * 8))
    assert all(result == results[0] for result in results)
