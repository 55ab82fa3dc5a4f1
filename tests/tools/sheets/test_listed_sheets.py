"""Sheets that a pack lists in its header, as designers keep them."""

import io
import pickle
import random
import zipfile

import openpyxl
import pytest
from openpyxl.comments import Comment
from openpyxl.drawing.image import Image
from openpyxl.xml.constants import SHARED_STRINGS

import barkrules
from barkrules import Files

HEADINGS = ["Name", "Home", "Size", "Likes", "Speed", "Length", "Pay"]
REST = ["Yorkville", "Small", "Fetch", 4, 3, 12]
REX, BO = ["Rex", *REST], ["Bo", *REST]
REX_TEXT = "dog rex { home: yorkville, size: small, likes: fetch, speed: 4, length: 3, pay: 12 }"


def book_of(*rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    return book


def saved(book):
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def lines(*rows, separator=","):
    return "\n".join(separator.join(map(str, row)) for row in rows)


def pack(content, name=None, more=None):
    if isinstance(content, openpyxl.Workbook):
        content = saved(content)
    name = name or ("dogs.xlsx" if isinstance(content, bytes) else "dogs.csv")
    header = f'pack mine {{ sheets: ["{name}"] }}'
    return Files({"pack.bark": header, name: content, **(more or {})})


def cards(files):
    own = (card for card in barkrules.load(files).cards.values() if card.id.startswith("mine:"))
    return {card.id.rpartition(":")[2]: card for card in own}


def said(files):
    return [(each.code, each.message) for each in barkrules.check(files)]


def on_disk(files, folder):
    for name, content in files.items():
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def test_it_is_the_same_pack_as_card_text():
    text = barkrules.load(Files({"pack.bark": f"pack mine {{ }}\n{REX_TEXT}"})).packs["mine"]
    for content in book_of(HEADINGS, REX), lines(HEADINGS, REX):
        assert barkrules.load(pack(content)).packs["mine"] == text


def test_a_json_header_can_list_sheets():
    header = '{"barkrules_pack": 1, "pack": {"id": "mine", "sheets": ["dogs.csv"]}}'
    assert list(cards(Files({"pack.json": header, "dogs.csv": lines(HEADINGS, REX)}))) == ["rex"]


def test_sheets_and_card_files_use_each_others_names():
    text = """
    kind toy "Chew Toy" { owner: dog, sound: text }
    activity nap "Long Nap" { }
    test "it is there" { expect ball.owner == rex }
    """
    book = book_of(HEADINGS, ["Rex", "Yorkville", "S", "Long Nap", 4, 3, 12])
    toys = book.create_sheet("Toys")
    toys.append(["Name", "Owner", "Sound"])
    toys.append(["Ball", "Rex", "squeak"])
    assert [
        each.passed for each in barkrules.run_tests(pack(book, more={"a.bark": text})).results
    ] == [True]
    other = {"pack.bark": 'pack other { needs: [mine], sheets: ["t.csv"] }'}
    other["t.csv"] = "Kind,Name,Owner,Sound\ntoy,Rope,REX,none"
    assert (
        "other:mine.toy:rope"
        in barkrules.load(Files(other), pack(book, more={"a.bark": text})).cards
    )


def test_a_file_may_be_called_after_the_kind_of_its_cards():
    assert cards(pack("Name,Text\nGale,Windy.", "events.csv"))["gale"].kind == "event"


def test_errors_name_the_cell_in_each_sheet():
    book = book_of(HEADINGS, ["Rex", "Yorkvile", *REST[1:]])
    events = book.create_sheet("Events")
    events.append(["Name", "Rules"])
    events.append(["Gale", "modify move.distanse += 1"])
    found = barkrules.check(pack(book))
    assert [(each.path, each.line, each.column, each.end_column) for each in found] == [
        ("dogs.xlsx", 2, 2, 3)
    ] * 2
    assert [each.message.partition(":")[0] for each in found] == [
        "sheet `Events`, row 2, column B (Rules)",
        "sheet `Sheet`, row 2, column B (Home)",
    ]


@pytest.mark.parametrize(
    ("listed", "code"),
    [
        ('["gone.csv"]', "B002"),
        ('["../dogs.csv"]', "B005"),
        ('["dogs.ods"]', "B810"),
        ('["dogs.csv", "./dogs.csv"]', "B012"),
        ("[dogs]", "B012"),
    ],
)
def test_a_mistake_in_the_list_is_told_there(listed, code):
    files = {"pack.bark": f"pack mine {{ sheets: {listed} }}", "dogs.csv": lines(HEADINGS, REX)}
    assert [(each.code, each.path) for each in barkrules.check(Files(files))] == [
        (code, "pack.bark")
    ]


def test_a_sheet_that_is_not_listed_is_not_read():
    assert said(Files({"pack.bark": "pack mine { }", "dogs.csv": "Name,Home\nRex,Nowhere"})) == []


def test_a_ruleset_keeps_its_sheet_and_notices_a_change(tmp_path):
    rules = barkrules.load(on_disk(pack(lines(HEADINGS, REX)), tmp_path))
    assert rules.is_current()
    (tmp_path / "dogs.csv").write_text(lines(HEADINGS, REX, BO))
    assert not rules.is_current()
    assert "mine:dog:bo" not in pickle.loads(pickle.dumps(rules)).cards
    assert "mine:dog:rex" in pickle.loads(pickle.dumps(rules)).cards


def test_two_packs_that_differ_only_in_a_sheet_are_two():
    found = barkrules.check(pack(lines(HEADINGS, REX)), pack(lines(HEADINGS, BO)))
    assert [each.code for each in found] == ["B015"]


def test_export_takes_the_rows_along_and_spares_the_sheet(tmp_path, imported, meaning):
    (folder := tmp_path / "mine").mkdir()
    on_disk(pack(lines([*HEADINGS, "Notes"], [*REX, "cheap?"])), folder)
    barkrules.export_pack(folder, tmp_path / "all.json")
    assert meaning(tmp_path / "all.json") == meaning(folder)
    assert "# cheap?" in (imported(tmp_path / "all.json") / "dogs.bark").read_text()
    with pytest.raises(barkrules.PackError, match="own sheets"):
        barkrules.export_pack(folder, folder / "dogs.csv", overwrite=True)
    with pytest.raises(barkrules.PackError, match="already part"):
        barkrules.import_pack(folder / "dogs.csv", folder)


def test_hidden_sheets_and_rows_are_left_out_and_told():
    book = book_of(HEADINGS, REX, ["Old", "Nowhere"])
    book.active.row_dimensions[3].hidden = True
    draft = book.create_sheet("Draft")
    draft.append(HEADINGS)
    draft.append(BO)
    draft.sheet_state = "hidden"
    assert list(cards(pack(book))) == ["rex"]
    assert said(pack(book)) == [
        ("W803", "the sheet `Draft` is hidden, so it is left out"),
        ("W803", "sheet `Sheet`, row 3: this row, hidden, is left out: `Old`"),
    ]


def test_a_filter_that_was_left_on_is_told_wherever_the_pack_loads():
    book = book_of(HEADINGS, REX, BO)
    book.active.auto_filter.ref = "A1:G3"
    book.active.auto_filter.add_filter_column(0, ["Rex"])
    book.active.row_dimensions[3].hidden = True
    with pytest.warns(UserWarning, match="`Bo`; clear the filter"):
        assert list(cards(pack(book))) == ["rex"]


def test_a_count_of_zero_leaves_a_card_out_with_its_pets():
    text = lines(
        ["Count", "Kind", "Id", *HEADINGS],
        [2, "dog", "", *REX],
        ["0.0", "dog", "", "Duo", "Nowhere"],
        ["", "pet", "", "Ink", "", "S", "Fetch"],
        ["", "pet", "duo/quill", "Quill", "", "S", "Fetch"],
    )
    assert [pet.name for pet in cards(pack(text))["rex"].pets] == ["Rex"]
    assert said(pack(text)) == [
        ("W803", "row 3: 2 rows from here to row 4, with a count of 0, are left out: `Duo`, `Ink`")
    ]


@pytest.mark.parametrize(
    "filler",
    [
        ["", "", "", "", "", "", "=E3*F3"],
        ["=Other!A3", "=Other!B3", "", "", "", "", "=E3*F3"],
        ["", "#N/A", "", "", "", "", 0],
        ["-", "", "", "", "", "", "=E3*F3"],
        [0, 0, 0, 0, 0, 0, 2],
    ],
)
def test_formulas_filled_down_past_the_last_card(filler):
    rows = HEADINGS, REX, filler, filler, ["Total", "", "", "", "", "", 12]
    is_csv = not any(str(cell).startswith("=") for cell in filler)
    for content in (book_of(*rows), lines(*rows))[: 1 + is_csv]:
        assert list(cards(pack(content))) == ["rex"]
        ((code, message),) = said(pack(content))
        assert code == "W803"
        assert "row 3: 2 rows from here to row 4" in message


def test_a_broken_name_among_the_cards_is_still_an_error():
    assert [code for code, _ in said(pack(book_of(HEADINGS, ["#REF!", *REST], REX)))] == ["B812"]


def test_ids_do_not_depend_on_the_order_of_rows():
    names = [
        "Шарик 2",
        "Бобик 2",
        "小白A",
        "小黑A",
        "Rex",
        "REX",
        "Rex!",
        "Rex 2",
        "Bo",
        "Bo",
        "🐕",
    ]
    rows = [[name, *REST[:-1], pay] for pay, name in enumerate(names)]

    def ids(rows):
        return {card.pay: id for id, card in cards(pack(lines(HEADINGS, *rows))).items()}

    first = ids(rows)
    assert (len(first), first[4], first[7]) == (len(names), "rex", "rex_2")
    assert ids(rows[1:2]) == {1: first[1]}
    for seed in range(3):
        assert ids(random.Random(seed).sample(rows, len(rows))) == first


def test_a_card_merged_over_two_rows_is_one_card():
    book = book_of([*HEADINGS, "Text"], [*REX, "Sits."], [*[None] * 7, "Stays."], BO)
    for column in "ABG":
        book.active.merge_cells(f"{column}2:{column}3")
    found = cards(pack(book))
    assert (sorted(found), found["rex"].text) == (["bo", "rex"], "Sits.\nStays.")
    book.active["E3"] = 5
    assert "column E (Speed): `4 5` is not a whole number" in said(pack(book))[0][1]


def test_numbers_with_an_exponent():
    text = lines(HEADINGS, ["Rex", *REST[:3], "4E+00", "30e-1", "1.20E+01"])
    rex = cards(pack(text))["rex"]
    assert (rex.speed, rex.length, rex.pay) == (4, 3, 12)
    for wrong in "1.25E+01", "9E+99":
        assert [code for code, _ in said(pack(text.replace("1.20E+01", wrong)))] == ["B812"]


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        (['"Sit!" he says', "Stay"], ['"Sit!" he says', "Stay"]),
        (['"Sit!"', "Stay"], ['"Sit!"', "Stay"]),
        (['"Sit', 'Jumps 12"'], ['"Sit', 'Jumps 12"']),
        (['"""Sit!"" he says"', '"Two\nlines"'], ['"Sit!" he says', "Two\nlines"]),
    ],
)
def test_quotation_marks_between_tabs(written, meant):
    rows = [*HEADINGS, "Text"], [*REX, written[0]], [*BO, written[1]]
    found = cards(pack(lines(*rows, separator="\t"), "dogs.tsv"))
    assert [found["rex"].text, found["bo"].text] == meant


