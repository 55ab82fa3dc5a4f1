"""Short forms, each of which is written out in longer card text and then checked as that."""

from __future__ import annotations

from barkrules.checker.bodies import calls
from barkrules.checker.bodies.currencies import Currencies
from barkrules.checker.bodies.expressions import expression
from barkrules.checker.catalogue import a
from barkrules.checker.program import UNKNOWN, Local
from barkrules.checker.scope import Scope
from barkrules.syntax import tree
from barkrules.vocabulary.hooks import SPENDABLE
from barkrules.vocabulary.types import Type


def whole_condition(
    scope: Scope, node: tree.Modify | tree.Permit | tree.Trigger, given: tuple[Local, ...]
) -> tree.Expr | None:
    """`on action.taken(sniff) when X` is `on action.taken when action == sniff and X`."""
    test = node.subject and _is_subject(scope, node.hook, node.subject, given)
    if test and node.condition:
        return tree.Operation("and", (test, node.condition), node.condition.span)
    return test or node.condition


def _is_subject(
    scope: Scope, hook: tree.Word, subject: tree.Expr, given: tuple[Local, ...]
) -> tree.Expr | None:
    named = [local for local in given if scope.lookup(local.name) is local]
    if isinstance(subject, tree.Word) and any(subject.text == local.name for local in named):
        message = f"`{hook.text}` names `{subject.text}` by itself, so leave out the brackets"
        scope.fail("B304", subject.span, message)
        return None
    for local in named:
        with scope.context.catalogue.rehearsal():
            type_ = expression(scope, subject, local.type.item).type
        if not local.type.is_many and _can_be_equal(scope, local.type, type_):
            operands = tree.Word(local.name, hook.span), subject
            return tree.Operation("in" if type_.is_many else "==", operands, subject.span)
    type_ = expression(scope, subject, named[0].type.item if named else None).type
    if type_.name != UNKNOWN.name:
        names = ", ".join(f"`{local.name}`" for local in named) or "nothing"
        message = f"this is {a(type_)}, but `{hook.text}` names {names}; test it with `when`"
        scope.fail("B301", subject.span, message)
    return None


def _can_be_equal(scope: Scope, one: Type, other: Type) -> bool:
    names = {one.name, other.name}
    return len(names) == 1 or ("card" in names and all(map(scope.context.catalogue.is_card, names)))


def gains(scope: Scope, node: tree.Call) -> tree.Block:
    """`gain(tips: 1, treats: 2)` is `walker.tips += 1, walker.treats += 2`."""
    span, (plain, amounts) = node.span, calls.by_name(scope, node.arguments)
    by = amounts.pop("by", None)
    if plain or not amounts:
        scope.fail("B304", node.function.span, "say how much of what, as in `gain(tips: 1)`")
        return ()
    currencies, context = Currencies(scope, SPENDABLE), scope.context
    gainer = tree.Word("the gainer" if by else "walker", node.function.span)
    steps: list[tree.Statement] = []
    if by:
        walker = tree.TypeName(tree.Word("walker", by.name.span), False, False)
        steps.append(tree.Let(gainer, walker, by.value, span))
    for name, amount in amounts.items():
        if name in currencies:
            supply = tree.Attribute(gainer, amount.name, amount.name.span)
            steps.append(tree.Assign(supply, "+=", amount.value, span))
        else:
            message = f"a walker has no supply `{name}`"
            context.catalogue.unknown("B208", amount.name, context.pack, message, currencies)
    return tuple(steps)
