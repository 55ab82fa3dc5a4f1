"""Starts Chromium under Selenium, for tests and benchmarks."""

import os
import shutil

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
CHROMEDRIVER = shutil.which("chromedriver")
IS_INSTALLED = bool(CHROMIUM and CHROMEDRIVER)


def start():
    from selenium import webdriver

    options = webdriver.ChromeOptions()
    options.binary_location = CHROMIUM
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    unwanted = "gpu quic background-networking component-update sync dev-shm-usage"
    flags = ["headless", "no-first-run", "window-size=1400,1000"]
    flags += [f"disable-{feature}" for feature in unwanted.split()]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        flags.append("no-sandbox")  # Chromium does not start as root without it.
    for flag in flags:
        options.add_argument(f"--{flag}")
    return webdriver.Chrome(options, webdriver.ChromeService(CHROMEDRIVER))
