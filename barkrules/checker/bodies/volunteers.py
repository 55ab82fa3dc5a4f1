"""`by any(friend in others)`: a question that goes round until somebody takes it up."""

from __future__ import annotations

from dataclasses import replace
from typing import TypeAlias, TypeGuard

from barkrules.checker.bodies import loops
from barkrules.checker.bodies.questions import CheckBlock
from barkrules.checker.program import TRUE, For, If, Set, Steps, all_of, use
from barkrules.checker.scope import Scope
from barkrules.syntax import tree
from barkrules.vocabulary.types import BOOL

Question: TypeAlias = tree.Choose | tree.Menu | tree.May
_IS_OPEN = "whether nobody has accepted"


def _asked(node: tree.Statement) -> tree.Each | None:
    match node.asking.by if isinstance(node, Question) else None:
        case tree.Call(tree.Word("any"), (tree.Each(None) as each,)):
            return each
        case tree.Call(tree.Word("any"), (tree.Operation("in", (tree.Word() as name, source)),)):
            return tree.Each(None, name, source, None, name.span)
        case tree.Call(tree.Word("any"), (source,)):
            return tree.Each(
                None, tree.Word("the one asked", source.span), source, None, source.span
            )
    return None


def goes_round(node: tree.Statement) -> TypeGuard[Question]:
    return _asked(node) is not None


def ask_round(scope: Scope, node: Question, block: CheckBlock) -> Steps:
    asked, span, outer = _asked(node), node.span, scope.inner()
    assert asked is not None
    is_open = outer.bind(_IS_OPEN, BOOL, assignable=True)
    inner, local, items, where = loops.over(outer, asked.name, asked.source, asked.condition)
    close = tree.Assign(tree.Word(_IS_OPEN, span), "=", tree.Literal(False, span), span)
    asking = replace(node.asking, by=tree.Word(asked.name.text, asked.source.span))
    one = replace(node, asking=asking, otherwise=())
    if isinstance(one, tree.Menu):
        one.options = tuple(replace(each, body=(close, *each.body)) for each in one.options)
    else:
        one.then = (close, *(one.then or ()))
    turn = If(span, all_of(use(is_open), where) or TRUE, block(inner, (one,)))
    nobody = If(span, use(is_open), block(scope, node.otherwise))
    return Set(span, is_open, TRUE), For(span, local, items, (turn,)), nobody
