"""Plays through the example's page in Chromium."""

import random
import re

import pytest
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.actions.pointer_input import PointerInput
from selenium.webdriver.support.wait import WebDriverWait

MODULES = "double_dogs", "five_boroughs", "concrete_jungle"
NAME = "<b>Zoë</b> & Co"
ZOES = f"""
remove every dog
dog zoe "{NAME}" {{
  home: yorkville, size: small, likes: sniff, speed: 3, length: 3, pay: 9, copies: 20
  text: "<i>Barks</i> at night."
}}
var litter "<u>Litter</u>": int per space
rule litter {{ on game.setup {{ a1.litter = 2 }} }}
rule broken {{ on move.end {{ walker.tips = 1 / walker.seat }} }}
"""


class Page:
    def __init__(self, browser):
        self.browser = browser

    def all(self, selector):
        return self.browser.find_elements("css selector", selector)

    def text(self, selector):
        return self.browser.find_element("css selector", selector).text

    def wait(self, selector):
        return WebDriverWait(self.browser, 30, 0.005).until(lambda _: self.all(selector))

    def settle(self):
        self.wait("body[aria-busy=false]")

    def click(self, target):
        (self.all(target)[0] if isinstance(target, str) else target).click()
        self.settle()

    def tap(self, target):
        finger = ActionChains(self.browser, devices=[PointerInput("touch", "finger")])
        finger.click(target).perform()
        self.settle()

    def press(self, *keys):
        ActionChains(self.browser).send_keys(*keys).perform()
        self.settle()

    def reach_a_move(self):
        while self.text("#prompt") != "Where do you move to?":
            self.click(".option")

    def own_space(self):
        return self.all(".space:has(.seat-0)")[0].get_attribute("id")


@pytest.fixture
def open_table(browser, serve):
    def open_page(*arguments):
        browser.get(serve("--seed", 3, *arguments))
        page = Page(browser)
        page.settle()
        return page

    yield open_page
    browser.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})
    browser.get("about:blank")
    assert browser.get_log("browser") == []


def test_a_whole_game_with_all_modules(open_table):
    page, pick = open_table(*MODULES), random.Random(1).choice
    while options := page.all(".option, .space.open"):
        page.click(pick(options))
    assert page.text("#stage") == "Game over"
    rows = [[cell.text for cell in row.find_elements("tag name", "td")] for row in page.all("tr")]
    totals, *lines = ([int(cell.replace("$", "") or 0) for cell in row] for row in rows[1:])
    assert totals == [sum(column) for column in zip(*lines, strict=True)]
    assert ("You", "Walker 2", "Walker 3")[totals.index(max(totals))] in page.text("#prompt")
    assert page.text("#faults") == ""
    page.click("#new")
    assert page.text("#stage") == "Set-up"


def test_a_move_with_its_route_a_refusal_a_reload_and_an_undo(open_table):
    page = open_table()
    page.reach_a_move()
    start = page.own_space()
    page.click(".space:has(.seat-1)")
    assert "Walker 2 stands on" in page.wait("#status b")[0].text

    # There is a photo to take here, so the turn does not end by itself and lead to a roll.
    target = page.all(".space.open[aria-label*='Sutton Place']")[0]
    end = target.get_attribute("id")
    ActionChains(page.browser).move_to_element(target).perform()
    points = re.findall(r"(\d+),(\d+)", page.all("#route polyline")[0].get_dom_attribute("points"))
    route = [f"space-{chr(ord('a') + int(x))}{int(y) + 1}" for x, y in points]
    assert (route[0], route[-1]) == (start, end)

    page.click(target)
    page.browser.refresh()
    page.settle()
    assert page.own_space() == end
    page.click("#undo")
    assert page.own_space() == start
    assert not page.all("#undo")[0].is_enabled()


def test_the_keyboard_is_enough(open_table):
    page = open_table()
    while page.text("#stage") != "Round 2 of 17":
        focused = page.browser.switch_to.active_element
        is_offer = {"option", "open"} & set(focused.get_attribute("class").split())
        page.press(Keys.ENTER if is_offer else Keys.TAB)
    page.all("#space-a1")[0].send_keys(Keys.ARROW_RIGHT)
    page.press(Keys.ARROW_DOWN)
    assert page.browser.switch_to.active_element.get_attribute("id") == "space-b2"


def test_a_strangers_pack_on_a_phone(open_table, write_pack):
    page = open_table(write_pack(ZOES))
    phone = {"width": 375, "height": 760, "deviceScaleFactor": 1, "mobile": False}
    page.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", phone)
    page.reach_a_move()
    assert page.text("#market h3") == NAME
    assert "<i>Barks</i> at night." in page.text("#market")
    assert "<u>Litter</u>: a1: 2" in page.text("#shared")
    assert page.all("#space-a1 .token")
    assert not page.all("i, u")
    assert page.browser.execute_script("return document.documentElement.scrollWidth") <= 375

    page.click(".space.open")
    assert "A card misbehaved" in page.text("#faults")
    target = page.all(".space.open")[0]
    end = target.get_attribute("id")
    page.tap(target)
    assert page.text("#status").endswith("again to go there.")
    page.tap(target)
    assert page.own_space() == end

    page.all("#market .link")[0].send_keys(Keys.ENTER)
    assert page.wait("dialog[open] h2")[0].text == NAME
