"""Drives a page in Chromium as a person would. Each wait is long, for slow machines."""

import random

from selenium.common import StaleElementReferenceException
from selenium.webdriver import ActionChains
from selenium.webdriver.common.actions.pointer_input import PointerInput
from selenium.webdriver.support.wait import WebDriverWait

PATIENCE = 120
PHONE = {"width": 375, "height": 700, "deviceScaleFactor": 1, "mobile": False}
IN_SIGHT = """
const { left, right, top, bottom } = arguments[0].getBoundingClientRect();
const shows = (y) => arguments[0].contains(document.elementFromPoint((left + right) / 2, y));
return shows(top + 2) && shows(bottom - 2);
"""


class Page:
    def __init__(self, browser):
        self.browser = browser

    def all(self, selector):
        return self.browser.find_elements("css selector", selector)

    def text(self, selector):
        return self.browser.find_element("css selector", selector).text

    def until(self, condition, what=""):
        redrawn = [StaleElementReferenceException]
        waiting = WebDriverWait(self.browser, PATIENCE, 0.05, redrawn)
        return waiting.until(lambda _: condition(), what)

    def wait(self, selector):
        return self.until(lambda: self.all(selector), selector)

    def wait_for(self, selector, words):
        self.until(lambda: words in self.text(selector), f"{words!r} in {selector}")

    def is_in_sight(self, element):
        return self.browser.execute_script(IN_SIGHT, element)

    def become_a_phone(self):
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", PHONE)

    def want_motion(self, wanted):
        """Without motion, the table makes no pause for a bot's turn."""
        feature = {"name": "prefers-reduced-motion", "value": "" if wanted else "reduce"}
        self.browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": [feature]})

    def leave(self):
        """Gives the errors in the console."""
        self.browser.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})
        self.browser.get("about:blank")
        return [entry["message"] for entry in self.browser.get_log("browser")]


class TablePage(Page):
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

    def play_until(self, done):
        pick = random.Random(1).choice
        while not done():
            self.browser.execute_script("arguments[0].click()", pick(self.all(".option, .open")))
            self.settle()

    def reach_a_move(self):
        self.play_until(lambda: self.text("#prompt") == "Where do you move to?")

    def play_to_the_end(self):
        self.play_until(lambda: self.all("#scores"))

    def own_space(self):
        return self.all(".space:has(.seat-0)")[0].get_attribute("id")

    def cards_in(self, selector):
        return [image.get_attribute("alt") for image in self.all(f"{selector} .card img")]
