"""Checking what a card test writes to name an option, such as a dog, a place or a choice's word."""

from __future__ import annotations

from functools import cached_property
from itertools import chain

from barkrules.checker.bodies.expressions import expression, typed
from barkrules.checker.bodies.typing_rules import as_list, fit
from barkrules.checker.catalogue import Catalogue, a
from barkrules.checker.program import BAD, UNKNOWN, ChoiceSpec, Term, const
from barkrules.checker.scope import Scope
from barkrules.syntax import tree
from barkrules.vocabulary.testing import ANYTHING, SPECTATOR
from barkrules.vocabulary.types import WALKER, Type
from barkrules.vocabulary.words import NAMES

_MEANINGS = Type("meaning", "list")


class OptionNames:
    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue

    @cached_property
    def _pets(self) -> dict[str, list[str]]:
        """The ids of the pets that share a card, by their own word."""
        pets: dict[str, list[str]] = {}
        for card in self._catalogue.cards.values():
            for pet in card.pets:
                if pet.slug:
                    pets.setdefault(pet.slug, []).append(f"{card.id}/{pet.slug}")
        return pets

    @cached_property
    def _option_words(self) -> set[str]:
        return {
            term.data.word
            for routine in self._catalogue.routines()
            for term in routine.terms()
            if isinstance(term.data, ChoiceSpec)
        }

    def argument(self, scope: Scope, node: tree.Expr, spelling: str) -> Term:
        """A value of one of the types, or a list of all that a bare word could mean."""
        wanted = spelling.split("|")
        if SPECTATOR in wanted:
            is_spectator = isinstance(node, tree.Word) and node.text == SPECTATOR
            return const(None, WALKER) if is_spectator else typed(scope, node, WALKER)
        if (type_ := Type.parse(spelling)).is_many:
            return fit(scope, as_list(expression(scope, node, type_)), type_, node.span)
        # Several cards may have an offer of one name; the position tells which is meant.
        if len(wanted) == 1 and spelling not in (ANYTHING, "action"):
            return typed(scope, node, type_)
        if isinstance(node, tree.Word) and not scope.lookup(node.text):
            meanings = self._meanings(scope, node.text, wanted)
            if meanings:
                return const(meanings, _MEANINGS)
            pack = scope.context.pack
            if not (node.text in NAMES or self._catalogue.visible(node.text, pack, "variable")):
                return self._unknown(scope, node, wanted)
        term = expression(scope, node)
        if term.type.shape in ("list", "deck"):
            return scope.fail("B301", node.span, f"this is {a(term.type)}, but one thing is needed")
        if spelling == ANYTHING or term.type.name in (*wanted, UNKNOWN.name):
            return fit(scope, term, term.type.item, node.span)
        needed = " or ".join(map(a, wanted))
        return scope.fail("B301", node.span, f"this is {a(term.type)}, but {needed} is needed")

    def _meanings(self, scope: Scope, word: str, wanted: list[str]) -> tuple[object, ...]:
        pack = scope.context.pack
        meanings = [
            entry.thing
            for table in _tables(wanted)
            for entry in self._catalogue.visible(word, pack, table)
        ]
        if ANYTHING in wanted or "pet" in wanted:
            meanings += self._pets.get(word, ())
        if ANYTHING in wanted and word in self._option_words:
            meanings.append(word)
        return tuple(meanings)

    def _unknown(self, scope: Scope, word: tree.Word, wanted: list[str]) -> Term:
        pack, is_open = scope.context.pack, ANYTHING in wanted
        known = chain(
            scope.names(),
            self._catalogue.words(pack, *_tables(wanted)),
            self._pets if is_open or "pet" in wanted else (),
            self._option_words if is_open else (),
        )
        what = "name or option" if is_open else " or ".join(wanted)
        self._catalogue.unknown("B205", word, pack, f"there is no {what} `{word.text}`", known)
        return BAD


def _tables(wanted: list[str]) -> list[str]:
    return ["value:"] if ANYTHING in wanted else [f"value:{name}" for name in wanted]
