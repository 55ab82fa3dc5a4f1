"""Writes well-typed expressions from the vocabulary, taking each decision from `pick`."""

from contextlib import suppress
from functools import partial
from itertools import count
from typing import NamedTuple

from barkrules.vocabulary.hooks import HOOKS, SPENDABLE
from barkrules.vocabulary.types import CARD_TRAITS, ENUMS, KINDS, Type
from barkrules.vocabulary.words import FIELDS, FUNCTIONS, NAMES

NOUNS = """
kind charm { power: int = 1 }
enum mood { calm, wild }
deck charm_deck: charm
pile charms: charm per walker live
pile shelf: charm live front
pile stash: dog per walker secret
pile tucked: goal per dog
var bones: int per walker = 2
moment ring(loud: int, caller: walker)
permission enter(spot: space)
value luck { default: 2, min: 0, max: 9 }
charm plain { copies: 3 }
link ferry { from: a1, to: j8 }
link tunnel { from: c3, to: h3, open: false }
"""
ATOMS = {
    "int": ["0", "1", "2", "3", "7", "round", "1000000000"],
    "bool": ["true", "false"],
    "text": ['"a"', '"b"'],
    "walker": ["first_walker"],
    "space": ["first_walker.space"],
    "dog": ["aku", "cricket"],
    "event": ["rainy_day", "time_flies"],
    "goal": ["tip_jar", "versatile"],
    "face": ["pigeon", "run"],
    "die": ["city", "park"],
    "action": ["photo", "dog_park", "coffee_shop", "sip", "pick_up", "drop_off"],
    "link": ["ferry", "tunnel"],
    "activity": ["aku.likes"],
    "neighborhood": ["yorkville", "the_lake"],
    "board": ["board"],
    "charm": ["plain"],
    "mood": ["calm", "wild"],
    **ENUMS,
    "check": [f"check.{word}" for word in ENUMS["check"]],
}
ITEMS = [*ATOMS, "walk", "pet"]
CARDS = [name for name in ATOMS if name in KINDS or name == "charm"]
PILES = {
    "dog": ["market", "{}.stash", "dog_deck.discards"],
    "event": ["event_slot", "event_deck.discards"],
    "goal": ["{}.goals", "aku.tucked"],
    "charm": ["{}.charms", "shelf", "charm_deck.discards"],
}
CURRENCIES = (*SPENDABLE, "bones")
INT, BOOL, WALKER = Type("int"), Type("bool"), Type("walker")


class NoWay(Exception):
    """Nothing of the wanted type can be named here."""


class Place(NamedTuple):
    """What can be said at some point of a card."""

    names: dict
    may_read_hooks: bool = False
    depth: int = 2

    def knowing(self, **names):
        return self._replace(names=self.names | names)

    @property
    def deeper(self):
        return self._replace(depth=self.depth - 1)


