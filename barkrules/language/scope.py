"""What a piece of card text can name, and what it has already tested."""

from __future__ import annotations

from collections.abc import Hashable, Iterator

from barkrules.diagnostics import Span
from barkrules.language.catalogue import Catalogue
from barkrules.language.checked import BAD, Local, Term, use
from barkrules.vocabulary.types import WALKER, Type


class Context:
    """One rule or def being checked."""

    def __init__(self, catalogue: Catalogue, pack: str, key: str = "", name: str = "") -> None:
        self.catalogue = catalogue
        self.pack = pack
        self.key = key
        self.name = name
        self.this: Term | None = None
        """The card, where the text belongs to just one."""
        self.no_walker: str | None = None
        """Why `walker` cannot be used here, if it cannot."""
        self.counts: dict[str, int] = {}

    def number(self, what: str) -> int:
        self.counts[what] = self.counts.get(what, 0) + 1
        return self.counts[what]


class Scope:
    __slots__ = ("context", "facts", "locals", "loops", "parent")

    def __init__(self, context: Context, parent: Scope | None = None) -> None:
        self.context = context
        self.parent = parent
        self.locals: dict[str, Local] = {}
        self.facts: dict[Hashable, Type] = parent.facts if parent else {}
        self.loops: int = parent.loops if parent else 0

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
        if condition and (learnt := dict(_facts(condition, truth))):
            scope.facts = self.facts | learnt
        return scope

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
        yield from self.locals
        if self.parent:
            yield from self.parent.names()

    def fail(self, code: str, span: Span, message: str, suggestion: str | None = None) -> Term:
        self.context.catalogue.findings.add(code, span, message, suggestion)
        return BAD

    def walker(self, span: Span) -> Term:
        """The walker that the text here applies to."""
        local = self.lookup("walker")
        if local is None or local.type != WALKER:
            return self.fail("B210", span, "this needs a walker, and there is none here")
        if local.slot == "w" and self.context.no_walker:
            return self.fail("B210", span, self.context.no_walker)
        return use(local)

    def narrow(self, term: Term) -> Term:
        """A term with the type that earlier tests have proved."""
        if not self.facts or not (term.type.shape == "optional" or term.type.name == "card"):
            return term
        type_ = self.facts.get(_identity(term))
        if type_ is None:
            return term
        if term.op == "local" and not term.data.assignable:
            return term._replace(type=type_)
        # It may have changed since the test, so the generated code looks again.
        return Term(
            "narrowed", type_, (term,), type_.name if type_.name != term.type.name else None
        )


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
