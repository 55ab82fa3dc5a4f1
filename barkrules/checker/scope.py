"""What a piece of card text can name, and what it has already tested."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Mapping
from typing import NamedTuple

from barkrules.checker.catalogue import Catalogue
from barkrules.checker.program import (
    BAD,
    NO_WALKER,
    UNKNOWN,
    CardSpec,
    DefSpec,
    HookSpec,
    Layer,
    Local,
    Term,
    const,
    use,
)
from barkrules.diagnostics import Span
from barkrules.syntax import tree
from barkrules.vocabulary.types import CARD, WALKER, Type

NOBODY = "None"
"""The slot of a `keeper` in text that is for no walker, or not yet known to be for one."""


class Effect(NamedTuple):
    """A `lasting` effect that is being checked, with the block around it."""

    card: CardSpec
    outside: Scope
    locals_win: bool
    """Whether a local from outside hides an id or a name of the game."""


class Context:
    """One rule or def being checked."""

    def __init__(self, catalogue: Catalogue, pack: str, key: str = "", name: str = "") -> None:
        self.catalogue = catalogue
        self.pack = pack
        self.key = key
        self.name = name
        self.this: Term | None = None
        """The card, where the text belongs to just one."""
        self.effect: Effect | None = None
        """The `lasting` effect that the text is in."""
        self.no_walker: str | None = None
        """Why `walker` cannot be used here, if it cannot."""
        self.is_table_wide = False
        """Whether an effect that needs no walker is begun once, though `walker` can be used."""
        self.counts: dict[str, int] = {}
        self.functions: Mapping[str, Callable[[Scope, tree.Call], Term | None]] = {}
        """Further functions, which only tests have. One that gives None leaves it to the rest."""
        self.hook: str | None = None
        """The hook of the rule, as written."""
        self.changes: HookSpec | None = None
        """That hook itself. A rule on a printed field reads the field as it is printed."""
        self.cancels = False
        """Whether this is a trigger that can `cancel()` its moment."""
        self.is_last = False
        """Whether this is a `score last` line."""
        self.definition: DefSpec | None = None
        self.results: list[tuple[Term, Span]] = []
        """What a def's `return` statements give."""
        self.exits: list[Span] = []
        """Where a `return` gives nothing."""
        self.keeper = Local("walker", WALKER, "w")
        """`walker`, where it only says whose copy of a card an id means."""

    def number(self, what: str) -> int:
        self.counts[what] = self.counts.get(what, 0) + 1
        return self.counts[what]


