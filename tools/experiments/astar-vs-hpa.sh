#!/usr/bin/env bash
# Reruns the experiment of Zarembo and Uzhga-Rebrov, "The Analysis of Efficiency Dependence of the
# Shortest Path Finding Algorithms A* and HPA* on the Grid Size" (2012): 100 random queries on grids
# that are 20% blocked, with 4 moves. Prints its tables of time and nodes, and one of path cost.
#
# Usage: astar-vs-hpa.sh [SIDE...]     PFC names the program; the default is build/bin/pfc.
set -euo pipefail

pfc=${PFC:-$(dirname "$0")/../../build/bin/pfc}
sides=("$@")
((${#sides[@]} > 0)) || sides=(64 128 256 512 1024)
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

# measure METHOD LEVELS CLUSTER_SIZE BUILD_FLAG...
measure() {
  "$pfc" build "$work/grid.map" -o "$work/grid.pfa" --moves 4 --quiet "${@:4}"
  "$pfc" bench "$work/grid.pfa" --scen "$work/grid.scen" --method "$1" --json >>"$work/$1 $2 $3"
}

# table TITLE FIELD FORMAT
table() {
  printf '\n%s\n%-7s%7s%9s' "$1" method levels cluster
  printf '%10s' "${sides[@]}"
  for row in "astar - -" "hpa "{1,2,3}" 16" "hpa "{1,2,3}" 32" "hpa "{1,2,3}" 64"; do
    read -r method levels cluster <<<"$row"
    printf '\n%-7s%7s%9s' "$method" "$levels" "$cluster"
    sed -E "s/.*\"$2\":([0-9.]+).*/\\1/" "$work/$row" | LC_ALL=C awk -v format="$3" '{ printf format, $1 }'
  done
  printf '\n'
}

for side in "${sides[@]}"; do
  echo "side $side" >&2
  "$pfc" generate random -o "$work/grid.map" --width "$side" --blocked 20 --force
  "$pfc" scen "$work/grid.map" -o "$work/grid.scen" --moves 4 --by random --buckets 10
  measure astar - - --index none
  for cluster in 16 32 64; do
    for levels in 1 2 3; do
      measure hpa "$levels" "$cluster" --index hpa --levels "$levels" --cluster-size "$cluster"
    done
  done
done

table "Microseconds for a path, with every cell" steps_us %10.1f
table "Nodes visited: cells for A*, entrances and blocks for HPA*" generated %10.0f
table "Cost over the best" cost_over_best %10.4f
