"""What LibreOffice has opened and saved is the same pack. Skipped where it is not installed."""

import shutil
import subprocess

import openpyxl
import pytest
from openpyxl.comments import Comment

import barkrules
from barkrules.syntax.printer import quote

pytestmark = pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")

TEXTS = [
    *("=1+1", "'=quoted", "-dog", "007", "'007", "3E+00", "1/2", "2024-01-05", "May 5", "12%"),
    *("TRUE", "#N/A", "$5", "(5)", "1,000", "3:30 PM", "two\nlines", 'say "hi"', "Zoë 犬 🐕"),
    *("bell\x07", "a_x000D_b"),
]
RULES = (
    "dog duo { home: yorkville, speed: 3, length: 4, pay: 20\n pet a { size: small, likes: sniff }"
)


def saved_again(*files, to, options=()):
    profile = f"-env:UserInstallation={(to / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", *options, "--convert-to", "xlsx", "--outdir", to]
    subprocess.run([*command, *files], check=True, capture_output=True, timeout=120)
    return [to / f"{file.stem}.xlsx" for file in files]


def designers_workbook(path):
    book = openpyxl.Workbook()
    sheet = book.active
    sheet.append(["Name", "Home", "Size", "Likes", "Speed", "Length", "Pay", "Solo", "Text"])
    for row, name in enumerate(["Rex", None, "Old", "Bo"], 2):
        cells = [name, "Yorkville", "Small", "Fetch", 4, 3, f"=E{row}*F{row}", True, name]
        sheet.append(cells if name else [*[None] * 8, "sits"])
    for row in range(6, 30):
        sheet[f"G{row}"] = f"=E{row}/F{row}" if row % 2 else f"=E{row}*F{row}"
    sheet.merge_cells("A2:A3")
    sheet.row_dimensions[4].hidden = True
    sheet["G5"].comment = Comment("too high?", "")
    book.copy_worksheet(sheet).sheet_state = "hidden"
    book.save(path)
    return path


def test_workbooks(write_pack, tmp_path, imported, meaning):
    events = (f"event e{at} {{ text: {quote(text)} }}" for at, text in enumerate(TEXTS))
    pack = write_pack("\n".join((*events, RULES + "\n score 1 # why\n}")))
    (exported,) = barkrules.export_pack(pack, tmp_path / "exported.xlsx")
    (guarded,) = barkrules.export_pack(pack, tmp_path / "guarded.csv")
    own = designers_workbook(tmp_path / "own.xlsx")
    exported, own = saved_again(exported, own, to=tmp_path / "out")
    # Commas, double quotes, UTF-8, from line 1, in English, and with dates and the like detected.
    as_csv = ["--infilter=CSV:44,34,76,1,,1033,false,true"]
    (guarded,) = saved_again(guarded, to=tmp_path / "out", options=as_csv)
    assert meaning(imported(exported)) == meaning(imported(guarded)) == meaning(pack)

    files, warnings = barkrules.import_pack(own, tmp_path / "kennel")
    dogs = [dog for id, dog in barkrules.load(files[0].parent).dogs.items() if "kennel" in id]
    assert sorted((dog.name, dog.pay, dog.text) for dog in dogs) == [
        ("Bo", 12, "Bo"),
        ("Rex", 12, "Rex\nsits"),
    ]
    assert [each.code for each in warnings] == ["W803"] * 3
    assert "# Pay: too high?" in files[0].read_text()
