"""A designer's own sheet, typed and saved in the many ways that people do."""

import datetime
import re
import zipfile

import openpyxl
import pytest

import barkrules
from barkrules.vocabulary import limits

HEADINGS = ["name", "home", "size", "likes", "speed", "length", "pay", "avoids", "solo"]
REX = ["Rex", "lincoln_square", "small", "fetch", 4, 3, 12, "small, large", "yes"]
BO = ["Bo", "west_end_72", "large", "sniff", 5, 4, 14, "", ""]
CLEAN = "\n".join(",".join(f'"{cell}"' for cell in row) for row in (HEADINGS, REX, BO)) + "\n"
REX_TEXT = """dog rex "Rex" {
  home: lincoln_square
  speed: 4
  length: 3
  pay: 12
  size: small
  likes: fetch
  avoids: [small, large]
  solo: true
}
"""
BO_TEXT = """dog bo "Bo" {
  home: west_end_72
  speed: 5
  length: 4
  pay: 14
  size: large
  likes: sniff
}
"""
BOTH = f"{REX_TEXT}\n{BO_TEXT}"


def rex(**cells):
    return [cells.get(heading, cell) for heading, cell in zip(HEADINGS, REX, strict=True)]


def dogs(folder):
    return (folder / "dogs.bark").read_text(encoding="utf-8")


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def rewrite(path, change):
    """Change the first sheet's XML, for what openpyxl cannot write."""
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    name = "xl/worksheets/sheet1.xml"
    parts[name] = change(parts[name].decode()).encode()
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in parts.items():
            archive.writestr(name, data)
    return path


def test_a_sheet_of_dogs_becomes_a_pack_named_after_its_folder(save, imported):
    folder = imported(save([HEADINGS, REX, BO]))
    assert dogs(folder) == BOTH
    assert "kennel:dog:rex" in barkrules.load(folder).cards


def test_cells_as_people_type_them(save, imported):
    ways = {
        "pay": ["$12", "12.0", 12.0, "12,00 €", " $ 12.00 ", "+12", "１２"],
        "length": ["3 turns"],
        "home": ["Lincoln Square", "LINCOLN  SQUARE", "lincoln-square", "Lincoln\xa0Square "],
        "size": ["Small", "S"],
        "solo": ["x", "X", "TRUE", True, "Y", 1, "✓"],
        "avoids": ["Small; Large", "small/large", "small and large", "S L", "[small, large]"],
    }
    rows = [rex(**{heading: cell}) for heading, cells in ways.items() for cell in cells]
    text = re.sub(r"rex_\d+", "rex", dogs(imported(save([HEADINGS, *rows]))))
    assert text == "\n".join([REX_TEXT] * len(rows))


def test_a_printed_name_and_cells_that_say_nothing(save, imported):
    row = ["Bo", "72 & West End", "large", "sniff", 5, 4, 14, "None", "-"]
    assert dogs(imported(save([HEADINGS, row]))) == BO_TEXT


