#pragma once

#include "runtime/base/growing_list.hpp"
#include "runtime/grid/clutter.hpp"
#include "runtime/grid/terrain_counts.hpp"
#include "runtime/grid/world/change_log.hpp"
#include "runtime/grid/world/few_cells.hpp"
#include "runtime/grid/world/step_overlay.hpp"

namespace pf::rt {

/// A writable copy of a grid that knows how it differs from the original. All that it says depends
/// only on what the cells are now, never on how they came to be so.
class GridOverlay {
 public:
  /// What `base` points to must outlive the overlay.
  [[nodiscard]] bool create(const pf_allocator& allocator, const GridView& base);

  /// Changes a cell until the next `keep` or `undo`. False if memory ran out.
  [[nodiscard]] bool set(Cell cell, Terrain terrain);
  [[nodiscard]] bool set_barriers(Cell cell, uint8_t barriers);
  /// Brings the view up to date with the cells.
  void update_view();
  /// Logs the cells that are not as they were, under the number `commit`.
  void keep(uint64_t commit);
  void undo();

  ChangeLog& log() { return log_; }
  const ChangeLog& log() const { return log_; }

  const GridView& base() const { return base_; }
  /// Its links are left to the caller.
  GridView& view() { return view_; }
  const GridView& view() const { return view_; }
  const Terrain* terrain() const { return terrain_.data(); }
  Terrain terrain_at(Cell cell) const { return terrain_[base_.cell_number(cell)]; }

  const StepOverlay& steps() const { return steps_; }

  bool unchanged() const { return changed_cells_ == 0; }
  bool only_dearer() const { return gains_.empty(); }
  bool row_changed(int32_t y) const { return changed_in_row_[y] != 0; }
  /// The cells that are open or cheaper, where the base's were not, or that have lost a barrier.
  const FewCells& gains() const { return gains_; }
  /// The open cells of plain terrain, and how many others are open.
  const CellSet& plain() const { return plain_; }
  int32_t costed_count() const { return costed_cells_; }
  /// The open cells that are cheaper than plain.
  const FewCells& cheap() const { return cheap_; }
  const Clutter& clutter() const { return clutter_; }

 private:
  struct Before {
    Cell cell;
    Terrain terrain;
    uint8_t barriers;
  };
  struct CellBits {
    Buffer<uint64_t> rows;
    Buffer<uint64_t> columns;

    bool copy(const pf_allocator& allocator, CellSet& cells);
    void assign(const CellSet& cells, Cell cell, bool value);
  };

  bool is_gain(Cell cell) const;
  bool remember(Cell cell);
  void write_barriers(Cell cell, uint8_t barriers);
  void clear_journal();
  void write(Cell cell, Terrain terrain);
  void count_terrain(Cell cell, int32_t change);
  void count_difference(Cell cell, int32_t change);

  GridView base_;
  GridView view_;
  CellSet plain_;
  CellBits open_bits_;
  CellBits plain_bits_;
  Buffer<Terrain> terrain_;  ///< Kept even while the view is uniform, so no edit has to fill it.
  StepOverlay steps_;
  GrowingList<Before> journal_;  ///< Each cell that the commit under way has set, once.
  Buffer<uint64_t> in_journal_;  ///< A bit for each cell.
  ChangeLog log_;

  TerrainCounts counts_;
  Clutter clutter_;
  FewCells gains_;
  FewCells cheap_;
  Buffer<int32_t> changed_in_row_;
  int32_t changed_cells_ = 0;
  int32_t costed_cells_ = 0;
};

}  // namespace pf::rt
