"""report.html, in Chromium."""

import json
import os
import sqlite3
from pathlib import Path

import awkward
import pytest
from conftest import PROGRAM, bulky, export, installation, teasel, tool, wait_until
from reported import (cause_of, run_on, run_on_faulty, run_with_awkward_decoder,
                      run_with_every_group)

webdriver = pytest.importorskip("selenium.webdriver", reason="python3-selenium is not installed")
FLAGS = ("--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
         "--disable-component-update --disable-sync --window-size=1200,900").split()


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    options = webdriver.ChromeOptions()
    options.binary_location = tool("chromium")
    sandbox = ["--no-sandbox"] if os.geteuid() == 0 else []
    for flag in *FLAGS, *sandbox, f"--user-data-dir={tmp_path_factory.mktemp('profile')}":
        options.add_argument(flag)
    service = webdriver.chrome.service.Service(tool("chromedriver"))
    with webdriver.Chrome(service=service, options=options) as driver:
        yield driver


@pytest.fixture
def causes():
    return run_on_faulty("ppc64", ["capstone", "gnu", "llvm"], ["1c008000", "a4000000", "7c000474"])


def visit(browser, fragment=""):
    browser.get(Path("run/report.html").resolve().as_uri() + fragment)
    assert browser.get_log("browser") == []


def texts(browser, selector):
    return [element.text for element in browser.find_elements("css selector", selector)]


def listed(browser):
    return [row.get_attribute("id") for row in browser.find_elements("css selector", ".cause")
            if row.is_displayed()]


def press(browser, *keys):
    webdriver.ActionChains(browser).send_keys(*keys).perform()


def test_lenient_causes_disputes_and_gaps_have_places_of_their_own(browser):
    causes = run_with_every_group()
    visit(browser)
    ids = {section: [row.get_attribute("id") for row in
                     browser.find_elements("css selector", f"#{section} .cause")]
           for section in ("blaming", "lenient", "others")}
    for section, name in ("blaming", "bug"), ("lenient", "lenient"):
        assert ids[section] == [cause["id"] for cause in causes if cause["class"] == name] != []
    first, *rest = (cause for cause in causes if cause["verdict"] == "disputed")
    assert rest and [cause for cause in (first, *rest) if cause["id"] in ids["others"]] == [first]
    visit(browser, "#" + rest[0]["id"])
    assert rest[0]["decoder"] in texts(browser, ".cause[open] .title")[0]
    browser.find_element("xpath", "//*[@id='coverage']//tr[th='SM4']//a").send_keys("\n")
    wait_until(lambda: "vsm4key4" in " ".join(texts(browser, ".cause[open] .title")))
    press(browser, "/", "lock")
    assert not browser.find_element("css selector", "#lacks").is_displayed()


def test_the_list_can_be_searched_and_filtered(browser, causes):
    visit(browser)
    assert listed(browser) == [cause["id"] for cause in causes]
    assert len(texts(browser, "#plots polyline")) == 2
    press(browser, "/", "MULLI")
    assert listed(browser) == [cause_of(causes, "capstone", "wrong-text")["id"]]
    browser.find_element("css selector", "button[title^='llvm, accepts-invalid']").click()
    assert listed(browser) == [cause_of(causes, "llvm", "accepts-invalid")["id"]]
    browser.find_element("css selector", "[type=reset]").click()
    assert len(listed(browser)) == len(causes)


def test_a_link_opens_a_cause_with_its_difference_and_trigger_marked(browser, causes):
    cause = cause_of(causes, "capstone", "wrong-text")
    visit(browser, "#" + cause["id"])
    assert texts(browser, ".answers mark") == ["0x8000", "-32768"]
    assert "".join(texts(browser, ".bit")) == f"{int(cause['witness'], 16):032b}"
    assert "".join(texts(browser, ".bit.trigger")) == cause["pattern"].replace("x", "")


