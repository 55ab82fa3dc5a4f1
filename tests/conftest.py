"""Fixtures for tests that write small packs and play them."""

import os
import random

import pytest

import barkrules
from barkrules.checker.passes import check_packs
from barkrules.diagnostics import Findings
from barkrules.loading import build, diagnose
from barkrules.packs.header import PackFiles, build_pack
from barkrules.packs.reading import Sources, read_packs
from tests import chromium


@pytest.fixture
def write_pack(tmp_path):
    """`write_pack(text, id="mine", needs="base", **more_files)` gives a pack's folder.

    The text is `cards.bark`, and keeps its line numbers; the header has a file of its own.
    """

    def write(text, id="mine", needs="base", **files):
        folder = tmp_path / id
        folder.mkdir(exist_ok=True)
        header = f'pack {id} {{ version: "1.0.0", needs: [{needs}] }}\n'
        for name, content in {"pack": header, "cards": text, **files}.items():
            (folder / f"{name}.bark").write_text(content, encoding="utf-8")
        return folder

    return write


@pytest.fixture(scope="session")
def base_rules():
    return barkrules.load()


@pytest.fixture(scope="session")
def play_on():
    """`play_on(game, until=None, seed=0)` plays at random, to the end or until `until(game)`."""

    def play(game, until=None, seed=0):
        pick = random.Random(seed).choice
        while not game.over and not (until and until(game)):
            game.play(pick(game.options))
        return game

    return play


@pytest.fixture(scope="session")
def read_text():
    """`read_text(text, findings)` gives the sources of the base game and a pack of that text."""
    base = read_packs([], Findings())

    def read(text, findings):
        texts = {"pack.bark": 'pack mine { version: "1.0.0", needs: [base] }', "cards.bark": text}
        files = PackFiles("mine", texts, bundled=False, requested=True)
        packs = [*base.packs, build_pack(files, findings, None)]
        return Sources(packs, ["mine"], [*base.files, files])

    return read


@pytest.fixture(scope="session")
def check_text(read_text):
    """`check_text(text)` is `check` on a pack of that text, without reading the base game anew."""

    def check(text):
        findings = Findings()
        diagnose(read_text(text, findings), findings)
        return findings.sorted()

    return check


@pytest.fixture(scope="session")
def load_text(read_text):
    """`load_text(text)` is `load` on a pack of that text, without reading the base game anew."""

    def load(text):
        findings = Findings()
        sources = read_text(text, findings)
        return build(sources, check_packs(sources.packs, findings), findings)

    return load


@pytest.fixture
def card_tests(write_pack):
    """`card_tests(text)` runs the tests in a pack of that text, and gives each failure's line."""

    def run(text, *others, **header):
        report = barkrules.run_tests(write_pack(text, **header), *others)
        assert report.results
        return [f"{each.name}:{each.failed_line}: {each.message}" for each in report.failures]

    return run


@pytest.fixture(scope="module")
def browser():
    """Chromium under Selenium. Without it a test skips, unless BARKRULES_REQUIRE_BROWSER is set."""
    if not chromium.IS_INSTALLED:
        give_up = pytest.fail if os.environ.get("BARKRULES_REQUIRE_BROWSER") else pytest.skip
        give_up("this test needs chromium and chromedriver on PATH")
    with chromium.start() as driver:
        yield driver
