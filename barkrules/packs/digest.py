"""A fingerprint of what a pack means, blind to how it is written down."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Iterable
from dataclasses import MISSING, fields
from functools import cache
from typing import Any

from barkrules.syntax import tree as s


def default_name(id: str) -> str:
    """The display name of whatever was given none: its id in title case."""
    return id.replace("_", " ").title()


def shape(node: Any) -> Any:
    """A node as nested lists without positions: equal for equal trees, wherever they stand."""
    if isinstance(node, tuple):
        return [shape(item) for item in node]
    if node is None or isinstance(node, str | int):
        return repr(node)
    return [type(node).__name__, *map(shape, _parts(node).values())]


def _parts(node: Any) -> dict[str, Any]:
    """A node's fields but its span. One with a default counts only when it is set, and by name."""
    parts = {}
    for name, default in _defaults(node.__class__).items():
        value = getattr(node, name)
        if default is MISSING:
            parts[name] = value
        elif value != default:
            parts[name] = (name, value)
    return parts


@cache
def _defaults(sort: Any) -> dict[str, object]:
    return {field.name: field.default for field in fields(sort) if field.name != "span"}


def digest(declarations: Iterable[s.Declaration]) -> str:
    """The digest of a pack's declarations, its header among them."""
    kept = (declaration for declaration in declarations if not isinstance(declaration, s.Test))
    meaning = [_meaning(declaration) for declaration in sorted(kept, key=_subject)]
    return hashlib.sha256(json.dumps(meaning, separators=(",", ":")).encode()).hexdigest()


def _subject(declaration: s.Declaration) -> tuple[str, ...]:
    """What a declaration is about. Two changes to one card tie, and so keep their order."""
    match declaration:
        case s.Card(kind, id) | s.Change(_, kind, id):
            return type(declaration).__name__, kind.text, id.text if id else ""
        case _:
            return type(declaration).__name__, json.dumps(_meaning(declaration))


def _meaning(node: Any) -> Any:
    if isinstance(node, s.Word):
        return node.text
    if isinstance(node, tuple):
        return [_meaning(item) for item in sorted(node, key=_field_name)]
    if node is None or isinstance(node, str | int):
        return node
    parts = {name: _meaning(value) for name, value in _parts(node).items()}
    match node:
        case s.Card() | s.Variable() | s.Kind(extends=False) | s.Change(verb="replace") if node.id:
            parts["name"] = _unless_default(node.name, node.id)
        case s.Group(id=s.Word() as id):
            parts["label"] = _unless_default(node.label, id)
    for unordered in ("flags", "traits"):
        if unordered in parts:
            parts[unordered].sort(key=json.dumps)
    return [type(node).__name__, *parts.values()]


def _field_name(node: object) -> str:
    """Sorts fields by name, after everything else, which keeps its order."""
    return node.name.text if isinstance(node, s.Field) else ""


def _unless_default(name: str | None, id: s.Word) -> str | None:
    return None if name == default_name(id.text) else name
