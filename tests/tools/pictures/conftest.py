"""A pack whose names and texts are as awkward as people can make them."""

import io

import pytest
from PIL import Image

import barkrules

NAMES = {
    "markup": "<b>Zoë</b> & Co",
    "long": "Sir Reginald Fluffington the Third, Earl of Upper Barkshire and Keeper of the Ball",
    "unbroken": "W" * 90,
    "chinese": "小白狗和它的好朋友们一起去中央公园散步",
    "hebrew": "כלב קטן וחמוד (מאוד) שאוהב לרוץ בפארק!",
    "arabic": "الكلب الصغير الذي يحب اللعب في الحديقة",
    "hindi": "छोटा कुत्ता जो पार्क में खेलना पसंद करता है",
    "russian": "Шарик Жужжащий Широкощёкий",
    "emoji": "🐕‍🦺🐩 Good boy 👩🏽‍🚀🇳🇿" + "🦴" * 20,
    "stacked": "Z" + "\u0301" * 60 + "algo ﷽",
}
TRAITS = "home: yorkville, speed: 4, length: 3, pay: 1000000000"
PET = "size: large, likes: sniff, avoids: [small, medium, large], solo: true"


SHAPES = {
    "wide": (160, 90),
    "tall": (60, 90),
    "square": (50, 50),
    "line": (900, 1),
    "pole": (1, 900),
}


def _picture(size, colour="red", format="PNG", mode="RGB", **options):
    file = io.BytesIO()
    Image.new(mode, size, colour).save(file, format, **options)
    return file.getvalue()


@pytest.fixture(scope="session")
def picture():
    """`picture(size, colour, format, mode)` gives the bytes of a picture in one colour."""
    return _picture


def dog_with_pets(count):
    pets = "\n".join(f'pet p{n} "{NAMES["long"][: 5 + 9 * n]}" {{ {PET} }}' for n in range(count))
    return f'dog pack_of_{count} {{\n{TRAITS}, text: "They bark at once."\n{pets}\n}}'


@pytest.fixture(scope="session")
def awkward_names():
    return NAMES


@pytest.fixture(scope="session")
def awkward_pack(tmp_path_factory):
    fields = {f"a_field_with_a_long_name_{n}": n + 1 for n in range(12)}
    cards = [
        'pack awkward { version: "1.0.0", needs: [base] }',
        *(f'dog {id_} "{name}" {{ {TRAITS}, {PET} }}' for id_, name in NAMES.items()),
        *(f'event {id_} "{name}" {{ text: "{name * 5}" }}' for id_, name in NAMES.items()),
        *map(dog_with_pets, (2, 4, 7)),
        *(
            f'{card.replace("pack_of", shape)[:-1]} art: "{shape}.png" }}'
            for shape in SHAPES
            for card in (
                *map(dog_with_pets, (1, 4)),
                f'event {shape} {{ text: "{NAMES["long"]}"\n}}',
            )
        ),
        f'goal endless {{ text: "{"Walk on and on. " * 125}", score 1 }}',
        "event wordless { modify move.distance += 1\n on event.apply { walker.tips += 1 } }",
        f"kind form {{ {', '.join(f'{name}: int = {n}' for name, n in fields.items())} }}",
        "form filled {}",
        "kind toy { squeaks: bool = false, motto: text, suits: [size] }",
        f'toy duck {{ copies: 3, squeaks: true, motto: "{NAMES["long"]}", suits: [small] }}',
    ]
    file = tmp_path_factory.mktemp("awkward") / "awkward.bark"
    file.write_text("\n".join(cards), encoding="utf-8")
    for shape, size in SHAPES.items():
        file.with_name(f"{shape}.png").write_bytes(_picture(size))
    return file


@pytest.fixture(scope="session")
def awkward_rules(awkward_pack):
    return barkrules.load(awkward_pack)
