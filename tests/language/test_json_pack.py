"""A JSON pack loads wherever card text does, and its mistakes are told by JSON path."""

import json
import pickle
import subprocess
import sys

import pytest

import barkrules
from barkrules.diagnostics import Findings
from barkrules.packs.reading import read_packs
from barkrules.vocabulary import limits

REX = {
    "kind": "dog",
    "id": "rex",
    "home": "yorkville",
    "size": "small",
    "likes": "fetch",
    "speed": 4,
    "length": 3,
    "avoids": ["large"],
    "solo": True,
}
GALE = {"kind": "event", "id": "gale", "text": "windy", "rules": "modify move.distance -= 1"}
AS_TEXT = """
dog rex {
  home: yorkville, size: small, likes: fetch, speed: 4, length: 3, avoids: [large], solo: true
}
event gale { text: "windy", modify move.distance -= 1 }
"""


def document(*cards, **more):
    return {"barkrules_pack": 1, "pack": {"id": "mine", "version": "1.0.0"}, "cards": cards, **more}


@pytest.fixture
def save(tmp_path):
    def save_json(data):
        path = tmp_path / "mine.json"
        text = data if isinstance(data, str) else json.dumps(data, indent=2)
        path.write_bytes(text.encode())
        return path

    return save_json


def digest(pack):
    findings = Findings()
    packs = read_packs([pack], findings).packs
    assert findings.sorted() == []
    return packs[-1].digest


def marked(diagnostic, path):
    line = path.read_text(encoding="utf-8").split("\n")[diagnostic.line - 1]
    return line[diagnostic.column - 1 : diagnostic.end_column - 1]


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(document(REX, GALE)),
        "\ufeff" + json.dumps(document(REX, GALE), indent="\t").replace("\n", "\r\n"),
        json.dumps(document(GALE, REX | {"speed": 4.0, "name": None}), sort_keys=True),
        json.dumps(document(REX, GALE) | {"$schema": "pack.schema.json"}),
    ],
    ids=["one line", "from windows", "another order", "with its schema"],
)
def test_it_means_what_card_text_does(save, write_pack, text):
    assert digest(save(text)) == digest(write_pack(AS_TEXT))


def test_it_plays_and_pickles_without_its_file(save, play_on):
    file = save(document(REX, GALE))
    game = barkrules.load(file).new_game(players=2, seed=1)
    file.unlink()
    assert play_on(pickle.loads(pickle.dumps(game))).scores() == play_on(game).scores()


def test_its_tests_run(save):
    steps = "given { event: gale, walking: [rex] }, roll(pee), expect move.distance == 3"
    test = f'test "a gale" {{ {steps} }}'
    (result,) = barkrules.run_tests(save(document(REX, GALE, tests=[test]))).results
    assert result.passed


def test_it_can_need_and_be_needed(save, write_pack):
    data = document(REX | {"likes": "coffee"}, pack={"id": "mine", "needs": ["concrete_jungle"]})
    richer = write_pack("extend dog rex { pay: 30 }", id="richer", needs="mine")
    assert barkrules.load(richer, save(data)).cards["mine:dog:rex"].pay == 30


def test_in_a_folder_other_json_files_are_passed_over(write_pack):
    folder = write_pack("")
    (folder / "more.JSON").write_text(json.dumps({"cards": [REX], "barkrules_pack": 1}))
    (folder / "package.json").write_text('{"name": "mine", "cards": 3}')
    (folder / "tsconfig.json").write_text("// not even JSON")
    (folder / "schema.json").write_text(json.dumps(barkrules.json_schemas()))
    assert "mine:dog:rex" in barkrules.load(folder).cards


@pytest.mark.parametrize(("encoding", "code"), [("utf-8", "B801"), ("utf-16", "B003")])
def test_in_a_folder_a_damaged_pack_is_not_passed_over(write_pack, encoding, code):
    folder = write_pack("")
    (folder / "more.json").write_text('{"barkrules_pack": 1, "cards": [', encoding=encoding)
    assert [each.code for each in barkrules.check(folder)] == [code]


