"""What every public model is made of."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Annotated, Any, NoReturn, Self, TypeAlias, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    GetCoreSchemaHandler,
    GetPydanticSchema,
)
from pydantic_core import CoreSchema, core_schema

from barkrules.runtime.options import Option, OptionKind, Text
from barkrules.text import as_typed

if TYPE_CHECKING:
    from barkrules.knowledge.contents import Contents

_K = TypeVar("_K")
_V = TypeVar("_V")

Scalar: TypeAlias = bool | int | str | None
"""A card, pet or space stands as its id, a walker as its seat, and a walk as its number."""

Value: TypeAlias = Scalar | tuple[Scalar, ...]
"""Anything that a pack can print on a card or keep in a variable."""


class Model(BaseModel):
    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        defer_build=True,
        json_schema_serialization_defaults_required=True,
    )


class Pictured(Model):
    """A model that a notebook shows as a picture, if it came straight from a ruleset or a game."""

    # A slot, unlike a private attribute, has no part in equality, copies and pickles.
    __slots__ = ("_ruleset",)

    def _of(self, rules: Contents) -> Self:
        object.__setattr__(self, "_ruleset", rules)
        return self

    def _repr_svg_(self) -> str | None:
        rules = getattr(self, "_ruleset", None)
        return rules._picture(self) if rules else None


class FrozenDict(dict[_K, _V]):
    """Unlike a mapping proxy, it hashes, pickles and turns into JSON."""

    __slots__ = ()

    def _refuse(self, *arguments: object, **named: object) -> NoReturn:
        raise TypeError("this mapping cannot be changed")

    __setitem__ = __delitem__ = __ior__ = _refuse
    clear = pop = popitem = setdefault = update = _refuse

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def __reduce__(self) -> tuple[object, ...]:
        return FrozenDict, (dict(self),)


ById: TypeAlias = Annotated[Mapping[str, _V], AfterValidator(FrozenDict)]


def _written_as(
    cls: type, form: type, write: Callable[[Any], object], read: Callable[[Any], object]
) -> GetPydanticSchema:
    """Models hold the engine's own immutable objects; `form` is how one looks in JSON."""

    def schema(source: object, handler: GetCoreSchemaHandler) -> CoreSchema:
        written = handler.generate_schema(form)
        parsed = core_schema.no_info_after_validator_function(read, written)
        return core_schema.json_or_python_schema(
            parsed,
            core_schema.union_schema(
                [core_schema.is_instance_schema(cls), parsed], mode="left_to_right"
            ),
            serialization=core_schema.plain_serializer_function_ser_schema(
                write, return_schema=written
            ),
        )

    return GetPydanticSchema(schema)


class TextJson(Model):
    """Words for a player: the template of `key`, with each `{name}` filled from `parts`."""

    model_config = ConfigDict(title="Text")

    text: str
    key: str
    args: dict[str, str | int]
    parts: dict[str, TextJson | int] = Field(default_factory=dict)

    @classmethod
    def of(cls, text: Text) -> TextJson:
        parts = {
            name: cls.of(part) if isinstance(part, Text) else part
            for name, part in text.parts.items()
        }
        return cls(text=text, key=text.key, args=dict(text.args), parts=parts)

    def read(self) -> Text:
        parts = {
            name: part.read() if isinstance(part, TextJson) else part
            for name, part in self.parts.items()
        }
        return Text(self.text, self.key, self.args, parts)


TextField: TypeAlias = Annotated[Text, _written_as(Text, TextJson, TextJson.of, TextJson.read)]
Words: TypeAlias = Annotated[Text, _written_as(Text, str, str, as_typed)]
"""A `Text` that JSON holds as a plain string."""


class OptionJson(Model):
    """One thing that the deciding seat may do."""

    model_config = ConfigDict(title="Option", from_attributes=True)

    id: str
    label: TextField
    kind: OptionKind
    card: str | None
    space: str | None
    pets: tuple[str, ...]
    seat: int | None
    value: Scalar
    weight: int


OptionField: TypeAlias = Annotated[
    Option,
    _written_as(Option, OptionJson, OptionJson.model_validate, lambda form: Option(**dict(form))),
]
