#pragma once

#include "runtime/base/growing_list.hpp"
#include "runtime/grid/grid_view.hpp"

namespace pf::rt {

/// A writable copy of a grid that knows how it differs from the original. Its view depends only on
/// what the cells are now, never on how they came to be so.
class GridOverlay {
 public:
  /// What `base` points to must outlive the overlay.
  [[nodiscard]] bool create(const pf_allocator& allocator, const GridView& base);

  /// Changes a cell until the next `keep` or `undo`. False if memory ran out.
  [[nodiscard]] bool set(Cell cell, Terrain terrain);
  void keep() { journal_.clear(); }
  void undo();

  /// `switched` says, by id, which links are not as in the base.
  void switch_links(std::span<const uint8_t> switched);

  const GridView& base() const { return base_; }
  const GridView& view() const { return view_; }
  Terrain terrain_at(Cell cell) const { return terrain_[base_.cell_number(cell)]; }

  bool unchanged() const { return changed_cells_ == 0 && switched_links_ == 0; }
  bool only_dearer() const { return cheaper_cells_ == 0 && links_switched_on_ == 0; }
  bool row_changed(int32_t y) const { return changed_in_row_[y] != 0; }

 private:
  struct Before {
    Cell cell;
    Terrain terrain;
  };

  void write(Cell cell, Terrain terrain);
  void count(Cell cell, int32_t change);
  void update_view();

  GridView base_;
  GridView view_;
  Buffer<uint64_t> rows_;
  Buffer<uint64_t> columns_;
  Buffer<Terrain> terrain_;  ///< Kept even while the view is uniform, so no edit has to fill it.
  Buffer<GridLink> links_;
  GrowingList<Before> journal_;

  Buffer<int32_t> changed_in_row_;
  Buffer<int32_t> cells_of_terrain_;  ///< For the terrains below the base's least.
  int32_t changed_cells_ = 0;
  int32_t cheaper_cells_ = 0;
  int32_t recosted_cells_ = 0;  ///< Changed, open and not plain.
  size_t switched_links_ = 0;
  size_t links_switched_on_ = 0;
};

}  // namespace pf::rt