def test_a_workbooks_escapes_are_read_once():
    book = book_of([*HEADINGS, "Text"], [*REX, "mark"])
    table = (
        '<sst xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"><si>'
        "<r><t>a_x000D__x000A_b _xD83D__xDC15_</t></r><r><t> _x005F_x0041_</t></r>"
        "<rPh><t>furigana</t></rPh></si></sst>"
    )
    listed = (
        f'<Override PartName="/xl/strings.xml" ContentType="{SHARED_STRINGS}"/></Types>'.encode()
    )
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(saved(book))) as old, zipfile.ZipFile(file, "w") as new:
        for name in old.namelist():
            xml = old.read(name).replace(b'"inlineStr"><is><t>mark</t></is>', b'"s"><v>0</v>')
            new.writestr(name, xml.replace(b"</Types>", listed))
        new.writestr("xl/strings.xml", table)
    assert cards(pack(file.getvalue()))["rex"].text == "a\nb 🐕 _x0041_"


def test_notes_and_what_cells_show_are_kept(tmp_path, imported):
    book = book_of([*HEADINGS, "Notes"], [7, *REST, 0.25])
    sheet = book.active
    sheet["A2"].number_format, sheet["H2"].number_format = "000", "0%"
    sheet["G2"].comment = Comment("too high?", "")
    sheet["G1"].comment = Comment("in dollars", "")
    sheet["B9"].comment = Comment("more to come", "")
    book.save(tmp_path / "dogs.xlsx")
    folder = imported(tmp_path / "dogs.xlsx")
    assert (
        (folder / "dogs.bark").read_text().startswith('# 25%\n# Pay: too high?\ndog dog_007 "007"')
    )
    assert (
        (folder / "pack.bark").read_text().startswith("# Pay: in dollars\n# Home: more to come\n")
    )


