"""What a failed `expect` shows: the parts of its condition that tell why it does not hold."""

from __future__ import annotations

from collections.abc import Iterator

from barkrules.checker.bodies.expressions import expression, sides, typed
from barkrules.checker.program import Term
from barkrules.checker.scope import Scope
from barkrules.syntax import tree
from barkrules.syntax.printer import show
from barkrules.vocabulary.types import BOOL

_COMPARISONS = ("==", "!=", "<", "<=", ">", ">=", "in", "not in")


def evidence(scope: Scope, node: tree.Expr, truth: bool = False) -> Iterator[tuple[str, Term]]:
    """The text and value of the parts that were surely worked out, if a condition is `truth`."""
    match node:
        case tree.Operation("not", (operand,)):
            yield from evidence(scope, operand, not truth)
        case tree.Operation(operator, operands) if operator == ("and" if truth else "or"):
            scope = scope.inner()
            for operand in operands:
                yield from evidence(scope, operand, truth)
                scope.learn(typed(scope, operand, BOOL), truth)
        case tree.Operation(operator, operands) if operator in _COMPARISONS:
            for operand, side in zip(operands, sides(scope, node), strict=True):
                if side.op != "const":
                    yield show(operand), side
                yield from _gone_through(scope, operand)
        case tree.Operation("is", (card, _)):
            yield show(card), expression(scope, card)
        case tree.Call(tree.Word(name)) if name in scope.context.functions:
            pass  # The running test says what it saw.
        case tree.Literal():
            pass
        case _:
            yield show(node), typed(scope, node, BOOL)
            yield from _gone_through(scope, node)


def _gone_through(scope: Scope, node: tree.Expr) -> Iterator[tuple[str, Term]]:
    """The list behind a `count`, an `any` or the like."""
    match node:
        case tree.Call(_, (tree.Each(source=source),)) | tree.Call(tree.Word("count"), (source,)):
            items = expression(scope, source)
            if items.type.shape == "list" and items.op != "const":
                yield show(source), items
