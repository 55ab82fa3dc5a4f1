"""Card text that names things, as in `"Give {theirs} for {mine}?"`."""

from __future__ import annotations

from barkrules.runtime.cards import Card, Thing, Value
from barkrules.runtime.naming import said
from barkrules.runtime.state import State, detach
from barkrules.runtime.variables import check_storage
from barkrules.runtime.walkers import Reference
from barkrules.text import Text, filled
from barkrules.vocabulary import limits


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


def phrase(g: State, template: Text, names: tuple[str, ...], values: tuple[Value, ...]) -> Text:
    named = dict(zip(names, _shown(values), strict=True))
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
    g.spend(len(template))
    g.log.append(("say", None, g.cite(this), template.key, str(template), names, _shown(values)))
    check_storage(g)
