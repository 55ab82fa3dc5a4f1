"""Writes well-typed packs from the vocabulary table, taking each decision from `pick`."""

from contextlib import suppress
from functools import partial
from itertools import count
from typing import NamedTuple

from barkrules.vocabulary.hooks import HOOKS
from barkrules.vocabulary.types import CARD_TRAITS, COSTS, ENUMS, KINDS, PHASES, Type
from barkrules.vocabulary.words import FIELDS, FUNCTIONS, NAMES, VERBS

NOUNS = """
kind charm { power: int = 1 }
enum mood { calm, wild }
deck charm_deck: charm
pile charms: charm per walker live
pile shelf: charm live
pile stash: dog per walker secret
pile tucked: goal per dog
moment ring(loud: int, caller: walker)
permission enter(spot: space)
value luck { default: 2, min: 0, max: 9 }
charm plain { copies: 3 }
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
    "action": ["photo", "dog_park"],
    "activity": ["aku.likes"],
    "neighborhood": ["yorkville", "the_lake"],
    "board": ["board"],
    "charm": ["plain"],
    "mood": ["calm", "wild"],
    "size": ENUMS["size"],
    "side": ENUMS["side"],
    "arrow": ENUMS["arrow"][:2],
}
ITEMS = [*ATOMS, "walk", "pet"]
CARDS = [name for name in ATOMS if name in KINDS or name == "charm"]
PILES = {
    "dog": ["market", "{}.stash", "dog_deck.discards"],
    "event": ["event_slot", "event_deck.discards"],
    "goal": ["{}.goals", "aku.tucked"],
    "charm": ["{}.charms", "shelf", "charm_deck.discards"],
}
OWNERS = [None, "walker", "walk", "pet", "space", "dog", "neighborhood"]
HEADS = {
    "rule": "",
    "event": "copies: 9",
    "goal": "copies: 9",
    "charm": "copies: 2",
    "dog": "home: yorkville, size: small, likes: sniff, speed: 4, length: 2, copies: 30",
    "face": "",
}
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


class PackMaker:
    def __init__(self, pick):
        self.pick = pick
        self.numbers = count()
        self.variables = []
        self.defs = {}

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

    def pack(self):
        parts = [NOUNS, *self.some(self.variable, 4), *self.some(self.definition, 2)]
        parts.append("rule gifts { on round.start { draw(charm_deck, walker.charms) } }")
        return "\n".join(parts + self.some(self.card, 4))

    def any_type(self):
        return Type(self.pick(ITEMS), self.pick(["one", "one", "list", "optional"]))

    def variable(self):
        name, type_, per = self.fresh(), self.any_type(), self.pick(OWNERS)
        if type_.shape == "one" and type_.name not in ("int", "bool", "text"):
            type_ = type_._replace(shape="optional")
        flags = ["", "secret", *(["live"] * (type_.name in CARDS and per in (None, "walker")))]
        self.variables.append((per, name, type_))
        return f"var {name}: {type_} {f'per {per}' if per else ''} {self.pick(flags)}"

    def definition(self):
        name, parameter, type_ = self.fresh(), self.fresh(), self.any_type()
        body = self.block(Place({"walker": WALKER, parameter: type_}, True), 1)
        self.defs[name] = type_
        return f"def {name}({parameter}: {type_}) {body}"

    def card(self):
        name, kind = self.fresh(), self.pick(list(HEADS))
        rules = "\n".join(self.some(partial(self.rule, kind, 2), 3))
        die = f"rule {name}_die {{ modify roll.die = {name}_d }}\ndie {name}_d {{ faces: {name} }}"
        return f"{kind} {name} {{\n{HEADS[kind]}\n{rules}\n}}\n{die * (kind == 'face')}"

    def rule(self, kind, nesting):
        place = Place({"walker": WALKER} | ({"this": Type(kind)} if kind else {}))
        form = self.pick(["value", "permission", "moment", "moment", "moment", "offer", "score"])
        if form == "score":
            return f"score {self.term(INT, place)}{self.when(place)}"
        if form == "offer":
            return self.offer(place._replace(may_read_hooks=True), nesting)
        name = self.pick([name for name, hook in HOOKS.items() if hook.form == form])
        hook = HOOKS[name]
        place = place.knowing(**{key: Type.parse(type_) for key, type_ in hook.binds.items()})
        is_own = hook.about == "card" and kind not in ("rule", None)
        if is_own or (name, kind) == ("event.reveal", "event"):
            del place.names["walker"]
        if form == "permission":
            return f"{self.pick(['allow', 'forbid'])} {name}{self.when(place)}"
        if form == "value":
            sign = self.pick(["=", "+=", "-="]) if hook.type == "int" else "="
            return (
                f"modify {name} {sign} {self.term(Type.parse(hook.type), place)}{self.when(place)}"
            )
        place = place._replace(may_read_hooks=True)
        if hook.personal and self.pick([False, False, True]):
            name, place = f"anyone {name}", place.knowing(other=WALKER)
        elif hook.personal and self.pick([False, False, False, True]):
            name, place = "ring", Place({"walker": WALKER, "loud": INT, "caller": WALKER}, True)
        return f"on {name}{self.when(place)} {self.block(place, nesting)}"

    def offer(self, place, nesting):
        cost = f"{self.pick(COSTS)}: {self.pick([0, 1])}"
        return (
            f"offer {self.fresh()} {{ during: {self.pick(PHASES)}, when: {self.term(BOOL, place)}\n"
            f"once: {self.pick(['turn', 'round', 'game'])}, costs {{ {cost} }}\n"
            f"do {self.block(place, nesting)} }}"
        )

    def when(self, place):
        return f" when {self.term(BOOL, place)}" if self.pick([False, True]) else ""

    def block(self, place, nesting):
        place = place.knowing()
        makers = [self.verb, self.verb, self.verb, self.assignment, self.let, self.choice]
        makers = [partial(make, place) for make in (*makers, self.own_call)]
        if nesting:
            nested = (self.branch, self.loop, self.menu, self.lasting, self.tested)
            makers += [partial(make, place, nesting - 1) for make in nested]
        lines = []
        for _ in range(self.pick([1, 2, 3])):
            with suppress(NoWay):
                lines.append(self.first_of(makers))
        return "{\n" + "\n".join(lines) + "\n}"

    def verb(self, place):
        name = self.pick(list(VERBS))
        verb = self.pick(VERBS[name])
        is_piled = any(" of " in type_ for type_ in verb.parameters.values())
        item = self.pick(list(PILES) if is_piled else ITEMS if name == "random" else CARDS)
        text = self.call(name, verb, item, place)
        if verb.result is None:
            return text
        return self.bound(place, specific(verb.result, item), text)

    def bound(self, place, type_, text):
        name = self.fresh()
        place.names[name] = type_
        return f"let {name}: {type_} = {text}"

    def let(self, place):
        type_ = self.any_type()
        return self.bound(place, type_, self.term(type_, place))

    def own_call(self, place):
        require("walker" in place.names)
        name = self.pick(["ring", *self.defs])
        if name == "ring":
            return f"fire(ring, {self.term(INT, place)}, {self.term(WALKER, place)})"
        return f"{name}({self.term(self.defs[name], place)})"

    def assignment(self, place):
        targets = [(None, name, field) for name, field in NAMES.items()]
        targets += [(o, name, field) for o in FIELDS for name, field in FIELDS[o].items()]
        targets = [
            (o, name, Type.parse(field.type))
            for o, name, field in targets
            if field.setting is not None
        ]
        owner, name, type_ = self.pick(targets + self.variables * 3)
        target = f"{self.term(Type(owner), place)}.{name}" if owner else name
        sign = self.pick(["=", "+=", "-="]) if type_ == INT or type_.is_many else "="
        return f"{target} {sign} {self.term(type_, place)}"

    def over(self, place, item=None):
        """`name in list where condition`, in parts, and the place in which it holds."""
        name, item = self.fresh(), Type(item or self.pick(ITEMS))
        source, inner = self.term(item._replace(shape="list"), place), place.knowing(**{name: item})
        return name, source + self.when(inner).replace(" when", " where", 1), inner

    def choice(self, place):
        name, source, inner = self.over(place)
        by = self.term(WALKER, place)
        place.names[name] = inner.names[name]
        return f"{self.pick(['', 'may '])}choose {name} from {source} by {by}"

    def branch(self, place, nesting):
        then, otherwise = self.block(place, nesting), self.block(place, nesting)
        return f"if {self.term(BOOL, place)} {then} else {otherwise}"

    def tested(self, place, nesting):
        name, item = self.fresh(), Type(self.pick(ITEMS))
        value = self.term(item._replace(shape="optional"), place)
        body = self.block(place.knowing(**{name: item}), nesting)
        return f"let {name}: {item}? = {value}\nif {name} != none {body}"

    def loop(self, place, nesting):
        name, source, inner = self.over(place)
        return f"for {name} in {source} {self.block(inner, nesting)}"

    def menu(self, place, nesting):
        options = self.some(
            lambda: f"option {self.fresh()}{self.when(place)} {self.block(place, nesting)}", 2
        )
        return f"choose by {self.term(WALKER, place)} {{\n" + "\n".join(options) + "\n}"

    def lasting(self, place, nesting):
        require("walker" in place.names)
        span = self.pick(["", "1 turn", "2 turns", "2 rounds"])
        return f"lasting {span} {{\n{self.rule(None, nesting)}\n}}"

    def call(self, name, function, item, place):
        require(place.may_read_hooks or not function.hooks)
        require("walker" in place.names or not function.personal)
        types = (specific(type_, item) for type_ in function.parameters.values())
        return f"{name}({', '.join(self.term(type_, place) for type_ in types)})"

    def term(self, type_, place):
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
            ]
        elif type_.is_many:
            makers += [
                lambda: f"({same()} {self.pick('+-')} {same()})",
                lambda: self.gathered("[", type_.item, place) + "]",
            ]
            if type_.name in PILES:
                makers += [partial(self.term, type_._replace(shape="pile"), place)] * 2
            if type_.name in (*CARDS, "mood"):
                makers.append(lambda: f"every({type_.name})")
            if type_.name == "int":
                makers.append(lambda: f"(0..{self.term(INT, place)})")
        return self.first_of(makers)

    def gathered(self, opening, type_, place):
        name, source, inner = self.over(place)
        return f"{opening}{self.term(type_, inner)} for {name} in {source}"


class CarelessMaker(PackMaker):
    """Writes one thing of another type, to find what the checker lets through."""

    is_done = False

    def term(self, type_, place):
        if self.is_done or type_.name not in ATOMS or self.pick(range(25)):
            return super().term(type_, place)
        self.is_done = True
        name = self.pick([type_.name, type_.name, *CARDS[:3], self.pick(list(ATOMS))])
        shapes = ["one", "optional", "list", *(["pile", "deck"] if name in PILES else [])]
        wrong = super().term(Type(name, self.pick(shapes)), place)
        return self.pick([wrong, wrong, wrong, "none", "[]", "first([])", *list(place.names)[-1:]])


def specific(spelling, item):
    type_ = Type.parse(spelling)
    return type_._replace(name=item) if type_.name in ("T", "C") else type_


def require(condition):
    if not condition:
        raise NoWay
