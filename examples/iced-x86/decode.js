// iced-x86 as an external decoder. After `npm ci --omit=dev` in this folder:
//
//   teasel run --arch x86_64 --external iced='node examples/iced-x86/decode.js' --blame iced
//
// With --decoder-option iced:protocol=2 it is also tested at other addresses than 0.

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
 * @param {bigint} address
 * @returns {{length: number, text?: string}} a length of 0 for a rejection
 */
function decode(hex, address) {
    const bytes = Uint8Array.from(hex.match(/../g) ?? [], (pair) => parseInt(pair, 16));
    const decoder = new iced.Decoder(bitness, bytes, iced.DecoderOptions.None);
    decoder.ip = address;
    const instruction = decoder.decode();
    const reply = instruction.isInvalid
        ? { length: 0 }
        : { length: instruction.length, text: formatter.format(instruction) };
    // The library is WebAssembly, whose memory is not collected.
    instruction.free();
    decoder.free();
    return reply;
}

/**
 * A request of protocol 2 is JSON, and one of protocol 1 is bare hex.
 * @param {string} line
 * @returns {string} the answer's line
 */
function answer(line) {
    if (line.startsWith("{")) {
        // No x86 instruction changes how the next one reads, so `after` is of no use.
        const { hex, address } = JSON.parse(line);
        return `${JSON.stringify(decode(hex, BigInt(address)))}\n`;
    }
    const { length, text } = decode(line, 0n);
    return length ? `${length}\t${text}\n` : "invalid\n";
}

// One write for all the lines that have arrived is fast, and leaves no answer waiting.
let unfinished = "";
for await (const chunk of process.stdin.setEncoding("ascii")) {
    const lines = (unfinished + String(chunk)).split("\n");
    unfinished = lines.pop() ?? "";
    process.stdout.write(lines.map(answer).join(""));
}
