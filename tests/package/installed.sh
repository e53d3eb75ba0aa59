#!/usr/bin/env bash
# Tries what `cmake --install` and CPack make of build/, from outside the checkout.
set -euo pipefail
# shellcheck source=tests/package/common.sh
source "$(dirname "$(readlink -f "$0")")/common.sh"
build=$(realpath "${1:-$root/build}")

scratch=$(mktemp -d)
trap 'stop_server; rm -rf "$scratch"' EXIT
cd "$scratch"

check_program() {
  local program=$1/bin/battlecalc game
  for game in $("$program" list --format json | jq -r '.rows[].name'); do
    "$program" new "$game" | "$program" run - --format json | jq -e .metrics >/dev/null
  done
  "$program" run "$1/share/doc/battlecalc/configs/polytopia/archer-vs-warrior.yaml" >/dev/null
  grep -q '^\.TH BATTLECALC' "$1/share/man/man1/battlecalc.1"
  bash -ec "source '$1/share/bash-completion/completions/battlecalc'; complete -p battlecalc" >/dev/null

  start_server "$program"
  [[ $(curl --silent --fail "$address") == *'<script'* ]] || die "the installed program serves no page"
  stop_server
}

# build_against PREFIX FOLDER
build_against() {
  cmake -S "$2" -B "$2/build" -G Ninja -DCMAKE_PREFIX_PATH="$1" >/dev/null
  ninja -C "$2/build" --quiet
}

say "cmake --install, and then moved"
cmake --install "$build" --prefix "$scratch/first" >/dev/null
mv first prefix
check_program "$scratch/prefix"
! grep -rnE '#include <.*[./]' prefix/include || die "an installed header needs an outside library"
! grep -rnF "$root" prefix/lib*/cmake || die "the CMake package refers to the checkout"

say "find_package"
copy_consumer consumer
build_against "$scratch/prefix" consumer
consumer/build/consumer
cp -r "$root/examples/custom-ruleset" example
build_against "$scratch/prefix" example
example/build/siege-calc run example/fight.yaml >/dev/null

say "the Debian package"
cpack --config "$build/CPackConfig.cmake" -B packages >/dev/null
dpkg-deb --extract packages/*.deb unpacked
check_program "$scratch/unpacked/usr"
apt-get --simulate install ./packages/*.deb >/dev/null
depends=", $(dpkg-deb --field packages/*.deb Depends),"
for library in $(objdump -p unpacked/usr/bin/battlecalc | awk '$1 == "NEEDED" {print $2}'); do
  owner=$(dpkg-query --search "*/$(gcc -print-multiarch)/$library" | sed -n '1s/:.*//p')
  [[ $depends == *", $owner"[\ ,]* ]] || die "the package needs $library, but does not depend on $owner"
done
