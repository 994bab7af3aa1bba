#!/usr/bin/env bash
# zstd_calls.sh ZSTD_INCLUDE_FOLDER PROGRAM...: what they take from a shared zstd is in its stable
# API. zstd allows the rest only with static linking, since it may change in any release.
set -euo pipefail

stable=$(cc -E -P "$1/zstd.h" | grep -oE 'ZSTD_\w+')
if nm --dynamic --undefined-only "${@:2}" | grep -oE 'ZSTD_\w+' | grep -vxF "$stable"; then
  echo "These are only for a static zstd." >&2
  exit 1
fi
