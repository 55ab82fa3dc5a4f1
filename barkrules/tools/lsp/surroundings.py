"""The local names at a cursor, and the types of the pieces of text around it."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from barkrules.checker.bodies import calls
from barkrules.checker.bodies.expressions import expression
from barkrules.checker.catalogue import Catalogue
from barkrules.checker.declarations import HOOK_FIELDS
from barkrules.checker.program import UNKNOWN, Term
from barkrules.checker.scope import Context, Scope
from barkrules.diagnostics import Findings
from barkrules.syntax import tree
from barkrules.syntax.lexer import Token
from barkrules.syntax.parser import parse
from barkrules.tools.lsp.cursor import Cursor, hook_of, path_at
from barkrules.vocabulary import limits
from barkrules.vocabulary.testing import TEST_FUNCTIONS
from barkrules.vocabulary.types import TYPES, WALKER, Type

_AFTER_A_VALUE = frozenset({"where", "by", "for", "{", "}", ","})
_BEFORE_A_BINDING = frozenset({"let", "for", "(", "["})


def _result_in_a_test(_: Scope, node: tree.Call) -> Term:
    assert isinstance(node.function, tree.Word)
    return Term("const", Type.parse(TEST_FUNCTIONS[node.function.text][0].result or ""))


class Surroundings:
    """Types come from the checker itself, given one small piece of text at a time."""

    def __init__(self, catalogue: Catalogue, pack: str, cursor: Cursor) -> None:
        self.catalogue, self.pack = catalogue, pack
        self.kind = self._kind(cursor)
        """The kind of the card that the cursor is in."""
        self.scope = Scope.of_rule(Context(catalogue, pack), self.kind)
        if cursor.is_within("test"):
            self.scope.context.functions = dict.fromkeys(TEST_FUNCTIONS, _result_in_a_test)
            for number in range(1, limits.PLAYERS + 1):
                self.scope.bind(f"walker_{number}", WALKER)
        for level in cursor.levels[1:]:
            self._bind(level.heading)
            for item in level.earlier:
                if item[0].text in ("let", "choose", "may"):
                    self._bind(item, most=1)
                elif item[0].text == "open_to":
                    self.scope.bind("holder", WALKER)
        self._bind(cursor.before)
        # In `sum(dog.pay for dog in ...)`, a name is used before it is bound.
        if any(token.text == "for" for token in cursor.ahead):
            self._bind(cursor.ahead)

    def _kind(self, cursor: Cursor) -> Type | None:
        words = cursor.levels[1].words if len(cursor.levels) > 1 else []
        name = next((word for word in words if word not in ("extend", "replace", "every")), "")
        type_ = self.type_named(name)
        return type_ if type_.name in self.catalogue.kinds else None

    def type_named(self, name: str) -> Type:
        entries = self.catalogue.visible(name, self.pack, "type")
        return Type(entries[0].thing.id) if entries else Type(name) if name in TYPES else UNKNOWN

    def type_written(self, tokens: Sequence[Token]) -> Type:
        """The type that stands first in some tokens, such as `[dog]`."""
        is_list = bool(tokens) and tokens[0].text == "["
        type_ = self.type_named(path_at(tokens, int(is_list)))
        return type_._replace(shape="list") if is_list else type_

    def type_of(self, tokens: Sequence[Token]) -> Type:
        """The type of an expression. What may be `none` is taken as tested."""
        text = " ".join(token.text for token in tokens)
        match parse(f"def piece() = {text}", "", Findings()).declarations:
            case (tree.Def(formula=node),) if node:
                with self.catalogue.rehearsal():
                    if isinstance(node, tree.Call):
                        term = calls.call(self.scope, node)
                    else:
                        term = expression(self.scope, node)
                return term.type.item if term.type.shape == "optional" else term.type
        return UNKNOWN

    def _bind(self, item: list[Token], most: int | None = None) -> None:
        """Make known the names that an item binds."""
        words = [token.text for token in item]
        for entry in self.catalogue.visible(hook_of(item) or "", self.pack, "hook"):
            for name, type_ in entry.thing.binds.items():
                self.scope.bind(name, type_)
        if "anyone" in words[1 : 4 if words[:1] == ["score"] else 2]:
            self.scope.bind("other", WALKER)
        root = (hook_of(item) or "").partition(".")[0]
        if root and not self.catalogue.visible(hook_of(item) or "", self.pack, "hook"):
            self.scope.bind(root, self.type_named(root))
        places = [
            at
            for at in range(1, len(item) - 2)
            if item[at].kind == "NAME" and words[at + 1] in ("=", ":", "in", "from")
            if _binds(words, at)
        ]
        for at in places[:most]:
            sign, rest = words[at + 1], item[at + 2 :]
            type_ = self.type_written(rest) if sign == ":" else self.type_of(_first_value(rest))
            if sign not in "=:":
                type_ = (
                    type_.item._replace(shape="list") if _picks_several(words, at) else type_.item
                )
            self.scope.bind(words[at], type_, item[at].span)


def _binds(words: list[str], at: int) -> bool:
    if words[at + 1] == ":":
        # Elsewhere a name before a colon is that of an argument.
        return words[at - 1] == "let" or "def" in words[:2] or words[0] in HOOK_FIELDS
    return words[at + 1] == "from" or words[at - 1] in _BEFORE_A_BINDING


def _picks_several(words: list[str], at: int) -> bool:
    """As in `choose 2 dogs from`, and in a choice `by all`."""
    return words[at + 1] == "from" and (
        words[at - 1] != "choose" or ("by", "all") in pairwise(words)
    )


def _first_value(tokens: list[Token]) -> list[Token]:
    depth = 0
    for index, token in enumerate(tokens):
        depth += (token.text in "([") - (token.text in ")]")
        is_prompt = index and token.kind == "STRING" and tokens[index - 1].text not in ("==", "!=")
        if depth < 0 or (not depth and (is_prompt or token.text in _AFTER_A_VALUE)):
            return tokens[:index]
    return tokens
