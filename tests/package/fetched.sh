#!/usr/bin/env bash
# Builds the library inside another project, by FetchContent from a git URL, in FOLDER/build.
# tests/package/fetched.sh FOLDER [CMAKE OPTION...]
set -euo pipefail
# shellcheck source=tests/package/common.sh
source "$(dirname "$(readlink -f "$0")")/common.sh"
cd "$1"
shift

# A repository of the files as they are now, committed or not.
git init --quiet --initial-branch=main repository
git -C repository --work-tree="$root" add --all
git -C repository -c user.name=test -c user.email=test@invalid commit --quiet --message=Snapshot

copy_consumer consumer
cmake -S consumer -B build -G Ninja -DBATTLECALC_URL="file://$PWD/repository" -DCMAKE_UNITY_BUILD=ON "$@" >/dev/null
ninja -C build -j "$(nproc)" --quiet
build/consumer

! grep -E '^(NODE_PROGRAM|GTest_DIR|CMAKE_BUILD_TYPE:STRING=.)' build/CMakeCache.txt || die "that was forced on it"
[[ $(ctest --test-dir build --show-only) == *'Total Tests: 0' ]] || die "our tests were forced on it"
own_commands=$(ninja -C build -t commands consumer | grep -F consumer.dir)
[[ $own_commands != *@(-Wall|-Werror|-ffp-)* ]] || die "our compiler flags were forced on it"
cmake --install build --prefix installed >/dev/null
[[ ! -e installed ]] || die "our install rules were forced on it"
