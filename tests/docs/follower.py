"""Follows a page as a reader would: each example in order, in the current folder.

bark      Must check, and its tests must pass. With `title="PATH"` it is that whole file. Else one
          with a `pack ID` header starts the folder ID, and any other is added to the last file.
python    Runs in the page's one namespace. With a title, it is saved as that file too.
json      Must parse, and a JSON pack must check. With a title, it is saved.
sh        Each command runs and must succeed, unless NOT_RUN says why it cannot.
console   The same for each `$ command`, whose output must match; `...` stands for anything.
text      With `title="Output"`, it must match what the Python before it printed.

A comment `<!-- test: NOTE -->` before a block changes that:

error CODE            The card text has this mistake.
exit N                The commands exit with this code.
not run, as REASON    The commands cannot run in a test.
sheet FILE            Before a table: it is saved as this workbook or CSV file.
"""

import contextlib
import csv
import doctest
import io
import json
import os
import re
import subprocess
import sysconfig
import tomllib
from pathlib import Path

import openpyxl

import barkrules
from tests.docs.pages import ROOT

NOT_RUN = {
    r"\bpip install\b": "it needs a package index; test_mentions.py reads what it installs",
    r"^git clone|^cd barkrules$|-m venv|/activate$": "it makes the environment that tests run in",
    r"\btests/benchmarks\b": "it measures, which takes minutes",
    r"\bmkdocs\b|^\.ci/run": "CI runs it",
}
ONLY_SHOWN = ("yaml", "lua", "js", "html")
"""Languages of other programs."""

MOST_GAMES = 4
_MANY_GAMES = re.compile(r"(--games|--play) \d+")


def assert_shows(shown, printed):
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    assert doctest.OutputChecker().check_output(shown, printed, flags), f"it prints:\n{printed}"


def save(path, text):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(text, encoding="utf-8")


class Follower:
    def __init__(self, page_name, namespace):
        self.page_name = page_name
        self.namespace = namespace
        self.card_file = None
        self.printed = ""

    def follow(self, block):
        notes = {
            "bark": r"(error \w+)?",
            "sh": r"(exit \d+|not run, as .+)?",
            "console": r"(exit \d+|not run, as .+)?",
            "table": r"sheet \S+",
        }
        assert re.fullmatch(notes.get(block.language, ""), block.note), "an unknown note"
        if block.language not in ONLY_SHOWN:
            assert hasattr(self, f"_{block.language}"), "a block of an unknown language"
            getattr(self, f"_{block.language}")(block)

    def _bark(self, block):
        header = re.search(r"^pack (\w+)", block.text, re.MULTILINE)
        if block.title or header:
            self.card_file, before = Path(block.title or f"{header[1]}/cards.bark"), ""
        elif self.card_file:
            before = self.card_file.read_text(encoding="utf-8")
        else:
            self.card_file, before = Path("example/cards.bark"), "pack example { needs: [base] }\n"
        save(self.card_file, before + block.text)
        pack = Path(self.card_file.parts[0])
        if not block.note and re.search(r'^test "', block.text, re.MULTILINE):
            report = barkrules.run_tests(pack)
            assert report.passed, [each.message for each in report.failures]
            return
        errors = [each for each in barkrules.check(pack) if each.severity == "error"]
        expected = block.note.split()[1:]
        assert [each.code for each in errors] == expected, (expected, list(map(str, errors)))
        if errors and before:
            save(self.card_file, before)

    def _python(self, block):
        if block.title:
            save(block.title, block.text)
        program = compile("\n" * (block.line - 1) + block.text, ROOT / self.page_name, "exec")
        with contextlib.redirect_stdout(io.StringIO()) as output:
            exec(program, self.namespace)
        self.printed = output.getvalue()

    def _text(self, block):
        if block.title == "Output":
            assert_shows(block.text, self.printed)

    def _json(self, block):
        path = block.title or "example.json"
        save(path, block.text)
        if "barkrules_pack" in json.loads(block.text):
            assert barkrules.check(path) == []

    def _toml(self, block):
        tomllib.loads(block.text)

    def _table(self, block):
        headings, _, *lines = block.text.splitlines()
        rows = [[cell.strip(" `") for cell in row.split("|")[1:-1]] for row in (headings, *lines)]
        path = Path(block.note.split()[1])
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.suffix == ".csv":
            with path.open("w", encoding="utf-8", newline="") as file:
                csv.writer(file).writerows(rows)
        else:
            book = openpyxl.Workbook()
            for row in rows:
                book.active.append(row)
            book.save(path)

    def _sh(self, block):
        for command in block.text.replace("\\\n", "").splitlines():
            self._run(command, block.note)

    def _console(self, block):
        start, *turns = re.split(r"^\$ ", block.text.replace("\\\n", ""), flags=re.MULTILINE)
        assert not start, "a console block starts with `$ `"
        for turn in turns:
            command, _, shown = turn.partition("\n")
            printed = self._run(command, block.note)
            if shown.strip() and printed is not None:
                assert_shows(shown, printed)

    def _run(self, command, note):
        """What a command prints, or None if it did not run as shown."""
        if note.startswith("not run") or any(re.search(each, command) for each in NOT_RUN):
            return None
        quick = _MANY_GAMES.sub(rf"\1 {MOST_GAMES}", command)
        if "--games" not in quick:
            quick = quick.replace("barkrules simulate", f"barkrules simulate --games {MOST_GAMES}")
        path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
        done = subprocess.run(
            quick,
            shell=True,
            env={**os.environ, "PATH": path, "COLUMNS": "100", "NO_COLOR": "1"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            timeout=120,
            check=False,
        )
        assert done.returncode == int(note.removeprefix("exit ") or 0), f"{command}\n{done.stdout}"
        return done.stdout if quick == command else None
