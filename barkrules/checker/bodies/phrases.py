"""Checking text that names things in braces, as in `"Give {theirs} for {mine}?"`."""

from __future__ import annotations

from barkrules.checker.bodies import expressions
from barkrules.checker.program import UNKNOWN, Term, applied, const
from barkrules.checker.scope import Scope
from barkrules.diagnostics import Span
from barkrules.syntax import tree
from barkrules.text import PLACEHOLDER
from barkrules.vocabulary import primitives
from barkrules.vocabulary.phrases import written
from barkrules.vocabulary.types import NOTHING, TEXT, Type

Named = tuple[tuple[str, Term], ...]


def named_in(scope: Scope, text: str | None, span: Span) -> Named:
    """Braces around something that is no name stay as they are."""
    named = []
    for path in dict.fromkeys(PLACEHOLDER.findall(text or "")):
        root, *fields = path.split(".")
        node: tree.Expr = tree.Word(root, span)
        for field in fields:
            node = tree.Attribute(node, tree.Word(field, span), span)
        with scope.context.catalogue.rehearsal():
            type_ = expressions.expression(scope, node).type
        if type_.name in (UNKNOWN.name, "step") or type_.shape == "deck":
            scope.doubt(
                span, f"`{path}` names nothing that can be said here, so it stays in braces"
            )
        else:
            named.append((path, expressions.expression(scope, node)))
    return tuple(named)


def saying(scope: Scope, text: str, named: Named) -> Term:
    template = const(written("say", scope.context.key, text), TEXT)
    names = const(tuple(name for name, _ in named), TEXT)
    values = Term("list", TEXT, tuple(term for _, term in named))
    return applied(primitives.SAY, Type(NOTHING), template, names, values)
