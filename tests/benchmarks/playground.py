"""The playground in Chromium, by the clock: the time to load, and from a key to its diagnostic.

It builds the site, unless BARKRULES_SITE names one that was built with the playground.
"""

import os
import shutil
import statistics
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from timing import duration, table

ROOT = Path(__file__).parents[2]
sys.path.append(str(ROOT))
VISITS, EDITS = 3, 6
# Notes when the page first has a verdict, and how long after the last key each later one comes.
STOPWATCH = """
let pressed = 0;
window.waits = [];
addEventListener("keydown", () => (pressed = performance.now()), true);
const note = () => waits.push((performance.now() - pressed) / 1000);
new MutationObserver(note).observe(document, { subtree: true, attributeFilter: ["data-state"] });
"""


def visit(address):
    """In a new browser, so that nothing is cached."""
    from selenium.webdriver import Keys

    from tests import chromium
    from tests.examples.pages import Page

    with chromium.start() as browser:
        page = Page(browser)
        browser.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": STOPWATCH})
        browser.get(address)
        page.wait("#pictures img")
        editor = page.all(".cm-content")[0]
        editor.send_keys(Keys.CONTROL, Keys.END)
        for _ in range(EDITS // 2):
            editor.send_keys("?")
            page.wait("[data-state=wrong]")
            picture = page.all("#pictures img")[0]
            editor.send_keys(Keys.BACKSPACE)
            page.until(lambda old=picture: page.all("#pictures img")[0] != old)
        return browser.execute_script("return waits")


def main():
    from tests import chromium
    from tests.playground.hosting import hosted

    built = os.environ.get("BARKRULES_SITE")
    if not (chromium.IS_INSTALLED and (built or shutil.which("npm"))):
        print("\nThe playground is not measured, as that needs Chromium, chromedriver and npm.")
        return
    with TemporaryDirectory() as scratch:
        site = Path(built or f"{scratch}/site").resolve()
        if not built:
            build = [sys.executable, "-m", "mkdocs", "build", "--quiet", "--site-dir", site]
            environment = os.environ | {"BARKRULES_PLAYGROUND": "1"}
            subprocess.run(build, cwd=ROOT, env=environment, check=True)
        rows = []
        with hosted(site) as address:
            for example in "an_event", "buried_bones":
                visits = [visit(f"{address}/playground/#example={example}") for _ in range(VISITS)]
                edits = [wait for _, *waits in visits for wait in waits]
                load = statistics.median(first for first, *_ in visits)
                rows.append([example, *map(duration, (load, statistics.median(edits), max(edits)))])
        size = sum(path.stat().st_size for path in site.glob("playground/**/*.*"))
    header = ["Example", "Load, to the first verdict", "Key to diagnostics", "The slowest key"]
    table(f"The playground ({size / 1e6:.1f} MB)", header, rows)
