"""What can stand at a cursor, the likeliest first."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import chain

from barkrules.checker.bodies.calls import SPECIAL_VERBS
from barkrules.checker.bodies.currencies import Currencies
from barkrules.checker.bodies.names import field_of, owners_of
from barkrules.checker.catalogue import Catalogue
from barkrules.checker.declarations import FLAGS, HOOK_FIELDS, PERIODS
from barkrules.checker.implied_hooks import WORKS, is_engines
from barkrules.checker.program import UNKNOWN, TraitSpec, use
from barkrules.diagnostics import Span
from barkrules.packs.locate import PackFinder
from barkrules.syntax.brackets import RULE_WORDS
from barkrules.syntax.keywords import ASSIGNS, FIELD_SIGNS
from barkrules.syntax.lexer import Token
from barkrules.syntax.parser import OPERATORS
from barkrules.syntax.tree import Word
from barkrules.tools.lsp.cursor import Cursor, chain_start, hook_of, open_bracket, path_at
from barkrules.tools.lsp.fields import fields_at
from barkrules.tools.lsp.meanings import Meaning, declared, keywords, of_entry, of_function, typed
from barkrules.tools.lsp.surroundings import Surroundings
from barkrules.vocabulary.hooks import SPENDABLE
from barkrules.vocabulary.testing import ANYTHING, OPTION_STEPS, PROBES, STEPS, TEST_FUNCTIONS
from barkrules.vocabulary.types import TYPES, Type
from barkrules.vocabulary.verbs import VERBS
from barkrules.vocabulary.words import FIELDS, FUNCTIONS, NAMES, SPECIAL_FUNCTIONS

_NOWHERE = Span("", 1, 1, 1)
_CHANGES = ("extend", "replace", "remove")
_DECLARATIONS = ("pack", *_CHANGES, "kind", "enum", *FLAGS, *HOOK_FIELDS, "def", "test")
_RULES = sorted(RULE_WORDS - {"do"})
_BLOCKS = {"dog": ("pet",), "action": ("costs", "do")}
_RULE_FORMS = {"modify": "value", "allow": "permission", "forbid": "permission", "on": "moment"}
_HOOK_FORMS = {
    **_RULE_FORMS,
    **{f"{word}anyone": form for word, form in _RULE_FORMS.items()},
    **dict.fromkeys(("fire(", "listeners(", "lastinguntil"), "moment"),
    "allowed(": "permission",
}
_WITH_STATEMENTS = (
    "on",
    "do",
    "def",
    "test",
    "if",
    "else",
    "for",
    "while",
    "option",
    "may",
    "choose",
)
_BEFORE_A_VERB = ASSIGNS | {"if", "not", "from", "in", "return", "while"}
_FIELD_WORDS = {
    "once": ("turn", "round", "game", "false"),
    "per": ("walker", "game"),
    "open_to": ("anyone",),
}
_BEFORE_A_VALUE = OPERATORS | {
    "not", "if", "from", "by", "score", "return", "while", "expect", ":", ",", "(", "[",
}  # fmt: skip
_AFTER_A_VALUE = ("when", "and", "or", "where", "in", "from", "is", "if", "else", "for", "by")


def candidates(catalogue: Catalogue, pack: str, cursor: Cursor) -> Iterator[Meaning]:
    """Each name once. After a dot, the names leave out what stands before it."""
    seen = set()
    for meaning in _Completer(Surroundings(catalogue, pack, cursor), cursor).everything():
        if meaning.name not in seen:
            seen.add(meaning.name)
            yield meaning


class _Completer:
    def __init__(self, around: Surroundings, cursor: Cursor) -> None:
        self.around, self.cursor = around, cursor
        self.catalogue, self.pack = around.catalogue, around.pack
        self.words = [token.text for token in cursor.before]
        self.opener = cursor.levels[-1].words[0]
        self.in_test = cursor.is_within("test")

    def everything(self) -> Iterable[Meaning]:
        words, depth = self.words, len(self.cursor.levels)
        if words[-1:] == ["."]:
            return self._after_a_dot()
        if depth == 1:
            return self._in_a_heading()
        if depth == 2 and "kind" in self.cursor.levels[1].words[:2]:
            return self._in_a_typed_name()
        if not words:
            return self._first_words()
        if form := _HOOK_FORMS.get("".join(words)):
            return chain(self._hooks(form), keywords(["anyone"] * (words[-1] in _RULE_FORMS)))
        if words[0] == "on" and "when" not in words:
            return self._beside_a_moment()
        if self._is_a_field():
            return self._printed_values()
        if words[0] == "let" and "=" not in words:
            return self._in_a_typed_name()
        if words == ["may"]:
            return chain(keywords(["choose"]), self._verbs())
        if words == ["lasting"]:
            return keywords(["next", "until"])
        if words[0] == "lasting":
            return keywords(PERIODS if words[1] in ("1", "next") else ["turns", "rounds"])
        if words[0] == "score" and words[1:] and {*words[1:]} <= {"last", "always", "anyone"}:
            return self._values()
        if len(words) == 1 and self.cursor.is_within("given"):
            return self._ids([self.around.type_named(words[0]).name])
        return self._in_an_expression()

    def _is_a_field(self) -> bool:
        sign = self.words[1] if len(self.words) > 1 else ""
        if sign != ":":
            return sign in FIELD_SIGNS and len(self.cursor.levels) == 2 and bool(self.around.kind)
        return self.words[0] not in ("when", "default")

    def _beside_a_moment(self) -> Iterator[Meaning]:
        if self.words[-1] not in ("before", "after"):
            yield from keywords(["when", "before", "after"])
            return
        named = self.catalogue.visible(hook_of(self.cursor.before) or "", self.pack, "hook")
        hooks = [entry.thing for entry in named]
        for name in self.catalogue.words(self.pack, "value:"):
            for entry in self.catalogue.visible(name, self.pack, "value:"):
                if any(rule.hook in hooks for rule in getattr(entry.thing, "rules", ())):
                    yield of_entry(self.catalogue, name, entry)

    def _table(self, table: str) -> Iterator[Meaning]:
        for name, entry in declared(self.catalogue, self.pack, table):
            yield of_entry(self.catalogue, name, entry)

    def _hooks(self, form: str) -> Iterator[Meaning]:
        for name, entry in declared(self.catalogue, self.pack, "hook"):
            if entry.thing.form == form:
                yield of_entry(self.catalogue, name, entry)

    def _ids(self, types: Iterable[str]) -> Iterator[Meaning]:
        for name in types:
            if name == "bool":
                yield from keywords(["true", "false"])
            elif name:
                yield from self._table("value:" if name == ANYTHING else f"value:{name}")

    def _kinds(self) -> Iterator[Meaning]:
        for meaning in self._table("type"):
            if self.around.type_named(meaning.name).name in self.catalogue.kinds:
                yield meaning

    def _types(self) -> Iterator[Meaning]:
        yield from (Meaning(name, "type", name, doc) for name, doc in TYPES.items())
        yield from self._table("type")

    def _after_a_dot(self) -> Iterator[Meaning]:
        start = chain_start(self.cursor.before[:-1])
        owner = self.cursor.before[start:-1]
        if not owner:
            return
        if "".join(self.words[:start]) not in _HOOK_FORMS:
            type_ = self.around.type_of(owner)
            for name in owners_of(self.around.scope, type_.item if type_.is_many else type_):
                for word, field in FIELDS.get(name, {}).items():
                    yield typed(word, field.type, field.doc)
                yield from self._table(f"field:{name}")
        elif len(owner) == 1:
            yield from self._implied(owner[0].text, _HOOK_FORMS["".join(self.words[:start])])
        if self.words[start - 1 : start] == ["."]:
            return
        path = "".join(self.words[start:])
        for meaning in _Completer(self.around, self.cursor.back_to(start)).everything():
            if meaning.name.startswith(path):
                yield meaning._replace(name=meaning.name.removeprefix(path))

    def _implied(self, root: str, form: str) -> Iterator[Meaning]:
        """The hooks that a kind has without declaring them."""
        kind = self.around.type_named(root).name
        if form == "value" and kind == "pet":
            yield typed("size", "size", FIELDS["pet"]["size"].doc)
        elif form == "permission" and kind in self.catalogue.kinds and kind != "action":
            yield typed(WORKS, "bool", "Whether the card's rules and offers hold.")
        elif form == "value":
            for name, entry in declared(self.catalogue, self.pack, f"field:{kind}"):
                if isinstance(entry.thing, TraitSpec) and not is_engines(kind, entry.thing.key):
                    yield of_entry(self.catalogue, name, entry)

    def _in_a_heading(self) -> Iterable[Meaning]:
        match self.words:
            case []:
                return chain(self._kinds(), keywords(_DECLARATIONS))
            case [verb] if verb in _CHANGES:
                more = {"extend": ["kind"], "replace": ["def"]}.get(verb, [])
                return chain(self._kinds(), keywords(["every", *more]))
            case ["replace", "def"]:
                return self._table("def")
            case [verb, "every" | "kind"] if verb in _CHANGES:
                return self._kinds()
            case [verb, kind] if verb in _CHANGES:
                return self._ids([self.around.type_named(kind).name])
            case ["def", *rest] | ["replace", "def", *rest] if "=" in rest:
                return self._in_an_expression()
            case [*_, "per"]:
                return chain(self._types(), keywords(["game", *PERIODS]))
            case ["var", *_, "until"]:
                return self._hooks("moment")
            case [form, *rest, last] if form in FLAGS and ":" in rest and "=" not in self.words:
                ending = ["until"] if form == "var" else []
                return self._types() if last == "[" else keywords(["per", *ending, *FLAGS[form]])
        return self._in_a_typed_name()

    def _in_a_typed_name(self) -> Iterable[Meaning]:
        """In `name: type = default`."""
        if ":" not in self.words:
            return ()
        if "=" in self.words:
            written = self.cursor.before[self.words.index(":") + 1 :]
            return self._ids([self.around.type_written(written).name])
        return self._types() if self.words[-1] in (":", "[") else ()

    def _first_words(self) -> Iterator[Meaning]:
        level, kind = self.cursor.levels[-1], self.around.kind
        given = {item[0].text for item in level.earlier if item[1:2] and item[1].text == ":"}
        yield from (each for each in fields_at(self.cursor, self.around) if each.name not in given)
        if self.cursor.is_within("given"):
            yield from keywords(["walker", "dog", "pet"] if self.opener == "given" else [])
        elif self.opener == "lasting":
            yield from keywords(_RULES)
        elif len(self.cursor.levels) == 2 and kind:
            yield from keywords([*_RULES, *_BLOCKS.get(kind.name, ())])
        elif self.opener == "offer":
            yield from keywords(_BLOCKS["action"])
        elif "choose" in level.words[:2] and not {"from", "else"}.intersection(level.words):
            yield from keywords(["option"])
        elif self._is_a_statement():
            yield from self._statements()

    def _is_a_statement(self) -> bool:
        heading = self.cursor.levels[-1].words
        return heading[0] in _WITH_STATEMENTS or heading[:2] == ["replace", "def"]

    def _statements(self) -> Iterator[Meaning]:
        if self.in_test:
            yield from keywords(["given", "expect"])
            yield from (of_function(*step) for step in STEPS.items())
        yield from self._verbs()
        yield from keywords(["let", "if", "else", "for", "while"])
        yield from keywords([] if self.in_test else ["choose", "may", "lasting", "return"])
        yield from self._names()

    def _verbs(self) -> Iterator[Meaning]:
        yield from (of_function(*verb) for verb in VERBS.items())
        yield from (Meaning(name, "function", *SPECIAL_FUNCTIONS[name]) for name in SPECIAL_VERBS)
        yield from self._defs(formulas=False)

    def _defs(self, *, formulas: bool) -> Iterator[Meaning]:
        for name, entry in declared(self.catalogue, self.pack, "def"):
            if bool(entry.thing.source.formula) == formulas:
                yield of_entry(self.catalogue, name, entry)

    def _names(self) -> Iterator[Meaning]:
        for name, local in reversed(self.around.scope.locals.items()):
            meaning = typed(name, local.type, sort="variable")._replace(span=local.span)
            yield meaning._replace(signature=name) if local.type == UNKNOWN else meaning
        yield from (typed(name, each.type, each.doc, "variable") for name, each in NAMES.items())
        yield from self._table("variable")

    def _printed_values(self) -> Iterable[Meaning]:
        name = self.words[0]
        if (self.opener, name) == ("pack", "needs"):
            packs = PackFinder().names() | self.catalogue.packs.keys()
            return (Meaning(pack, "id", f"pack {pack}") for pack in sorted(packs - {self.pack}))
        types = [each.type for each in fields_at(self.cursor, self.around) if each.name == name]
        if types and types[0]:
            return self._ids(types[0].split("|"))
        moments = self._hooks("moment") if name == "once" else ()
        return chain(keywords(_FIELD_WORDS.get(name, ())), moments)

    def _in_an_expression(self) -> Iterator[Meaning]:
        words = self.words
        if words[-1] == "is" or words[-2:] == ["every", "("]:
            yield from self._kinds() if words[-1] == "is" else self._table("type")
        elif form := _HOOK_FORMS.get("".join(words[-2:])):
            yield from self._hooks(form)
        elif words[-1] in _BEFORE_A_VALUE:
            yield from self._ids(self._wanted(len(words)))
            yield from self._argument_names()
            yield from self._values()
            yield from keywords(
                {"by": ["all"], "score": ["last", "always", "anyone"]}.get(words[-1], [])
            )
        elif words[-1] not in ("for", "choose", "option", "offer") and words != ["pet"]:
            yield from keywords(_AFTER_A_VALUE)

    def _called(self, tokens: list[Token]) -> tuple[str, int]:
        """The function whose brackets are open, and how many arguments are complete."""
        at, commas = open_bracket(tokens) or (0, 0)
        is_call = at and tokens[at].text == "("
        return path_at(tokens[:at], chain_start(tokens[:at])) if is_call else "", commas

    def _named_parameters(self, function: str) -> dict[str, str]:
        named = {"only": "card"} if function == "fire" else {}
        for overload in (*VERBS.get(function, ()), *FUNCTIONS.get(function, ())):
            named |= {name: overload.parameters[name] for name in overload.optional}
            if "amounts" in overload.parameters:
                named |= dict.fromkeys(Currencies(self.around.scope, SPENDABLE), "int")
            if overload.personal:
                named["by"] = "walker"
        return named

    def _argument_names(self) -> Iterator[Meaning]:
        if self.words[-1] in ("(", ","):
            named = self._named_parameters(self._called(self.cursor.before)[0])
            yield from (typed(name, type_) for name, type_ in named.items())

    def _values(self) -> Iterator[Meaning]:
        yield from self._names()
        if self.in_test:
            yield from (Meaning(name, "function", f"{name}(STEP)", PROBES[name]) for name in PROBES)
            if self.words[-2:-1] and self.words[-2] in PROBES:
                yield from (of_function(*step) for step in OPTION_STEPS.items())
            yield from (of_function(*each) for each in TEST_FUNCTIONS.items())
        yield from self._defs(formulas=True)
        for name, described in SPECIAL_FUNCTIONS.items():
            if name not in SPECIAL_VERBS:
                yield Meaning(name, "function", *described)
        yield from (of_function(*each) for each in FUNCTIONS.items())
        if self.words[-1] in _BEFORE_A_VERB and self._is_a_statement():
            yield from (of_function(name, each) for name, each in VERBS.items() if each[0].result)
            yield Meaning("fire", "function", *SPECIAL_FUNCTIONS["fire"])
            yield from self._defs(formulas=False)
        for hook in chain(self._hooks("value"), self._hooks("permission")):
            # With a `dog` at hand, `dog.speed` is that card's field.
            root, _, field = hook.name.partition(".")
            local = self.around.scope.lookup(root)
            if not (local and field_of(self.around.scope, use(local), Word(field, _NOWHERE))):
                yield hook
        yield from keywords(["not", "true", "false", "none"])

    def _wanted(self, end: int) -> list[str]:
        """The names of the types that fit after the item's first `end` tokens."""
        tokens, words = self.cursor.before[:end], self.words[:end]
        if words[-1] in ("(", "[", ",") and (bracket := open_bracket(tokens)):
            at = bracket[0]
            if words[at] == "(":
                return self._parameter(*self._called(tokens))
            return self._wanted(at) if at and words[at - 1] != "[" else []
        if words[-1] == ":" and len(words) > 1:
            named = self._named_parameters(self._called(tokens)[0])
            return [Type.parse(named[words[-2]]).name] if words[-2] in named else []
        if words[-1] in ASSIGNS and words[0] == "modify":
            hooks = self.catalogue.visible(hook_of(tokens) or "", self.pack, "hook")
            return [entry.thing.type.name for entry in hooks]
        if words[-1] in ("=", "+=", "-=", "==", "!=", "in"):
            left = tokens[: -2 if words[-2:] == ["not", "in"] else -1]
            return [self.around.type_of(left[chain_start(left) :]).name]
        return []

    def _parameter(self, function: str, place: int) -> list[str]:
        overloads = [*VERBS.get(function, ()), *FUNCTIONS.get(function, ())]
        if self.in_test:
            overloads += [*STEPS.get(function, ()), *TEST_FUNCTIONS.get(function, ())]
        signatures = [
            [Type.parse(type_).name for type_ in overload.parameters.values()]
            for overload in overloads
        ] + [
            [type_.name for type_ in entry.thing.parameters.values()]
            for entry in self.catalogue.visible(function, self.pack, "def")
        ]
        names = [name for each in signatures for name in each[place : place + 1]]
        # What is scored by name is nearly always a goal.
        return ["goal"] if function == "scored" else "|".join(names).split("|")
