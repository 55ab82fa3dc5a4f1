"""Checking the rules on cards: `modify`, `allow`, `forbid`, `on`, `score` and `offer`."""

from __future__ import annotations

from barkrules.language import calls, syntax
from barkrules.language.cards import check_fields, declare_offers, groups
from barkrules.language.catalogue import CORE, Catalogue, a
from barkrules.language.checked import (
    UNKNOWN,
    CardSpec,
    Choose,
    HookSpec,
    If,
    Layer,
    Local,
    OfferSpec,
    Routine,
    RuleSpec,
    Run,
    Steps,
    Term,
    code,
    const,
    use,
)
from barkrules.language.declarations import field_value, fields_of, one_of, printed_scope
from barkrules.language.expressions import arithmetic, condition, typed
from barkrules.language.names import variable_term
from barkrules.language.scope import Context, Scope
from barkrules.language.statements import Statements, assignment
from barkrules.language.typing_rules import fit
from barkrules.vocabulary.hooks import NUMBERS
from barkrules.vocabulary.types import BOOL, COSTS, INT, WALKER, Type

_AFFECTS = f"(not {{0}}.hooks[{NUMBERS['event.affects']}] or {{1}})"
_PERIODS = ("turn", "round", "game")


def all_of(*tests: Term | None) -> Term | None:
    parts = [
        part for test in tests if test for part in (test.parts if test.op == "and" else (test,))
    ]
    return Term("and", BOOL, tuple(parts)) if len(parts) > 1 else parts[0] if parts else None


