#!/usr/bin/env bash
# follow_readme.sh README: does in the current folder what a package's README tells its reader to do.
#
# A block of code after a line that ends with "as `NAME`:" is saved under that name. The `sh` blocks
# run in this shell, and `bat` blocks in Wine's command prompt. The README must have a `text` block,
# which says what the block before it prints.
set -euo pipefail
printed=$(mktemp)
trap 'rm -f "$printed"' EXIT
fence='```'
names_file="as \`([^\`]+)\`:$"

# follow_block KIND TEXT LINE_BEFORE
follow_block() {
  if [[ $3 =~ $names_file ]]; then
    printf %s "$2" >"${BASH_REMATCH[1]}"
  elif [[ $1 == sh ]]; then
    eval "$2" >"$printed"
    cat "$printed"
  elif [[ $1 == bat ]]; then
    printf '@echo off\n%s' "$2" >steps.bat
    wine cmd /c steps.bat | tee "$printed"
  elif [[ $1 == text ]]; then
    diff <(printf %s "$2") <(tail -n "$(printf %s "$2" | wc -l)" "$printed")
    compared=yes
  fi
}

while IFS= read -r -u 3 line; do
  if [[ $line == "$fence"* ]]; then
    block=
    while IFS= read -r -u 3 code && [[ $code != "$fence" ]]; do block+=$code$'\n'; done
    follow_block "${line#"$fence"}" "$block" "${before:-}"
  fi
  [[ -z $line ]] || before=$line
done 3<"$1"
: "${compared:?the README does not say what it prints}"
