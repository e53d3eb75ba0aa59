#!/usr/bin/env bash
# Runs the page's tests against a built program: tests/web/run.sh build/battlecalc
# All of them run in Chromium (or $CHROMIUM), and the main paths in Firefox (or $FIREFOX) too.
# With PAGE_URL, the main paths run against the page at that address instead.
# BROWSERS names the ones to use, and ONLY is a pattern for the names of the tests to run.
set -euo pipefail

BATTLECALC=$(realpath "$1")
CHROMIUM=${CHROMIUM:-$(command -v chromium || true)}
FIREFOX=${FIREFOX:-$(command -v firefox-esr || command -v firefox || true)}
export BATTLECALC

cd "$(dirname "$(readlink -f "$0")")/../../apps/web"
[[ node_modules/.package-lock.json -nt package-lock.json ]] ||
  npm ci --ignore-scripts --prefer-offline --no-audit --no-fund --loglevel=error

for browser in ${BROWSERS:-chromium firefox}; do
  variable=${browser^^}
  [[ -n ${!variable} ]] || {
    echo "The page's tests need $browser on PATH, or $variable set to its program." >&2
    exit 1
  }
  BROWSER=$browser BROWSER_PROGRAM=${!variable} npm test --silent
done
