"""JSON Schemas of the public models. `python -m barkrules.tools.schemas` rewrites `schemas/`."""

from __future__ import annotations

import json
from typing import Any

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema

from barkrules.diagnostics import Diagnostic
from barkrules.knowledge import info
from barkrules.knowledge.explanation import Explanation, Refusal
from barkrules.knowledge.log import LogEntry
from barkrules.knowledge.model import OptionJson, TextJson
from barkrules.knowledge.news import News
from barkrules.knowledge.notes import Note
from barkrules.knowledge.view import Contender, Score, View
from barkrules.packs.json_pack.models import JsonPack
from barkrules.resources import data_folder
from barkrules.saves.model import Record, Save
from barkrules.tools.atomic import write_files

_MODELS: dict[str, Any] = {
    "board": info.BoardInfo,
    "card": info.DogInfo | info.DieInfo | info.ActionInfo | info.NeighborhoodInfo | info.CardInfo,
    "deck": info.DeckInfo,
    "diagnostic": Diagnostic,
    "explanation": Explanation,
    "log_entry": LogEntry,
    "news": News,
    "note": Note,
    "option": OptionJson,
    "pack": JsonPack,
    "record": Record,
    "refusal": Refusal,
    "contender": Contender,
    "save": Save,
    "score": Score,
    "setting": info.SettingInfo,
    "text": TextJson,
    "variable": info.VariableInfo,
    "view": View,
}


def json_schemas() -> dict[str, dict[str, Any]]:
    """Each JSON Schema (2020-12) by name. The package ships them as `NAME.schema.json`."""
    return {
        name: {"$schema": GenerateJsonSchema.schema_dialect, **TypeAdapter(model).json_schema()}
        for name, model in _MODELS.items()
    }


if __name__ == "__main__":
    for name, schema in json_schemas().items():
        text = json.dumps(schema, indent=2, ensure_ascii=False) + "\n"
        write_files([(data_folder("schemas") / f"{name}.schema.json", text.encode())], replace=True)