def test_the_address_of_a_link_is_kept(tmp_path, imported):
    book = book_of([*HEADINGS, "Notes"], ["Rex", *REST, "https://example.org/b"])
    book.active["A2"].hyperlink = "https://example.org/a"
    book.active["H2"].hyperlink = "https://example.org/b"
    book.save(tmp_path / "dogs.xlsx")
    text = (imported(tmp_path / "dogs.xlsx") / "dogs.bark").read_text()
    assert text.startswith("# https://example.org/b\n# Name: https://example.org/a\ndog rex")


def test_an_art_cell_is_a_picture_or_a_comment(png):
    rows = [*HEADINGS, "Art"], [*REX, "art\\rex.png"], [*BO, "see https://example.com/bo.png"]
    found = cards(pack(lines(*rows), more={"art/rex.png": png}))
    assert (found["rex"].art, found["bo"].art) == ("art/rex.png", None)
    ((code, message),) = said(pack(lines(*rows)))
    assert (code, message.partition(":")[0]) == ("B016", "row 2, column H (Art)")


def test_a_packs_own_field_called_art():
    own = {"a.bark": 'extend kind dog { art: text = "" }\ntest "t" { expect rex.art == "Sam" }'}
    files = pack(lines([*HEADINGS, "Art"], [*REX, "Sam"]), more=own)
    assert [each.passed for each in barkrules.run_tests(files).results] == [True]


def test_import_keeps_the_name_of_a_picture_that_is_not_drawn_yet(tmp_path):
    (tmp_path / "dogs.csv").write_text(lines([*HEADINGS, "Art"], [*REX, "rex.png"], [*BO, "todo"]))
    _, (warning,) = barkrules.import_pack(tmp_path / "dogs.csv", tmp_path / "mine")
    assert "row 2, column H (Art): no such picture" in warning.message
    text = (tmp_path / "mine/dogs.bark").read_text()
    assert ("# Art: rex.png\n" in text, "# Art: todo\n" in text) == (True, True)
    assert barkrules.check(tmp_path / "mine") == []


def test_a_picture_that_lies_on_the_sheet_is_told(png):
    book = book_of(HEADINGS, REX)
    book.active.add_image(Image(io.BytesIO(png)), "H2")
    ((code, message),) = said(pack(book))
    assert (code, "pictures that lie on this sheet" in message) == ("W803", True)
