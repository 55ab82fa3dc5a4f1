"""Checking offers and neighborhood actions: when they are open, their costs and their `do`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TypeAlias

from barkrules.checker import calls
from barkrules.checker.catalogue import CORE, Catalogue
from barkrules.checker.declarations import field_value, fields_of, one_of, printed_scope
from barkrules.checker.expressions import condition
from barkrules.checker.names import affected, variable_term
from barkrules.checker.program import (
    BAD,
    UNKNOWN,
    CardSpec,
    Choose,
    If,
    Layer,
    OfferSpec,
    Routine,
    Run,
    Steps,
    Term,
    all_of,
    applied,
    const,
)
from barkrules.checker.scope import Scope, card_scope
from barkrules.checker.statements import Statements, assignment
from barkrules.syntax import tree
from barkrules.vocabulary import primitives
from barkrules.vocabulary.types import BOOL, COSTS, INT, Type

_PERIODS = ("turn", "round", "game")
_Part: TypeAlias = tree.Field | tree.Group | tree.Do


def check_offer(catalogue: Catalogue, action: CardSpec, statements: Statements) -> OfferSpec:
    costs = dict.fromkeys(COSTS, 0) | {"actions": int(not action.offered_by)}
    offer = OfferSpec(("action",), costs, None, None, None, None)
    if action.pack == CORE:
        return offer
    parts = _parts(catalogue, action)
    needs: list[Term | None] = [affected(catalogue)] if action.offered_by == "event" else []
    payments: Steps = ()
    for name in ("costs", "during", "when", "do", "once"):
        layer, member = parts.get(name, (action.layers[0], None))
        scope = card_scope(catalogue, action, layer, action.id)
        printed = printed_scope(catalogue, layer.pack)
        node = member.value if isinstance(member, tree.Field) else None
        if isinstance(member, tree.Group) and name == "costs":
            payments = _costs(scope, member, costs, needs)
        elif name == "during":
            offer.during = field_value(printed, node, Type("phase", "list"), offer.during)
        elif name == "when":
            needs.append(condition(scope, node))
        elif name == "once":
            offer.once = _period(printed, node, is_free=not (payments or any(costs.values())))
        elif isinstance(member, tree.Do):
            # A misspelt `when` may have been the test for `none`.
            known = BAD if action in catalogue.flawed else all_of(*needs)
            body = statements.block(scope.inner(known), member.body)
            offer.do = Routine("block", action.id, action.id, member.span, body=payments + body)
            if opening := _opening(body):
                offer.opening = Routine("formula", "", action.id, member.span, value=opening)
    if test := all_of(*needs):
        span = _part_name(parts["when"][1]).span if "when" in parts else action.span
        offer.when = Routine("formula", "", action.id, span, value=test)
    if offer.do is None and action not in catalogue.flawed:
        catalogue.findings.add("B209", action.span, f"`{action.slug}` needs a `do {{ ... }}`")
    return offer


def _parts(catalogue: Catalogue, action: CardSpec) -> dict[str, tuple[Layer, _Part]]:
    """Each part of an offer comes from the last layer that gives it."""
    parts: dict[str, tuple[Layer, _Part]] = {}
    for layer in action.layers:
        for member in layer.body:
            if isinstance(member, _Part):
                word = _part_name(member)
                if word.text in parts and parts[word.text][0] is layer:
                    catalogue.findings.add("B201", word.span, f"`{word.text}` is given twice")
                parts[word.text] = layer, member
    return parts


def _part_name(member: _Part) -> tree.Word:
    if isinstance(member, tree.Do):
        return tree.Word("do", member.span)
    return member.name if isinstance(member, tree.Field) else member.keyword


class _Currencies:
    """The engine's supplies, and each number that a pack keeps per walker."""

    def __init__(self, scope: Scope) -> None:
        self.catalogue, self.pack = scope.context.catalogue, scope.context.pack

    def __contains__(self, word: object) -> bool:
        entries = self.catalogue.visible(str(word), self.pack, "field:walker")
        return word in COSTS or any(entry.thing.type in (INT, UNKNOWN) for entry in entries)

    def __iter__(self) -> Iterator[str]:
        yield from COSTS
        yield from filter(self.__contains__, self.catalogue.words(self.pack, "field:walker"))


def _costs(
    scope: Scope, group: tree.Group, costs: dict[str, int], needs: list[Term | None]
) -> Steps:
    """The engine takes its own supplies. A pack's own number per walker is paid in `do`."""
    catalogue, pack = scope.context.catalogue, scope.context.pack
    names = {each.name.text: each.name for each in group.body if isinstance(each, tree.Field)}
    payments = []
    for name, node in sorted(fields_of(scope, group.body, _Currencies(scope), "`costs`").items()):
        amount = field_value(printed_scope(catalogue, pack), node, INT, 0)
        if amount < 0:
            scope.fail("B308", node.span, "a cost cannot be below zero")
        if name in COSTS:
            costs[name] = amount
        elif entry := catalogue.find(names[name], pack, "field:walker"):
            held, price = variable_term(entry.thing, scope.walker(node.span)), const(amount, INT)
            needs.append(applied(primitives.COMPARISONS[">="], BOOL, held, price))
            payments.append(
                Run(
                    node.span,
                    assignment(held, applied(primitives.ARITHMETIC["-"], INT, held, price)),
                )
            )
    return tuple(payments)


def _period(scope: Scope, node: tree.Expr | None, is_free: bool) -> str | None:
    if node is None:
        return "turn" if is_free else None
    if isinstance(node, tree.Literal) and isinstance(node.value, bool):
        return "game" if node.value else None
    return one_of(scope, node, _PERIODS, "`once` is `turn`, `round`, `game` or `false`")


def _opening(body: Steps) -> Term | None:
    """Whether the choice that a block begins with has candidates."""
    first = body[0] if body else None
    if isinstance(first, If) and first.term.op == "const" and first.term.data:
        return _opening(first.then)
    if not isinstance(first, Choose):
        return None
    items = first.term
    if items.op == "each":
        source, test, _ = items.parts
        return calls.gather("any", BOOL, items.data[1], source, test, const(True, BOOL))
    is_range = items.data is primitives.RANGE
    return applied(primitives.COMPARISONS["<="], BOOL, *items.parts) if is_range else items
