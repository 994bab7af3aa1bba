// Shows that the few cells which a world has opened or made cheaper cannot improve on a baked path.
//
// A better path would have to pass beside or through one of them. Until it first does, and after it
// last does, it costs no less than it would have in the base. So the base's own costs bound it.
#pragma once

#include "runtime/grid/direction.hpp"
#include "runtime/grid/world/grid_overlay.hpp"

namespace pf::rt {

/// For a grid without links. `baked_cost(from, to)` asks the index, and `cost` is in its units.
template <class BakedCost>
bool gains_are_useless(const GridOverlay& world, const std::array<Cell, 2>& ends, Cost cost,
                       BakedCost baked_cost) {
  // Beyond this many, asking the index takes longer than searching would.
  constexpr size_t kMostAsked = 3;
  const GridView& base = world.base();
  const std::span<const Cell> gains = *world.gains().cells();
  const Cost diagonal = base.corner_length() * base.length_factor(base.least_terrain);
  const auto less = [](Cost a, Cost b) { return a - std::min(a, b); };

  // A bound on the cost between an end and the cells around a gain.
  const auto cost_beside = [&](Side side, Cell gain) {
    const auto ask = [&](Cell cell) {
      return side == kForward ? baked_cost(ends[side], cell) : baked_cost(cell, ends[side]);
    };
    constexpr std::array<Cell, 8> kRing{
        {{-1, -1}, {0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}}};
    const auto is_open = [&](Cell cell) { return base.contains(cell) && base.open.test(cell); };
    const bool was_open = is_open(gain);
    const Cost to_gain = was_open ? ask(gain) : kNoCost;
    Cost least = to_gain;
    Cost bound = 0;
    Cell before{-1, -1};
    for (const Cell offset : kRing) {
      const Cell cell{gain.x + offset.x, gain.y + offset.y};
      if (is_open(cell)) {
        if (was_open && base.can_step_both_ways(gain, cell)) {
          bound = less(to_gain, base.step_cost(gain, cell));
        } else if (is_open(before) && base.can_step_both_ways(before, cell)) {
          bound = less(bound, base.step_cost(before, cell));
        } else {
          bound = ask(cell);
        }
        least = std::min(least, bound);
      }
      before = cell;
    }
    return least;
  };

  std::array<Cost, 2> nearest{kNoCost, kNoCost};
  size_t asked = 0;
  for (const Cell gain : gains) {
    // Each gain saves less than two diagonal steps over open ground.
    const Cost through =
        base.least_walk(ends[kForward], gain) + base.least_walk(gain, ends[kBackward]);
    if (through >= cost + 2 * (gains.size() + 1) * diagonal) continue;
    if (++asked > kMostAsked) return false;
    for (const Side side : {kForward, kBackward})
      nearest[side] = std::min(nearest[side], cost_beside(side, gain));
  }
  return nearest[kForward] + nearest[kBackward] >= cost;
}

}  // namespace pf::rt
