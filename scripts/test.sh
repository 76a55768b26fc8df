#!/bin/sh
# Usage: test.sh BUILD_DIR
# Runs the unit tests, then the tests of the command line.
set -eu
cd "$(dirname "$0")/.."
(cd "$1" && ctest --output-on-failure --no-tests=error --parallel "$(nproc)")
# A file's tests stay in one process, so that the runs which they share are made once.
# Some tests mostly wait, so there is one process more than cores.
TEASEL=$(realpath "$1/teasel") "${PYTHON:-/usr/bin/python3}" -m pytest -n "$(($(nproc) + 1))" \
    --dist loadfile --durations 10 --junitxml "$1/tests.xml"
