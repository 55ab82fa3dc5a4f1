import json
import tarfile
import zipfile
from pathlib import Path

import openpyxl
import pytest
from hatchling.builders.sdist import SdistBuilder
from hatchling.builders.wheel import WheelBuilder

import barkrules
from barkrules.tools.hatch_hooks.for_barkrules import web_address, with_whole_links

OWN = {"pack.bark", "cards.bark", "tests.bark"}


@pytest.fixture
def folder(tmp_path):
    barkrules.new_pack(tmp_path / "mine")
    return tmp_path / "mine"


def put(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")


def build(builder, folder):
    return Path(next(builder(str(folder)).build(versions=["standard"])))


def carried(folder):
    with zipfile.ZipFile(build(WheelBuilder, folder)) as wheel:
        names = [name for name in wheel.namelist() if ".dist-info/" not in name]
    return {name.removeprefix("barkrules_pack_mine/") for name in names}


def test_a_package_holds_the_pack_and_nothing_else(folder, tmp_path):
    own = {
        "more/cards.json": json.dumps({"barkrules_pack": 1, "cards": [{"art": "art/Zoë b.JPG"}]}),
        "more/a.bark": 'extend dog rex { art: "./art/rex.webp" } # sheets: ["a.csv", "b.xlsx"]',
        "a.csv": "Name;Art\nRex;art\\in sheet.png\n",
        **dict.fromkeys(["art/rex.webp", "art/Zoë b.JPG", "art/in sheet.png", "art/a&b.jpeg"], ""),
    }
    stray = ["env3/pyvenv.cfg", "env3/lib/base.bark", ".git/a.bark", "~$b.xlsx", "notes.md"]
    stray += ["barkrules-save.json", "sales.csv", "printed/rex.webp", "art/unused.png"]
    put(folder, own | dict.fromkeys(stray, "{}") | {".gitignore": "art/\n"})
    book = openpyxl.Workbook()
    book.active.append(["Rex", "art/a&b.jpeg"])
    book.save(folder / "b.xlsx")
    put(tmp_path, {"outside.bark": ""})
    (folder / "out.bark").symlink_to(tmp_path / "outside.bark")
    assert carried(folder) == {*OWN, *own, "b.xlsx"}

    with tarfile.open(build(SdistBuilder, folder)) as sdist:
        names = {name.partition("/")[2] for name in sdist.getnames()}
    building = {"pyproject.toml", "hatch_build.py", "PKG-INFO", ".gitignore"}
    assert names == {*OWN, *own, "b.xlsx", *building}


@pytest.mark.parametrize(
    ("header", "version"),
    [
        ('{ version : "1.2" }', "1.2"),
        ("{ }", "0.0.0"),
        ('{ version: "2.1-draft" }', "2.1+draft"),
        ('{ version: "spring.2+a+b" }', "0+spring.2.a.b"),
        ('{ version: "1..-" }', "1"),
        ('{ version: "1.0-beta" }', "1.0b0"),
        ('"A {b}" { # version: "9"\r\n text: "} version: \\"8\\"", version: """3""" }', "3"),
    ],
)
def test_any_version_that_passes_check_is_built(folder, header, version):
    (folder / "pack.bark").unlink()
    put(folder, {"head/er.bark": f"\ufeffpack mine {header}\n"})
    assert barkrules.check(folder) == []
    assert build(WheelBuilder, folder).name.split("-")[1] == version


@pytest.mark.parametrize(
    ("remote", "address"),
    [
        ("https://example.org/me/b", "https://example.org/me/b"),
        ("https://me:t@ken@example.org:8443/me/b.git/", "https://example.org:8443/me/b"),
        ("git@example.org:me/b.git", "https://example.org/me/b"),
        ("ssh://git@example.org:22/me/b.git", "https://example.org/me/b"),
        ("https://example.org/me/b?token=secret", ""),
        ("/home/me/b", ""),
        ("", ""),
    ],
)
def test_an_address_holds_no_secret(remote, address):
    assert web_address(remote) == address


def test_no_link_of_the_readme_is_left_relative():
    kept = " [c](https://example.org) [d](#top) `a[0](1)`"
    readme = "[a](docs/a.md#x) ![b](b.svg)" + kept
    whole = "[a](R/blob/1f/docs/a.md#x) ![b](R/raw/1f/b.svg)"
    assert with_whole_links(readme, "R", "1f") == whole + kept
    assert with_whole_links(readme, "", "1f") == "a (`docs/a.md#x`) " + kept
