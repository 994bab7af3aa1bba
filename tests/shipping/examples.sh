#!/usr/bin/env bash
# examples.sh CHECK PREFIX: builds an example in a fresh folder outside the checkout, as a user
# would, with pf installed at PREFIX.
set -euo pipefail
check=$1
prefix=$(cd "$2" && pwd)
root=$(cd "$(dirname "$0")/../.." && pwd)

folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cp -R "$root/docs/examples" "$folder/my projects"
cd "$folder/my projects/game"
export PATH=$prefix/bin:$PATH
export CMAKE_PREFIX_PATH=$prefix

fail() {
  echo "$check: $*" >&2
  exit 1
}

# expect TEXT COMMAND...
expect() {
  local output
  output=$("${@:2}" 2>&1) || true
  echo "$output"
  [[ $output == *"$1"* ]] || fail "expected '$1' from ${*:2}"
}

play() { (cd "$1" && ./game); }

# For file systems whose clock is too coarse to show that an edit came after a build.
wait_for_clock() {
  touch before
  until touch after && [[ after -nt before ]]; do sleep 0.05; done
}

# follows_tileset FOLDER BUILD_COMMAND...: the gate is open, until the tileset alone says otherwise.
follows_tileset() {
  "${@:2}"
  expect 'cost 9.83: 1,1' play "$1"
  [[ $("${@:2}" 2>&1) != *yard.pfa* ]] || fail "the map was rebuilt though nothing had changed"
  wait_for_clock
  sed -i.old 's/value="false"/value="true"/' levels/yard.tsx
  "${@:2}"
  expect 'cost 14.66: 1,1' play "$1"
}

cmake_game() {
  cmake -S . -B out "$@"
  if grep -E '^(TBB|Boost|fmt)_DIR' out/CMakeCache.txt; then
    fail "the runtime looked for the compiler's libraries"
  fi
  follows_tileset out cmake --build out
}

check_find_package() { cmake_game -G Ninja; }

check_find_package_make() { cmake_game -G 'Unix Makefiles'; }

check_pkg_config() {
  PKG_CONFIG_PATH=$(dirname "$(find "$prefix" -name pf.pc)")
  export PKG_CONFIG_PATH CFLAGS='-std=c99 -Wall -Wextra -Wpedantic -Werror'
  follows_tileset . make
}

check_compiler_library() {
  cmake -S ../tool -B out -G Ninja
  cmake --build out
  out/tool
  expect '"cost":11' pfc query yard.pfa --from 1,1 --to 10,1 --json
  if grep -iE 'lib(expat|png[0-9]*|z)\.(so|a)' out/CMakeCache.txt out/build.ninja; then
    fail "building a map from memory needs an importer's library"
  fi

  # Nor does any other part of that library call an importer.
  local defined
  defined=$(nm -g --defined-only "$(find "$prefix" -name libpf_compiler.a)" | sed -n 's/.* T //p')
  if nm -u "$(find "$prefix" -name libpf_compiler_core.a)" | grep -wF "$defined"; then
    fail "pf::compiler_core calls into pf::compiler"
  fi

  # A tool that reads files links the importers too.
  sed -i.old 's/compiler_core/compiler/' ../tool/CMakeLists.txt
  sed -i.old 's|compile(map,|compile(import_source("../keep.map", {}),|' ../tool/tool.cpp
  cmake --build out
  out/tool
  expect '"status":"ok"' pfc query yard.pfa --from 1,1 --to 44,2 --json
}

check_fetch_content() {
  cmake_game -G Ninja -DPF_URL="file://$root" -DPF_TAG="$(git -C "$root" rev-parse HEAD)"

  cmake -B out -DPF_WITH_ZSTD=OFF
  cmake --build out
  expect no_zstd play out
  wait_for_clock
  echo 'compress = none' >>levels/yard.cfg
  cmake --build out
  expect 'cost 14.66' play out
}

# PREFIX is the archive for Windows.
check_mingw() {
  local library
  for library in shared runtime; do
    sed -i.old -E "s/pf::[a-z]+/pf::$library/" CMakeLists.txt
    cmake -S . -B "$library" -G Ninja -DCMAKE_FIND_ROOT_PATH="$prefix" \
      --toolchain "$root/tools/cmake/mingw.cmake" -DPF_PFC="$root/tests/shipping/wine/pfc"
    PF_TEST_PFC_EXE=$prefix/bin/pfc.exe cmake --build "$library"
    (cd "$library" && WINEPATH=$prefix/bin expect 'cost 9.83: 1,1' wine game.exe)
  done
}

check_csharp() {
  mcs -langversion:7.2 -warnaserror -out:game.exe Game.cs "$prefix"/share/pf/csharp/*.cs
  pfc build levels/yard.tmx -o yard.pfa --config levels/yard.cfg
  LD_LIBRARY_PATH=$(dirname "$(find "$prefix" -name libpf.so)") expect 'cost 9.83: 1,1' mono game.exe

  # The binding refuses the library of another release, including one too old to say which it is.
  mkdir other
  echo 'unsigned pf_version(void) { return 91203; }' | cc -shared -x c - -o other/libpf.so
  LD_LIBRARY_PATH=other expect 'library is release 9.12, but' mono game.exe
  echo 'void pf_map_close(void) {}' | cc -shared -x c - -o other/libpf.so
  LD_LIBRARY_PATH=other expect 'library is release 0.1, but' mono game.exe
}

"check_$check"
