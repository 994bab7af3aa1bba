#!/usr/bin/env bash
# exports.sh LIBRARY: a shared runtime exports the calls of pf.h, all of them and nothing else.
set -euo pipefail
root=$(dirname "$0")/../..

exports() {
  case $1 in
    *.dll) x86_64-w64-mingw32-objdump -p "$1" | sed -nE '/Name Pointer\] Table/,/^$/s/.*\[ *[0-9]+\].* //p' ;;
    *) nm --dynamic --defined-only --format=just-symbols "$1" ;;
  esac | sort
}

diff <(sed -nE 's/^PF_API [^(]* (pf_[a-z_]+)\(.*/\1/p' "$root/runtime/include/pf/pf.h" | sort) \
  <(exports "$1")
