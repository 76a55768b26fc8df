#!/bin/sh
# Lints and type-checks the examples that are not in C.
set -eu
cd "$(dirname "$0")/iced-x86"
npm ci --ignore-scripts --silent
node_modules/.bin/eslint --max-warnings 0 .
node_modules/.bin/tsc
