"""Stands in for `teasel` while the manual's commands run. It keeps each hunt short, and gives a
made-up cause's id a real value. A blame is no failure here, so it turns status 1 into 0."""

import json
import os
import re
import subprocess
import sys

PROGRAM = os.environ["TEASEL"]
BOUNDS = {"--max-inputs": "30", "--jobs": "1"}


def bounded(words):
    line = "\0".join(words)
    for option in BOUNDS:
        line = re.sub(f"\0{option}[\0=][^\0]*", "", line)
    return line.split("\0") + [f"{option}={value}" for option, value in BOUNDS.items()]


def with_real_cause(words):
    def real():
        causes = subprocess.check_output([PROGRAM, "export", words[1], "--format", "causes"])
        return json.loads(causes.splitlines()[0])["id"]
    return [real() if re.fullmatch(r"[0-9a-f]{4,12}|ID|CAUSE", word) else word for word in words]


def main(words):
    if words[0] == "run" or words[0].startswith("-arch"):
        words = bounded(words)
    elif words[0] in ("show", "export"):
        words = with_real_cause(words)
    status = subprocess.run([PROGRAM, *words]).returncode
    may_blame = words[0] in ("check", "diff") or "--baseline" in words
    return 0 if status == 1 and may_blame else status


sys.exit(main(sys.argv[1:]))