SYNONYMS = ["Dog Name", "Neighbourhood", "SIZE", "Favorite activity", " Speed ", "Walk length"]
LAYOUTS = {
    "synonyms": [[*SYNONYMS, "Pay ($)", "Dislikes", "Solo?"], REX, BO],
    "any order": [row[::-1] for row in (HEADINGS, REX, BO)],
    "title rows": [["My dogs"], [], ["Name", "Second draft"], HEADINGS, REX, BO],
    "empty rows": [[], HEADINGS, [""] * 9, REX, [" "], BO, []],
    "empty columns": [["", *row[:2], "", *row[2:], ""] for row in (HEADINGS, REX, BO)],
    "headings again": [HEADINGS, REX, HEADINGS, BO],
    "a total": [HEADINGS, REX, BO, ["Total", "", "", "", "", "", 26]],
    "tick boxes filled down": [HEADINGS, REX, BO, [*[""] * 8, False]],
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_layouts(save, imported, layout):
    assert dogs(imported(save(LAYOUTS[layout]))) == BOTH


SAVED = {
    "semicolons": CLEAN.replace('","', '";"'),
    "tabs": CLEAN.replace('","', "\t").replace('"', ""),
    "sep line": "sep=;\r\n" + CLEAN.replace('","', '";"'),
    "title with commas": "Dogs, cats, and more\n" + CLEAN.replace('","', ";").replace('"', ""),
    "bom and crlf": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "spaces after commas": CLEAN.replace('","', '", "').rstrip(),
}


@pytest.mark.parametrize("way", SAVED)
def test_ways_of_saving_csv(tmp_path, imported, way):
    (tmp_path / "DOGS.CSV").write_bytes(SAVED[way].encode())
    assert dogs(imported(tmp_path / "DOGS.CSV")) == BOTH


def test_ids_come_from_names_in_any_script(save, imported):
    names = [
        "Zoë",
        "Rex",
        "REX",
        "Rex 2",
        "ポチ",
        "Шарик",
        "🐕",
        "007",
        "None",
        "Bo’s Pup",
        "Total",
    ]
    folder = imported(save([HEADINGS, *(rex(name=name) for name in names)]))
    cards = [card for card in barkrules.load(folder).cards.values() if card.id.startswith("kennel")]
    assert sorted(card.name for card in cards) == sorted(names)
    ids = {card.id.rpartition(":")[2] for card in cards}
    assert {"zoe", "rex", "rex_2", "dog_007", "dog_none", "bos_pup"} < ids


def test_other_columns_and_titles_are_kept_as_comments(save, tmp_path):
    rows = [["Draft 2"], [*HEADINGS, "Notes", "Breed"], [*REX, "cheap?\n} dog evil {", "Pug"]]
    _, (warning,) = barkrules.import_pack(save(rows), tmp_path / "kennel")
    assert dogs(tmp_path / "kennel") == f"# cheap?\n# }} dog evil {{\n# Breed: Pug\n{REX_TEXT}"
    assert (tmp_path / "kennel/pack.bark").read_text().startswith("# Draft 2\n")
    assert warning.code == "W801"
    assert "row 2, column K (Breed)" in warning.message


def test_a_field_of_another_kind_is_just_another_column(save, imported):
    folder = imported(save([[*HEADINGS, "Side", "Type"], [*REX, "West", "Pug"]]))
    assert dogs(folder) == f"# Side: West\n# Type: Pug\n{REX_TEXT}"


def test_a_double_is_a_dog_with_pets_below_it(save, imported):
    rows = [
        ["Type", "Name", "Home", "Speed", "Length", "Size", "Likes"],
        ["Dog", "Ink & Quill", "Yorkville", 3, 3],
        ["Pet", "Ink", "", "", "", "Small", "Sniff"],
        ["Pet", "Quill", "", "", "", "Large", "Fetch"],
    ]
    card = barkrules.load(imported(save(rows))).cards["kennel:dog:ink_and_quill"]
    assert [(pet.name, pet.size) for pet in card.pets] == [("Ink", "small"), ("Quill", "large")]


def test_a_sheet_may_use_the_names_of_another_pack(save, imported):
    folder = imported(save([HEADINGS, rex(likes="Coffee")]), needs=["concrete_jungle"])
    assert "needs: [base, concrete_jungle]" in (folder / "pack.bark").read_text()


def test_rules_keep_their_comments_and_are_formatted(save, imported):
    folder = imported(save([[*HEADINGS, "Rules"], [*REX, "# Fast\r\nmodify move.distance+=1"]]))
    assert dogs(folder).endswith("  # Fast\n  modify move.distance += 1\n}\n")


def test_every_mistake_is_told_in_one_run_by_its_cell(save, refused):
    rows = [
        [*HEADINGS, "rules"],
        rex(home="Lincon Square", pay="twelve"),
        rex(likes="fetc", speed=99),
        rex(size="", solo="maybe", pay="1,000"),
        [*rex(pay=12.5), "modify move.distanse += 1"],
        [*REX, "modify move.distance +="],
        rex(name=""),
        ["West Side"],
    ]
    expected = [
        ("row 2, column B (home)", "did you mean `Lincoln Square`?"),
        ("row 2, column G (pay)", "`twelve` is not a whole number"),
        ("row 3, column D (likes)", "did you mean `fetch`?"),
        ("row 3, column E (speed)", "from 0 to 64"),
        ("row 4, column C (size)", "this is empty"),
        ("row 4, column G (pay)", "`1,000`"),
        ("row 4, column I (solo)", "`yes` or `no`"),
        ("row 5, column G (pay)", "`12.5`"),
        ("row 5, column J (rules)", "did you mean `move.distance`?"),
        ("row 6, column J (rules)", ""),
        ("row 7, column A (name)", "needs a name"),
        ("row 8, column A (name)", "subheading"),
    ]
    file = save(rows)
    errors = refused(file)
    sheet = "sheet `Sheet`, " * (file.suffix == ".xlsx")
    assert [each.message.partition(": ")[0] for each in errors] == [
        sheet + at for at, _ in expected
    ]
    for error, (_, said) in zip(errors, expected, strict=True):
        assert said in error.message
        assert error.path == str(file)


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("speed", "Sped", "did you mean `speed`?"),
        ("speed", "Breed", "every dog needs its `speed`; add that column"),
        ("solo", "PAY", "column G gives `pay` too"),
    ],
)
def test_a_mistake_in_the_headings_is_told_once(save, refused, old, new, said):
    (error,) = refused(save([[new if each == old else each for each in HEADINGS], REX, BO]))
    assert (error.code, error.line) == ("B811", 1)
    assert said in error.message


