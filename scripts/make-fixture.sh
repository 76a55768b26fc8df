#!/bin/sh
# Usage: make-fixture.sh PROGRAM FOLDER
# Stores one of each kind of file, as tests/cli/test_stored_formats.py reads them. Run it once for
# a new format, with tests/fixtures/VERSION as the folder.
set -eu
teasel=$(realpath "$1")
fixture=$(realpath -m "$2")
toy=$(realpath "$(dirname "$0")/../tests/cli/branches.py")
mkdir "$fixture"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
export XDG_DATA_HOME="$work/data"

# keep RUN [FORMAT...]
keep() {
    run=$1
    shift
    mkdir "$fixture/$run"
    cp "$run/run.sqlite" "$fixture/$run"
    for format; do
        "$teasel" export "$run" --format "$format" --out "$fixture/$run/$format.txt"
    done
}

corpus_run() {
    "$teasel" run --arch ppc64 --decoders capstone,gnu,llvm-14 --strategy corpus --corpus f.o \
        --jobs 1 "$@" >/dev/null
}

echo 'f: .long 0x38600001, 0x3863ffff, 0x4377dc23, 0x7c0004ac, 0x7c00126e, 0x7c100120' |
    powerpc64-linux-gnu-as -a64 -o f.o
corpus_run --out first
"$teasel" export first --format baseline --out baseline.txt
cp baseline.txt "$fixture"
corpus_run --baseline baseline.txt --out run
keep run inputs findings causes summary
for index in 0 1; do
    corpus_run --shard $index/2 --out shard-$index
    keep shard-$index
done

"$teasel" run --arch ppc64 --decoders gnu --strategy random --mask 00111000011xxxxx --time 1.5 \
    --jobs 1 --out stopped >/dev/null
keep stopped inputs

# Findings in a context, and a decoder that is absent from them.
cp "$toy" toy.py
"$teasel" run --arch thumb --decoders gnu,llvm-14 --mask 1000100000011000 --jobs 1 --out context \
    --external 'toy=python3 toy.py condition' --decoder-option toy:protocol=2 \
    --external 'old=python3 toy.py' >/dev/null
keep context inputs findings causes summary

# Findings at an address, and a decoder that is asked without it.
echo e8fb000000 | "$teasel" run --arch x86_64 --decoders gnu,llvm-14 --strategy corpus --corpus - \
    --address 0xffffffff80001000 --jobs 1 --out address \
    --external 'toy=python3 toy.py no-address' --decoder-option toy:protocol=2 \
    --external 'old=python3 toy.py misnamed' >/dev/null
keep address inputs findings causes summary

"$teasel" add mine --adapter capstone --prefix /usr >/dev/null
sed 's|^directory=.*|directory=/|' data/teasel/decoders/mine/recipe.ini >"$fixture/recipe.ini"
