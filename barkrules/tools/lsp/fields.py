"""The fields that a pair of braces can hold."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from barkrules.checker.bodies.currencies import Currencies
from barkrules.checker.declarations import HOOK_FIELDS
from barkrules.checker.program import TraitSpec, VariableSpec
from barkrules.packs.header import EXAMPLES
from barkrules.tools.lsp.cursor import Cursor
from barkrules.tools.lsp.meanings import Meaning, declared, of_entry, typed
from barkrules.tools.lsp.surroundings import Surroundings
from barkrules.vocabulary.testing import GIVEN_GAME, GIVEN_PET, GIVEN_WALK, GIVEN_WALKER, GivenField
from barkrules.vocabulary.types import ART, ART_FIELD, COSTS, OFFER_FIELDS, PET_TRAITS

_GIVEN: dict[str, Mapping[str, GivenField]] = {
    "variable": GIVEN_GAME,
    "field:walker": GIVEN_WALKER,
    "field:walk": GIVEN_WALK,
    "field:pet": GIVEN_PET,
}
_GIVEN_OWNERS = {
    "given": ("variable", "field:walker"),
    "dog": ("field:dog", "field:walk", "field:pet"),
}
_PLAIN_FIELDS = {
    **HOOK_FIELDS,
    **dict.fromkeys(("var", "pile", "deck"), ("text",)),
    "setting": ("text", "min", "max"),
    "pack": tuple(EXAMPLES),
}


def fields_at(cursor: Cursor, around: Surroundings) -> Iterator[Meaning]:
    opener, is_outermost = cursor.levels[-1].words[0], len(cursor.levels) == 2
    if cursor.is_within("given"):
        own = (f"field:{around.type_named(opener).name}",)
        for table in _GIVEN_OWNERS.get(opener, own):
            yield from (typed(name, *each[:2]) for name, each in _GIVEN.get(table, {}).items())
            yield from _declared(around, table, VariableSpec)
    elif is_outermost and around.kind:
        own_fields = list(_declared(around, f"field:{around.kind.name}", TraitSpec))
        yield from own_fields
        if all(each.name != ART for each in own_fields):
            yield typed(ART, ART_FIELD.type, ART_FIELD.doc)
        yield from _declared(around, "field:card", TraitSpec)
        if around.kind.name == "action":
            yield from _offer_fields()
    elif is_outermost:
        yield from (Meaning(name, "field") for name in _PLAIN_FIELDS.get(opener, ()))
    elif opener == "offer":
        yield from _offer_fields()
    elif opener == "pet":
        yield from (typed(name, trait.type, trait.doc) for name, trait in PET_TRAITS.items())
    elif opener == "costs":
        yield from (typed(name, "int") for name in Currencies(around.scope, COSTS))


def _offer_fields() -> Iterator[Meaning]:
    for name, doc in OFFER_FIELDS.items():
        yield typed(name, "[phase]", doc) if name == "during" else Meaning(name, "field", name, doc)


def _declared(around: Surroundings, table: str, sort: type) -> Iterator[Meaning]:
    for name, entry in declared(around.catalogue, around.pack, table):
        if isinstance(entry.thing, sort):
            yield of_entry(around.catalogue, name, entry)._replace(sort="field")
