from pathlib import Path

import pytest

DOGS = "Name,Home,Size,Likes,Speed,Length,Breed\nRex,Yorkville,Small,Fetch,4,3,Pug\n"


@pytest.mark.parametrize("file", ["out.json", "out.csv", "OUT.XLSX"])
def test_there_and_back(run, pack, file):
    assert (
        run("export", pack("event gale { modify move.distance -= 1 }"), "--to", file).exit_code == 0
    )
    result = run("import", file, "--to", "back")
    assert result.exit_code == 0
    assert str(Path("back", "events.bark")) in result.stdout
    assert run("check", "back").exit_code == 0
    assert run("import", file, "--to", "back").exit_code == 1
    assert run("export", "back", "--to", file).exit_code == 1
    assert run("export", "back", "--to", file, "--force").exit_code == 0


def test_a_warning_does_not_stop_an_import(run):
    Path("dogs.csv").write_text(DOGS)
    result = run("import", "dogs.csv", "--to", "kennel")
    assert result.exit_code == 0
    assert "warning W801: row 1, column G (Breed)" in result.stderr


def test_a_mistake_is_told_by_its_cell_and_without_escape_codes(run):
    Path("dogs.csv").write_text(DOGS.replace("4", "\x1b[2J"))
    result = run("import", "dogs.csv", "--to", "kennel")
    assert result.exit_code == 1
    assert "row 2, column E (Speed): `\\x1b[2J` is not a whole number" in result.stderr


@pytest.mark.parametrize(
    "call", [("export", "base", "--to", "base.pdf"), ("import", "dogs.ods", "--to", "kennel")]
)
def test_another_type_of_file_is_a_wrong_call(run, call):
    result = run(*call)
    assert result.exit_code == 2
    assert ".xlsx" in result.stderr