class TermMaker:
    def __init__(self, pick):
        self.pick = pick
        self.numbers = count()
        self.variables = []

    def fresh(self):
        return f"n{next(self.numbers)}_"

    def some(self, make, most):
        return [make() for _ in range(self.pick(range(1, most + 1)))]

    def first_of(self, makers):
        """What a picked maker gives; failing that, the next few."""
        start = self.pick(range(len(makers))) if makers else 0
        for make in (makers[start:] + makers[:start])[:4]:
            try:
                return make()
            except NoWay:
                continue
        raise NoWay

    def seldom(self):
        return self.pick([False, False, False, True])

    def when(self, place):
        return f" when {self.term(BOOL, place)}" if self.pick([False, True]) else ""

    def over(self, place, item=None):
        """`name in list where condition`, in parts, and the place in which it holds."""
        name, item = self.fresh(), Type(item or self.pick(ITEMS))
        source, inner = self.term(item._replace(shape="list"), place), place.knowing(**{name: item})
        return name, source + self.when(inner).replace(" when", " where", 1), inner

    def call(self, name, function, item, place):
        require(place.may_read_hooks or not function.hooks)
        arguments = []
        for parameter, type_ in function.parameters.items():
            if type_ == "amounts":
                currencies = dict.fromkeys(self.some(partial(self.pick, CURRENCIES), 2))
                arguments += [f"{each}: {self.term(INT, place)}" for each in currencies]
            elif parameter not in function.optional:
                arguments.append(self.term(specific(type_, item), place))
            elif self.seldom():
                arguments.append(f"{parameter}: {self.term(specific(type_, item), place)}")
        if function.personal and ("walker" not in place.names or self.seldom()):
            arguments.append(f"by: {self.term(WALKER, place)}")
        return f"{name}({', '.join(arguments)})"

    def term(self, type_, place):
        if type_.name == "card" and type_ not in place.names.values():
            type_ = type_._replace(name=self.pick(CARDS))
        if type_.shape == "deck":
            return f"{type_.name}_deck"
        if type_.shape == "pile":
            return self.pick(PILES[type_.name]).format(self.term(WALKER, place))
        atoms = [name for name, known in place.names.items() if known == type_] * 3
        atoms += ATOMS.get(type_.name, ()) if type_.shape == "one" else ()
        simple = [partial(self.pick, atoms)] if atoms else []
        if type_.shape != "one":
            item = partial(self.term, type_.item, place._replace(depth=0))
            simple.append(lambda: f"[{item()}]" if type_.is_many else item())
        if type_.name in ("walk", "pet") and type_.is_many:
            simple.append(lambda: f"first_walker.{type_.name}s")
        if place.depth > 0 and self.pick([False, True, True]):
            with suppress(NoWay):
                return self.first_of(self.compounds(type_, place.deeper))
        return self.first_of(simple)

    def compounds(self, type_, place):
        makers = [
            partial(self.field, owner, name, field, place)
            for owner, name, field, field_type in self.fields()
            if field_type == type_
        ]
        makers += [
            partial(self.call, name, function, type_.name, place)
            for name, functions in FUNCTIONS.items()
            for function in functions
            if specific(function.result, type_.name) == type_ and type_.name in ITEMS
        ]
        makers += [
            partial(self.read, name, hook, place)
            for name, hook in HOOKS.items()
            if hook.form != "moment" and Type.parse(hook.type) == type_ and place.may_read_hooks
            if "walker" in place.names and name not in NAMES
        ]
        operators = [partial(self.operation, type_, place)] * (1 + len(makers) // 2)
        return makers + operators

    def fields(self):
        for name, field in NAMES.items():
            yield None, name, field, Type.parse(field.type)
        for owner in ITEMS:
            own = FIELDS.get(owner, {}) | (FIELDS["card"] if owner in CARDS else {})
            yield from ((owner, name, field, Type.parse(field.type)) for name, field in own.items())
            traits = KINDS[owner].traits | CARD_TRAITS if owner in KINDS else {}
            yield from ((owner, name, None, Type.parse(t.type)) for name, t in traits.items())
        yield from (("step", name, f, Type.parse(f.type)) for name, f in FIELDS["step"].items())
        yield from ((owner, name, None, type_) for owner, name, type_ in self.variables)

    def field(self, owner, name, field, place):
        if field:
            require(place.may_read_hooks or not field.hooks)
            require("walker" in place.names or not field.personal)
        return f"{self.term(Type(owner), place)}.{name}" if owner else name

    def read(self, name, hook, place):
        arguments = [self.term(Type.parse(type_), place) for type_ in hook.binds.values()]
        return f"{name}({', '.join(arguments)})"

    def operation(self, type_, place):
        same, truth = partial(self.term, type_, place), partial(self.term, BOOL, place)
        makers = [lambda: f"({same()} if {truth()} else {same()})"]
        if type_.shape == "one" and type_.name in ITEMS and type_ != BOOL:
            many = partial(self.term, type_._replace(shape="list"), place)
            makers.append(lambda: f"(at({many()}, 2) or {same()})")
        if type_ == INT:
            makers += [
                lambda: f"({same()} {self.pick('+-+-*/%')} {same()})",
                lambda: f"{self.pick(['min', 'max'])}({same()}, {same()})",
                lambda: "count({} in {})".format(*self.over(place)[:2]),
                lambda: self.gathered(self.pick(["sum(", "min(", "max("]), INT, place) + ")",
                lambda: f"luck({self.term(WALKER, place)})",
            ]
        elif type_ == BOOL:
            item, other = Type(self.pick(ITEMS)), partial(self.term, place=place)
            makers += [
                lambda: f"({truth()} {self.pick(['and', 'or', 'and not'])} {truth()})",
                lambda: f"({other(INT)} {self.pick(['<', '<=', '>', '>='])} {other(INT)})",
                lambda: f"({other(item)} {self.pick(['==', '!='])} {other(item)})",
                lambda: f"({other(item)} in {other(item._replace(shape='list'))})",
                lambda: f"({other(item._replace(shape='optional'))} == none)",
                lambda: f"({other(Type('card'))} is {self.pick(CARDS)})",
                lambda: f"allowed(enter, {other(WALKER)}, {other(Type('space'))})",
                lambda: self.gathered(self.pick(["any(", "all("]), BOOL, place) + ")",
                lambda: f"({other(Type('card'))} in {self.listeners(place)})",
            ]
        elif type_.shape == "optional" and type_.name in ITEMS:
            rankings = ["with_least(", "with_most("]
            makers.append(lambda: self.gathered(self.pick(rankings), INT, place, type_.name) + ")")
        elif type_.is_many:
            makers += [
                lambda: f"({same()} {self.pick('+-')} {same()})",
                lambda: self.gathered("[", self.pick([type_, type_.item]), place) + "]",
            ]
            if type_.name in ITEMS:
                makers.append(lambda: self.gathered("ranked(", INT, place, type_.name) + ")")
            if type_.name in PILES:
                makers += [partial(self.term, type_._replace(shape="pile"), place)] * 2
            if type_.name in (*CARDS, "mood"):
                makers.append(lambda: f"every({type_.name})")
            if type_.name == "int":
                makers.append(lambda: f"(0..{self.term(INT, place)})")
        return self.first_of(makers)

    def gathered(self, opening, type_, place, item=None):
        name, source, inner = self.over(place, item)
        return f"{opening}{self.term(type_, inner)} for {name} in {source}"

    def listeners(self, place):
        require("walker" in place.names)
        return f"listeners({self.pick(['ring', 'move.end', 'round.start'])})"


def specific(spelling, item):
    type_ = Type.parse(spelling)
    return type_._replace(name=item) if type_.name in ("T", "C") else type_


def require(condition):
    if not condition:
        raise NoWay
