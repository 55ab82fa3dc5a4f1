"""The engine's values as JSON, and back. A thing is written as its sort and its id."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING, Any, NoReturn, TypeAlias

from barkrules.errors import SaveError
from barkrules.runtime.board import Space
from barkrules.runtime.cards import Card, Choice, Pet, Secret, Value
from barkrules.runtime.places import Deck, Pile, Variable
from barkrules.runtime.walkers import Reference, Walk, Walker
from barkrules.vocabulary import limits
from barkrules.vocabulary.types import Type

if TYPE_CHECKING:
    from barkrules.saves.index import Index

Json: TypeAlias = Any

_SORTS = {Space: "space ", Pet: "pet ", Deck: "deck ", Variable: "variable ", Choice: "option "}

canonical = json.JSONEncoder(separators=(",", ":"), sort_keys=True, check_circular=False).encode
"""The one spelling of some JSON, which checksums are taken of."""


def too_large() -> NoReturn:
    raise SaveError(f"the save is too large: the limit is {limits.SAVE_BYTES >> 20} MB")


def misfit(problem: str) -> NoReturn:
    raise SaveError(f"the save does not fit these packs: {problem[:300]}")


def seats_in(knowers: int) -> list[int]:
    return [seat for seat in range(limits.PLAYERS) if knowers >> seat & 1]


class Encoder:
    """It counts what it writes, so that a game far past the limit is refused early."""

    def __init__(self) -> None:
        self._room = limits.SAVE_BYTES

    def __call__(self, value: Value) -> Json:
        sort = type(value)
        if value is None or sort is int or sort is bool:
            return value
        if isinstance(value, Card):
            name = "card " + value.id
        elif sort in _SORTS:
            name = _SORTS[sort] + value.id
        elif sort is str:
            name = "text " + value
        else:
            return self._compound(value)
        self._spend(len(name))
        return name

    def _compound(self, value: Value) -> Json:
        match value:
            case Secret(knowers, secret):
                return {"secret": self(secret), "seats": seats_in(knowers)}
            case Pile():
                return {"pile": value.variable and value.variable.id, "owner": self(value.owner)}
            case Reference(kind, number):
                return f"{kind} {number}"
            case Walker():
                return f"walker {value.seat}"
            case Walk():
                return f"walk {value.number}"
        self._spend(2 * len(value))
        return [self(item) for item in value]

    def _spend(self, size: int) -> None:
        self._room -= size
        if self._room < 0:
            too_large()


class Decoder:
    """Gives detached values, and only such as a game of so many walkers and walks can hold."""

    def __init__(self, index: Index, walkers: int, walks: int) -> None:
        self.index = index
        self._counts = {"walker": walkers, "walk": walks}

    def __call__(self, data: Json) -> Value:
        sort = type(data)
        if sort is str:
            return self.index.things.get(data) or self._plain(data)
        if data is None or sort is bool or (sort is int and abs(data) <= limits.NUMBER):
            return data
        if sort is list and len(data) <= limits.LIST_ITEMS:
            return tuple([self(item) for item in data])
        if sort is dict and data.keys() == {"secret", "seats"}:
            return Secret(self.knowers(data["seats"]), self(data["secret"]))
        if sort is dict and data.keys() == {"pile", "owner"}:
            if data["pile"] is None:
                return Pile(None, self.number("walk", data["owner"]))
            variable, owner = self.thing("variable", data["pile"]), data["owner"]
            if variable.type.shape == "pile":
                is_cited = variable.on_cards and type(owner) is dict
                return Pile(variable, self(owner) if is_cited else self.owner(variable, owner))
        misfit("it holds something that is no value of the game")

    def _plain(self, name: str) -> Value:
        sort, _, id_ = name.partition(" ")
        if sort == "text":
            return id_.encode().decode()  # Refuses half a surrogate pair, which JSON allows.
        if sort in self._counts and id_.isdecimal():
            return Reference(sort, self.number(sort, int(id_)))
        misfit(f"there is no {sort!r:.30} {id_!r}")

    def thing(self, sort: str, id_: str, kind: str | None = None) -> Value:
        found = self.index.things.get(f"{sort} {id_}")
        if found is None or (kind and found.kind != kind):
            misfit(f"there is no {kind or sort} {id_!r}")
        return found

    def number(self, sort: str, number: Json) -> int:
        """A walker's seat, or a walk's number."""
        if type(number) is not int or not 0 <= number < self._counts[sort]:
            misfit(f"there is no {sort} {number!r}")
        return number

    def knowers(self, seats: Json) -> int:
        return sum({1 << self.number("walker", seat) for seat in seats})

    def typed(self, data: Json, type_: Type, what: str) -> Value:
        value = self(data)
        if not self.index.fits(value, type_):
            misfit(f"{what} is not of the type {type_}")
        return value

    def owner(self, variable: Variable, data: Json) -> Value:
        """The key under which a variable keeps one owner's value."""
        if variable.per is None:
            return None
        if variable.per in self._counts:
            return self.number(variable.per, data)
        return self.typed(data, Type(variable.per), f"an owner of {variable.id}")
