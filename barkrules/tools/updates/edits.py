"""Compares two versions of one declaration, part by part."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import Any, TypeAlias

from barkrules.packs.art import gives
from barkrules.packs.digest import default_name, shape
from barkrules.packs.pack import Pack
from barkrules.packs.wording import Wording, rewritten
from barkrules.syntax import tree as s
from barkrules.syntax.printer import quote, show
from barkrules.tools.updates.report import Aspect, Edit

_Node: TypeAlias = s.Declaration | s.Member
_MOST_ALIGNED = 250_000
"""Pairs of rules. Aligning takes time for each, so more than these are compared by position."""


class Comparer:
    def __init__(self, old: Pack, new: Pack) -> None:
        self._old, self._new = old, new
        self._wordings = Wording(old.declarations), Wording(new.declarations)

    def aspect(self, old: _Node | None, new: _Node | None) -> Aspect:
        before = self._rules_of(old, self._old, self._wordings[0])
        after = self._rules_of(new, self._new, self._wordings[1])
        if shape(before) == shape(after):
            return "wording"
        are_alike = shape(rewritten(before, _unnumbered)) == shape(rewritten(after, _unnumbered))
        return "numbers" if are_alike else "rules"

    def _rules_of(self, node: _Node | None, pack: Pack, wording: Wording) -> _Node | None:
        if isinstance(node, s.Field) and gives(pack.art, node):
            return None
        if isinstance(node, s.Card | s.Change):
            node = replace(node, body=tuple(m for m in node.body if not gives(pack.art, m)))
        return wording.strip(node)

    def edits(self, old: s.Declaration, new: s.Declaration) -> Iterator[Edit]:
        if isinstance(old, s.Card | s.Change) and isinstance(new, s.Card | s.Change):
            yield from renamed("name", printed_name(old), printed_name(new))
            yield from self._of_body("", old.body, new.body)
        elif show(old) != show(new):
            yield self._edit("rule", old, new)

    def _of_body(self, prefix: str, old: s.Body, new: s.Body) -> Iterator[Edit]:
        before, after = _fields(old), _fields(new)
        for name in {**before, **after}:
            was, now = before.get(name), after.get(name)
            if _text(was) != _text(now) or self._art_differs(was, now):
                yield self._edit(prefix + name, was, now)
        others = [[each for each in body if not isinstance(each, s.Field)] for body in (old, new)]
        for first, second in _aligned(*others):
            if (
                isinstance(first, s.Group)
                and isinstance(second, s.Group)
                and _is_one(first, second)
            ):
                inner = f"{prefix}{(first.id or first.keyword).text}."
                yield from renamed(f"{inner}name", _label(first), _label(second))
                yield from self._of_body(inner, first.body, second.body)
            elif _text(first) != _text(second):
                yield self._edit(f"{prefix}rule", first, second)

    def _art_differs(self, old: s.Field | None, new: s.Field | None) -> bool:
        """A picture may have been drawn again under the same name."""
        if not (old and new and gives(self._old.art, old) and gives(self._new.art, new)):
            return False
        return self._old.art[old.name.span] != self._new.art[new.name.span]

    def _edit(self, part: str, old: _Node | None, new: _Node | None) -> Edit:
        return Edit(part=part, change=self.aspect(old, new), old=_text(old), new=_text(new))


def renamed(part: str, old: str | None, new: str | None) -> Iterator[Edit]:
    if old != new:
        before, after = (None if text is None else quote(text) for text in (old, new))
        yield Edit(part=part, change="wording", old=before, new=after)


def printed_name(node: s.Card | s.Change) -> str | None:
    is_own = node.id and (isinstance(node, s.Card) or node.verb == "replace")
    return default_name(node.id.text) if node.name is None and node.id and is_own else node.name


def _label(group: s.Group) -> str | None:
    return default_name(group.id.text) if group.label is None and group.id else group.label


def _is_one(first: s.Group, second: s.Group) -> bool:
    return bool(shape((first.keyword, first.id)) == shape((second.keyword, second.id)))


def _fields(body: s.Body) -> dict[str, s.Field]:
    fields: dict[str, s.Field] = {}
    for member in body:
        if isinstance(member, s.Field):
            name = member.name.text + f" {member.operator}" * (member.operator != ":")
            while name in fields:
                name += "'"
            fields[name] = member
    return fields


def _text(node: _Node | None) -> str | None:
    return None if node is None else show(node.value if isinstance(node, s.Field) else node)


def _aligned(
    old: Sequence[s.Member], new: Sequence[s.Member]
) -> Iterator[tuple[s.Member | None, s.Member | None]]:
    """Pairs those that take each other's place, so that one new rule is not an edit to all."""
    if len(old) * len(new) > _MOST_ALIGNED:
        yield from zip_longest(old, new)
        return
    matcher = SequenceMatcher(None, [*map(show, old)], [*map(show, new)], autojunk=False)
    for tag, start, end, new_start, new_end in matcher.get_opcodes():
        if tag != "equal":
            yield from zip_longest(old[start:end], new[new_start:new_end])


def _unnumbered(node: Any) -> Any:
    """With every number alike, and without the printed numbers, which may be left to a default."""
    match node:
        case s.Literal(int(value)) if not isinstance(value, bool):
            return replace(node, value=0)
        case s.Operation("negate", (s.Literal(int()) as number,)):
            return number
        case s.Field(value=s.Literal(int(value))) if not isinstance(value, bool):
            return None
    return node
