"""A decoder for --external that knows only the instructions in its argument, a JSON object."""

import json
import shlex
import sys


def options(name, texts):
    """Those that add it. `texts` goes from hex to a text, or to None for a rejection."""
    command = shlex.join([sys.executable, "-S", __file__, json.dumps(texts)])
    return ["--external", f"{name}={command}"]


if __name__ == "__main__":
    known = json.loads(sys.argv[1])
    for line in sys.stdin:
        code = next((code for code in known if known[code] and line.startswith(code)), None)
        print(f"{len(code) // 2}\t{known[code]}" if code else "invalid", flush=True)
