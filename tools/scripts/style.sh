# shellcheck shell=bash
# The formatter and the linters.

# project_files PATTERN: the files whose names match this extended regular expression.
project_files() {
  find .ci schema runtime compiler tools tests docs -type f | grep -E "$1" | sort
}

command_format() {
  local clang_format mode=(-i)
  clang_format=$(llvm_tool clang-format 19)
  [[ ${1:-} != --check ]] || mode=(--dry-run --Werror)
  project_files '\.(c|h|cpp|hpp)$' | xargs "$clang_format" "${mode[@]}"
}

command_lint() {
  need shellcheck
  local clang_tidy
  clang_tidy=$(llvm_tool clang-tidy 22)
  project_files '\.sh$|^tools/dev$|^\.ci/run$' | xargs shellcheck --external-sources
  configure release
  quietly cmake --build --preset release --target pf_schema
  if (($# > 0)); then printf '%s\n' "$@"; else project_files '\.cpp$'; fi |
    xargs -P "${jobs:?}" -n 1 "$clang_tidy" -p build --quiet
}
