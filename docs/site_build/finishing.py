"""Changes to a page's HTML that Markdown cannot say."""

import re
from html import escape, unescape

_TABLE = re.compile(r"<table>.*?</table>", re.DOTALL)
_BLOCK = re.compile(r'<div class="language-(\w+) highlight">(.*?</pre>)</div>', re.DOTALL)
_METHOD = re.compile(r'(<span class="doc doc-object-name [^>]*>)barkrules\.(?=bots\.|[A-Z])')


def finished(html):
    html = _TABLE.sub(_labelled, html)
    html = _BLOCK.sub(_copying_commands, html)
    return _METHOD.sub(r"\1", html)


def _plain(html):
    return unescape(re.sub(r"<[^>]*>", "", html))


def _labelled(table):
    """Each cell knows its column's heading, for a phone to show when it stacks the cells."""
    headings = [_plain(each) for each in re.findall(r"<th\b[^>]*>(.*?)</th>", table[0], re.DOTALL)]
    if not headings:
        return table[0]

    def label(row):
        left = iter(headings)
        return re.sub(r"<td\b", lambda _: f'<td data-label="{escape(next(left, ""))}"', row[0])

    return re.sub(r"<tr\b.*?</tr>", label, table[0], flags=re.DOTALL)


def _copying_commands(block):
    """The copy button of a terminal session takes only what is typed, and output has no button."""
    language, inner = block.groups()
    if '<span class="filename">Output</span>' in inner:
        return block[0].replace('highlight"', 'highlight no-copy"', 1)
    if language != "console":
        return block[0]
    session = _plain(inner[inner.index("<pre") :])
    typed = "\n".join(re.findall(r"^\$ ((?:.*\\\n)*.*)", session, re.MULTILINE))
    return block[0].replace(">", f' data-copy="{escape(typed)}">', 1)
