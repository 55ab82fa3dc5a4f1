"""Checking the rules on cards: `modify`, `allow`, `forbid`, `on`, `score` and `lasting`."""

from __future__ import annotations

from functools import cached_property, partial

from barkrules.checker.bodies import calls
from barkrules.checker.bodies.expressions import arithmetic, condition, typed
from barkrules.checker.bodies.keeping import outer_local
from barkrules.checker.bodies.names import affected
from barkrules.checker.bodies.shorthands import whole_condition
from barkrules.checker.bodies.statements import Statements
from barkrules.checker.bodies.typing_rules import doubt_bounds, fit
from barkrules.checker.cards import blocks_of, groups
from barkrules.checker.catalogue import Catalogue, a
from barkrules.checker.implied_hooks import implied_hook
from barkrules.checker.lasting import check_effect
from barkrules.checker.offers import check_offer
from barkrules.checker.program import (
    TRUE,
    UNKNOWN,
    CardSpec,
    For,
    HookSpec,
    If,
    Layer,
    Local,
    Routine,
    RuleSpec,
    Term,
    all_of,
    applied,
    const,
    ends_block,
    steps_in,
    use,
)
from barkrules.checker.scope import NOBODY, Scope, card_scope
from barkrules.checker.trigger_limits import Renewal, limit
from barkrules.syntax import tree
from barkrules.vocabulary.hooks import HOOKS
from barkrules.vocabulary.types import BOOL, INT, WALKER
from barkrules.vocabulary.words import NAMES

_PLACES = {
    "costs": "it belongs in an `offer`",
    "pet": "it belongs on a dog",
    "offer": "put each offer on a card of its own kind, such as a `rule`",
}


_STAGES = {"=": 0, "+=": 1, "-=": 1, "*=": 2, "/=": 2}


