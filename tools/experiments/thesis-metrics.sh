#!/usr/bin/env bash
# Prints the median of each metric over the top left 80x80 cells of some Moving AI maps, as in
# table 7 of Lous, "The Influence of Graph Metrics on the Performance of Pathfinding Algorithms".
#
# Usage: thesis-metrics.sh MAP...     PFC names the program; the default is build/bin/pfc.
set -euo pipefail
export LC_ALL=C

pfc=${PFC:-$(dirname "$0")/../../build/bin/pfc}
(($# > 0)) || { echo "usage: $0 MAP..." >&2; exit 2; }
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

for map in "$@"; do
  printf 'type octile\nheight 80\nwidth 80\nmap\n' >"$work/crop.map"
  sed -n 5,84p "$map" | cut -c 1-80 >>"$work/crop.map"
  "$pfc" analyze "$work/crop.map" --json >>"$work/results"
done

for metric in states longest_path average_degree difficulty dimension highway_dimension; do
  sed -E "s/.*\"$metric\":([^,]+).*/\\1/" "$work/results" | sort -g |
    awk -v name="$metric" '{ values[NR] = $1 }
      END { printf "%-18s %8.2f\n", name, (values[int((NR + 1) / 2)] + values[int(NR / 2) + 1]) / 2 }'
done
