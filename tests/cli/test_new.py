import os
import subprocess
import sys
from email import message_from_string
from pathlib import Path

import pytest

import barkrules
from barkrules.packs.locate import PackFinder
from barkrules.tools.scaffold import WORKFLOW, pack_id


def test_a_new_pack_passes_its_own_workflow(run, monkeypatch):
    assert run("new", "packs/Snow Day").exit_code == 0
    monkeypatch.chdir("packs/Snow Day")
    workflow = Path(".github/workflows/cards.yml").read_text()
    calls = [step.partition("\n")[0].split() for step in workflow.split("- run: barkrules ")[1:]]
    assert [call[0] for call in calls] == ["check", "fmt", "test"]
    for call in calls:
        result = run(*call)
        assert result.exit_code == 0, result.output


@pytest.mark.parametrize(
    ("name", "id_"),
    [
        ("Snow Day", "snow_day"),
        ("Zoë's dogs!", "zoes_dogs"),
        ("101-dalmatians", "my_101_dalmatians"),
        ("犬", "my_pack"),
        ("base", "my_base"),
        ("None", "my_none"),
        ("x" * 200, "x" * 40),
        ("pack", "pack"),
        ("if", "if"),
        ("dog", "dog"),
    ],
)
def test_any_folder_name_gives_a_valid_id(run, name, id_):
    assert pack_id(name) == id_
    run("new", name)
    assert run("check", "--strict", f"./{name}").exit_code == 0


def test_the_current_folder_keeps_its_other_files(run):
    Path("README.md").write_text("mine")
    assert run("new", ".").exit_code == 0
    assert Path("README.md").read_text() == "mine"


@pytest.mark.parametrize("there", ["pyproject.toml", "tests.bark", "old.bark", ".github"])
def test_nothing_is_written_when_a_file_is_in_the_way(run, there):
    Path(there).write_text("mine")
    result = run("new", ".")
    assert result.exit_code == 2
    assert there in result.stderr
    assert {path.name: path.read_text() for path in Path().iterdir()} == {there: "mine"}


def test_once_installed_it_is_found_by_name(run, tmp_path):
    run("new", "Snow Day")
    Path("Snow Day/more").mkdir()
    Path("Snow Day/more/EVENTS.BARK").write_text("event gust { modify move.distance -= 1 }")
    # Dependencies are not switched off: with no index, any would fail the install.
    install = ["install", "--no-index", "--no-build-isolation", "--target", "site", "./Snow Day"]
    subprocess.run([sys.executable, "-m", "pip", *install], check=True, capture_output=True)
    program = "import barkrules; print(*barkrules.load('snow_day').cards)"
    environment = {**os.environ, "PYTHONPATH": str(tmp_path / "site")}
    cards = subprocess.check_output([sys.executable, "-c", program], env=environment, text=True)
    assert {"snow_day:dog:crouton", "snow_day:event:gust"} <= set(cards.split())


def test_no_sample_has_the_name_of_a_bundled_card(run):
    run("new", "mine")
    cards = barkrules.load(*PackFinder().bundled, "mine").cards.values()
    own = {card.name for card in cards if card.id.startswith("mine:")}
    assert len(own) == 3
    assert not own & {card.name for card in cards if not card.id.startswith("mine:")}


@pytest.mark.parametrize(
    ("urls", "source"),
    [
        (
            "Project-URL: Source, https://example.org/me/barkrules/tree/1f2e\n",
            "git+https://example.org/me/barkrules@1f2e",
        ),
        ("", ""),
    ],
)
def test_the_workflow_needs_nothing_that_a_fork_lacks(run, monkeypatch, urls, source):
    monkeypatch.setattr("importlib.metadata.metadata", lambda _: message_from_string(urls))
    said = run("new", ".").stdout
    workflow = Path(WORKFLOW).read_text()
    assert f'BARKRULES_URL: "{source}"' in workflow
    assert "${{" not in workflow
    assert ("fill in BARKRULES_URL" in said) == (not source)


def passes_its_workflow(run, folder):
    for command in ("check", "--strict"), ("fmt", "--check"), ("test",):
        result = run(*command, folder)
        assert result.exit_code == 0, result.output
    return True


def test_a_pack_with_a_sheet_lives_through_a_change_of_a_cell(run):
    assert "Edit dogs.csv" in run("new", "--sheet", "mine").output
    sheet = Path("mine/dogs.csv")
    for name, pay in ("Crouton", 12), ("Waffle", 17):
        sheet.write_bytes(sheet.read_bytes().replace(b"Crouton", name.encode()))
        sheet.write_bytes(sheet.read_bytes().replace(b",12,", b",%d," % pay))
        assert passes_its_workflow(run, "mine")
        assert barkrules.play_pack("mine", games=1).unseen == ()
        assert run("render", "mine", "--to", "pictures").exit_code == 0
        assert f"${pay}" in Path(f"pictures/cards/dog-{name.lower()}.svg").read_text("utf-8")


ROWS = "Name,Home,Size,Likes,Speed,Length,Pay\nRex,Yorkville,S,Fetch,4,3,9"


@pytest.mark.parametrize("order", [1, -1])
def test_new_and_import_work_in_either_order(run, order):
    Path("dogs.csv").write_text(ROWS)
    for command in [("new", "mine"), ("import", "dogs.csv", "--to", "mine")][::order]:
        assert run(*command).exit_code == 0
    assert passes_its_workflow(run, "mine")
    assert "mine:dog:rex" in barkrules.load("mine").cards
    assert run("new", "mine").exit_code == 2


def test_a_designers_own_sheet_is_listed(run):
    Path("mine").mkdir()
    Path("mine/My Dogs.csv").write_text(ROWS)
    assert run("new", "--sheet", "mine").exit_code == 0
    assert passes_its_workflow(run, "mine")
    assert [id for id in barkrules.load("mine").dogs if "mine" in id] == ["mine:dog:rex"]


def test_the_hook_checks_the_pack_of_a_changed_sheet(run):
    run("new", "--sheet", "mine")
    Path(".git").mkdir()
    for path in "mine/dogs.csv", "other.csv":
        Path(path).write_text(ROWS.replace("Fetch", "Fish"))
    assert run("check", "--files", "other.csv").exit_code == 0
    assert "row 2, column D (Likes)" in run("check", "--files", "mine/dogs.csv").output
