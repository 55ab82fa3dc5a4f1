"""The saved object, by the classes in Tabletop Simulator's description of its save files."""

import io
import json
from collections import Counter
from pathlib import Path
from typing import Annotated, Literal
from urllib.parse import urlparse
from urllib.request import url2pathname

import pytest
from PIL import Image
from pydantic import BaseModel, Field, create_model

import barkrules
from barkrules.tools.rendering import raster


class Strict(BaseModel, extra="forbid", strict=True):
    pass


TransformState = create_model(
    "TransformState",
    __base__=Strict,
    **{part + axis: (float, ...) for part in ("pos", "rot", "scale") for axis in "XYZ"},
)


class CustomDeckState(Strict):
    FaceURL: str
    BackURL: str
    NumWidth: Annotated[int, Field(ge=2, le=10)]
    NumHeight: Annotated[int, Field(ge=2, le=7)]
    BackIsHidden: bool
    UniqueBack: bool
    Type: int


class CustomTileState(Strict):
    Type: int
    Thickness: float
    Stackable: bool
    Stretch: bool


class CustomImageState(Strict):
    ImageURL: str
    ImageSecondaryURL: str
    WidthScale: float
    CustomTile: CustomTileState


class ObjectState(Strict):
    GUID: Annotated[str, Field(pattern="^[0-9a-f]{6}$")]
    Name: Literal["Card", "DeckCustom", "Custom_Tile"]
    Transform: TransformState
    Nickname: str
    Description: str
    ColorDiffuse: dict[Literal["r", "g", "b"], float]
    Locked: bool
    Grid: bool
    Snap: bool
    Autoraise: bool
    Sticky: bool
    Tooltip: bool
    HideWhenFaceDown: bool | None = None
    Hands: bool | None = None
    SidewaysCard: bool | None = None
    CardID: int | None = None
    DeckIDs: list[int] = []
    CustomDeck: dict[int, CustomDeckState] = {}
    CustomImage: CustomImageState | None = None
    ContainedObjects: list["ObjectState"] = []


class SaveState(BaseModel):
    SaveName: str
    ObjectStates: list[ObjectState]


def opened(url):
    return Image.open(url2pathname(urlparse(url).path))


def read(rendered):
    return SaveState.model_validate_json(rendered.tabletop.saved_object.read_bytes()).ObjectStates


