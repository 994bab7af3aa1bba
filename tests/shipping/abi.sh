#!/usr/bin/env bash
# abi.sh LIBRARY: a program that was linked to this soname can run with this library.
#
# abi/SONAME.txt records the structs and the calls' types that the soname stands for. Lines may be
# added to it, but never changed or removed: that takes a new soname, and so a new record.
set -euo pipefail
here=$(dirname "$0")
export LC_ALL=C
soname=$(objdump -p "$1" | sed -nE 's/ *SONAME +//p')
record=$here/abi/$soname.txt

declarations() {
  perl -0777 -ne '
    s{/\*.*?\*/|^#.*?$}{}gsm;
    s/\s+/ /g;
    print "$1\n" while /typedef (struct \w+ \{.*?\}|(?!struct|enum)[^;]*)/g;
    # Parameters lose their names, which are no part of the interface.
    print $1 =~ s/ \w+(?=[,)])//gr, "\n" while /PF_API ([^;]*);/g;
  ' "$here/../../runtime/include/pf/pf.h" | sort
}

changed=$(comm -13 <(declarations) <(sort "$record" 2>/dev/null))
added=$(comm -23 <(declarations) <(sort "$record" 2>/dev/null))
if [[ -n $changed ]]; then
  printf '%s\n' "pf.h no longer has these, so raise pf_soversion in CMakeLists.txt:" "$changed" >&2
  exit 1
elif [[ -n $added ]]; then
  printf '%s\n' "Add these lines to $record:" "$added" >&2
  exit 1
fi
