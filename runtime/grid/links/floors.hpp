// Lays the floors of a building on top of each other, so that stairs are short.
//
// A game puts its floors side by side on one grid, with a closed row or column between them. Stairs
// then look like teleporters, and a heuristic that allows for those is weak. So the closed lines
// cut each axis into bands, and each band is shifted to bring the two ends of most links together.
// No step leaves a band, so a walk is as long after the shift as before. Any shift is therefore
// safe.
#pragma once

#include "runtime/base/buffer.hpp"
#include "runtime/grid/grid_view.hpp"
#include "runtime/grid/rectangle.hpp"

namespace pf::rt {

class Floors {
 public:
  [[nodiscard]] bool allocate(const pf_allocator& allocator, const GridView& grid,
                              size_t most_links);

  /// Finds the bands, and shifts them to suit these of the grid's links.
  void stack(const GridView& grid, std::span<const uint32_t> slots);
  /// Whether a line through `cells` has opened or closed since then.
  bool lines_changed(const GridView& grid, const Rectangle& cells) const;

  Cell stacked(Cell cell) const { return {columns_[cell.x].place, rows_[cell.y].place}; }
  /// Equal for cells in the same two bands.
  uint32_t floor_of(Cell cell) const {
    return uint32_t{rows_[cell.y].band} << 16 | columns_[cell.x].band;
  }

 private:
  struct Line {
    int32_t place;  ///< Once its band is shifted.
    uint16_t band;
    bool closed;
  };
  /// `count` links would have their ends level if `high` were shifted by `shift` more than `low`.
  struct Vote {
    int32_t count;
    uint16_t low, high;
    int32_t shift;
    auto operator<=>(const Vote&) const = default;
  };

  static void find_bands(const BitGrid& open, std::span<Line> lines);
  void count_votes(std::span<const Line> lines, std::span<const GridLink> links,
                   std::span<const uint32_t> slots, int32_t Cell::* axis);
  void shift_bands(std::span<Line> lines) const;

  Buffer<Line> rows_;
  Buffer<Line> columns_;
  List<Vote> votes_;
};

}  // namespace pf::rt
