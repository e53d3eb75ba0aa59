# shellcheck shell=bash disable=SC2034
# What the other scripts share. Everything here writes to standard error and leaves standard input alone.

root=$(cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/.." && pwd)
cache=${XDG_CACHE_HOME:-$HOME/.cache}/battlecalc
cores=$(nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)

# Debian 12's names. PACKAGE:COMMAND is not needed where COMMAND came some other way.
build_packages=(
  g++ cmake:cmake ninja-build:ninja ca-certificates nodejs:node npm:npm
  libboost-dev libboost-program-options-dev libcsv-dev libeigen3-dev libexpat1-dev libfast-float-dev
  libfmt-dev libhwy-dev libtbb-dev libutf8proc-dev libyaml-cpp-dev libzip-dev nlohmann-json3-dev rapidjson-dev
  tao-pegtl-dev
)
test_packages=(libgmock-dev libgtest-dev librapidcheck-dev chromium:chromium firefox-esr:firefox-esr groff-base jq:jq parallel)
bench_packages=(libbenchmark-dev)
# Clang instruments code in half the time that GCC takes. This version comes from bookworm-security.
sanitizer_packages=(clang-22 libclang-rt-22-dev llvm-22)
libcxx_packages=(clang-22 libc++-22-dev libc++abi-22-dev)
python_packages=(python3-dev python3-pip python3-setuptools python3-venv python3-wheel)
lint_packages=(clang-format-22 clang-tidy-22 git:git python3 shellcheck:shellcheck)
packaging_packages=(curl:curl dpkg-dev file git:git jq:jq)

say() { echo "battlecalc: $*" >&2; }

die() {
  say "$@"
  exit 1
}

# lock DESCRIPTOR: waits for that open file, and holds it until it is closed. macOS has no flock, and does not wait.
lock() { ! command -v flock >/dev/null || flock "$1"; }

# one_at_a_time COMMAND...: for installers, so that these scripts can run side by side.
install_lock=$root/scripts/common.sh
one_at_a_time() (
  lock 9
  "$@"
) 9<"$install_lock"

missing_packages() {
  local installed entry
  installed=$(dpkg-query --show --showformat='${db:Status-Status} ${Package}\n' "${@%:*}" 2>/dev/null || true)
  for entry; do
    if [[ $entry == *:* ]] && command -v "${entry#*:}" >/dev/null; then continue; fi
    [[ $'\n'$installed$'\n' == *$'\n'"installed ${entry%:*}"$'\n'* ]] || echo "${entry%:*}"
  done
}

# conda_environment FOLDER FILE: makes FOLDER hold the conda-forge packages that FILE lists.
conda_environment() {
  conda=$(type -P micromamba || type -P conda || echo "${MAMBA_EXE:-${CONDA_EXE:-}}")
  [[ -n $conda ]] || die "this needs conda or micromamba, and there is neither here. Install one, from" \
    "https://conda-forge.org/download/, or see docs/install.md for a build without them"
  ! cmp -s "$2" "$1/made-from.yml" || return 0
  say "installing the packages of ${2#"$root"/} in $1"
  rm -rf "$1"
  one_at_a_time "$conda" env create --quiet --yes --prefix "$1" --file "$2" </dev/null >&2
  cp "$2" "$1/made-from.yml"
}

# Whether packages come from apt-get. BATTLECALC_CONDA=1 takes them from conda-forge even on Debian 12.
uses_apt() {
  [[ -z ${BATTLECALC_CONDA:-} ]] && grep -qsx 'VERSION_CODENAME=bookworm' /etc/os-release
}

# Puts the compiler, tools and libraries of environment.yml in reach of this script.
use_conda() {
  local folder=$root/build-conda activate
  conda_environment "$folder" "$root/environment.yml"
  if [[ ${conda##*/} == *mamba ]]; then
    activate=$("$conda" shell activate --shell bash --prefix "$folder")
  else
    activate=$("$conda" shell.bash activate "$folder")
  fi
  set +u # The packages' own scripts read variables that are not set.
  eval "$activate" >&2
  set -u
  export CMAKE_PREFIX_PATH=$folder
}

# install_missing PACKAGE...: Debian 12's or, on any other system, those of environment.yml.
install_missing() {
  if ! uses_apt; then
    use_conda
    return
  fi
  local missing as_root=()
  mapfile -t missing < <(missing_packages "$@" | sort -u)
  ((${#missing[@]})) || return 0

  say "these packages are missing, and will be installed with apt-get: ${missing[*]}"
  if ((EUID != 0)); then
    command -v sudo >/dev/null || die "there is no sudo here; as root, run: apt-get install ${missing[*]}"
    as_root=(sudo)
  fi
  # One unreachable source fails the update, though the others may have all that is needed.
  one_at_a_time "${as_root[@]}" apt-get -qq update </dev/null >&2 || true
  one_at_a_time "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get -qq --no-install-recommends install "${missing[@]}" </dev/null >&2
}

# The server's tests put nginx in front of it. Debian's package is only unpacked, because installing it would start a
# web server on this machine.
unpack_nginx() {
  local folder=$root/build-nginx
  PATH=$PATH:/usr/sbin:$folder/usr/sbin command -v nginx >/dev/null && return
  mkdir -p "$folder/lists/partial"
  local apt=(apt-get -qq -o Dir::State::Lists="$folder/lists" -o Dir::Cache="$folder" -o APT::Sandbox::User="$(id -un)")
  "${apt[@]}" update >&2 || true
  (cd "$folder" && "${apt[@]}" download nginx && dpkg-deb --extract nginx_*.deb . && rm -rf lists ./*.{bin,deb}) >&2
}

# debian_source PACKAGE [RELEASE [PART]]: unpacks a source package under build-sources/, and prints its folder.
# Of a large one, PART is the only folder to unpack, without Debian's patches.
debian_source() {
  local release=${2:-bookworm} folder
  folder=$root/build-sources/$release
  if [[ ! -d $folder/$1 ]]; then
    install_missing dpkg-dev
    mkdir -p "$folder/lists/partial" "$folder/no-sources"
    # The source index is kept in this folder, so the system's apt is left as it is.
    one_at_a_time apt-get indextargets --format "deb-src \$(REPO_URI) $release main" 'Identifier: Packages' \
      'Label: Debian' | sort -u >"$folder/sources.list"
    local apt=(apt-get -qq -o Dir::Etc::SourceList="$folder/sources.list" -o Dir::Etc::SourceParts="$folder/no-sources"
      -o Dir::State::Lists="$folder/lists" -o Dir::Cache="$folder" -o APT::Sandbox::User="$(id -un)")
    rm -rf "$folder/download"
    mkdir "$folder/download"
    (
      cd "$folder/download" && "${apt[@]}" update && "${apt[@]}" source ${3:+--download-only} "$1" >/dev/null &&
        { [[ -z ${3:-} ]] || tar --extract --file ./*.orig.tar.?z --wildcards "*/$3"; } && mv ./*/ "../$1"
    ) >&2 || die "cannot get the source of $1"
  fi
  echo "$folder/$1"
}

install_page_tools() {
  [[ $root/apps/web/node_modules/.package-lock.json -nt $root/apps/web/package-lock.json ]] ||
    npm ci --prefix "$root/apps/web" --ignore-scripts --prefer-offline --no-audit --no-fund --loglevel=error >&2
}

# With these, a fresh clone in another folder reuses what was compiled before.
use_ccache() { export CCACHE_DIR=$cache/ccache CCACHE_BASEDIR=$root CCACHE_NOHASHDIR=1; }

# changed_since COMMIT [PATH...]: lists the files that differ from it, committed or not, and those that are gone.
# If there is no such commit here, it lists them all.
changed_since() {
  if git -C "$root" cat-file -e "$1^{commit}" 2>/dev/null; then
    git -C "$root" diff --name-only --no-renames "$1" -- "${@:2}"
  else
    git -C "$root" ls-files -- "${@:2}"
  fi && git -C "$root" ls-files --others --exclude-standard -- "${@:2}"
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
    # The system's headers do not mix with those of conda-forge's compiler.
    uses_apt || set -- "$@" -DCMAKE_IGNORE_PREFIX_PATH="/;/usr;/usr/local"
  fi
  (($# == 0)) || cmake -S "$root" --preset "$preset" --log-level=WARNING "$@" </dev/null >&2
}

# build PRESET [NINJA ARGUMENT...]
build() {
  ninja -C "$(folder_of "$1")" -j "$cores" "${@:2}" </dev/null >&2
}
