"""report.html, in Chromium."""

import json
import re
import shutil
import sqlite3
from collections import namedtuple
from pathlib import Path

import awkward
import listed
import pytest
from browser import Keys, Page, chromium
from conftest import (PROGRAM, ROOT, bulky, export, installation, json_lines, summary, teasel,
                      wait_until)
from reported import (cause_of, run_on, run_on_faulty, run_with_awkward_decoder,
                      run_with_every_group)

Run = namedtuple("Run", "folder causes")
LOCKED = {"f001c0": "lock add %eax,%eax", "f009c0": "lock or %eax,%eax",
          "f021c0": "lock and %eax,%eax", "f029c0": "lock sub %eax,%eax",
          "f031c0": "lock xor %eax,%eax", "f0d8c1": "lock fadd %st(1),%st",
          "f07500": "lock jne 3"}
LONG = {f"62f2fd4f988498112233{byte}": f"vfmadd132pd 0x{byte}332211(%rax,%rbx,8),%zmm0,%zmm0{{%k7}}"
        for byte in ("44", "45")}


def shared_run(make):
    """A fixture for a run that is made once, and that no test changes."""
    @pytest.fixture(scope="module")
    def run(tmp_path_factory):
        folder = tmp_path_factory.mktemp(make.__name__)
        with pytest.MonkeyPatch.context() as patch:
            patch.chdir(folder)
            patch.setenv("XDG_DATA_HOME", str(folder / "data-home"))
            return Run(folder / "run", make(patch))
    return run


@shared_run
def power(_):
    return run_on_faulty("ppc64", ["capstone", "gnu", "llvm"], ["1c008000", "a4000000", "7c000474"])


@shared_run
def little(_):
    return run_on_faulty("ppc64le", ["capstone", "gnu"], ["0080001c"])


@shared_run
def x86(_):
    """A wrong length, a cause with many mnemonics, and long texts."""
    answers = {**LOCKED, **LONG, "663e97": "xchg %edi,%eax", "4889": "mov %rax,(%rax)"}
    inputs = [*(code for code in answers if code != "4889"), "4889c0", "48894008"]
    return run_on("x86_64", ["gnu", "zydis"], inputs, *listed.options("mine", answers),
                  "--blame", "mine")


@shared_run
def marked(_):
    return run_on("aarch64", ["llvm", "gnu"], ["63084038", "84084038"])


@shared_run
def groups(_):
    return run_with_every_group()


@shared_run
def details(patch):
    patch.setenv("PLANTED", "groups")
    program = installation(capstone=PROGRAM.parent / "tests" / "planted-details")
    return run_on("x86_64", ["capstone", "gnu", "zydis"], ["ffd0"], "--details", program=program)


@pytest.fixture(scope="module")
def driver(tmp_path_factory):
    with chromium(tmp_path_factory.mktemp("profile")) as driver:
        yield driver


@pytest.fixture
def page(driver):
    page = Page(driver)
    page.resize(1200)
    yield page
    assert page.complaints() == []


def ids_of(causes, **members):
    return [cause["id"] for cause in causes if members.items() <= cause.items()]


def mulli_of(run):
    return cause_of(run.causes, "capstone", "wrong-text")


def lock_of(run):
    return next(cause for cause in run.causes if "jcc" in cause["mnemonics"])


# The address

def test_a_view_survives_a_reload_and_can_be_shared(page, power):
    page.visit(power.folder)
    assert page.ids() == ids_of(power.causes) and page.fragment() == ""
    page.click("button[title^='capstone, wrong-text']")
    page.press("/", "MULLI -32768", Keys.ENTER, Keys.ENTER)
    mulli = mulli_of(power)["id"]
    fragment = page.fragment()
    assert fragment == f"#{mulli}?search=MULLI+-32768&decoder=capstone&verdict=wrong-text"
    for come_again in page.driver.refresh, lambda: page.visit(power.folder, fragment):
        come_again()
        assert page.controls() == ["MULLI -32768", "capstone", "wrong-text"]
        assert page.ids() == page.ids(".cause[open]") == [mulli]
    page.click("#clear")
    assert page.ids() == ids_of(power.causes) and page.fragment() == f"#{mulli}"


