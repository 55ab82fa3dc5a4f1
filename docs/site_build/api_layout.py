"""How mkdocstrings shows the API."""

from contextlib import suppress

import griffe

import barkrules

_KNOWN_BASES = {*barkrules.__all__, "Exception", "ValueError", "Protocol", "str"}


class PlainDefaults(griffe.Extension):
    """A default is shown as its value, rather than the name of a constant."""

    def on_function(self, *, func, **_):
        for parameter in func.parameters:
            name = str(parameter.default)
            if name.isupper() and name in func.module.members:
                with suppress(griffe.AliasResolutionError):
                    parameter.default = func.module[name].value


class FieldTables(griffe.Extension):
    """Fields and properties stand in one table, where each would have had a heading."""

    def on_class_members(self, *, cls, **_):
        cls.bases = [base for base in cls.bases if str(base) in _KNOWN_BASES]
        fields = [
            member
            for name, member in cls.members.items()
            if member.is_attribute and not name.startswith("_")
        ]
        rows = [
            griffe.DocstringAttribute(
                field.name,
                annotation=field.annotation,
                description=field.docstring.value if field.docstring else "",
            )
            for field in fields
            if field.annotation or field.docstring
        ]
        if rows and cls.docstring:
            cls.docstring.parsed.append(griffe.DocstringSectionAttributes(rows))
        for field in fields:
            cls.del_member(field.name)
