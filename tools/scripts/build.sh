# shellcheck shell=bash
# Building and testing, through the presets.

jobs=${JOBS:-$(getconf _NPROCESSORS_ONLN)}
export CMAKE_BUILD_PARALLEL_LEVEL=$jobs

# Shows a command's output only if it fails.
quietly() {
  local output
  output=$("$@" 2>&1) || fail "$* failed:"$'\n'"$output"
}

configure() {
  need_libraries
  local options=()
  [[ -z ${CI:-} ]] || options+=(-DPF_WARNINGS_AS_ERRORS=ON)
  quietly cmake --preset "$1" "${options[@]}"
}

build_and_test() {
  configure "$1"
  cmake --build --preset "$1"
  ctest --preset "$1" --parallel "$jobs" --no-tests=error "${@:2}"
}

command_build() {
  configure release
  cmake --build --preset release --target pfc
}

command_test() { build_and_test release "$@"; }

command_sanitize() { build_and_test sanitize "$@"; }

# Prints a command and runs it.
show() {
  printf '\n$ %s\n' "$*"
  "$@"
}

command_demo() {
  command_build
  local map=docs/examples/keep.map trip=(--scen docs/examples/keep.scen)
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
