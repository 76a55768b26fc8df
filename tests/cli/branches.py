"""A decoder for --external in either protocol. It knows x86-64's call, and one Thumb addition.

Usage: branches.py [FAULT...]. It appends each request to the file that REQUESTS names, if any.
"""

import json
import os
import shlex
import sys

CALL, ADD, IT_EQ = "e8fb000000", "8818", "08bf"
CONDITIONS = "eq ne cs cc mi pl vs vc hi ls ge lt gt le al al".split()


def decode(code, address, after, faults):
    if code.startswith("e8") and len(code) >= 10:
        address = 0 if "no-address" in faults else address
        offset = int.from_bytes(bytes.fromhex(code[2:10]), "little", signed=True)
        name = "jmp" if "misnamed" in faults else "call"
        return 5, f"{name} {(address + 5 + offset) % 2**64:#x}"
    if code.startswith(ADD) and after:
        condition = int(after[0], 16) ^ ("condition" in faults)
        return 2, f"add{CONDITIONS[condition]} r0, r1, r2"
    return (2, "adds r0, r1, r2") if code.startswith(ADD) else (0, None)


def answer(line, faults):
    if not line.startswith("{"):
        length, text = decode(line, 0, None, faults)
        return f"{length}\t{text}" if length else "invalid"
    request = json.loads(line)
    length, text = decode(request["hex"], int(request["address"], 16), request.get("after"), faults)
    return json.dumps({"length": length, "text": text, "flow": [], "target": 2**64 - 1})


def options(*faults, protocol=2, name="toy"):
    """Those that add this decoder."""
    command = shlex.join([sys.executable, "-S", os.path.abspath(__file__), *faults])
    return ["--external", f"{name}={command}", "--decoder-option", f"{name}:protocol={protocol}"]


if __name__ == "__main__":
    with open(os.environ.get("REQUESTS", os.devnull), "a", buffering=1) as log:
        for request_line in sys.stdin:
            log.write(request_line)
            print(answer(request_line.strip(), sys.argv[1:]), flush=True)
