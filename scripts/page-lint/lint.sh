#!/bin/sh
# Lints and type-checks every module of the script of report.html.
set -eu
cd "$(dirname "$0")/../.."
tools=scripts/page-lint
npm ci --prefix $tools --ignore-scripts --silent
$tools/node_modules/.bin/eslint --config $tools/eslint.config.js --max-warnings 0 report
$tools/node_modules/.bin/tsc --project $tools
