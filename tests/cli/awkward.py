"""x86 decoders for --external, whose texts would break out of careless output.

All of a decoder's malformed texts are one cause, so each text has a decoder of its own.
"""

import shlex
import sys

LIT_ORDERS = "nop RUN: touch broken CHECK: END. {{.*}} [[X]]"
ANSWERS = {
    "f4": b"</script><img src=x onerror=document.title='broken'>",
    "f5": b"<!--<script> /*data*/ /*page.js*/ ]]>&",
    "f8": b"cl`c ``` | [a](b) `",
    "f9": b"x'; touch broken; \"$(touch broken)\"",
    "fa": LIT_ORDERS.encode(),
    "fb": b"st\x1b[2Ji \x1b]0;title\x07 \r\\ : - #",
    "fc": b"cl\0d \0",
    "fd": b"st\xff\xfed \xc3( \xe2\x80\xae",
    "9e": b"../../broken ../../broken",
    "9f": b"lahf " + b"x" * 1_000_000,
    "cc": b'in"t3\\ # %s%n\\',
}
OPTIONS = [f"--external=mine-{byte}={shlex.join([sys.executable, '-S', __file__, byte])}"
           for byte in ANSWERS]

if __name__ == "__main__":
    own = {sys.argv[1]: ANSWERS[sys.argv[1]], "90": b"nop"}
    for line in sys.stdin:
        text = own.get(line[:2])
        sys.stdout.buffer.write(b"1\t" + text + b"\n" if text else b"invalid\n")
        sys.stdout.flush()