def face(card):
    """As the game finds it: the hundreds name a sheet, and the rest a place in reading order."""
    sheet = card.CustomDeck[card.CardID // 100]
    row, column = divmod(card.CardID % 100, sheet.NumWidth)
    image = opened(sheet.FaceURL)
    width, height = image.width / sheet.NumWidth, image.height / sheet.NumHeight
    assert (width % 1, height % 1, width / height) == (0, 0, 2.5 / 3.5)
    assert max(image.size) <= 4096
    assert row < sheet.NumHeight
    return image.crop((column * width, row * height, (column + 1) * width, (row + 1) * height))


def middle(image):
    return image.getpixel((image.width // 2, image.height * 2 // 5))


def pack(text, **files):
    return barkrules.Files({"pack.bark": f"pack mine {{ }}\n{text}", **files})


@pytest.fixture(scope="module")
def large(tmp_path_factory, picture):
    text = "".join(f'event e{n:02} "{n}" {{ art: "{n}.png" }}\n' for n in range(72))
    text += 'goal g "[b]Bold" { copies: 3, score 1 }\nrule r { text: "Alone." }'
    files = {f"{n}.png": picture((8, 8), (n, 0, 200)) for n in range(72)}
    folder = tmp_path_factory.mktemp("large") / "my cards #1"
    return barkrules.render_pack(pack(text, **files), folder, tabletop=True)


def test_each_card_points_at_its_own_face_over_several_sheets(large):
    events = read(large)[0]
    assert events.DeckIDs == [card.CardID for card in events.ContainedObjects]
    assert (len(set(events.DeckIDs)), len(events.CustomDeck)) == (72, 2)
    for card in (events.ContainedObjects[n] for n in (0, 11, 68, 69, 71)):
        assert card.CustomDeck.items() <= events.CustomDeck.items()
        assert middle(face(card)) == (int(card.Nickname), 0, 200)


def test_there_is_a_pile_for_each_kind_and_the_board(large):
    events, goals, rule, board = objects = read(large)
    assert [each.Name for each in objects] == ["DeckCustom", "DeckCustom", "Card", "Custom_Tile"]
    assert [each.Transform.rotZ for each in objects] == [180, 180, 0, 0]
    assert len({(each.Transform.posX, each.Transform.posZ) for each in objects}) == 4
    assert list(Counter(goals.DeckIDs).values()) == [3]
    assert "[b]" not in goals.ContainedObjects[0].Nickname
    everything = [*objects, *events.ContainedObjects, *goals.ContainedObjects]
    assert len({each.GUID for each in everything}) == len(everything)
    sheets = [(id_, sheet) for each in objects for id_, sheet in each.CustomDeck.items()]
    assert len(dict(sheets)) == 4
    assert len({opened(sheet.BackURL).tobytes() for _, sheet in sheets}) == 3
    assert max(opened(board.CustomImage.ImageURL).size) > 2000
    # Its name is written in white on the heading.
    assert face(rule).convert("L").crop((30, 60, 200, 130)).getextrema()[1] == 255


def test_art_is_drawn_alike_from_any_format(tmp_path, picture):
    sideways = Image.new("RGB", (80, 40), "red")
    sideways.paste("blue", (0, 0, 40, 40))
    exif, turned = Image.Exif(), io.BytesIO()
    exif[0x0112] = 6  # The left side is the top.
    sideways.save(turned, "JPEG", exif=exif)
    files = {
        "a.webp": picture((9, 9), "blue", "WEBP"),
        "b.jpg": picture((9, 9), (255, 255, 0, 0), "JPEG", "CMYK"),
        "c.jpg": turned.getvalue(),
        "d.png": picture((9, 9), 32896, mode="I;16"),
    }
    text = "".join(f'event {name[0]} {{ art: "{name}" }}\n' for name in files)
    deck = read(barkrules.render_pack(pack(text, **files), tmp_path, tabletop=True))[0]
    wanted = [(0, 0, 255)] * 3 + [(128, 128, 128)]
    for card, colour in zip(deck.ContainedObjects, wanted, strict=True):
        assert middle(face(card)) == pytest.approx(colour, abs=6)


def test_a_second_run_replaces_the_first_and_a_changed_sheet_gets_a_new_address(tmp_path):
    urls = []
    for name in "Rain", "Snow":
        files = pack(f'event e "{name}" {{ }}')
        rendered = barkrules.render_pack(
            files, tmp_path, tabletop=True, url="https://example.com/a/"
        )
        urls += [(each.FaceURL, each.BackURL) for each in read(rendered)[0].CustomDeck.values()]
    assert urls[0][0].startswith("https://example.com/a/event-01.png?")
    assert [old == new for old, new in zip(*urls, strict=True)] == [False, True]
    assert json.loads(rendered.tabletop.saved_object.read_text("ascii"))["SaveName"] == "Mine"
    with pytest.raises(barkrules.SetupError, match="address"):
        barkrules.render_pack(files, tmp_path, tabletop=True, url="example.com")


def test_a_damaged_picture_is_named_and_nothing_is_written(tmp_path, picture):
    data = picture((300, 300))
    files = pack('event e { art: "a.png" }', **{"a.png": data[:60] + data[-12:]})
    with pytest.raises(barkrules.BarkError, match=r"a\.png is damaged"):
        barkrules.render_pack(files, tmp_path / "out", tabletop=True)
    assert not Path(tmp_path, "out").exists()


def test_characters_that_no_font_has_are_found(monkeypatch):
    assert raster.without_a_font("Zoë \u200d\U0010fff0") == "\U0010fff0"
    draw = raster.svg_to_bytes
    monkeypatch.setattr(
        raster, "svg_to_bytes", lambda *a, **k: draw(*a, **k, skip_system_fonts=True)
    )
    with pytest.raises(barkrules.BarkError, match="no font"):
        raster.without_a_font("")
