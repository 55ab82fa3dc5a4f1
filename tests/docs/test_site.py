"""The built manual is complete, needs no other host, and works in a browser."""

import re
import subprocess
import sys

import pytest
from selenium.webdriver.support.ui import WebDriverWait

import barkrules.bots
from barkrules.vocabulary.hooks import HOOKS
from barkrules.vocabulary.verbs import VERBS
from barkrules.vocabulary.words import FUNCTIONS, NAMES
from tests.docs.pages import ROOT
from tests.playground.hosting import hosted


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    command = [sys.executable, "-m", "mkdocs", "build", "--strict", "--site-dir", folder]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return folder


@pytest.fixture(scope="module")
def address(site):
    with hosted(site) as address:
        yield address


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
    assert not missing(site, "hooks", '<h3 id="{}"', HOOKS)
    assert not missing(site, "verbs", '<h2 id="{}"', VERBS)
    assert not missing(site, "functions", '<h2 id="{}"', FUNCTIONS)
    assert not missing(site, "words", "><code>{}</code></td>", NAMES)
    assert not missing(site, "packs", '<h4 id="{}"', ["market.size", "borough.enter"])
    assert not missing(site, "gallery", 'alt="{}"', ["Rainy Day", "Tip Jar", "Taxi!", "Aku"])


def test_each_page_is_filled_in_and_loads_only_the_manuals_files(site):
    for page in set(site.rglob("*.html")) - {site / "404.html"}:
        html = page.read_text(encoding="utf-8")
        assert "Filled in when" not in html, page
        for address in re.findall(r'<(?:img|script|link)\b[^>]*\b(?:src|href)="([^"]*)"', html):
            assert (page.parent / address).is_file(), (page, address)


def test_search_puts_the_entry_of_a_name_first(browser, address):
    def first_entry(_):
        return browser.execute_script(
            """return document.querySelector(".md-search-result__link[href*='#']")?.href ?? "";"""
        )

    browser.get(f"{address}/index.html")
    box = browser.find_element("css selector", ".md-search__input")
    for query, anchor in {
        "Game.play": "barkrules.Game.play",
        "barkrules.load": "barkrules.load",
        "step_cost": "move.step_cost",
        "move.distance": "move.distance",
        "nearest_empty": "nearest_empty",
        "any": "any",
        "perform": "perform",
        "hidden hand": "keep-a-hidden-hand",
        "B204": "b204",
    }.items():
        box.click()
        box.clear()
        box.send_keys(query)
        WebDriverWait(browser, 30).until(
            lambda _, anchor=anchor: first_entry(_).endswith(f"#{anchor}"), query
        )


def test_a_copy_button_takes_the_command_alone(browser, address):
    browser.get(f"{address}/tutorials/first-card.html")
    browser.execute_script(
        """document.addEventListener("copy", ({ target }) => { window.copied = target.value; });"""
    )
    browser.find_element("css selector", ".language-console [data-clipboard-target]").click()
    assert browser.execute_script("return window.copied") == "barkrules new weather"
    browser.get(f"{address}/tutorials/embed.html")
    assert browser.find_elements("css selector", ".language-python [data-clipboard-target]")
    assert not browser.find_elements("css selector", ".language-text [data-clipboard-target]")


def test_a_table_keeps_its_labels_on_a_phone(browser, address):
    phone = {"width": 390, "height": 800, "deviceScaleFactor": 1, "mobile": True}
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", phone)
    try:
        browser.get(f"{address}/reference/kinds.html")
        shown = browser.execute_script(
            """return [...document.querySelectorAll("tbody tr")[1].cells].map((cell) => [
                getComputedStyle(cell, "::before").content,
                cell.getBoundingClientRect().right <= 390,
            ]);"""
        )
    finally:
        browser.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})
    assert shown == [
        [f'"{each}"', True] for each in ("Field", "Type", "Default", "Range", "Meaning")
    ]
