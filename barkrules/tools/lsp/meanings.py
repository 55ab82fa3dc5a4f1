"""What an editor says about a name: from the vocabulary table, or from the pack that has it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Literal, NamedTuple, TypeAlias

from barkrules.checker.bodies.calls import NO_RESULT
from barkrules.checker.catalogue import CORE, Catalogue, Entry
from barkrules.checker.program import (
    CardSpec,
    DefSpec,
    EnumSpec,
    HookSpec,
    KindSpec,
    TraitSpec,
    VariableSpec,
)
from barkrules.diagnostics import Span
from barkrules.vocabulary.types import CARD_TRAITS, KINDS, Type
from barkrules.vocabulary.words import Function

Sort: TypeAlias = Literal["field", "hook", "function", "id", "type", "keyword", "variable"]


class Meaning(NamedTuple):
    name: str
    sort: Sort
    signature: str = ""
    doc: str = ""
    """The vocabulary's sentence, in Markdown."""
    text: str = ""
    """A pack's own words, which are never markup."""
    span: Span | None = None
    """Where a pack declares it."""
    type: str = ""
    """For a field, the name of what it holds. Alternatives stand between bars."""


def keywords(words: Iterable[str]) -> Iterator[Meaning]:
    return (Meaning(word, "keyword") for word in words)


def typed(name: str, type_: Type | str, doc: str = "", sort: Sort = "field") -> Meaning:
    held = Type.parse(type_) if isinstance(type_, str) else type_
    return Meaning(name, sort, f"{name}: {type_}", doc, type=held.name)


def _call(name: str, parameters: Mapping[str, object], result: object = None) -> str:
    listed = ", ".join(f"{parameter}: {type_}" for parameter, type_ in parameters.items())
    return f"{name}({listed})" + (f": {result}" if result else "")


def of_function(name: str, overloads: Sequence[Function]) -> Meaning:
    signature = "\n".join(_call(name, each.parameters, each.result) for each in overloads)
    return Meaning(name, "function", signature, " ".join(each.doc for each in overloads))


def declared(catalogue: Catalogue, pack: str, table: str) -> Iterator[tuple[str, Entry]]:
    """Every name of a table that a pack can use."""
    for name in catalogue.words(pack, table):
        for entry in catalogue.visible(name, pack, table)[:1]:
            yield name, entry


def of_entry(catalogue: Catalogue, name: str, entry: Entry) -> Meaning:
    meaning = _described(name, entry)._replace(span=entry.span)
    owner = entry.table.partition(":")[2]
    if entry.pack == CORE and meaning.text:
        return meaning._replace(doc=meaning.text, text="")
    if entry.table.startswith("value:") and owner in catalogue.enums and not entry.span:
        enums = catalogue.visible(str(Type(owner)), entry.pack, "type")
        return meaning._replace(span=enums[0].span if enums else None)
    return meaning


def _described(name: str, entry: Entry) -> Meaning:
    owner = entry.table.partition(":")[2]
    match entry.thing:
        case CardSpec() as card:
            text = f"{card.name}\n{card.traits.get('text') or ''}".strip()
            return Meaning(name, "id", f"{Type(card.kind)} {card.slug}", text=text)
        case HookSpec() as hook:
            heading = _call(name, hook.binds) if hook.binds else name
            result = f": {hook.type}" if hook.form == "value" else ""
            return Meaning(name, "hook", f"{hook.form} {heading}{result}", text=hook.text)
        case VariableSpec() as variable:
            held = variable.type.item if variable.form in ("pile", "deck") else variable.type
            per = f" per {Type(variable.per)}" if variable.per else ""
            signature = f"{variable.form} {name}: {held}{per}"
            return Meaning(name, "variable", signature, text=variable.text, type=held.name)
        case TraitSpec() as trait:
            built_in = (KINDS[owner].traits if owner in KINDS else CARD_TRAITS).get(trait.key)
            return typed(name, trait.type, built_in.doc if built_in else "")
        case DefSpec() as definition:
            result = "" if definition.type == NO_RESULT else str(definition.type)
            return Meaning(name, "function", f"def {_call(name, definition.parameters, result)}")
        case KindSpec() as kind:
            doc = KINDS[kind.id].doc if kind.id in KINDS else ""
            return Meaning(name, "type", f"kind {name}", doc)
        case EnumSpec() as enum:
            return Meaning(name, "type", f"enum {name} {{ {', '.join(enum.members)} }}")
    return typed(name, Type(owner), sort="id")
