"""What a walker can pay with: the engine's supplies, and each number that a pack keeps for them."""

from __future__ import annotations

from collections.abc import Iterator

from barkrules.checker.program import UNKNOWN, VariableSpec
from barkrules.checker.scope import Scope
from barkrules.syntax import tree
from barkrules.vocabulary.types import INT


class Currencies:
    def __init__(self, scope: Scope, built_in: tuple[str, ...]) -> None:
        self._catalogue, self._pack = scope.context.catalogue, scope.context.pack
        self._built_in = built_in

    def __contains__(self, word: object) -> bool:
        entries = self._catalogue.visible(str(word), self._pack, "field:walker")
        return word in self._built_in or any(each.thing.type in (INT, UNKNOWN) for each in entries)

    def __iter__(self) -> Iterator[str]:
        yield from self._built_in
        yield from filter(self.__contains__, self._catalogue.words(self._pack, "field:walker"))

    def named(self, word: tree.Word) -> str | VariableSpec:
        entry = word.text not in self._built_in and self._catalogue.find(
            word, self._pack, "field:walker"
        )
        return entry.thing if entry else word.text
