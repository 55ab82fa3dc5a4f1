"""The shape of a JSON pack, from which schemas/pack.schema.json is generated."""

from __future__ import annotations

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, WithJsonSchema

from barkrules.vocabulary import limits

# In Python, `$` would also match before a last line end.
Id = Annotated[
    str, WithJsonSchema({"type": "string", "pattern": r"^[A-Za-z_][A-Za-z0-9_]*$(?!\n)"})
]
Name = Annotated[str | None, WithJsonSchema({"type": ["string", "null"]})]

# A list of types validates several times faster than the `anyOf` of a union.
_SINGLE = ["string", "integer", "boolean", "null"]
_BOUNDS = {"minimum": -limits.NUMBER, "maximum": limits.NUMBER}
_PRINTED: dict[str, Any] = {
    "additionalProperties": {
        "description": "A printed field: a number, true or false, text, an id, null or a list.",
        "type": [*_SINGLE, "array"],
        "items": {"type": _SINGLE, **_BOUNDS},
        **_BOUNDS,
    }
}
_NAME = "What players call it; the id in title case when left out."
_NOTES = "Remarks for authors, which become comments in card text."


class JsonHeader(BaseModel):
    """What the `pack` declaration says."""

    model_config = ConfigDict(extra="forbid")

    id: Id
    name: Name = Field(None, description=_NAME)
    version: str = "0.0.0"
    needs: list[Id] = Field([], description="The packs whose cards and names this one uses.")
    sheets: list[str] = Field(
        [], description="Spreadsheets in the pack's folder that are part of it."
    )
    text: Name = Field(None, description="What the pack adds, in words for players.")
    notes: str = Field("", description=_NOTES)


class JsonPet(BaseModel):
    """One of several animals on a dog card. Its other keys are its printed fields."""

    model_config = ConfigDict(extra="allow", json_schema_extra=_PRINTED)

    id: Id
    name: Name = Field(None, description=_NAME)


class JsonCard(BaseModel):
    """A card of any kind. Its other keys are its printed fields."""

    model_config = ConfigDict(extra="allow", json_schema_extra=_PRINTED)

    kind: Id
    id: Id
    name: Name = Field(None, description=_NAME)
    pets: list[JsonPet] = Field([], description="The animals of a double, from the left.")
    rules: str = Field("", description="Card text, as it would stand between the card's braces.")
    notes: str = Field("", description=_NOTES)


class JsonPack(BaseModel):
    """A pack, or one file of a pack's folder."""

    model_config = ConfigDict(extra="forbid")

    schema_: str = Field("", alias="$schema", description="Where an editor finds this schema.")
    barkrules_pack: Literal[1] = Field(description="The number of the format.")
    pack: JsonHeader | None = Field(None, description="Given in exactly one file of a pack.")
    cards: list[JsonCard] = []
    declarations: list[str] = Field([], description="Card text: kinds, variables, defs, changes.")
    tests: list[str] = Field([], description="Card text: the pack's tests.")
