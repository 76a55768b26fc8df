"""teasel add, with a small library that the tests compile, and with the packaged ones."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from conftest import ROOT, check, inventory, require, teasel, version_of

ADAPTER = """
#include <stdio.h>
#include <teasel/decoder.h>
#include <tiny.h>
const char *teasel_open(void) { return teasel_option_has("isa", "x86_64") ? NULL : "x86 only"; }
const char *teasel_version(void) { return VERSION; }
size_t teasel_decode(const uint8_t *bytes, size_t size, char *text, size_t capacity) {
    snprintf(text, capacity, "%s", tiny_text(bytes[0]));
    return bytes[0] == 0x48 ? 3 : 1;
}
"""
LIBRARY = """
static const char *texts[] = {"%s", "ret"};
const char *tiny_text(int first) { return first == 0x48 ? "add %%rbx,%%rax" : texts[first - 0x90]; }
"""
PREFIX = Path("my prefix, $(odd) [1]")


def run(*command):
    subprocess.run(list(map(str, command)), check=True)


def build_library(text, static=False):
    for folder in "include", "lib":
        (PREFIX / folder).mkdir(parents=True, exist_ok=True)
    if not (PREFIX / "include/tiny.h").exists():
        (PREFIX / "include/tiny.h").write_text("const char *tiny_text(int first);\n")
    Path("tiny.c").write_text(LIBRARY % text)
    run("cc", "-fPIC", "-c", "tiny.c")
    if static:
        run("ar", "rcs", PREFIX / "lib/libtiny.a", "tiny.o")
    else:
        run("cc", "-shared", "tiny.o", "-o", PREFIX / "lib/libtiny.so")


def add_tiny(*options, source=ADAPTER, status=0):
    Path("adapter.c").write_text(source)
    return teasel("add", "tiny", "--adapter", "adapter.c", "--prefix", PREFIX, "--arch", "x86_64",
                  "--cflags", "-DVERSION='\"0.1\"'", "--ldflags", "-ltiny", *options, status=status)


def answer(name, hex_input):
    return check("x86_64", [hex_input], "--decoders", require("gnu") + "," + name)[0][name]


def listed(name):
    decoders = json.loads(teasel("list", "--json").stdout)["decoders"]
    return next((decoder for decoder in decoders if decoder["name"] == name), None)


def test_the_example_is_added_listed_and_removed():
    require("gnu")
    output = teasel("add", "tiny", "--adapter", ROOT / "examples/adapter.c").stdout
    assert "version 1.0" in output and "not aarch64, arm, " in output
    assert output.count("it decodes only x86_64") == 1
    assert listed("tiny")["architectures"] == ["x86_64"]
    assert "tiny" not in check("x86_64", ["0f05"])[0]
    assert check("x86_64", ["0f05"], "--blame", "tiny")[0]["tiny"]["verdict"] == "correct"
    teasel("remove", "tiny")
    assert not list(Path(os.environ["XDG_DATA_HOME"], "teasel/decoders").iterdir())
    assert "no build" in teasel("remove", "tiny", status=2).stderr
    assert "no build" in teasel("remove", "..", status=2).stderr


@pytest.mark.parametrize("static", [False, True])
def test_a_changed_library_is_never_tested_stale(static):
    build_library("hlt", static)
    add_tiny()
    assert answer("tiny", "90")["verdict"] == "wrong-text"
    command = ["check", "--arch", "x86_64", "--decoders", "tiny", "90"]
    assert "rebuilding" not in teasel(*command, status=(0, 1)).stderr
    build_library("nop", static)
    assert "rebuilding" in teasel(*command).stderr
    assert answer("tiny", "90")["text"] == "nop"
    (PREFIX / "include/tiny.h").write_text("#error changed\n")
    assert "stale" in teasel(*command, status=2).stderr


def test_a_failed_trial_keeps_the_earlier_build():
    build_library("nop")
    add_tiny()
    result = add_tiny("--cc", "cc -Dtiny_text=missing", status=2)
    assert "undefined" in result.stderr
    result = add_tiny(source=ADAPTER.replace("? 3 : 1", "? 2 : 1"), status=2)
    assert "decodes no known instruction" in result.stderr
    Path("adapter.c").write_text(ADAPTER)
    assert answer("tiny", "4801d8")["verdict"] == "correct"


def test_a_failed_link_names_a_few_symbols_and_the_mend():
    build_library("nop")
    calls = "".join(f"void lost{n}(void); lost{n}(); lost{n}();" for n in range(40))
    message = add_tiny(source=ADAPTER + "void f(void) { %s }" % calls, status=2).stderr
    assert message.count("\n") == 1
    assert "lost0, lost1, lost2 and 37 more" in message and "--ldflags" in message


def test_capstone_is_added_under_the_names_of_its_later_alphas():
    require("capstone")
    shutil.copytree("/usr/include/capstone", "alpha/include/capstone")
    header = Path("alpha/include/capstone/capstone.h")
    header.write_text(header.read_text().replace("CS_MODE_RISCVC", "CS_MODE_RISCV_C"))
    Path("alpha/lib").symlink_to(next(Path("/usr/lib").glob("*/libcapstone.so")).parent)
    teasel("add", "mine", "--adapter", "capstone", "--prefix", "alpha", "--arch", "x86_64")
    [record] = check("riscv64" if version_of("capstone") >= (5,) else "x86_64", ["0590"],
                     "--decoders", "capstone,mine")
    assert record["mine"]["text"] == record["capstone"]["text"]


def test_an_adapter_that_lacks_the_known_instruction_is_added_with_a_warning():
    build_library("nop")
    assert "rejected; expected" in add_tiny(source=ADAPTER.replace("? 3 : 1", "? 0 : 1")).stdout
    assert answer("tiny", "90")["verdict"] == "correct"


@pytest.mark.parametrize("sanitizer, report", [
    ("address", "global-buffer-overflow"), ("undefined", "index 2 out of bounds")])
def test_a_sanitizer_build_is_noticed_and_its_report_goes_with_the_crash(sanitizer, report):
    # It stands in for XED, so that Teasel finds the archive itself and looks inside.
    build_library("nop")
    (PREFIX / "include/xed").mkdir()
    (PREFIX / "include/xed/xed-interface.h").touch()
    run("cc", "-g", "-fPIC", "-c", "tiny.c", "-fsanitize=" + sanitizer)
    run("ar", "rcs", PREFIX / "lib/libxed.a", "tiny.o")
    Path("adapter.c").write_text(ADAPTER.replace("VERSION", '"0"'))
    teasel("add", "tiny", "--adapter", "xed", "--source", "adapter.c", "--prefix", PREFIX)
    first, second = answer("tiny", "92"), answer("tiny", "92")
    assert first["verdict"] == "crash"
    assert report in first["reason"] and "tiny.c:3" in first["reason"]
    assert first["reason"] == second["reason"]


@pytest.mark.parametrize("adapter, options", [
    ("capstone", []), ("capstone", ["--static"]), ("gnu", []), ("gnu", ["--static"]),
    ("zydis", [])])
def test_a_packaged_library_answers_the_same_when_added(adapter, options):
    require(adapter)
    library = "opcodes" if adapter == "gnu" else adapter
    archives = list(Path("/usr/lib").glob(f"*/lib{library}.a")) if options else True
    if not archives:
        pytest.skip(f"{adapter} has no archive here")
    teasel("add", "mine", "--adapter", adapter, "--prefix", "/usr", "--arch", "x86_64", *options)
    assert listed("mine")["version"] == listed(adapter)["version"]
    for record in check("x86_64", ["663e97", "c5f877", "06"], "--decoders", adapter + ",mine"):
        assert record["mine"]["text"] == record[adapter]["text"]
        assert record["mine"]["verdict"] == record[adapter]["verdict"]


def test_an_llvm_prefix_is_added():
    require("llvm")
    name = next(entry["name"] for entry in inventory()["decoders"] if entry["adapter"] == "llvm")
    config = shutil.which(name.replace("llvm", "llvm-config"))
    if not config:
        pytest.skip("llvm-config is not on the path")
    prefix = subprocess.check_output([config, "--prefix"], text=True).strip()
    teasel("add", "mine", "--adapter", "llvm", "--prefix", prefix, "--arch", "x86_64")
    assert answer("mine", "f00100")["verdict"] == "correct"


def test_a_build_tree_leads_to_its_sources():
    Path("sources/include/capstone").mkdir(parents=True)
    Path("sources/include/capstone/capstone.h").touch()
    Path("tree").mkdir()
    Path("tree/CMakeCache.txt").write_text(f"CMAKE_HOME_DIRECTORY:INTERNAL={Path.cwd()}/sources\n")
    result = teasel("add", "mine", "--adapter", "capstone", "--prefix", "tree", status=2)
    assert f"{Path.cwd()}/tree/libcapstone.so" in result.stderr


@pytest.mark.parametrize("arguments, message", [
    ("mine --adapter capstone --prefix /nowhere", "/nowhere/include/capstone/capstone.h"),
    ("mine --adapter capstone", "--prefix is missing"),
    ("mine --adapter capstan --prefix /usr", "unknown adapter 'capstan'"),
    ("mine --adapter missing.c", "there is no file missing.c"),
    ("../mine --adapter capstone --prefix /usr", "cannot name a decoder"),
    ("gnu --adapter capstone --prefix /usr", "my-gnu")])
def test_bad_arguments_are_refused(arguments, message):
    assert message in teasel("add", *arguments.split(), status=2).stderr
    assert not list(Path(os.environ["XDG_DATA_HOME"]).glob("teasel/decoders/*"))


def test_a_damaged_recipe_does_not_stop_other_work():
    folder = Path(os.environ["XDG_DATA_HOME"], "teasel/decoders/mine")
    folder.mkdir(parents=True)
    (folder / "recipe.ini").write_text("nonsense")
    result = teasel("check", "--arch", "x86_64", "--decoders", require("gnu"), "90")
    assert "teasel remove mine" in result.stderr
    teasel("remove", "mine")
    assert not folder.exists()