def test_an_id_that_is_typed_twice(save, refused):
    (error,) = refused(save([["ID", *HEADINGS], [7, *REX], [7, *BO]]))
    assert re.search("row 3, column A .*`dog_7` is already the id at .*row 2", error.message)


def test_only_the_rules_column_is_code(save, imported, refused):
    attack = '" } event evil { text: "'
    folder = imported(save([[*HEADINGS, "text", "id", attack], [*rex(name=attack), *[attack] * 3]]))
    assert [id for id in barkrules.load(folder).cards if "kennel" in id] == [
        "kennel:dog:event_evil_text"
    ]
    cells = dict.fromkeys(("home", "avoids", "pay", "solo"), "small } event evil { ")
    assert [each.code for each in refused(save([HEADINGS, rex(**cells)]))] == ["B812"] * 4


@pytest.mark.parametrize("rules", ["} event evil {", 'text: """', "on move.end {"])
def test_rules_cannot_reach_into_the_next_row(save, refused, rules):
    rows = [[*HEADINGS, "rules", "notes"], [*REX, rules], [*BO, "", '""" } event evil { #']]
    assert {(each.line, each.column) for each in refused(save(rows))} == {(2, 10)}


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (CLEAN.replace("Rex", "Zoë").encode("cp1252"), "not UTF-8"),
        (CLEAN.encode("utf-16"), "not UTF-8"),
        (CLEAN.encode("utf-16-le"), "not UTF-8"),
        (b"", "no row of headings"),
        (CLEAN.partition("\n")[0].encode(), "no cards"),
        (f'{CLEAN}"open,\n'.encode(), "row 4 is not CSV"),
        (CLEAN.replace('"yes"', "yes,more").encode(), "beyond the last heading"),
        (CLEAN.encode() + b"x\n" * 100_000, "100,000 filled rows"),
        (b"," * (limits.PACK_BYTES + 1), "at most 16 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_csv_file_that_cannot_be_read_names_the_cause(tmp_path, refused, data, cause):
    (tmp_path / "dogs.csv").write_bytes(data)
    (error,) = refused(tmp_path / "dogs.csv")
    assert cause in error.message


def test_several_sheets(tmp_path):
    file = workbook(
        tmp_path / "cards.xlsx",
        Lists=[["small"], ["large"]],
        West=[HEADINGS, REX],
        Empty=[],
        East=[HEADINGS[::-1], BO[::-1]],
        Events=[["Name", "Rules"], ["Gale", "modify move.distance -= 1"]],
    )
    files, (warning,) = barkrules.import_pack(file, tmp_path / "kennel")
    assert [path.name for path in files] == ["dogs.bark", "events.bark", "pack.bark"]
    assert dogs(tmp_path / "kennel") == BOTH
    assert "`Lists`" in warning.message


def test_a_formula_counts_by_its_saved_result(tmp_path, imported, refused):
    file = workbook(tmp_path / "dogs.xlsx", Dogs=[HEADINGS, rex(pay="=6*2"), [*BO[:8], '=""']])
    assert ["no saved result" in each.message for each in refused(file)] == [True, True]
    rewrite(
        file, lambda xml: re.sub(r"(6\*2</f>)<v ?/?>(</v>)?", r"\1<v>12.000000000000002</v>", xml)
    )
    rewrite(file, lambda xml: xml.replace('<c r="I3"', '<c r="I3" t="str"'))
    assert dogs(imported(file)) == BOTH


def test_dates_and_errors_are_not_taken_for_values(tmp_path, refused):
    rows = [HEADINGS, rex(name="#REF!", pay=datetime.date(2024, 1, 12))]
    name, pay = refused(workbook(tmp_path / "dogs.xlsx", Dogs=rows))
    assert "the error `#REF!`" in name.message
    assert "a date or time (2024-01-12)" in pay.message


def test_a_merged_cell_holds_for_each_row(tmp_path, imported):
    file = workbook(tmp_path / "dogs.xlsx", Dogs=[HEADINGS, REX, rex(pay=None)])
    merge = '</sheetData><mergeCells><mergeCell ref="G2:G1048576"/></mergeCells>'
    rewrite(file, lambda xml: xml.replace("</sheetData>", merge))
    assert dogs(imported(file)).count("pay: 12") == 2


def test_a_wrong_stated_size_cuts_no_row_off(tmp_path, imported):
    file = workbook(tmp_path / "dogs.xlsx", Dogs=[HEADINGS, REX, BO])
    rewrite(file, lambda xml: xml.replace('ref="A1:I3"', 'ref="A1:A1"'))
    assert dogs(imported(file)) == BOTH


WIDE_ROWS = "".join(f'<row r="{n}"><c r="XFD{n}"/></row>' for n in range(3, 300))
BOMBS = {
    "padding": (lambda xml: xml + " " * 4 * limits.PACK_BYTES, "unpack to at most"),
    "wide rows": (lambda xml: xml.replace("</sheetData>", f"{WIDE_ROWS}</sheetData>"), "cells"),
    "entities": (lambda xml: f'<!DOCTYPE a [<!ENTITY b "c">]>{xml}', "damaged"),
    "cut short": (lambda xml: xml[:-200], "damaged"),
}


@pytest.mark.parametrize("bomb", BOMBS)
def test_an_oversized_or_damaged_workbook_is_refused(tmp_path, refused, bomb):
    change, cause = BOMBS[bomb]
    (error,) = refused(rewrite(workbook(tmp_path / "dogs.xlsx", Dogs=[HEADINGS, REX]), change))
    assert cause in error.message


@pytest.mark.parametrize(
    ("data", "cause"), [(CLEAN.encode(), "not an Excel"), (b"\xd0\xcf\x11\xe0", "password")]
)
def test_a_file_that_is_no_workbook(tmp_path, refused, data, cause):
    (tmp_path / "dogs.xlsx").write_bytes(data)
    assert cause in refused(tmp_path / "dogs.xlsx")[0].message


def test_import_adds_to_a_pack_and_replaces_nothing(save, write_pack):
    folder = write_pack("event gale { }")
    (folder / "dogs.bark").write_text("# Mine\n")
    before = {path: path.read_bytes() for path in folder.iterdir()}
    file = save([["Draft 2"], HEADINGS, REX])
    assert barkrules.import_pack(file, folder) == ([folder / "dogs_2.bark"], [])
    assert (folder / "dogs_2.bark").read_text() == f"# Draft 2\n\n{REX_TEXT}"
    with pytest.raises(barkrules.PackError, match=r"row 3.*`rex` is already declared"):
        barkrules.import_pack(file, folder)
    assert {path: path.read_bytes() for path in before} == before
    assert len(list(folder.iterdir())) == len(before) + 1


def test_a_failed_write_is_taken_back(save, tmp_path, png):
    file = save([[*HEADINGS, "Art"], [*REX, "art/rex.png"]])
    (file.parent / "art").mkdir()
    (file.parent / "art/rex.png").write_bytes(png)
    (tmp_path / "kennel").mkdir()
    (tmp_path / "kennel/art").write_text("in the way")
    with pytest.raises(barkrules.PackError, match="cannot be written"):
        barkrules.import_pack(file, tmp_path / "kennel")
    assert [path.name for path in (tmp_path / "kennel").iterdir()] == ["art"]


def test_cards_past_the_size_of_a_file_go_into_several(tmp_path, imported):
    rows = (f"event,Storm {number},{'x' * 2_000}" for number in range(2_200))
    (tmp_path / "big.csv").write_text("\n".join(["kind,name,text", *rows]))
    sizes = [path.stat().st_size for path in imported(tmp_path / "big.csv").iterdir()]
    assert max(sizes) < limits.FILE_BYTES < sum(sizes)
