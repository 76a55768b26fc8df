#!/bin/sh
# Usage: run.sh BUILD_DIR SECONDS TARGET
# Fuzzes one target. Its corpus grows in BUILD_DIR/fuzz/TARGET, beside its log and what it finds.
set -eu
build=$(realpath "$1") seconds=$2 target=$3
cd "$(dirname "$0")/.."
folder=$build/fuzz/$target
corpus=$folder/corpus
mkdir -p "$corpus"

# Copies files, under names that keep those of different folders apart.
seed_with() {
    for file; do cp "$file" "$corpus/$(echo "$file" | tr / -)"; done
}

seed_with_each_line() {
    split --lines 1 --suffix-length 4 - "$corpus/line-"
}

case $target in
architecture) seed_with isa/*.ini isa/common/*.ini ;;
dialect) seed_with dialects/*/*.ini ;;
learnt_dialect) seed_with dialects/sleigh/*.ini dialects/*/sleigh.ini ;;
decoder_text) sed -n 's/^test = \(.*\) => .*/\1/p' dialects/*/*.ini | seed_with_each_line ;;
prefilter) sed -n 's/^match = //p; s/^test = \(.*\) => .*/\1/p' dialects/*/*.ini |
    split --lines 2 --suffix-length 4 - "$corpus/pair-" ;;
assembler_object) printf 'S0: nop\nE0:\nS1: .long far\nE1:\n' | as -o "$corpus/object" ;;
hex_list) seed_with "fuzz/seeds/$target" && seed_with_each_line <"fuzz/seeds/$target" ;;
mask | external_reply) seed_with_each_line <"fuzz/seeds/$target" ;;
*) seed_with "fuzz/seeds/$target" ;;
esac

# GLib's own allocator would hide errors from ASan.
if ! G_SLICE=always-malloc "$build/fuzz/fuzz_$target" -max_total_time="$seconds" -max_len=8192 \
    -timeout=120 -artifact_prefix="$folder/" "$corpus" >"$folder/log" 2>&1; then
    tail -n 60 "$folder/log" >&2
    echo "$target failed. To see it again: $build/fuzz/fuzz_$target FILE" >&2
    exit 1
fi
times >"$folder/times"
awk -v target="$target" '
    $2 == "DONE" { runs = substr($1, 2); edges = $4 }
    FILENAME ~ /times$/ && FNR == 2 { split($0, t, /[ms] ?/); cpu = 60 * (t[1] + t[3]) + t[2] + t[4] }
    END { printf "%s: %s executions, %.0f CPU-seconds, %s edges\n", target, runs, cpu, edges }
' "$folder/log" "$folder/times"
