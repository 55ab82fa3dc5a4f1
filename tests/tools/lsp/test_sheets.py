"""The editor reads the sheets that a pack lists."""

from barkrules.packs.files import FileMemory
from barkrules.tools.lsp.analysis import analyse

ROWS = "Name,Home,Size,Likes,Speed,Length,Pay\nRex,Yorkville,S,Fetch,4,3,9"


def test_card_text_sees_the_rows_as_they_are_now(tmp_path):
    (tmp_path / "dogs.csv").write_text(ROWS)
    (tmp_path / "pack.bark").write_text("pack mine { }")
    typed = 'pack mine { sheets: ["dogs.csv"] }\ntest "t" { expect rex.speed == 4 }'
    unsaved, memory = {str(tmp_path / "pack.bark"): typed}, FileMemory()
    assert analyse(tmp_path, unsaved, memory).diagnostics == []
    (tmp_path / "dogs.csv").write_text(ROWS.replace(",4,", ",fast,"))
    (found,) = analyse(tmp_path, unsaved, memory).diagnostics
    assert (found.path, found.line, found.column) == (str(tmp_path / "dogs.csv"), 2, 5)
