# shellcheck shell=bash
# Checks of what a game receives: the C# binding, and the size of the runtime.

command_csharp() {
  need mono-mcs mono-runtime
  command_build
  prefix=$(mktemp -d)
  trap 'rm -rf "$prefix"' EXIT
  quietly cmake --install build --prefix "$prefix"
  cmake --build --preset release --target portable_maps
  tests/shipping/examples.sh csharp "$prefix"
  mcs -langversion:7.2 -warnaserror -optimize -out:build/binding_test.exe \
    tools/bindings/csharp/*.cs tests/shipping/BindingTest.cs
  local maps=build/tests/portable/maps
  LD_LIBRARY_PATH=build/lib mono build/binding_test.exe $maps build/trips.scen
  say "The same trips from C"
  build/bin/pfc bench $maps/village.pfa --scen build/trips.scen --method labels
}

# report_size FOLDER PROGRAM TARGET_BYTES WHAT
report_size() {
  local added=$(($(wc -c <"$1/$2") - $(wc -c <"$1/empty"))) unwind
  unwind=$(size -A "$1/$2" | awk '/^\.eh_frame/ { sum += $2 } END { print sum }')
  printf '%8d %s; the target is under %d, and %d are unwind tables\n' "$added" "$4" "$3" "$unwind"
}

command_size() {
  need_source libzstd
  configure runtime -DPF_ZSTD_SOURCE_DIR="${zstd_source:?}"
  cmake --build --preset runtime
  local folder=build-runtime
  local link=(cc -O2 -s '-Wl,--gc-sections' -I runtime/include)
  echo 'int main(void) { return 0; }' | "${link[@]}" -x c - -o $folder/empty
  "${link[@]}" docs/examples/game/game.c $folder/runtime/libpf_runtime.a -lm \
    -Wl,-Map=$folder/game.map -o $folder/game
  # The same game, as if it made every call.
  nm --defined-only $folder/runtime/libpf_runtime.a | sed -n 's/.* T \(pf_.*\)/-Wl,-u,\1/p' >$folder/calls
  "${link[@]}" docs/examples/game/game.c @$folder/calls $folder/runtime/libpf_runtime.a -lm \
    -o $folder/whole

  say "Bytes that the game takes from each file of the runtime, the largest first"
  sed '1,/^Linker script and memory map/d' $folder/game.map |
    sed -nE 's/.* (0x[0-9a-f]+) .*libpf_runtime\.a\((.*)\.o\)$/\1 \2/p' |
    while read -r bytes file; do echo $((bytes)) "$file"; done |
    awk '{ sum[$2] += $1 } END { for (file in sum) printf "%8d %s\n", sum[file], file }' |
    sort -rn | sed 15q

  say "Bytes that the runtime and zstd's decoder add to a stripped game"
  report_size $folder game 300000 "a game that finds paths on baked grids"
  report_size $folder whole 700000 "the whole runtime"
}
