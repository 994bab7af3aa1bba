#pragma once

#include "runtime/base/buffer.hpp"
#include "runtime/grid/grid_view.hpp"

namespace pf::rt {

/// Owns the memory behind a GridView.
class GridStorage {
 public:
  /// Copies `terrain`, which holds `width` times `height` cells row by row.
  [[nodiscard]] bool create(const pf_allocator& allocator, int32_t width, int32_t height,
                            Moves moves, const Terrain* terrain);

  const GridView& view() const { return view_; }

 private:
  Buffer<uint64_t> rows_;
  Buffer<uint64_t> columns_;
  Buffer<Terrain> terrain_;
  GridView view_;
};

}  // namespace pf::rt
