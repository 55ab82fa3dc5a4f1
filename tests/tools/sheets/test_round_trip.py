"""What is exported comes back as the same pack."""

import csv
import json
import os
import random
import re
import sys
from pathlib import Path

import jsonschema
import openpyxl
import pytest

import barkrules
from barkrules.packs.json_pack.models import JsonPack
from barkrules.syntax.printer import quote
from barkrules.tools.formatter import format_packs
from tests.example_packs import EXAMPLES, with_needs
from tests.language.pack_maker import PackMaker

ROOT = Path(__file__).parents[3]
PACK_SCHEMA = json.loads((ROOT / "schemas/pack.schema.json").read_bytes())
SNOW_DAY = ROOT / "docs/examples/snow_day"
PACKS = [
    *sorted(path.name for path in (ROOT / "cards").iterdir() if path.is_dir()),
    *(example for example in EXAMPLES if with_needs(example) == (example,)),
]
every_format = pytest.mark.parametrize("suffix", ["json", "csv", "xlsx"])

ODD_PACK = """
enum mood { calm, Wild, no }
kind toy "Chew Toy" {
  sound: text = "", mood: mood = calm, weight: int = 0, tags: [text], sizes: [size]
  rules: int = 0, title: text = "", owner: dog?, spots: [space], marks: [bool]
}
kind declaration { }
extend kind dog { motto: text = "" }
toy ball { sound: "woof", mood: Wild, weight: -3, tags: ["a", "b c"], sizes: [], rules: 2 }
toy Rope "" { tags: ["a, b", " c"], sizes: small, title: "Sir", owner: none, mood: no }
toy bone " Bone " { owner: base.cricket, spots: [a1, c4], sound: "", marks: [true, false] }
toy duck { sound: "-", owner: pair, tags: ["none"] }
declaration odd { }
dog pair {
  home: yorkville, speed: 3, length: 3, motto: "none"
  pet first { size: small, likes: sniff }
  score 1
  pet second { size: large, likes: fetch, avoids: small }
}
rule late { rounds: 3..5 }
def twice(n: int) = 2 * n
extend dog cricket { pay: 1 }
replace die city { faces: [run, run] }
remove dog lola
link ferry { from: a1, to: j8, open: false }
neighborhood pier { key: "P", becomes: yorkville }
action spa { icon: photo, once: move.end, costs { tips: 1 }, do { may pay(treats: 1) } }
extend die park { faces += [run] }
"""
AWKWARD_TEXTS = [
    *("=1+1", "+1", "-dog", "@home", "'=quoted", "''", "'", " =1", "\t=1", "#N/A"),
    *("007", "1e5", "1/2", "12.0", "TRUE", "none", "a;b,c\td", "sep=;"),
    *("1-2-3", "May 5", "5 sept", "3 PM", "12%", "$5", "(5)", "1 1/2", ".5", "3E+00", "'007"),
    *('say "hi"', "back\\slash", "two\nlines", " padded ", '"""', '" } dog evil { text: "'),
    *("Zoë 犬 🐕", "a\u2028b", "x" * 200),
]


def random_texts():
    chance = random.Random(0)
    pieces = [*"'\"\\=-+@,;#{} \t\n\xa0\u200b\u20280e.é", '"""', "none", "\n  "]
    return ["".join(chance.choices(pieces, k=chance.randint(1, 5))) for _ in range(300)]


def events(texts):
    return "\n".join(
        f"event e{number} {quote(text)} {{ text: {quote(text)} }}"
        for number, text in enumerate(texts)
    )


@pytest.fixture
def round_trip(new_path, imported, meaning):
    def run(pack, suffix):
        file = new_path(f"pack.{suffix}")
        barkrules.export_pack(pack, file)
        folder = imported(file)
        assert meaning(folder) == meaning(pack)
        assert format_packs(folder, check=True) == ([], [])
        return file, folder

    return run


@every_format
@pytest.mark.parametrize("pack", PACKS, ids=lambda pack: Path(pack).name)
def test_every_pack_keeps_its_digest_and_tests(round_trip, meaning, pack, suffix):
    file, _ = round_trip(pack, suffix)
    if suffix == "json":
        JsonPack.model_validate_json(file.read_bytes())
        assert meaning(file) == meaning(pack)


@every_format
def test_fields_that_no_cell_can_hold_travel_as_rules(round_trip, write_pack, suffix):
    round_trip(write_pack(ODD_PACK), suffix)


