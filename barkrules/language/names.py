"""What a bare name or a dotted one stands for in an expression."""

from __future__ import annotations

from itertools import chain

from barkrules.diagnostics import nearest
from barkrules.language import syntax
from barkrules.language.catalogue import a
from barkrules.language.checked import (
    BAD,
    UNKNOWN,
    Code,
    HookSpec,
    Term,
    TraitSpec,
    VariableSpec,
    code,
    const,
    use,
)
from barkrules.language.scope import Scope
from barkrules.vocabulary.types import TEXT, WALKER, Type
from barkrules.vocabulary.words import FIELDS, NAMES, Field

ANY_WALKER = code("g.walkers[0]", WALKER)
"""Every walker's table holds the rules of the whole table, so any will do for those."""


def dotted(node: syntax.Expr) -> syntax.Word | None:
    """A chain of plain names, as one word."""
    if isinstance(node, syntax.Attribute) and (owner := dotted(node.owner)):
        span = owner.span._replace(end_column=max(node.name.span.end_column, owner.span.end_column))
        return syntax.Word(f"{owner.text}.{node.name.text}", span)
    return node if isinstance(node, syntax.Word) else None


def variable_term(variable: VariableSpec, *owner: Term) -> Term:
    if variable.form == "deck":
        return const(variable, variable.type)
    return Term("pile" if variable.form == "pile" else "variable", variable.type, owner, variable)


def hook_walker(scope: Scope, hook: HookSpec, word: syntax.Word) -> Term:
    return scope.walker(word.span) if hook.personal else ANY_WALKER


def _built_in(scope: Scope, field: Field, word: syntax.Word, owner: Term | None = None) -> Term:
    type_ = Type.parse(field.type)
    if owner and type_.name == "C":
        type_ = type_._replace(name=owner.type.name)
    if "{w}" in field.code:
        owner = scope.walker(word.span)
    template = Code(field.code.replace("{w}", "{0}"), field.fixed, field.reads, field.assign)
    return Term("code", type_, (owner,) if owner else (), template)


def lookup(scope: Scope, word: syntax.Word, wanted: Type | None) -> Term | None:
    """A local, else an id of the wanted kind, else a name of the game, else any id."""
    catalogue, pack = scope.context.catalogue, scope.context.pack
    if local := scope.lookup(word.text):
        return scope.walker(word.span) if local.slot == "w" else use(local)
    if word.text == "this":
        return scope.context.this
    entry = None
    if wanted and wanted.shape not in ("pile", "deck"):
        entry = catalogue.find(word, pack, f"value:{wanted.name}")
    if not entry:
        if word.text in NAMES:
            return _built_in(scope, NAMES[word.text], word)
        if entry := catalogue.find(word, pack, "variable"):
            return variable_term(entry.thing)
        if entry := catalogue.find(word, pack, "hook"):
            return _read(scope, entry.thing, word)
        # A space is named only where one is expected: a misspelt local must not become `b2`.
        entry = catalogue.find(word, pack, "value:")
    if entry is None or (entry.table == "value:space" and not (wanted and wanted.name == "space")):
        return None
    return const(entry.thing, Type(entry.table.partition(":")[2]))


def _read(scope: Scope, hook: HookSpec, word: syntax.Word) -> Term:
    if hook.form == "moment":
        return scope.fail("B303", word.span, f"`{word.text}` is a moment; it has no value")
    if hook.binds:
        spelling = f"{word.text}({', '.join(hook.binds)})"
        return scope.fail("B304", word.span, f"`{word.text}` needs arguments: `{spelling}`")
    return Term("read", hook.type, (hook_walker(scope, hook, word),), hook)


def name(scope: Scope, word: syntax.Word, wanted: Type | None) -> Term:
    if term := lookup(scope, word, wanted):
        return term
    if wanted == UNKNOWN:
        return BAD
    catalogue, pack = scope.context.catalogue, scope.context.pack
    table = f"value:{wanted.name}" if wanted else "value:"
    is_id = wanted and wanted.shape not in ("pile", "deck") and any(catalogue.words(pack, table))
    known = chain(
        scope.names(),
        catalogue.words(pack, "variable", table),
        (each for each in NAMES if "." not in each) if scope.context.key else (),
        ("true", "false", "none"),
        catalogue.words(pack, "value:") if wanted and wanted.name == "card" else (),
    )
    what = str(wanted.item) if wanted and is_id else "name"
    advice = "; text goes in double quotes" if wanted == TEXT else ""
    catalogue.unknown("B205", word, pack, f"there is no {what} `{word.text}`{advice}", known)
    return BAD


def unknown_dotted(scope: Scope, path: syntax.Word) -> bool:
    """Report a path that looks more like a misspelt hook than like a field of something."""
    catalogue, pack = scope.context.catalogue, scope.context.pack
    known = {each for each in (*NAMES, *catalogue.words(pack, "hook")) if "." in each}
    root, _, rest = path.text.partition(".")
    like = nearest(path.text, known)
    local = nearest(root, scope.names())
    is_hook = any(each.startswith(f"{root}.") for each in known) and not local
    if not (is_hook or (like and like.partition(".")[2] == rest and not local)):
        return False
    catalogue.unknown("B204", path, pack, f"there is no value `{path.text}`", known)
    return True


def _owners(scope: Scope, type_: Type) -> tuple[str, ...]:
    if type_.shape == "deck":
        return ("deck",)
    if type_.is_many:
        return ()
    return (type_.name, "card") if type_.name in scope.context.catalogue.kinds else (type_.name,)


def field_of(scope: Scope, owner: Term, word: syntax.Word) -> Term | None:
    catalogue, pack = scope.context.catalogue, scope.context.pack
    for type_name in _owners(scope, owner.type):
        if field := FIELDS.get(type_name, {}).get(word.text):
            return _built_in(scope, field, word, owner)
        if entry := catalogue.find(word, pack, f"field:{type_name}"):
            if isinstance(entry.thing, TraitSpec):
                return code(
                    "{0}.traits[{1}]", entry.thing.type, owner, const(entry.thing.key, TEXT)
                )
            return variable_term(entry.thing, owner)
    return None


def unknown_field(scope: Scope, owner: Term, word: syntax.Word, path: syntax.Word | None) -> Term:
    catalogue, pack = scope.context.catalogue, scope.context.pack
    owners = _owners(scope, owner.type)
    known = [each for type_name in owners for each in FIELDS.get(type_name, ())]
    known += catalogue.words(pack, *(f"field:{type_name}" for type_name in owners))
    if path:
        prefix = path.text.removesuffix(word.text)
        hooks = (*NAMES, *catalogue.words(pack, "hook"))
        known += (each.removeprefix(prefix) for each in hooks if each.startswith(prefix))
    message = f"{a(owner.type.item if owner.type.shape == 'optional' else owner.type)} has no `{word.text}`"
    if owner.type.is_many:
        message += "; go through its items with `for`, or use `count(...)`"
    elif owner.type.name == "card":
        message += "; test its kind first, as in `card is dog`"
    catalogue.unknown("B206", word, pack, message, known)
    return BAD
