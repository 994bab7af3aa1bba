#pragma once

#include <algorithm>

#include "runtime/grid/links/link_index.hpp"

namespace pf::rt {

/// A slot that a world's removed link has left. It is never usable.
inline bool is_vacant(const GridLink& link) { return link.cost == 0; }

inline bool is_usable(const GridView& grid, const GridLink& link) {
  return link.enabled != 0 && grid.open.test(link.from) && grid.open.test(link.to);
}

/// Where a search in this direction takes the link from.
inline Cell end_of(const GridLink& link, Side side) {
  return side == kForward ? link.from : link.to;
}

/// How many slots the grid can ever have, whatever a world adds.
inline size_t most_links(const GridView& grid) {
  return grid.link_index != nullptr ? grid.link_index->capacity() : 0;
}

/// Whether `grid.least_walk` bounds every path between the two, links included.
inline bool links_cannot_help(const GridView& grid, Cell from, Cell to) {
  // Links are judged against a looser bound, which ignores any stagger.
  return grid.links.empty() ||
         (!is_staggered(grid.moves) && grid.link_index->shortcuts.cannot_help(from, to));
}

/// The links that start at one cell, usable or not. It is its own iterator, for a `for` loop.
class LinksFrom {
 public:
  LinksFrom(const GridView& grid, Cell cell) : grid_(grid), cell_(cell) {
    if (!grid.links.empty())
      seek(grid.link_index->first(grid.link_index->layout().home(cell), kForward));
  }

  bool empty() const { return slot_ == kNoLink; }
  LinksFrom begin() const { return *this; }
  std::default_sentinel_t end() const { return {}; }
  bool operator==(std::default_sentinel_t) const { return empty(); }
  const GridLink& operator*() const { return grid_.links[slot_]; }
  void operator++() { seek(grid_.link_index->next(slot_, kForward)); }

 private:
  void seek(uint32_t slot) {
    while (slot != kNoLink && !same_cell(grid_.links[slot].from, cell_))
      slot = grid_.link_index->next(slot, kForward);
    slot_ = slot;
  }

  const GridView& grid_;
  Cell cell_;
  uint32_t slot_ = kNoLink;
};

/// `cell` is on the map.
inline LinksFrom links_from(const GridView& grid, Cell cell) { return {grid, cell}; }

/// Null if no link with this id starts at the cell.
inline const GridLink* link_with_id(const GridView& grid, Cell from, uint32_t id) {
  for (const GridLink& link : links_from(grid, from)) {
    if (link.id == id) return &link;
  }
  return nullptr;
}

/// Null if no usable link leads from one cell to the other.
inline const GridLink* cheapest_link(const GridView& grid, Cell from, Cell to) {
  const GridLink* cheapest = nullptr;
  if (!grid.contains(from)) return nullptr;
  for (const GridLink& link : links_from(grid, from)) {
    if (!same_cell(link.to, to) || !is_usable(grid, link)) continue;
    if (cheapest == nullptr || link.cost < cheapest->cost) cheapest = &link;
  }
  return cheapest;
}

}  // namespace pf::rt
