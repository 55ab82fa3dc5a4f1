import io
import re
from base64 import b64decode
from xml.etree import ElementTree

import pytest
from PIL import Image
from resvg_py import svg_to_bytes

import barkrules

DOG = "home: yorkville, size: small, likes: sniff, speed: 3, length: 3"
CARDS = f"""pack mine {{ }}
dog rex {{ art: "a.png", {DOG} }}
event rain {{ art: "a.png", text: "Everyone gets wet." }}
"""


def with_art(data, more=""):
    return barkrules.load(barkrules.Files({"pack.bark": CARDS + more, "a.png": data}))


@pytest.mark.parametrize("card", ["mine:dog:rex", "mine:event:rain"])
@pytest.mark.parametrize("size", [(400, 100), (160, 90), (120, 90), (90, 90), (60, 90), (30, 120)])
def test_art_is_large_and_nearly_whole_and_covers_no_word(picture, card, size):
    svg = barkrules.draw_card(with_art(picture(size)), card)
    (image,) = ElementTree.fromstring(svg).iterfind(".//{*}image")
    assert b64decode(image.get("href").removeprefix("data:image/png;base64,")) == picture(size)
    x, y, width, height = (float(image.get(name)) for name in ("x", "y", "width", "height"))
    assert 0.87 < width / height / (size[0] / size[1]) < 1 / 0.87
    assert max(width, height) > 160
    for text in ElementTree.fromstring(svg).iterfind(".//{*}text"):
        assert not (x < float(text.get("x")) < x + width and y < float(text.get("y")) < y + height)


def test_transparent_art_lies_on_the_cards_own_tint(picture):
    svg = barkrules.draw_card(with_art(picture((90, 90), 0, mode="RGBA")), "mine:event:rain")
    drawn = Image.open(io.BytesIO(svg_to_bytes(svg, dpi=100)))
    assert drawn.getpixel((125, 150)) == (0xFA, 0xEF, 0xCF, 255)


def test_the_board_shows_its_art(picture):
    rules = with_art(picture((9, 9)), 'extend board manhattan { art: "a.png" }')
    assert barkrules.draw_board(rules).count("<image ") == 1


def test_a_back_tells_the_kind_and_nothing_else(picture, base_rules):
    rules = with_art(picture((9, 9)))
    backs = {(card.kind, barkrules.draw_back(rules, card)) for card in rules.cards.values()}
    assert len(backs) == len(dict(backs)) == len({svg for _, svg in backs})
    assert dict(backs)["dog"] == barkrules.draw_back(base_rules, "base:dog:aku")


def placed(path):
    """The centre of each card on a sheet, in hundredths of an inch, and its first word."""
    root = ElementTree.parse(path).getroot()
    for group in root.findall("{*}g/{*}g"):
        x, y, _ = map(float, re.findall(r"[\d.]+", group.get("transform")))
        yield x + 125, y + 175, next(group.itertext())


@pytest.mark.parametrize(("paper", "inches"), [("a4", 210 / 25.4), ("letter", 8.5)])
def test_each_back_lies_behind_its_face(tmp_path, write_pack, paper, inches):
    pack = write_pack(
        f"dog rex {{ {DOG}, copies: 4 }}\nevent e {{ copies: 4 }}\ngoal g {{ copies: 3 }}"
    )
    rendered = barkrules.render_pack(pack, tmp_path)
    sides = list(zip(rendered.sheets[paper], rendered.back_sheets[paper], strict=True))
    for front, back in sides:
        turned = [
            (pytest.approx(100 * inches - x, abs=0.01), y, kind) for x, y, kind in placed(front)
        ]
        assert list(placed(back)) == turned
    pages = re.findall('src="(.*?)"', rendered.two_sided_pages[paper].read_text("utf-8"))
    assert [tmp_path / page for page in pages] == [side for pair in sides for side in pair]
    assert (len(pages), set(rendered.backs)) == (4, {"dog", "event", "goal"})
