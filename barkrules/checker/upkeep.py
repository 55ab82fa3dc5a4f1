"""The triggers that nobody writes: those that end an effect, reset a variable or renew an offer."""

from __future__ import annotations

from collections.abc import Iterable

from barkrules.checker.bodies.calls import find_hook
from barkrules.checker.catalogue import CORE, Catalogue
from barkrules.checker.declarations import period_of, printed_scope
from barkrules.checker.program import (
    NO_WALKER,
    CardSpec,
    HookSpec,
    Local,
    Routine,
    RuleSpec,
    Run,
    Term,
    VariableSpec,
    applied,
    const,
    use,
)
from barkrules.checker.trigger_limits import Renewal
from barkrules.diagnostics import Span
from barkrules.syntax import tree
from barkrules.vocabulary import limits, primitives
from barkrules.vocabulary.hooks import CLOSING
from barkrules.vocabulary.types import BOOL, CARD, WALKER, Type

_FIRST = -1
_WALKER = use(Local("walker", WALKER, "w"))
_ID = f"{CORE}:rule:upkeep"
MODELS = f"{CORE}:card.model"


def _trigger(key: str, pack: str, hook: HookSpec, stage: int, span: Span, verb: Term) -> RuleSpec:
    routine = Routine("block", key, key, span, body=(Run(span, verb),), shared=not hook.personal)
    routine.parameters = tuple(
        Local(name, type_, f"v{at}") for at, (name, type_) in enumerate(hook.binds.items(), 1)
    )
    source = tree.Trigger(tree.Word(hook.id, span), False, None, (), span)
    return RuleSpec(hook, routine, source, pack, 0, stage)


def ending(effect: CardSpec, moment: HookSpec, word: tree.Word) -> RuleSpec:
    """An effect still hears the moment that ends it."""
    verb = applied(primitives.END_EFFECT, BOOL, _WALKER)
    return _trigger(f"{effect.id}#until", effect.pack, moment, CLOSING, word.span, verb)


def note_causes(catalogue: Catalogue) -> None:
    """If any rule reads `cause`, each block that runs for a walker says who that is."""
    rules = [(card, rule) for card in catalogue.cards.values() for rule in card.rules if rule.hook]
    if not any(
        rule.hook
        and "cause" in rule.hook.optional
        and rule.routine.uses(rule.routine.parameters[-1].slot)
        for _, rule in rules
        if rule.routine.parameters
    ):
        return
    for routine in catalogue.routines():
        routine.tells_cause = routine.form == "block"
    for card, rule in rules:
        routine = rule.routine
        runs_once = routine.shared and card.kind in ("rule", "event", "face")
        is_personal = rule.hook is not None and rule.hook.personal
        if (runs_once or (rule.own and not is_personal)) and not routine.uses("w"):
            routine.tells_cause = False


def add_upkeep(
    catalogue: Catalogue,
    variables: Iterable[tuple[str, tree.Variable, VariableSpec]],
    renewals: Iterable[Renewal],
) -> None:
    rules = [rule for each in variables for rule in _resets(catalogue, *each)]
    for card in catalogue.cards.values():
        if card.offer and (moment := card.offer.renewal):
            whose = _WALKER if moment.personal else NO_WALKER
            verb = applied(primitives.RENEW, BOOL, const(card, CARD), whose)
            rules.append(_trigger(f"{_ID}#{card.id}", CORE, moment, _FIRST, card.span, verb))
    for uses, hook, is_personal, span in renewals:
        verb = applied(primitives.RESET, BOOL, const(uses, BOOL), NO_WALKER)
        if is_personal:
            verb = applied(primitives.RENEW_USES, BOOL, const(uses, BOOL), _WALKER)
        rules.append(_trigger(f"{_ID}#{uses.id}", CORE, hook, _FIRST, span, verb))
    if rules:
        upkeep = catalogue.cards[_ID] = CardSpec(
            _ID, CORE, "rule", "upkeep", "Upkeep", rules[0].routine.span
        )
        upkeep.traits = {
            key: trait.default for key, trait in catalogue.kinds["rule"].traits.items()
        }
        upkeep.traits["text"] = "Clears what lasts only until some moment."
        upkeep.rules = rules
    if any(term.applies("borrow") for routine in catalogue.routines() for term in routine.terms()):
        models = VariableSpec(MODELS, "Borrowed rules", "var", Type("card", "optional"), per="card")
        catalogue.variables[MODELS] = models
    named = {entry.thing for _, entry in catalogue.uses if isinstance(entry.thing, VariableSpec)}
    for variable in list(catalogue.variables.values()):
        if variable.is_spare and variable not in named:
            del catalogue.variables[variable.id]


def _resets(
    catalogue: Catalogue, pack: str, node: tree.Variable, variable: VariableSpec
) -> Iterable[RuleSpec]:
    """A turn's value is there for its last trigger; one that lasts `until` is gone by the first."""
    scope = printed_scope(catalogue, pack)
    period = period_of(scope, node)
    for word in filter(None, (period, node.until)):
        hook = (
            catalogue.hooks[f"{word.text}.end"]
            if word is period
            else find_hook(scope, word, "moment")
        )
        if node.form != "var":
            scope.fail("B403", word.span, f"only a `var` starts afresh, not a {node.form}")
        elif hook:
            is_own = word is not period and hook.personal and variable.per not in (None, "space")
            is_held = is_own and variable.per != "walker"
            if is_held and variable.secret:
                message = f"a secret that is not per walker starts afresh at anyone's `{word.text}`"
                scope.doubt(word.span, f"{message}; keep it `per walker`")
                is_own = is_held = False
            reset = primitives.RESET_HELD if is_held else primitives.RESET
            verb = applied(reset, BOOL, const(variable, BOOL), _WALKER if is_own else NO_WALKER)
            key, stage = f"{_ID}#{variable.id}@{word.text}", CLOSING if word is period else _FIRST
            yield _trigger(key, CORE, hook, stage, word.span, verb)


def place_triggers(catalogue: Catalogue, placed: Iterable[tuple[RuleSpec, tree.Word]]) -> None:
    """Find the cards that triggers come `before` or `after`."""
    for rule, word in placed:
        assert isinstance(rule.source, tree.Trigger)
        cards = [
            entry
            for entry in catalogue.meanings(word.text, rule.pack, "value:")
            if isinstance(entry.thing, CardSpec)
            and any(each.hook is rule.hook for each in entry.thing.rules)
        ]
        if cards:
            catalogue.uses.append((word.span, cards[-1]))
            rule.beside = cards[-1].thing, -1 if rule.source.before else 1
            if _leads_back(rule):
                rule.beside = None
                catalogue.findings.add(
                    "B405", word.span, "this trigger would have to come before itself"
                )
        else:
            message = f"no card `{word.text}` has a trigger on `{rule.source.hook.text}`"
            known = (
                card.slug
                for card in catalogue.cards.values()
                if any(each.hook is rule.hook for each in card.rules)
            )
            catalogue.unknown("B205", word, rule.pack, message, known)


def neighbor_of(rule: RuleSpec) -> RuleSpec | None:
    """The trigger that another comes just before or after."""
    if rule.beside is None:
        return None
    card, side = rule.beside
    return [each for each in card.rules if each.hook is rule.hook][0 if side < 0 else -1]


def _leads_back(rule: RuleSpec) -> bool:
    other = neighbor_of(rule)
    for _ in range(limits.DEF_DEPTH):
        if other is None or other is rule:
            break
        other = neighbor_of(other)
    return other is not None
