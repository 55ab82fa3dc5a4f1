from pathlib import Path

UNTIDY = "event gust {\nmodify move.distance-=2\n}"
TIDY = "event gust {\n  modify move.distance -= 2\n}\n"


def test_check_writes_nothing_and_fmt_mends(run, pack):
    cards = Path(pack(UNTIDY), "cards.bark")
    result = run("fmt", "--check", "mine")
    assert (result.exit_code, result.stdout) == (1, f"Would format {cards}\n")
    assert cards.read_text() == UNTIDY
    result = run("fmt", "mine")
    assert (result.exit_code, result.stdout) == (0, f"Formatted {cards}\n")
    assert cards.read_text() == TIDY
    assert run("fmt", "--check", "mine").exit_code == 0


def test_a_file_that_does_not_parse_is_reported(run, pack):
    result = run("fmt", pack("event gust {"))
    assert result.exit_code == 1
    assert "cards.bark:1:12: error" in result.stdout


def test_a_folder_without_cards_fails(run):
    assert run("fmt", "--check", ".").exit_code == 1
