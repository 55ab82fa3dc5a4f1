"""Reporting a name or a field that means nothing, with what was most likely meant."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import chain

from barkrules.checker.bodies.names import field_of, is_walker_field, owners_of, unbound
from barkrules.checker.catalogue import a
from barkrules.checker.program import BAD, UNKNOWN, Term, use
from barkrules.checker.scope import Scope
from barkrules.diagnostics import nearest
from barkrules.syntax import tree
from barkrules.vocabulary.hooks import HOOKS
from barkrules.vocabulary.types import INT, TEXT, Type
from barkrules.vocabulary.words import FIELDS, NAMES

_SPACE = re.compile(r"[a-z]{1,3}[0-9]+")
_BOUND = frozenset(name for hook in HOOKS.values() for name in hook.binds)
_ROOTS = frozenset(name.partition(".")[0] for name in (*HOOKS, *NAMES) if "." in name)


def _bare_names(scope: Scope, wanted: Type | None) -> Iterator[str]:
    catalogue, pack = scope.context.catalogue, scope.context.pack
    is_open = wanted is None or wanted.name == "card"
    yield from catalogue.words(pack, f"value:{wanted.name}" if wanted and not is_open else "value:")
    if scope.context.key:
        yield from scope.names()
        yield from catalogue.words(pack, "variable")
        yield from (name for name in chain(NAMES, catalogue.words(pack, "hook")) if "." not in name)
    if wanted is None or wanted.name == "bool":
        yield from ("true", "false")
    if wanted is None or wanted.shape == "optional" or scope.context.key:
        yield "none"


def _dotted_names(scope: Scope) -> Iterator[str]:
    hooks = scope.context.catalogue.words(scope.context.pack, "hook")
    return (name for name in chain(NAMES, hooks) if "." in name)


def _misplaced(scope: Scope, word: tree.Word) -> tuple[str, str | None] | None:
    """Advice and a mend for a name that is spelt well, but means nothing just here."""
    name, this = word.text, scope.lookup("this")
    if not scope.context.key:
        return None
    if name == "this":
        return "a def has no card of its own; hand one to it, or name the card", None
    if name == "other":
        return "only `on anyone` names the other walker", None
    if is_walker_field(scope, word):
        return "each walker has their own", f"walker.{name}"
    if this and field_of(scope, use(this), word):
        return "it is a field of the card", f"this.{name}"
    return (unbound(scope, name), None) if name in _BOUND else None


def unknown_name(scope: Scope, word: tree.Word, wanted: Type | None) -> Term:
    catalogue, pack = scope.context.catalogue, scope.context.pack
    if (wanted and wanted.name == UNKNOWN.name) or catalogue.is_lost(word.text, pack):
        return BAD
    if wanted and wanted.name == "space" and _SPACE.fullmatch(word.text):
        if catalogue.layout is None:
            return BAD
        return scope.fail("B205", word.span, f"the board has no space `{word.text}`")
    if help_ := _misplaced(scope, word):
        return scope.fail(
            "B205", word.span, f"there is no `{word.text}` here; {help_[0]}", help_[1]
        )
    is_id = wanted and (wanted.name in catalogue.kinds or wanted.name in catalogue.enums)
    what = wanted.item if wanted and is_id and wanted.shape not in ("pile", "deck") else "name"
    advice = "text goes in double quotes" if wanted == TEXT else ""
    if wanted == INT and not scope.context.key:
        advice = "a field holds a plain number, the same in every game"
    message = f"there is no {what} `{word.text}`"
    catalogue.unknown("B205", word, pack, message, _bare_names(scope, wanted), advice)
    return BAD


def unknown_dotted(scope: Scope, path: tree.Word, wanted: Type | None) -> bool:
    """Report `root.rest`, whose root means nothing, unless the root alone is the slip."""
    catalogue, pack = scope.context.catalogue, scope.context.pack
    root, _, rest = path.text.partition(".")
    if catalogue.is_lost(path.text, pack) or catalogue.is_lost(root, pack):
        return True
    if root in catalogue.sees[pack]:
        known = (f"{root}.{name}" for name in _bare_names(scope, wanted))
        catalogue.unknown("B205", path, pack, f"the pack `{root}` has no `{rest}`", known)
        return True
    if root in catalogue.kinds and root not in _BOUND and root not in _ROOTS:
        known = (f"{root}.{name}" for name in catalogue.words(pack, f"value:{root}"))
        catalogue.unknown("B205", path, pack, f"there is no {root} `{rest}`", known)
        return True
    like = catalogue.likeliest(path.text, _dotted_names(scope))
    like_root, _, like_rest = (like or "").partition(".")
    if like_root == root:
        is_whole = root not in _BOUND or nearest(rest, (like_rest,)) is not None
    elif like_rest == rest:
        is_whole = catalogue.likeliest(root, scope.names()) is None
    else:
        is_whole = root in _ROOTS and root not in _BOUND
    if is_whole:
        _no_value(scope, path)
    return is_whole


def _no_value(scope: Scope, path: tree.Word) -> Term:
    message = f"there is no value `{path.text}`"
    scope.context.catalogue.unknown("B204", path, scope.context.pack, message, _dotted_names(scope))
    return BAD


def unknown_field(scope: Scope, owner: Term, word: tree.Word, path: tree.Word | None) -> Term:
    catalogue, pack = scope.context.catalogue, scope.context.pack
    owners = owners_of(scope, owner.type)
    if (owner.type.name == "card" and scope.unsure) or (
        path and catalogue.is_lost(path.text, pack)
    ):
        return BAD

    def known() -> Iterator[str]:
        yield from (field for name in owners for field in FIELDS.get(name, ()))
        yield from catalogue.words(pack, *(f"field:{name}" for name in owners))
        if owner.type.name == "walker":
            yield from (name for name in scope.names() if scope.lookup(f"{name} by all"))

    is_misplaced = owner.type.name == "dog" and word.text in {*FIELDS["pet"], *FIELDS["walk"]}
    if path and not is_misplaced:
        prefix = path.text.removesuffix(word.text)
        hooks = (name for name in _dotted_names(scope) if name.startswith(prefix))
        endings = chain(known(), (name.removeprefix(prefix) for name in hooks))
        meant = catalogue.likeliest(word.text, endings)
        if meant and meant not in known():
            return scope.fail("B204", path.span, f"there is no value `{path.text}`", prefix + meant)
    said = a(owner.type.item if owner.type.shape == "optional" else owner.type)
    message = f"{said} has no `{word.text}`"
    advice = _field_advice(scope, owner, word) or _all_fields(owner)
    catalogue.unknown("B206", word, pack, message, known(), advice)
    return BAD


def _all_fields(owner: Term) -> str:
    """For the things that have no printed card to look at."""
    if owner.type.name not in ("walker", "walk", "pet", "space", "step"):
        return ""
    return "it has " + ", ".join(f"`{name}`" for name in FIELDS[owner.type.name])


def _field_advice(scope: Scope, owner: Term, word: tree.Word) -> str:
    if owner.type.is_many:
        return "go through its items with `for`, or use `count(...)`"
    if owner.type.name == "card":
        return "test its kind first, as in `card is dog`"
    if owner.type.name in ("walk", "pet") and field_of(
        scope, owner._replace(type=Type("dog")), word
    ):
        return f"its card has, as `.dog.{word.text}`"
    if owner.type.name == "dog" and word.text in FIELDS["pet"]:
        return "each of its `pets` has"
    if owner.type.name == "dog" and word.text in FIELDS["walk"]:
        return "its `walk` has"
    if scope.context.catalogue.visible(word.text, scope.context.pack, "variable"):
        return f"there is one for the whole game, written just `{word.text}`"
    return ""
