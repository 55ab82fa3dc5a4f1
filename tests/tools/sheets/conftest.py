"""Fixtures that save small sheets and import them."""

import csv
import io
import itertools

import openpyxl
import pytest
from PIL import Image

import barkrules
from barkrules.diagnostics import Findings
from barkrules.packs.digest import shape
from barkrules.packs.reading import read_packs
from barkrules.syntax.tree import Test


@pytest.fixture
def new_path(tmp_path):
    """`new_path(name)` is a path of that name in a folder of its own."""
    numbers = itertools.count()

    def new(name):
        folder = tmp_path / str(next(numbers))
        folder.mkdir()
        return folder / name

    return new


@pytest.fixture(params=["csv", "xlsx"])
def save(request, new_path):
    """`save(rows)` gives a CSV file in one run of a test, and a workbook in another."""

    def save_rows(rows):
        path = new_path(f"dogs.{request.param}")
        if request.param == "csv":
            with path.open("w", encoding="utf-8", newline="") as file:
                csv.writer(file).writerows(rows)
        else:
            book = openpyxl.Workbook()
            for row in rows:
                book.active.append(row)
            book.save(path)
        return path

    return save_rows


@pytest.fixture
def imported(new_path):
    """`imported(file)` gives the folder of the pack `kennel`."""

    def run(file, **options):
        folder = new_path("kennel")
        barkrules.import_pack(file, folder, **options)
        return folder

    return run


@pytest.fixture
def refused(new_path):
    """`refused(file)` gives the errors of an import, which must have written nothing."""

    def run(file):
        folder = new_path("kennel")
        with pytest.raises(barkrules.PackError) as raised:
            barkrules.import_pack(file, folder)
        assert not folder.exists()
        return [each for each in raised.value.diagnostics if each.severity == "error"]

    return run


@pytest.fixture(scope="session")
def meaning():
    """`meaning(pack)` is its digest, and its tests without their positions."""

    def read(pack):
        findings = Findings()
        sources = read_packs([pack], findings, tests=True)
        assert findings.sorted() == []
        (own,) = (each for each in sources.packs if each.id in sources.requested)
        return own.digest, [shape(node) for node in own.declarations if isinstance(node, Test)]

    return read


@pytest.fixture(scope="session")
def png():
    file = io.BytesIO()
    Image.new("RGB", (2, 2)).save(file, "PNG")
    return file.getvalue()
