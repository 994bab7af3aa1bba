# shellcheck shell=bash
# Runs the fuzzers under AddressSanitizer and UBSan.

# seed_corpus NAME: a parser's seed is preceded by its file's name; see tests/fuzz/source_fuzzer.cpp.
seed_corpus() {
  local corpus=build-fuzz/corpus-$1 file
  mkdir -p "$corpus"
  case $1 in
    artifact) for file in tests/fixtures/*/*.pfa; do cp "$file" "$corpus/${file//\//-}"; done ;;
    edits) cp tests/fixtures/*/*.{edits,walls,obstacles} "$corpus" ;;
    *)
      for file in "tests/fuzz/seeds/$1"/*; do
        # Options are one parser's input, and not every parser's.
        [[ $file == *.cfg && $1 != config || $file != *.cfg && $1 == config ]] && continue
        { echo "${file##*/}" && cat "$file"; } >"$corpus/${file##*/}"
      done
      ;;
  esac
}

# run_fuzzer SECONDS NAME: a finding is left as build-fuzz/NAME-crash-*, which the program reruns.
run_fuzzer() {
  local log=build-fuzz/$2.log
  seed_corpus "$2"
  if "build-fuzz/bin/fuzz_$2" "build-fuzz/corpus-$2" -max_total_time="$1" -timeout=60 \
    -max_len="$([[ $2 == artifact ]] && echo 200000 || echo 4000)" -entropic_scale_per_exec_time=1 \
    -artifact_prefix="build-fuzz/$2-" >"$log" 2>&1; then
    echo "$2: $(grep '^Done' "$log")"
  else
    tail -n 60 "$log"
    echo "$2: failed; see $log"
    return 1
  fi
}

command_fuzz() {
  local seconds=600 clang names=(artifact edits tests/fuzz/seeds/*) name
  [[ ! ${1:-} =~ ^[0-9]+$ ]] || { seconds=$1 && shift; }
  names=("${names[@]##*/}")
  for name; do
    [[ " ${names[*]} " == *" $name "* ]] || fail "there is no fuzzer '$name'; choose from ${names[*]}"
  done
  (($# == 0)) || names=("$@")
  clang=$(llvm_tool clang 19)
  need "lib${clang/clang/clang-rt}-dev" "${clang/clang/llvm}" # The second names the lines of a crash.
  configure fuzz -DCMAKE_C_COMPILER="$clang" -DCMAKE_CXX_COMPILER="${clang/clang/clang++}"
  say "Compiling in build-fuzz"
  quietly cmake --build build-fuzz --target "${names[@]/#/fuzz_}"
  say "Fuzzing for $seconds s each: ${names[*]}"
  export -f seed_corpus run_fuzzer
  printf '%s\n' "${names[@]}" | xargs -P "${jobs:?}" -L 1 bash -c 'run_fuzzer "$@"' fuzz "$seconds"
}
