#!/bin/sh
# Usage: lint.sh BUILD_DIR
set -eu
cd "$(dirname "$0")/.."
python=${PYTHON:-/usr/bin/python3}

files() {
    git ls-files --cached --others --exclude-standard "$@"
}

files '*.c' '*.cpp' '*.h' | xargs clang-format --dry-run --Werror
files '*.sh' '*.bash' .ci/run .ci/in-debian | xargs shellcheck
files '*.py' | xargs "$python" -m flake8
files '*.py' ':!tests' | xargs -r "$python" -m mypy --strict
examples/lint.sh
scripts/page-lint/lint.sh

# clang-tidy needs a file's headers, which an adapter has only where its library is installed.
for file in $(files '*.c' '*.cpp'); do
    if grep -qF "$PWD/$file\"" "$1/compile_commands.json"; then
        echo "$file"
    else
        echo "clang-tidy skips $file: this build does not compile it" >&2
    fi
done | xargs -P "$(nproc)" -n 4 clang-tidy -p "$1" --quiet
