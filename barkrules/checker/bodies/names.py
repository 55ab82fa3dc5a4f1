"""What a bare name or a dotted one stands for in an expression."""

from __future__ import annotations

from collections.abc import Iterator

from barkrules.checker.bodies.copies import one_copy, printed
from barkrules.checker.bodies.keeping import kept, outer_local
from barkrules.checker.catalogue import CORE, Catalogue, Entry
from barkrules.checker.implied_hooks import as_modified
from barkrules.checker.program import (
    BAD,
    UNKNOWN,
    HookSpec,
    Local,
    Term,
    TraitSpec,
    VariableSpec,
    applied,
    const,
    seated,
    use,
)
from barkrules.checker.scope import Scope
from barkrules.syntax import tree
from barkrules.vocabulary import primitives
from barkrules.vocabulary.hooks import HOOKS
from barkrules.vocabulary.reserved import is_reserved
from barkrules.vocabulary.types import BOOL, INT, KINDS, TEXT, WALKER, Type
from barkrules.vocabulary.words import FIELDS, FUNCTIONS, NAMES, PILES, Field

FIRST_SEAT = seated(0)
"""Every walker's index holds the rules of the whole table, so any will do for those."""
_YIELDING = frozenset(
    name
    for name in (*HOOKS, *NAMES)
    if "." in name and not (is_reserved("hook", name) or is_reserved("variable", name))
)


def dotted(node: tree.Expr) -> tree.Word | None:
    """A chain of plain names, as one word."""
    if isinstance(node, tree.Attribute) and (owner := dotted(node.owner)):
        span = owner.span._replace(end_column=max(node.name.span.end_column, owner.span.end_column))
        return tree.Word(f"{owner.text}.{node.name.text}", span)
    return node if isinstance(node, tree.Word) else None


def nodes_in(root: object) -> Iterator[object]:
    """Every node of a piece of syntax."""
    waiting = [root]
    while waiting:
        node = waiting.pop()
        if type(node) is tuple:
            waiting += node
        elif parts := getattr(node, "__dataclass_fields__", None):
            yield node
            waiting += [getattr(node, part) for part in parts]


def affected(catalogue: Catalogue) -> Term:
    """Whether the event's rules hold for the rule's walker."""
    walker = use(Local("walker", WALKER, "w"))
    return Term("read", BOOL, (walker,), catalogue.hooks["event.affects"])


def variable_term(variable: VariableSpec, *owner: Term) -> Term:
    if variable.form == "deck":
        return const(variable, variable.type)
    return Term("pile" if variable.form == "pile" else "variable", variable.type, owner, variable)


def hook_walker(scope: Scope, hook: HookSpec, word: tree.Word) -> Term:
    return scope.walker(word.span) if hook.personal else FIRST_SEAT


def _built_in(
    scope: Scope, name: str, field: Field, word: tree.Word, owner: Term | None = None
) -> Term:
    type_ = Type.parse(field.type)
    if owner and type_.name == "C":
        type_ = type_._replace(name=owner.type.name)
    if name == "card.holder" and owner and owner.type.name == "action":
        piles = (each.type for each in scope.context.catalogue.variables.values())
        if Type("action", "pile") not in piles:
            advice = "for the card that makes an offer, write `card.holder` in a rule on its action"
            scope.doubt(word.span, f"an action lies in no pile, so it has no holder; {advice}")
    if field.personal:
        owner = scope.walker(word.span)
    primitive = field.primitive(name, scope.context.catalogue.heard)
    return applied(primitive, type_, *([owner] if owner else []))


