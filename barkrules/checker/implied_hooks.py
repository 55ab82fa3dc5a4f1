"""The hooks that every kind has, once a rule is on one: `KIND.field` and `KIND.works`.

Each is made like a pack's own value or permission, so it is explained, bounded and kept secret
like one, and a game without such a rule never meets it.
"""

from __future__ import annotations

from collections.abc import Callable

from barkrules.checker.bodies.copies import one_copy
from barkrules.checker.bodies.keeping import RUNNING
from barkrules.checker.catalogue import CORE, Catalogue
from barkrules.checker.program import (
    NO_WALKER,
    TRUE,
    CardSpec,
    HookSpec,
    KindSpec,
    Local,
    Routine,
    RuleSpec,
    Term,
    TraitSpec,
    all_of,
    applied,
    const,
    use,
)
from barkrules.checker.scope import Scope
from barkrules.diagnostics import Span
from barkrules.syntax import tree
from barkrules.vocabulary import limits, primitives
from barkrules.vocabulary.hook_record import Form
from barkrules.vocabulary.leads import FOR_FIELDS
from barkrules.vocabulary.types import BOOL, INT, KINDS, PET_TRAITS, TEXT, WALKER, Type
from barkrules.vocabulary.words import FIELDS, FUNCTIONS, NAMES

WORKS = "works"
PET_SIZE = f"{CORE}:pet.size"
_PET, _SIZE = Type("pet"), Type("size")
_WALKER = Local("walker", WALKER, "w")


def is_engines(kind: str, key: str) -> bool:
    """Whether the engine reads a printed field itself, and so would not follow a rule on it."""
    return kind in KINDS and key in KINDS[kind].traits and (kind, key) != ("dog", "foster")


def _id_of(kind: str, key: str) -> str:
    if ":" in key:
        pack, _, name = key.partition(":")
        return f"{pack}:{kind.replace(':', '.')}.{name}"
    return f"{kind}.{key}" if ":" in kind else f"{CORE}:{kind}.{key}"


def switch_of(kind: str) -> str:
    """The id of `KIND.works`."""
    return _id_of(kind, WORKS)


def _made(catalogue: Catalogue, id_: str, span: Span, subject: Local, start: Term) -> HookSpec:
    if id_ not in catalogue.hooks:
        is_permission = start is TRUE
        form: Form = "permission" if is_permission else "value"
        hook = HookSpec(id_, form, start.type, {subject.name: subject.type}, span=span)
        hook.subject = subject.type.name
        hook.about = None if subject.type == _PET or is_permission else subject.name
        hook.bounds = (-limits.NUMBER, limits.NUMBER) if start.type == INT else None
        hook.start = Routine("start", id_, None, span, (subject,), value=start)
        catalogue.hooks[id_] = hook
        if id_ == PET_SIZE:
            catalogue.hooks["dog.picky"].reads += (id_,)
    return catalogue.hooks[id_]


def _field_hook(catalogue: Catalogue, kind: str, key: str, span: Span) -> HookSpec:
    subject = Local(kind.rpartition(":")[2], Type(kind), "v1")
    if subject.type == _PET:
        start = applied(FIELDS["pet"]["size"].primitive("pet.size"), _SIZE, use(subject))
    else:
        type_ = catalogue.kinds[kind].traits[key].type
        start = applied(primitives.TRAIT, type_, use(subject), const(key, TEXT))
    return _made(catalogue, _id_of(kind, key), span, subject, start)


def implied_hook(
    scope: Scope,
    word: tree.Word,
    form: str,
    declared: Callable[[Scope, tree.Word, str], HookSpec | None],
) -> HookSpec | None:
    """The hook of a rule: a `declared` one, or else one that a kind implies."""
    catalogue, pack = scope.context.catalogue, scope.context.pack
    root, _, name = word.text.rpartition(".")
    if form == "moment" or not root or catalogue.visible(word.text, pack, "hook"):
        return declared(scope, word, form)
    if form == "value" and word.text == "pet.size":
        return _field_hook(catalogue, "pet", name, word.span)
    kinds = [each.thing for each in catalogue.visible(root, pack, "type")]
    kind = kinds[0].id if len(kinds) == 1 and isinstance(kinds[0], KindSpec) else ""
    fields = [each.thing for each in catalogue.visible(name, pack, f"field:{kind}") if kind]
    is_field = form == "value" and len(fields) == 1 and isinstance(fields[0], TraitSpec)
    is_switch = form == "permission" and name == WORKS and bool(kind)
    is_fixed = is_engines(kind, fields[0].key) if is_field else root == "pet" and name in PET_TRAITS
    if is_fixed or (is_switch and kind == "action"):
        message = f"the game itself does not ask cards about `{word.text}`"
        advice = FOR_FIELDS.get(name, "`extend` the card to change it for the whole game")
        scope.fail("B204", word.span, f"{message}; {advice}")
        return None
    if is_field:
        return _field_hook(catalogue, kind, fields[0].key, word.span)
    if is_switch:
        subject = Local(kind.rpartition(":")[2], Type(kind), "v1")
        return _made(catalogue, switch_of(kind), word.span, subject, TRUE)
    return declared(scope, word, form)


