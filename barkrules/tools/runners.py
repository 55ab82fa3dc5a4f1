"""Keeps CI runners from reading a line of our output as a command to them."""

from __future__ import annotations

import re
from typing import Any, TextIO

# GitHub, Azure and TeamCity obey `##[`, `##vso[` and `##teamcity[` anywhere in a line.
_ANYWHERE = re.compile(r"(?<=#)#(?=\w*\[)")
# GitHub obeys `::` after any blank, and Buildkite takes `--- ` and its like for headings.
_AT_THE_START = re.compile(
    r"(?<![^\r\n])((?:[^\S\r\n]|[\xad\u200b-\u200f\u2060-\u2064\ufeff])*(?=::)"
    r"|(?=(?:---|\+\+\+|~~~|\^\^\^) ))(.)"
)


def defused(text: str, escape: str = "\\u{:04x}") -> str:
    """Text with one character of each command spelt out. JSON keeps its meaning."""
    text = _ANYWHERE.sub(lambda match: escape.format(ord(match[0])), text)
    return _AT_THE_START.sub(lambda match: match[1] + escape.format(ord(match[2])), text)


class DefusedStream:
    """Stands in for a standard stream. Only here are lines whole, with Rich's wrapping done."""

    def __init__(self, stream: TextIO) -> None:
        self.unguarded = stream

    def write(self, text: str) -> int:
        self.unguarded.write(defused(text))
        return len(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.unguarded, name)
