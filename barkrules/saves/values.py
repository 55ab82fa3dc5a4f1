"""The engine's values as JSON, and back. A thing is written as its sort and its id."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING, Any, NoReturn, TypeAlias

from barkrules.errors import SaveError
from barkrules.runtime.board import Space, Step, shortcut
from barkrules.runtime.cards import Card, Choice, Pet, Secret, Value
from barkrules.runtime.places import Deck, Pile, Variable
from barkrules.runtime.walkers import Reference, Walk, Walker
from barkrules.saves.marks import is_by_place
from barkrules.vocabulary import limits
from barkrules.vocabulary.types import Type

if TYPE_CHECKING:
    from barkrules.saves.index import Index

Json: TypeAlias = Any

_SORTS = {Space: "space ", Pet: "pet ", Deck: "deck ", Variable: "variable ", Choice: "option "}

canonical = json.JSONEncoder(separators=(",", ":"), sort_keys=True, check_circular=False).encode
"""The one spelling of some JSON, which checksums are taken of."""


_FORGOTTEN = Secret(0, None)
_SPELT_OUT = 2**20
"""So many characters of names are written in place. Later ones refer to a table."""


class Misfit(SaveError):
    """Says what these packs lack. Whoever reads a save or a record adds which it is."""


def misfit(problem: str) -> NoReturn:
    raise Misfit(problem[:600])


def unless_empty(**parts: Json) -> dict[str, Json]:
    return {key: part for key, part in parts.items() if part}


def seats_in(knowers: int) -> list[int]:
    return [seat for seat in range(limits.PLAYERS) if knowers >> seat & 1]


def name_of(value: Value) -> Json:
    """A number or truth value as it is, and a thing as its sort and id."""
    sort = type(value)
    if isinstance(value, Card):
        return "card " + value.id
    if sort in _SORTS:
        return _SORTS[sort] + value.id
    match value:
        case str():
            return "text " + value
        case Reference(kind, number):
            return f"{kind} {number}"
        case Walker():
            return f"walker {value.seat}"
        case Walk():
            return f"walk {value.number}"
    return value


class Encoder:
    """A large game repeats long names, so those past the first megabyte are `@` and a number."""

    def __init__(self) -> None:
        self.table: dict[str, str] = {}
        self._room = _SPELT_OUT

    def __call__(self, value: Value) -> Json:
        sort = type(value)
        if value is None or sort is int or sort is bool:
            return value
        if sort is tuple or sort is list:
            return [self(item) for item in value]
        if sort is Secret:
            return {"secret": self(value.value), "seats": seats_in(value.knowers)}
        if sort is Step:
            ends = [self(value.origin), self(value.target)]
            return {
                "ends": ends,
                "train": value.train,
                "link": self(value.link),
                "number": value.number,
            } | unless_empty(shortcut=value.shortcut)
        if sort is Pile:
            pile = value.variable and self._brief(value.variable.id)
            return {"pile": pile, "owner": self(value.owner)}
        return self._brief(name_of(value))

    def _brief(self, name: str) -> str:
        self._room -= len(name)
        return name if self._room > 0 else self.table.setdefault(name, f"@{len(self.table)}")


class Decoder:
    """Gives detached values, and only such as a game of so many walkers and walks can hold."""

    def __init__(self, index: Index, walkers: int, walks: int, table: list[str]) -> None:
        self.index = index
        self._counts = {"walker": walkers, "walk": walks}
        self._table = {f"@{number}": name for number, name in enumerate(table)}
        self.is_for_log = False
        self._others: dict[str, Value] = {}

    def __call__(self, data: Json) -> Value:
        sort = type(data)
        if sort is str:
            return self.index.things.get(data) or self._other(data)
        if data is None or sort is bool or (sort is int and abs(data) <= limits.NUMBER):
            return data
        if sort is list and len(data) <= limits.LIST_ITEMS:
            return tuple([self(item) for item in data])
        if sort is dict and data.keys() == {"secret", "seats"}:
            value = self(data["secret"])
            return value if value is _FORGOTTEN else Secret(self.knowers(data["seats"]), value)
        if sort is dict and data.keys() - {"shortcut"} == {"ends", "train", "link", "number"}:
            return self._step(data)
        if sort is dict and data.keys() == {"pile", "owner"}:
            id_, owner = data["pile"], data["owner"]
            if id_ is None:
                return Pile(None, self.number("walk", owner))
            variable = self.thing("variable", self._table.get(id_, id_))
            if variable.type.shape == "pile":
                is_cited = variable.on_cards and type(owner) is dict
                return Pile(variable, self(owner) if is_cited else self.owner(variable, owner))
        misfit("it holds something that is no value of the game")

    def _step(self, data: Json) -> Step:
        ends = self.typed(data["ends"], Type("space", "list"), "a step")
        way = (*ends[1:], data["train"], self(data["link"]))
        steps = list(self.index.box.board.steps_from(ends[0])) if ends else []
        if data.get("shortcut") and len(ends) == 2 and all(end.bit for end in ends):
            steps = [shortcut(*ends)]
        for step in steps:
            if (step.target, step.train, step.link) == way:
                step.number = self.typed(data["number"], Type("int"), "a step's number")
                return step
        misfit("the board has no such step")

    def _other(self, data: str) -> Value:
        if data not in self._others:
            name = self._table.get(data, data)
            self._others[data] = self.index.things.get(name) or self._plain(name)
        return self._others[data]

    def _plain(self, name: str) -> Value:
        sort, _, id_ = name.partition(" ")
        if sort == "text":
            return id_.encode().decode()  # Refuses half a surrogate pair, which JSON allows.
        if sort in self._counts and id_.isdecimal():
            return Reference(sort, self.number(sort, int(id_)))
        if self.is_for_log and sort in ("card", "option") and is_by_place(id_):
            # The effect or the menu has been edited away, and the log only tells of it.
            return _FORGOTTEN if sort == "card" else self._plain(f"text {id_.rpartition('/')[2]}")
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
