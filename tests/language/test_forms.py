"""The optional parts of each form, and words that are keywords only in some places."""

import pytest

import barkrules
from barkrules.packs.digest import digest
from barkrules.syntax import tree as s
from barkrules.syntax.printer import show
from tests.fixtures.write_questions import FOLDER
from tests.language.test_parser import declarations, formula, statements


def member(text):
    (card,) = declarations(f"rule r {{\n{text}\n}}")
    (only,) = card.body
    return only


def statement(text):
    (only,) = statements(text)
    return only


def declaration(text):
    (only,) = declarations(text)
    return only


def said(node):
    if isinstance(node, tuple):
        return [said(each) for each in node]
    return node if node is None or isinstance(node, str | int) else " ".join(show(node).split())


FORMS = [
    (member, "faces -= pee", s.Field, {"operator": "-=", "value": "pee"}),
    (member, "score += [howl]", s.Field, {"operator": "+=", "name": "score"}),
    (member, "on a.b before base.c when d { }", s.Trigger, {"before": "base.c", "after": None}),
    (member, "on before after after { }", s.Trigger, {"hook": "before", "after": "after"}),
    (member, "on anyone when { }", s.Trigger, {"hook": "when", "anyone": True}),
    (member, "modify anyone a.b *= 2", s.Modify, {"anyone": True, "operator": "*="}),
    (member, "modify anyone = 2", s.Modify, {"anyone": False, "hook": "anyone"}),
    (member, "forbid anyone when.b", s.Permit, {"anyone": True, "hook": "when.b"}),
    (member, "allow anyone when b", s.Permit, {"anyone": False, "condition": "b"}),
    (member, "on anyone(a) before b when c { }", s.Trigger, {"hook": "anyone", "subject": "a"}),
    (member, "modify anyone a.b([c, d]) += 1", s.Modify, {"subject": "[c, d]"}),
    (member, "forbid a.b(this) when c", s.Permit, {"subject": "this", "condition": "c"}),
    (statement, "lasting until a.b(c) for d { }", s.Lasting, {"subject": "c", "walker": "d"}),
    (member, "allow anyone", s.Permit, {"anyone": False, "hook": "anyone"}),
    (member, "score last 15 when a", s.Score, {"last": True, "value": "15"}),
    (member, "score last last", s.Score, {"last": True, "value": "last"}),
    *(
        (member, f"score {value}", s.Score, {"last": False, "value": value})
        for value in ("last", "last(a)", "last - 1", "last if a else 0", "last not in a", "last.b")
    ),
    (member, "score last when a", s.Score, {"last": False, "condition": "a"}),
    (statement, "a.b /= 2", s.Assign, {"operator": "/="}),
    (statement, "choose 2 dogs from a", s.Choose, {"amount": "2", "name": "dogs"}),
    (statement, "may choose 0..n + 1 by from a", s.Choose, {"amount": "0..n + 1", "name": "by"}),
    (statement, "choose (a + b) * 2 c from d", s.Choose, {"amount": "(a + b) * 2"}),
    (statement, "choose none from a", s.Choose, {"amount": None, "name": "none"}),
    (statement, "choose a from b { f() } else { g() }", s.Choose, {"otherwise": ["g()"]}),
    (statement, "may choose a from b by c else { g() }", s.Choose, {"then": None}),
    (statement, 'choose a from b "C?" { }', s.Choose, {"then": []}),
    (statement, "may choose { option a { } } else { g() }", s.Menu, {"otherwise": ["g()"]}),
    (statement, "choose(a)", s.Call, {"function": "choose"}),
    (statement, "lasting until turn.end { }", s.Lasting, {"until": "turn.end", "amount": None}),
    (statement, "lasting until turns { }", s.Lasting, {"until": None, "amount": "until"}),
    (statement, "lasting until + 1 turns { }", s.Lasting, {"amount": "until + 1"}),
    (statement, "lasting for (a or b).c { }", s.Lasting, {"amount": None}),
    (statement, "lasting until a.b for (c or d).e { }", s.Lasting, {"until": "a.b"}),
    (statement, "lasting for(a) turns { }", s.Lasting, {"amount": "for(a)"}),
    (statement, "return -a", s.Return, {"value": "-a"}),
    (statement, "return (a or b).c", s.Return, {"value": "(a or b).c"}),
    (statement, "return (a + b) * 2", s.Return, {"value": "(a + b) * 2"}),
    (statement, "return(a)", s.Call, {"function": "return"}),
    (statement, "return.a *= 2", s.Assign, {"target": "return.a"}),
    (statement, 'may "A?" { f() }', s.May, {"deed": None, "then": ["f()"], "otherwise": []}),
    (statement, "may base.f(a)", s.May, {"deed": "base.f(a)", "then": []}),
    (statement, 'may f() "A?" by b else { g() }', s.May, {"then": [], "otherwise": ["g()"]}),
    (statement, "may(a)", s.Call, {"function": "may"}),
    (declaration, "var a: int per b per c quiet", s.Variable, {"per": "b", "per_too": "c"}),
    (declaration, "var a: b until c.d live = 3", s.Variable, {"until": "c.d", "flags": ["live"]}),
    (declaration, "var until: until per until", s.Variable, {"per": "until", "until": None}),
    (declaration, "replace def f() = 1", s.Def, {"replaces": True, "formula": "1"}),
    (declaration, 'test "a" with { var b: c } { }', s.Test, {"declarations": ["var b: c"]}),
]


