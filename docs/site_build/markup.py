"""Pieces of Markdown."""

from barkrules.vocabulary import limits, types, words


def code(text):
    return f"`{text}`"


def codes(texts):
    return ", ".join(map(code, texts))


def sentences(*parts):
    return " ".join(filter(None, parts))


def table(headings, rows):
    """A table without the columns that no row fills."""
    columns = [column for column in zip(headings, *rows, strict=True) if any(column[1:])]
    lines = [f"| {' | '.join(cells)} |" for cells in zip(*columns, strict=True)]
    return "\n".join([lines[0], "|" + "---|" * len(columns), *lines[1:]])


def box(style, *parts):
    return "\n\n".join([f'<div class="{style}" markdown>', *parts, "</div>"])


def fence(language, text, title=None):
    return f"````{language}" + (f' title="{title}"' if title else "") + f"\n{text.rstrip()}\n````"


def literal(value):
    """A value as card text."""
    if value is None or isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, tuple):
        return f"[{', '.join(map(literal, value))}]"
    return '""' if value == "" else str(getattr(value, "slug", value))


def span(low, high):
    if high < limits.NUMBER:
        return f"{low}&nbsp;to&nbsp;{high}"
    return f"{low}&nbsp;or&nbsp;more" if low > -limits.NUMBER else ""


def type_link(type_):
    """A type, as a link to its fields if it has any, for a page of the reference."""
    name = types.Type.parse(str(type_)).name
    if name in words.FIELDS:
        return f"[{code(type_)}](words.md#{name})"
    if name in types.KINDS:
        return f"[{code(type_)}](kinds.md#{name})"
    return code(type_)
