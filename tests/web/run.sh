#!/usr/bin/env bash
# Runs the page's tests in Chromium (or $CHROMIUM) against a built program: tests/web/run.sh build/battlecalc
set -euo pipefail

BATTLECALC=$(realpath "$1")
CHROMIUM=${CHROMIUM:-$(command -v chromium)} || {
  echo "The page's tests need chromium on PATH, or CHROMIUM set to a browser like it." >&2
  exit 1
}
export BATTLECALC CHROMIUM

cd "$(dirname "$(readlink -f "$0")")/../../apps/web"
[[ node_modules/.package-lock.json -nt package-lock.json ]] ||
  npm ci --ignore-scripts --prefer-offline --no-audit --no-fund --loglevel=error
npm test --silent
