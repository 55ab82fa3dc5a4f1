"""Checking `def` and `replace def`."""

from __future__ import annotations

from dataclasses import replace

from barkrules.checker.bodies.calls import NO_RESULT
from barkrules.checker.bodies.copies import names_copies
from barkrules.checker.bodies.expressions import expression, typed
from barkrules.checker.bodies.names import dotted, nodes_in
from barkrules.checker.bodies.statements import Statements
from barkrules.checker.bodies.typing_rules import common, fit, fits
from barkrules.checker.cards import conflict
from barkrules.checker.catalogue import Catalogue
from barkrules.checker.cycles import in_order
from barkrules.checker.declarations import parameters_of
from barkrules.checker.program import (
    TRUE,
    Choose,
    DefSpec,
    If,
    Routine,
    Run,
    Steps,
    applied,
    const,
    ends_block,
)
from barkrules.checker.scope import NOBODY, Context, Scope
from barkrules.diagnostics import Span
from barkrules.packs.digest import default_name
from barkrules.syntax import tree
from barkrules.vocabulary import primitives
from barkrules.vocabulary.types import BOOL, INT, Type


def declare_def(catalogue: Catalogue, pack: str, node: tree.Def) -> None:
    parameters = parameters_of(catalogue, pack, node.parameters)
    if node.replaces:
        _replace(catalogue, pack, node, parameters)
        return
    for entry in catalogue.visible(node.id.text, pack, "def")[:1]:
        if entry.pack != pack:
            message = f"this hides the def of `{entry.pack}` only from your own cards"
            advice = "write `replace def` to change it for all, or rename it"
            catalogue.doubts.append((pack, "W206", node.id.span, f"{message}; {advice}"))
    definition = DefSpec(f"{pack}:def:{node.id.text}", pack, node, parameters)
    if catalogue.declare("def", node.id, pack, definition):
        catalogue.defs[definition.id] = definition


def _replace(catalogue: Catalogue, pack: str, node: tree.Def, parameters: dict[str, Type]) -> None:
    entry, fail = catalogue.find(node.id, pack, "def"), catalogue.findings.add
    if entry is None:
        message = f"there is no def `{node.id.text}` to replace"
        catalogue.unknown("B207", node.id, pack, message, catalogue.words(pack, "def"))
        return
    definition: DefSpec = entry.thing
    old = definition.source
    if definition.pack == pack:
        fail("B201", node.id.span, "this pack has written this def already")
    elif definition.pack not in catalogue.sees[pack]:
        conflict(catalogue, node.id.span, definition.pack, pack, f"replace `{node.id.text}`")
    elif [*parameters.values()] != [*definition.parameters.values()] or bool(old.formula) != bool(
        node.formula
    ):
        listed = ", ".join(f"{name}: {type_}" for name, type_ in definition.parameters.items())
        form = "= ..." if old.formula else "{ ... }"
        fail("B304", node.id.span, f"this def is written `{old.id.text}({listed}) {form}`")
    else:
        earlier = replace(definition, id=f"{definition.id}@{definition.pack}")
        catalogue.defs[earlier.id] = earlier
        definition.pack, definition.source, definition.parameters = pack, node, parameters
        definition.replaced = earlier


def _needs(catalogue: Catalogue, definition: DefSpec) -> dict[str, Span | None]:
    needs: dict[str, Span | None] = {
        entry.thing.id: word.span
        for node in nodes_in(definition.source)
        if isinstance(node, tree.Call) and (word := dotted(node.function))
        for entry in catalogue.visible(word.text, definition.pack, "def")
    }
    if definition.replaced:
        needs.pop(definition.id.partition("@")[0], None)
        needs[definition.replaced.id] = definition.source.id.span
    return needs


def check_defs(catalogue: Catalogue, statements: Statements) -> None:
    """A def's type, and whether it needs a walker, follow from the defs that it calls."""
    needs = {id_: _needs(catalogue, each) for id_, each in catalogue.defs.items()}
    for name in in_order(needs, catalogue.findings):
        definition = catalogue.defs[name]
        node, earlier = definition.source, definition.replaced
        scope = Scope.of_rule(
            Context(catalogue, definition.pack, name, default_name(node.id.text)), None
        )
        scope.context.definition, scope.context.keeper.slot = definition, NOBODY
        routine = Routine("formula" if node.formula else "block", name, None, node.id.span)
        routine.parameters = tuple(
            scope.bind(parameter, type_, node.id.span, assignable=not node.formula)
            for parameter, type_ in definition.parameters.items()
        )
        if node.formula:
            routine.value = (
                typed(scope, node.formula, earlier.type)
                if earlier
                else expression(scope, node.formula)
            )
            definition.type = routine.value.type
            definition.names_copies = names_copies(routine.value)
        else:
            routine.body, definition.type = _with_result(scope, statements.block(scope, node.body))
        if earlier:
            if earlier.type != NO_RESULT and (
                definition.type == NO_RESULT or not fits(scope, definition.type, earlier.type)
            ):
                scope.fail("B301", node.id.span, f"this def must give the type `{earlier.type}`")
            definition.type = earlier.type
        definition.routine, definition.uses_walker = routine, routine.uses("w")
        definition.seeks_copies, scope.context.keeper.slot = routine.uses(NOBODY), "w"


def _with_result(scope: Scope, body: Steps) -> tuple[Steps, Type]:
    """A def that ends without `return` gives 0, `false`, an empty list or `none`."""
    results = scope.context.results
    if not results:
        return body, NO_RESULT
    for span in scope.context.exits:
        scope.fail("B301", span, "this def gives a result, so this `return` needs a value too")
    type_ = results[0][0].type
    for term, span in results[1:]:
        type_ = common(scope, type_, term.type) or fit(scope, term, type_, span).type
    if _always_returns(body):
        return body, type_
    blank = () if type_.is_many else {INT: 0, BOOL: False}.get(type_)
    type_ = type_._replace(shape="optional") if blank is None and type_.shape == "one" else type_
    span = body[-1].span
    return (
        If(span, TRUE, body),
        Run(span, applied(primitives.RETURN, BOOL, const(blank, type_))),
    ), type_


def _always_returns(steps: Steps) -> bool:
    if not steps or any(isinstance(step, Choose) for step in steps):
        return False
    last = steps[-1]
    if isinstance(last, If):
        return _always_returns(last.then) and _always_returns(last.otherwise)
    return ends_block(last)
