"""Words that a player reads, with what it takes to put them into another language."""

from __future__ import annotations

import re
from collections.abc import Mapping
from types import MappingProxyType
from typing import Self

PLACEHOLDER = re.compile(r"\{([\w.]+)\}")
_SENTENCES = ("log.", "refusal.")
_COMMON_NOUNS = ("hidden.", "place.the", "place.top", "place.bottom", "place.discards", "everyone")


class Text(str):
    """Words for a player: the template of `key`, filled with `parts`. It is a `str` as well."""

    __slots__ = ("_args", "_key", "_parts")
    _key: str
    _args: dict[str, str | int]
    _parts: dict[str, Text | int]

    def __new__(
        cls,
        english: str,
        key: str,
        args: Mapping[str, str | int] | None = None,
        parts: Mapping[str, Text | int] | None = None,
    ) -> Self:
        text = str.__new__(cls, english)
        text._key = key
        text._args = {**args} if args else {}
        text._parts = {**parts} if parts else {}
        return text

    @property
    def key(self) -> str:
        """What its template is looked up by. Empty for what stays as typed, like a seat's name."""
        return self._key

    @property
    def args(self) -> Mapping[str, str | int]:
        """What a prompt or an option is about, as ids and numbers."""
        return MappingProxyType(self._args)

    @property
    def parts(self) -> Mapping[str, Text | int]:
        """What stands for each `{name}` of its template."""
        return MappingProxyType(self._parts)

    def __reduce__(self) -> tuple[type[Text], tuple[object, ...]]:
        return Text, (str(self), self._key, self._args, self._parts)


def as_typed(words: str) -> Text:
    return Text(words, "")


def filled(
    key: str,
    template: str,
    parts: Mapping[str, Text | int],
    args: Mapping[str, str | int] | None = None,
) -> Text:
    """The one way from a template to words, in English too. Other braces stay as they are."""
    if not parts:
        return Text(template, key, args)
    words = PLACEHOLDER.sub(lambda found: str(parts.get(found[1], found[0])), template)
    if key.startswith(_SENTENCES) and (first := PLACEHOLDER.match(template)):
        # Names stay as they were typed; only the library's own words take a capital.
        part = parts.get(first[1])
        if isinstance(part, Text) and part.key.startswith(_COMMON_NOUNS):
            words = words[:1].upper() + words[1:]
    return Text(words, key, args, parts)
