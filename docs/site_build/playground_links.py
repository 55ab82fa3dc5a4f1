"""Puts a link under each card example of a page, which opens it in the playground."""

import base64
import re
import sys
import textwrap
import zlib
from functools import cache
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

import barkrules

BLOCK = re.compile(
    r"""
    (?: ^[ ]*<!--[ ]test:[ ](?P<note>[^\n]*?)[ ]-->\n+ )?
    ^(?P<indent>[ ]*)(?P<fence>`{3,})bark\b(?P<info>[^\n]*)\n (?P<text>.*?) ^(?P=indent)(?P=fence)$
    """,
    re.MULTILINE | re.DOTALL | re.VERBOSE,
)
HEADER = re.compile(r"^pack \w+", re.MULTILINE)
NO_CARD = re.compile(r"(?:\s|#.*\n)*+pack [^{}]*\{[^{}]*\}\s*")
RULE = re.compile(r"(?:#.*\n)*(?:modify|allow|forbid|on|offer|score) ")
MODULES = "five_boroughs", "double_dogs", "concrete_jungle"


def fragment(text):
    """As the playground's links.js reads it."""
    packed = base64.urlsafe_b64encode(zlib.compress(text.encode(), 9))
    return f"#text={packed.decode().rstrip('=')}"


def with_links(markdown, address):
    blocks = list(BLOCK.finditer(markdown))
    given = [new_packs_cards()] if blocks and "barkrules new " in markdown else []
    texts = dict(zip((block.start() for block in blocks), examples(blocks, given), strict=True))

    def link(block):
        if not (text := texts[block.start()]) or NO_CARD.fullmatch(text):
            return block[0]
        anchor = f'<a class="try-it" href="{address}{fragment(text)}">Open in the playground</a>'
        return f"{block[0]}\n\n{block['indent']}{anchor}\n"

    return BLOCK.sub(link, markdown)


def new_packs_cards():
    with TemporaryDirectory() as folder:
        barkrules.new_pack(Path(folder, "example"))
        return Path(folder, "example/cards.bark").read_text(encoding="utf-8")


def examples(blocks, given):
    """For each block, the least text in which the playground finds what the page says it will.

    It is None for a block that needs more than card text, such as a picture or a sheet.
    """
    own = [textwrap.dedent(block["text"]) for block in blocks]
    files = {}
    for block, text in zip(blocks, own, strict=True):
        title = re.search(r'title="(.*\.bark)"', block["info"])
        if HEADER.search(text) and not title:
            files = {}
        name = title[1] if title else block.start()
        earlier = [each for key, each in files.items() if key != name]
        mistake = re.fullmatch(r"error (\w+)", block["note"] or "")
        if not mistake:
            files[name] = text
        settings = settings_of(text, earlier, given, own)
        yield next((each for each in settings if shows(each, mistake and mistake[1])), None)


def settings_of(text, earlier, given, whole_page):
    if RULE.match(text):
        text = f"event example {{\n{textwrap.indent(text, '  ')}}}\n"
    yield text
    if earlier and text.startswith("test "):
        yield "\n".join([earlier[-1], text])
    if not HEADER.search(text):
        for module in MODULES:
            yield f"pack my_cards {{ needs: [{module}] }}\n\n{text}"
    if earlier:
        yield "\n".join([*earlier, text])
    if given:
        yield "\n".join([*earlier, text, *given])
    if sum(bool(HEADER.search(each)) for each in whole_page) == 1:
        yield "\n".join(whole_page)


def shows(text, code=None):
    """Whether the playground finds that diagnostic, or no error if there is no code."""
    found = workbench().check(text)
    if code:
        return any(each["code"] == code for each in found)
    return not any(each["severity"] == "error" for each in found)


@cache
def workbench():
    docs = Path(__file__).parents[1]
    sys.path += [str(docs / "playground/python"), str(docs / "examples/table")]
    return import_module("workbench").Workbench()
