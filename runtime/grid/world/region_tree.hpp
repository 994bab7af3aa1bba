#pragma once

#include "runtime/base/disjoint_sets.hpp"
#include "runtime/base/growing_list.hpp"
#include "runtime/grid/grid_view.hpp"
#include "runtime/grid/world/region_store.hpp"

namespace pf::rt {

/// Names the islands of a changing grid. Squares are merged up to one root, and each knows how the
/// open stretches of its sides connect within it. A repair climbs only while that changes.
class RegionTree {
 public:
  /// `grid` must outlive this, and is read again by every repair and query.
  [[nodiscard]] bool create(const pf_allocator& allocator, const GridView& grid);

  /// Says that `cell` has opened or closed, or has other barriers.
  void touch(Cell cell) { store_.touch(cell); }
  /// Follow it with `keep`, or with `undo` if memory ran out.
  [[nodiscard]] bool repair();
  /// Before `keep`: calls `visit(cells)` for all whose `island` the repair may have changed.
  template <class Visit>
  void for_each_repaired(Visit visit) const {
    store_.for_each_outermost(visit);
  }
  void keep() { store_.keep(); }
  void undo() { store_.undo(); }

  /// Equal for two open cells exactly if steps join them, with one-way steps taken either way.
  /// Holds until a repair there.
  uint64_t island(Cell cell) const;

 private:
  struct Block;
  struct Row;
  enum Side : uint8_t { kTop, kBottom, kLeft, kRight, kSideCount };

  Block block(SquareId id) const;
  bool joins(Cell a, Cell b) const;
  Row row_of(const Rectangle& cells, int32_t y) const;
  bool rebuild(SquareId id);
  bool label_cells(const Rectangle& cells);
  bool label_children(SquareId id);
  bool start_block(size_t part_count, size_t side_room);
  template <class ListSide>
  void finish_block(std::span<const uint32_t> group_starts, ListSide list_side);
  uint32_t label_of(uint32_t part);

  const GridView* grid_ = nullptr;
  RegionStore<uint32_t> store_;
  GrowingList<uint32_t> words_;  ///< The block being built.
  GrowingList<uint32_t> parents_;
  DisjointSets sets_{{}};
  GrowingList<uint32_t> labels_;
  uint32_t label_count_ = 0;
};

}  // namespace pf::rt