def test_a_little_endian_word_is_drawn_as_its_manual_does(browser):
    causes = run_on_faulty("ppc64le", ["capstone", "gnu"], ["0080001c"])
    cause = cause_of(causes, "capstone", "wrong-text")
    visit(browser)
    assert texts(browser, ".glimpse mark") == ["0x8000", "-32768"]
    press(browser, "j", webdriver.Keys.ENTER)
    assert "".join(texts(browser, ".bit")) == f"{0x1c008000:032b}"
    assert "`0080001c` (the word `0x1c008000`)" in export("run", "markdown", "--cause", cause["id"])


def test_the_keyboard_alone_copies_a_bug_report(browser, causes):
    visit(browser)
    press(browser, "j", "j", "j", "k", webdriver.Keys.ENTER, webdriver.Keys.TAB,
          webdriver.Keys.ENTER)
    browser.execute_cdp_cmd("Browser.grantPermissions", {"permissions": ["clipboardReadWrite"]})
    copied = browser.execute_async_script("navigator.clipboard.readText().then(arguments[0])")
    assert copied == export("run", "markdown", "--cause", causes[1]["id"])


def test_the_theme_follows_the_system_and_the_button(browser, causes):
    def is_dark():
        colour = browser.execute_script("return getComputedStyle(document.body).backgroundColor")
        return int(colour[len("rgb("):].split(",")[0]) < 128

    for scheme in "dark", "light":
        browser.execute_cdp_cmd("Emulation.setEmulatedMedia",
                                {"features": [{"name": "prefers-color-scheme", "value": scheme}]})
        visit(browser)
        assert is_dark() == (scheme == "dark")
        browser.find_element("id", "theme").click()
        assert is_dark() != (scheme == "dark")


def test_a_decoders_text_stays_text(browser):
    causes = run_with_awkward_decoder()
    visit(browser)
    browser.execute_script("document.querySelectorAll('summary').forEach((row) => row.click())")
    assert listed(browser) and not texts(browser, "img") and browser.get_log("browser") == []
    shown = texts(browser, ".answer:first-child .text")
    assert shown[:len(causes)] == [cause["seen"] for cause in causes.values()]
    assert awkward.ANSWERS["f4"].decode() in shown


def test_a_run_with_no_cause_says_so(browser):
    assert run_on("ppc64", ["gnu", "llvm"], ["60000000"]) == []
    visit(browser)
    assert texts(browser, "h1") == ["ppc64: no cause blames a decoder"]


@bulky
def test_a_flood_of_causes_leaves_the_page_under_10_mb(browser, causes):
    with sqlite3.connect("run/run.sqlite") as database:
        database.execute("DELETE FROM checksums")
        database.executemany("INSERT INTO causes (record) VALUES (?)", (
            [json.dumps({**causes[0], "id": f"{number:012x}", "title": "long " * 6000})]
            for number in range(250)))
    database.close()
    teasel("report", "run")
    assert Path("run/report.html").stat().st_size < 10_000_000
    visit(browser, f"#{150:012x}")
    assert "no room for this cause's evidence" in texts(browser, ".evidence")[0]
    assert "no room for the last" in texts(browser, "#omitted")[0]


def test_the_claims_about_details_stand_side_by_side(browser, monkeypatch):
    monkeypatch.setenv("PLANTED", "groups")
    program = installation(capstone=PROGRAM.parent / "tests" / "planted-details")
    causes = run_on("x86_64", ["capstone", "gnu", "zydis"], ["ffd0"], "--details", program=program)
    cause = next(cause for cause in causes if cause["title"].startswith("marks as a return"))
    visit(browser, "#" + cause["id"])
    heading, own, other = texts(browser, "[open] .claims tr")
    assert "flow" in heading.lower() and own.startswith("capstone") and other.startswith("zydis")
    assert own.endswith("return") and other.endswith("call")
    assert texts(browser, "[open] .claims mark") == ["return"]
