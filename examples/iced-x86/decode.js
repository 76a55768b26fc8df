// iced-x86 as an external decoder. After `npm ci --omit=dev` in this folder:
//
//   teasel run --arch x86_64 --external iced='node examples/iced-x86/decode.js' --blame iced

import process from "node:process";
import iced from "iced-x86";

const BITNESS = new Map([["x86_64", 64], ["x86_32", 32]]);
const bitness = BITNESS.get(process.env.TEASEL_ISA ?? "x86_64") ?? 0;
if (!bitness) {
    process.stderr.write("iced-x86 decodes only x86_64 and x86_32\n");
    process.exit(2);
}

// Of iced's Intel styles, MASM's is the nearest to what GNU as reads.
const intel = process.env.TEASEL_SYNTAX === "intel";
const formatter = new iced.Formatter(intel ? iced.FormatterSyntax.Masm : iced.FormatterSyntax.Gas);
formatter.hexPrefix = "0x";
formatter.hexSuffix = "";
formatter.ripRelativeAddresses = true;
formatter.showBranchSize = false;
if (intel) {
    formatter.memorySizeOptions = iced.MemorySizeOptions.Always;
}

/**
 * @param {string} hex
 * @returns {string} the answer's line
 */
function answer(hex) {
    const bytes = Uint8Array.from(hex.match(/../g) ?? [], (pair) => parseInt(pair, 16));
    const decoder = new iced.Decoder(bitness, bytes, iced.DecoderOptions.None);
    const instruction = decoder.decode();
    const line = instruction.isInvalid
        ? "invalid\n"
        : `${instruction.length}\t${formatter.format(instruction)}\n`;
    // The library is WebAssembly, whose memory is not collected.
    instruction.free();
    decoder.free();
    return line;
}

// One write for all the lines that have arrived is fast, and leaves no answer waiting.
let unfinished = "";
for await (const chunk of process.stdin.setEncoding("ascii")) {
    const lines = (unfinished + String(chunk)).split("\n");
    unfinished = lines.pop() ?? "";
    process.stdout.write(lines.map(answer).join(""));
}
