# shellcheck shell=bash disable=SC2034,SC2154
# Sourced by scripts/site. Puts Emscripten in reach, and compiles the outside libraries with it, once for a user.

wasm_libraries=$cache/wasm-libraries
wasm_flags="-fwasm-exceptions -msimd128"

site_packages=(ccache:ccache dpkg-dev python3:python3)

source_of() { root=$cache debian_source "$@"; }

# compile_library FOLDER [CMAKE OPTION...]
# A link takes Emscripten a second, so the library's probes are only compiled. Name any function that only a link
# would find missing.
compile_library() {
  local folder=$wasm_libraries/build/${1##*/}
  say "compiling ${1##*/} for WebAssembly"
  emcmake cmake -S "$1" -B "$folder" -G Ninja --no-warn-unused-cli --log-level=ERROR -Wno-deprecated -Wno-dev -DBUILD_SHARED_LIBS=OFF \
    -DCMAKE_BUILD_TYPE=MinSizeRel -DCMAKE_C_FLAGS="$wasm_flags -w" -DCMAKE_CXX_FLAGS="$wasm_flags -w" \
    -DCMAKE_INSTALL_PREFIX="$wasm_libraries" -DCMAKE_FIND_ROOT_PATH="$wasm_libraries" \
    -DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY "${@:2}" >&2
  ninja -C "$folder" -j "$cores" --quiet install >&2
}

# compile_files NAME SOURCE...
compile_files() {
  emcc -Os -w -r "${@:2}" -o "$wasm_libraries/build/$1.o"
  emar rc "$wasm_libraries/lib/lib$1.a" "$wasm_libraries/build/$1.o"
}

compile_libraries() {
  local header zlib csv
  rm -rf "$wasm_libraries"
  mkdir -p "$wasm_libraries"/{build,include,lib}
  # Only these are taken from folders that also hold the host's own headers.
  for header in boost eigen3 fast_float fmt hwy nlohmann rapidjson; do
    ln -s "$cache/emscripten/include/$header" "$wasm_libraries/include"
  done
  ln -s /usr/include/tao "$wasm_libraries/include"

  # zlib's own build insists on a shared library, and libcsv has no CMake files.
  zlib=$(source_of zlib) csv=$(source_of libcsv)
  compile_files z "$zlib"/[!g]*.c
  compile_files csv "$csv/libcsv.c"
  cp "$zlib"/{zlib,zconf}.h "$csv/csv.h" "$wasm_libraries/include"
  compile_library "$(source_of libzip)" -DENABLE_{COMMONCRYPTO,GNUTLS,MBEDTLS,OPENSSL,BZIP2,LZMA}=OFF \
    -DBUILD_{TOOLS,REGRESS,EXAMPLES,DOC}=OFF \
    -DHAVE__{CLOSE,DUP,FDOPEN,FILENO,SETMODE,SNPRINTF,STRDUP,STRICMP,STRTOI64,STRTOUI64,UNLINK}=OFF \
    -DHAVE_{ARC4RANDOM,CLONEFILE,EXPLICIT_MEMSET,GETPROGNAME,SETMODE,STRICMP}=OFF
  # Debian's patches need XML_DTD to be 1, and the option EXPAT_DTD would define it as nothing.
  compile_library "$(source_of expat)/expat" -DEXPAT_{DTD,SHARED_LIBS,BUILD_{TOOLS,EXAMPLES,TESTS,DOCS}}=OFF \
    -DCMAKE_C_FLAGS="$wasm_flags -w -DXML_DTD=1"
  compile_library "$(source_of utf8proc)"
  compile_library "$(source_of yaml-cpp trixie)" -DYAML_CPP_BUILD_{TESTS,TOOLS,CONTRIB}=OFF
  rm -rf "$wasm_libraries/build"
}

# The licences of what goes into the module, which ask to travel with its code.
print_licences() {
  local file emscripten=("$cache"/emscripten/lib/emscripten-*)
  echo "The WebAssembly module of battlecalc holds the following works, under their licences."
  for file in "$root/LICENSE" "${emscripten[0]}"/{LICENSE,system/lib/{libc/musl/COPYRIGHT,libcxx/LICENSE.TXT}} \
    "$cache"/build-sources/{bookworm/{expat,libcsv,libzip,utf8proc,zlib},trixie/yaml-cpp}/debian/copyright \
    /usr/share/doc/{libeigen3,libfast-float,libfmt,libhwy,nlohmann-json3,rapidjson,tao-pegtl}-dev/copyright \
    /usr/share/common-licenses/{Apache-2.0,LGPL-2.1,MPL-2.0}; do
    [[ ! -f $file ]] || printf '\n%s\n\n%s\n' "========================================" "$(<"$file")"
  done
}

use_emscripten() {
  local here=$root/apps/site recipe
  uses_apt || die "the site is built on Debian 12, whose source packages give its libraries; see docs/site.md"
  install_missing "${build_packages[@]}" "${site_packages[@]}"
  mkdir -p "$cache"
  conda_environment "$cache/emscripten" "$here/environment.yml"
  conda_environment "$cache/binaryen" "$here/binaryen.yml"
  export PATH=$PATH:$cache/emscripten/bin EM_BINARYEN_ROOT=$cache/binaryen EMCC_CORES=$cores
  export EMCC_CFLAGS="-Wno-version-check -Wno-unused-command-line-argument"

  recipe=$(declare -f compile_files compile_library compile_libraries && echo "$wasm_flags" && cat "$here/environment.yml")
  if [[ $recipe != "$(cat "$wasm_libraries/made-from" 2>/dev/null)" ]]; then
    compile_libraries
    echo "$recipe" >"$wasm_libraries/made-from"
  fi
}
