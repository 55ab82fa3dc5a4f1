"""The field `art`: how pictures are found, checked and carried."""

import io
import json
import pickle
import shutil

import pytest
from PIL import Image

import barkrules
from barkrules import Files
from barkrules.packs.picture_files import measure
from barkrules.vocabulary import limits

CARD = "mine:event:rain"
HEADER = "pack mine { }\n"


def picture(format="PNG", size=(30, 20), mode="RGB", **options):
    file = io.BytesIO()
    Image.new(mode, size, "red").save(file, format, **options)
    return file.getvalue()


def on_its_side(format):
    exif = Image.Exif()
    exif[0x0112] = 6
    return picture(format, (20, 30), exif=exif)


def event(art='"art/rain.png"'):
    return f"event rain {{ {art and f'art: {art},'} modify move.distance -= 1 }}\n"


def in_memory(text, data=None):
    return Files({"pack.bark": HEADER + text, "art/rain.png": data or picture()})


def errors(*packs):
    return [each for each in barkrules.check(*packs) if each.severity == "error"]


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "mine" / "art").mkdir(parents=True)
    (tmp_path / "mine" / "art" / "rain.png").write_bytes(picture())
    (tmp_path / "mine" / "pack.bark").write_text(HEADER + event())
    return tmp_path / "mine"


@pytest.mark.parametrize(
    ("data", "media_type"),
    [
        (picture(), "image/png"),
        (picture("JPEG"), "image/jpeg"),
        (picture("JPEG", progressive=True), "image/jpeg"),
        (on_its_side("JPEG"), "image/jpeg"),
        (on_its_side("PNG"), "image/png"),
        (picture("WEBP"), "image/webp"),
        (picture("WEBP", lossless=True), "image/webp"),
        (picture("WEBP", exif=b"Exif\0\0II*\0\x08\0\0\0\0\0"), "image/webp"),
    ],
    ids=["png", "jpeg", "progressive", "turned", "turned png", "lossy", "lossless", "extended"],
)
def test_a_picture_is_known_by_its_content(data, media_type):
    art = barkrules.load(in_memory(event(), data)).art(CARD)
    assert art == barkrules.Art("art/rain.png", media_type, 30, 20, data)
    for length in (*range(1, 32), len(data) - 20):
        assert measure(data[:length]) is None


def test_art_is_found_beside_a_folder_a_file_and_a_json_pack(folder):
    (folder / "rain.png").write_bytes(picture())
    assert barkrules.load(folder).art(CARD).data == picture()
    assert barkrules.load(folder / "pack.bark").cards[CARD].art == "art/rain.png"
    card = {"kind": "event", "id": "rain", "art": "rain.png"}
    pack = {"barkrules_pack": 1, "pack": {"id": "mine"}, "cards": [card]}
    (folder / "pack.json").write_text(json.dumps(pack))
    assert barkrules.load(folder / "pack.json").art(CARD).data == picture()


def test_a_ruleset_keeps_its_art_when_pickled_and_knows_when_it_has_changed(folder):
    rules = barkrules.load(folder)
    assert rules.is_current()
    (folder / "art" / "rain.png").write_bytes(picture(size=(5, 5)))
    assert not rules.is_current()
    shutil.rmtree(folder)
    assert pickle.loads(pickle.dumps(rules)).art(CARD).data == picture()


@pytest.mark.parametrize(
    ("written", "code"),
    [
        ('"art/snow.png"', "B016"),
        ('"art/rain.png/x.png"', "B016"),
        ('"pack.bark"', "B016"),
        ('"text.png"', "B016"),
        ("rain", "B016"),
        ("3", "B016"),
        ('"../outside.png"', "B005"),
        ('"/outside.png"', "B005"),
        ('"C:/art/rain.png"', "B005"),
        ('"https://example.com/rain.png"', "B005"),
        ('"link.png"', "B005"),
        ('"folder.png"', "B002"),
        ('"long.png"', "B017"),
        ('"vast.png"', "B017"),
        ('"art/rain.png", art: "art/rain.png"', "B201"),
    ],
)
def test_a_bad_picture_is_one_error_at_its_field(folder, written, code):
    (folder.parent / "outside.png").write_bytes(picture())
    (folder / "link.png").symlink_to(folder.parent / "outside.png")
    (folder / "text.png").write_text("<svg/>")
    (folder / "folder.png").mkdir()
    with (folder / "long.png").open("wb") as file:
        file.truncate(limits.ART_BYTES + 1)
    (folder / "vast.png").write_bytes(picture()[:16] + (30_000).to_bytes(4) * 2 + picture()[24:])
    (folder / "pack.bark").write_text(HEADER + event(written))
    assert [(each.code, each.line) for each in errors(folder)] == [(code, 2)]


def test_the_pictures_of_a_pack_have_a_limit_together(monkeypatch):
    monkeypatch.setattr(limits, "PACK_ART_BYTES", len(picture()))
    shared = event() + 'goal dry { art: "./art\\\\rain.png", score 1 }'
    assert errors(in_memory(shared)) == []
    files = {**in_memory(event() + 'goal dry { art: "b.png", score 1 }'), "b.png": picture()}
    assert [each.code for each in errors(Files(files))] == ["B017"]


def test_art_is_no_part_of_the_digest_or_of_the_fields():
    plain = barkrules.load(in_memory(event("")))
    pictured = barkrules.load(in_memory(event() + 'extend dog aku { art: "art/rain.png" }'))
    assert pictured.packs["mine"].digest == plain.packs["mine"].digest
    assert pictured.cards[CARD].fields == plain.cards[CARD].fields
    assert pictured.art("base:dog:aku").path == "art/rain.png"
    assert plain.art(CARD) is None
    assert pictured.restore(plain.new_game(2, seed=1).save()).options


def test_every_kind_and_every_copy_has_art_and_the_last_word_counts():
    rules = barkrules.load(
        in_memory(
            'kind trick { }\ntrick sit { art: "art/rain.png", copies: 2 }\n'
            'action nap { art: "art/rain.png", do { } }\n'
            'extend every dog { art: "art/rain.png" }\nextend dog aku { art: none }'
        )
    )
    assert rules.art("mine:trick:sit~2") == rules.art("mine:action:nap") is not None
    assert [id_ for id_, dog in rules.dogs.items() if not dog.art] == ["base:dog:aku"]
    with pytest.raises(barkrules.SetupError, match="no card"):
        rules.art("rex")


OWN = """extend kind event { art: text = "" }
kind museum { art: int }
museum met { art: 3 }
event rain { art: "a wet dog.png", modify move.distance -= met.art }
"""


def test_a_field_of_a_packs_own_called_art_is_as_any_other():
    other = Files({"o.bark": 'pack other { needs: [mine] }\nevent sun { art: "hot" }'}, name="o")
    rules = barkrules.load(in_memory(OWN + 'goal dry { art: "art/rain.png", score 1 }'), other)
    assert rules.cards[CARD].fields["mine:art"] == "a wet dog.png"
    assert rules.cards["other:event:sun"].fields["mine:art"] == "hot"
    assert rules.cards["mine:museum:met"].fields["art"] == 3
    assert [id_ for id_, card in rules.cards.items() if card.art] == ["mine:goal:dry"]
    # As version 0.1.0 works it out.
    digest = "7d8d1117cf9ae51bcb33058a943ebf458264c006082dde6b51c6b5858199c33f"
    assert barkrules.load(in_memory(OWN)).packs["mine"].digest == digest
