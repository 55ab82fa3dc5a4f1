"""The built manual is complete, and needs no other host."""

import re
import subprocess
import sys

import pytest

import barkrules.bots
from barkrules.vocabulary.hooks import HOOKS
from barkrules.vocabulary.words import FUNCTIONS, NAMES, VERBS
from tests.docs.pages import ROOT


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    command = [sys.executable, "-m", "mkdocs", "build", "--strict", "--site-dir", folder]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return folder


def missing(site, page, pattern, names):
    html = (site / "reference" / f"{page}.html").read_text(encoding="utf-8")
    assert names
    return [name for name in names if pattern.format(name) not in html]


def test_the_reference_leaves_nothing_out(site):
    source = "".join(path.read_text(encoding="utf-8") for path in ROOT.glob("barkrules/**/*.py"))
    codes = {code.lower() for code in re.findall(r'"([BW]\d{3})"', source)}
    assert not missing(site, "diagnostics", 'id="{}"', codes)
    assert not missing(site, "api", 'id="barkrules.{}"', barkrules.__all__)
    assert not missing(site, "api", 'id="barkrules.bots.{}"', barkrules.bots.__all__)
    assert not missing(site, "hooks", "<td><code>{}</code>", HOOKS)
    assert not missing(site, "words", "<td><code>{}", [*NAMES, *FUNCTIONS, *VERBS])
    assert not missing(site, "packs", "<td><code>{}</code>", ["market.size", "borough.enter"])
    assert not missing(site, "gallery", 'alt="{}"', ["Rainy Day", "Tip Jar", "Taxi!", "Aku"])


def test_each_page_is_filled_in_and_loads_only_the_manuals_files(site):
    for page in set(site.rglob("*.html")) - {site / "404.html"}:
        html = page.read_text(encoding="utf-8")
        assert "Filled in when" not in html, page
        for address in re.findall(r'<(?:img|script|link)\b[^>]*\b(?:src|href)="([^"]*)"', html):
            assert (page.parent / address).is_file(), (page, address)
