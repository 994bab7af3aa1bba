#pragma once

#include <algorithm>

#include "runtime/grid/grid_view.hpp"

namespace pf::rt {

/// Stands for a link's id where a path walks.
inline constexpr uint32_t kNoLink = UINT32_MAX;

inline bool is_usable(const GridView& grid, const GridLink& link) {
  return link.enabled != 0 && grid.open.test(link.from) && grid.open.test(link.to);
}

/// Where a search in this direction takes the link from.
inline Cell end_of(const GridLink& link, Side side) {
  return side == kForward ? link.from : link.to;
}

/// The links that start at `cell`, usable or not.
inline std::span<const GridLink> links_from(const GridView& grid, Cell cell) {
  const auto found =
      std::ranges::equal_range(grid.links, grid.cell_number(cell), {},
                               [&](const GridLink& link) { return grid.cell_number(link.from); });
  return {found.begin(), found.end()};
}

/// Null if no usable link leads from one cell to the other.
inline const GridLink* cheapest_link(const GridView& grid, Cell from, Cell to) {
  const GridLink* cheapest = nullptr;
  for (const GridLink& link : links_from(grid, from)) {
    if (!same_cell(link.to, to) || !is_usable(grid, link)) continue;
    if (cheapest == nullptr || link.cost < cheapest->cost) cheapest = &link;
  }
  return cheapest;
}

}  // namespace pf::rt
