import json
import re
from pathlib import Path

import pytest
from pygments.lexers import get_lexer_by_name, get_lexer_for_filename
from pygments.token import Comment, Error, Keyword, Name, Number, Operator, String

from barkrules.syntax import grammar
from barkrules.tools.highlighting import BarkLexer

ROOT = Path(__file__).parents[2]
FILES = sorted([*ROOT.glob("cards/**/*.bark"), *ROOT.glob("docs/examples/**/*.bark")])
TEXTMATE = json.loads((ROOT / "grammar/bark.tmLanguage.json").read_text("utf-8"))


def test_pygments_finds_the_lexer():
    assert isinstance(get_lexer_by_name("bark"), BarkLexer)
    assert isinstance(get_lexer_for_filename("dogs.bark"), BarkLexer)


def test_every_card_file_is_coloured_whole_and_without_errors():
    assert FILES
    for file in FILES:
        text = file.read_text("utf-8")
        tokens = list(BarkLexer().get_tokens_unprocessed(text))
        assert "".join(word for _, _, word in tokens) == text
        assert all(text.startswith(word, at) for at, _, word in tokens)
        assert [word for _, style, word in tokens if style is Error] == [], file


@pytest.mark.parametrize(
    ("text", "word", "style"),
    [
        ('dog rex "Rex" { }', "dog", Keyword.Declaration),
        ('dog rex "Rex" { }', "rex", Name.Class),
        ('dog rex "Rex # 1" { }', '"Rex # 1"', String.Double),
        ("pay: 12  # a note", "# a note", Comment.Single),
        ("pay: 12", "12", Number.Integer),
        ("when: true", "when", Name.Attribute),
        ("when: true", "true", Keyword.Constant),
        ("forbid move.step when step.from.park", "when", Keyword),
        ("forbid move.step when step.from.park", "from", Name),
        ("track(walker)", "track", Name.Function),
        ("score last 15", "last", Keyword),
        ("score last(numbers)", "last", Name.Function),
        ("on round.end after surge { }", "after", Keyword),
        ("modify dog.pay *= 2", "*=", Operator),
        ("pay: $12", "$", Error),
    ],
)
def test_a_word_is_coloured_by_its_place(text, word, style):
    assert (style, word) in BarkLexer().get_tokens(text)


def test_the_textmate_grammar_has_the_words_and_signs_of_the_language():
    rules, terminals = TEXTMATE["repository"], grammar.terminals().keys()

    def listed(*names):
        lists = (re.search(r"\(\?:([a-z|]+)\)", rules[name]["match"])[1] for name in names)
        return {word for words in lists for word in words.split("|")}

    assert listed("declaration", "control", "logic", "constant", "last") == {
        *filter(str.isalpha, terminals)
    }
    assert listed("heading") == listed("declaration", "control", "logic")
    signs = {sign for sign in terminals if not sign.isalpha()} - {*".,:?(){}[]"}
    assert {sign for sign in terminals if re.fullmatch(rules["operator"]["match"], sign)} == signs
    assert {pattern["include"] for pattern in TEXTMATE["patterns"]} == {f"#{n}" for n in rules}
