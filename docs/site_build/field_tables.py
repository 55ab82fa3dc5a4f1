"""Shows the fields of a class as one table, where mkdocstrings would give each a heading."""

import griffe


class FieldTables(griffe.Extension):
    def on_class_members(self, *, cls, **_):
        fields = [
            member
            for name, member in cls.members.items()
            if member.is_attribute and member.annotation and not name.startswith("_")
            if "property" not in member.labels
        ]
        if fields and cls.docstring:
            rows = [
                griffe.DocstringAttribute(
                    field.name,
                    annotation=field.annotation,
                    description=field.docstring.value if field.docstring else "",
                )
                for field in fields
            ]
            cls.docstring.parsed.append(griffe.DocstringSectionAttributes(rows, "Fields"))
            for field in fields:
                cls.del_member(field.name)
