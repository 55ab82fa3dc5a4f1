"""Models from parts that are known to be right, and a bounded store for those used again."""

from __future__ import annotations

from typing import Any, Final, Generic, TypeVar

from pydantic import BaseModel

from barkrules.knowledge.model import Model

_M = TypeVar("_M", bound=Model)
_V = TypeVar("_V")
_MOST_KEPT_ITEMS: Final = 20_000

_SLOTS: Final = vars(BaseModel)
_NEW: Final[Any] = object.__new__
_SET_FIELDS: Final = _SLOTS["__dict__"].__set__
_SET_GIVEN: Final = _SLOTS["__pydantic_fields_set__"].__set__
_SET_EXTRA: Final = _SLOTS["__pydantic_extra__"].__set__
_SET_PRIVATE: Final = _SLOTS["__pydantic_private__"].__set__


class Assembler(Generic[_M]):
    """Does what `model_construct` does, which itself takes longer than validation."""

    def __init__(self, model: type[_M]) -> None:
        self._model = model
        self._given = set(model.model_fields)

    def make(self, fields: dict[str, object]) -> _M:
        """`fields` has every field in order, each as validation would leave it."""
        made: _M = _NEW(self._model)
        _SET_FIELDS(made, fields)
        _SET_GIVEN(made, self._given)
        _SET_EXTRA(made, None)
        _SET_PRIVATE(made, None)
        return made


class Kept(Generic[_V]):
    """A cache that is bounded by the items in it. Racing threads only store equal entries."""

    def __init__(self, keeps: bool) -> None:
        self.entries: dict[object, _V] = {}
        self._most = _MOST_KEPT_ITEMS if keeps else 0
        self._load = 0

    def keep(self, key: object, value: _V, items: int) -> _V:
        self._load += 16 + items
        self.entries[key] = value
        if self._load > self._most:
            self._load = 0
            self.entries.clear()
        return value