def lookup(scope: Scope, word: tree.Word, wanted: Type | None) -> Term | None:
    """A local, else a name of the packs or the game."""
    if local := scope.lookup(word.text):
        return scope.walker(word.span) if local.slot == "w" else use(local)
    if word.text == "this":
        return scope.context.this or kept(scope, word)
    effect, outer = scope.context.effect, outer_local(scope, word.text)
    if effect and outer and effect.locals_win:
        return kept(scope, word)
    term = _declared(scope, word, wanted)
    if term and outer:
        message = (
            f"inside this `lasting`, `{word.text}` has its usual meaning, and is not the local"
        )
        scope.doubt(word.span, f"{message} of that name; to keep the local, give it another name")
    return term or kept(scope, word)


def _declared(scope: Scope, word: tree.Word, wanted: Type | None) -> Term | None:
    """An id of the wanted kind, else a name of the game, else any id."""
    catalogue, pack = scope.context.catalogue, scope.context.pack
    entry = None
    if wanted and wanted.shape not in ("pile", "deck"):
        entry = catalogue.find(word, pack, f"value:{wanted.name}")
    if not entry:
        if catalogue.is_lost(word.text, pack):
            return BAD
        if _has_own_reading(scope, word):
            entry = _id_of_kind(scope, word)
            return entry and _constant(catalogue, entry)
        if word.text in NAMES and not catalogue.gives_way("variable", word.text, pack):
            return _built_in(scope, word.text, NAMES[word.text], word)
        if not _is_hidden_pile(scope, word) and (entry := catalogue.find(word, pack, "variable")):
            return variable_term(entry.thing)
        if entry := catalogue.find(word, pack, "hook"):
            return _read(scope, entry.thing, word)
        entry = None if wanted == UNKNOWN else _any_id(scope, word) or _id_of_kind(scope, word)
    return entry and _constant(catalogue, entry)


def _is_hidden_pile(scope: Scope, word: tree.Word) -> bool:
    """Whether a built-in pile gives way to a pack's card or hook of that name."""
    catalogue, pack = scope.context.catalogue, scope.context.pack
    return (
        word.text in PILES
        and catalogue.gives_way("variable", word.text, pack)
        and all(each.pack == CORE for each in catalogue.visible(word.text, pack, "variable"))
    )


def _constant(catalogue: Catalogue, entry: Entry) -> Term:
    thing = catalogue.stand_ins.get(entry.thing, entry.thing)
    return const(thing, Type(entry.table.partition(":")[2]))


def _has_own_reading(scope: Scope, word: tree.Word) -> bool:
    """Whether a built-in `a.b` gives way, as a pack has an `a` with a `b`, or a card `b`."""
    catalogue = scope.context.catalogue
    if word.text not in _YIELDING or catalogue.gives_way("variable", word.text, scope.context.pack):
        return False
    root, last = (tree.Word(part, word.span) for part in word.text.split("."))
    with catalogue.rehearsal():
        owner = lookup(scope, root, None)
        return bool(_id_of_kind(scope, word) or (owner and field_of(scope, owner, last)))


def _any_id(scope: Scope, word: tree.Word) -> Entry | None:
    """An id where none is expected. A slip must not become a space, nor `tips` the rule `tips`."""
    catalogue, pack = scope.context.catalogue, scope.context.pack
    tables = {entry.table for entry in catalogue.visible(word.text, pack, "value:")}
    if tables <= {"value:space"}:
        return None
    if tables == {"value:rule"} and (
        is_reserved("field:walker", word.text)
        or any(each.pack != CORE for each in catalogue.visible(word.text, pack, "field:walker"))
    ):
        return None
    return catalogue.find(word, pack, "value:")


def _id_of_kind(scope: Scope, word: tree.Word) -> Entry | None:
    """`KIND.id`, which tells apart cards of two kinds that share an id."""
    catalogue, pack = scope.context.catalogue, scope.context.pack
    root, _, rest = word.text.partition(".")
    types = catalogue.visible(root, pack, "type") if rest else []
    if len(types) != 1:
        return None
    type_, last = Type(types[0].thing.id), tree.Word(rest, word.span)
    is_field = field_of(scope, const(None, type_), last)
    return None if is_field else catalogue.find(last, pack, f"value:{type_.name}")


