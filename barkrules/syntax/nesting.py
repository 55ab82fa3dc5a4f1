"""Bounds the depth of the tree, so that every later pass may recurse freely."""

from __future__ import annotations

from typing import Any

from barkrules.diagnostics import Span
from barkrules.syntax import tree
from barkrules.syntax.lexer import Mistake
from barkrules.vocabulary import limits

_LEAVES = (tree.Word, tree.Literal, tree.TypeName, str, int, type(None))


def too_deep(span: Span) -> Mistake:
    message = (
        f"this is nested more than {limits.NESTING} deep, counting each operator of a chain and "
        "each `else if`; split it up with `let` or `def`"
    )
    return Mistake("B110", span, message)


def check_depth(declaration: tree.Declaration) -> None:
    """Raise a Mistake if rules, statements and operators stand too deep within each other."""
    pending: list[tuple[Any, int]] = [(declaration, 0)]
    while pending:
        node, depth = pending.pop()
        if isinstance(node, tuple):
            pending += [(item, depth) for item in node if not isinstance(item, _LEAVES)]
            continue
        depth += "span" in node.__slots__
        if depth > limits.NESTING:
            raise too_deep(node.span)
        for name in node.__slots__:
            if name != "span" and not isinstance(child := getattr(node, name), _LEAVES):
                pending.append((child, depth))
