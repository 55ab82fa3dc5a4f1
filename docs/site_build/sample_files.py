"""Reads the examples of the reference from the folder `samples`."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import NamedTuple

_REPEATED = re.compile(r"«(.*?)»\u00d7(\d+)", re.DOTALL)


class Line(NamedTuple):
    """An example of a hook, function or verb."""

    english: str
    text: str


class Side(NamedTuple):
    """The wrong or the mended example of a diagnostic."""

    text: str = ""
    file: str = ""
    command: str = ""
    note: str = ""


class Mistake(NamedTuple):
    wrong: Side
    mended: Side
    beside: dict[str, str]


def _read(name):
    return tomllib.loads((Path(__file__).parent / f"samples/{name}.toml").read_text("utf-8"))


@cache
def lines(name):
    """Those of `hooks` or `words`."""
    return {word: Line(*each) for word, each in _read(name).items()}


@cache
def mistakes():
    def side(given):
        return Side(given) if isinstance(given, str) else Side(**given)

    return {
        code: Mistake(side(each["wrong"]), side(each["mended"]), each.get("beside", {}))
        for code, each in _read("diagnostics").items()
    }


def _repeat(words, times):
    return "".join(
        words.replace("{n}", str(n + 1)).replace("{before}", str(n)) for n in range(times)
    )


def in_full(text):
    return _REPEATED.sub(lambda part: _repeat(part[1], int(part[2])), text)


def shortened(text):
    def twice(part):
        indent, end = re.match(" *", part[1])[0], "\n" if part[1].endswith("\n") else " "
        return f"{_repeat(part[1], 2)}{indent}…{end}"

    return _REPEATED.sub(twice, text)
