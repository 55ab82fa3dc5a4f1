"""Checking offers and neighborhood actions: when they are open, their costs and their `do`."""

from __future__ import annotations

from typing import TypeAlias

from barkrules.checker.bodies import calls, loops
from barkrules.checker.bodies.currencies import Currencies
from barkrules.checker.bodies.expressions import condition
from barkrules.checker.bodies.keeping import RUNNING
from barkrules.checker.bodies.names import dotted, nodes_in
from barkrules.checker.bodies.questions import CANDIDATES
from barkrules.checker.bodies.statements import Statements
from barkrules.checker.catalogue import CORE, Catalogue
from barkrules.checker.declarations import field_value, fields_of, one_of, printed_scope
from barkrules.checker.program import (
    BAD,
    CardSpec,
    Choose,
    HookSpec,
    If,
    Layer,
    Local,
    OfferSpec,
    Routine,
    Run,
    Set,
    Steps,
    Term,
    applied,
    const,
)
from barkrules.checker.scope import Scope, card_scope
from barkrules.syntax import tree
from barkrules.vocabulary import limits, primitives
from barkrules.vocabulary.types import BOOL, COSTS, INT, OFFER_FIELDS, PERIODS, PHASES, WALKER, Type
from barkrules.vocabulary.words import FUNCTIONS

_VARYING = (
    "for one that varies, `pay` it in `do`, and test `can_pay` in `when`",
    "to vary it, add a rule to the card, as in `modify action.price -= 1 when action == ID`",
)
_HOLDER = Local("holder", WALKER, "holder")
_Part: TypeAlias = tree.Field | tree.Group | tree.Do


def check_offer(catalogue: Catalogue, action: CardSpec, statements: Statements) -> OfferSpec:
    costs = dict.fromkeys(COSTS, 0) | {"actions": int(not action.offered_by)}
    offer = OfferSpec(("action",), costs, None, None, None, None)
    if action.pack == CORE:
        return offer
    parts = _parts(catalogue, action)
    test = when = None
    for name in ("open_to", "costs", "during", "when", "do", "once"):
        layer, member = parts.get(name, (action.layers[0], None))
        scope = card_scope(catalogue, action, layer, action.id)
        printed = printed_scope(catalogue, layer.pack)
        node = member.value if isinstance(member, tree.Field) else None
        holder = _holder(scope, action) if offer.is_open_to_all else None
        if name == "open_to":
            offer.is_open_to_all = _is_open_to_all(printed, action, node)
        elif isinstance(member, tree.Group) and name == "costs":
            _costs(printed, member, offer)
        elif name == "during" and isinstance(node, tree.Word) and node.text == "any":
            offer.during = tuple(PHASES)
        elif name == "during":
            offer.during = field_value(printed, node, Type("phase", "list"), offer.during)
            if node and not offer.during:
                scope.doubt(node.span, "this offer is never open: it has no phase", "W201")
        elif name == "when":
            test = condition(scope, node)
            when = _given(holder, test) if holder and test else test
        elif name == "once":
            _limit(printed, node, offer)
        elif isinstance(member, tree.Do):
            # A misspelt `when` may have been the test for `none`.
            known = BAD if action in catalogue.flawed else test
            body = statements.block(scope.inner(known), member.body)
            body = (holder, *body) if holder else body
            offer.do = Routine("block", action.id, action.id, member.span, body=body)
            if opening := _opening(body):
                offer.opening = Routine("formula", "", action.id, member.span, value=opening)
    if when:
        span = _part_name(parts["when"][1]).span if "when" in parts else action.span
        offer.when = Routine("formula", "", action.id, span, value=when)
    if offer.do is None and action not in catalogue.flawed:
        catalogue.findings.add("B209", action.span, f"`{action.slug}` needs a `do {{ ... }}`")
    return offer


def _is_open_to_all(scope: Scope, action: CardSpec, node: tree.Expr | None) -> bool:
    if node is None or not one_of(scope, node, ("anyone",), "`open_to` is `anyone`"):
        return False
    if action.offered_by in (None, "rule", "effect"):
        advice = "`lasting for` each walker" if action.offered_by == "effect" else "a `when`"
        scope.fail("B403", node.span, f"`open_to` is for a card that a walker holds; use {advice}")
    return True