def is_walker_field(scope: Scope, word: tree.Word) -> bool:
    context = scope.context
    declared = context.catalogue.visible(word.text, context.pack, "field:walker")
    return bool(declared) or word.text in FIELDS["walker"]


def is_kept_field(scope: Scope, node: tree.Attribute) -> bool:
    """Whether it is a field of a local from outside `lasting`, though a hook has that name."""
    local = outer_local(scope, node.owner.text) if isinstance(node.owner, tree.Word) else None
    if local is None:
        return False
    with scope.context.catalogue.rehearsal():
        return field_of(scope, use(local), node.name) is not None


def unbound(scope: Scope, name: str) -> str:
    """Advice on a name that only some hooks and blocks give to their rules."""
    context, this = scope.context, scope.lookup("this")
    advice = f"`{context.hook}` names none" if context.hook else "only some hooks name one"
    if this and this.type.name == name:
        return f"{advice}, and the card itself is `this`"
    if name in ("dog", "walk", "pet"):
        return f"{advice}, so use `for`, `choose` or `any` with `walker.{name}s`"
    return advice


def _read(scope: Scope, hook: HookSpec, word: tree.Word) -> Term:
    if hook.form == "moment":
        return scope.fail("B303", word.span, f"`{word.text}` is a moment; it has no value")
    if hook.binds:
        root = word.text.partition(".")[0]
        message = f"`{word.text}` needs arguments: `{word.text}({', '.join(hook.required)})`"
        if root == "dog" and word.text.removeprefix("dog.") in KINDS["dog"].traits:
            return scope.fail(
                "B205", word.span, f"there is no `{root}` here; {unbound(scope, root)}"
            )
        return scope.fail("B304", word.span, message)
    return Term("read", hook.type, (hook_walker(scope, hook, word),), hook)


def owners_of(scope: Scope, type_: Type) -> tuple[str, ...]:
    if type_.shape == "deck":
        return ("deck",)
    if type_.is_many:
        return ()
    return (type_.name, "card") if type_.name in scope.context.catalogue.kinds else (type_.name,)


def field_of(scope: Scope, owner: Term, word: tree.Word) -> Term | None:
    catalogue, pack = scope.context.catalogue, scope.context.pack
    owners = owners_of(scope, owner.type)
    for type_name in owners:
        field = FIELDS.get(type_name, {}).get(word.text)
        if field and not any(
            catalogue.gives_way(f"field:{each}", word.text, pack) for each in owners
        ):
            owner = one_copy(scope, owner) if field.effects else owner
            term = _built_in(scope, f"{type_name}.{word.text}", field, word, owner)
            return as_modified(scope, term, word.text)
        if entry := catalogue.find(word, pack, f"field:{type_name}"):
            if isinstance(entry.thing, TraitSpec):
                key = const(entry.thing.key, TEXT)
                term = applied(primitives.TRAIT, entry.thing.type, owner, key)
                return printed(scope, as_modified(scope, term, entry.thing.key))
            return variable_term(entry.thing, one_copy(scope, owner))
    if sealed := scope.lookup(f"{word.text} by all"):
        return _sealed_pick(scope, owner, word.text, sealed) if owner.type == WALKER else None
    return None


def _sealed_pick(scope: Scope, walker: Term, name: str, choosers: Local) -> Term:
    """What one walker chose in a `choose ... by all`."""
    picks = scope.lookup(name)
    assert picks is not None
    place = applied(FUNCTIONS["position"][0].primitive("position"), INT, use(choosers), walker)
    type_ = picks.type._replace(shape="optional")
    pick = applied(FUNCTIONS["at"][0].primitive("at"), type_, use(picks), place)
    if type_.item not in (INT, BOOL):
        return pick
    blank = const(0 if type_.item == INT else False, type_.item)
    return applied(primitives.OR_ELSE, type_.item, pick, blank)
