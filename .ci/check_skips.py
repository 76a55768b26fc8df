"""Usage: check_skips.py BUILD_DIR CONDITION...

Fails if the last tests of that build skipped one that skips.txt lacks under these conditions.
"""

import re
import sys
from collections.abc import Iterator
from fnmatch import fnmatchcase
from pathlib import Path
from xml.etree import ElementTree


def skips_of(build: Path) -> Iterator[tuple[str, str]]:
    """Each skipped test's name and reason."""
    for case in ElementTree.parse(build / "tests.xml").iter("testcase"):
        file = case.get("classname", "").rpartition(".")[2]
        for skip in case.iter("skipped"):
            yield f"{file}:{case.get('name')}", skip.get("message", "")
    log = (build / "Testing/Temporary/LastTest.log").read_text(errors="replace")
    for name, output in re.findall(r"^\[ RUN +\] (\w+)\n((?:(?!\[ RUN ).*\n)*?)\[ +SKIPPED \] \1$",
                                   log, re.M):
        yield f"unit:{name}", output.strip()


def allowed_under(conditions: list[str]) -> list[list[str]]:
    lines = Path(__file__).with_name("skips.txt").read_text().splitlines()
    rows = (line.split(maxsplit=2) for line in lines if line and line[0] != "#")
    return [patterns for condition, *patterns in rows if condition in ["always", *conditions]]


def main(build: str, *conditions: str) -> int:
    allowed = allowed_under(list(conditions))
    unlisted = [f"  {name}: {reason}" for name, reason in skips_of(Path(build))
                if not any(fnmatchcase(name.partition("[")[0], test) and fnmatchcase(reason, why)
                           for test, why in allowed)]
    if unlisted:
        print(f"Skipped under {' '.join(conditions)}, and not in .ci/skips.txt:", *unlisted,
              sep="\n", file=sys.stderr)
    return 1 if unlisted else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
