# shellcheck shell=bash disable=SC2034
# What the other scripts share. Everything here writes to standard error and leaves standard input alone.

root=$(cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/.." && pwd)

# Debian 12's names. PACKAGE:COMMAND is not needed where COMMAND came some other way.
build_packages=(
  g++ cmake:cmake ninja-build:ninja ca-certificates nodejs:node npm:npm
  libboost-dev libboost-program-options-dev libcsv-dev libeigen3-dev libexpat1-dev
  libfmt-dev libhwy-dev libtbb-dev libutf8proc-dev libyaml-cpp-dev nlohmann-json3-dev tao-pegtl-dev
)
test_packages=(libgmock-dev libgtest-dev librapidcheck-dev chromium:chromium groff-base jq:jq parallel)
bench_packages=(libbenchmark-dev)
# Clang instruments code in half the time that GCC takes. This version comes from bookworm-security.
sanitizer_packages=(clang-22 libclang-rt-22-dev llvm-22)
lint_packages=(clang-format-22 clang-tidy-22 git:git python3 shellcheck:shellcheck)
packaging_packages=(curl:curl dpkg-dev file git:git jq:jq)

say() { echo "battlecalc: $*" >&2; }

die() {
  say "$@"
  exit 1
}

missing_packages() {
  local installed entry
  installed=$(dpkg-query --show --showformat='${db:Status-Status} ${Package}\n' "${@%:*}" 2>/dev/null || true)
  for entry; do
    if [[ $entry == *:* ]] && command -v "${entry#*:}" >/dev/null; then continue; fi
    [[ $'\n'$installed$'\n' == *$'\n'"installed ${entry%:*}"$'\n'* ]] || echo "${entry%:*}"
  done
}

install_missing() {
  # Elsewhere the packages have other names, and CMake says which library it cannot find.
  command -v apt-get >/dev/null || return 0
  local missing as_root=()
  mapfile -t missing < <(missing_packages "$@" | sort -u)
  ((${#missing[@]})) || return 0

  say "these packages are missing, and will be installed with apt-get: ${missing[*]}"
  if ((EUID != 0)); then
    command -v sudo >/dev/null || die "there is no sudo here; as root, run: apt-get install ${missing[*]}"
    as_root=(sudo)
  fi
  # One unreachable source fails the update, though the others may have all that is needed.
  "${as_root[@]}" apt-get -qq update </dev/null >&2 || true
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get -qq --no-install-recommends install "${missing[@]}" </dev/null >&2
}

folder_of() { if [[ $1 == release ]]; then echo "$root/build"; else echo "$root/build-$1"; fi; }

# configure PRESET [OPTION...]: does nothing when the folder is ready and there are no options.
configure() {
  local preset=$1 folder
  folder=$(folder_of "$preset")
  shift
  # A folder that was copied from elsewhere, or made for another generator, starts again.
  if ! [[ -f $folder/build.ninja ]] || ! grep -qxF "CMAKE_HOME_DIRECTORY:INTERNAL=$root" "$folder/CMakeCache.txt"; then
    set -- --fresh "$@"
  fi
  (($# == 0)) || cmake -S "$root" --preset "$preset" --log-level=WARNING "$@" </dev/null >&2
}

# build PRESET [NINJA ARGUMENT...]
build() {
  ninja -C "$(folder_of "$1")" -j "$(nproc)" "${@:2}" </dev/null >&2
}
