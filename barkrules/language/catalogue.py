"""Every declared name, and which pack can see it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from barkrules.diagnostics import Findings, Span, nearest
from barkrules.language import syntax
from barkrules.language.checked import (
    UNKNOWN,
    CardSpec,
    DefSpec,
    EnumSpec,
    HookSpec,
    KindSpec,
    Layout,
    VariableSpec,
)
from barkrules.vocabulary.types import TYPES, Type

CORE = "core"
"""The pack name of what is built in."""

_MOST_SUGGESTIONS = 200


class Entry(NamedTuple):
    table: str
    """`type`, `variable`, `hook`, `def`, `value:TYPE` for ids, or `field:TYPE`."""
    pack: str
    thing: Any
    span: Span | None


def title(slug: str) -> str:
    return slug.replace("_", " ").title()


def a(type_: Type | str) -> str:
    """A type as a designer would say it, with its article."""
    if isinstance(type_, str):
        type_ = Type(type_)
    name = {"int": "number", "bool": "yes-or-no value", "text": "text"}.get(type_.name)
    name = name or str(type_.item)
    if name == "nothing":
        return "an empty list" if type_.is_many else "`none`"
    if type_.shape in ("list", "pile", "deck"):
        return f"a {type_.shape} of {name}s"
    said = f"{'an' if name[0] in 'aeiou' else 'a'} {name}"
    return f"{said} that may be `none`" if type_.shape == "optional" else said


class Catalogue:
    """The checked packs. It is complete, and can be compiled, if checking found no error."""

    def __init__(self, packs: Sequence[syntax.Pack], findings: Findings) -> None:
        self.packs = {pack.id: pack for pack in packs}
        self.findings = findings
        self.rank = {pack: rank for rank, pack in enumerate((CORE, *self.packs))}
        self.sees: dict[str, set[str]] = {CORE: {CORE}}
        for pack in packs:
            needed = (self.sees.get(need.text, ()) for need in pack.needs)
            self.sees[pack.id] = {CORE, pack.id}.union(*needed)
        self.kinds: dict[str, KindSpec] = {}
        self.enums: dict[str, EnumSpec] = {}
        self.cards: dict[str, CardSpec] = {}
        self.variables: dict[str, VariableSpec] = {}
        self.hooks: dict[str, HookSpec] = {}
        self.defs: dict[str, DefSpec] = {}
        self.layout: Layout | None = None
        self.uses: list[tuple[Span, Entry]] = []
        """Each use of a name and what it means, for editors."""
        self._entries: dict[str, list[Entry]] = {}
        self._suggestions_left = _MOST_SUGGESTIONS

    def declarations(self) -> Iterator[tuple[str, syntax.Declaration]]:
        return ((pack.id, each) for pack in self.packs.values() for each in pack.declarations)

    def add(
        self, table: str, word: str, pack: str, thing: object, span: Span | None = None
    ) -> None:
        self._entries.setdefault(word, []).append(Entry(table, pack, thing, span))

    def declare(self, table: str, word: syntax.Word, pack: str, thing: object) -> bool:
        """Add a pack's own name, unless the pack or the core has it already."""
        for entry in self._entries.get(word.text, ()):
            if entry.table == table and entry.pack in (pack, CORE):
                where = f"at {entry.span.path}:{entry.span.line}" if entry.span else "by the engine"
                self.findings.add("B201", word.span, f"`{word.text}` is already declared {where}")
                return False
        self.add(table, word.text, pack, thing, word.span)
        return True

    def visible(self, word: str, pack: str, table: str) -> list[Entry]:
        """The nearest entries for a word. A table that ends in `:` stands for all like it."""
        sees = self.sees[pack]
        entries = self._entries.get(word)
        if entries is None:
            owner, _, word = word.partition(".")
            sees = sees & {owner}
            entries = self._entries.get(word, [])
        is_family = table.endswith(":")
        found = [
            entry
            for entry in entries
            if entry.pack in sees
            and (entry.table.startswith(table) if is_family else entry.table == table)
        ]
        if len(found) < 2:
            return found
        packs = {entry.pack for entry in found}
        hidden = {other for each in packs for other in self.sees[each] if other != each}
        return [entry for entry in found if entry.pack not in hidden]

    def find(self, word: syntax.Word, pack: str, table: str) -> Entry | None:
        found = self.visible(word.text, pack, table)
        if not found:
            return None
        if len(found) > 1:
            meanings = " or ".join(
                sorted(
                    {f"{a(each.table.partition(':')[2] or table)} of {each.pack}" for each in found}
                )
            )
            advice = "write its pack before it, as in `pack.name`, or rename one"
            self.findings.add("B202", word.span, f"`{word.text}` could be {meanings}; {advice}")
        self.uses.append((word.span, found[0]))
        return found[0]

    def words(self, pack: str, *tables: str) -> Iterator[str]:
        families = tuple(table for table in tables if table.endswith(":"))
        for word, entries in self._entries.items():
            for entry in entries:
                if entry.pack in self.sees[pack] and (
                    entry.table in tables or entry.table.startswith(families)
                ):
                    yield word

    def unknown(
        self, code: str, word: syntax.Word, pack: str, message: str, known: Iterable[str]
    ) -> None:
        """Report a name that means nothing, unless a syntax error has swallowed its declaration."""
        packs = (self.packs[each] for each in self.sees[pack] if each != CORE)
        if any(word.text in each.damaged for each in packs):
            return
        # Each suggestion reads every name, so thousands of slips must not each get one.
        self._suggestions_left -= 1
        suggestion = nearest(word.text, set(known)) if self._suggestions_left > 0 else None
        self.findings.add(code, word.span, message, None if suggestion == word.text else suggestion)

    def is_card(self, name: str) -> bool:
        return name == "card" or name in self.kinds

    def type_named(self, word: syntax.Word, pack: str) -> Type:
        if word.text in TYPES:
            return Type(word.text)
        if entry := self.find(word, pack, "type"):
            return Type(entry.thing.id)
        known = (*TYPES, *self.words(pack, "type"))
        self.unknown("B203", word, pack, f"there is no type or kind `{word.text}`", known)
        return UNKNOWN

    def type_of(self, name: syntax.TypeName, pack: str) -> Type:
        type_ = self.type_named(name.name, pack)
        if type_ == UNKNOWN:
            return type_
        return type_._replace(
            shape="list" if name.is_list else "optional" if name.optional else "one"
        )

    def kind_named(self, word: syntax.Word, pack: str) -> KindSpec | None:
        entry = self.find(word, pack, "type")
        if entry and isinstance(entry.thing, KindSpec):
            return entry.thing
        known = (*self.words(pack, "type"), "pack")
        self.unknown("B203", word, pack, f"there is no kind of card `{word.text}`", known)
        return None
