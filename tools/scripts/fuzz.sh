# shellcheck shell=bash
# Runs the fuzzers under AddressSanitizer and UBSan.

# seed_corpus NAME FILE...: a source is preceded by its extension, which picks the parser.
seed_corpus() {
  local corpus=build-fuzz/corpus-$1 file
  mkdir -p "$corpus"
  for file in "${@:2}"; do
    { [[ $file == *.pfa ]] || echo ".${file##*.}"; cat "$file"; } >"$corpus/${file##*/}"
  done
}

command_fuzz() {
  local seconds=${1:-600} clang name pids=() status=0
  clang=$(llvm_tool clang 19)
  need "lib${clang/clang/clang-rt}-dev"
  for name in artifact source; do
    build_quietly fuzz "fuzz_$name" -DCMAKE_C_COMPILER="$clang" -DCMAKE_CXX_COMPILER="${clang/clang/clang++}"
  done
  seed_corpus artifact tests/fixtures/*/*.pfa
  seed_corpus source tests/maps/* tests/fuzz/seeds/*
  for name in artifact source; do
    "build-fuzz/bin/fuzz_$name" "build-fuzz/corpus-$name" -max_total_time="$seconds" -timeout=20 \
      -max_len="$([[ $name == artifact ]] && echo 200000 || echo 8000)" \
      -artifact_prefix="build-fuzz/$name-" -verbosity=0 -print_final_stats=1 &
    pids+=($!)
  done
  for name in "${pids[@]}"; do wait "$name" || status=1; done
  return $status
}
