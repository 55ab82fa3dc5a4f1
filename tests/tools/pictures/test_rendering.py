import re
from xml.etree import ElementTree

import pytest

import barkrules

SVG = "{http://www.w3.org/2000/svg}"
DOG = "home: yorkville, size: small, likes: sniff, speed: 3, length: 3"


def lines(path):
    return [text.text for text in ElementTree.parse(path).iter(f"{SVG}text")]


def test_the_base_game_has_its_cards_and_its_board(tmp_path, base_rules):
    rendered = barkrules.render_pack("base", tmp_path)
    dealt = {
        base_rules.cards[id_].design for deck in base_rules.decks.values() for id_ in deck.cards
    }
    assert dealt < set(rendered.cards)
    assert set(rendered.cards.values()) == set((tmp_path / "cards").iterdir())
    assert rendered.cards["base:dog:aku"].name == "dog-aku.svg"
    assert {"Lincoln Square", "72 & West End", "a1", "j8"} < set(lines(rendered.board))
    assert rendered.shortened == ()


def test_a_pack_has_what_it_declares_or_extends(tmp_path, write_pack):
    pack = write_pack(f"dog rex {{ {DOG} }}\nextend dog aku {{ pay: 99 }}\nremove dog nico")
    rendered = barkrules.render_pack(pack, tmp_path / "new" / "folder")
    assert set(rendered.cards) == {"mine:dog:rex", "base:dog:aku"}
    assert "$99" in lines(rendered.cards["base:dog:aku"])
    assert rendered.board is None


@pytest.mark.parametrize(("paper", "size"), [("a4", (210, 297)), ("letter", (215.9, 279.4))])
def test_sheets_hold_every_copy_in_poker_size(tmp_path, write_pack, paper, size):
    pack = write_pack(f"dog rex {{ {DOG}, copies: 11 }}")
    rendered = barkrules.render_pack(pack, tmp_path)
    sheets = rendered.sheets[paper]
    assert [lines(sheet).count("Rex") for sheet in sheets] == [9, 2]
    root = ElementTree.parse(sheets[0]).getroot()
    assert (root.get("width"), root.get("height")) == tuple(f"{length}mm" for length in size)
    millimetres = size[0] / float(root.get("viewBox").split()[2])
    places = [re.findall(r"[\d.]+", g.get("transform")) for g in root.findall(f"{SVG}g/{SVG}g")]
    (x, y, scale), (next_x, next_y, _) = (map(float, places[number]) for number in (0, 4))
    step = (next_x - x) * millimetres, (next_y - y) * millimetres
    assert (scale, *step) == pytest.approx((1, 2.5 * 25.4, 3.5 * 25.4), abs=0.01)
    page = rendered.pages[paper].read_text("utf-8")
    assert tuple(tmp_path / path for path in re.findall('src="(.*?)"', page)) == sheets


def test_file_names_are_distinct_whatever_their_case_and_length(tmp_path, write_pack):
    long = "x" * 90
    pack = write_pack(
        f"kind con {{}}\ncon nul {{}}\ndog aku {{ {DOG} }}\nextend dog base.aku {{ pay: 1 }}\n"
        f"dog {long}a {{ {DOG} }}\ndog {long}b {{ {DOG} }}"
    )
    names = [path.name for path in barkrules.render_pack(pack, tmp_path).cards.values()]
    assert len({name.casefold() for name in names}) == 5
    assert all(re.fullmatch(r"[a-z]+-[a-z0-9_.]{1,90}\.svg", name) for name in names)


def test_other_files_are_left_alone_and_a_second_run_is_the_same(tmp_path):
    (tmp_path / "cards").mkdir()
    (tmp_path / "cards" / "mine.svg").write_text("my own drawing")
    contents = []
    for _ in range(2):
        barkrules.render_pack("double_dogs", tmp_path)
        contents.append({path: path.read_bytes() for path in tmp_path.rglob("*.*")})
    assert contents[0] == contents[1]
    assert contents[1][tmp_path / "cards" / "mine.svg"] == b"my own drawing"


def test_a_pack_with_a_mistake_writes_nothing(tmp_path, write_pack):
    with pytest.raises(barkrules.PackError):
        barkrules.render_pack(write_pack("dog rex {}"), tmp_path / "pictures")
    assert not (tmp_path / "pictures").exists()


def test_only_what_no_card_could_hold_is_cut_short(tmp_path, awkward_pack):
    rendered = barkrules.render_pack(awkward_pack, tmp_path)
    assert rendered.shortened == ("awkward:goal:endless",)
    assert any(line.endswith("…") for line in lines(rendered.cards["awkward:goal:endless"]))


def test_a_designers_own_file_of_the_same_name_is_kept(tmp_path):
    own = tmp_path / "board.svg"
    own.write_text("<svg>my own drawing</svg>")
    with pytest.raises(barkrules.BarkError, match=r"board\.svg.*--force"):
        barkrules.render_pack("base", tmp_path)
    assert list(tmp_path.iterdir()) == [own]
    assert "a1" in lines(barkrules.render_pack("base", tmp_path, overwrite=True).board)
