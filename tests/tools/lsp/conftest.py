import pytest

from barkrules.packs.files import FileMemory
from barkrules.tools.lsp.analysis import analyse

PACK = """pack mine { }
kind toy { squeak: int = 1 }
enum mood { calm, wild }
var temper: mood per walker = calm { text: "How the day is going." }
moment toy.found(toy: toy) { text: "A toy turns up." }
toy ball "Red Ball" { text: "It bounces." }
def bonus(amount: int) = amount * 2
def cheer(feeling: mood) { walker.temper = feeling }
"""


@pytest.fixture(scope="session")
def with_cursor(tmp_path_factory):
    """`with_cursor(text)` checks a pack that ends in the text, where `|` marks the cursor.

    It gives the catalogue, the pack's id, the file's path and lines, and the line and column.
    """
    path, memory = tmp_path_factory.mktemp("editor").resolve() / "mine.bark", FileMemory()

    def check(marked):
        before, after = (PACK + marked).split("|")
        analysis = analyse(path, {str(path): before + after}, memory)
        line, column = before.count("\n") + 1, len(before.rpartition("\n")[2]) + 1
        lines = (before + after).split("\n")
        return analysis.catalogue, analysis.pack, str(path), lines, line, column

    return check
