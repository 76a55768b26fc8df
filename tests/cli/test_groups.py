"""Bugs, lenient causes, disputes and gaps: how they are told apart, and how they are listed."""

import json
import re
from pathlib import Path

import listed
import pytest
from conftest import ROOT, export, json_lines, require, teasel
from reported import run_on, run_with_every_group

REFERENCES = {"x86_64": ["llvm", "zydis"], "ppc64": ["gnu"], "aarch64": ["llvm", "capstone"]}
VALID_FORMS = {"c5f858c0": "vaddps %xmm0,%xmm0,%xmm0", "00903ff8": "st64b x0, [x0]",
               "62f27508dc00": "{evex} vaesenc (%rax),%xmm1,%xmm0"}


@pytest.mark.parametrize("arch, code, text, expected", [
    ("x86_64", "f001c0", "lock add %eax,%eax", "lenient"),
    ("x86_64", "f001c0", "add %eax,%eax", "bug"),
    ("x86_64", "8ec8", "mov %eax,%cs", "lenient"),
    ("x86_64", "8ec8", "mov %eax,%ds", "bug"),
    ("x86_64", "66c5f858c0", "data16 vaddps %xmm0,%xmm0,%xmm0", "lenient"),
    ("x86_64", "66c5f858c0", "vaddps %xmm0,%xmm0,%xmm0", "bug"),
    ("x86_64", "6766c5f858c0", "addr32 vaddps %xmm0,%xmm0,%xmm0", "bug"),
    ("x86_64", "62f17c8858c0", "vaddps %xmm0,%xmm0,%xmm0{%k0}{z}", "lenient"),
    ("x86_64", "62f2758ddc00", "vaesenc (%rax),%xmm1,%xmm0{%k5}{z}", "lenient"),
    ("x86_64", "c4e251905119", "vpgatherdd %xmm5,0x19(%rcx),%xmm2", "bug"),
    ("ppc64", "84000000", "lwzu r0,0(0)", "lenient"),
    ("ppc64", "e0200000", "lq r1,0(0)", "lenient"),
    ("aarch64", "01903ff8", "st64b x1, [x0]", "lenient"),
    ("aarch64", "01903ff8", "st64b w1, [x0]", "bug"),
])
def test_an_acceptance_is_lenient_if_its_text_shows_the_offence(arch, code, text, expected):
    texts = {code: text, **VALID_FORMS}
    cause, = run_on(arch, REFERENCES[arch], [code], *listed.options("mine", texts),
                    "--blame", "mine")
    assert (cause["verdict"], cause["class"]) == ("accepts-invalid", expected)


def test_lenient_causes_follow_the_bugs_under_their_own_heading():
    causes = run_with_every_group()
    classes = [cause["class"] for cause in causes]
    assert classes == sorted(classes, key=["bug", "lenient", None].index)
    bug, lenient = (cause for cause in causes if cause["decoder"] == "mine" and cause["class"])
    assert (bug["count"], lenient["count"]) == (1, 1) and "hides" in bug["title"]
    setup = json.loads(export("run", "summary"))["arguments"]
    ending = teasel("run", *("again" if word == "run" else word for word in setup)).stdout
    for text in teasel("show", "run").stdout, ending:
        assert text.index(bug["id"]) < text.index("only lenient") < text.index(lenient["id"])
    assert "**Class:** lenient" in export("run", "markdown", "--cause", lenient["id"])
    assert "lenient" not in export("run", "markdown", "--cause", bug["id"])


def test_a_lenient_cause_still_fails_a_check():
    teasel("check", "--arch", "x86_64", "--decoders", require("zydis"), "f001c0", "--blame", "mine",
           *listed.options("mine", {"f001c0": "lock add %eax,%eax"}), status=1)


def test_a_dispute_is_listed_once_with_all_its_ids():
    disputed = [cause for cause in run_with_every_group() if cause["verdict"] == "disputed"]
    line, = (line for line in teasel("show", "run").stdout.splitlines() if "near branch" in line)
    assert len(disputed) > 1 and all(cause["id"] in line for cause in disputed)


def gaps_of(decoder):
    return {gap["extension"]: gap["mnemonics"] for gap in json_lines(export("run", "coverage"))
            if gap["decoder"] == decoder}


def test_x86_gaps_have_true_names():
    inputs = ["c4e27adac0", "c4e27b49c0", "62f17c4858c0", "62f17c4859c0", "62f17c0958c0",
              "62f27d488dc0", "d51001c0", "0f38c8c0"]
    run_on("x86_64", ["llvm", "zydis"], inputs, *listed.options("none", {}),
           *listed.options("new", {"c4e27adac0": "vsm4key4 %xmm0,%xmm0,%xmm0",
                                   "d51001c0": "add %eax,%r16d"}))
    assert gaps_of("none") == {
        "SM4": ["vsm4key4"], "AMX_TILE": ["tilezero"], "AVX512F": ["vaddps", "vmulps"],
        "AVX512VL": ["vaddps"], "AVX512_VBMI": ["vpermb"], "APX": ["add"], "SHA": ["sha1nexte"]}
    assert re.search(r"^  AVX512F +- +- +2 +2 +vaddps vmulps$", teasel("show", "run").stdout, re.M)


def test_aarch64_gaps_are_joined_by_extension():
    inputs = ["00002004", "00e00084", "00a01144", "2028e21e", "0014400e", "000020b8"]
    run_on("aarch64", ["llvm", "gnu"], inputs, *listed.options("none", {}))
    assert gaps_of("none") == {"SVE": ["add", "prfb"], "SVE2": ["addp"], "FP16": ["fadd"],
                               "LSE": ["ldadd"]}


def test_an_own_adapter_can_name_extensions():
    Path("named.c").write_text((ROOT / "examples/adapter.c").read_text() + """
unsigned teasel_abilities(void) { return TEASEL_NAMES_EXTENSIONS; }
void teasel_decode_at(const TeaselRequest *request, TeaselReply *reply) {
    reply->length = teasel_decode(request->bytes, request->size, reply->text, reply->capacity);
    reply->extension = request->bytes[0] == 0x0f ? "FAST\\tCALLS" : NULL;
}""")
    teasel("add", "named", "--adapter", "named.c")
    Path("inputs.hex").write_text("0f05\n480f07\n")
    teasel("run", "--arch", "x86_64", "--decoders", "named," + require("gnu"), "--out", "run",
           *listed.options("none", {}), "--strategy", "corpus", "--corpus", "inputs.hex")
    assert gaps_of("none") == {"FAST CALLS": ["syscall"], None: ["sysret"]}
