"""The examples of the reference: one for each hook, function, verb and diagnostic, and all true."""

import re
import shlex
from pathlib import Path

import openpyxl
import pytest
import sample_files
from click.testing import CliRunner
from pack_tables import bundled
from PIL import Image

import barkrules
from barkrules.cli import main
from barkrules.vocabulary.codes import all_codes
from barkrules.vocabulary.hooks import HOOKS
from barkrules.vocabulary.verbs import VERBS
from barkrules.vocabulary.words import FUNCTIONS, SPECIAL_FUNCTIONS
from tests.docs.follower import save

RULE = re.compile(r"(modify|allow|forbid|on|offer|score) ")
LINES = sample_files.lines("hooks") | sample_files.lines("words")
DOGS = "Name,Home,Size,Likes,Speed,Length,Pay\nRex,Yorkville,small,fetch,4,3,9\n"
DOGS += "Bo,Yorkville,large,sniff,3,4,12\n"


def test_each_hook_function_verb_and_diagnostic_has_an_example():
    """A new one needs a line in docs/site_build/samples."""
    declared = {name.rpartition(":")[2] for name in bundled()[0].hooks}
    assert set(sample_files.lines("hooks")) == {*HOOKS, *declared}
    assert set(sample_files.lines("words")) == {*SPECIAL_FUNCTIONS, *FUNCTIONS, *VERBS}
    assert set(sample_files.mistakes()) == set(all_codes())


def test_each_line_uses_its_word():
    for name, (_, text) in LINES.items():
        assert re.search(rf"(?<![\w.]){re.escape(name)}[ (]", f"{text} "), name
        assert "\n" not in text, name


def test_each_line_checks_clean():
    files = {"pack.bark": "pack samples { needs: [five_boroughs] }"}
    for number, (name, (_, text)) in enumerate(LINES.items()):
        files[f"{name}.bark"] = f"event e{number} {{ {text} }}" if RULE.match(text) else text
    assert [str(each) for each in barkrules.check(barkrules.Files(files))] == []


def in_another_encoding(is_wrong):
    if is_wrong:
        path = Path("my_pack/cards.bark")
        path.write_bytes(path.read_text(encoding="utf-8").encode("cp1252"))


def with_a_poster(_):
    Image.new("1", (8000, 8000)).save("my_pack/art/poster.png")


def workbook():
    book = openpyxl.Workbook()
    for row in DOGS.splitlines():
        book.active.append(row.split(","))
    return book


def with_a_to_do_list(is_wrong):
    book = workbook()
    sheet = book.create_sheet("To do")
    sheet.append(["Draw the pictures"])
    sheet.sheet_state = "visible" if is_wrong else "hidden"
    book.save("my_pack/dogs.xlsx")


def with_a_filter(is_wrong):
    book = workbook()
    if is_wrong:
        book.active.auto_filter.ref = "A1:G3"
        book.active.auto_filter.add_filter_column(2, ["small"])
        book.active.row_dimensions[3].hidden = True
    book.save("my_pack/dogs.xlsx")


# What an example's note describes, because text cannot show it.
STAGED = {
    "B003": in_another_encoding,
    "B017": with_a_poster,
    "W802": with_a_to_do_list,
    "W804": with_a_filter,
}


def write_pack(side, beside):
    files = {side.file or "cards.bark": side.text} if side.text else {}
    if not side.file.startswith("pack.") and not side.text.startswith("pack "):
        sheets = f'sheets: ["{side.file}"]' if side.file.endswith(".csv") else ""
        files["pack.bark"] = f"pack my_pack {{ {sheets} }}"
    if '"dogs.csv"' in side.text:
        files["dogs.csv"] = DOGS
    Path("my_pack/art").mkdir(parents=True)
    Image.new("RGB", (4, 4)).save("my_pack/art/rex.png")
    for path, text in (files | beside).items():
        save(f"my_pack/{path}", sample_files.in_full(text))


def codes_of(side):
    if side.file.endswith(".py"):
        names = {"barkrules": barkrules}
        exec(side.text, names)
        return [each.code for each in names["mistakes"]], names["mistakes"]
    done = CliRunner().invoke(main, shlex.split(side.command or "barkrules check my_pack")[1:])
    found = re.findall(r"(?:error|warning) ([BW]\d{3})", done.output)
    assert found or done.exit_code == 0, done.output
    return found, done.output


@pytest.mark.parametrize("is_wrong", [True, False], ids=["wrong", "mended"])
@pytest.mark.parametrize("code", sample_files.mistakes())
def test_only_the_wrong_example_gives_its_code(code, is_wrong, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    wrong, mended, beside = sample_files.mistakes()[code]
    side = wrong if is_wrong else mended
    write_pack(side, beside)
    if code in STAGED:
        STAGED[code](is_wrong)
    found, output = codes_of(side)
    if not is_wrong:
        assert not found, output
    elif code == "B112":
        assert code in found
    else:
        assert set(found) == {code}, output
