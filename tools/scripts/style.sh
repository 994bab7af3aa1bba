# shellcheck shell=bash
# The formatter and the linters.

# project_files PATTERN: the files whose names match this extended regular expression.
project_files() {
  find .ci schema runtime compiler tools tests docs -name node_modules -prune -o -type f -print |
    grep -E "$1" | sort
}

command_format() {
  local clang_format mode=(-i)
  clang_format=$(llvm_tool clang-format 19)
  [[ ${1:-} != --check ]] || mode=(--dry-run --Werror)
  project_files '\.(c|h|cpp|hpp)$' | xargs "$clang_format" "${mode[@]}"
}

# tidy FILE...: checks the files as one unit, since parsing their headers takes most of the time.
tidy() {
  local file output options=(-p build/lint --quiet --checks=-bugprone-suspicious-include)
  for file in "${@:2}"; do options+=("--extra-arg=-include$PWD/$file"); done
  output=$("$clang_tidy" "${options[@]}" "$1" 2>&1) && return
  echo "$output"
  return 1
}

command_lint() {
  need shellcheck
  project_files '\.sh$|^tools/dev$|^\.ci/run$' | xargs shellcheck --external-sources

  clang_tidy=$(llvm_tool clang-tidy 22) # The first that skips system headers.
  configure release -B build/lint -DCMAKE_UNITY_BUILD=OFF
  quietly cmake --build build/lint --target pf_schema
  # Clang refuses the flags that tune GCC's code.
  sed -i -E 's/ -fno-(ipa|loop|unswitch|split|version|align|reorder)-[a-z-]+//g' build/lint/compile_commands.json
  export clang_tidy
  export -f tidy
  # A line for each folder and language. A program's entry point has a line of its own.
  if (($# > 0)); then printf '%s\n' "$@"; else project_files '\.(c|cpp)$'; fi |
    awk '{ unit = $0 }
      !/(\/main|_fuzzer)\.cpp$|\/experiments\// { sub(/[^\/]*\./, "", unit) }
      { files[unit] = files[unit] " " $0 }
      END { for (unit in files) print files[unit] }' |
    xargs -P "${jobs:?}" -L 1 bash -c 'tidy "$@"' tidy
}
