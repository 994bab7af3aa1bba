# shellcheck shell=bash
# Installs what a command lacks.

# Other projects' sources, and what is built from them. Every checkout shares it.
cache=${PF_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/pf}

say() { printf '\n== %s\n' "$*" >&2; }

fail() {
  echo "tools/dev: $*" >&2
  exit 1
}

has() { command -v "$1" >/dev/null; }

apt_get() {
  local sudo=()
  if ((EUID != 0)); then
    has sudo || fail "there is no sudo, so run this as root: apt-get $*"
    sudo=(sudo)
  fi
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300 "$@" >&2
}

refresh_package_lists() {
  [[ -z ${refreshed:-} ]] || return 0
  refreshed=yes
  # One broken third-party source should not stop an install from the others.
  apt_get update || true
}

# need PACKAGE...: elsewhere than on Debian and Ubuntu, CMake says what is missing.
need() {
  has apt-get || return 0
  local package missing=()
  for package; do
    [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null) =~ (^|$'\n')installed ]] ||
      missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  say "Installing ${missing[*]}"
  refresh_package_lists
  apt_get install -y --no-install-recommends "${missing[@]}"
}

# llvm_tool NAME VERSION: prints the program to run, which is that version where the release has it.
llvm_tool() {
  if ! has "$1-$2" && has apt-get; then
    refresh_package_lists
    if [[ -n $(apt-cache madison "$1-$2") ]]; then need "$1-$2"; else need "$1"; fi
  fi
  if has "$1-$2"; then
    echo "$1-$2"
  else
    echo "tools/dev: $1-$2 is not to be had, and $1 may judge differently" >&2
    echo "$1"
  fi
}

# A package of pf carries the notices of the libraries in these lists.
runtime_libraries=(libflatbuffers-dev libxxhash-dev libhwy-dev libzstd-dev)
compiler_libraries=(libtbb-dev libfmt-dev libboost-dev libboost-program-options-dev libfast-float-dev
  rapidjson-dev libexpat1-dev libpng-dev zlib1g-dev libpolyclipping-dev librecast-dev libtinygltf-dev)

need_libraries() {
  need g++ cmake ninja-build make pkg-config perl flatbuffers-compiler doctest-dev \
    "${runtime_libraries[@]}" "${compiler_libraries[@]}"
}

# need_source PACKAGE: unpacks the distribution's source package, with its security patches, in
# $cache/sources/PACKAGE. apt fetches and checks it with lists of its own, leaving the system's alone.
need_source() {
  local tree=$cache/sources/$1
  [[ ! -d $tree ]] || return 0
  has apt-get || fail "put the source tree of $1 in $tree"
  need dpkg-dev
  say "Fetching the source of $1"
  local apt=$tree-apt file
  rm -rf "$apt"
  mkdir -p "$apt"/{sources,lists/partial,cache}
  for file in /etc/apt/sources.list /etc/apt/sources.list.d/*.{list,sources}; do
    [[ -f $file ]] || continue
    sed -E '/^deb-src /d; s/^deb /deb-src /; s/^Types:.*/Types: deb-src/' "$file" \
      >"$apt/sources/${file##*/}"
  done
  local options=(-qq -o Dir::Etc::SourceList=/dev/null -o Dir::Etc::SourceParts="$apt/sources"
    -o Dir::State::Lists="$apt/lists" -o Dir::Cache="$apt/cache")
  apt-get "${options[@]}" update 2>/dev/null || true # Third parties often offer no sources.
  (cd "$apt" && quietly apt-get "${options[@]}" source --download-only "$1")
  quietly dpkg-source --extract "$apt"/*.dsc "$apt/tree"
  mv "$apt/tree" "$tree"
  rm -rf "$apt"
}
