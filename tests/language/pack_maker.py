"""Writes well-typed packs from the vocabulary, taking each decision from `pick`."""

from contextlib import suppress
from functools import partial

from barkrules.vocabulary.hooks import HOOKS
from barkrules.vocabulary.types import COSTS, PHASES, UNHELD_KINDS, Type
from barkrules.vocabulary.verbs import VERBS
from barkrules.vocabulary.words import FIELDS, NAMES
from tests.language.term_maker import (
    ATOMS,
    BOOL,
    CARDS,
    INT,
    ITEMS,
    NOUNS,
    PILES,
    WALKER,
    NoWay,
    Place,
    TermMaker,
    require,
    specific,
)

OWNERS = [None, "walker", "walk", "pet", "space", "dog", "neighborhood"]
HEADS = {
    "rule": "",
    "event": "copies: 9",
    "goal": "copies: 9",
    "charm": "copies: 2",
    "dog": "home: yorkville, size: small, likes: sniff, speed: 4, length: 2, copies: 30",
    "face": "",
}
MOMENTS = [name for name, hook in HOOKS.items() if hook.form == "moment"]
PERIODS = ["turn", "round", "game", "move.end", "round.start"]
NEIGHBORS = {"round.start": "competition", "roll.end": "poop", "action.pick_up": "restock"}
"""A bundled card with a trigger on each of some moments."""
CHANGES = [
    "extend die city { faces -= pee, faces += [run] }",
    "extend every dog { length -= 1, pay += 1 }",
    "extend neighborhood yorkville { becomes: lenox_hill }",
    "replace def coffee_or_treat() { walker.bones += 1, coffee_or_treat() }",
    "remove goal crosstown",
    "extend kind dog { fluff: int = 1 }",
    "setting hard: bool = true",
    "var fame: int per charm competing",
    "var licence: action? per walker live = photo",
]


