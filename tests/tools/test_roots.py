from pathlib import Path

import pytest

from barkrules.tools.roots import packs_of

FILES = {
    "snow/pack.bark": "pakc snow {",
    "snow/dogs/big.bark": "",
    "snow/twice.bark": "pack again {}",
    "rain/HEADER.BARK": "\ufeffpack rain {}",
    "rain/events.bark": "# pack nothing",
    "small/one.bark": "pack one {}",
    "small/two.bark": "# Two.\r\npack two {}",
    "small/three.json": '{"barkrules_pack": 1, "pack": {"id": "three"}}',
    "fog/header.json": '{"barkrules_pack": 1, "pack": {"id": "fog"}}',
    "fog/dogs.json": '{"barkrules_pack": 1, "cards": []}',
    "package.json": '{"pack": {}}',
    "loose.bark": "pack loose {}",
    "repository/.git/HEAD": "",
    "repository/stray.bark": "",
}


@pytest.mark.parametrize(
    ("given", "packs"),
    [
        (["snow/dogs/big.bark", "snow/pack.bark", "snow/twice.bark"], [Path("snow")]),
        (["rain/events.bark", "rain/HEADER.BARK"], [Path("rain")]),
        (["small/one.bark", "small/two.bark"], [Path("small/one.bark"), Path("small/two.bark")]),
        (["loose.bark"], [Path("loose.bark")]),
        (["repository/stray.bark"], [Path("repository/stray.bark")]),
        (
            ["fog/dogs.json", "package.json", "small/three.json"],
            [Path("fog"), Path("small/three.json")],
        ),
    ],
)
def test_each_file_finds_its_pack(tmp_path, monkeypatch, given, packs):
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(text.encode())
    assert packs_of(given) == packs