def test_back_and_forward_keep_the_menus_and_the_list_together(page, power):
    def state():
        return page.controls(), page.ids()

    page.visit(power.folder)
    states = [state()]
    for step in (lambda: page.click("option[value=capstone]"), lambda: page.press("/", "mulli"),
                 lambda: page.click("button[title^='llvm, accepts-invalid']")):
        step()
        assert state() not in states
        states.append(state())
    page.driver.get("about:blank")
    for expected in reversed(states):
        page.driver.back()
        wait_until(lambda: state() == expected)
    page.driver.forward()
    wait_until(lambda: state() == states[1])


def test_a_filter_closes_the_causes_that_it_hides_and_a_link_drops_such_a_filter(page, power):
    mulli = mulli_of(power)["id"]
    page.visit(power.folder, f"#{mulli[:6].upper()}?decoder=llvm")
    assert page.ids(".cause[open]") == [mulli] and page.controls() == ["", "", ""]
    page.click("option[value=llvm]")
    assert page.fragment() == "#?decoder=llvm"


def test_an_address_with_what_the_run_lacks_says_so(page, power):
    page.visit(power.folder, "#ffffffffffff?decoder=<b>xed&verdict=odd")
    notice, = page.texts("#notice")
    assert all(f"has no {words}" in notice
               for words in ("cause ffffffffffff", "decoder <b>xed", "verdict odd"))
    assert page.ids() == ids_of(power.causes) and page.in_sight("#notice")
    page.script("location.hash = arguments[0]", power.causes[1]["id"])
    wait_until(lambda: page.ids(".cause[open]") == [power.causes[1]["id"]])
    assert page.texts("#notice") == []


# The search

@pytest.mark.parametrize("run, forms", [
    ("x86", ["663e97", "66 3E 97", "66:3e:97", "0x66,0x3e,0x97", "{ 0x66, 0x3e, 0x97 }", "0x663e97",
             r"\x66\x3e\x97", r'b"\x66\x3e\x97"', ".byte 0x66,0x3e,0x97",
             "   4:\t66 3e 97             \tds xchg %ax,%di"]),
    ("little", ["0080001c", "00 80 00 1c", "0x0,0x80,0x0,0x1c", ".long 0x1c008000"]),
])
def test_the_search_reads_bytes_as_check_does(page, request, run, forms):
    run = request.getfixturevalue(run)
    records = json_lines(teasel("check", "--arch", summary(run.folder)["arch"], "--decoders", "gnu",
                                "--json", *forms, status=(0, 1)).stdout)
    page.visit(run.folder)
    for form, record in zip(forms, records, strict=True):
        assert len(page.search(form)) == 1, form
        assert page.texts("#hint code")[0].replace(" ", "") == record["hex"], form


def test_the_search_reads_literals_dumps_and_parts_but_not_what_is_no_hex(page, x86):
    page.visit(x86.folder)
    found = page.search("663e97").keys()
    for form in r"b'f>\x97'", "0x401000 <f+4>:\t0x66\t0x3e\t0x97", "0x66,0x3e", r"\x66\x3e", \
            "mine 66 3e 97", "663e9790", ".byte 0x66; .byte 0x3e":
        assert page.search(form).keys() == found, form
    for form in "66 3e 98", "97 3e 66", "663e9", r"b'f>\q'", "0x66,0x3g":
        assert page.search(form) == {}, form
        assert page.texts("#nothing")[0].startswith("No cause matches")


def test_bytes_that_no_finding_has_are_matched_against_the_trigger(page, power):
    mulli = mulli_of(power)
    trigger = " ".join(re.findall(".{8}", mulli["pattern"]))
    page.visit(power.folder)
    assert page.search("1c 64 ff fe") == {mulli["id"]: f"fits the trigger {trigger}"}
    assert page.search("1f") == {mulli["id"]: f"fits the start of the trigger {trigger}"}
    assert page.search("1c008000") == {mulli["id"]: "is the witness 1c 00 80 00"}
    assert page.search("1c 64 7f fe") == {}


def test_a_little_endian_word_is_found_and_drawn_as_its_manual_has_it(page, little):
    cause = mulli_of(little)
    page.visit(little.folder)
    assert page.search("0x1c64fffe")[cause["id"]].startswith("as a word, fits the trigger")
    assert page.texts(".glimpse mark") == ["0x8000", "-32768"]
    page.press(Keys.ENTER, Keys.ENTER)
    assert "".join(page.texts(".bit")) == f"{0x1c008000:032b}"
    report = export(little.folder, "markdown", "--cause", cause["id"])
    assert "`0080001c` (the word `0x1c008000`)" in report


