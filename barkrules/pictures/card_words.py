"""Puts what is printed on a card into a player's words."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from barkrules.arguments import shown
from barkrules.errors import SetupError
from barkrules.knowledge.contents import Contents, check_ruleset
from barkrules.knowledge.info import ActionInfo, CardInfo, DogInfo, PetInfo
from barkrules.knowledge.model import Value
from barkrules.pictures.lettering import Face
from barkrules.vocabulary.log import SUPPLIES
from barkrules.vocabulary.types import CARD_TRAITS, KINDS, PERIODS

# The built-in fields that have a row. A yes-or-no field that is not as usual is its label alone.
LABELS = {
    "rounds": "In rounds",
    "players": "For players",
    "stars": "From star",
    "instant": "Happens at once, then is discarded",
    "arrow": "Points the way of the first step",
    "faces": "Faces",
    "icon": "Taken at",
    "side": "Side",
    "park": "In the Park",
    "actions": "Actions here",
    "becomes": "On other boards",
    "from": "From",
    "to": "To",
    "open": "Open only where a card allows it",
}
_SINGULAR = {"In rounds": "In round"}
_SHORTEST_RANGE = 3


class Row(NamedTuple):
    label: str
    value: str = ""

    def __str__(self) -> str:
        return f"{self.label}: {self.value}" if self.value else self.label


def card_named(rules: Contents, card: CardInfo | str) -> CardInfo:
    check_ruleset(rules)
    id_ = card.id if isinstance(card, CardInfo) else card
    if not isinstance(id_, str) or id_ not in rules.cards:
        raise SetupError(f"there is no card {shown(id_)}")
    return rules.cards[id_]


def kind_name(rules: Contents, kind: str) -> str:
    declared = rules._catalogue.kinds.get(kind)
    return declared.name if declared else _spoken(kind)


def _field(rules: Contents, kind: str, name: str) -> tuple[str, str]:
    """The label of a field, and the name of its type."""
    field = rules._catalogue.kinds[kind].traits[name]
    return field.label or _spoken(name), field.type.name


def _spoken(name: str) -> str:
    return name.rpartition(":")[2].replace("_", " ").capitalize()


def wording(card: CardInfo) -> tuple[str, Face]:
    """A card's text, or else its rules."""
    if card.text or not card.rules:
        return card.text, "regular"
    return "\n".join(card.rules), "code"


def traits_of(rules: Contents, pet: PetInfo) -> list[str]:
    """Its size and liking, then whatever makes it hard to walk."""
    traits = [pet.size.capitalize(), f"Likes {rules.name(pet.likes)}"]
    if pet.solo:
        traits.append("Solo")
    if pet.avoids:
        traits.append(f"Avoids {', '.join(dict.fromkeys(pet.avoids))}")
    return traits


def rows_of(rules: Contents, card: CardInfo) -> Iterator[Row]:
    """The printed fields that have no place of their own."""
    built_in = KINDS[card.kind].traits if card.kind in KINDS else {}
    for name, value in card.fields.items():
        is_usual = value == built_in[name].default if name in built_in else value is False
        if name in CARD_TRAITS or is_usual or value in (None, (), ""):
            continue
        label, type_ = _field(rules, card.kind, name)
        if name in built_in:
            if isinstance(card, DogInfo) or name not in LABELS:
                continue
            label = LABELS[name]
            if isinstance(value, tuple) and len(value) == 1:
                label = _SINGULAR.get(label, label)
        yield Row(label, "" if isinstance(value, bool) else _said(rules, value, type_))
    if isinstance(card, ActionInfo):
        costs = (
            f"{amount} {SUPPLIES.get(supply, ('action', 'actions'))[amount > 1]}"
            for supply, amount in card.costs.items()
            if amount
        )
        yield Row("Costs", ", ".join(costs) or "nothing")
        if card.once:
            moment = _spoken(card.once).replace(".", " ").lower()
            yield Row(f"Once a {moment}" if card.once in PERIODS else f"Once until {moment}")


def _said(rules: Contents, value: Value, type_: str) -> str:
    if isinstance(value, tuple):
        numbers = [item for item in value if type(item) is int]
        if len(set(numbers)) == len(value):
            return ", ".join(_ranges(numbers))
        counts = Counter(_said(rules, item, type_) for item in value)
        times = "\N{NO-BREAK SPACE}\N{MULTIPLICATION SIGN}"
        return ", ".join(item + (f"{times}{n}" if n > 1 else "") for item, n in counts.items())
    if isinstance(value, bool):
        return "yes" if value else "no"
    if not isinstance(value, str) or type_ in ("text", "space"):
        return str(value)
    is_card = rules._catalogue.is_card(type_)
    return rules.name(value) if is_card else _spoken(value)


def _ranges(numbers: Sequence[int]) -> Iterator[str]:
    for _, pairs in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        run = [number for _, number in pairs]
        if len(run) < _SHORTEST_RANGE:
            yield from map(str, run)
        else:
            between = " to " if run[0] < 0 else "\N{EN DASH}"
            yield f"{run[0]}{between}{run[-1]}"
