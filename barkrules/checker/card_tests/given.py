"""Checking the `given` of a card test: the position that it starts from."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from barkrules.checker.bodies.expressions import constant, expression, typed
from barkrules.checker.bodies.typing_rules import as_list, fit
from barkrules.checker.card_tests.option_names import OptionNames
from barkrules.checker.catalogue import a
from barkrules.checker.program import BAD, UNKNOWN, Term, VariableSpec, applied, const, seated
from barkrules.checker.scope import Scope
from barkrules.syntax import tree
from barkrules.vocabulary import limits, primitives
from barkrules.vocabulary.reserved import is_reserved
from barkrules.vocabulary.testing import (
    DEFAULT_PLAYERS,
    GIVEN_GAME,
    GIVEN_PET,
    GIVEN_WALK,
    GIVEN_WALKER,
    GivenField,
)
from barkrules.vocabulary.types import BOOL, INT, TEXT, Type

# Whatever the order of the text, a fact comes after those that it rests on.
_ORDER = (
    "round", "before_round", "without", "at", "everyone", "tips", "treats", "coffee", "stars",
    "variable", "event", "delivered", "walking", "ready", "late", "age",
)  # fmt: skip
_FIRST = ("walker", "1")
_FIELDS: dict[str, Mapping[str, GivenField]] = {
    "game": GIVEN_GAME,
    "walker": GIVEN_WALKER,
    "walk": GIVEN_WALK,
    "pet": GIVEN_PET,
}


class Fact(NamedTuple):
    """One field of a `given`, as a call on the running test."""

    order: int
    word: tree.Word
    term: Term


class Given:
    def __init__(self, scope: Scope, test: Term, names: OptionNames, body: tree.Body) -> None:
        self._scope = scope
        self._test = test
        self._names = names
        self._body = body
        self._seen: set[tuple[object, str]] = set()
        self.players = self._early("players", DEFAULT_PLAYERS)
        self.seed = self._early("seed", 0)

    def _early(self, name: str, default: int) -> int:
        """A number that the game is made with."""
        for member in self._body:
            if isinstance(member, tree.Field) and member.name.text == name:
                number = self._number(member, GIVEN_GAME[name].bounds)
                # After a slip, any walker may be named without a second error.
                return limits.PLAYERS if number is BAD else int(number.data)
        return default

    def facts(self, test: tree.Test) -> list[Fact]:
        owners = {"game": const(None, BOOL), "walker": seated(0)}
        everyone = applied(primitives.of_test("seat_everyone"), BOOL, self._test)
        facts = [Fact(_ORDER.index("everyone"), tree.Word("given", test.span), everyone)]
        for member in self._body:
            if isinstance(member, tree.Group):
                facts += self._group(member)
            else:
                facts += self._field(member, owners, "`given`", _FIRST)
        if {(_FIRST, "round"), (_FIRST, "before_round")} <= self._seen and not self._is_own(
            "before_round"
        ):
            word = next(fact.word for fact in facts if fact.word.text == "before_round")
            self._scope.fail("B201", word.span, "give `round` or `before_round`, not both")
        return sorted(facts, key=lambda fact: fact.order)

    def _group(self, group: tree.Group, holder: Term | None = None) -> Iterator[Fact]:
        owners = self._owners(group, holder)
        if not (owners and group.id):
            return
        keyword = group.keyword.text
        subject = (keyword, group.id.text) if holder is None else (keyword, group.id.text, holder)
        for member in group.body:
            if isinstance(member, tree.Group) and keyword == "walker" and self._is_card(member):
                yield from self._group(member, owners["walker"])
            else:
                yield from self._field(member, owners, f"`{keyword}` here", subject)

    def _is_card(self, group: tree.Group) -> bool:
        catalogue, pack = self._scope.context.catalogue, self._scope.context.pack
        types = catalogue.visible(group.keyword.text, pack, "type")
        return any(catalogue.is_card(entry.thing.id) for entry in types)

    def _owners(self, group: tree.Group, holder: Term | None) -> dict[str, Term]:
        """What a block's fields belong to, by type. A holder's card is their own copy."""
        scope, keyword = self._scope, group.keyword
        catalogue, pack = scope.context.catalogue, scope.context.pack
        if group.id is None or group.label is not None:
            example = "walker 2" if keyword.text == "walker" else f"{keyword.text} ID"
            scope.fail("B304", keyword.span, f"this is written `{example} {{ ... }}`")
            return {}
        if keyword.text == "walker":
            seats = [str(seat) for seat in range(1, self.players + 1)]
            if group.id.text in seats:
                return {"walker": seated(seats.index(group.id.text))}
            scope.fail("B308", group.id.span, f"the walkers here are 1 to {self.players}")
            return {}
        if keyword.text == "pet":
            pet = self._names.argument(scope, group.id, "pet|dog")
            return {"pet": applied(primitives.of_test("pet"), Type("pet"), self._test, pet)}
        type_ = catalogue.type_named(keyword, pack)
        if type_ == UNKNOWN:
            return {}
        owner = typed(scope, group.id, type_)
        named = owner
        if holder is not None:
            owner = applied(primitives.of_test("held"), type_, self._test, holder, owner)
            named = applied(primitives.of_test("exactly"), type_, self._test, owner)
        owners = {type_.name: owner} | ({"card": owner} if catalogue.is_card(type_.name) else {})
        if type_.name == "dog":
            owners["walk"] = applied(primitives.of_test("walk"), Type("walk"), self._test, named)
            owners["pet"] = applied(primitives.of_test("pet"), Type("pet"), self._test, owner)
        return owners

    def _field(
        self, member: tree.Member, owners: dict[str, Term], where: str, subject: object
    ) -> Iterator[Fact]:
        scope = self._scope
        catalogue, pack = scope.context.catalogue, scope.context.pack
        if not isinstance(member, tree.Field):
            span = member.keyword.span if isinstance(member, tree.Group) else member.span
            scope.fail("B403", span, f"{where} holds only fields")
            return
        word = member.name
        if (subject, word.text) in self._seen:
            scope.fail("B201", word.span, f"`{word.text}` is given twice")
            return
        self._seen.add((subject, word.text))
        tables = {type_: "variable" if type_ == "game" else f"field:{type_}" for type_ in owners}
        for type_, owner in owners.items():
            field = _FIELDS.get(type_, {}).get(word.text)
            if field and not (type_ == "game" and self._is_own(word.text)):
                if word.text not in ("players", "seed"):
                    # A token given for a dog card goes to each of its pets.
                    whose = owners.get("dog", owner) if type_ == "pet" else owner
                    yield self._built_in(member, field, whose)
                return
            entry = catalogue.find(word, pack, tables[type_])
            if entry and isinstance(entry.thing, VariableSpec):
                order = _ORDER.index("variable") if type_ in ("game", "walker") else len(_ORDER)
                yield Fact(order, word, self._variable(member, entry.thing, owner))
                return
        known = [name for type_ in owners for name in _FIELDS.get(type_, ())] + [
            name
            for table in tables.values()
            for name in catalogue.words(pack, table)
            if isinstance(catalogue.visible(name, pack, table)[0].thing, VariableSpec)
        ]
        catalogue.unknown("B208", word, pack, f"{where} has no field `{word.text}`", known)

    def _is_own(self, name: str) -> bool:
        """Whether a field of the game gives way to the pack's variable."""
        catalogue, pack = self._scope.context.catalogue, self._scope.context.pack
        return not is_reserved("fact", name) and bool(catalogue.visible(name, pack, "variable"))

    def _built_in(self, member: tree.Field, field: GivenField, owner: Term) -> Fact:
        name = member.name.text
        if field.bounds:
            value = self._number(member, field.bounds)
        elif "|" in field.type:
            value = self._names.argument(self._scope, member.value, field.type)
        else:
            value = self._value(member.value, Type.parse(field.type))
        term = applied(primitives.of_test("put"), BOOL, self._test, const(name, TEXT), owner, value)
        return Fact(_ORDER.index(name) if name in _ORDER else len(_ORDER), member.name, term)

    def _variable(self, member: tree.Field, variable: VariableSpec, owner: Term) -> Term:
        type_ = variable.type
        if variable.form == "setting" and isinstance(variable.valid, range) and variable.valid:
            value = self._number(member, (variable.valid[0], variable.valid[-1]))
        else:
            is_cards = type_.shape in ("pile", "deck")
            value = self._value(member.value, type_._replace(shape="list") if is_cards else type_)
        parts = self._test, const(variable, type_), owner, value
        return applied(primitives.of_test("store"), BOOL, *parts)

    def _value(self, node: tree.Expr, wanted: Type) -> Term:
        term = expression(self._scope, node, wanted)
        return fit(self._scope, as_list(term) if wanted.is_many else term, wanted, node.span)

    def _number(self, member: tree.Field, bounds: tuple[int, int] | None) -> Term:
        number = constant(self._scope, member.value, INT)
        if not isinstance(number, int):
            return BAD
        if bounds and not bounds[0] <= number <= bounds[1]:
            message = f"`{member.name.text}` is {a(INT)} from {bounds[0]} to {bounds[1]:,}"
            return self._scope.fail("B308", member.value.span, message)
        return const(number, INT)
