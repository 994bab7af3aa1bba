#pragma once

#include "runtime/base/buffer.hpp"
#include "runtime/grid/grid_view.hpp"

namespace pf::rt {

/// Owns the memory behind a GridView.
class GridStorage {
 public:
  /// Copies `terrain`, which holds `width` times `height` cells row by row, and likewise
  /// `barriers` unless that is null. Bits that name no side of their cell are dropped.
  [[nodiscard]] bool create(const pf_allocator& allocator, int32_t width, int32_t height,
                            Moves moves, const Terrain* terrain, const uint8_t* barriers = nullptr);

  const GridView& view() const { return view_; }

 private:
  bool add_steps(const pf_allocator& allocator, const uint8_t* barriers);

  Buffer<uint64_t> rows_;
  Buffer<uint64_t> columns_;
  Buffer<Terrain> terrain_;
  Buffer<uint8_t> barriers_;
  Buffer<uint8_t> step_masks_;
  GridView view_;
};

}  // namespace pf::rt
