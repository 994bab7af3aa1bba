# shellcheck shell=bash
# Building and testing, through the presets.

jobs=${JOBS:-$(getconf _NPROCESSORS_ONLN)}
export CMAKE_BUILD_PARALLEL_LEVEL=$jobs

# Shows a command's output only if it fails.
quietly() {
  local output
  output=$("$@" 2>&1) || fail "$* failed:"$'\n'"$output"
}

# configure PRESET [OPTION...]: each folder is compiled as one unit, which is much faster.
configure() {
  need_libraries
  quietly cmake --preset "$1" -DCMAKE_UNITY_BUILD=ON "${@:2}" ${CI:+-DPF_WARNINGS_AS_ERRORS=ON}
}

# build_quietly PRESET TARGET [OPTION...]
build_quietly() {
  configure "$1" "${@:3}"
  say "Compiling in build-$1"
  quietly cmake --build "build-$1" --target "$2"
}

run_tests() { ctest --parallel "$jobs" --no-tests=error --preset "$@"; }

command_build() {
  configure release
  cmake --build --preset release --target pf_products
}

command_test() {
  configure release
  cmake --build --preset release
  run_tests release "$@"
}

command_sanitize() {
  build_quietly sanitize all
  run_tests sanitize "$@"
}

# ThreadSanitizer sees no order between tasks unless oneTBB is built with it too.
command_races() {
  local tbb=$PWD/build/onetbb-races
  need_libraries
  need_source onetbb
  say "Compiling oneTBB"
  quietly cmake -S "${cache:?}/sources/onetbb" -B "$tbb/build" -G Ninja \
    -DCMAKE_INSTALL_PREFIX="$tbb/installed" \
    -DTBB_SANITIZE=thread -DTBB_TEST=OFF -DTBB_STRICT=OFF -DTBBMALLOC_BUILD=OFF \
    -DTBB_DISABLE_HWLOC_AUTOMATIC_SEARCH=ON
  quietly cmake --build "$tbb/build" --target install
  build_quietly races all -DTBB_ROOT="$tbb/installed"
  run_tests races "$@"
}

# Prints a command and runs it.
show() {
  printf '\n$ %s\n' "$*"
  "$@"
}

command_demo() {
  command_build
  local map=docs/examples/keep.map trip=(--from '1,1' --to '44,2')
  show build/bin/pfc build "$map" -o build/keep.pfa
  show build/bin/pfc query build/keep.pfa "${trip[@]}"
  echo
  build/bin/pfc query build/keep.pfa "${trip[@]}" --steps --json | grep -oE '[0-9]+,[0-9]+' |
    awk -F , 'NR == FNR { on_path[$1, $2]; next }
      FNR > 4 {
        for (x = 0; x < length($0); ++x) printf "%s", (x, FNR - 5) in on_path ? "*" : substr($0, x + 1, 1)
        print ""
      }' - "$map" | tr . ' '
}
