"""Card text that names things, as in `"Give {theirs} for {mine}?"`."""

from __future__ import annotations

from typing import Final

from barkrules.runtime.cards import Card, Thing, Value
from barkrules.runtime.naming import said
from barkrules.runtime.state import State, detach
from barkrules.runtime.variables import bulk_of
from barkrules.runtime.walkers import Reference
from barkrules.text import Text, filled
from barkrules.vocabulary import limits

_WORK_FOR_AN_ITEM: Final = 10


def _shown(values: tuple[Value, ...]) -> tuple[Value, ...]:
    cut = [each[: limits.LOGGED_ITEMS] if type(each) is tuple else each for each in values]
    return tuple([detach(each) for each in cut])


def _argument(value: Value) -> str | int:
    if isinstance(value, Thing):
        return value.id
    if type(value) is Reference:
        return int(value.number)
    if type(value) is tuple:
        return " ".join([str(_argument(item)) for item in value])
    return value if type(value) in (int, str) else str(value).lower()


def bulk_of_line(template: str, names: tuple[str, ...], values: tuple[Value, ...]) -> int:
    bulk = bulk_of(template)
    for name, value in zip(names, values, strict=False):
        bulk += template.count(f"{{{name}}}") * (1 + bulk_of(value))
    return bulk


def phrase(g: State, template: Text, names: tuple[str, ...], values: tuple[Value, ...]) -> Text:
    shown = _shown(values)
    g.spend(_WORK_FOR_AN_ITEM * bulk_of_line(template, names, shown))
    named = dict(zip(names, shown, strict=True))
    parts = {name: said(g, value) for name, value in named.items()}
    arguments: dict[str, str | int] = {}
    for name, value in named.items():
        arguments.update(value.args if isinstance(value, Text) else {name: _argument(value)})
    text = filled(template.key, template, parts, arguments)
    g.spend(len(text))
    return text


def say(
    g: State, this: Card | None, template: Text, names: tuple[str, ...], values: tuple[Value, ...]
) -> None:
    shown = _shown(values)
    bulk = bulk_of_line(template, names, shown)
    g.spend(len(template) + bulk)
    g.bulk += bulk
    g.note(("say", None, this, template.key, str(template), names, shown))
