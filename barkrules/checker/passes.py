"""Checking parsed packs, in the order in which their parts rest on each other."""

from __future__ import annotations

from collections.abc import Sequence

from barkrules.checker import cards, declarations
from barkrules.checker.board import choose_board
from barkrules.checker.built_in import declare_core
from barkrules.checker.calls import NO_RESULT
from barkrules.checker.catalogue import Catalogue
from barkrules.checker.changes import Changes
from barkrules.checker.cycles import check_cycles, in_order
from barkrules.checker.expressions import expression, typed
from barkrules.checker.names import dotted, nodes_in
from barkrules.checker.program import DefSpec, HookSpec, Routine, const
from barkrules.checker.rules import RuleChecker
from barkrules.checker.scope import Context, Scope
from barkrules.diagnostics import Findings, Span
from barkrules.packs.digest import default_name
from barkrules.packs.pack import Pack
from barkrules.syntax import tree

_PLACES = ("neighborhood", "board")


def check_packs(packs: Sequence[Pack], findings: Findings) -> Catalogue:
    catalogue = Catalogue(packs, findings)
    declare_core(catalogue)
    nodes = list(catalogue.declarations())
    for pack, node in nodes:
        if isinstance(node, (tree.Kind, tree.Enum)):
            declarations.declare_type(catalogue, pack, node)
    strays = [
        stray
        for pack, node in nodes
        if isinstance(node, tree.Card) and (stray := cards.declare_card(catalogue, pack, node))
    ]
    changes = Changes(catalogue)
    for each in packs:
        changes.apply(
            each.id, (node for node in each.declarations if isinstance(node, tree.Change))
        )
    for pack, node in nodes:
        if isinstance(node, tree.Kind):
            declarations.declare_traits(catalogue, pack, node)

    # The board comes first, so that other cards and variables can name its spaces.
    declared = list(catalogue.cards.values())
    for card in declared:
        if card.kind in _PLACES:
            cards.check_fields(catalogue, card)
    choose_board(catalogue)
    for card in declared:
        if card.kind not in _PLACES:
            cards.check_fields(catalogue, card)

    defaults = []
    for pack, node in nodes:
        if isinstance(node, tree.Variable):
            declarations.declare_variable(catalogue, pack, node)
        elif isinstance(node, tree.Hook):
            defaults.append((pack, *declarations.declare_hook(catalogue, pack, node)))
        elif isinstance(node, tree.Def):
            _declare_def(catalogue, pack, node)

    rules = RuleChecker(catalogue)
    _check_defs(catalogue, rules)
    for pack, hook, default in defaults:
        _check_default(catalogue, pack, hook, default)
    for card in (*declared, *strays, *changes.strays):
        rules.check(card)
    cards.check_copies(catalogue)
    check_cycles(catalogue)
    return catalogue


def _declare_def(catalogue: Catalogue, pack: str, node: tree.Def) -> None:
    parameters = declarations.parameters_of(catalogue, pack, node.parameters)
    definition = DefSpec(f"{pack}:def:{node.id.text}", pack, node, parameters)
    if catalogue.declare("def", node.id, pack, definition):
        catalogue.defs[definition.id] = definition


def _check_defs(catalogue: Catalogue, rules: RuleChecker) -> None:
    """A def's type, and whether it needs a walker, follow from the defs that it calls."""
    needs: dict[str, dict[str, Span | None]] = {
        definition.id: {
            entry.thing.id: word.span
            for node in nodes_in(definition.source)
            if isinstance(node, tree.Call) and (word := dotted(node.function))
            for entry in catalogue.visible(word.text, definition.pack, "def")
        }
        for definition in catalogue.defs.values()
    }
    for name in in_order(needs, catalogue.findings):
        definition = catalogue.defs[name]
        node = definition.source
        scope = Scope.of_rule(
            Context(catalogue, definition.pack, name, default_name(node.id.text)), None
        )
        routine = Routine("formula" if node.formula else "block", name, None, node.id.span)
        routine.parameters = tuple(
            scope.bind(parameter, type_, node.id.span, assignable=not node.formula)
            for parameter, type_ in definition.parameters.items()
        )
        if node.formula:
            routine.value = expression(scope, node.formula)
            definition.type = routine.value.type
        else:
            routine.body = rules.statements.block(scope, node.body)
            definition.type = NO_RESULT
        definition.routine, definition.uses_walker = routine, routine.uses("w")


def _check_default(
    catalogue: Catalogue, pack: str, hook: HookSpec, default: tree.Expr | None
) -> None:
    if hook.form == "moment":
        return
    assert hook.span is not None
    scope = Scope.of_rule(Context(catalogue, pack, hook.id), None)
    if not hook.personal:
        scope.context.no_walker = "this concerns the whole game, so it has no walker"
    parameters = tuple(scope.bind(name, type_) for name, type_ in hook.binds.items())
    if default:
        value = typed(scope, default, hook.type)
    else:
        value = const(declarations.blank_of(scope, hook), hook.type)
    hook.start = Routine("start", hook.id, None, hook.span, parameters, value=value)