class RuleChecker:
    def __init__(self, catalogue: Catalogue, is_trial: bool = False) -> None:
        self.catalogue = catalogue
        self.is_trial = is_trial
        """Whether it only finds out if some rules check, and so skips the effects in them."""
        self.statements = Statements(partial(check_effect, self))
        self.placed: list[tuple[RuleSpec, tree.Word]] = []
        """The triggers that come `before` or `after` a card, each with its name."""
        self.renewals: list[Renewal] = []
        # `extend every` puts one layer on many cards; it is checked and compiled once.
        self._checked: dict[str, list[RuleSpec]] = {}

    def for_trial(self) -> RuleChecker:
        return RuleChecker(self.catalogue, is_trial=True)

    def check(self, card: CardSpec) -> None:
        for layer in card.layers:
            if layer.key not in self._checked:
                self._checked[layer.key] = self._layer(card, layer)
            card.rules += self._checked[layer.key]
            named = {group.id.text: 0 for group in groups(layer.body, "offer") if group.id}
            card.offers += (self.catalogue.cards[f"{layer.key}/{slug}"] for slug in named)
        if card.kind == "action":
            card.offer = check_offer(self.catalogue, card, self.statements)

    def _layer(self, card: CardSpec, layer: Layer) -> list[RuleSpec]:
        rules: list[RuleSpec] = []
        written = 0
        for member in layer.body:
            if isinstance(member, (tree.Field, tree.Group, tree.Do)):
                self._check_place(card, layer, member)
                continue
            written += 1
            scope = card_scope(self.catalogue, card, layer, f"{layer.key}#{written}")
            if card.offered_by:
                scope.fail("B403", member.span, "rules go on the card itself, beside its offer")
            elif rule := self.rule(scope, card, member):
                rule.position = written
                rules.append(rule)
        return rules

    def _check_place(self, card: CardSpec, layer: Layer, member: tree.Member) -> None:
        catalogue = self.catalogue
        if card.kind == UNKNOWN.name:
            return
        if isinstance(member, tree.Do) and card.kind != "action":
            catalogue.findings.add("B403", member.span, "`do` belongs in an `offer` or an `action`")
        elif isinstance(member, tree.Field) and card.kind == "effect":
            catalogue.findings.add("B403", member.name.span, "`lasting` holds rules, not fields")
        elif isinstance(member, tree.Group) and member.keyword.text not in blocks_of(card):
            word, owner = member.keyword, "an offer" if card.offered_by else a(card.kind)
            advice = _PLACES.get(word.text, "")
            known = (*blocks_of(card), *(("do",) if card.kind == "action" else ()))
            message = f"{owner} has no `{word.text}` block"
            catalogue.unknown("B208", word, layer.pack, message, known, advice)

    def rule(
        self,
        scope: Scope,
        card: CardSpec,
        node: tree.Modify | tree.Permit | tree.Trigger | tree.Score,
    ) -> RuleSpec | None:
        key, pack = scope.context.key, scope.context.pack
        if isinstance(node, tree.Score):
            scope.context.is_last = node.last
            _check_reach(scope, card, node)
            test = condition(scope, node.condition)
            value = typed(scope.inner(test), node.value, INT)
            test = all_of(affected(self.catalogue), test) if card.kind == "event" else test
            line = Routine("score", key, key, node.span, (), test, value, shared=node.anyone)
            return RuleSpec(
                None, line, node, pack, 0, is_last=node.last, counts_on_leash=node.always
            )
        form = {tree.Modify: "value", tree.Permit: "permission"}.get(type(node), "moment")
        hook = implied_hook(scope, node.hook, form, calls.find_hook)
        scope.context.hook = node.hook.text
        if hook is None:
            self._without_hook(scope, node)
            return None
        anyone = node.anyone
        scope.context.changes = hook
        scope.context.cancels = form == "moment" and (
            hook.span is not None or HOOKS[hook.id].cancels
        )
        routine = Routine("block" if form == "moment" else "fold", key, key, node.span)
        routine.parameters = tuple(
            scope.hidden(type_, f"the {name}")
            if hook.span is None
            and self.catalogue.gives_way("given", name, pack, name in hook.optional)
            else scope.bind(name, type_)
            for name, type_ in hook.binds.items()
        )
        if anyone and hook.personal:
            scope.locals["other"] = Local("other", WALKER, "other")
        elif anyone:
            scope.locals["other"] = Local("other", UNKNOWN, "other")
            message = f"`{node.hook.text}` concerns the whole table, so leave out `anyone`"
            scope.fail("B303", node.hook.span, message)
        when = whole_condition(scope, node, routine.parameters)
        about = hook.binds[hook.about].name if hook.about else None
        own = not anyone and card.kind not in ("rule", "effect") and about in (card.kind, "card")
        if own and (hook.subject or (hook.span is None and HOOKS[hook.id].if_named)):
            own = _is_only_for_itself(when, hook.about, card)
        routine.shared = not own and (anyone or not hook.personal)
        is_after_event = own and hook.id == "event.done"
        scope.context.is_table_wide = is_after_event
        if hook.id == "event.reveal" and card.kind == "event":
            scope.context.no_walker = (
                "`event.reveal` happens once; use `event.apply` for each walker"
            )
        elif own and not hook.personal and not is_after_event:
            scope.context.no_walker = f"`{node.hook.text}` concerns no walker"
        # Naming a card with copies must not make a rule for the table run for each walker.
        keeper = scope.context.keeper
        if (anyone or not hook.personal) and card.kind in ("rule", "event"):
            keeper.slot = NOBODY
        routine.condition = condition(scope, when)
        rule = RuleSpec(hook, routine, node, pack, 0, own=own)
        inner = scope.inner(routine.condition)
        if isinstance(node, tree.Trigger):
            once, body = _split_once(node.body)
            routine.body = self.statements.block(inner, body)
            if once and (renewal := limit(scope, card, routine, once)):
                self.renewals.append(renewal)
            if neighbor := node.before or node.after:
                self.placed.append((rule, neighbor))
        elif isinstance(node, tree.Permit):
            routine.value, rule.stage = const(node.allow, BOOL), int(not node.allow)
        else:
            routine.value, rule.stage = _modified(inner, hook, node), _STAGES[node.operator]
        for local in routine.parameters:
            outer = outer_local(scope, local.name)
            if outer and outer.span and routine.uses(local.slot):
                message = f"here `{local.name}` is the one that `{node.hook.text}` names"
                scope.doubt(node.span, f"{message}; give the one outside `lasting` another name")
        if is_after_event and routine.uses("w"):
            _for_each_walker(scope, routine)
            return rule
        concerns_walker = not routine.shared or routine.uses("w")
        if concerns_walker:
            keeper.slot = "w"
        if card.kind == "event" and concerns_walker and not own and hook.id != "event.affects":
            routine.condition = all_of(affected(self.catalogue), routine.condition)
        return rule

    def _without_hook(self, scope: Scope, node: tree.Modify | tree.Permit | tree.Trigger) -> None:
        """Check the rest of a rule, in which any name that some hook binds is taken on trust."""
        if self.catalogue.is_lost(node.hook.text, scope.context.pack):
            return
        scope.context.cancels = True
        scope.parent = Scope(scope.context)
        scope.parent.locals = self._every_bound_name
        inner = scope.inner(condition(scope, node.condition))
        if isinstance(node, tree.Trigger):
            self.statements.block(inner, _split_once(node.body)[1])
        elif isinstance(node, tree.Modify):
            typed(inner, node.value, UNKNOWN)

    @cached_property
    def _every_bound_name(self) -> dict[str, Local]:
        names = (name for hook in self.catalogue.hooks.values() for name in hook.binds)
        return {name: Local(name, UNKNOWN, "") for name in ("other", *names)}


