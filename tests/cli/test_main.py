import os
import subprocess
import sys

import pytest

from barkrules import SaveError, SetupError
from barkrules.cli import COMMANDS
from barkrules.extras import needs_extra

SLIP = 'event gust "犬 Zoë" { modify move.distanse -= 2 }\n'


def test_help_lists_every_command(run):
    listed = run("--help").stdout.partition("Commands:")[2]
    assert [line.split()[0] for line in listed.strip().splitlines()] == list(COMMANDS)


def test_a_misspelt_command_is_a_wrong_call(run):
    result = run("chek")
    assert result.exit_code == 2
    assert "Did you mean `check`?" in result.stderr


@pytest.mark.parametrize("call", [["check"], ["check", "base", "--format", "yaml"], ["new"], []])
def test_a_wrong_call_exits_2(run, call):
    assert run(*call).exit_code == 2


@pytest.mark.parametrize(
    ("error", "code", "said"),
    [
        (SetupError("no \x1b[2J way"), 2, "Error: no \\x1b[2J way\n"),
        (SaveError("cut off"), 1, "Error: cut off\n"),
        (PermissionError(13, "Permission denied", "x"), 1, "Error: x: Permission denied\n"),
        (KeyboardInterrupt(), 130, ""),
    ],
)
def test_errors_are_one_line(run, monkeypatch, error, code, said):
    def fail(*packs):
        raise error

    monkeypatch.setattr("barkrules.check", fail)
    result = run("check", "base")
    assert (result.exit_code, result.stderr) == (code, said)


def test_a_missing_extra_says_what_to_install():
    with pytest.raises(ModuleNotFoundError, match="openpyxl>="), needs_extra("sheets"):
        __import__("no_such_module")


def test_a_terminal_that_cannot_encode_gets_escapes_with_the_caret_in_place(pack):
    done = subprocess.run(
        [sys.executable, "-m", "barkrules", "check", pack(SLIP)],
        capture_output=True,
        env={**os.environ, "PYTHONIOENCODING": "ascii"},
    )
    _, line, caret, _ = done.stdout.decode("ascii").splitlines()
    assert (done.returncode, done.stderr) == (1, b"")
    assert caret.index("^") == line.index("move.distanse")


def test_a_closed_pipe_is_quiet(pack):
    reading, writing = os.pipe()
    os.close(reading)
    call = [sys.executable, "-m", "barkrules", "check", pack(SLIP)]
    done = subprocess.run(call, stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert done.stderr == b""


def test_check_starts_without_rich_or_the_engine(pack):
    call = [sys.executable, "-X", "importtime", "-m", "barkrules", "check", pack(SLIP)]
    report = subprocess.run(call, capture_output=True, text=True).stderr
    modules = {line.rpartition("|")[2].strip() for line in report.splitlines()}
    assert "lark" in modules
    assert not modules & {"rich", "jsonschema", "barkrules.engine", "barkrules.compiler"}
