import pytest
from rich.cells import cell_len

import barkrules
from barkrules.tools.excerpts import Excerpts, safe


def explained(tmp_path, text):
    file = tmp_path / "mine.bark"
    file.write_bytes(text.encode())
    (diagnostic,) = barkrules.check(file)
    return Excerpts().explain(diagnostic).split("\n")


@pytest.mark.parametrize(
    "name", ["plain", "\ta\tb", "犬の散歩", "Zoe\u0308", "🐕🐕", "\x1b[31m", "a\u2028b", "x" * 200]
)
@pytest.mark.parametrize("start", ["\ufeff", "\n", "\r\n\r"])
def test_the_caret_stands_under_the_mistake(tmp_path, name, start):
    text = f'{start}pack mine {{}}\nevent gust "{name}" {{\tmodify move.distanse -= 2 }}'
    _, line, caret = explained(tmp_path, text)
    assert caret.index("^") == cell_len(line[: line.index("move.distanse")])
    assert caret.count("^") == len("move.distanse")
    assert line.isprintable()
    assert len(line) < 140


def test_a_finding_about_a_whole_file_quotes_nothing(tmp_path):
    assert len(explained(tmp_path, "event gust {}")) == 1


def test_safe_text_keeps_what_people_type_and_spells_out_the_rest():
    assert safe("<b>Zoë</b> & [red]犬") == "<b>Zoë</b> & [red]犬"
    assert safe("a\x1b[2J\r\n\x9b\u202e\udce9") == r"a\x1b[2J\r\n\x9b\u202e\udce9"
