"""Puts a link under each card example of a page, which opens it in the playground."""

import base64
import re
import textwrap
import zlib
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
        if NO_CARD.fullmatch(block["text"]):
            return block[0]
        href = address + fragment(texts[block.start()])
        anchor = f'<a class="try-it" href="{href}">Open in the playground</a>'
        return f"{block[0]}\n\n{block['indent']}{anchor}\n"

    return BLOCK.sub(link, markdown)


def new_packs_cards():
    with TemporaryDirectory() as folder:
        barkrules.new_pack(Path(folder, "example"))
        return Path(folder, "example/cards.bark").read_text(encoding="utf-8")


def examples(blocks, given):
    """For each block, the least text around it that makes it work."""
    own = [textwrap.dedent(block["text"]) for block in blocks]
    files = {}
    for block, text in zip(blocks, own, strict=True):
        title = re.search(r'title="(.*\.bark)"', block["info"])
        if HEADER.search(text) and not title:
            files = {}
        name = title[1] if title else block.start()
        earlier = [each for key, each in files.items() if key != name]
        if (block["note"] or "").startswith("error"):
            yield text
            continue
        files[name] = text
        yield next(filter(is_sound, settings_of(text, earlier, given, own)), text)


def settings_of(text, earlier, given, whole_page):
    yield text
    yield "\n".join([*earlier, text])
    if given:
        yield "\n".join([*earlier, text, *given])
    yield f"rule example {{\n{textwrap.indent(text, '  ')}}}\n"
    for module in MODULES:
        yield f"pack my_cards {{ needs: [{module}] }}\n\n{text}"
    if sum(bool(HEADER.search(each)) for each in whole_page) == 1:
        yield "\n".join(whole_page)


def is_sound(text):
    header = {} if HEADER.search(text) else {"pack.bark": "pack my_cards { }"}
    found = barkrules.check(barkrules.Files({"cards.bark": text, **header}))
    return not any(each.severity == "error" for each in found)
