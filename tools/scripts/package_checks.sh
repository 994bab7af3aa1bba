# shellcheck shell=bash
# Tries each package as its user would. check_NAME starts in an empty folder outside the checkout.

examples=${root:?}/tests/shipping/examples.sh

# follow_readme PACKAGE_FILE: the folder gets that file and nothing else.
follow_readme() {
  cp "${packages:?}/$1" .
  case $1 in
    *.tar.gz | *.tgz) tar -xOf "$1" --wildcards --no-wildcards-match-slash '*/README.md' ;;
    *) unzip -p "$1" README.md ;;
  esac >../README.md
  "$root/tests/shipping/follow_readme.sh" ../README.md
}

# Runs pfc where the only other files are Debian's C and C++ libraries.
run_in_bare_root() {
  local bare=$PWD/../bare file
  mkdir -p "$bare"/{proc,work}
  refresh_package_lists
  (cd "$bare/work" && quietly apt-get download libc6 libgcc-s1 libstdc++6)
  for file in "$bare"/work/*.deb; do dpkg-deb --extract "$file" "$bare"; done
  # Releases with a merged /usr leave this link to another package.
  [[ -e $bare/lib64 ]] || ln -s usr/lib64 "$bare/lib64"
  cp -R "$1" "$bare/pf"
  cp "$root"/docs/examples/game/levels/* "$root/docs/examples/scene/courtyard.gltf" "$bare/work"
  local pfc=(unshare --map-root-user --pid --fork --mount-proc --root "$bare" --wd /work /pf/bin/pfc)
  "${pfc[@]}" build yard.tmx --config yard.cfg -o yard.pfa
  "${pfc[@]}" build courtyard.gltf --bake -o courtyard.pfa
  "${pfc[@]}" draw yard.pfa -o yard.png
  "${pfc[@]}" query yard.pfa --from 1,1 --to 10,1 --json | grep -F '"cost":9.828'
}

check_linux() {
  follow_readme "${linux_name:?}.tar.gz"
  say "pfc in a bare Debian root"
  run_in_bare_root "$linux_name"
  say "The example game, through find_package and pkg-config"
  quietly "$examples" find_package "$linux_name"
  quietly "$examples" pkg_config "$linux_name"
}

check_windows() {
  unzip -q "$packages/${windows_name:?}.zip"
  cd "$windows_name" || return
  if x86_64-w64-mingw32-objdump -p bin/* | grep 'DLL Name' | grep -viE ' (kernel32|msvcrt|advapi32)\.dll$'; then
    fail "that library does not come with Windows"
  fi
  with_wine "$root/tests/shipping/follow_readme.sh" README.md
  say "The example game, through find_package"
  quietly with_wine "$examples" mingw .
}

check_source() {
  follow_readme "${source_name:?}.tar.gz"
  # The machine has the libraries installed too, and the bundle must not lean on them.
  if c++ -std=c++20 -M -I "$source_name/include" -I "$source_name/internal" "$source_name"/src/*.cpp |
    grep -E '/usr/include/(flatbuffers|hwy|xxh|zstd)'; then
    fail "the bundle lacks that header"
  fi
  say "The same digests as the project's own build"
  c++ -std=c++20 -I "$root" -I "$source_name/include" "$root"/tests/portable/*.cpp pf_*.o zstd_decoder.o \
    -o portable
  (cd "$root" && write_native_answers)
  ./portable "$root/${portable_maps:?}" | diff "$root/build/answers.txt" -
}

check_nuget() {
  need_dotnet
  # No earlier copy of the package, and no other source of packages.
  export NUGET_PACKAGES=$PWD/../nuget
  echo '<configuration><packageSources><clear/></packageSources></configuration>' >../nuget.config
  follow_readme "Pf.Pathfinding.${version:?}.nupkg"

  say "The sources, as Unity takes them for a statically linked platform"
  need mono-mcs mono-runtime
  unzip -q ./*.nupkg -d ../unity
  cd ../unity || return
  mcs -langversion:7.2 -define:PF_STATIC -out:game.exe sources/*.cs "$root/docs/examples/game/Game.cs"
  local levels=$root/docs/examples/game/levels
  "$root/build/bin/pfc" build "$levels/yard.tmx" --config "$levels/yard.cfg" -o yard.pfa
  mv runtimes/linux-x64/native/libpf.so linked-in.so
  LD_PRELOAD=$PWD/linked-in.so mono game.exe | grep -F 'cost 9.83'
}

check_npm() {
  export npm_config_audit=false npm_config_fund=false
  follow_readme "pf-pathfinding-${version:?}.tgz"

  say "Its types, under TypeScript's strict checks"
  cp first.mjs first.mts
  "$root/tools/web/node_modules/.bin/tsc" --noEmit --strict --module nodenext --target es2022 first.mts

  say "Bundled by Vite, in Chromium"
  need_chromium
  quietly npm install vite@6
  echo '<script>console.log = (text) => document.body.append(text)</script>
    <script type="module" src="first.mjs"></script>' >index.html
  quietly npx vite build --target es2022
  node "$root/tools/web/tests/bundled.js" dist 'it costs 6'
}

# Not a file, but the last commit, as FetchContent takes it.
check_git() {
  need git
  quietly cmake --install "$root/build" --prefix pf
  quietly "$examples" fetch_content pf
}

command_check-packages() {
  local names=("$@") name
  (($# > 0)) || names=("${all_packages[@]:?}" git)
  need unzip
  configure release
  quietly cmake --build --preset release --target pf_products
  outside=$(mktemp -d)
  trap 'rm -rf "$outside"' EXIT
  for name in "${names[@]}"; do
    [[ $name == git ]] || command_package "$name" >/dev/null
    say "Trying the $name package"
    mkdir -p "$outside/$name/project"
    (
      cd "$outside/$name/project" || exit
      "check_$name"
    )
  done
  say "Each found its path: ${names[*]}"
}
