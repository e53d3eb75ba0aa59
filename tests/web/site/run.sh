#!/usr/bin/env bash
# Tests what scripts/site wrote, beside a native build: tests/web/site/run.sh build [cases] [chromium] [firefox]
set -euo pipefail

native=$(realpath "$1")
shift
(($#)) || set -- cases chromium firefox
cd "$(dirname "$(readlink -f "$0")")/../../.."
export BATTLECALC=$native/battlecalc SITE=$PWD/build/site

[[ apps/web/node_modules/.package-lock.json -nt apps/web/package-lock.json ]] ||
  npm ci --prefix apps/web --ignore-scripts --prefer-offline --no-audit --no-fund --loglevel=error
scripts=apps/web/.cache/site
apps/web/node_modules/.bin/esbuild tests/web/site/{all,answer-cases}.ts --bundle --platform=node --format=esm \
  --packages=external '--tsconfig-raw={}' --log-level=warning --outdir="$scripts"

# The native test reads the cases and judges the answers, which it gets from the module through two pipes.
run_cases() {
  pipes=$(mktemp -d)
  trap 'rm -rf "$pipes"' EXIT
  mkfifo "$pipes"/{requests,replies}
  timeout 900 node "$scripts/answer-cases.js" "$PWD/build-wasm/engine.js" "$SITE"/engine-*.wasm \
    <"$pipes/requests" >"$pipes/replies" &
  CASES_PIPES=$pipes "$native/tests/cases/test_cases" --gtest_brief=1
  wait $!
}

for part; do
  case $part in
    cases) run_cases ;;
    chromium) program=${CHROMIUM:-$(command -v chromium)} ;;&
    firefox) program=${FIREFOX:-$(command -v firefox-esr || command -v firefox)} ;;&
    chromium | firefox) BROWSER=$part BROWSER_PROGRAM=$program node --test-reporter=spec "$scripts/all.js" ;;
    *) echo "The parts are cases, chromium and firefox, not $part." >&2 && exit 2 ;;
  esac
done