def test_an_id_is_found_with_or_without_its_mark(page, power):
    wanted = power.causes[1]["id"]
    page.visit(power.folder)
    for text in f"#{wanted}", f"#{wanted[:7].upper()}", wanted:
        assert page.search(text) == {wanted: f"id {wanted}"}


def test_every_mnemonic_is_found_as_it_is_spelt_and_the_row_says_where(page, x86):
    lock = lock_of(x86)["id"]
    page.visit(x86.folder)
    assert page.search("jne") == {lock: "a finding has jne in f07500"}
    assert page.texts(".why mark") == ["jne"]
    for code, text in LOCKED.items():
        assert lock in page.search(text.split()[1]) and lock in page.search(code)
    assert lock in page.search("jcc") and page.search("ne") == {}
    assert len(page.search("vfma")) == len(page.search("%zmm0,%k7")) == 1
    assert page.search("fadd").keys() == {lock} and page.texts("#hint") == [""]
    assert page.search("destination") == {lock: "in the title destination"}
    assert page.texts(".title mark") == ["destination"]


def test_and_more_opens_to_the_other_mnemonics(page, x86):
    lock = lock_of(x86)
    title = f"[id='{lock['id']}'] .title"
    page.visit(x86.folder)
    assert page.texts(f"{title} button") == [f"and {len(LOCKED) - 3} more"]
    page.click(f"{title} button")
    assert sorted(page.texts(f"{title} code")) == sorted(lock["mnemonics"])
    assert page.ids(".cause[open]") == []


# The overview and the list

def test_each_name_and_count_of_the_overview_lists_what_it_counts(page, power):
    page.visit(power.folder)
    assert len(page.ids("#plots polyline")) == 2
    own = [cause for cause in power.causes if cause["decoder"] == "capstone"]
    findings = sum(cause["count"] for cause in own)
    assert page.texts("button[title^='capstone, in all']") == [f"{len(own)} {findings}"]
    page.click("button[title='List the causes of capstone']")
    assert page.ids() == ids_of(own) and page.controls() == ["", "capstone", ""]
    page.click("button[title^='capstone, blamed']")
    assert page.ids() == [cause["id"] for cause in own if cause["class"]] != ids_of(own)
    page.click("#verdicts thead button[title*='invalid encoding']")
    assert page.ids() == ids_of(power.causes, verdict="accepts-invalid") != []


def test_lenient_causes_disputes_and_gaps_have_places_of_their_own(page, groups):
    page.visit(groups.folder)
    for section, name in ("blaming", "bug"), ("lenient", "lenient"):
        assert page.ids(f"#{section} .cause") == ids_of(groups.causes, **{"class": name}) != []
    first, *rest = (cause for cause in groups.causes if cause["verdict"] == "disputed")
    assert rest and set(ids_of([first, *rest])) & set(page.ids("#others .cause")) == {first["id"]}
    page.visit(groups.folder, "#" + rest[0]["id"])
    assert rest[0]["decoder"] in page.texts(".cause[open] .title")[0]
    page.search("lock")
    assert page.ids("#lacks") == []


def test_a_gap_opens_its_cause_and_back_returns_to_the_table(page, groups):
    page.visit(groups.folder, "#?decoder=mine")
    assert page.texts("#coverage tr")[1:] == ["SM4 1 vsm4key4"]
    page.click("#coverage a")
    assert "vsm4key4" in page.texts(".cause[open] .title")[0] and page.controls()[1] == "mine"
    page.driver.back()
    wait_until(lambda: page.ids(".cause[open]") == [])
    assert page.fragment() == "#?decoder=mine"


def test_with_a_baseline_the_rows_are_numbered_as_they_stand(page, x86):
    shutil.copytree(x86.folder, "run")
    intended, known, new = ids_of(x86.causes, **{"class": "bug"})[:3]
    lines = [re.sub(r'^(.*")', r"\1 intended", line) if intended in line else line
             for line in export("run", "baseline").splitlines() if new not in line]
    Path("known.txt").write_text("\n".join(lines) + "\n")
    teasel("report", "run", "--baseline", "known.txt")
    page.visit("run")
    assert page.ids()[:2] == [new, known] and page.texts("h1")[0].endswith("1 new")
    assert page.texts(".number") == [str(number) for number in range(1, len(x86.causes))]
    assert page.texts("#with-intended") == ["Intended (1 hidden)"]
    page.search("#" + known)
    assert page.texts(".number") == ["2"]
    page.visit("run", "#" + intended)
    assert page.ids(".cause[open]") == [intended] and len(page.ids()) == len(x86.causes)