def test_fields_of_its_own_kinds(save, write_pack):
    kind = "kind toy { sound: text, owner: dog?, weight: int }"
    toy = {"kind": "toy", "id": "ball", "sound": "woof", "owner": "base.cricket", "weight": -2}
    text = f'{kind}\ntoy ball {{ sound: "woof", owner: base.cricket, weight: -2 }}'
    assert digest(save(document(toy, declarations=[kind]))) == digest(write_pack(text))


@pytest.mark.parametrize("indent", [None, 2])
def test_every_mistake_is_told_with_its_path_and_position(save, indent):
    rules = 'text: "é🐕\\n"\r\nmodify move.distanse += 1'
    data = document(
        REX | {"home": "Yorkvile", "sped": 1},
        REX | {"id": "bo", "avoids": ["small", "larg"], "speed": 99},
        REX | {"id": "Mr Bones"},
        REX | {"id": "max", "pay": 1.5, "length": 10**12},
        {"kind": "event"},
        {"kind": "event", "id": "gust", "rules": rules},
        {"kind": "event", "id": "lull", "rules": "modify move.distance += 1 if true"},
        REX | {"id": "duo", "pets": [{"id": "a", "size": "smal"}]},
        {"kind": "event", "id": "trap", "rules": "} event evil {"},
        declarations=["def f() = 1\ndef g() = nothing_here"],
    )
    file = save(json.dumps(data, indent=indent))
    errors = barkrules.check(file)
    assert [(e.message.partition(": ")[0], marked(e, file), e.suggestion) for e in errors] == [
        ("$.cards[0].home", "Yorkvile", "yorkville"),
        ("$.cards[0].sped", "sped", "speed"),
        ("$.cards[1].speed", "99", None),
        ("$.cards[1].avoids[1]", "larg", "large"),
        ("$.cards[2].id", "Mr Bones", "mr_bones"),
        ("$.cards[3].length", "1000000000000", None),
        ("$.cards[3].pay", "1.5", None),
        ("$.cards[4]", "{", None),
        ("$.cards[5].rules", "move.distanse", "move.distance"),
        ("$.cards[6].rules", "if", "when"),
        ("$.cards[7].pets[0].size", "smal", "small"),
        ("$.cards[8].rules", "}", None),
        ("$.declarations[0]", "nothing_here", None),
    ]


START = '{"barkrules_pack": 1, "pack": {"id": "mine"}, '
REFUSED = {
    "the file is empty": "",
    "no comma may follow": START + "}",
    "cannot hold comments": START + "// dogs\n}",
    "not a JSON pack": "[]",
    "must be the number 1": '{"barkrules_pack": 2, "cards": 3}',
    "$.pack is given twice": START + '"pack": {}}',
    "$.card: there is no such key; did you mean `cards`?": START + '"card": []}',
    "$.cards: this must be a list": START + '"cards": {}}',
    "$.cards[0]: this must be an object": START + '"cards": [NaN]}',
    "$.pack.version: this must be text": '{"barkrules_pack": 1, "pack": {"id": "a", "version": 1}}',
    "$.pack.id: an id is one word": '{"barkrules_pack": 1, "pack": {"id": "a\\n"}}',
    "`a` needs `nowhere`": json.dumps(document(pack={"id": "a", "needs": ["nowhere"]})),
    "no `pack` declaration": '{"barkrules_pack": 1}',
    "$.cards[0].speed: ": json.dumps(document(REX | {"speed": "4"})),
    "half of a": START + '"tests": ["\\ud83d"]}',
    "can be at most 1,000,000,000": json.dumps(document(REX)).replace("4", "9" * 5_000),
    "more than 64 deep": START + '"cards": ' + "[" * 70 + "]" * 70 + "}",
    "nested more than": "[" * 100_000,
    "is nested": json.dumps(document(GALE | {"rules": f"score {'(' * 99}1{')' * 99}"})),
    "at most 50,000 items": json.dumps(document(REX | {"avoids": ["small"] * 50_001})),
    "at most 4 MB": START + '"tests": []}' + " " * limits.FILE_BYTES,
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_file_that_is_refused_names_the_cause(save, cause):
    (error,) = barkrules.check(save(REFUSED[cause]))
    assert cause in error.message


def test_card_text_does_not_pay_for_jsonschema():
    program = "import barkrules, sys; barkrules.load(); sys.exit('jsonschema' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0
