"""Holds a JSON pack against its schema, and says what is wrong in an author's words."""

from __future__ import annotations

import json
from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import Any

from jsonschema import Draft202012Validator, ValidationError

from barkrules.diagnostics import Findings, Span, nearest
from barkrules.packs.json_pack.positions import Document, JsonPath
from barkrules.resources import data_folder
from barkrules.syntax.lexer import as_id
from barkrules.syntax.parser import MOST_MISTAKES
from barkrules.vocabulary import limits

_TYPES = {
    "string": "text in quotes",
    "integer": "a whole number",
    "boolean": "true or false",
    "null": "null",
    "array": "a list",
    "object": "an object",
}


@cache
def _validator() -> Draft202012Validator:
    text = (data_folder("schemas") / "pack.schema.json").read_text(encoding="utf-8")
    return Draft202012Validator(json.loads(text))


def validate(document: Document, findings: Findings) -> set[JsonPath]:
    """Report what breaks the schema. Returns the parts at fault, such as `("cards", 3)`."""
    errors = list(islice(_errors(document.data), MOST_MISTAKES))
    for error in errors:
        for span, message, suggestion in _explain(error, document):
            findings.add("B802", span, message, suggestion)
    if len(errors) == MOST_MISTAKES:
        findings.add("B112", document.value(()), "there are more mistakes than can be listed")
        return {()}
    return {tuple(error.absolute_path)[:2] for error in errors}


def _errors(data: Any) -> Iterator[ValidationError]:
    for error in _validator().iter_errors(data):
        # The one `anyOf` is of a header or null, and the author surely meant the header.
        yield from [each for each in error.context if each.schema_path[0] == 0] or [error]


def _explain(error: ValidationError, document: Document) -> Iterator[tuple[Span, str, str | None]]:
    path = tuple(error.absolute_path)
    span = document.value(path)
    wanted: Any = error.validator_value
    given: Any = error.instance
    schema: Any = error.schema
    if error.validator == "additionalProperties":
        known = schema["properties"]
        for key in islice((key for key in given if key not in known), MOST_MISTAKES):
            yield document.key((*path, key)), "there is no such key", nearest(key, known)
    elif error.validator == "required":
        missing = ", ".join(f"`{key}`" for key in wanted if key not in given)
        yield span, f"this needs {missing}", None
    elif error.validator == "type":
        names = [wanted] if isinstance(wanted, str) else wanted
        *others, last = (_TYPES[name] for name in names)
        yield span, f"this must be {', '.join(others)}{' or ' * bool(others)}{last}", None
    elif error.validator == "pattern":
        meant = as_id(given)
        message = "an id is one word of the letters a to z, digits and `_`"
        yield span, message, meant if meant.isidentifier() else None
    elif error.validator in ("minimum", "maximum"):
        yield span, f"a number can be at most {limits.NUMBER:,} either way", None
    else:
        yield span, error.message, None