@pytest.mark.parametrize("seed", range(int(os.environ.get("BARKRULES_SEEDS", "3"))))
def test_a_generated_pack_survives_fmt_and_each_format(round_trip, meaning, write_pack, seed):
    pack = write_pack(PackMaker(random.Random(seed).choice).pack())
    before = meaning(pack)
    assert format_packs(pack)[1] == []
    assert meaning(pack) == before
    assert format_packs(pack, check=True) == ([], [])
    file, _ = round_trip(pack, ["json", "csv", "xlsx"][seed % 3])
    if file.suffix == ".json":
        jsonschema.validate(json.loads(file.read_bytes()), PACK_SCHEMA)
        assert meaning(file) == before


@every_format
def test_text_stays_text(round_trip, write_pack, suffix):
    round_trip(write_pack(events([*AWKWARD_TEXTS, *random_texts()])), suffix)


def test_a_json_pack_can_be_exported_as_a_sheet(round_trip):
    file, _ = round_trip(SNOW_DAY, "json")
    round_trip(file, "csv")


@every_format
def test_a_comment_above_a_card_is_kept(round_trip, write_pack, suffix):
    _, folder = round_trip(write_pack("# Too strong?\nevent gale { }\n# Why\ndef f() = 1"), suffix)
    assert (folder / "events.bark").read_text().startswith("# Too strong?\nevent gale")
    assert (folder / "declarations.bark").read_text() == "# Why\ndef f() = 1\n"


