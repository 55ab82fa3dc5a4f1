"""Where text may be parted, by Unicode's rules for lines (UAX #14) and characters (UAX #29)."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

from uniseg.graphemecluster import grapheme_clusters
from uniseg.linebreak import line_break_units

# The library is slow, so it is given short stretches, which come again and again. No rule looks
# across a space between two words.
_BETWEEN_WORDS = re.compile(r"(?<=[\w.,] )(?=\w)")
_SKIN_TONES = range(0x1F3FB, 0x1F400)
_MOST_ACCENTS = 3  # A taller stack would reach the line above.
_MOST_JOINED = 12


def trimmed(text: str) -> str:
    """Without long runs of spaces, accents and joiners, on which the library takes square time."""
    kept, accents, joined = [], 0, 0
    for character in text:
        category = unicodedata.category(character)
        accents = accents + 1 if category in ("Mn", "Me") else 0
        is_joined = category in ("Mn", "Mc", "Me", "Cf") or ord(character) in _SKIN_TONES
        joined = joined + 1 if is_joined else 0
        if accents <= _MOST_ACCENTS and joined <= _MOST_JOINED:
            kept.append(character)
    return re.sub(" {2,}", " ", "".join(kept))


def unbreakable(text: str) -> Iterator[str]:
    """The parts between which a line may break, each with the space after it."""
    for stretch in _BETWEEN_WORDS.split(text):
        yield from _units(stretch)


@lru_cache(maxsize=8192)
def _units(stretch: str) -> tuple[str, ...]:

    return tuple(line_break_units(stretch))


@lru_cache(maxsize=8192)
def clusters(text: str) -> tuple[str, ...]:
    """Each character with the accents and joined characters that must stay with it."""

    return tuple(grapheme_clusters(text))
