"""Which types fit which."""

from __future__ import annotations

from barkrules.diagnostics import Span
from barkrules.language.catalogue import a
from barkrules.language.checked import BAD, UNKNOWN, Term, code
from barkrules.language.scope import Scope
from barkrules.vocabulary.types import BOOL, NOTHING, Type


def _item_fits(scope: Scope, name: str, wanted: str) -> bool:
    return name in (wanted, NOTHING) or (wanted == "card" and name in scope.context.catalogue.kinds)


def fits(scope: Scope, type_: Type, wanted: Type) -> bool:
    if UNKNOWN.name in (type_.name, wanted.name):
        return True
    same_shape = type_.shape == wanted.shape or (type_.shape, wanted.shape) == ("one", "optional")
    return same_shape and _item_fits(scope, type_.name, wanted.name)


def fit(scope: Scope, term: Term, wanted: Type, span: Span) -> Term:
    if fits(scope, term.type, wanted):
        return term
    if term.type.shape == "optional" and term.type.name != NOTHING:
        if wanted == BOOL or fits(scope, term.type.item, wanted):
            return scope.fail("B302", span, "this may be `none`; test it first, with `!= none`")
    advice = "; put it in square brackets" if fits(scope, term.type, wanted.item) else ""
    return scope.fail("B301", span, f"this is {a(term.type)}, but {a(wanted)} is needed{advice}")


def common(scope: Scope, first: Type, second: Type) -> Type | None:
    """The narrowest type that both fit."""
    catalogue = scope.context.catalogue
    if UNKNOWN in (first, second):
        return UNKNOWN
    shapes = {first.shape, second.shape}
    if len(shapes) > 1 and shapes != {"one", "optional"}:
        return None
    shape = first.shape if len(shapes) == 1 else "optional"
    for name in (first.name, second.name):
        if _item_fits(scope, first.name, name) and _item_fits(scope, second.name, name):
            return Type(name, shape)
    both_cards = catalogue.is_card(first.name) and catalogue.is_card(second.name)
    return Type("card", shape) if both_cards else None


def as_value(term: Term) -> Term:
    """A pile, read as the list of its cards."""
    if term.type.shape != "pile":
        return term
    cards = term.type._replace(shape="list")
    if term.op == "pile":
        return term._replace(op="variable", type=cards)
    reading = code("cards_in(g, {0})", cards, term)
    return reading._replace(data=reading.data._replace(fixed=False))


def as_list(term: Term) -> Term:
    """One thing, or none, where a list of them will do."""
    many = term.type._replace(shape="list")
    if term.type.shape == "optional":
        return code("as_list({0})", many, term)
    return Term("list", many, (term,)) if term.type.shape == "one" and term is not BAD else term


def counted(term: Term) -> Term:
    """A list whose length must count as work, unless the text itself shows it."""
    return term if term.op in ("const", "list") else code("handled(g, {0})", term.type, term)


def need_list(scope: Scope, term: Term, span: Span) -> Term:
    if term.type.shape == "list" or term.type == UNKNOWN:
        return term
    return scope.fail("B301", span, f"this is {a(term.type)}, but a list is needed")