@pytest.mark.parametrize(("read", "text", "sort", "parts"), FORMS, ids=[form[1] for form in FORMS])
def test_a_form_gives_its_node_and_prints_as_it_was(read, text, sort, parts):
    node = read(text)
    assert type(node) is sort
    assert {name: said(getattr(node, name)) for name in parts} == parts
    assert said(node) == text


def test_an_argument_may_be_named_by_any_word():
    plain, free, negated = formula("perform(photo, free: true, not: a in b)").arguments
    assert (type(plain), type(free)) == (s.Word, s.Named)
    assert (said(free.name), said(free.value), said(negated.name)) == ("free", "true", "not")


def test_a_question_may_wrap_before_each_part():
    may = statement('may pay(treats: 1)\nby victim\n"Stop?"\n{ f() }\nelse { g() }')
    assert (may.asking.may, may.asking.prompt, said(may.asking.by)) == (True, "Stop?", "victim")
    assert said((may.then, may.otherwise)) == [["f()"], ["g()"]]


def test_a_change_to_a_name_like_a_keyword_starts_its_own_line():
    assert len(statements("may f()\nby += 1\nbefore = 2")) == 3
    assert len(declaration("rule r { forbid a\nwhen += b }").body) == 2


def test_a_field_of_a_kind_may_have_a_label():
    (trait,) = declaration('extend kind dog { per_card "For each card": int }').traits
    assert (trait.name.text, trait.label) == ("per_card", "For each card")


@pytest.mark.parametrize(
    ("form", "parts"),
    [
        ("rule r {{ on a {} {{ }} }}", ["", "before b", "after b", "after c"]),
        ("rule r {{ a {} b }}", [":", "+=", "-="]),
        ("rule r {{ modify {} a = 1 }}", ["", "anyone"]),
        ("rule r {{ score {} 1 }}", ["", "last"]),
        ("var a: int per b {}", ["", "per c", "until c", "c"]),
        ("{} def f() = 1", ["", "replace"]),
        ("def f() = g({})", ["a", "b: a", "c: a"]),
    ],
)
def test_each_optional_part_changes_the_digest(form, parts):
    assert len({digest(declarations(form.format(part))) for part in parts}) == len(parts)


# As the release that made saves of format 1 worked them out.
DIGESTS = {
    "buried_bones": "d7d6f74a359be822e756f299c7f96b97536133da95f9ccdee440752673a495aa",
    "house_rules": "462416d0b80a5bb9ff0c94077edfe172b9710acf1def4654a2b04b02c57dfa27",
    "hush": "e1a04ff7acc862c6eae147cbca342415e29815de35ecf4cea682cf92c54fdc0b",
    "my_own_box": "1057fcf05bde39cfa7ba65a95d560ed06fcdc219c1978d47cd616d7185129e86",
    "snow_day": "a62900c44243ad968712450a1713ba9907dd13f16bfe441422add3b720039fef",
}


@pytest.mark.parametrize("pack", DIGESTS)
def test_an_unchanged_pack_keeps_its_digest(pack):
    assert barkrules.load(FOLDER / "packs" / pack).packs[pack].digest == DIGESTS[pack]
