"""Every declared name, and which pack can see it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain, islice
from typing import TYPE_CHECKING, Any, NamedTuple

from barkrules.checker.program import (
    UNKNOWN,
    CardSpec,
    DefSpec,
    EnumSpec,
    HookSpec,
    KindSpec,
    Layer,
    Layout,
    Routine,
    VariableSpec,
)
from barkrules.diagnostics import Findings, Span, nearest
from barkrules.packs.pack import Pack
from barkrules.syntax import tree
from barkrules.vocabulary.leads import SYNONYMS
from barkrules.vocabulary.reserved import is_reserved
from barkrules.vocabulary.types import ENUMS, TYPES, Type

if TYPE_CHECKING:
    from barkrules.checker.scope import Effect

CORE = "core"
"""The pack name of what is built in."""

_FEW = 8
_CHEAP = 100
_COMPARISONS = 200_000
_BARE = ("variable", "hook", "value:")
_CLASHES = {"variable": _BARE, "given": _BARE, "function": ("hook",)}


class Entry(NamedTuple):
    table: str
    """`type`, `variable`, `hook`, `def`, `value:TYPE` for ids, or `field:TYPE`."""
    pack: str
    thing: Any
    span: Span | None


def a(type_: Type | str) -> str:
    """A type as a designer would say it, with its article."""
    if isinstance(type_, str):
        type_ = Type(type_)
    name = {"int": "number", "bool": "yes-or-no value", "text": "quoted text"}.get(type_.name)
    name = name or str(type_.item)
    if name == "nothing":
        return "an empty list" if type_.is_many else "`none`"
    if type_.shape in ("list", "pile", "deck"):
        return f"a {type_.shape} of {'dice' if name == 'die' else name + 's'}"
    said = f"{'an' if name[0] in 'aeiou' else 'a'} {name}"
    return f"{said} that may be `none`" if type_.shape == "optional" else said


def few_choices(words: Iterable[str]) -> str:
    """Advice that lists the words, if they are few."""
    few = [f"`{word}`" for word in islice(words, _FEW + 1)]
    return f"the choices are {', '.join(dict.fromkeys(few))}" if 0 < len(few) <= _FEW else ""


def _ambiguity(word: str, found: Sequence[Entry]) -> str:
    meanings = {
        f"{a(each.table.partition(':')[2] or each.table)} of {each.pack}" for each in found[:_FEW]
    }
    if len(meanings) == 1:
        return f"`{word}` is the id of several offers; give each its own"
    family, _, type_ = found[0].table.partition(":")
    advice = "rename one"
    if family == "value" and found[0].pack == found[-1].pack:
        advice = f"write its kind before it, as in `{Type(type_)}.{word}`"
    elif family != "field":
        advice = f"write its pack before it, as in `{found[0].pack}.{word}`"
    return f"`{word}` could be {' or '.join(sorted(meanings))}; {advice}"


class Catalogue:
    """The checked packs. It is complete, and can be compiled, if checking found no error."""

    def __init__(self, packs: Sequence[Pack], findings: Findings) -> None:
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
        self.copied_kinds: set[str] = set()
        """Those with a card that has copies; and `card`, if there is one."""
        self.layout: Layout | None = None
        self.heard: frozenset[str] = frozenset()
        """The moments with a trigger, of those that make a verb pause only then."""
        self.modified: dict[str, Span] = {}
        """The printed fields that some rule changes, by the id of their hook."""
        self.secrecy: object = None
        """What `secrecy_of` has worked out."""
        self.uses: list[tuple[Span, Entry]] = []
        """Each use of a name and what it means, for editors."""
        self.dropped: list[Layer] = []
        """Card text that a `replace` has set aside."""
        self.flawed: set[CardSpec] = set()
        """Cards with a field or block that means nothing, which may be the one that they lack."""
        self.lost = {pack.id: set(pack.damaged) for pack in packs}
        """Names whose declarations have a mistake, so that their uses raise no second error."""
        self.doubts: list[tuple[str, str, Span, str]] = []
        """Warnings, each with the pack that is to hear it."""
        self.stand_ins: dict[CardSpec, CardSpec] = {}
        """For each neighborhood that the board lacks, the one that takes its place."""
        self.effects: list[Effect] = []
        """The `lasting` effects that are being checked, the innermost last."""
        self._entries: dict[str, dict[str, list[Entry]]] = {}
        """By word, then table."""
        self._tables: dict[tuple[str, str], dict[str, None]] = {}
        self._comparisons_left = _COMPARISONS

    @contextmanager
    def rehearsal(self) -> Iterator[None]:
        """Check some text only to learn from it: nothing is reported or remembered."""
        kept = self.findings, self.uses, self.doubts, self._comparisons_left
        self.findings, self.uses, self.doubts, self._comparisons_left = Findings(), [], [], 0
        try:
            yield
        finally:
            self.findings, self.uses, self.doubts, self._comparisons_left = kept

    def declarations(self) -> Iterator[tuple[str, tree.Declaration]]:
        return ((pack.id, each) for pack in self.packs.values() for each in pack.declarations)

    def routines(self) -> Iterator[Routine]:
        """Each routine once: of defs, defaults, rules and offers."""
        found = [each.routine for each in self.defs.values()]
        found += (hook.start for hook in self.hooks.values())
        for card in self.cards.values():
            found += (rule.routine for rule in card.rules)
            found += (card.offer.when, card.offer.opening, card.offer.do) if card.offer else ()
        return filter(None, dict.fromkeys(found))

    def routines_by_pack(self) -> Iterator[tuple[str, Routine]]:
        """Each routine once, with the pack that wrote it."""
        rules = {rule: None for card in self.cards.values() for rule in card.rules}
        found: list[tuple[str, Routine | None]] = [(rule.pack, rule.routine) for rule in rules]
        found += ((each.pack, each.routine) for each in self.defs.values())
        found += ((hook.id.partition(":")[0], hook.start) for hook in self.hooks.values())
        for card in self.cards.values():
            if card.offer:
                pack = card.pack if len(card.layers) == 1 else ""
                found += ((pack, card.offer.when), (pack, card.offer.do))
        return ((pack, routine) for pack, routine in found if routine)

    def add(
        self, table: str, word: str, pack: str, thing: object, span: Span | None = None
    ) -> None:
        entries = self._entries.setdefault(word, {}).setdefault(table, [])
        # Offers may share an id, and two of them are enough to make it ambiguous.
        if len(entries) < 2 or entries[-2].pack != pack:
            entries.append(Entry(table, pack, thing, span))
        family = thing.form if isinstance(thing, HookSpec) else table[: table.find(":") + 1]
        for name in (table, family):
            self._tables.setdefault((name, pack), {})[word] = None

    def declare(self, table: str, word: tree.Word, pack: str, thing: object) -> bool:
        """Add a pack's own name, unless the pack or the core has it already."""
        for entry in self._entries.get(word.text, {}).get(table, ()):
            if entry.pack == pack or (entry.pack == CORE and is_reserved(table, word.text)):
                where = f"at {entry.span.path}:{entry.span.line}" if entry.span else "by the engine"
                self.findings.add("B201", word.span, f"`{word.text}` is already declared {where}")
                return False
        self.add(table, word.text, pack, thing, word.span)
        return True

    def meanings(self, word: str, pack: str, table: str) -> list[Entry]:
        """A word's entries that a pack sees. A table that ends in `:` stands for all like it."""
        sees = self.sees[pack]
        if word not in self._entries or ("." in word and self._is_a_packs(word, pack)):
            owner, _, word = word.partition(".")
            sees = sees & {owner}
        tables = self._entries.get(word, {})
        names = [name for name in tables if name.startswith(table)] if table[-1] == ":" else [table]
        return [entry for name in names for entry in tables.get(name, ()) if entry.pack in sees]

    def _is_a_packs(self, word: str, pack: str) -> bool:
        """Whether it is `PACK.name`, and otherwise only a built-in hook that gives way."""
        owner, _, name = word.partition(".")
        if owner == CORE or owner not in self.sees[pack] or is_reserved("hook", word):
            return False
        whole, own = (self._entries.get(each, {}).values() for each in (word, name))
        return all(each.pack == CORE for each in chain(*whole)) and any(
            each.pack == owner for each in chain(*own)
        )

    def visible(self, word: str, pack: str, table: str) -> list[Entry]:
        """The meanings of a word that no nearer pack's meaning hides."""
        found = self.meanings(word, pack, table)
        if len(found) < 2:
            return found
        packs = {entry.pack for entry in found}
        hidden = {other for each in packs for other in self.sees[each] if other != each}
        return [entry for entry in found if entry.pack not in hidden]

    def gives_way(self, table: str, word: str, pack: str, always: bool = False) -> bool:
        """Whether a built-in name is hidden from a pack by one that it or its needs declare."""
        tables = _CLASHES.get(table, (table,))
        return (
            (word in self._entries or word.partition(".")[0] in self.packs)
            and (always or not is_reserved(table, word))
            and any(
                each.pack != CORE for name in tables for each in self.meanings(word, pack, name)
            )
        )

    def find(self, word: tree.Word, pack: str, table: str) -> Entry | None:
        found = self.visible(word.text, pack, table)
        if not found:
            return None
        if len(found) > 1:
            self.findings.add("B202", word.span, _ambiguity(word.text, found))
        thing = found[0].thing
        if isinstance(thing, VariableSpec) and thing.is_spare and thing.id not in self.variables:
            message = f"no card names the pile `{word.text}`, so this game does not have it"
            self.findings.add("B205", word.span, message)
        self.uses.append((word.span, found[0]))
        return found[0]

    def words(self, pack: str, *tables: str) -> Iterator[str]:
        """The words that a pack sees in some tables, or among the hooks of a form."""
        packs = sorted(self.sees[pack])
        return chain.from_iterable(
            self._tables.get((table, each), ()) for table in tables for each in packs
        )

    def is_lost(self, word: str, pack: str) -> bool:
        return any(word in self.lost.get(each, ()) for each in self.sees[pack])

    def likeliest(self, word: str, known: Iterable[str]) -> str | None:
        """What a word is a slip for. Thousands of slips must not each read thousands of names."""
        if self._comparisons_left <= 0:
            return None
        names = set(known)
        self._comparisons_left -= max(len(names), _CHEAP)
        synonym = None if word.lower() in names - {word} else SYNONYMS.get(word.lower())
        return synonym if synonym in names else nearest(word, names - {word})

    def unknown(
        self,
        code: str,
        word: tree.Word,
        pack: str,
        message: str,
        known: Iterable[str],
        advice: str = "",
    ) -> None:
        """Report a name that means nothing. The advice is for when it resembles no known one."""
        if self.is_lost(word.text, pack):
            return
        known = iter(known)
        few = tuple(islice(known, _FEW + 1))
        suggestion = self.likeliest(word.text, chain(few, known))
        if suggestion is None:
            advice = self._missing_need(word.text, pack) or advice or few_choices(few)
            message += f"; {advice}" if advice else ""
        self.findings.add(code, word.span, message, suggestion)

    def _missing_need(self, word: str, pack: str) -> str | None:
        for entry in islice(chain.from_iterable(self._entries.get(word, {}).values()), _FEW):
            if entry.pack not in self.sees[pack] and pack not in self.sees[entry.pack]:
                return f"the pack `{entry.pack}` has one, so add that to `needs`"
        return None

    def is_card(self, name: str) -> bool:
        return name == "card" or name in self.kinds

    def type_named(self, word: tree.Word, pack: str) -> Type:
        if word.text in TYPES:
            return Type(word.text)
        if entry := self.find(word, pack, "type"):
            return Type(entry.thing.id)
        known = chain(TYPES, self.words(pack, "type"))
        self.unknown("B203", word, pack, f"there is no type or kind `{word.text}`", known)
        return UNKNOWN

    def type_of(self, name: tree.TypeName, pack: str) -> Type:
        type_ = self.type_named(name.name, pack)
        if type_ == UNKNOWN:
            return type_
        return type_._replace(
            shape="list" if name.is_list else "optional" if name.optional else "one"
        )

    def kind_named(
        self, word: tree.Word, pack: str, keywords: Iterable[str] = ()
    ) -> KindSpec | None:
        entry = self.find(word, pack, "type")
        if entry and isinstance(entry.thing, KindSpec):
            return entry.thing
        kinds = (each for each in self.words(pack, "type") if each not in ENUMS)
        message = f"there is no kind of card `{word.text}`"
        advice = f"a new one is declared with `kind {word.text} {{ ... }}`"
        self.unknown("B203", word, pack, message, chain(kinds, keywords), advice)
        return None
