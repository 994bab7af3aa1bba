# shellcheck shell=bash
# Builds the runtime for other platforms, and compares their answers with this one's.

portable_maps=build/tests/portable/maps
# There is no zstd library for most targets, so its decoder is compiled from source.
zstd_source=${cache:?}/sources/libzstd

# Debian's and Ubuntu's own Emscripten is too old. This takes the one on the PATH, or else
# installs conda-forge's in the build folder.
need_emscripten() {
  local installed=$PWD/build/emscripten
  if ! has em-config; then
    if [[ ! -d $installed ]]; then
      has micromamba || fail "put Emscripten 4.0 or later on the PATH, or micromamba to install it"
      say "Installing Emscripten"
      quietly micromamba create -y -p "$installed" --override-channels -c conda-forge emscripten=4.0.9
    fi
    # Last, since it brings a Clang and a linker that the other platforms must not pick up.
    PATH=$PATH:$installed/bin
  fi
  has node || need nodejs
}

# build_platform PLATFORM TARGET
build_platform() {
  local clang options=(-DPF_ZSTD_SOURCE_DIR="$zstd_source")
  case $1 in
    linux) ;;
    clang)
      # Before version 16, Clang cannot compile the ranges of GCC's library.
      clang=$(llvm_tool clang 19)
      options+=(-DCMAKE_C_COMPILER="$clang" -DCMAKE_CXX_COMPILER="${clang/clang/clang++}")
      ;;
    aarch64) need g++-aarch64-linux-gnu qemu-user ;;
    windows) need g++-mingw-w64-x86-64-posix ;;
    wasm)
      need_emscripten
      options+=(--toolchain "$(em-config EMSCRIPTEN_ROOT)/cmake/Modules/Platform/Emscripten.cmake")
      ;;
    *) fail "'$1' is not one of linux, clang, aarch64, windows and wasm" ;;
  esac
  need_source libzstd
  build_quietly "$1" "$2" "${options[@]}"
}

# run_platform PLATFORM ARGUMENT...
run_platform() {
  local program=build-$1/bin/portable
  case $1 in
    aarch64) qemu-aarch64 "$program" "${@:2}" ;;
    wasm) node "$program.js" "${@:2}" ;;
    windows) with_wine wine "$program.exe" "${@:2}" | tr -d '\r' ;;
    *) "$program" "${@:2}" ;;
  esac
}

write_native_answers() {
  configure release
  quietly cmake --build --preset release --target portable portable_maps
  build/bin/portable $portable_maps >build/answers.txt
}

command_platforms() {
  local platforms=("$@") platform
  (($# > 0)) || platforms=(clang aarch64 windows wasm)
  write_native_answers
  for platform in "${platforms[@]}"; do
    build_platform "$platform" portable
    [[ $platform != windows ]] || tests/shipping/exports.sh build-windows/bin/pf.dll
    run_platform "$platform" $portable_maps >"build-$platform/answers.txt"
    diff build/answers.txt "build-$platform/answers.txt" ||
      fail "$platform gives other answers than build/bin/portable"
    say "$platform: all $(wc -l <build/answers.txt) digests are the same"
  done
}
