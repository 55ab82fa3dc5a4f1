"""Which types fit which."""

from __future__ import annotations

from barkrules.checker.catalogue import a, few_choices
from barkrules.checker.program import BAD, UNKNOWN, Term, applied
from barkrules.checker.scope import Scope, untested
from barkrules.diagnostics import Span
from barkrules.vocabulary import primitives
from barkrules.vocabulary.types import BOOL, CARD, INT, NOTHING, TEXT, Type
from barkrules.vocabulary.words import FIELDS


def _item_fits(scope: Scope, name: str, wanted: str) -> bool:
    return name in (wanted, NOTHING) or (wanted == "card" and name in scope.context.catalogue.kinds)


def fits(scope: Scope, type_: Type, wanted: Type) -> bool:
    if UNKNOWN.name in (type_.name, wanted.name):
        return True
    same_shape = type_.shape == wanted.shape or (type_.shape, wanted.shape) == ("one", "optional")
    return same_shape and _item_fits(scope, type_.name, wanted.name)


def fit(scope: Scope, term: Term, wanted: Type, span: Span) -> Term:
    if fits(scope, term.type, wanted):
        return untested(term) if wanted.shape == "optional" else term
    is_optional = term.type.shape == "optional" and term.type.name != NOTHING
    if scope.unsure and (is_optional or term.type == CARD):
        return BAD
    if is_optional and (wanted == BOOL or fits(scope, term.type.item, wanted)):
        default = ", or give a default, as in `... or 0`" if wanted == INT else ""
        return scope.fail(
            "B302", span, f"this may be `none`; test it first, with `!= none`{default}"
        )
    message = f"this is {a(term.type)}, but {a(wanted)} is needed"
    advice = _advice(scope, term, wanted)
    return scope.fail("B301", span, f"{message}; {advice}" if advice else message)


def _advice(scope: Scope, term: Term, wanted: Type) -> str | None:
    type_ = term.type
    context = scope.context
    if type_ == Type(NOTHING, "optional") and wanted.shape == "one":
        return f"only what is declared as `{wanted}?` can be `none`"
    choices = few_choices(context.catalogue.words(context.pack, f"value:{wanted.name}"))
    if choices and term.op == "const" and type_.shape == wanted.shape == "one":
        return choices
    if type_.shape == "deck" and wanted.shape != "deck":
        return "a deck is hidden: use `draw`, `peek` or its `size`"
    if wanted.shape == "pile" and term.op == "variable":
        return "declare it with `pile` instead of `var`"
    if wanted.shape == "list" and type_.shape == "one" and fits(scope, type_, wanted.item):
        return "put it in square brackets"
    if type_.is_many and wanted in (INT, BOOL):
        return "use `count(...)`"
    if type_.is_many and wanted.shape in ("one", "optional") and type_.name == wanted.name:
        return "go through its items with `for`, or pick one with `choose`"
    if (type_, wanted) == (INT, BOOL):
        return "compare it, as in `> 0`"
    if (type_, wanted) == (BOOL, INT):
        return "write `1 if ... else 0`"
    if type_ == CARD and context.catalogue.is_card(wanted.name):
        return f"test its kind first, with `is {wanted.item}`"
    return by_way_of(type_, wanted)


def by_way_of(type_: Type, wanted: Type) -> str | None:
    """Advice on the field that leads from one thing to the other."""
    if type_.shape != "one" or wanted.item in (INT, BOOL, TEXT):
        return None
    for name, field in FIELDS.get(type_.name, {}).items():
        reached = Type.parse(field.type)
        if reached.name == wanted.name:
            is_too_many = reached.is_many and not wanted.is_many
            return f"choose one of its `{name}`" if is_too_many else f"use its `{name}`"
    return None


def common(scope: Scope, first: Type, second: Type) -> Type | None:
    """The narrowest type that both fit."""
    catalogue = scope.context.catalogue
    if UNKNOWN.name in (first.name, second.name):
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
    return applied(primitives.CARDS_IN, cards, term)


def as_list(term: Term) -> Term:
    """One thing, or none, where a list of them will do."""
    term = untested(term)
    many = term.type._replace(shape="list")
    if term.type.shape == "optional":
        return applied(primitives.AS_LIST, many, term)
    is_one = term.type.shape == "one" and term.type != UNKNOWN
    return Term("list", many, (term,)) if is_one else term


def fixed_range(term: Term) -> range | None:
    """The numbers of a range such as `1..6`, whose ends the text itself shows."""
    is_range = term.data is primitives.RANGE
    if is_range and all(part.op == "const" and part.type == INT for part in term.parts):
        return range(term.parts[0].data, term.parts[1].data + 1)
    return None


def is_filled(term: Term) -> bool:
    """Whether the text itself shows that a list has an item."""
    if term.op == "const":
        return bool(term.data)
    return term.op == "list" or bool(fixed_range(term))


def need_list(scope: Scope, term: Term, span: Span) -> Term:
    if term.type.shape == "list" or term.type.name == UNKNOWN.name:
        return term
    advice = "; write a range, as in `1..3`" if term.type == INT else ""
    if term.type.name == "neighborhood":
        advice = "; use its `spaces`"
    elif term.type.shape == "deck":
        advice = f"; {_advice(scope, term, UNKNOWN)}"
    return scope.fail("B301", span, f"this is {a(term.type)}, but a list is needed{advice}")


def doubt_bounds(
    scope: Scope, span: Span, name: str, value: Term, bounds: tuple[int, int] | None
) -> None:
    """Warn of a written number that play would bring within its bounds."""
    if bounds and value.op == "const" and value.type == INT:
        low, high = bounds
        if not low <= value.data <= high:
            bound = f"at least {low}" if value.data < low else f"at most {high}"
            scope.doubt(span, f"`{name}` is always {bound}")