class Rules:
    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue = catalogue
        self.statements = Statements(self._effect)
        # `extend every` puts one layer on many cards; it is checked and compiled once.
        self._checked: dict[str, list[RuleSpec]] = {}

    def check(self, card: CardSpec, this: Term | None = None) -> None:
        for layer in card.layers:
            if layer.key not in self._checked:
                self._checked[layer.key] = self._layer(card, layer, this)
            card.rules += self._checked[layer.key]
            named = {group.id.text: 0 for group in groups(layer.body, "offer") if group.id}
            card.offers += (self.catalogue.cards[f"{layer.key}/{slug}"] for slug in named)
        if card.kind == "action":
            card.offer = self._offer(card)

    def _scope(self, card: CardSpec, layer: Layer, key: str, this: Term | None) -> Scope:
        context = Context(self.catalogue, layer.pack, key, card.name)
        kind = card.offered_by or card.kind
        if kind == "effect":
            scope = Scope.of_rule(context, None)
            context.this = this
            return scope
        owner = self.catalogue.cards.get(card.id.rpartition("/")[0]) if card.offered_by else card
        if owner and not layer.key.endswith(":every+"):
            context.this = const(owner, Type(kind))
        return Scope.of_rule(context, Type(kind))

    def _layer(self, card: CardSpec, layer: Layer, this: Term | None) -> list[RuleSpec]:
        rules: list[RuleSpec] = []
        written = 0
        for member in layer.body:
            if isinstance(member, (syntax.Field, syntax.Group, syntax.Do)):
                self._check_place(card, layer, member)
                continue
            written += 1
            scope = self._scope(card, layer, f"{layer.key}#{written}", this)
            if card.offered_by:
                scope.fail("B403", member.span, "rules go on the card itself, beside its offer")
            elif rule := self._rule(scope, card, member):
                rule.position = written
                rules.append(rule)
        return rules

    def _check_place(self, card: CardSpec, layer: Layer, member: syntax.Member) -> None:
        catalogue, owner = self.catalogue, "an offer" if card.offered_by else a(card.kind)
        if isinstance(member, syntax.Do) and card.kind != "action":
            catalogue.findings.add("B403", member.span, "`do` belongs in an `offer` or an `action`")
        elif isinstance(member, syntax.Field) and card.kind == "effect":
            catalogue.findings.add("B403", member.name.span, "`lasting` holds rules, not fields")
        elif isinstance(member, syntax.Group):
            known = {"dog": ("offer", "pet"), "action": ("costs",)}.get(card.kind, ("offer",))
            if member.keyword.text not in known:
                message = f"{owner} has no `{member.keyword.text}` block"
                catalogue.unknown("B208", member.keyword, layer.pack, message, (*known, "do"))

    def _rule(
        self,
        scope: Scope,
        card: CardSpec,
        node: syntax.Modify | syntax.Permit | syntax.Trigger | syntax.Score,
    ) -> RuleSpec | None:
        key, pack = scope.context.key, scope.context.pack
        if isinstance(node, syntax.Score):
            test = condition(scope, node.condition)
            value = typed(scope.inner(test), node.value, INT)
            return RuleSpec(
                None, Routine("score", key, key, node.span, (), test, value), node, pack, 0
            )
        form = {syntax.Modify: "value", syntax.Permit: "permission"}.get(type(node), "moment")
        hook = calls.find_hook(scope, node.hook, form)
        if hook is None:
            return None
        anyone = isinstance(node, syntax.Trigger) and node.anyone
        about = hook.binds[hook.about].name if hook.about else None
        own = not anyone and card.kind not in ("rule", "effect") and about in (card.kind, "card")
        routine = Routine("block" if form == "moment" else "fold", key, key, node.span)
        routine.shared = not own and (anyone or not hook.personal)
        routine.parameters = tuple(scope.bind(name, type_) for name, type_ in hook.binds.items())
        if anyone and hook.personal:
            scope.locals["other"] = Local("other", WALKER, "other")
        elif anyone:
            scope.fail("B303", node.hook.span, f"`{node.hook.text}` is heard without `anyone`")
        if hook.id == "event.reveal" and card.kind == "event":
            scope.context.no_walker = (
                "`event.reveal` happens once; use `event.apply` for each walker"
            )
        elif own and not hook.personal:
            scope.context.no_walker = f"`{node.hook.text}` concerns no walker"
        routine.condition = condition(scope, node.condition)
        rule = RuleSpec(hook, routine, node, pack, 0, own=own)
        inner = scope.inner(routine.condition)
        if isinstance(node, syntax.Trigger):
            routine.body = self.statements.block(inner, node.body)
        elif isinstance(node, syntax.Permit):
            routine.value, rule.stage = const(node.allow, BOOL), int(not node.allow)
        else:
            routine.value, rule.stage = _modified(inner, hook, node), int(node.operator != "=")
        concerns_walker = not routine.shared or routine.uses("w")
        if card.kind == "event" and concerns_walker and not own and hook.id != "event.affects":
            routine.condition = all_of(self._affected(), routine.condition)
        return rule

    def _affected(self) -> Term:
        walker = use(Local("walker", WALKER, "w"))
        affects = Term("read", BOOL, (walker,), self.catalogue.hooks["event.affects"])
        return code(_AFFECTS, BOOL, walker, affects)

    def _effect(self, scope: Scope, node: syntax.Lasting) -> CardSpec:
        """The rules of a `lasting` statement, as a card of their own."""
        catalogue, context = self.catalogue, scope.context
        id_ = f"{context.key}/lasting{context.number('lasting')}"
        effect = CardSpec(
            id_, context.pack, "effect", id_.split(":", 2)[-1], context.name, node.span
        )
        effect.layers.append(Layer(context.pack, id_, node.body))
        catalogue.cards[id_] = effect
        declare_offers(catalogue, effect.layers[0], "effect")
        self.check(effect, context.this)
        for action in effect.offers:
            check_fields(catalogue, action)
            self.check(action)
        return effect

    def _offer(self, action: CardSpec) -> OfferSpec:
        """Each part of an offer comes from the last layer that gives it."""
        parts: dict[str, tuple[Layer, syntax.Field | syntax.Group | syntax.Do]] = {}
        for layer in action.layers:
            for member in layer.body:
                if isinstance(member, (syntax.Field, syntax.Group, syntax.Do)):
                    word = _part_name(member)
                    if word.text != "text" and word.text in parts and parts[word.text][0] is layer:
                        self.catalogue.findings.add(
                            "B201", word.span, f"`{word.text}` is given twice"
                        )
                    parts[word.text] = layer, member
        costs = dict.fromkeys(COSTS, 0) | {"actions": int(not action.offered_by)}
        offer = OfferSpec(("action",), costs, None, None, None, None)
        if action.pack == CORE:
            return offer
        needs: list[Term | None] = [self._affected()] if action.offered_by == "event" else []
        payments: Steps = ()
        for name in ("costs", "during", "when", "do", "once"):
            layer, member = parts.get(name) or (action.layers[0], None)
            scope = self._scope(action, layer, action.id, None)
            printed = printed_scope(self.catalogue, layer.pack)
            node = member.value if isinstance(member, syntax.Field) else None
            if isinstance(member, syntax.Group) and name == "costs":
                payments = self._costs(scope, member, costs, needs)
            elif name == "during":
                offer.during = field_value(printed, node, Type("phase", "list"), offer.during)
            elif name == "when":
                needs.append(condition(scope, node))
            elif name == "once":
                offer.once = _period(printed, node, is_free=not (payments or any(costs.values())))
            elif isinstance(member, syntax.Do):
                body = self.statements.block(scope.inner(all_of(*needs)), member.body)
                offer.do = Routine("block", action.id, action.id, member.span, body=payments + body)
                if opening := _opening(body):
                    offer.opening = Routine("formula", "", action.id, member.span, value=opening)
        if test := all_of(*needs):
            when = parts.get("when")
            span = _part_name(when[1]).span if when else action.span
            offer.when = Routine("formula", "", action.id, span, value=test)
        if offer.do is None and not self.catalogue.findings.failed:
            self.catalogue.findings.add(
                "B209", action.span, f"`{action.slug}` needs a `do {{ ... }}`"
            )
        return offer

    def _costs(
        self, scope: Scope, group: syntax.Group, costs: dict[str, int], needs: list[Term | None]
    ) -> Steps:
        """The engine takes its own supplies. A pack's own number per walker is paid in `do`."""
        catalogue, pack = self.catalogue, scope.context.pack
        variables = {
            word: entry.thing
            for word in catalogue.words(pack, "field:walker")
            for entry in catalogue.visible(word, pack, "field:walker")
            if entry.thing.type == INT
        }
        payments: Steps = ()
        for name, node in sorted(
            fields_of(scope, group.body, (*COSTS, *variables), "`costs`").items()
        ):
            amount = field_value(printed_scope(catalogue, pack), node, INT, 0)
            if amount < 0:
                scope.fail("B308", node.span, "a cost cannot be below zero")
            if name in COSTS:
                costs[name] = amount
                continue
            held, price = (
                variable_term(variables[name], scope.walker(node.span)),
                const(amount, INT),
            )
            needs.append(code("({0} >= {1})", BOOL, held, price))
            payments += (Run(node.span, assignment(held, code("({0} - {1})", INT, held, price))),)
        return payments


