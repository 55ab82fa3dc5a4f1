"""Checking whatever goes through a list: `count`, `sum`, `any`, `ranked` and their like."""

from __future__ import annotations

from collections.abc import Sequence

from barkrules.checker.bodies import expressions, names
from barkrules.checker.bodies.copies import names_copies
from barkrules.checker.bodies.typing_rules import as_value, fit, is_filled, need_list
from barkrules.checker.catalogue import a
from barkrules.checker.program import BAD, UNKNOWN, Local, Term, applied, const, use
from barkrules.checker.scope import Scope
from barkrules.diagnostics import Span
from barkrules.syntax import tree
from barkrules.vocabulary import limits, primitives
from barkrules.vocabulary.types import BOOL, INT, Type
from barkrules.vocabulary.words import FUNCTIONS, SPECIAL_FUNCTIONS

EACH_ITEM = "each item"
"""The local that goes through a list whose items the text gives no name."""


def aggregate(scope: Scope, word: tree.Word, nodes: Sequence[tree.Expr]) -> Term:
    mode = word.text
    if mode in ("min", "max") and len(nodes) > 1:
        numbers = tuple(expressions.typed(scope, node, INT) for node in nodes)
        return applied(primitives.EXTREMES[mode], INT, Term("list", Type("int", "list"), numbers))
    if len(nodes) != 1:
        return scope.fail("B304", word.span, f"this is written `{SPECIAL_FUNCTIONS[mode][0]}`")
    node = nodes[0]
    if isinstance(node, tree.Operation) and node.operator == "in":
        name, source = node.operands
        if isinstance(name, tree.Word):
            node = tree.Each(None, name, source, None, node.span)
    if isinstance(node, tree.Each):
        return each(scope, node, mode)
    if mode == "count":
        return applied(
            primitives.LENGTH, INT, need_list(scope, expressions.expression(scope, node), node.span)
        )
    item = tree.Word(EACH_ITEM, node.span)
    return each(scope, tree.Each(item, item, node, None, node.span), mode)


def over(
    scope: Scope, name: tree.Word, source: tree.Expr, where: tree.Expr | None
) -> tuple[Scope, Local, Term, Term | None]:
    """Check `name in source where ...`, and give the scope in which it holds."""
    items = need_list(scope, expressions.expression(scope, source), source.span)
    inner = scope.inner()
    inner.loops += 1
    if inner.loops == limits.NESTED_LOOPS + 1:
        scope.fail("B502", name.span, f"loops are nested more than {limits.NESTED_LOOPS} deep")
    local = bind(inner, name, items.type.item)
    local.names_copies = names_copies(items)
    test = expressions.condition(inner, where)
    inner.learn(test)
    return inner, local, items, test


def bind(scope: Scope, name: tree.Word, type_: Type, assignable: bool = False) -> Local:
    if name.text == "this":
        scope.fail("B201", name.span, "`this` is the card itself; choose another name")
    return scope.bind(name.text, type_, name.span, assignable)


def gather(
    mode: str, type_: Type, local: Local, items: Term, test: Term | None, result: Term
) -> Term:
    return Term("each", type_, (items, test or const(True, BOOL), result), (mode, local))


def each(scope: Scope, node: tree.Each, mode: str) -> Term:
    inner, local, items, test = over(scope, node.name, node.source, node.condition)
    span: Span = node.result.span if node.result else node.name.span
    result = expressions.expression(inner, node.result) if node.result else use(local)
    if node.name.text == EACH_ITEM:
        if mode == "any" and local.type not in (BOOL, UNKNOWN):
            size = applied(primitives.LENGTH, INT, items)
            return applied(primitives.COMPARISONS[">"], BOOL, size, const(0, INT))
        if items.op == "each" and items.data[0] == "list":
            # `sum(walkers.tips)` needs no list of the tips.
            local, (items, test, result) = items.data[1], items.parts
    if mode in ("any", "all"):
        if node.result is None:
            result, test = test or const(True, BOOL), None
        return gather(mode, BOOL, local, items, test, fit(scope, result, BOOL, span))
    if mode == "count":
        return gather("sum", INT, local, items, test, const(1, INT))
    if mode != "list":
        return gather(mode, INT, local, items, test, fit(scope, result, INT, span))
    if result.type.is_many:
        joined = result.type._replace(shape="list")
        return gather("joined", joined, local, items, test, fit(scope, result, joined, span))
    if result.type.shape == "deck":
        return scope.fail("B301", span, f"a list cannot hold {a(result.type)}")
    result = fit(scope, inner.narrow(result), result.type.item, span)
    if result.type == UNKNOWN:
        return BAD
    return gather(mode, result.type._replace(shape="list"), local, items, test, result)


def field_of_each(scope: Scope, items: Term, name: tree.Word) -> Term | None:
    """`walker.pets.size` is the size of each. Lists are joined, and `none` is left out."""
    local = scope.hidden(items.type.item, EACH_ITEM)
    local.names_copies = names_copies(items)
    field = names.field_of(scope, use(local), name)
    if field is None:
        return None
    field, test = as_value(field), None
    if field.type.shape == "optional":
        test = Term("not", BOOL, (Term("none", BOOL, (field,)),))
    mode = "joined" if field.type.is_many else "list"
    return gather(mode, field.type._replace(shape="list"), local, items, test, field)


def ranking(scope: Scope, word: tree.Word, nodes: Sequence[tree.Expr]) -> Term:
    node = nodes[0] if len(nodes) == 1 else None
    if not isinstance(node, tree.Each) or node.result is None:
        return scope.fail("B304", word.span, f"this is written `{SPECIAL_FUNCTIONS[word.text][0]}`")
    inner, local, items, test = over(scope, node.name, node.source, node.condition)
    number = expressions.typed(inner, node.result, INT)
    if items.type == UNKNOWN:
        return BAD
    if word.text == "with_most":
        number = applied(primitives.NEGATED, INT, number)
    ranked = gather(
        "ranked", items.type, local, items, test, Term("list", INT, (number, use(local)))
    )
    if word.text == "ranked":
        return ranked
    is_sure = not test and (is_filled(items) or items.applies("walkers"))
    type_ = items.type._replace(shape="one" if is_sure else "optional")
    return applied(FUNCTIONS["first"][0].primitive("first"), type_, ranked)
