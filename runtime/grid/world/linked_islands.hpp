#pragma once

#include "runtime/core/reach.hpp"
#include "runtime/grid/grid_view.hpp"
#include "runtime/grid/world/region_tree.hpp"

namespace pf::rt {

/// Which islands the usable links join.
class LinkedIslands {
 public:
  [[nodiscard]] bool allocate(const pf_allocator& allocator, size_t link_count);

  /// Its time follows the number of links.
  void update(const GridView& grid, const RegionTree& regions);

  Reach between(uint64_t from_island, uint64_t to_island) const;

 private:
  /// `islands_.size()` if no usable link ends on `island`.
  uint32_t position_of(uint64_t island) const;

  List<uint64_t> islands_;    ///< In order.
  List<uint32_t> both_ways_;  ///< For each of those, the first that two-way links join it to.
  List<uint32_t> any_way_;    ///< Likewise for all links, whichever way they point.
};

}  // namespace pf::rt
