#!/bin/sh
# Usage: run.sh BUILD_DIR [OPTION...]; --help lists the options.
set -eu
exec "${PYTHON:-/usr/bin/python3}" "$(dirname "$0")/figures.py" "$@"
