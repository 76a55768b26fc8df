"""The tables of cases, as they apply to the decoders that are installed."""

import csv
from pathlib import Path

from conftest import is_up_to, oldest_llvm


def table(name):
    lines = (Path(__file__).parent / name).read_text().splitlines()
    return list(csv.DictReader((line for line in lines if line[0] != "#"), delimiter="\t"))


def installed(decoder):
    return oldest_llvm() if decoder == "llvm-14" else decoder


def still_holds(hex_bytes, decoder):
    return all(is_up_to(installed(row["depends_on"]), row["up_to"])
               for row in table("dated_cases.tsv")
               if (row["hex"], row["decoder"]) == (hex_bytes, decoder))
