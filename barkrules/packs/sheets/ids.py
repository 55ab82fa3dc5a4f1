"""Makes ids from names, so that they do not depend on the order of the rows."""

from __future__ import annotations

import unicodedata
import zlib
from collections import Counter
from collections.abc import Iterable

from barkrules.packs.json_pack.records import Record
from barkrules.packs.sheets.cells import KEYWORDS
from barkrules.syntax.lexer import as_id

_ID_LENGTH = 60


def is_id(text: str) -> bool:
    return text.isascii() and text.isidentifier()


def derive_id(words: str, kind: str) -> str:
    """An id has no letters of other scripts, so a checksum stands in for them."""
    if is_id(words) and words not in KEYWORDS and words.islower():
        return words
    id = as_id(words.replace("\u2019", ""))[:_ID_LENGTH].strip("_")
    if not id or _has_another_script(words):
        checksum = zlib.crc32(unicodedata.normalize("NFC", words).encode())
        id = f"{id or kind}_{checksum:08x}"
    return id if is_id(id) and id not in KEYWORDS else f"{kind}_{id}"


def _has_another_script(words: str) -> bool:
    return not words.isascii() and any(
        each.isalnum() and not each.isascii() and "LATIN" not in unicodedata.name(each, "")
        for each in unicodedata.normalize("NFKD", words)
    )


def number_repeats(cards: Iterable[Record], typed: set[tuple[str, str]]) -> None:
    """Number each made-up id that is taken. The order of `cards` must not be the rows'."""
    taken = set(typed)
    repeats = []
    for card in cards:
        if (card.kind.text, card.id.text) in taken:
            repeats.append(card)
        taken.add((card.kind.text, card.id.text))
    counts: Counter[tuple[str, str]] = Counter()
    for card in repeats:
        first = key = card.kind.text, card.id.text
        while key in taken:
            counts[first] += 1
            key = first[0], f"{first[1]}_{counts[first] + 1}"
        card.id.text = key[1]
        taken.add(key)
