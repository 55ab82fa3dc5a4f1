"""Puts texts, and the models that hold them, into a host's own templates."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

from barkrules.arguments import shown
from barkrules.errors import SetupError
from barkrules.knowledge.model import FrozenDict, Model
from barkrules.runtime.options import Option
from barkrules.text import Text, filled

Templates: TypeAlias = Mapping[str, str | Callable[[Mapping[str, Text | int]], str]]
"""By key, a template; or a function that picks one by a text's parts, as for plurals."""


class Translator:
    def __init__(self, templates: Templates, english: Mapping[str, str]) -> None:
        if not isinstance(templates, Mapping):
            raise SetupError(f"`templates` is a dict of keys and templates, not {shown(templates)}")
        self._templates = templates
        self._english = english

    def text(self, text: Text) -> Text:
        if not text.key:
            return text
        template = self._templates.get(text.key)
        if callable(template):
            template = template(text.parts)
        if template is None:
            template = self._english.get(text.key)
        if template is None:
            return text
        if not isinstance(template, str):
            raise SetupError(f"the template of {shown(text.key)} is {shown(template)}, not text")
        parts = {name: self.any(part) for name, part in text.parts.items()}
        return filled(text.key, template, parts, text.args)

    def any(self, value: Any) -> Any:
        if isinstance(value, Text):
            return self.text(value)
        if isinstance(value, Option):
            return value._replace(label=self.text(value.label))
        if isinstance(value, Model):
            return value.model_copy(update={name: self.any(field) for name, field in value})
        if type(value) in (tuple, list):
            return type(value)(map(self.any, value))
        return self._mapping(value) if isinstance(value, Mapping) else value

    def _mapping(self, mapping: Mapping[Any, Any]) -> Mapping[Any, Any]:
        translated: dict[Any, Any] = {}
        for name, value in mapping.items():
            name, value = self.any(name), self.any(value)
            # Only score lines go by names, and those with one name make one line.
            translated[name] = translated[name] + value if name in translated else value
        return FrozenDict(translated)
