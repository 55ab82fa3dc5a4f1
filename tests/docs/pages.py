"""Finds the examples in the README and the manual."""

import re
import textwrap
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]

_BLOCK = re.compile(
    r"""
    (?: ^[ ]*<!--[ ]test:[ ](?P<note>[^\n]*?)[ ]-->\n+ )?
    (?: ^(?P<fence>[ ]*`{3,})(?P<language>\w*)(?P<info>[^\n]*)\n (?P<text>.*?) ^(?P=fence)$
      | (?P<table>(?:^\|[^\n]*\n)+) )
    """,
    re.MULTILINE | re.DOTALL | re.VERBOSE,
)


class Block(NamedTuple):
    line: int
    language: str
    title: str | None
    note: str
    """What the comment `<!-- test: ... -->` before it says."""
    text: str


def blocks_in(markdown):
    """Each fenced block, and each table that has a note."""
    for found in _BLOCK.finditer(markdown):
        note = found["note"] or ""
        part = "table" if found["table"] else "text"
        line = markdown.count("\n", 0, found.start(part)) + 1
        if part == "text":
            title = re.search(r'title="(.*?)"', found["info"])
            text = textwrap.dedent(found["text"])
            yield Block(line, found["language"], title and title[1], note, text)
        elif note:
            yield Block(line, "table", None, note, found["table"])


def name_of(page):
    return page.relative_to(ROOT).as_posix()
