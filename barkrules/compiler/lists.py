"""What the text of a list tells about it: how long it can be, and whether it can repeat an item."""

from __future__ import annotations

from barkrules.checker.program import Term
from barkrules.checker.typing_rules import HANDLED, RANGE

_PART_OF_FIRST = (HANDLED, "nearest_empty(", "without(", "last_items(", "{0}[:")
_DISTINCT = (
    RANGE, "distinct(", "turn_order(", "tuple(filter(None", "{0}.pets", "{0}.dog.pets", "{0}.dogs",
    "{0}.walks", "{0}.finished", "{0}.spaces", "{0}.neighbors", "{0}.neighborhoods",
)  # fmt: skip


def template_of(term: Term) -> str:
    return term.data.template if term.op == "code" else ""


def is_list(term: Term) -> bool:
    return term.op == "const" and type(term.data) is tuple


def longest(term: Term, most_pets: int) -> int | None:
    """None if only play can tell."""
    if is_list(term):
        return len(term.data)
    template = template_of(term)
    is_of_a_dog = template == "{0}.pets" and term.parts[0].type.name != "walker"
    return most_pets if is_of_a_dog or template == "{0}.dog.pets" else None


def is_distinct(term: Term) -> bool:
    if term.op == "each":
        source, _, result = term.parts
        return result.op == "local" and result.data is term.data[1] and is_distinct(source)
    if term.op == "variable":
        return bool(term.data.form == "pile")
    if template_of(term).startswith(_PART_OF_FIRST):
        return is_distinct(term.parts[0])
    return term.op == "every" or template_of(term).startswith(_DISTINCT)