def _holder(scope: Scope, action: CardSpec) -> Set:
    scope.locals["holder"] = _HOLDER
    host = applied(primitives.HOST_OR, WALKER, RUNNING, scope.walker(action.span))
    return Set(action.span, _HOLDER, host)


def _given(step: Set, test: Term) -> Term:
    """A test that names a local, as one term."""
    if not any(term.op == "local" and term.data is step.local for term in test.walk()):
        return test
    once = Term("list", step.term.type._replace(shape="list"), (step.term,))
    return loops.gather("any", BOOL, step.local, once, None, test)


def _parts(catalogue: Catalogue, action: CardSpec) -> dict[str, tuple[Layer, _Part]]:
    """Each part of an offer comes from the last layer that gives it."""
    parts: dict[str, tuple[Layer, _Part]] = {}
    for layer in action.layers:
        for member in layer.body:
            if isinstance(member, _Part):
                word = _part_name(member)
                if word.text in parts and parts[word.text][0] is layer:
                    catalogue.findings.add("B201", word.span, f"`{word.text}` is given twice")
                if (
                    isinstance(member, tree.Field)
                    and member.operator != ":"
                    and word.text in OFFER_FIELDS
                ):
                    catalogue.findings.add("B403", word.span, "this is set with `:`")
                parts[word.text] = layer, member
    return parts


def _part_name(member: _Part) -> tree.Word:
    if isinstance(member, tree.Do):
        return tree.Word("do", member.span)
    return member.name if isinstance(member, tree.Field) else member.keyword


def _costs(scope: Scope, group: tree.Group, offer: OfferSpec) -> None:
    currencies = Currencies(scope, COSTS)
    names = {each.name.text: each.name for each in group.body if isinstance(each, tree.Field)}
    for name, node in sorted(fields_of(scope, group.body, currencies, "`costs`").items()):
        if _is_worked_out(node):
            scope.fail("B306", node.span, f"a cost is a printed number; {_VARYING[name == 'tips']}")
            continue
        amount = field_value(scope, node, INT, 0)
        if amount < 0:
            scope.fail("B308", node.span, "a cost cannot be below zero")
        currency = currencies.named(names[name])
        if isinstance(currency, str):
            offer.costs[name] = amount
        elif amount:
            offer.own_costs += ((currency, amount),)


def _is_worked_out(node: tree.Expr) -> bool:
    return any(isinstance(each, (tree.Attribute, tree.Call)) for each in nodes_in(node))


def _limit(scope: Scope, node: tree.Expr | None, offer: OfferSpec) -> None:
    if node is None:
        offer.once = None if offer.own_costs or any(offer.costs.values()) else "turn"
    else:
        offer.once, offer.renewal = period(scope, node)


def period(scope: Scope, node: tree.Expr) -> tuple[str | None, HookSpec | None]:
    """What follows `once:`, and its moment if it is one."""
    context, path = scope.context, dotted(node)
    if isinstance(node, tree.Literal) and isinstance(node.value, bool):
        return "game" if node.value else None, None
    if (
        path
        and path.text not in PERIODS
        and context.catalogue.visible(path.text, context.pack, "hook")
    ):
        return path.text, calls.find_hook(scope, path, "moment")
    rule = "`once` is `turn`, `round`, `game`, a moment or `false`"
    return one_of(scope, node, PERIODS, rule), None


def _opening(body: Steps, lets: int = limits.NESTED_LOOPS) -> Term | None:
    """Whether the choice that a block begins with has candidates, or its deed is possible."""
    first = body[0] if body else None
    if isinstance(first, If) and first.term.op == "const" and first.term.data:
        return _opening(first.then, lets)
    if isinstance(first, Set) and (first.local.span or first.local is _HOLDER) and lets:
        opening = _opening(body[1:], lets - 1)
        return opening and _given(first, opening)
    if isinstance(first, Run) and first.term.applies("perform"):
        return applied(FUNCTIONS["can"][0].primitive("can"), BOOL, *first.term.parts)
    is_several = isinstance(first, Set) and first.local.name == CANDIDATES
    if not (first and (is_several or isinstance(first, Choose))):
        return None
    items = first.term
    if items.op == "each" and items.data[0] != "joined":
        source, test, _ = items.parts
        return loops.gather("any", BOOL, items.data[1], source, test, const(True, BOOL))
    is_range = items.data is primitives.RANGE
    return applied(primitives.COMPARISONS["<="], BOOL, *items.parts) if is_range else items
