# shellcheck shell=bash
# Checks of what a game receives: the package, its size, and the C# binding.

# Packs the release build with CPack, and unpacks that where `prefix` then points.
unpack_package() {
  command_build
  rm -f build/pf-*.tar.gz
  quietly cpack --config build/CPackConfig.cmake -B build
  prefix=$(mktemp -d)
  trap 'rm -rf "$prefix"' EXIT
  tar -xf build/pf-*.tar.gz -C "$prefix" --strip-components 1
}

command_package() {
  need git
  unpack_package
  local check
  for check in find_package pkg_config fetch_content; do
    say "The example game, through $check"
    quietly tests/shipping/examples.sh $check "$prefix"
  done
  say "It found its path in each way. The package is" build/pf-*.tar.gz
}

command_csharp() {
  need mono-mcs mono-runtime
  unpack_package
  cmake --build --preset release --target portable_maps
  tests/shipping/examples.sh csharp "$prefix"
  mcs -langversion:7.2 -warnaserror -optimize -out:build/binding_test.exe \
    tools/bindings/csharp/*.cs tests/shipping/BindingTest.cs
  local maps=build/tests/portable/maps
  LD_LIBRARY_PATH=build/lib mono build/binding_test.exe $maps build/trips.scen
  say "The same trips from C"
  build/bin/pfc bench $maps/village.pfa --scen build/trips.scen --method labels
}

command_size() {
  need_zstd_source
  configure runtime -DPF_ZSTD_SOURCE_DIR="${zstd_source:?}"
  cmake --build --preset runtime
  local folder=build-runtime
  local link=(cc -O2 -s '-Wl,--gc-sections' -I runtime/include)
  echo 'int main(void) { return 0; }' | "${link[@]}" -x c - -o $folder/empty
  "${link[@]}" docs/examples/game/game.c $folder/runtime/libpf_runtime.a -lm \
    -Wl,-Map=$folder/game.map -o $folder/game

  say "Bytes from each file of the runtime, the largest first"
  sed '1,/^Linker script and memory map/d' $folder/game.map |
    sed -nE 's/.* (0x[0-9a-f]+) .*libpf_runtime\.a\((.*)\.o\)$/\1 \2/p' |
    while read -r bytes file; do echo $((bytes)) "$file"; done |
    awk '{ sum[$2] += $1 } END { for (file in sum) printf "%8d %s\n", sum[file], file }' |
    sort -rn | sed 15q

  local added=$(($(wc -c <$folder/game) - $(wc -c <$folder/empty))) unwind
  unwind=$(size -A $folder/game | awk '/^\.eh_frame/ { sum += $2 } END { print sum }')
  say "The runtime and zstd's decoder add $added bytes to a stripped game; $unwind are unwind tables"
}