def _part_name(member: syntax.Field | syntax.Group | syntax.Do) -> syntax.Word:
    if isinstance(member, syntax.Do):
        return syntax.Word("do", member.span)
    return member.name if isinstance(member, syntax.Field) else member.keyword


def _period(scope: Scope, node: syntax.Expr | None, is_free: bool) -> str | None:
    if node is None:
        return "turn" if is_free else None
    if isinstance(node, syntax.Literal) and isinstance(node.value, bool):
        return "game" if node.value else None
    return one_of(scope, node, _PERIODS, "`once` is `turn`, `round`, `game` or `false`")


def _opening(body: Steps) -> Term | None:
    """The candidates of the choice that a block begins with."""
    first = body[0] if body else None
    if isinstance(first, If) and first.term.op == "const" and first.term.data:
        return _opening(first.then)
    if not isinstance(first, Choose):
        return None
    items = first.term
    if items.op == "each":
        source, test, _ = items.parts
        return calls.gather("any", BOOL, items.data[1], source, test, const(True, BOOL))
    return items


def _modified(scope: Scope, hook: HookSpec, node: syntax.Modify) -> Term:
    if node.operator == "=":
        return typed(scope, node.value, hook.type)
    if hook.type not in (INT, UNKNOWN) and hook.type.shape != "list":
        message = f"`{node.hook.text}` is {a(hook.type)}, so it can only be set, with `=`"
        return scope.fail("B301", node.hook.span, message)
    change = syntax.Operation(node.operator[0], (node.hook, node.value), node.span)
    changed = arithmetic(scope, use(Local("value", hook.type, "value")), change, hook.type)
    return fit(scope, changed, hook.type, node.value.span)
