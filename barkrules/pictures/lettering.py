"""Measures and wraps text without a font at hand.

Latin letters are measured as Helvetica and Arial set them, and other scripts by a fair guess.
"""

from __future__ import annotations

import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from math import fsum
from typing import Literal, NamedTuple

from barkrules.arguments import safe
from barkrules.pictures.breaking import clusters, trimmed, unbreakable

Face = Literal["regular", "bold", "code"]

LEADING = 1.25
ELLIPSIS = "\N{HORIZONTAL ELLIPSIS}"
DOT = " \N{MIDDLE DOT} "
_MOST_CHARACTERS = 6_000  # No box holds as many, so a longer text costs no more time.
_MOST_BALANCED = 8
_SOFT_HYPHEN = "\N{SOFT HYPHEN}"
_NO_BREAK = "\N{NO-BREAK SPACE}"

# In thousandths of the font's size. Other ASCII characters take as much as a digit.
_DIGIT = 556
_WIDTHS = {
    "regular": {
        222: "'ijl", 278: " !,./:;I[\\]ft|\xb7", 333: '"()*-`r{}', 500: "J^cksvxyz",
        600: "+<=>FTZ~", 667: "&ABEKPSVXY", 722: "CDHNRUw", 778: "GOQ", 833: "%Mm", 980: "@W",
    },
    "bold": {
        278: " ',./I\\ijl|\xb7", 333: "!()-:;[]`ft", 389: "*r{}", 500: '"z',
        611: "+<=>?FLTZ^bdghnopqu~", 667: "EPSVXY", 722: "&ABCDHKNRU", 778: "GOQw", 870: "%Mm",
        960: "@W",
    },
}  # fmt: skip


class Block(NamedTuple):
    """Text that has been broken into lines."""

    lines: tuple[str, ...]
    size: float
    shortened: bool

    @property
    def height(self) -> float:
        return len(self.lines) * self.size * LEADING


@lru_cache(maxsize=4096)
def _advance(cluster: str, face: Face) -> float:
    first = unicodedata.normalize("NFD", cluster.replace(_NO_BREAK, " "))[0]
    if unicodedata.category(first) == "Cf":
        return 0
    is_wide = unicodedata.east_asian_width(first) in "WF"
    if unicodedata.category(first) == "So" and (is_wide or len(cluster) > 1):
        return 1.25  # An emoji.
    if is_wide or first in "\N{EM DASH}" + ELLIPSIS:
        return 1
    if face == "code":
        return 0.6
    for width, characters in _WIDTHS[face].items():
        if first in characters:
            return width / 1000
    if first.isascii():
        return _DIGIT / 1000
    guess = 0.48 if is_right_to_left(first) else 0.72 if first.isupper() else 0.58
    guess += 0.3 * sum(unicodedata.category(each) == "Mc" for each in cluster)
    return guess * 1.07 if face == "bold" else guess


@lru_cache(maxsize=4096)
def ems(text: str, face: Face) -> float:
    """The width of a line, in multiples of its font's size."""
    # `sum` rounds differently from Python 3.12 on, and a picture should not depend on that.
    return fsum(_advance(each, face) for each in (text if text.isascii() else clusters(text)))


def is_right_to_left(text: str) -> bool:
    """By the first character that has a direction."""
    directions = map(unicodedata.bidirectional, text[:_MOST_CHARACTERS])
    return next((each for each in directions if each in ("L", "R", "AL")), "L") != "L"


def _pieces(paragraph: str, most: float, face: Face) -> Iterator[str]:
    """A word that is longer than a line may break anywhere."""
    for unit in unbreakable(paragraph):
        yield from clusters(unit) if ems(unit.rstrip(" "), face) > most else (unit,)


def _wrapped(paragraphs: list[str], most: float, face: Face) -> Iterator[str]:
    for paragraph in paragraphs:
        line, used = "", 0.0
        for piece in _pieces(paragraph, most, face):
            if line and piece != " " and used + ems(_ended(piece), face) > most:
                yield _ended(line)
                line, used = "", 0.0
            line, used = line + piece, used + ems(piece, face)
        yield _ended(line)


def _ended(line: str) -> str:
    """A soft hyphen shows only at the end of a line."""
    return (line[:-1] + "-" if line.endswith(_SOFT_HYPHEN) else line).rstrip(" ")


def _paragraphs(text: str, face: Face) -> list[str]:
    lines = text[:_MOST_CHARACTERS].expandtabs(2).strip().split("\n")
    if face == "code":
        lines = [_NO_BREAK * (len(line) - len(line.lstrip(" "))) + line.strip() for line in lines]
    return [safe(trimmed(line).strip(" ")) for line in lines]


def _longest(paragraphs: list[str], face: Face) -> float:
    return max(ems(_ended(unit), face) for unit in unbreakable(" ".join(paragraphs) or " "))


@lru_cache(maxsize=512)
def fit(text: str, width: float, height: float, size: float, least: float, face: Face) -> Block:
    """The largest setting of a text that fits a box. At the `least` size, its end is cut off."""
    paragraphs = _paragraphs(text, face)
    # Smaller type is better than a broken word, up to a point.
    longest = _longest(paragraphs, face)
    smallest = 0.6 * size if " " in text or not text.isascii() else least
    if longest * size > width >= longest * max(least, smallest):
        size = width / longest - 0.01
    while True:
        room = max(1, int(height / (size * LEADING)))
        wrapped = _wrapped(paragraphs, width / size, face)
        lines = tuple(islice(wrapped, room + 1))
        if len(lines) <= room and (size * LEADING <= height or size <= least):
            return Block(lines, size, len(text) > _MOST_CHARACTERS)
        if size <= least:
            last = list(clusters(lines[room - 1]))
            while last and (ems("".join(last), face) + 1) * size > width:
                last.pop()
            return Block((*lines[: room - 1], "".join(last) + ELLIPSIS), size, True)
        size = max(least, size * 0.92)


def balanced(text: str, block: Block, width: float, face: Face) -> Block:
    """The same text in as many lines, but of more even length, so that no word stands alone."""
    if block.shortened or not 1 < len(block.lines) <= _MOST_BALANCED:
        return block
    paragraphs = _paragraphs(text, face)
    most, longest = width / block.size, _longest(paragraphs, face)
    while (most := 0.95 * most) > longest:
        lines = tuple(_wrapped(paragraphs, most, face))
        if len(lines) > len(block.lines):
            break
        block = block._replace(lines=lines)
    return block


def initials(name: str) -> str:
    """Up to two characters that stand for a name."""
    words = trimmed(name[:200]).split()
    words = [word for word in words if word[0].isalnum()] or words
    return "".join(clusters(word)[0] for word in words[:2]).upper()
