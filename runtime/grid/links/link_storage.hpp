#pragma once

#include "runtime/grid/links.hpp"

namespace pf::rt {

/// PF_OK, PF_OUT_OF_BOUNDS for an end off the grid, or PF_BAD_ARGUMENT if the ends are one cell or
/// the cost is out of range.
pf_status check_link(const GridView& grid, const pf_grid_link& link);

/// The link from its start, or with `kBackward` from its end, at a cost in the grid's units.
GridLink one_way_of(const GridView& grid, const pf_grid_link& link, uint32_t id, Side way);

/// Owns the links of a grid that is not read from an artifact.
class LinkStorage {
 public:
  /// Gives `grid` these checked links, numbered from zero.
  [[nodiscard]] bool create(const pf_allocator& allocator, std::span<const pf_grid_link> links,
                            GridView& grid);

 private:
  List<GridLink> links_;
  LinkIndex index_;
};

}  // namespace pf::rt