def as_modified(scope: Scope, printed: Term, key: str) -> Term:
    """A field as the rules leave it. Its first part is the card or pet."""
    context, owner = scope.context, printed.parts[0]
    kind = "deck" if owner.type.shape == "deck" else owner.type.name
    is_dogs_size = (kind, key) == ("dog", "size")
    kind = "pet" if is_dogs_size else kind
    id_ = _id_of(kind, key)
    if id_ not in context.catalogue.modified or (context.changes and context.changes.id == id_):
        return printed
    owner = card = one_copy(scope, owner)
    if is_dogs_size:
        pets = applied(FIELDS["dog"]["pets"].primitive("dog.pets"), Type("pet", "list"), card)
        owner = applied(FUNCTIONS["first"][0].primitive("first"), _PET, pets)
    elif kind == "pet":
        card = applied(FIELDS["pet"]["dog"].primitive("pet.dog"), Type("dog"), owner)
    hook = _field_hook(context.catalogue, kind, key, context.catalogue.modified[id_])
    judge = applied(primitives.HOLDER_OR, WALKER, card, scope.any_walker())
    return Term("read", printed.type, (judge, owner), hook)


def add_switches(catalogue: Catalogue) -> None:
    """Make the rules and offers of each card that may be switched off ask whether it works."""
    rules = [rule for card in catalogue.cards.values() for rule in card.rules]
    named: dict[HookSpec, set[CardSpec | None]] = {}
    for rule in filter(_is_switch, rules):
        assert rule.hook is not None
        named.setdefault(rule.hook, set()).add(_only_card(rule.routine))
    done: set[object] = set()
    for hook, cards in named.items():
        for card in catalogue.cards.values():
            if card.kind == hook.subject and (None in cards or card in cards):
                _switch(card, hook, done)


def _is_switch(rule: RuleSpec) -> bool:
    return rule.hook is not None and bool(rule.hook.subject) and rule.hook.form == "permission"


def _only_card(routine: Routine) -> CardSpec | None:
    """The one standing rule that a condition names."""
    test = routine.condition
    for part in () if test is None else test.parts if test.op == "and" else (test,):
        if part.applies("equal") and part.parts[0].data is routine.parameters[0]:
            card = part.parts[1].data
            return card if isinstance(card, CardSpec) and card.kind == "rule" else None
    return None


def _switch(card: CardSpec, hook: HookSpec, done: set[object]) -> None:
    """`extend every` shares rules and offers between cards, and `done` has those that ask."""

    def works(walker: Term) -> Term:
        return Term("read", BOOL, (walker, RUNNING), hook)

    for rule in card.rules:
        if rule not in done and not _is_switch(rule):
            routine = rule.routine
            is_personal = rule.hook is None or (rule.hook.personal and not routine.shared)
            if is_personal or routine.uses("w"):
                test = works(use(_WALKER))
            elif card.kind in ("rule", "event"):
                # What is done once for the table is not done if any walker's rules forbid it.
                each = Local("each", WALKER, "v0")
                walkers = applied(NAMES["walkers"].primitive("walkers"), Type("walker", "list"))
                test = Term("each", BOOL, (walkers, TRUE, works(use(each))), ("all", each))
            else:
                test = works(applied(primitives.HOLDER_OR, WALKER, RUNNING, NO_WALKER))
            routine.condition = all_of(routine.condition, test)
    for action in card.offers:
        if action not in done and (offer := action.offer):
            host = applied(primitives.HOST_OR, WALKER, RUNNING, use(_WALKER))
            offer.when = offer.when or Routine("formula", "", action.id, action.span)
            test = works(host if offer.is_open_to_all else use(_WALKER))
            offer.when.value = all_of(offer.when.value, test)
    done.update(card.rules, card.offers)
