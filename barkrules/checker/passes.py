"""Checking parsed packs, in the order in which their parts rest on each other."""

from __future__ import annotations

from collections.abc import Sequence

from barkrules.checker import cards, declarations
from barkrules.checker.board import choose_board, settle_homes
from barkrules.checker.bodies.expressions import typed
from barkrules.checker.bodies.typing_rules import doubt_bounds
from barkrules.checker.bounds import check_sizes
from barkrules.checker.built_in import declare_core
from barkrules.checker.catalogue import Catalogue
from barkrules.checker.changes import Changes
from barkrules.checker.cycles import check_cycles
from barkrules.checker.defs import check_defs, declare_def
from barkrules.checker.implied_hooks import add_switches
from barkrules.checker.program import HookSpec, Routine, const
from barkrules.checker.rules import RuleChecker
from barkrules.checker.scope import Context, Scope
from barkrules.checker.secrecy.leaks import refuse_leaks
from barkrules.checker.upkeep import add_upkeep, note_causes, place_triggers
from barkrules.diagnostics import Findings, Span
from barkrules.packs.pack import Pack
from barkrules.syntax import tree
from barkrules.vocabulary.verbs import HEARD_ON_DEMAND

_PLACES = ("neighborhood", "board")


def check_packs(packs: Sequence[Pack], findings: Findings) -> Catalogue:
    catalogue = _check(packs, findings, frozenset(), {})
    rules = (rule for card in catalogue.cards.values() for rule in card.rules)
    heard = HEARD_ON_DEMAND & {rule.hook.id for rule in rules if rule.hook}
    values = (hook for hook in catalogue.hooks.values() if hook.form == "value")
    modified = {hook.id: hook.span for hook in values if hook.subject and hook.span}
    if (heard or modified) and not findings.failed:
        del catalogue, rules, values  # Two of a large pack would not fit in memory.
        # Which verbs can pause, which fields can change, and whether choices must ask who may be
        # chosen, is known only once every rule has been read.
        catalogue = _check(packs, findings, heard, modified)
    if not findings.failed:
        refuse_leaks(catalogue)
    return catalogue


def _check(
    packs: Sequence[Pack], findings: Findings, heard: frozenset[str], modified: dict[str, Span]
) -> Catalogue:
    catalogue = Catalogue(packs, findings)
    catalogue.heard, catalogue.modified = heard, modified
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

    settle_homes(catalogue)
    for card in declared:
        if card.traits.get("copies", 1) > 1:
            catalogue.copied_kinds |= {card.kind, "card"}

    defaults, variables = [], []
    for pack, node in nodes:
        if isinstance(node, tree.Variable):
            variables.append((pack, node, declarations.declare_variable(catalogue, pack, node)))
        elif isinstance(node, tree.Hook):
            defaults.append((pack, *declarations.declare_hook(catalogue, pack, node)))
        elif isinstance(node, tree.Def):
            declare_def(catalogue, pack, node)

    rules = RuleChecker(catalogue)
    check_defs(catalogue, rules.statements)
    for pack, hook, default in defaults:
        _check_default(catalogue, pack, hook, default)
    for card in (*declared, *strays, *changes.strays):
        rules.check(card)
    place_triggers(catalogue, rules.placed)
    add_switches(catalogue)
    note_causes(catalogue)
    add_upkeep(catalogue, variables, rules.renewals)
    cards.check_copies(catalogue)
    if not findings.failed:
        check_sizes(catalogue)
    check_cycles(catalogue)
    return catalogue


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
        doubt_bounds(scope, default.span, hook.id.partition(":")[2], value, hook.bounds)
    else:
        value = const(declarations.blank_of(scope, hook), hook.type)
    hook.start = Routine("start", hook.id, None, hook.span, parameters, value=value)
