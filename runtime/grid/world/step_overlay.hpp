#pragma once

#include "runtime/base/buffer.hpp"
#include "runtime/grid/grid_view.hpp"

namespace pf::rt {

/// A world's barriers, and the step masks that follow from them and from its open cells. A grid
/// that needs no masks takes no memory here until it gains its first barrier.
class StepOverlay {
 public:
  /// `grid` has the world's own open cells, and the barriers and masks of the base.
  [[nodiscard]] bool create(const pf_allocator& allocator, const GridView& grid);
  /// Call it before the first barrier is set. False if memory ran out.
  [[nodiscard]] bool reserve();

  /// Null until then.
  const uint8_t* barriers() const { return grid_.barriers; }
  uint8_t barriers_at(Cell cell) const { return grid_.barriers_at(cell); }
  void set_barriers(Cell cell, uint8_t barriers);
  /// Call it once a cell has opened or closed.
  void derive_around(Cell cell);

  /// Gives the view what it now needs, and nothing that it does not.
  void describe(GridView& view) const;

 private:
  pf_allocator allocator_{};
  GridView grid_;  ///< Only its cells, moves and barriers are kept up.
  Buffer<uint8_t> barriers_;
  Buffer<uint8_t> masks_;
  int32_t barred_cells_ = 0;
  int32_t one_way_sides_ = 0;
};

}  // namespace pf::rt
