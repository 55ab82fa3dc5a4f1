"""What can stand at a cursor, the likeliest first."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import chain

from barkrules.checker.bodies.names import owners_of
from barkrules.checker.catalogue import Catalogue
from barkrules.checker.declarations import FLAGS, HOOK_FIELDS
from barkrules.checker.program import UNKNOWN
from barkrules.packs.locate import PackFinder
from barkrules.syntax.brackets import RULE_WORDS
from barkrules.syntax.parser import OPERATORS
from barkrules.tools.lsp.cursor import Cursor, chain_start, hook_of, open_bracket, path_at
from barkrules.tools.lsp.fields import fields_at
from barkrules.tools.lsp.meanings import Meaning, declared, keywords, of_entry, of_function, typed
from barkrules.tools.lsp.surroundings import Surroundings
from barkrules.vocabulary.testing import ANYTHING, OPTION_STEPS, PROBES, STEPS, TEST_FUNCTIONS
from barkrules.vocabulary.types import TYPES, Type
from barkrules.vocabulary.words import FIELDS, FUNCTIONS, NAMES, SPECIAL_FUNCTIONS, VERBS

_CHANGES = ("extend", "replace", "remove")
_DECLARATIONS = ("pack", *_CHANGES, "kind", "enum", *FLAGS, *HOOK_FIELDS, "def", "test")
_RULES = sorted(RULE_WORDS - {"do"})
_BLOCKS = {"dog": ("pet",), "action": ("costs", "do")}
_HOOK_FORMS = {
    "modify": "value", "allow": "permission", "forbid": "permission", "allowed(": "permission",
    "on": "moment", "onanyone": "moment", "fire(": "moment",
}  # fmt: skip
_FIELD_WORDS = {"once": ("turn", "round", "game", "false"), "per": ("walker", "game")}
_BEFORE_A_VALUE = OPERATORS | {"not", "if", "from", "by", "score", "expect", ":", ",", "(", "["}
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
            return chain(self._hooks(form), keywords(["anyone"] if words == ["on"] else []))
        if words[1:2] == [":"] and words[0] not in ("when", "default"):
            return self._printed_values()
        if words[0] == "let" and "=" not in words:
            return self._in_a_typed_name()
        if words == ["may"]:
            return keywords(["choose"])
        if words[0] == "lasting" and len(words) > 1:
            return keywords(["turns", "rounds"])
        if len(words) == 1 and self.cursor.is_within("given"):
            return self._ids([self.around.type_named(words[0]).name])
        return self._in_an_expression()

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
            for name in owners_of(self.around.scope, self.around.type_of(owner)):
                for word, field in FIELDS.get(name, {}).items():
                    yield typed(word, field.type, field.doc)
                yield from self._table(f"field:{name}")
        if self.words[start - 1 : start] == ["."]:
            return
        path = "".join(self.words[start:])
        for meaning in _Completer(self.around, self.cursor.back_to(start)).everything():
            if meaning.name.startswith(path):
                yield meaning._replace(name=meaning.name.removeprefix(path))

    def _in_a_heading(self) -> Iterable[Meaning]:
        match self.words:
            case []:
                return chain(self._kinds(), keywords(_DECLARATIONS))
            case [verb] if verb in _CHANGES:
                return chain(self._kinds(), keywords(["every", "kind"][: 1 + (verb == "extend")]))
            case [verb, "every" | "kind"] if verb in _CHANGES:
                return self._kinds()
            case [verb, kind] if verb in _CHANGES:
                return self._ids([self.around.type_named(kind).name])
            case ["def", *rest] if "=" in rest:
                return self._in_an_expression()
            case [*_, "per"]:
                return chain(self._types(), keywords(["game"]))
            case [form, *rest, last] if form in FLAGS and ":" in rest and "=" not in self.words:
                return self._types() if last == "[" else keywords(["per", *FLAGS[form]])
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
        given = {item[0].text for item in level.earlier}
        yield from (each for each in fields_at(self.cursor, self.around) if each.name not in given)
        if self.cursor.is_within("given"):
            yield from keywords(["walker", "dog", "pet"] if self.opener == "given" else [])
        elif self.opener == "lasting":
            yield from keywords(_RULES)
        elif len(self.cursor.levels) == 2 and kind:
            yield from keywords([*_RULES, *_BLOCKS.get(kind.name, ())])
        elif self.opener == "offer":
            yield from keywords(_BLOCKS["action"])
        elif self.opener in ("choose", "may"):
            yield from keywords(["option"])
        elif self.opener in ("on", "do", "def", "test", "if", "else", "for", "option"):
            yield from self._statements()

    def _statements(self) -> Iterator[Meaning]:
        if self.in_test:
            yield from keywords(["given", "expect"])
            yield from (of_function(*step) for step in STEPS.items())
        yield from (of_function(*verb) for verb in VERBS.items())
        yield Meaning("fire", "function", *SPECIAL_FUNCTIONS["fire"])
        yield from self._defs(formulas=False)
        yield from keywords(["let", "if", "else", "for"])
        yield from keywords([] if self.in_test else ["choose", "may", "lasting"])
        yield from self._names()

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
        return keywords(_FIELD_WORDS.get(name, ()))

    def _in_an_expression(self) -> Iterator[Meaning]:
        words = self.words
        if words[-1] == "is" or words[-2:] == ["every", "("]:
            yield from self._kinds() if words[-1] == "is" else self._table("type")
        elif form := _HOOK_FORMS.get("".join(words[-2:])):
            yield from self._hooks(form)
        elif words[-1] in _BEFORE_A_VALUE:
            yield from self._ids(self._wanted(len(words)))
            yield from self._values()
        elif words[-1] not in ("for", "choose", "option", "offer", "pet"):
            yield from keywords(_AFTER_A_VALUE)

    def _values(self) -> Iterator[Meaning]:
        yield from self._names()
        if self.in_test:
            yield from (Meaning(name, "function", f"{name}(STEP)", PROBES[name]) for name in PROBES)
            if self.words[-2:-1] and self.words[-2] in PROBES:
                yield from (of_function(*step) for step in OPTION_STEPS.items())
            yield from (of_function(*each) for each in TEST_FUNCTIONS.items())
        yield from self._defs(formulas=True)
        for name, described in SPECIAL_FUNCTIONS.items():
            if name != "fire":
                yield Meaning(name, "function", *described)
        yield from (of_function(*each) for each in FUNCTIONS.items())
        if self.words[-1] == "=" and self.words[0] not in ("modify", "def"):
            yield from (of_function(name, each) for name, each in VERBS.items() if each[0].result)
        for hook in chain(self._hooks("value"), self._hooks("permission")):
            # With a `dog` at hand, `dog.speed` is that card's field.
            if hook.name.partition(".")[0] not in self.around.scope.locals:
                yield hook
        yield from keywords(["not", "true", "false", "none"])

    def _wanted(self, end: int) -> list[str]:
        """The names of the types that fit after the item's first `end` tokens."""
        tokens, words = self.cursor.before[:end], self.words[:end]
        if words[-1] in ("(", "[", ",") and (bracket := open_bracket(tokens)):
            at, commas = bracket
            if words[at] == "(":
                return self._parameter(path_at(tokens[:at], chain_start(tokens[:at])), commas)
            return self._wanted(at) if at and words[at - 1] != "[" else []
        if words[-1] in ("=", "+=", "-=") and words[0] == "modify":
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
