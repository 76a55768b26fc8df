"""Compiles and calls the programs in tools/."""

import functools
from collections.abc import Iterable
from pathlib import Path

from program import ROOT, Json, output_of

SOURCES = ROOT / "bench" / "tools"
SETTINGS_SOURCES = [SOURCES / "settings.c", ROOT / "src" / "worker" / "serve.c",
                    ROOT / "src" / "worker" / "details_line.c"]
CORE_PACKAGES = "glib-2.0 jansson libelf libpcre2-8 libxxhash libzstd sqlite3".split()
ADAPTER_LIBRARIES = {"capstone": ["-lcapstone"], "zydis": ["-lZydis", "-lZycore"],
                     "gnu": ["-lopcodes-multiarch", "-lbfd-multiarch"]}


@functools.cache
def _compile(program: Path, *arguments: object) -> Path:
    program.parent.mkdir(exist_ok=True)
    output_of("cc", "-O2", "-D_GNU_SOURCE", "-I", ROOT / "include", "-o", program, *arguments,
              *output_of("pkg-config", "--cflags", "--libs", *CORE_PACKAGES).split(), "-lm")
    return program


def _core_tool(build: Path, name: str) -> Path:
    """It must lie in the build tree, to find the workers and the architectures."""
    return _compile(build / "bench" / name, SOURCES / f"{name}.c", "-I", ROOT / "src",
                    "-DXXH_INLINE_ALL", build / "libteasel-core.a")


def judged_inputs(build: Path, folder: Path) -> list[str]:
    return output_of(_core_tool(build, "judged_inputs"), folder).split()


def describe(build: Path, what: str, arch: str, decoder: str,
             inputs: Iterable[str]) -> set[tuple[str, str]]:
    """The distinct pairs of a mnemonic and its "formats" or "opcode-bits"."""
    lines = output_of(_core_tool(build, "describe"), what, arch, decoder, lines=inputs)
    return {(mnemonic, rest) for line in lines.splitlines()
            for mnemonic, _, rest in [line.partition("\t")]}


def _library_flags(decoder: Json) -> list[str]:
    if decoder["adapter"] != "llvm":
        return ADAPTER_LIBRARIES[decoder["adapter"]]
    config = f"llvm-config-{decoder['version'].split('.')[0]}"
    headers, libraries = output_of(config, "--includedir", "--libdir").splitlines()
    return [f"-I{headers}", f"-L{libraries}", f"-Wl,-rpath,{libraries}", "-lLLVM", "-lstdc++"]


def bare_rate(build: Path, decoder: Json, inputs: Iterable[str], decodes: int) -> float:
    """Decodes a CPU-second. `decoder` is from a run's summary."""
    adapter = decoder["adapter"]
    loop = _compile(build / "bench" / f"bare-{adapter}-{decoder['version']}",
                    SOURCES / "bare_loop.c", *SETTINGS_SOURCES,
                    *(ROOT / "adapters").glob(f"{adapter}*.c*"), *_library_flags(decoder))
    return float(output_of(loop, decodes, *decoder["settings"], lines=inputs).split()[-1])