class PackMaker(TermMaker):
    def __init__(self, pick):
        super().__init__(pick)
        self.defs = {}
        self.cancels = False

    def pack(self):
        parts = [NOUNS, *self.some(self.variable, 4), *self.some(self.definition, 2)]
        parts.append("rule gifts { on round.start { draw(charm_deck, walker.charms) } }")
        parts += [self.pick(CHANGES), self.action()]
        return "\n".join(parts + self.some(self.card, 4))

    def any_type(self):
        return Type(self.pick(ITEMS), self.pick(["one", "one", "list", "optional"]))

    def variable(self):
        name, type_, per = self.fresh(), self.any_type(), self.pick(OWNERS)
        if type_.shape == "one" and type_.name not in ("int", "bool", "text"):
            type_ = type_._replace(shape="optional")
        is_live = type_.name in CARDS and per in (None, "walker")
        flag = self.pick(["", "secret", "quiet", *["live"] * is_live])
        span = self.pick(["", "", "", "per turn", "per round", f"until {self.pick(MOMENTS)}"])
        self.variables.append((per, name, type_))
        return f"var {name}: {type_} {f'per {per}' if per else ''} {span} {flag}"

    def definition(self):
        name, parameter, type_ = self.fresh(), self.fresh(), self.any_type()
        place = Place({"walker": WALKER, parameter: type_}, True)
        body, gives = self.block(place, 1), self.seldom()
        if gives:
            early = f"if {self.term(BOOL, place)} {{ return {self.term(INT, place)} }}"
            body = f"{{\n{early}\nif true {body}\nreturn {self.term(INT, place)}\n}}"
        self.defs[name] = type_, gives
        return f"def {name}({parameter}: {type_}) {body}"

    def action(self):
        name, icon = self.fresh(), self.pick(["photo", "sniff", "fetch"])
        place = Place({"walker": WALKER, "this": Type("action")}, True)
        return f"action {name} {{ icon: {icon}\n{self.terms_of_offer(place, 1, is_local=True)} }}"

    def card(self):
        name, kind = self.fresh(), self.pick(list(HEADS))
        rules = "\n".join(self.some(partial(self.rule, kind, 2), 4))
        die = f"rule {name}_die {{ modify roll.die = {name}_d }}\ndie {name}_d {{ faces: {name} }}"
        return f"{kind} {name} {{\n{HEADS[kind]}\n{rules}\n}}\n{die * (kind == 'face')}"

    def rule(self, kind, nesting):
        place = Place({"walker": WALKER} | ({"this": Type(kind)} if kind else {}))
        form = self.pick(["value", "permission", "moment"] * 2 + ["moment", "offer", "score"])
        if form == "score":
            words = ["last"] * self.seldom() + ["always"] * (kind == "dog" and self.seldom())
            words += ["anyone"] * (kind not in ("rule", "event") and self.seldom())
            opening = " ".join([*words, "0 + "]) if words else ""
            return f"score {opening}{self.term(INT, place)}{self.when(place)}"
        if form == "offer":
            terms = self.terms_of_offer(place._replace(may_read_hooks=True), nesting)
            return f"offer {self.fresh()} {{ {terms} }}"
        name = self.pick([name for name, hook in HOOKS.items() if hook.form == form])
        hook, spelt = HOOKS[name], name
        place = place.knowing(**{key: Type.parse(type_) for key, type_ in hook.binds.items()})
        is_own = hook.about in ("card", kind) and kind not in ("rule", None)
        own_test = f" when {hook.about} == this" if is_own and self.pick([False, True]) else ""
        if (is_own and not hook.personal) or (name, kind) == ("event.reveal", "event"):
            del place.names["walker"]
        if hook.personal and self.seldom():
            spelt, place = f"anyone {name}", place.knowing(other=WALKER)
        if form == "permission":
            return f"{self.pick(['allow', 'forbid'])} {spelt}{own_test or self.when(place)}"
        if form == "value":
            type_ = Type.parse(hook.type)
            return f"modify {spelt} {self.sign(type_)} {self.term(type_, place)}{self.when(place)}"
        place, cancels = place._replace(may_read_hooks=True), hook.cancels
        if name in NEIGHBORS and self.pick([False, True]):
            spelt += f" {self.pick(['before', 'after'])} {NEIGHBORS[name]}"
        elif hook.personal and self.seldom():
            spelt, cancels, own_test = "ring", True, ""
            place = Place({"walker": WALKER, "loud": INT, "caller": WALKER}, True)
        body = self.body(place, nesting, cancels)
        if self.seldom():
            body = f"{{ once: {self.pick(PERIODS)}{body[1:]}"
        return f"on {spelt}{own_test or self.when(place)} {body}"

    def sign(self, type_):
        if type_ == INT:
            return self.pick(["=", "+=", "+=", "-=", "-=", "*=", "/="])
        return self.pick(["=", "+=", "-="]) if type_.is_many else "="

    def terms_of_offer(self, place, nesting, is_local=False):
        currencies = dict.fromkeys(self.some(partial(self.pick, (*COSTS, "bones")), 2))
        costs = ", ".join(f"{each}: {self.pick([0, 1])}" for each in currencies)
        once = f"once: {self.pick(PERIODS)}"
        if is_local and self.pick([False, True]):
            once, costs = "", "actions: 1"
        test = f"when: {self.term(BOOL, place)}" * self.pick([0, 1])
        phase = self.pick([*PHASES, "action", "action"])
        body = self.body(place, nesting, False)
        return f"during: {phase}, costs {{ {costs} }}\n{test}\n{once}\ndo {body}"

    def body(self, place, nesting, cancels):
        outer, self.cancels = self.cancels, cancels
        try:
            return self.block(place, nesting)
        finally:
            self.cancels = outer

    def block(self, place, nesting):
        place = place.knowing()
        makers = [self.verb, self.verb, self.verb, self.assignment, self.assignment, self.let]
        makers += [self.choice, self.choice, self.own_call, self.remark]
        makers = [partial(make, place) for make in makers]
        if nesting:
            nested = (self.branch, self.loop, self.menu, self.lasting, self.tested, self.may)
            makers += [partial(make, place, nesting - 1) for make in nested]
        lines = []
        for _ in range(self.pick([1, 2, 3])):
            with suppress(NoWay):
                lines.append(self.first_of(makers))
        if self.cancels and self.seldom():
            lines.append("cancel()")
        return "{\n" + "\n".join(lines) + "\n}"

    def deed(self, name, place):
        """A call of a verb, and the type of its result."""
        verb = self.pick(VERBS[name])
        if name == "borrow":
            require("this" in place.names and place.names["this"].name in CARDS)
            require(place.names["this"].name not in UNHELD_KINDS)
            return f"borrow({self.term(place.names['this'], place)})", None
        is_piled = any(" of " in type_ for type_ in verb.parameters.values())
        item = self.pick(list(PILES) if is_piled else ITEMS if name == "random" else CARDS)
        return self.call(name, verb, item, place), verb.result and specific(verb.result, item)

    def verb(self, place):
        text, result = self.deed(self.pick([*VERBS, "perform", "perform", "pay"]), place)
        return self.bound(place, result, text) if result else text

    def bound(self, place, type_, text):
        name = self.fresh()
        place.names[name] = type_
        return f"let {name}: {type_} = {text}"

    def let(self, place):
        type_ = self.any_type()
        return self.bound(place, type_, self.term(type_, place))

    def remark(self, place):
        sayable = [name for name, type_ in place.names.items() if type_.name != "step"]
        return f'say("It is {{{self.pick([*sayable, "round"])}}}.")'

    def own_call(self, place):
        require("walker" in place.names)
        name = self.pick(["ring", *self.defs])
        if name == "ring":
            only = f", only: {self.term(Type('card'), place)}" if self.seldom() else ""
            return f"fire(ring, {self.term(INT, place)}, {self.term(WALKER, place)}{only})"
        type_, gives = self.defs[name]
        text = f"{name}({self.term(type_, place)})"
        return self.bound(place, INT, text) if gives else text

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
        return f"{target} {self.sign(type_)} {self.term(type_, place)}"

    def choice(self, place):
        name, source, inner = self.over(place)
        by, amount = self.pick([("", "")] * 4 + [("", "2"), ("", "0..2"), ("all", "")])
        item = inner.names[name]
        chooser = by or self.term(WALKER, place)
        place.names[name] = item._replace(shape="list") if by or amount else item
        return f"{self.pick(['', 'may '])}choose {amount} {name} from {source} by {chooser}"

    def may(self, place, nesting):
        deed = self.pick(["", "pay", "perform", "give", "place"])
        deed = self.deed(deed, place)[0] if deed else '"Will you?"'
        otherwise = f" else {self.block(place, nesting)}" if self.seldom() else ""
        by = "" if "by:" in deed and "walker" in place.names else f"by {self.term(WALKER, place)}"
        return f"may {deed} {by} {self.block(place, nesting)}{otherwise}"

    def branch(self, place, nesting):
        then, otherwise = self.block(place, nesting), self.block(place, nesting)
        return f"if {self.term(BOOL, place)} {then} else {otherwise}"

    def tested(self, place, nesting):
        name, item = self.fresh(), Type(self.pick(ITEMS))
        value = self.term(item._replace(shape="optional"), place)
        body = self.block(place.knowing(**{name: item}), nesting)
        return f"let {name}: {item}? = {value}\nif {name} != none {body}"

    def loop(self, place, nesting):
        if self.seldom():
            name, body = self.fresh(), self.block(place, nesting)
            return f"let {name} = 0\nwhile {name} < 2 {{ {name} += 1{body[1:]}"
        name, source, inner = self.over(place)
        stop = f"if {self.term(BOOL, inner)} {{ break }}" if self.seldom() else ""
        return f"for {name} in {source} {{ {stop}{self.block(inner, nesting)[1:]}"

    def menu(self, place, nesting):
        options = self.some(
            lambda: f"option {self.fresh()}{self.when(place)} {self.block(place, nesting)}", 2
        )
        by = "any(walkers)" if self.seldom() else self.term(WALKER, place)
        return (
            f"choose {self.pick(['', '', '2', '0..2'])} by {by} {{\n" + "\n".join(options) + "\n}"
        )

    def lasting(self, place, nesting):
        require("walker" in place.names)
        spans = ["", "1 turn", "2 turns", "2 rounds", "next turn", "next round", "next 2 rounds"]
        span = self.pick([*spans, f"until {self.pick(MOMENTS)}", "until turn.end when round > 2"])
        span += f" for {self.term(WALKER, place)}" * self.seldom()
        ending = "\non move.end { wear_off() }" * self.seldom()
        return f"lasting {span} {{\n{self.rule(None, nesting)}{ending}\n}}"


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