def test_a_card_is_a_row_and_a_field_a_column(tmp_path):
    barkrules.export_pack(SNOW_DAY, tmp_path / "snow.csv")
    with (tmp_path / "snow.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = {row["id"]: row for row in csv.DictReader(file)}
    assert {heading: cell for heading, cell in rows["biscuit"].items() if cell} == {
        "kind": "dog",
        "id": "biscuit",
        "name": "Biscuit",
        "home": "lincoln_square",
        "size": "small",
        "likes": "fetch",
        "speed": "4",
        "length": "3",
        "pay": "12",
        "avoids": "large",
    }
    assert rows["snowed_in"]["rules"] == "forbid track.slide when walk.ready"
    assert rows["salt_and_pepper/pepper"]["size"] == "large"


def test_json_fields_are_natural_values(tmp_path):
    barkrules.export_pack(SNOW_DAY, tmp_path / "snow.json")
    biscuit, yukon, *_ = json.loads((tmp_path / "snow.json").read_bytes())["cards"]
    assert (biscuit["pay"], biscuit["avoids"], yukon["solo"]) == (12, ["large"], True)


def test_no_exported_cell_is_a_formula(write_pack, tmp_path):
    pack = write_pack(events(AWKWARD_TEXTS))
    barkrules.export_pack(pack, tmp_path / "out.csv")
    barkrules.export_pack(pack, tmp_path / "out.xlsx")
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        cells = [cell for row in csv.reader(file) for cell in row]
    assert {"'=1+1", "'007", "'1e5", "'May 5", "'12%", "'TRUE", "'#N/A", "'1-2-3"} <= set(cells)
    assert not any(cell.lstrip().startswith(tuple("=+-@")) for cell in cells)
    cells = [cell for row in openpyxl.load_workbook(tmp_path / "out.xlsx").active for cell in row]
    assert {cell.data_type for cell in cells if cell.value} == {"s"}
    assert all(cell.quotePrefix for cell in cells if cell.value == "=1+1")


def test_sorting_the_rows_keeps_pets_with_their_dog(tmp_path, imported):
    file = tmp_path / "snow.xlsx"
    barkrules.export_pack(SNOW_DAY, file)
    book = openpyxl.load_workbook(file)
    headings, *rows = book.active.values
    book.remove(book.active)
    sheet = book.create_sheet()
    for row in headings, *sorted(rows, key=lambda row: row[0], reverse=True):
        sheet.append(row)
    book.save(file)
    assert '24\n  pet salt "Salt" {' in (imported(file) / "dogs.bark").read_text()


@pytest.mark.parametrize(
    ("text", "suffix", "cause"),
    [
        ("x" * 2_000, "csv", "32,767"),
        ("🐕" * 1_000, "xlsx", "32,767"),
    ],
    ids=["long", "long-in-utf-16"],
)
def test_what_a_sheet_would_spoil_is_refused(round_trip, write_pack, tmp_path, text, suffix, cause):
    texts = ", ".join([quote(text)] * 20)
    pack = write_pack(f"\nevent gale {{ score count([{texts}]) }}")
    with pytest.raises(barkrules.PackError) as raised:
        barkrules.export_pack(pack, tmp_path / f"out.{suffix}")
    (error,) = raised.value.diagnostics
    assert (error.code, error.line) == ("B821", 2)
    assert cause in error.message
    assert not (tmp_path / f"out.{suffix}").exists()
    round_trip(pack, "json")


@every_format
def test_control_characters_and_what_looks_like_their_escapes(round_trip, write_pack, suffix):
    texts = ["bell\x07", "\x1b[31mred", "form\x0cfeed", "a_x000D_b", "_x005F_x0041_", "_x0041\x07"]
    round_trip(write_pack(events(texts)), suffix)


def test_a_csv_file_that_was_saved_as_a_workbook_loses_its_guards(
    write_pack, tmp_path, imported, meaning
):
    pack = write_pack(events(AWKWARD_TEXTS))
    barkrules.export_pack(pack, tmp_path / "out.csv")
    book = openpyxl.Workbook()
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        for row in csv.reader(file):
            book.active.append(row)
    book.save(tmp_path / "out.xlsx")
    assert meaning(imported(tmp_path / "out.xlsx")) == meaning(pack)


COMMENTED = """# 1
# 2

event gale { # 3
  # 4
  instant: false, # 5
  on round.start { # 6
    # 7
    let x = \"\"\"
      # no comment
    \"\"\"
  } # 8
  # 9
} # 10
dog duo { home: yorkville, speed: 3, length: 4 # 11
  # 12
  pet a { size: small, likes: sniff } # 13
  pet b {
    size: large # 14
    likes: fetch
  }
}
event calm {
  # 15
}
extend kind dog { # 16
  motto: text = ""
}
test "sums" {
  expect 1 + 1 == 2 # 17
}
# 18
"""


@every_format
def test_every_comment_is_kept(round_trip, write_pack, suffix):
    pack = write_pack(COMMENTED)
    (pack / "licence.bark").write_text("# 19")
    file, _ = round_trip(pack, suffix)
    _, folder = round_trip(
        file if suffix == "json" else pack, "csv" if suffix == "json" else suffix
    )
    text = "".join(path.read_text() for path in folder.iterdir())
    assert sorted(map(int, re.findall(r"#.*?(\d+)$", text, re.MULTILINE))) == [*range(1, 20)]
    assert "  on round.start {  # 6\n    # 7\n" in text


@every_format
def test_pictures_travel_with_the_cards(round_trip, write_pack, png, suffix):
    pack = write_pack('event gale { art: "art/gale.png" }')
    (pack / "art").mkdir()
    (pack / "art/gale.png").write_bytes(png)
    _, folder = round_trip(pack, suffix)
    assert barkrules.load(folder).art("mine:event:gale").data == png


@every_format
def test_a_pack_that_needs_a_folder(write_pack, tmp_path, imported, suffix):
    toys = write_pack('kind toy { sound: text }\nactivity nap "Long Nap" { }', id="toys")
    pack = write_pack('toy ball { sound: "woof" }', needs="toys")
    barkrules.export_pack(pack, tmp_path / f"out.{suffix}", needs=[toys])
    folder = imported(tmp_path / f"out.{suffix}", needs=[toys])
    assert 'sound: "woof"' in (folder / "toys.bark").read_text()


def test_export_replaces_a_file_only_when_told_to(tmp_path):
    file = tmp_path / "mine.csv"
    file.write_text("a day's work")
    with pytest.raises(barkrules.PackError, match="exists"):
        barkrules.export_pack(SNOW_DAY, file)
    assert file.read_text() == "a day's work"
    barkrules.export_pack(SNOW_DAY, file, overwrite=True)
    assert b"biscuit" in file.read_bytes()


def test_export_does_not_double_a_pack(write_pack):
    pack = write_pack("event gale { }")
    with pytest.raises(barkrules.PackError, match="second time"):
        barkrules.export_pack(pack, pack / "copy.json")


def test_a_pack_with_a_mistake_is_not_exported(write_pack, tmp_path):
    with pytest.raises(barkrules.PackError, match="instant"):
        barkrules.export_pack(write_pack("event gale { instnt: true }"), tmp_path / "out.csv")


def test_only_workbooks_need_the_extra(monkeypatch, tmp_path, imported):
    monkeypatch.setitem(sys.modules, "openpyxl", None)
    monkeypatch.delitem(sys.modules, "barkrules.tools.sheets.workbooks", raising=False)
    barkrules.export_pack(SNOW_DAY, tmp_path / "snow.csv")
    imported(tmp_path / "snow.csv")
    with pytest.raises(barkrules.SetupError, match="openpyxl>="):
        barkrules.export_pack(SNOW_DAY, tmp_path / "snow.xlsx")
