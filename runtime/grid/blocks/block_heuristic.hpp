#pragma once

#include "runtime/grid/blocks/block_kernel.hpp"
#include "runtime/grid/search/grid_heuristic.hpp"

namespace pf::rt {

/// Guides a block search towards one cell. It starts as zero everywhere.
///
/// Pricing the whole way at the cheapest terrain would let one cheap cell slow every search. So
/// where cheap cells are few, the way is priced at the usual terrain, less all that those cells
/// could save together. Keys leave that constant out, since it does not change their order.
class BlockHeuristic {
 public:
  BlockHeuristic() = default;
  /// For a search on this side that is seeded near `seed`, and multiplies costs by `scale`.
  BlockHeuristic(const GridView& grid, Side side, Cell seed, Cell target, Cost scale = 1);

  /// Makes it hold for all of `cells`, which lie on the map and within this length of the target.
  void widen(const Rectangle& cells, Cost length) {
    saving_ += length * ground_.factor;
    if (!links_.on_goal_floor(cells)) *this = {};
  }
  /// Whether it is known never to exceed `other`, which has the same target.
  bool is_within(const BlockHeuristic& other) const {
    return ground_.factor == other.ground_.factor && saving_ >= other.saving_ &&
           links_.is_within(other.links_);
  }

  const OpenGroundBound& ground() const { return ground_; }
  Cost key(Cell cell, Cost cost) const {
    return cost +
           (links_.is_plain_in(Rectangle::between(cell, cell)) ? ground_.from(cell) : links_(cell));
  }
  /// `over_ground` is the kernel's key for a border whose costs fell from `before` to `now`.
  Cost key_of_border(Cost over_ground, const Rectangle& cells, Direction border,
                     const BorderCosts& before, const BorderCosts& now) const {
    return links_.is_plain_in(cells)
               ? over_ground
               : key_by_links(over_ground, border_of(cells, border), before, now);
  }
  /// No path from a cell with this key reaches the target for less.
  Cost bound(Cost key) const { return key - std::min(key, saving_); }

 private:
  Cost key_by_links(Cost over_ground, const Rectangle& line, const BorderCosts& before,
                    const BorderCosts& now) const;

  OpenGroundBound ground_;
  Cost saving_ = 0;
  GridHeuristic links_;
};

}  // namespace pf::rt
