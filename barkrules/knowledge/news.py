"""What a client must do to its copy of a seat's log to make it the true one."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from hashlib import blake2b

from barkrules.arguments import shown
from barkrules.errors import SetupError
from barkrules.knowledge.log import LogEntry
from barkrules.knowledge.model import Model

_RECENT = 32
"""An undo seldom takes back more entries than this, so a cursor vouches for the rest apart."""
_CURSOR = re.compile(r"([0-9]{1,9})-([0-9a-f]{16})-([0-9a-f]{16})")


class News(Model):
    """Replace a log's entries from `start` on with `entries`, and ask again with `cursor`."""

    start: int
    entries: tuple[LogEntry, ...]
    cursor: str


def news_of(
    log_since: Callable[[int], Sequence[LogEntry]], digests: list[str], cursor: object
) -> News:
    """A cursor holds digests of what the seat was shown, so it tells no secret and needs no books.

    `digests` has one for each length of the seat's log so far, and is brought up to date here.
    """
    if not (cursor is None or isinstance(cursor, str)):
        raise SetupError(f"a cursor is the text that `news` gave, or None, not {shown(cursor)}")
    known = len(digests) - 1
    fresh = log_since(known)
    for entry in fresh:
        told = digests[-1] + entry.model_dump_json(exclude={"phrase"})
        digests.append(blake2b(told.encode(), digest_size=8).hexdigest())
    start, length = _shared(digests, cursor or ""), len(digests) - 1
    return News(
        start=start,
        entries=tuple(fresh[start - known :] if start >= known else log_since(start)),
        cursor=f"{length}-{digests[length]}-{digests[max(length - _RECENT, 0)]}",
    )


def no_digests() -> list[str]:
    return ["0" * 16]


def _shared(digests: list[str], cursor: str) -> int:
    """How many of the client's entries are surely still true."""
    parts = _CURSOR.fullmatch(cursor)
    if parts is None:
        return 0
    for length, digest in ((int(parts[1]), parts[2]), (int(parts[1]) - _RECENT, parts[3])):
        if 0 <= length < len(digests) and digests[length] == digest:
            return length
    return 0
