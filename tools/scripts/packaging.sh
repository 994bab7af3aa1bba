# shellcheck shell=bash
# Makes the packages that are released. Package NAME has its README in tools/packaging/NAME, a
# function pack_NAME here, and a function check_NAME in package_checks.sh.

all_packages=(linux windows source nuget npm)
packages=$PWD/build/packages
version=$(sed -nE 's/^#define PF_VERSION_(MAJOR|MINOR|PATCH) //p' runtime/include/pf/pf.h | paste -sd .)
linux_name=pf-$version-linux-x86_64
windows_name=pf-$version-windows-x86_64
source_name=pf-$version-source
# What MinGW links into every program.
mingw_libraries=(mingw-w64-common gcc-mingw-w64-base)

# Debian has no .NET. This takes the one on the PATH, or else installs conda-forge's in the cache.
need_dotnet() {
  export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1 \
    MSBUILDDISABLENODEREUSE=1 UseSharedCompilation=false
  has dotnet && return
  local installed=${cache:?}/dotnet
  if [[ ! -d $installed ]]; then
    has micromamba || fail "put the .NET SDK 8 or later on the PATH, or micromamba to install it"
    say "Installing .NET"
    quietly micromamba create -y -p "$installed" --override-channels -c conda-forge dotnet-sdk=8
  fi
  export DOTNET_ROOT=$installed/lib/dotnet
  PATH=$PATH:$DOTNET_ROOT
}

# add_notices FOLDER DEBIAN_PACKAGE...: each one's copyright file, and the licences that it points to.
add_notices() {
  local notices=$1/notices name
  mkdir -p "$notices"
  for name in "${@:2}"; do cp "/usr/share/doc/$name/copyright" "$notices/${name%-dev}.txt"; done
  grep -ohE '/usr/share/common-licenses/[A-Za-z0-9.-]*[A-Za-z0-9]' "$notices"/* | sort -u |
    while read -r name; do [[ ! -f $name ]] || cp "$name" "$notices/${name##*/}.txt"; done
}

# add_readme FOLDER NAME
add_readme() {
  sed "s/@VERSION@/$version/g; s/@GLIBC@/$(getconf GNU_LIBC_VERSION)/" "tools/packaging/$2/README.md" \
    >"$1/README.md"
}

add_manual() {
  mkdir -p "$1"/share/{doc,pf}
  cp -R docs "$1/share/doc/pf"
  cp CHANGELOG.md "$1/share/doc/pf"
  cp docs/examples/keep.map "$1/share/pf"
}

# write_tar FOLDER
write_tar() {
  tar -czf "$packages/${1##*/}.tar.gz" --owner=0 --group=0 --sort=name -C "${1%/*}" "${1##*/}"
}

# Each pack_NAME fills the empty folder `stage`, and makes its file in `packages` from that.

pack_linux() {
  need patchelf
  local tree=$stage/$linux_name
  configure release
  quietly cmake --build --preset release --target pf_products
  quietly cmake --install build --prefix "$tree" --strip
  # This one has zstd's decoder inside.
  build_platform linux pf_shared
  strip -o "$(realpath "$tree/lib/libpf.so")" build-linux/lib/libpf.so

  # pfc takes along every library but those of C and C++ themselves. Unlike a RUNPATH, an RPATH also
  # serves the libraries' own needs.
  mkdir "$tree/lib/pf"
  ldd "$tree/bin/pfc" | awk '$2 == "=>" && $1 !~ /^lib(c|m|stdc\+\+|gcc_s)\.so/ { print $3 }' |
    xargs cp -t "$tree/lib/pf"
  patchelf --force-rpath --set-rpath "\$ORIGIN/../lib/pf" "$tree/bin/pfc"

  add_readme "$tree" linux
  add_manual "$tree"
  add_notices "$tree" "${runtime_libraries[@]:?}" "${compiler_libraries[@]:?}"
  write_tar "$tree"
}

pack_windows() {
  need zip
  local tree=$stage/$windows_name
  build_windows_pfc
  build_platform windows pf_products
  quietly cmake --install build-windows --prefix "$tree" --strip
  cp build-windows/runtime/pf.def "$tree/lib"
  x86_64-w64-mingw32-strip -o "$tree/bin/pfc.exe" build-windows-pfc/bin/pfc.exe

  add_readme "$tree" windows
  add_manual "$tree"
  add_notices "$tree" "${runtime_libraries[@]}" "${compiler_libraries[@]}" "${mingw_libraries[@]}"
  rm -f "$packages/$windows_name.zip"
  (cd "$stage" && zip -qr "$packages/$windows_name.zip" "$windows_name")
}

pack_source() {
  local tree=$stage/$source_name
  build_platform linux pf_schema
  quietly cmake --install build-linux --component source_bundle --prefix "$tree"
  add_readme "$tree" source
  add_notices "$tree" "${runtime_libraries[@]}"
  write_tar "$tree"
}

pack_nuget() {
  need_dotnet
  build_platform linux pf_shared
  build_platform windows pf_shared
  mkdir -p "$stage"/runtimes/{linux,win}-x64/native
  strip -o "$stage/runtimes/linux-x64/native/libpf.so" build-linux/lib/libpf.so
  x86_64-w64-mingw32-strip -o "$stage/runtimes/win-x64/native/pf.dll" build-windows/bin/pf.dll
  cp -R tools/bindings/csharp "$stage/sources"
  cp tools/packaging/nuget/*.csproj "$stage"
  add_readme "$stage" nuget
  add_notices "$stage" "${runtime_libraries[@]}" "${mingw_libraries[@]}"
  # It depends on no other package, so any folder will do as the source.
  quietly dotnet pack "$stage" --source "$stage" --output "$packages" -p:Version="$version"
}

pack_npm() {
  build_site
  cp -R "${site:?}"/{library,notices} "$stage"
  sed "s/@VERSION@/$version/" tools/packaging/npm/package.json >"$stage/package.json"
  add_readme "$stage" npm
  quietly npm pack "$stage" --pack-destination "$packages"
}

command_package() {
  local names=("$@") name stage=$PWD/build/stage
  (($# > 0)) || names=("${all_packages[@]}")
  for name in "${names[@]}"; do
    declare -F "pack_$name" >/dev/null || fail "'$name' is not one of: ${all_packages[*]}"
    say "Making the $name package"
    rm -rf "$stage"
    mkdir -p "$stage" "$packages"
    "pack_$name"
  done
  rm -rf "$stage"
  say "The packages are in build/packages"
  ls -sh1 "$packages"
}
