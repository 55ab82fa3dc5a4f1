"""The link under a card example opens it with as much of its page as it needs."""

import base64
import re
import zlib

import pytest

from tests.docs.pages import ROOT

FOG, SLIP = "event fog { }\n", "event mist { modify move.distanse -= 1 }\n"
TEST = 'test "fog" { given { event: fog }, expect round == 1 }\n'


@pytest.fixture
def links(module_of_the_site):
    return module_of_the_site("playground_links")


def opened_by(links, markdown):
    packed = re.findall(r'href="here#text=([\w-]+)"', links.with_links(markdown, "here"))
    return [zlib.decompress(base64.urlsafe_b64decode(f"{each}==")).decode() for each in packed]


def test_each_sort_of_example(links):
    blocks = [
        f"```bark\n{FOG}```",
        f"<!-- test: error B204 -->\n```bark\n{SLIP}```",
        f"1. In a list\n\n    ```bark\n    {TEST}    ```",
        "```bark\npack header_alone { }\n```",
        '```bark\nevent painted { art: "art/rex.png" }\n```',
        "```python\nprint()\n```",
        "````bark\nmodify move.distance += 1\n````",
        "```bark\nitem skates { cost: 1 }\n```",
    ]
    assert opened_by(links, "\n\n".join(blocks)) == [
        FOG,
        SLIP,
        f"{FOG}\n{TEST}",
        "event example {\n  modify move.distance += 1\n}\n",
        "pack my_cards { needs: [five_boroughs] }\n\nitem skates { cost: 1 }\n",
    ]


def test_the_tutorials_examples_open_with_the_cards_of_its_new_pack(links):
    markdown = (ROOT / "docs/tutorials/first-card.md").read_text(encoding="utf-8")
    assert len(opened_by(links, markdown)) == markdown.count("```bark")
