"""The library names no card: every rule of the game and its expansion is card text."""

import ast
import re
from pathlib import Path

import pytest

import barkrules

ROOT = Path(__file__).parents[2]
KINDS = {"borough", "item", "rival", "event", "goal", "review", "face"}
NOUNS = r"(?i:borough|(?<![a-z])rival|surge|advertis|jungle)"
WORD_END = r"(?![a-z]|(?<=[A-Z])[A-Z])"
# The engine has its own use for these: code runs, `poop` is a token, an action can be `local`.
# They name a card only as part of its id.
PLAIN_WORDS = {"run", "poop", "local"}


@pytest.fixture(scope="module")
def card_names():
    """A pattern for each card: its id in any case, and its name as printed."""
    rules = barkrules.load("double_dogs", "five_boroughs", "concrete_jungle")
    patterns, names, kinds = {NOUNS}, set(), set()
    for card in rules.cards.values():
        _, kind, slug = card.id.split(":", 2)
        if kind not in KINDS or "/" in slug:
            continue
        kinds.add(kind)
        if slug in PLAIN_WORDS:
            patterns.add(rf"\b{kind}:{slug}\b")
        else:
            names |= {f"(?i:{slug})", re.escape(card.name)}
    assert kinds == KINDS
    patterns.add(rf"(?<![A-Za-z])(?:{'|'.join(sorted(names))})s?{WORD_END}")
    return re.compile("|".join(sorted(patterns)))


def help_lines(source):
    """The lines of a command's docstring and of its options' help."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.keyword) and node.arg in ("help", "epilog"):
            yield from range(node.lineno, node.end_lineno + 1)
        elif isinstance(node, ast.FunctionDef) and node.decorator_list and ast.get_docstring(node):
            yield from range(node.body[0].lineno, node.body[0].end_lineno + 1)


def test_no_code_names_a_card(card_names):
    paths = [
        path
        for folder in ("barkrules", "grammar")
        for path in sorted((ROOT / folder).rglob("*"))
        if path.is_file() and "__pycache__" not in path.parts
    ]
    assert ROOT / "grammar/bark.lark" in paths
    found = []
    for path in paths:
        source = path.read_text(encoding="utf-8", errors="replace")
        is_command = path.suffix == ".py" and path.parent == ROOT / "barkrules/cli"
        exempt = set(help_lines(source)) if is_command else set()
        for number, line in enumerate(source.split("\n"), 1):
            if number not in exempt and (match := card_names.search(line)):
                found.append(f"{path.relative_to(ROOT)}:{number}: {match[0]}")
    assert not found, "\n".join(found)


@pytest.mark.parametrize(
    "line",
    [
        'if card.slug == "rainy_day":',
        "TAXI_COST = 3",
        "# as in Great Review",
        "def is_pigeon(face):",
        'faces["base:face:run"]',
        "rivals = ()",
        "class BoroughBoard:",
    ],
)
def test_the_search_finds_a_name(card_names, line):
    assert card_names.search(line)


@pytest.mark.parametrize("line", ["def run(g):", "on arrival", "any walk will do", "the speed"])
def test_the_search_passes_plain_english(card_names, line):
    assert not card_names.search(line)
