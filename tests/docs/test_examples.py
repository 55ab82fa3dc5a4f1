"""Every example in the README and the manual runs. follower.py says how."""

import shutil
import sys
from types import ModuleType

import pytest

import barkrules
from tests.docs.follower import Follower, save
from tests.docs.pages import PAGES, ROOT, blocks_in, name_of

NOT_ON_EVERY_PLATFORM = ("pettingzoo", "gymnasium", "numpy", "pyspiel", "open_spiel")


@pytest.fixture
def follow(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "docs/examples", tmp_path / "docs/examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    script = ModuleType("__main__")
    monkeypatch.setitem(sys.modules, "__main__", script)

    def run(markdown, name="page.md"):
        follower = Follower(name, vars(script))
        for block in blocks_in(markdown):
            try:
                follower.follow(block)
            except Exception as error:
                if isinstance(error, ModuleNotFoundError) and error.name in NOT_ON_EVERY_PLATFORM:
                    pytest.skip(f"{error.name} is not installed")
                error.add_note(f"in the example at {name}:{block.line}")
                raise

    return run


@pytest.mark.parametrize(
    "page", [page for page in PAGES if b"```" in page.read_bytes()], ids=name_of
)
def test_a_page_can_be_followed(page, follow):
    markdown = page.read_text(encoding="utf-8")
    blocks = list(blocks_in(markdown))
    assert markdown.count("```") == 2 * sum(each.language != "table" for each in blocks)
    assert markdown.count("<!-- test") == sum(bool(each.note) for each in blocks)
    follow(markdown, name_of(page))


def test_the_tutorials_card_always_comes_up(follow):
    barkrules.new_pack("weather")
    page = (ROOT / "docs/tutorials/first-card.md").read_text(encoding="utf-8")
    for block in blocks_in(page):
        if block.title:
            save(block.title, block.text)
    rules = barkrules.load("weather")
    for seed in range(20):
        game = rules.new_game(players=1 + seed % 5, seed=seed)
        while game.round < 2:
            game.play(game.options[0])
        assert game.view(0).event == "weather:event:fog"


@pytest.mark.parametrize(
    ("markdown", "complaint"),
    [
        ("```bark\nevent fog { modify move.distanse -= 1 }\n```", "B204"),
        ("<!-- test: error B204 -->\n```bark\nevent fog { }\n```", "B204"),
        ('```bark\ntest "wrong" { expect round == 2 }\n```', "round is 1"),
        ("1. Step\n\n    ```python\n    assert False, 'indented'\n    ```", "indented"),
        ('```python\nprint(1)\n```\n```text title="Output"\n2\n```', "it prints"),
        ("```sh\nbarkrules check nowhere\n```", "nowhere"),
        ("```console\n$ barkrules --version\nmeow\n```", "it prints"),
        ("```py\nprint(1)\n```", "unknown language"),
        ("<!-- test: not run, as it is slow -->\n```python\nprint(1)\n```", "unknown note"),
    ],
    ids=range(9),
)
def test_a_wrong_example_fails(markdown, complaint, follow):
    with pytest.raises(AssertionError, match=complaint):
        follow(markdown)
