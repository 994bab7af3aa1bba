#!/usr/bin/env bash
# The C# binding declares the calls of pf.h, and its structs have the same fields in the same order.
# It names the header's version too. This needs no C# compiler, so a change to pf.h that forgets the
# binding fails at once.
set -euo pipefail
cd "$(dirname "$0")/../.."

declarations() {
  perl -0777 -ne '
    s{/\*.*?\*/|//[^\n]*}{}gs;
    print "$1\n" while /(?:^PF_API|extern) [^(;{]* (pf_\w+)\(/gm;
    while (/struct \w+[^{;]*\{((?:[^{}]|\{(?1)\})*)\}/g) {
      my $fields = $1;
      $fields =~ s/\(\*(\w+)\)\(.*?\)/$1/g;  # Function pointers.
      $fields =~ s/^.*[(=].*$|\{(?:[^{}]|(?R))*\}//gm;  # Methods and constants.
      print lc(join(" ", $fields =~ /(\w+)[,;]/g)) =~ tr/_//dr, "\n";
    }' "$@" | sort
}

diff <(declarations runtime/include/pf/pf.h) <(declarations tools/bindings/csharp/*.cs)

version=$(($(printf '#include "runtime/include/pf/pf.h"\nPF_VERSION\n' | cc -E -P - | tail -n 1)))
diff <(echo "Version = $version;") <(grep -oE 'Version = [0-9]+;' tools/bindings/csharp/Native.cs)
