// iced-x86 as an external decoder. After `npm ci --omit=dev` in this folder:
//
//   teasel run --arch x86_64 --external iced='node examples/iced-x86/decode.js' --blame iced
//
// With --decoder-option iced:protocol=2 it is also tested at other addresses than 0, and --details
// checks its registers, memory and control flow.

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

const infoFactory = new iced.InstructionInfoFactory();
const { OpAccess, FlowControl } = iced;
const ACCESSES = new Map([
    [OpAccess.Read, "r"], [OpAccess.CondRead, "r"], [OpAccess.Write, "w"], [OpAccess.CondWrite, "w"],
    [OpAccess.ReadWrite, "rw"], [OpAccess.ReadCondWrite, "rw"],
]);
const FLOWS = new Map([
    [FlowControl.UnconditionalBranch, "jump"], [FlowControl.IndirectBranch, "jump"],
    [FlowControl.ConditionalBranch, "jump"], [FlowControl.Call, "call"],
    [FlowControl.IndirectCall, "call"], [FlowControl.Return, "return"],
]);
const NEAR_BRANCHES = [iced.OpKind.NearBranch16, iced.OpKind.NearBranch32, iced.OpKind.NearBranch64];

/**
 * @param {iced.Instruction} instruction
 * @returns {object} the optional members of a reply
 */
function detailsOf(instruction) {
    const info = infoFactory.info(instruction);
    const registers = info.usedRegisters();
    const places = info.usedMemory();
    /** @type {(letter: string, flags: number) => string[]} */
    const namesWith = (letter, flags) => [
        ...registers.filter((used) => ACCESSES.get(used.access)?.includes(letter))
            .map((used) => iced.Register[used.register] ?? ""),
        // The higher bits are the x87's.
        ...(flags & 0x1ff ? ["rflags"] : []),
    ];
    const flow = FLOWS.get(instruction.flowControl);
    const details = {
        reads: namesWith("r", instruction.rflagsRead),
        writes: namesWith("w", instruction.rflagsModified),
        memory: places.filter((used) => ACCESSES.has(used.access)).map((used) => ({
            access: ACCESSES.get(used.access),
            size: iced.MemorySizeExt.size(used.memorySize) || undefined,
        })),
        flow: flow ? [flow] : [],
        target: NEAR_BRANCHES.includes(instruction.op0Kind)
            ? `0x${instruction.nearBranchTarget.toString(16)}` : undefined,
    };
    [info, ...registers, ...places].forEach((object) => object.free());
    return details;
}

/**
 * @param {string} hex
 * @param {bigint} address
 * @param {boolean} withDetails
 * @returns {{length: number, text?: string}} a length of 0 for a rejection
 */
function decode(hex, address, withDetails) {
    const bytes = Uint8Array.from(hex.match(/../g) ?? [], (pair) => parseInt(pair, 16));
    const decoder = new iced.Decoder(bitness, bytes, iced.DecoderOptions.None);
    decoder.ip = address;
    const instruction = decoder.decode();
    const reply = instruction.isInvalid
        ? { length: 0 }
        : {
            length: instruction.length,
            text: formatter.format(instruction),
            ...(withDetails ? detailsOf(instruction) : {}),
        };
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
        return `${JSON.stringify(decode(hex, BigInt(address), true))}\n`;
    }
    const { length, text } = decode(line, 0n, false);
    return length ? `${length}\t${text}\n` : "invalid\n";
}

// One write for all the lines that have arrived is fast, and leaves no answer waiting.
let unfinished = "";
for await (const chunk of process.stdin.setEncoding("ascii")) {
    const lines = (unfinished + String(chunk)).split("\n");
    unfinished = lines.pop() ?? "";
    process.stdout.write(lines.map(answer).join(""));
}
