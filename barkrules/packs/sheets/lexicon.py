"""The kinds, fields and names that one pack can use, as its declarations and its needs' say.

It only guides the reading of cells. The checker has the last word on what they mean.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from barkrules.packs.digest import default_name
from barkrules.packs.sheets.grid import fold
from barkrules.syntax import tree as s
from barkrules.vocabulary.types import (
    ART,
    CARD_TRAITS,
    CORE_ACTIONS,
    ENUMS,
    KINDS,
    PET_TRAITS,
    REQUIRED,
    TEXT,
    Shape,
    Trait,
    Type,
)


class Printed(NamedTuple):
    """A field that a column can give."""

    type: Type
    is_required: bool = False


PICTURE = Printed(Type("text", "optional"))
"""The field `art`, where no pack has given that name a meaning of its own."""
_HEADER = {
    "version": Printed(TEXT),
    "needs": Printed(Type("pack", "list")),
    "text": Printed(TEXT),
}


def _built_in(traits: Mapping[str, Trait]) -> dict[str, Printed]:
    return {
        name: Printed(Type.parse(trait.type), trait.default is REQUIRED)
        for name, trait in traits.items()
    }


class Lexicon:
    """Types go by id, such as `dog` or `base:review`, since a pack's kind may hide another."""

    def __init__(self) -> None:
        self._types = {name: name for name in (*KINDS, *ENUMS)}
        """The id of each word for a type, with and without its pack."""
        self._traits = {name: _built_in(CARD_TRAITS | kind.traits) for name, kind in KINDS.items()}
        self._names: dict[str, dict[str, str]] = defaultdict(dict)
        """For each type, the name of each id."""
        self._ids: dict[tuple[str, str], set[str]] = defaultdict(set)
        """The ids that a type and a folded name may stand for."""
        self._names["action"] |= CORE_ACTIONS
        for name, members in ENUMS.items():
            self._names[name] = {member: member for member in members}
        self.kinds: dict[str, str] = {}
        """The id of each kind of card, by its word."""
        self.traits: dict[str, Mapping[str, Printed]] = {"pack": _HEADER}
        """The fields of each kind, and of `pack` and `pet`."""
        self._folded_kinds: dict[str, str] = {}

    @classmethod
    def of(cls, packs: Iterable[tuple[str, Sequence[s.Declaration]]]) -> Lexicon:
        """From the id and the declarations of each pack, needed ones first."""
        lexicon = cls()
        for id, declarations in packs:
            lexicon._learn_types(id, declarations)
            lexicon._learn_cards(declarations)
        lexicon._index()
        return lexicon

    def _learn_types(self, pack: str, declarations: Sequence[s.Declaration]) -> None:
        kinds = [node for node in declarations if isinstance(node, s.Kind)]
        for node in declarations:
            if isinstance(node, s.Enum) or (isinstance(node, s.Kind) and not node.extends):
                if (word := node.id.text) in KINDS:
                    continue
                id = self._types[word] = self._types[f"{pack}.{word}"] = f"{pack}:{word}"
                if isinstance(node, s.Enum):
                    self._names[id] = {member.text: member.text for member in node.members}
                else:
                    self._traits[id] = _built_in(CARD_TRAITS)
        for kind in kinds:
            traits = self._traits.get(self._types.get(kind.id.text, ""), {})
            traits |= {trait.name.text: self._printed(trait, kind) for trait in kind.traits}

    def _printed(self, trait: s.Parameter, kind: s.Kind) -> Printed:
        word = trait.type.name.text
        shape: Shape = (
            "list" if trait.type.is_list else "optional" if trait.type.optional else "one"
        )
        is_required = shape == "one" and word != "bool" and not (trait.default or kind.extends)
        return Printed(Type(self._types.get(word, word), shape), is_required)

    def _learn_cards(self, declarations: Sequence[s.Declaration]) -> None:
        changes = [node for node in declarations if isinstance(node, s.Change)]
        for change in changes:
            if change.verb == "remove" and change.id is None:
                self._names_of(change.kind).clear()
        for card in declarations:
            if isinstance(card, s.Card):
                self._names_of(card.kind)[card.id.text] = card.name or default_name(card.id.text)
        for change in changes:
            names, id = self._names_of(change.kind), change.id and change.id.text.split(".")[-1]
            if id and change.verb == "remove":
                names.pop(id, None)
            elif id and (id in names or change.verb == "replace"):
                names[id] = change.name or names.get(id) or default_name(id)

    def _names_of(self, kind: s.Word) -> dict[str, str]:
        return self._names[self._types.get(kind.text, "")]

    def _index(self) -> None:
        for word, id in self._types.items():
            if id in self._traits:
                self.kinds[word] = id
                self.traits[word] = self._traits[id] | {ART: self._traits[id].get(ART, PICTURE)}
        self.traits["pet"] = _built_in(PET_TRAITS)
        self._folded_kinds = {fold(kind): kind for kind in self.traits}
        for type_name, names in self._names.items():
            for id, name in names.items():
                self.add(type_name, id, name)
        for size in ENUMS["size"]:
            self._ids["size", size[0]].add(size)

    def add(self, type_name: str, id: str, name: str) -> None:
        self._names[type_name][id] = name
        for key in {fold(id), fold(name)} - {""}:
            self._ids[type_name, key].add(id)

    def names(self, type_name: str) -> Mapping[str, str]:
        """The name of each id of a type."""
        return self._names[type_name]

    def ids(self, type_name: str, text: str) -> set[str]:
        """Those that an id or a name may stand for, however it is spelt."""
        return self._ids.get((type_name, fold(text)), set())

    def kind_named(self, text: str) -> str | None:
        """In any letter case, and also in the plural."""
        if text in self.traits:
            return text
        key, kinds = fold(text), self._folded_kinds
        spellings = (key, key.removesuffix("s"), re.sub("ies$", "y", key))
        return next((kinds[each] for each in spellings if each in kinds), None)

    def kind_called(self, *titles: str) -> str | None:
        """The first kind of card that one of some titles names."""
        return next((kind for kind in map(self.kind_named, titles) if kind in self.kinds), None)
