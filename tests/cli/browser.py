"""Chromium, and a reader's ways with report.html in it."""

import contextlib
import os
from pathlib import Path

import pytest
from conftest import tool

webdriver = pytest.importorskip("selenium.webdriver", reason="python3-selenium is not installed")
Keys = webdriver.Keys
FLAGS = ("--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
         "--disable-component-update --disable-sync").split()

# Words that lie on two lines, and elements that are wider than their room.
LAYOUT_FAULTS = """
const faults = [];
const nodes = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
for (let node; node = nodes.nextNode();)
  for (const {0: word, index} of node.data.matchAll(/\\d[\\d,]*,\\d{3}\\b|\\w+/g)) {
    const range = new Range();
    range.setStart(node, index);
    range.setEnd(node, index + word.length);
    if (new Set([...range.getClientRects()].map(({top}) => top)).size > 1) faults.push(word);
  }
for (const box of document.querySelectorAll("html, .scroll, table, td, .cause, .answer, #filters"))
  if (box.scrollWidth > box.clientWidth + 1) faults.push(box.cloneNode().outerHTML);
return faults;
"""


@contextlib.contextmanager
def chromium(profile):
    options = webdriver.ChromeOptions()
    options.binary_location = tool("chromium")
    sandbox = ["--no-sandbox"] if os.geteuid() == 0 else []
    for flag in *FLAGS, *sandbox, f"--user-data-dir={profile}":
        options.add_argument(flag)
    service = webdriver.chrome.service.Service(tool("chromedriver"))
    with webdriver.Chrome(service=service, options=options) as driver:
        yield driver


class Page:
    def __init__(self, driver):
        self.driver = driver
        self.script = driver.execute_script

    def resize(self, width, height=900):
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {
            "width": width, "height": height, "deviceScaleFactor": 1, "mobile": False})

    def prefer(self, scheme):
        self.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {
            "features": [{"name": "prefers-color-scheme", "value": scheme}]})

    def visit(self, folder, fragment=""):
        """Loads the page afresh, as a link from elsewhere does."""
        self.driver.get("about:blank")
        self.driver.get(Path(folder, "report.html").resolve().as_uri() + fragment)
        assert self.complaints() == []

    def complaints(self):
        return self.driver.get_log("browser")

    def fragment(self):
        return self.script("return location.hash")

    def each(self, selector, expression):
        """The expression's value for each `element` that fits the selector and is displayed."""
        return self.script(f"""return [...document.querySelectorAll(arguments[0])]
            .filter((element) => element.checkVisibility()).map((element) => {expression})""",
                           selector)

    def texts(self, selector):
        return [" ".join(text.split()) for text in self.each(selector, "element.innerText")]

    def ids(self, selector=".cause"):
        return self.each(selector, "element.id")

    def in_sight(self, selector):
        """Whether the element is in the window, and nothing covers it."""
        return self.script("""const element = document.querySelector(arguments[0]);
            const {x, y} = element.getBoundingClientRect();
            return element.contains(document.elementFromPoint(x + 10, y + 5))""", selector)

    def controls(self):
        return self.each("#search, #decoder, #verdict", "element.value")

    def click(self, selector):
        element = self.driver.find_element("css selector", selector)
        self.script("arguments[0].scrollIntoView({block: 'center'})", element)
        element.click()

    def press(self, *keys):
        webdriver.ActionChains(self.driver).send_keys(*keys).perform()

    def search(self, text):
        """Pastes over the search. Returns why each listed cause matches, by its id."""
        self.script("document.querySelector('#search').select()")
        self.driver.execute_cdp_cmd("Input.insertText", {"text": text})
        return dict(self.each(".cause", "[element.id, element.querySelector('.why').textContent]"))

    def open_all(self):
        self.script("document.querySelectorAll('summary').forEach((row) => row.click())")

    def clipboard(self):
        self.driver.execute_cdp_cmd("Browser.grantPermissions",
                                    {"permissions": ["clipboardReadWrite"]})
        return self.driver.execute_async_script(
            "navigator.clipboard.readText().then(arguments[0])")

    def layout_faults(self):
        return self.script(LAYOUT_FAULTS)