# An open cause

def test_a_link_opens_a_cause_with_its_difference_and_trigger_marked(page, power):
    cause = mulli_of(power)
    page.visit(power.folder, "#" + cause["id"])
    assert page.texts(".answers mark") == ["0x8000", "-32768"]
    assert "".join(page.texts(".bit")) == f"{int(cause['witness'], 16):032b}"
    assert "".join(page.texts(".bit.trigger")) == cause["pattern"].replace("x", "")


def test_verdicts_and_bit_labels_are_explained(page, power, details):
    cause = mulli_of(power)
    page.visit(power.folder, "#" + cause["id"])
    assert page.texts(".meaning") == ["The decoder's text means another instruction, or none."]
    kinds = {label for label in cause["map"]["labels"] if isinstance(label, str)}
    assert {*kinds, "trigger"} < set(page.texts(".legend dt"))
    assert all(meaning.startswith("A flip") for meaning in page.texts(".legend dd"))
    page.visit(details.folder)
    page.press("?")
    meanings = dict(zip(page.texts("#guide-verdicts dt"), page.texts("#guide-verdicts dd")))
    assert meanings.keys() == summary(details.folder)["decoders"][0]["verdicts"].keys()
    assert all(meaning.endswith(".") for meaning in meanings.values())
    page.click("#close-guide")
    assert page.ids("#guide") == []


def test_a_wrong_length_shows_the_lengths(page, x86):
    cause = cause_of(x86.causes, "mine", "wrong-length")
    page.visit(x86.folder)
    assert page.texts(".glimpse .length") == ["(2 bytes)", "(3 bytes)"]
    page.click(f"[id='{cause['id']}'] .number")
    assert page.texts(".taken b") == ["2 bytes", "3 bytes", "3 bytes"]
    assert page.texts(".taken u")[0] == " ".join(re.findall("..", cause["witness"])[:2])
    assert page.texts(".samples .length")[-2:] == ["(2 bytes)", "(4 bytes)"]


def test_a_marked_text_says_so(page, marked):
    page.visit(marked.folder)
    page.click(f"[id='{cause_of(marked.causes, 'llvm', 'rejects-valid')['id']}'] .number")
    own, other = page.texts(".answer .text")
    assert own == other + " (marked unpredictable)"
    assert page.texts(".samples td i") == ["(marked unpredictable)"]


def test_the_claims_about_details_stand_side_by_side(page, details):
    cause = next(cause for cause in details.causes
                 if cause["title"].startswith("marks as a return"))
    page.visit(details.folder, "#" + cause["id"])
    heading, own, other = page.texts(".claims tr")
    assert "flow" in heading and own.startswith("capstone") and other.startswith("zydis")
    assert own.endswith("return") and other.endswith("call")
    assert page.texts(".claims mark") == page.texts(".at-fault") == ["return"]


# Keys, themes and widths

def test_the_keyboard_alone_copies_a_bug_report(page, power):
    page.visit(power.folder)
    assert "j next" in page.texts("#filters #keys")[0]
    page.press("j", "j", "j", "k", "c")
    wait_until(lambda: page.texts(".actions [role=status]") == ["Copied the bug report."])
    assert page.clipboard() == export(power.folder, "markdown", "--cause", power.causes[1]["id"])
    page.press(Keys.TAB, Keys.ENTER)
    wait_until(lambda: page.texts(".actions [role=status]") == ["Copied the command."])
    assert page.clipboard() == page.texts(".evidence pre")[-1]


def test_j_goes_on_from_the_linked_cause(page, power):
    _, linked, following, *_ = ids_of(power.causes)
    page.resize(1200, 400)
    page.visit(power.folder, "#" + linked)
    assert page.in_sight(f"[id='{linked}'] summary")
    page.script("document.activeElement.blur()")
    page.press("j")
    assert page.ids(".cause:focus-within") == [following] and page.in_sight(".current summary")
    page.press(Keys.ENTER)
    assert page.fragment() == f"#{linked},{following}"
    page.driver.refresh()
    page.press("k")
    assert page.ids(".cause:focus-within") == [linked] and page.in_sight(".current summary")


