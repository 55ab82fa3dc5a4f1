import pickle
import subprocess
import sys
from pathlib import Path

import pytest

import barkrules
from barkrules import Files
from barkrules.vocabulary import limits

DOG = 'dog rex "Rex" { home: yorkville, likes: fetch, size: small, speed: 2, length: 3, pay: 9 }\n'
TEST = 'test "sums" {\n  expect 1 + 1 == 2\n}\n'
MINE = {"pack.bark": "pack mine { }", "dogs.bark": DOG.encode(), "tests/a.bark": TEST}


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def on_disk(files, folder="mine"):
    for name, content in files.items():
        path = Path(folder, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def test_it_is_the_pack_that_a_folder_would_be():
    files = MINE | {".old/pack.bark": "{", "package.json": "{}", "README.md": "# Mine"}
    rules = barkrules.load(Files(files))
    assert rules.packs["mine"] == barkrules.load(on_disk(files)).packs["mine"]
    assert rules.is_current()
    assert pickle.loads(pickle.dumps(rules)).is_current()


def test_every_tool_takes_it():
    pack = Files(MINE)
    assert barkrules.check(pack, pack) == []
    assert [result.passed for result in barkrules.run_tests(pack).results] == [True]
    assert barkrules.play_pack(pack, games=1).faults == ()
    assert list(barkrules.render_pack(pack, "pictures").cards) == ["mine:dog:rex"]
    barkrules.export_pack(pack, "mine.json")
    again = Files({"mine.json": Path("mine.json").read_text("utf-8")})
    assert barkrules.load(again).packs["mine"] == barkrules.load(pack).packs["mine"]


def test_a_fault_can_be_reproduced_without_the_program_that_met_it():
    text = "pack mine { }\nrule broken { on round.start { let x = 1 / (round - round) } }"
    (fault,) = barkrules.play_pack(Files({"pack.bark": text}), games=1).faults
    with pytest.raises(barkrules.RuleFault):
        exec(fault.reproduction)


@pytest.mark.parametrize(
    ("content", "code"),
    [("\ndog {", "B101"), (b"\n\xff", "B003"), ("\n\ud800", "B003")],
)
def test_diagnostics_name_its_files(content, code):
    files = {"pack.bark": "pack mine { }", "more\\dogs.bark": content}
    found = barkrules.check(Files(files))[0]
    assert (found.path, found.line, found.code) == ("more/dogs.bark", 2, code)
    assert barkrules.check(Files(files, name="mine"))[0].path == "mine/more/dogs.bark"


def test_two_packs_with_the_same_file_names_are_told_apart():
    packs = (Files({"pack.bark": f"pack {id} {{ colour: 1 }}"}) for id in "ab")
    assert [each.path for each in barkrules.check(*packs)] == [
        "pack 1/pack.bark",
        "pack 2/pack.bark",
    ]


def test_it_has_the_limits_of_a_folder():
    many = {f"{number}.bark": "" for number in range(limits.PACK_FILES + 1)}
    large = {"pack.bark": " " * (limits.FILE_BYTES + 1)}
    heavy = dict.fromkeys((f"{number}.bark" for number in range(5)), " " * limits.FILE_BYTES)
    for files in many, large, heavy:
        assert [each.code for each in barkrules.check(Files(files))] == ["B004"]
    assert [each.code for each in barkrules.check(Files({}))] == ["B006"]


@pytest.mark.parametrize(
    "files",
    [
        "pack.bark",
        {1: ""},
        {"../pack.bark": ""},
        {"/pack.bark": ""},
        {"C:\\pack.bark": ""},
        {"pack.bark": None},
        {"pack.bark": "", "./pack.bark": ""},
    ],
)
def test_what_is_no_pack_is_refused(files):
    with pytest.raises(barkrules.SetupError):
        Files(files)


def test_a_folder_with_a_bundled_name_is_never_passed_over_in_silence():
    on_disk({"pack.bark": "pack double_dogs { broken"}, "double_dogs")
    assert [each.code for each in barkrules.check("double_dogs")] == ["W001"]
    with pytest.warns(UserWarning, match=r"\./double_dogs"):
        barkrules.load("double_dogs")
    command = [sys.executable, "-m", "barkrules", "export", "double_dogs", "--to", "a.json"]
    said = subprocess.run(command, capture_output=True, text=True, check=False).stderr
    assert "pack.bark:1:" in said
    Path("double_dogs/pack.bark").unlink()
    assert barkrules.check("double_dogs") == []
