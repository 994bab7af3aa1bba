#pragma once

#include "runtime/base/buffer.hpp"
#include "runtime/grid/grid_view.hpp"

namespace pf::rt {

/// Waypoints as refinement finds them. It drops those that lie between their neighbours, and cuts
/// out the loop that a detour to a door can leave. Points far enough from the end are settled.
class GrowingPath {
 public:
  /// A point settles once the path has gone more than `reach` cells from it.
  [[nodiscard]] bool allocate(const pf_allocator& allocator, size_t capacity, int32_t reach);

  void clear();
  /// `cell` is reached by `link`, or else in a straight line. False if there is no room.
  [[nodiscard]] bool add(Cell cell, const GridLink* link);
  void settle_all() { settled_ = points_.size(); }

  std::span<const Cell> settled_points() const { return {points_.data(), settled_}; }
  std::span<const uint32_t> settled_link_ids() const { return {link_ids_.data(), settled_}; }

 private:
  bool cut_loop_at(Cell cell);

  List<Cell> points_;
  Buffer<uint32_t> link_ids_;
  size_t settled_ = 0;
  int32_t reach_ = 0;
};

}  // namespace pf::rt
