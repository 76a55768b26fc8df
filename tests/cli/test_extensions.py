"""Each decoder and assembler has the standard extensions that its version knows turned on."""

import os
from pathlib import Path

import listed
import pytest
from conftest import assembler, json_lines, oldest_llvm, teasel, tool, version_of
from reported import cause_of, reproduce, run_on

NONE = (99,)
# The first versions of binutils and of LLVM that are known to have each.
RISCV = [("3355b60e", "czero.eqz", (2, 44), (22,)), ("2f25b628", "amocas.w", (2, 44), (22,)),
         ("bc84", "lhu", (2, 44), (17,)), ("2f25b648", "ssamoswap.w", NONE, (22,)),
         ("3325c520", "sh1add", (2, 40), (14,)), ("0b15b600", "th.addsl", (2, 40), (17,)),
         ("7345c0cd", "ssrdp", (2, 44), (22,))]


@pytest.mark.parametrize("decoder", ["gnu", "llvm"])
def test_riscv_extensions_decode_and_reassemble(decoder):
    cases = {hex_bytes: mnemonic for hex_bytes, mnemonic, *since in RISCV
             if version_of(decoder) >= since[decoder == "llvm"]}
    assert cases
    path = Path(assembler("riscv64", "GNU as" if decoder == "gnu" else "llvm-mc"))
    Path(path.name).symlink_to(path)
    result = teasel("check", "--arch", "riscv64", "--decoders", decoder, "--json", *cases,
                    env={**os.environ, "PATH": os.getcwd()})
    for mnemonic, record in zip(cases.values(), json_lines(result.stdout), strict=True):
        [decoding] = record["decodings"]
        assert (decoding["text"] or "").startswith(mnemonic)
        assert decoding["reason"] == "it reassembles to the same bytes"


def test_the_command_for_libopcodes_on_riscv_has_its_extensions():
    tool("riscv64-linux-gnu-objcopy")
    cause = cause_of(run_on("riscv64", ["gnu", "llvm"], ["0161"]), "gnu", "accepts-invalid")
    assert cause["seen"] in reproduce(cause)


@pytest.mark.parametrize("arch, hex_bytes, mnemonic", [
    ("arm", "500b10f3", "vqrdmlah"), ("thumb", "10ff500b", "vqrdmlah"),
    ("aarch64", "417ca0c8", "cas"), ("aarch64", "00002004", "add z")])
def test_an_older_llvm_has_its_arm_extensions(arch, hex_bytes, mnemonic):
    old = oldest_llvm()
    path = Path(tool(old.replace("llvm", "llvm-mc")))
    Path(path.name).symlink_to(path)
    result = teasel("check", "--arch", arch, "--decoders", old, "--json", hex_bytes,
                    env={**os.environ, "PATH": os.getcwd()})
    [decoding] = json_lines(result.stdout)[0]["decodings"]
    assert (decoding["text"] or "").startswith(mnemonic)
    assert decoding["reason"] == "it reassembles to the same bytes"


def test_an_extension_is_named_without_its_description():
    causes = run_on("riscv64", ["llvm"], ["3325c520"], *listed.options("mine", {}))
    assert cause_of(causes, "mine", "unsupported")["title"].startswith(
        "lacks instructions that need Zba, in")
