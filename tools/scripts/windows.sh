# shellcheck shell=bash
# Cross-builds pfc.exe with MinGW, and tests it under Wine.

windows_prefix=${cache:?}/windows

# cross_build NAME FOLDER [OPTION...]: installs a static library in windows_prefix, unless it is there.
cross_build() {
  local stamp=$windows_prefix/built/$1 work=$windows_prefix/building
  [[ ! -f $stamp ]] || return 0
  say "Compiling $1 for Windows"
  rm -rf "$work"
  quietly cmake -S "$2" -B "$work" -G Ninja --toolchain "$PWD/tools/cmake/mingw.cmake" \
    -DCMAKE_BUILD_TYPE=Release -DCMAKE_{C,CXX}_FLAGS_RELEASE='-O2 -DNDEBUG' \
    -DBUILD_SHARED_LIBS=OFF -DCMAKE_INSTALL_PREFIX="$windows_prefix" "${@:3}"
  quietly cmake --build "$work" --target install
  rm -rf "$work"
  touch "$stamp"
}

need_windows_libraries() {
  need_libraries
  need g++-mingw-w64-x86-64-posix libz-mingw-w64-dev
  local sources=$cache/sources boost name
  boost=boost$(dpkg-query -W -f '${Version}' libboost-dev | cut -d . -f 1,2)
  for name in libzstd onetbb fmtlib expat libpng1.6 libpolyclipping recastnavigation "$boost"; do
    need_source "$name"
  done
  mkdir -p "$windows_prefix"/{built,include}
  # These are only headers, the same for every platform.
  ln -sf /usr/include/{boost,fast_float,rapidjson,tiny_gltf.h} "$windows_prefix/include"

  cross_build fmt "$sources/fmtlib" -DFMT_TEST=OFF -DFMT_DOC=OFF
  cross_build oneTBB "$sources/onetbb" -DTBB_TEST=OFF -DTBB_STRICT=OFF -DTBBMALLOC_BUILD=OFF \
    -DTBB_DISABLE_HWLOC_AUTOMATIC_SEARCH=ON -DCMAKE_CXX_FLAGS=-D__TBB_DYNAMIC_LOAD_ENABLED=0
  cross_build zstd "$sources/libzstd/build/cmake" -DZSTD_BUILD_{PROGRAMS,SHARED}=OFF \
    -DZSTD_{LEGACY,MULTITHREAD}_SUPPORT=OFF
  # Debian's patches need XML_DTD to have a value, which Expat's own option does not give it.
  cross_build Expat "$sources/expat/expat" -DEXPAT_BUILD_{TOOLS,EXAMPLES,TESTS,DOCS}=OFF \
    -DEXPAT_DTD=OFF -DCMAKE_C_FLAGS=-DXML_DTD=1
  cross_build libpng "$sources/libpng1.6" -DPNG_{SHARED,TESTS,EXECUTABLES}=OFF
  cross_build 'Boost, Clipper and Recast' tools/cmake/windows_libraries \
    -DSOURCES="$sources" -DBOOST="$boost"
}

build_windows_pfc() {
  need_windows_libraries
  build_quietly windows-pfc pfc -DCMAKE_FIND_ROOT_PATH="$windows_prefix" \
    -DCMAKE_PREFIX_PATH="$windows_prefix"
}

# with_wine COMMAND...: runs it with a Wine of the project's own, which stays up for the duration.
# Otherwise each program would start Wine's services, and they would hold its pipes open.
with_wine() (
  need wine wine64
  export LC_ALL=C.UTF-8 WINEDEBUG=-all WINEPREFIX=$cache/wine WINEDLLOVERRIDES='mscoree,mshtml='
  mkdir -p "$WINEPREFIX"
  if wineserver --persistent >/dev/null 2>&1; then trap 'wineserver --kill' EXIT; fi
  wineboot >/dev/null 2>&1
  # Once in some thousand starts, Debian's Wine finds a randomly placed heap at an address that it
  # needs, and exits in silence. Some containers forbid turning that randomness off.
  local fixed_addresses=(setarch --addr-no-randomize)
  "${fixed_addresses[@]}" true 2>/dev/null || fixed_addresses=()
  "${fixed_addresses[@]}" "$@"
)

command_windows() {
  build_windows_pfc
  configure release
  quietly cmake --build --preset release --target test_compiler_cli
  say "The command-line tests, on build-windows-pfc/bin/pfc.exe under Wine"
  PF_TEST_PFC_EXE=$PWD/build-windows-pfc/bin/pfc.exe with_wine build/bin/test_compiler_cli "$@"
}