def _check_reach(scope: Scope, card: CardSpec, node: tree.Score) -> None:
    if node.always and card.kind not in ("dog", UNKNOWN.name):
        message = "`score always` is for a dog; this card scores whenever it is live"
        scope.fail("B403", node.span, message)
    if node.anyone:
        scope.locals["other"] = Local("other", WALKER, "other")
        if card.kind in ("rule", "event"):
            message = f"{a(card.kind)} scores for each walker already, so leave out `anyone`"
            scope.fail("B303", node.span, message)


def _for_each_walker(scope: Scope, routine: Routine) -> None:
    """A moment that an event hears once, though it has gone, is run for the walkers in a loop."""
    walker, span = scope.locals["walker"], routine.span
    walker.slot = scope.context.keeper.slot = f"v{scope.context.number('local')}"
    if leaving := next(filter(ends_block, steps_in(routine.body)), None):
        message = "this runs for each walker in turn, and cannot be left early; use `if`"
        scope.fail("B403", leaving.span, message)
    test = all_of(
        affected(scope.context.catalogue)._replace(parts=(use(walker),)), routine.condition
    )
    everyone = applied(NAMES["walkers"].primitive("walkers"), WALKER._replace(shape="list"))
    routine.condition = None
    routine.body = (For(span, walker, everyone, (If(span, test or TRUE, routine.body),)),)


def _split_once(body: tree.Block) -> tuple[tree.Once | None, tree.Block]:
    return (body[0], body[1:]) if body and isinstance(body[0], tree.Once) else (None, body)


def _is_only_for_itself(test: tree.Expr | None, subject: str | None, card: CardSpec) -> bool:
    match test:
        case tree.Operation("and", parts):
            return any(_is_only_for_itself(part, subject, card) for part in parts)
        case tree.Operation("==", (tree.Word(left), tree.Word(right))):
            itself = ("this", card.slug) if subject == "action" else ("this",)
            return any({left, right} == {subject, name} for name in itself)
    return False


def _modified(scope: Scope, hook: HookSpec, node: tree.Modify) -> Term:
    if node.operator == "=":
        value = typed(scope, node.value, hook.type)
        doubt_bounds(scope, node.value.span, node.hook.text, value, hook.bounds)
        return value
    if hook.type not in (INT, UNKNOWN) and hook.type.shape != "list":
        message = f"`{node.hook.text}` is {a(hook.type)}, so it can only be set, with `=`"
        return scope.fail("B301", node.hook.span, message)
    change = tree.Operation(node.operator[0], (node.hook, node.value), node.span)
    changed = arithmetic(scope, use(Local("value", hook.type, "value")), change, hook.type)
    return fit(scope, changed, hook.type, node.value.span)