def test_the_theme_follows_the_system_until_the_reader_chooses(page, power):
    def is_dark():
        colour = page.script("return getComputedStyle(document.body).backgroundColor")
        return int(colour[len("rgb("):].split(",")[0]) < 128

    for scheme in "dark", "light":
        page.prefer(scheme)
        page.visit(power.folder)
        assert is_dark() == (scheme == "dark")
        page.click("#theme")
        page.driver.refresh()
        assert is_dark() != (scheme == "dark")
        page.click("#theme")


@pytest.mark.parametrize("run", ["x86", "groups", "details"])
def test_nothing_is_cut_or_broken_inside_a_word_at_any_width(page, request, run):
    text = (request.getfixturevalue(run).folder / "report.html").read_text()
    # A long run's counts, under every verdict.
    Path("report.html").write_text(re.sub(
        r'"verdicts":\{"correct".*?\}', lambda counts: re.sub(r"\d+", "123456", counts[0]), text))
    page.visit(".")
    assert "123,456" in page.texts("#verdicts small")
    for show in lambda: None, page.open_all:
        show()
        for width in 1200, 960, 900, 700, 500:
            page.resize(width)
            assert page.layout_faults() == [], width


# Unusual runs

@pytest.mark.parametrize("release", sorted((ROOT / "tests/fixtures").iterdir()),
                         ids=lambda folder: folder.name)
def test_each_stored_run_has_a_page_and_a_crash_shows_its_signal(page, release):
    shutil.copytree(release, ".", dirs_exist_ok=True)
    for stored in sorted(Path().glob("*/run.sqlite")):
        teasel("report", stored.parent)
        page.visit(stored.parent)
        page.open_all()
        assert len(page.texts(".answers")) == len(page.ids()), stored
    crash = cause_of(json_lines(export("run", "causes")), "llvm-14", "crash")
    page.visit("run", "#" + crash["id"])
    own = page.texts(".answer")[0]
    assert "crash no answer" in own and "signal 11" in own
    assert page.search(crash["witness"]).keys() == {crash["id"]}


def test_a_decoders_text_stays_text(page):
    causes = run_with_awkward_decoder()
    page.visit("run")
    page.open_all()
    shown = page.each(".answer:first-child .text", "element.textContent")
    assert shown[:len(causes)] == [cause["seen"] for cause in causes.values()]
    assert awkward.ANSWERS["f4"].decode() in shown and not page.texts("img")
    assert causes["f4"]["id"] in page.search("<img src=x") and not page.texts("img")


def test_a_run_with_no_cause_says_so(page):
    assert run_on("ppc64", ["gnu", "llvm"], ["60000000"]) == []
    page.visit("run", "#abcdef")
    assert page.texts("h1") == ["ppc64: no cause blames a decoder"]
    assert page.ids("#results > *") == ["notice"]
    page.press("j", "k", "c", Keys.ENTER)


@bulky
def test_a_flood_of_causes_leaves_the_page_under_10_mb(page, power):
    shutil.copytree(power.folder, "run")
    mulli = mulli_of(power)
    with sqlite3.connect("run/run.sqlite") as database:
        database.execute("DELETE FROM checksums")
        database.executemany("INSERT INTO causes (record) VALUES (?)", (
            [json.dumps({**mulli, "id": f"{number:012x}", "title": "long " * 6000})]
            for number in range(250)))
    database.close()
    teasel("report", "run")
    assert Path("run/report.html").stat().st_size < 10_000_000
    bare = f"{150:012x}"
    page.visit("run", f"#{bare},{249:012x}?search=%23{bare}+1c64fffe")
    assert page.ids() == [bare]
    assert "no room for this cause's evidence" in page.texts(".evidence")[0]
    assert "no room for the last" in page.texts("#omitted")[0]
    assert "did not fit" in page.texts("#notice")[0]
    assert page.texts("button[title^='capstone, wrong-text']")[0].split()[0] == "251"
    page.script("location.hash = '00000000001'")
    wait_until(lambda: page.ids() == [f"{number:012x}" for number in range(16, 32)])
    assert page.texts("#notice") == ["16 causes have an id that starts with 00000000001."]
