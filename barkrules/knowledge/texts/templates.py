"""Lists every key that a ruleset's games can give, with its English template."""

from __future__ import annotations

from collections.abc import Iterator

from barkrules.checker.catalogue import Catalogue
from barkrules.runtime.box import Box
from barkrules.runtime.cards import Card, Dog
from barkrules.text import Text
from barkrules.vocabulary.phrases import ENGLISH, printed, quoted, spoken
from barkrules.vocabulary.types import CARD_TRAITS, KINDS


def templates_of(catalogue: Catalogue, box: Box) -> dict[str, str]:
    own = {text.key: str(text) for text in _texts(catalogue, box) if text.key and text}
    return ENGLISH | dict(sorted(own.items()))


def pack_name(id_: str, name: str) -> Text:
    return Text(name, f"pack.{id_}")


def card_text(card: Card) -> Text:
    return printed("text", card.id, card.traits.get("text") or "")


def help_text(id_: str, text: str) -> Text:
    """What a variable, setting or deck says of itself."""
    return printed("help", id_, text)


def field_labels(catalogue: Catalogue, kind: str) -> dict[str, Text]:
    """Of the fields that packs have given a kind, by their names in `CardInfo.fields`."""
    built_in = KINDS[kind].traits if kind in KINDS else {}
    return {
        name: Text(
            trait.label or name.rpartition(":")[2].replace("_", " ").capitalize(),
            f"field.{kind}.{name}",
        )
        for name, trait in catalogue.kinds[kind].traits.items()
        if name not in built_in and name not in CARD_TRAITS
    }


def _texts(catalogue: Catalogue, box: Box) -> Iterator[Text]:
    yield from (pack_name(id_, pack.name) for id_, pack in catalogue.packs.items())
    fields = {kind: field_labels(catalogue, kind) for kind in catalogue.kinds}
    for card in (*box.cards.values(), box.off_board.neighborhood):
        yield card.label
        if card.design is card:
            yield card_text(card)
            yield from (pet.label for pet in (card.pets if isinstance(card, Dog) else ()))
            for name in fields.get(card.kind, ()):
                yield from _words_in(card.traits.get(name))
    yield from (label for labels in fields.values() for label in labels.values())
    yield from (choice.label for choice in box.choices.values())
    yield from (deck.label for deck in box.decks)
    for variable in box.variables:
        if variable.form not in ("top", "bottom", "discards"):
            yield variable.label
            yield from _words_in(variable.default)
    yield from (help_text(id_, spec.text) for id_, spec in catalogue.variables.items())
    yield from (spoken(word) for enum in catalogue.enums.values() for word in enum.members)
    for routine in catalogue.routines():
        for term in routine.terms():
            if term.op == "const" and term.type.name == "text":
                yield from _words_in(term.data)
    # What rules ask and say are constants of the compiled code.
    yield from (each for each in box.namespace.values() if isinstance(each, Text))


def _words_in(value: object) -> Iterator[Text]:
    if isinstance(value, str):
        yield from (spoken(value), quoted(value))
    elif type(value) is tuple:
        for item in value:
            yield from _words_in(item)
