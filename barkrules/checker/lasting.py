"""Checking the rules of a `lasting` statement, as a card of their own."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from barkrules.checker.bodies import calls
from barkrules.checker.bodies.keeping import outer_local
from barkrules.checker.bodies.names import nodes_in
from barkrules.checker.cards import check_fields, declare_offers
from barkrules.checker.program import CardSpec, Layer
from barkrules.checker.scope import Context, Effect, Scope, card_scope
from barkrules.checker.upkeep import ending
from barkrules.syntax import tree

if TYPE_CHECKING:
    from barkrules.checker.rules import RuleChecker


def check_effect(checker: RuleChecker, scope: Scope, node: tree.Lasting) -> CardSpec:
    catalogue, context = checker.catalogue, scope.context
    id_ = f"{context.key}/lasting{context.number('lasting')}"
    origin: CardSpec | None = context.this.data if context.this else None
    # A card that is played is known by its own name, and a standing rule by its offers'.
    name = origin.name if origin and origin.kind != "rule" else context.name
    effect = CardSpec(id_, context.pack, "effect", id_.split(":", 2)[-1], name, node.span)
    if checker.is_trial:
        return effect
    effect.layers.append(Layer(context.pack, id_, node.body))
    catalogue.cards[id_] = effect
    declare_offers(catalogue, effect.layers[0], "effect")
    catalogue.effects.append(Effect(effect, scope, _keeps_locals(checker, scope, node, effect)))
    checker.check(effect)
    effect.origin = origin
    if node.until and (moment := calls.find_hook(scope, node.until, "moment")):
        end = ending(effect, moment, node.until)
        if node.condition or node.subject:
            inner = card_scope(catalogue, effect, effect.layers[0], end.routine.key)
            trigger = tree.Trigger(node.until, False, node.condition, (), node.until.span)
            trigger.subject = node.subject
            if test := checker.rule(inner, effect, trigger):
                end.routine.parameters = test.routine.parameters
                end.routine.condition = test.routine.condition
        effect.rules.append(end)
    for action in effect.offers:
        check_fields(catalogue, action)
        checker.check(action)
    catalogue.effects.pop()
    return effect


def _keeps_locals(checker: RuleChecker, scope: Scope, node: tree.Lasting, effect: CardSpec) -> bool:
    """In 0.1 an effect saw no locals, so one that checks without any must keep that meaning."""
    words = {each.text for each in nodes_in(node.body) if isinstance(each, tree.Word)}
    named = (scope.lookup(word) or outer_local(scope, word) for word in words - {"walker", "this"})
    is_next = node.is_next or (isinstance(node.amount, tree.Word) and node.amount.text == "next")
    if node.until or node.walker or is_next or not any(named):
        return True
    catalogue, trial = checker.catalogue, checker.for_trial()
    blind, card = Scope(Context(catalogue, effect.pack)), replace(effect, rules=[], offers=[])
    blind.context.this, variables = scope.context.this, catalogue.variables.copy()
    catalogue.effects.append(Effect(card, blind, False))
    with catalogue.rehearsal():
        trial.check(card)
        for action in card.offers:
            trial.check(replace(action, rules=[], offers=[]))
        has_failed = catalogue.findings.failed
    catalogue.effects.pop()
    catalogue.variables = variables
    return has_failed
