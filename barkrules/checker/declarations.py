"""Checking a pack's own nouns: kinds, enums, variables, piles, decks, settings and hooks."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import Any

from barkrules.checker.bodies.expressions import constant
from barkrules.checker.built_in import add_enum, new_kind
from barkrules.checker.catalogue import Catalogue, a
from barkrules.checker.program import (
    BAD,
    UNKNOWN,
    EnumSpec,
    HookSpec,
    KindSpec,
    TraitSpec,
    VariableSpec,
)
from barkrules.checker.scope import Context, Scope
from barkrules.diagnostics import nearest
from barkrules.packs.digest import default_name
from barkrules.syntax import tree
from barkrules.vocabulary import limits
from barkrules.vocabulary.hook_record import Form
from barkrules.vocabulary.reserved import is_reserved
from barkrules.vocabulary.types import (
    BOOL,
    CARD_TRAITS,
    INT,
    KINDS,
    REQUIRED,
    TEXT,
    TYPES,
    Type,
)
from barkrules.vocabulary.words import FIELDS, NAMES

MOST_FIELDS = 100
_BLANKS = {INT: 0, BOOL: False, TEXT: ""}
_OWNERS = ("walker", "walk", "pet", "space")
FLAGS = {
    "var": ("live", "secret", "quiet", "competing"),
    "pile": ("live", "secret", "front"),
    "deck": ("secret",),
    "setting": (),
}
PERIODS = ("turn", "round")
_FORMS: dict[str, Form] = {"value": "value", "permission": "permission", "moment": "moment"}
HOOK_FIELDS = {
    "value": ("text", "about", "per", "default", "min", "max"),
    "permission": ("text", "about", "per", "default"),
    "moment": ("text", "about", "per"),
}


def printed_scope(catalogue: Catalogue, pack: str) -> Scope:
    return Scope(Context(catalogue, pack))


def fields_of(
    scope: Scope, body: tree.Body, known: Iterable[str], owner: str
) -> dict[str, tree.Expr]:
    """The fields of a body that may hold nothing else."""
    catalogue = scope.context.catalogue
    fields: dict[str, tree.Expr] = {}
    for member in body:
        if not isinstance(member, tree.Field):
            span = member.keyword.span if isinstance(member, tree.Group) else member.span
            scope.fail("B403", span, f"{owner} holds only fields")
        elif member.name.text not in known:
            message = f"{owner} has no field `{member.name.text}`"
            catalogue.unknown("B208", member.name, scope.context.pack, message, known)
        elif member.operator != ":":
            scope.fail("B403", member.name.span, f"this is set with `:`, not `{member.operator}`")
        elif member.name.text in fields:
            scope.fail("B201", member.name.span, f"`{member.name.text}` is given twice")
        else:
            fields[member.name.text] = member.value
    return fields


def field_value(scope: Scope, node: tree.Expr | None, type_: Type, default: Any) -> Any:
    value = constant(scope, node, type_) if node else BAD
    return default if value is BAD else value


def declare_type(catalogue: Catalogue, pack: str, node: tree.Kind | tree.Enum) -> None:
    id_ = f"{pack}:{node.id.text}"
    if node.id.text in TYPES:
        catalogue.findings.add("B201", node.id.span, f"`{node.id.text}` is a built-in type")
    elif isinstance(node, tree.Enum):
        enum = EnumSpec(id_, tuple(dict.fromkeys(member.text for member in node.members)))
        if len(enum.members) < max(1, len(node.members)):
            catalogue.findings.add(
                "B201", node.id.span, "an enum lists one word or more, each once"
            )
        if catalogue.declare("type", node.id, pack, enum):
            add_enum(catalogue, pack, enum)
    elif not node.extends:
        kind = new_kind(id_, node.name or default_name(node.id.text))
        if node.id.text in KINDS and is_reserved("type", node.id.text):
            advice = f"add fields to it with `extend kind {node.id.text}`"
            catalogue.findings.add("B201", node.id.span, f"this kind is built in; {advice}")
        elif catalogue.declare("type", node.id, pack, kind):
            catalogue.kinds[id_] = kind


def _declare_field(
    catalogue: Catalogue, pack: str, owner: str, word: tree.Word, thing: object
) -> bool:
    owners = (owner, "card") if catalogue.is_card(owner) else (owner,)
    if any(
        word.text in FIELDS.get(each, ()) and is_reserved(f"field:{each}", word.text)
        for each in owners
    ) or (len(owners) > 1 and word.text in CARD_TRAITS):
        catalogue.findings.add("B201", word.span, f"{a(owner)} already has a `{word.text}`")
        return False
    return catalogue.declare(f"field:{owner}", word, pack, thing)


def _default(scope: Scope, node: tree.Expr | None, type_: Type) -> Any:
    if node:
        return field_value(scope, node, type_, None)
    if type_.shape == "one":
        return _BLANKS.get(type_, REQUIRED)
    return None if type_.shape == "optional" else ()


def _own_kind(catalogue: Catalogue, pack: str, node: tree.Kind) -> KindSpec | None:
    """The kind that a declaration brought about, unless its name was taken."""
    entries = catalogue.visible(node.id.text, pack, "type")
    return next((entry.thing for entry in entries if entry.span == node.id.span), None)


def declare_traits(catalogue: Catalogue, pack: str, node: tree.Kind) -> None:
    """A field with no default must be given on each card, unless it may be `none` or empty."""
    kind = catalogue.kind_named(node.id, pack) if node.extends else _own_kind(catalogue, pack, node)
    if kind is None:
        catalogue.lost[pack].update(trait.name.text for trait in node.traits)
        return
    scope = printed_scope(catalogue, pack)
    for trait in node.traits:
        if len(kind.traits) >= MOST_FIELDS:
            scope.fail("B504", node.id.span, f"a kind has at most {MOST_FIELDS} fields")
            catalogue.lost[pack].add(trait.name.text)
            continue
        type_ = catalogue.type_of(trait.type, pack)
        if type_.name in ("walker", "walk", "step", "pet"):
            scope.fail("B306", trait.type.name.span, f"{a(type_)} cannot be printed on a card")
            type_ = UNKNOWN
        default = _default(scope, trait.default, type_)
        if not trait.default and type_.shape == "one" and not node.extends and type_ != BOOL:
            default = REQUIRED
        if default is REQUIRED and node.extends:
            scope.fail("B307", trait.name.span, "a field added to a kind needs a default")
            default = None
        key = f"{pack}:{trait.name.text}" if node.extends else trait.name.text
        spec = TraitSpec(key, type_, None if type_ == UNKNOWN else default, label=trait.label)
        if _declare_field(catalogue, pack, kind.id, trait.name, spec):
            kind.traits[key] = spec


def declare_variable(catalogue: Catalogue, pack: str, node: tree.Variable) -> VariableSpec:
    scope = printed_scope(catalogue, pack)
    type_ = catalogue.type_of(node.type, pack)
    holds_cards = catalogue.is_card(type_.name) or type_ == UNKNOWN
    if node.form in ("pile", "deck") and type_ != UNKNOWN:
        type_ = Type(type_.name, "pile" if node.form == "pile" else "deck")
        if not holds_cards or (node.form == "deck" and type_.name == "card"):
            type_ = scope.fail(
                "B301", node.type.name.span, f"a {node.form} holds a kind of card"
            ).type
        if node.default:
            scope.fail("B403", node.default.span, f"a {node.form} is filled by verbs, not by `=`")
    elif type_.name == "step":
        type_ = scope.fail("B301", node.type.name.span, "a step cannot be stored").type
    per = _owner(scope, node)
    id_ = f"{pack}:{per.rpartition(':')[2]}.{node.id.text}" if per else f"{pack}:{node.id.text}"
    variable = VariableSpec(
        id_, node.name or default_name(node.id.text), node.form, type_, node.id.span, per
    )
    for flag in node.flags:
        if flag.text not in FLAGS[node.form]:
            message = f"a {node.form} cannot be `{flag.text}`"
            catalogue.unknown("B208", flag, pack, message, (*FLAGS[node.form], "per"))
            # After a misspelt `per`, the next word is no flag and the owner is not known.
            catalogue.lost[pack].add(node.id.text)
            break
        if flag.text == "live" and not (holds_cards and per in (None, "walker", UNKNOWN.name)):
            scope.fail(
                "B301", flag.span, "only cards kept per walker or for the game can be `live`"
            )
        else:
            setattr(variable, flag.text, True)
    if node.form == "var" and variable.live and variable.secret:
        scope.fail("B403", node.id.span, "only a `pile` can be both `live` and `secret`")
    is_score = type_ == INT and per != "card" and catalogue.is_card(per or "")
    if variable.competing and (variable.secret or not is_score):
        message = "only an open `int` that is kept per kind of card can be `competing`"
        scope.fail("B301", node.id.span, message)
    known = ("text", "min", "max") if node.form == "setting" else ("text",)
    fields = fields_of(scope, node.body, known, f"a {node.form}")
    variable.text = field_value(scope, fields.get("text"), TEXT, "")
    is_pile = node.form in ("pile", "deck")
    variable.default = () if is_pile else _default(scope, node.default, type_)
    if variable.default is REQUIRED and type_ != UNKNOWN:
        message = f"give this a first value with `=`, or let it be `none` with `{type_}?`"
        scope.fail("B307", node.id.span, message)
    if node.form == "setting":
        _check_setting(scope, node, variable, fields)
    elif node.form == "deck":
        _check_deck(scope, node, variable)
    if node.id.text in NAMES and is_reserved("variable", node.id.text) and not per:
        scope.fail("B201", node.id.span, f"`{node.id.text}` is already declared by the engine")
    elif (
        _declare_field(catalogue, pack, per, node.id, variable)
        if per
        else catalogue.declare("variable", node.id, pack, variable)
    ):
        catalogue.variables[variable.id] = variable
    return variable


def period_of(scope: Scope, node: tree.Variable) -> tree.Word | None:
    """The `per turn` or `per round` of a variable."""
    context = scope.context
    for word in (node.per, node.per_too):
        is_type = word and context.catalogue.visible(word.text, context.pack, "type")
        if word and word.text in PERIODS and not is_type:
            return word
    return None


def _owner(scope: Scope, node: tree.Variable) -> str | None:
    catalogue, period = scope.context.catalogue, period_of(scope, node)
    owners = [word for word in (node.per, node.per_too) if word and word is not period]
    if len(owners) > 1:
        scope.fail("B403", owners[1].span, "of two `per`, one must be `per turn` or `per round`")
    node = replace(node, per=owners[0] if owners else None)
    if node.per is None or node.per.text == "game":
        return None
    meant = nearest(node.per.text, ("game", *PERIODS, *_OWNERS))
    is_type = catalogue.visible(node.per.text, scope.context.pack, "type")
    if meant in ("game", *PERIODS) and not is_type:
        scope.fail("B203", node.per.span, f"there is no type or kind `{node.per.text}`", meant)
        return None
    owner = catalogue.type_named(node.per, scope.context.pack)
    if node.form in ("deck", "setting"):
        scope.fail("B403", node.per.span, f"a {node.form} belongs to the whole game")
    elif owner == UNKNOWN:
        catalogue.lost[scope.context.pack].add(node.id.text)
    elif not (owner.name in _OWNERS or catalogue.is_card(owner.name)):
        message = "state is kept per walker, walk, pet, space, or card of some kind"
        scope.fail("B301", node.per.span, message)
    return owner.name


def _check_setting(
    scope: Scope, node: tree.Variable, variable: VariableSpec, fields: dict[str, tree.Expr]
) -> None:
    enum = scope.context.catalogue.enums.get(variable.type.name)
    if variable.type == INT:
        low = field_value(scope, fields.get("min"), INT, -limits.NUMBER)
        variable.valid = range(low, field_value(scope, fields.get("max"), INT, limits.NUMBER) + 1)
        if isinstance(variable.default, int) and variable.default not in variable.valid:
            scope.fail("B308", node.id.span, "this setting's default is not from `min` to `max`")
    elif variable.type == BOOL or (enum and variable.type.shape == "one"):
        variable.valid = enum.members if enum else (False, True)
    elif variable.type != UNKNOWN:
        scope.fail("B301", node.type.name.span, "a setting is an `int`, a `bool` or an enum")


def _check_deck(scope: Scope, node: tree.Variable, deck: VariableSpec) -> None:
    if deck.type == UNKNOWN:
        return
    kind = scope.context.catalogue.kinds[deck.type.name]
    if kind.deck:
        message = f"these cards already have the deck `{kind.deck}`; a kind has one deck"
        scope.fail("B601", node.id.span, f"{message}, so `{scope.context.pack}` cannot add another")
    kind.deck = kind.deck or deck.id


def parameters_of(
    catalogue: Catalogue, pack: str, parameters: tuple[tree.Parameter, ...]
) -> dict[str, Type]:
    types: dict[str, Type] = {}
    for parameter in parameters:
        name = parameter.name
        if name.text in types or name.text == "this":
            catalogue.findings.add("B201", name.span, f"the name `{name.text}` is taken here")
        types[name.text] = catalogue.type_of(parameter.type, pack)
    return types


def declare_hook(
    catalogue: Catalogue, pack: str, node: tree.Hook
) -> tuple[HookSpec, tree.Expr | None]:
    """The hook, and its default, which is a formula and so is checked with the rules."""
    scope = printed_scope(catalogue, pack)
    fields = fields_of(scope, node.body, HOOK_FIELDS[node.form], f"a {node.form}")
    type_ = (
        catalogue.type_of(node.type, pack) if node.type else INT if node.form == "value" else BOOL
    )
    if node.type and node.form != "value":
        type_ = scope.fail("B403", node.type.name.span, "only a value has a type").type
    binds = parameters_of(catalogue, pack, node.parameters)
    hook = HookSpec(f"{pack}:{node.id.text}", _FORMS[node.form], type_, binds, span=node.id.span)
    hook.text = field_value(scope, fields.get("text"), TEXT, "")
    if type_ == INT:
        low = field_value(scope, fields.get("min"), INT, -limits.NUMBER)
        hook.bounds = low, field_value(scope, fields.get("max"), INT, limits.NUMBER)
        if low > hook.bounds[1]:
            scope.fail("B308", node.id.span, "this value's `min` is above its `max`")
    elif type_ != UNKNOWN and (bound := fields.get("min") or fields.get("max")):
        scope.fail("B403", bound.span, "only a number has a `min` or `max`")
    cards = [
        name
        for name, bound in binds.items()
        if catalogue.is_card(bound.name) and bound.shape == "one"
    ]
    if UNKNOWN not in binds.values():
        rule = "`about` names a parameter that is a card"
        hook.about = one_of(scope, fields.get("about"), cards, rule)
    per = one_of(scope, fields.get("per"), ("walker", "game"), "`per` is `walker` or `game`")
    hook.personal = per != "game"
    if node.id.text in NAMES and is_reserved("variable", node.id.text):
        scope.fail("B201", node.id.span, f"`{node.id.text}` is already declared by the engine")
    elif catalogue.declare("hook", node.id, pack, hook):
        catalogue.hooks[hook.id] = hook
    return hook, fields.get("default")


def blank_of(scope: Scope, hook: HookSpec) -> Any:
    """What a hook without a `default` starts as: a permission is open."""
    assert hook.span is not None
    value = hook.form == "permission" or _default(scope, None, hook.type)
    if value is REQUIRED and hook.type != UNKNOWN:
        scope.fail("B307", hook.span, "give this value a `default`")
    return value


def one_of(scope: Scope, node: tree.Expr | None, words: Collection[str], rule: str) -> str | None:
    if node is None:
        return None
    if isinstance(node, tree.Word) and node.text in words:
        return node.text
    word = node if isinstance(node, tree.Word) else tree.Word("", node.span)
    scope.fail("B205", word.span, rule, nearest(word.text, words))
    return None
