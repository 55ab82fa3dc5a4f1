"""Drives the built playground. BARKRULES_SITE names a site built with BARKRULES_PLAYGROUND=1."""

import os
from pathlib import Path

import pytest
from selenium.webdriver import Keys
from selenium.webdriver.support.select import Select

import barkrules
from tests.examples.pages import Page, TablePage
from tests.playground.hosting import hosted

SITE = os.environ.get("BARKRULES_SITE")
pytestmark = pytest.mark.skipif(not SITE, reason="BARKRULES_SITE is not set")

# The editor closes braces itself, and typing one steps over it.
WITH_A_SLIP = """# Zoë's card
event gale "Gale <b>" { modify move.distanse -= 2 }
test "a gale slows Waffles" { given { event: gale, walking: [waffles] }, expect move.distance == 3 }
"""


class Playground(Page):
    def type(self, *keys):
        self.all(".cm-content")[0].send_keys(*keys)

    def replace_text(self, text):
        self.type(Keys.CONTROL, "a")
        self.type(text)

    def card_text(self):
        return self.text(".cm-content")

    def press(self, selector):
        self.wait(selector)[0].click()


@pytest.fixture(scope="module")
def site():
    with hosted(Path(SITE).resolve()) as address:
        yield address


@pytest.fixture
def page(browser, site):
    page = Playground(browser)
    page.want_motion(False)
    yield page
    browser.switch_to.default_content()
    browser.execute_script("localStorage.clear()")
    assert page.leave() == []


def test_a_card_is_typed_mended_tested_and_played(page, site, tmp_path):
    browser = page.browser
    browser.get(f"{site}/playground/")
    page.wait("[data-state=sound]")
    page.replace_text(WITH_A_SLIP)
    page.until(lambda: [each.text for each in page.all(".cm-lintRange")] == ["move.distanse"])
    assert page.text("#problems").startswith("Line 2")
    assert page.text(".bark-keyword") == "event"
    page.press("#play")
    page.wait_for("#notice", "Mend the mistakes first.")

    page.press(".mend")
    page.wait("[data-state=sound] #pictures img[alt='Gale <b>']")
    page.press("#test")
    page.wait_for("#outcome", "1 test passed.")

    browser.execute_cdp_cmd(
        "Browser.setDownloadBehavior", {"behavior": "allow", "downloadPath": str(tmp_path)}
    )
    page.press("#download")
    page.until((tmp_path / "my_cards.bark").exists)
    assert barkrules.run_tests(tmp_path / "my_cards.bark").passed

    page.press("#play")
    browser.switch_to.frame(page.wait("[data-part=play] iframe")[0])
    table = TablePage(browser)
    table.settle()
    table.play_until(lambda: table.cards_in("#event"))
    assert (table.text("#stage"), table.cards_in("#event")) == ("Round 2 of 17", ["Gale <b>"])
    table.play_to_the_end()
    assert table.text("#prompt").endswith("won.")
    assert table.text("#faults") == ""

    browser.switch_to.default_content()
    page.press("#write")
    page.type(Keys.CONTROL, Keys.END)
    page.type("event e { on move.")
    page.until(lambda: "end" in [each.text for each in page.all(".cm-completionLabel")])


def test_text_survives_a_reload_and_other_peoples_links(page, site):
    browser = page.browser
    browser.get(f"{site}/playground/index.html")
    page.wait(".cm-line")
    theirs = '# <img src=x onerror="document.title=1"> Zoë'
    page.replace_text(theirs)
    page.press("#share")
    link = page.wait("#notice input")[0].get_attribute("value")
    page.replace_text("# mine")
    browser.refresh()
    page.until(lambda: page.card_text() == "# mine")

    browser.get(link)
    page.until(lambda: page.card_text() == theirs)
    assert not page.all("img[src=x]")
    page.replace_text("# edited")
    browser.get(link[:-8])
    page.wait_for("#notice", "damaged or cut off")
    drafts = page.all("optgroup[label='Your drafts'] option")
    assert len(drafts) == 2
    Select(page.all("#open")[0]).select_by_value(drafts[1].get_attribute("value"))
    page.until(lambda: page.card_text() == "# mine")


def test_the_manual_opens_its_examples_there(page, site):
    page.browser.get(f"{site}/reference/language.html")
    example = page.text(".highlight code").splitlines()[0]
    page.browser.get(page.all(".try-it")[0].get_attribute("href"))
    page.become_a_phone()
    page.wait("[data-state=sound] #pictures img")
    assert example in page.card_text()
    assert page.browser.execute_script("return document.documentElement.scrollWidth") <= 375
