"""Pieces of Markdown."""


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
    text = "\n".join([lines[0], "|" + "---|" * len(columns), *lines[1:]])
    return box("described", text) if headings[-1] in ("Meaning", "Text") else text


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


def typed(names):
    """Names with their types, where a name does not say its type already."""
    return [name if name == str(type_) else f"{name}: {type_}" for name, type_ in names.items()]
