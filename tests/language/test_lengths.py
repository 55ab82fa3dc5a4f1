"""The limits on how much a pack says, and on the length of its ids, names and texts."""

import json

import pytest

import barkrules
from barkrules import Files
from barkrules.diagnostics import Findings, Span
from barkrules.vocabulary import limits

LONGEST = [
    ("goal @ { }", 100),
    ("rule r { on turn.start { let @ = 1 } }", 100),
    ("moment mine.@", 100),
    ('goal g "@" { }\ndef f() = g', 200),
    ('extend goal tip_jar "@" { }', 200),
    ('var v "@": int\nrule r { score v }', 200),
    ('kind k { f "@": int }', 200),
    ('rule r { offer o "@" { do { } } }', 200),
    ('rule r { on turn.start { choose { option o "@" { } } } }', 200),
    ('rule r { on turn.start { choose w from walkers "@" } }', 2_000),
    ('goal g { text: "@" }', 2_000),
    ('def f() = ["@" for i in 1..3]', 2_000),
    ('test "@" { expect true }', 2_000),
]


def errors(found):
    return [each for each in found if each.severity == "error"]


@pytest.mark.parametrize(("text", "most"), LONGEST)
def test_one_character_too_many_is_one_error_on_its_line(check_text, text, most):
    assert "B113" not in [each.code for each in check_text(text.replace("@", "a" * most))]
    (error,) = errors(check_text("\n" + text.replace("@", "a" * (most + 1))))
    assert (error.code, error.line) == ("B113", 2)
    assert f"at most {most:,} characters, and this has {most + 1:,}" in error.message


def test_a_map_has_more_room(check_text):
    def codes(length):
        return [each.code for each in check_text(f'board b {{ map: "{"a" * length}" }}')]

    assert "B113" not in codes(100_000)
    assert "B113" in codes(100_001)


def test_json_and_sheets_have_the_same_limits():
    card = {"kind": "goal", "id": "g", "text": "a" * 2_001}
    document = {"barkrules_pack": 1, "pack": {"id": "p"}, "cards": [card]}
    as_json = Files({"pack.json": json.dumps(document)})
    sheet = f"Kind,Name,Text\ngoal,G,{card['text']}\n"
    as_sheet = Files({"pack.bark": 'pack p { sheets: ["cards.csv"] }', "cards.csv": sheet})
    for pack in (as_json, as_sheet):
        assert [each.code for each in errors(barkrules.check(pack))] == ["B113"]


def test_a_pack_of_too_many_signs_is_refused_before_it_is_parsed():
    half = "," * (limits.PACK_WORDS // 2 + 1)
    (error,) = barkrules.check(Files({"a.bark": half, "b.bark": half}))
    assert (error.code, "1,500,000 words" in error.message) == ("B004", True)


def test_the_cells_of_sheets_count_too():
    rows = "".join(f"goal,G{number},{'- ' * 900}\n" for number in range(1_700))
    files = {
        "pack.bark": 'pack p { sheets: ["cards.csv"] }',
        "cards.csv": f"Kind,Name,Text\n{rows}",
    }
    assert [each.code for each in barkrules.check(Files(files))] == ["B004"]


def test_a_flood_of_warnings_is_cut_short_and_hides_no_error(monkeypatch):
    monkeypatch.setattr("barkrules.diagnostics.MOST_FINDINGS", 3)
    findings = Findings()
    for line in range(1, 10):
        own = Findings()
        own.add("W202", Span("a", line, 1, 2), "unused")
        findings.include(own)
    findings.add("B101", Span("a", 10, 1, 2), "wrong")
    found = findings.sorted()
    assert [each.line for each in found] == [1, 2, 3, 4, 10]
    assert "the rest are not listed" in found[3].message


def test_a_note_does_not_repeat_a_long_text_for_every_item(load_text, play_on):
    fill = f'heap = ["{"a" * 900}" for i in 1..40000]'
    rules = load_text(f"var heap: [text]\nrule r {{ on game.setup {{ {fill} }} }}")
    game = play_on(rules.new_game(2, seed=1), until=lambda game: game.round > 0)
    (note,) = [note for note in rules.notes(game.view(0)) if note.variable == "mine:heap"]
    assert note.text == f"{'a' * 900}, {'a' * 900}, ..."


def test_a_header_sets_its_fields_and_changes_none():
    assert [d.code for d in barkrules.check(Files({"p.bark": "pack p { needs += [base] }"}))] == [
        "B012"
    ]
