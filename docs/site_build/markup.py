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


def _linked(text, type_name):
    """A link to the fields of a type, if it has any, from a page of the reference."""
    if type_name in words.FIELDS:
        return f"[{text}](words.md#{type_name})"
    return f"[{text}](kinds.md#{type_name})" if type_name in types.KINDS else text


def type_link(type_):
    return _linked(code(type_), types.Type.parse(str(type_)).name)


def type_in_words(type_):
    name, shape = types.Type.parse(str(type_))
    if name in ("bool", "text") and shape == "one":
        return "true or false" if name == "bool" else "text"
    name = "card" if name == "C" else name
    noun = {"int": "number", "T": "item"}.get(name, name)
    if shape in ("list", "pile", "deck"):
        return f"a {shape} of {_linked(f'{noun}s', name)}"
    one = f"{'an' if noun[0] in 'aeiou' else 'a'} {_linked(noun, name)}"
    return f"{one}, or `none`" if shape == "optional" else one
