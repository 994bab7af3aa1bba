#!/usr/bin/env bash
# Builds and times one index on every map in a folder, and prints a Markdown table.
# Usage: benchmark.sh FOLDER METHOD [MAP...]
# A map is NAME.map, NAME.mesh or NAME.gr; its queries are NAME.map.scen, NAME.mesh.scen or NAME.p2p.
set -euo pipefail
if (($# < 2)); then
  sed -n '2,4s/^# //p' "$0" >&2
  exit 2
fi
pfc=${PFC:-$(dirname "$0")/../../build/bin/pfc}
folder=$1 method=$2 maps=("${@:3}")
((${#maps[@]} > 0)) || mapfile -t maps < <(find "$folder" -regex '.*\.\(map\|mesh\|gr\)' -printf '%P\n' | sort)
case $method in
  labels | ch | hpa | trees) index=$method ;;
  ch-astar) index=ch ;;
  *) index=none ;;
esac
artifact=$(mktemp --suffix .pfa)
trap 'rm -f "$artifact"' EXIT

# field NAME JSON: the first number of that name, or a dash.
field() { grep -oP "\"$1\":\\K[0-9.]+" <<<"$2" | head -n 1 || echo -; }
megabytes() { awk -v bytes="$(field "$1" "$2")" 'BEGIN { printf "%.2f", bytes / 1e6 }'; }

echo '| Map | Build s | MB | Compressed | Distance us | Waypoints us | Every cell us | Cost over best |'
echo '|---|--:|--:|--:|--:|--:|--:|--:|'
for map in "${maps[@]}"; do
  queries=$folder/$map.scen
  [[ $map != *.gr ]] || queries=$folder/${map%.gr}.p2p
  [[ -f $queries ]] || continue
  TIMEFORMAT=%2R
  seconds=$({ time "$pfc" build "$folder/$map" -o "$artifact" --index "$index" --rebuild --quiet 2>&3; } 3>&2 2>&1)
  sizes=$("$pfc" inspect "$artifact" --json)
  times=$("$pfc" bench "$artifact" --scen "$queries" --method "$method" --json)
  echo "| ${map%.*} | $seconds | $(megabytes inflated_bytes "$sizes") | $(megabytes stored_bytes "$sizes")" \
    "| $(field distance_us "$times") | $(field path_us "$times")" \
    "| $(field steps_us "$times") | $(field cost_over_best "$times") |"
done
