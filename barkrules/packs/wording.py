"""Tells the words that only players read from what decides a game."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Any, TypeVar

from barkrules.syntax import tree as s
from barkrules.vocabulary.types import KINDS

_Node = TypeVar("_Node")
_WORDS = ("name", "label", "prompt")
"""The parts of a node that are wording wherever they hold text."""
_SAY = "say"
_BUILT_IN = {name for kind in KINDS.values() for name in kind.traits}
"""The engine reads these, such as a board's map."""


def rewritten(node: Any, change: Callable[[Any], Any]) -> Any:
    """A copy of a tree with each node changed, from the leaves up. None drops it from a list."""
    if isinstance(node, tuple):
        items = (rewritten(item, change) for item in node)
        return tuple(item for item in items if item is not None)
    if node is None or isinstance(node, str | int | s.Word):
        return node
    parts = {name: rewritten(getattr(node, name), change) for name in _parts_of(node)}
    return change(replace(node, **parts))


def _parts_of(node: Any) -> Iterator[str]:
    return (name for name in node.__slots__ if name != "span")


def _words_used(node: Any) -> Iterator[str]:
    """All that might name a field in order to read it."""
    if isinstance(node, s.Word):
        yield node.text.rpartition(".")[2]
    elif isinstance(node, tuple):
        for item in node:
            yield from _words_used(item)
    elif isinstance(node, s.Field):
        yield from _words_used(node.value)
    elif not (node is None or isinstance(node, str | int | s.Kind | s.Test)):
        for name in _parts_of(node):
            yield from _words_used(getattr(node, name))


def _is_text(node: s.Expr | None) -> bool:
    if isinstance(node, s.Operation) and node.operator == "list":
        return bool(node.operands) and all(map(_is_text, node.operands))
    return isinstance(node, s.Literal) and isinstance(node.value, str)


class Wording:
    """Names, labels, prompts, `text`, what `say` says, and own text fields that no rule reads."""

    def __init__(self, declarations: Iterable[s.Declaration]) -> None:
        nodes = tuple(declarations)
        own = {each.name.text for node in nodes if isinstance(node, s.Kind) for each in node.traits}
        self._fields = own.difference(_BUILT_IN, _words_used(nodes)) | {"text"}
        self._says = not any(isinstance(node, s.Def) and node.id.text == _SAY for node in nodes)

    def strip(self, node: _Node) -> _Node | None:
        """The node without its wording, or None if that is all it is."""
        stripped: _Node | None = rewritten(node, self._stripped)
        return stripped

    def _stripped(self, node: Any) -> Any:
        match node:
            case s.Field(name, value) if _is_text(value) and name.text in self._fields:
                return None
            case s.Change(verb="extend", body=()):
                return None
            case s.Kind(traits=traits):
                node = replace(node, traits=tuple(map(self._without_default, traits)))
            case s.Call(s.Word(function), arguments) if function == _SAY and self._says:
                return replace(node, arguments=tuple(a for a in arguments if not _is_text(a)))
        said = (part for part in _WORDS if isinstance(getattr(node, part, None), str))
        return replace(node, **dict.fromkeys(said))

    def _without_default(self, trait: s.Parameter) -> s.Parameter:
        is_wording = _is_text(trait.default) and trait.name.text in self._fields
        return replace(trait, default=None) if is_wording else trait