class Scope:
    __slots__ = ("context", "facts", "locals", "loops", "parent", "unsure")

    def __init__(self, context: Context, parent: Scope | None = None) -> None:
        self.context = context
        self.parent = parent
        self.locals: dict[str, Local] = {}
        self.facts: dict[Hashable, Type | None] = {}
        """Types that tests have proved. None cancels what an outer scope knows."""
        self.loops: int = parent.loops if parent else 0
        self.unsure: bool = parent.unsure if parent else False
        """Whether a test that leads here has a mistake, so that what it proves is not known."""

    @classmethod
    def of_rule(cls, context: Context, this: Type | None) -> Scope:
        scope = cls(context)
        scope.locals["walker"] = Local("walker", WALKER, "w")
        if this:
            scope.locals["this"] = Local("this", this, "this")
        return scope

    def inner(self, condition: Term | None = None, truth: bool = True) -> Scope:
        """A nested scope, in which a condition is known to be true or false."""
        scope = Scope(self.context, self)
        scope.learn(condition, truth)
        return scope

    def learn(self, condition: Term | None, truth: bool = True) -> None:
        if condition is None:
            return
        self.facts.update(_facts(condition, truth))
        if self.context.catalogue.findings.failed:
            self.unsure |= any(term.type.name == UNKNOWN.name for term in condition.walk())

    def assigned(self, target: Term, value: Term) -> None:
        """What was tested of a variable gives way to what it has just been given."""
        is_sure = value.type.shape == "one" and value.type != UNKNOWN
        self.facts[_identity(target)] = value.type if is_sure else None

    def bind(
        self, name: str, type_: Type, span: Span | None = None, assignable: bool = False
    ) -> Local:
        slot = f"v{self.context.number('local')}"
        local = self.locals[name] = Local(name, type_, slot, span, assignable)
        return local

    def lookup(self, name: str) -> Local | None:
        scope: Scope | None = self
        while scope and name not in scope.locals:
            scope = scope.parent
        return scope.locals[name] if scope else None

    def names(self) -> Iterator[str]:
        yield from (name for name in self.locals if " " not in name)
        if self.parent:
            yield from self.parent.names()

    def fail(self, code: str, span: Span, message: str, suggestion: str | None = None) -> Term:
        self.context.catalogue.findings.add(code, span, message, suggestion)
        return BAD

    def doubt(self, span: Span, message: str, code: str = "W207") -> None:
        self.context.catalogue.doubts.append((self.context.pack, code, span, message))

    def any_walker(self) -> Term:
        """The walker that the text here applies to, or none."""
        local = self.lookup("walker")
        if local is None or local.type != WALKER or (local.slot == "w" and self.context.no_walker):
            return NO_WALKER
        return use(self.context.keeper if local.slot == "w" else local)

    def hidden(self, type_: Type, name: str) -> Local:
        """A local that no text can name."""
        return Local(name, type_, f"v{self.context.number('local')}")

    def walker(self, span: Span, or_else: str = "") -> Term:
        """The walker that the text here applies to."""
        local = self.lookup("walker")
        if local is None or local.type != WALKER:
            return self.fail("B210", span, "this needs a walker, and there is none here")
        if local.slot == "w" and self.context.no_walker:
            return self.fail(
                "B210", span, ", ".join(filter(None, (self.context.no_walker, or_else)))
            )
        return use(local)

    def narrow(self, term: Term) -> Term:
        """A term with the type that earlier tests have proved."""
        if not (term.type.shape == "optional" or term.type == CARD):
            return term
        identity, scope = _identity(term), self
        while identity not in scope.facts and scope.parent:
            scope = scope.parent
        type_ = scope.facts.get(identity)
        if type_ is None or type_ == term.type:
            return term
        if term.op == "local" and not term.data.assignable:
            return term._replace(type=type_)
        # It may have changed since the test, so the generated code looks again.
        return Term(
            "narrowed", type_, (term,), type_.name if type_.name != term.type.name else None
        )


def card_scope(catalogue: Catalogue, card: CardSpec, layer: Layer, key: str) -> Scope:
    """Where a card's rule or offer starts. In `lasting`, `this` is the card that began it."""
    is_for_every = layer.key.endswith(":every+")
    name = catalogue.packs[layer.pack].name if is_for_every else card.name
    context = Context(catalogue, layer.pack, key, name)
    kind = card.offered_by or card.kind
    if kind == "effect":
        context.effect = catalogue.effects[-1]
        context.this = context.effect.outside.context.this
        return Scope.of_rule(context, None)
    owner = catalogue.cards.get(card.id.rpartition("/")[0]) if card.offered_by else card
    if owner and not is_for_every:
        context.this = const(owner, Type(kind))
    return Scope.of_rule(context, Type(kind))


def untested(term: Term) -> Term:
    """A term as declared, for a place where `none` is welcome and so needs no second look."""
    return term.parts[0] if term.op == "narrowed" and term.data is None else term


def _identity(term: Term) -> Hashable:
    if term.op == "narrowed":
        return _identity(term.parts[0])
    return (term.op, term.data, *map(_identity, term.parts))


def _facts(term: Term, truth: bool) -> Iterator[tuple[Hashable, Type]]:
    if term.op == "not":
        yield from _facts(term.parts[0], not truth)
    elif term.op == ("and" if truth else "or"):
        for part in term.parts:
            yield from _facts(part, truth)
    elif term.op == "none" and not truth:
        yield _identity(term.parts[0]), term.parts[0].type.item
    elif term.op == "kind" and truth:
        yield _identity(term.parts[0]), Type(term.data)
