#pragma once

#include "runtime/grid/hpa/cluster_builder.hpp"
#include "runtime/grid/world/cluster_store.hpp"

namespace pf::rt {

/// A hierarchy that follows edits. It owns only the clusters that differ from the baked ones, and
/// is always word for word what a fresh build would give.
class RepairedHpa {
 public:
  /// If `baked` has a layout but no words, every cluster is built here from `grid`.
  [[nodiscard]] bool create(const pf_allocator& allocator, const GridView& grid,
                            const HpaView& baked);

  /// Not `present()` until it is created.
  const HpaView& view() const { return view_; }

  /// Says that `cell` has changed.
  void touch(Cell cell) {
    if (view_.present()) store_.touch(cell);
  }
  /// Follow it with `keep`, or with `undo` if memory ran out.
  [[nodiscard]] bool repair(const GridView& grid);
  void keep() { store_.keep(); }
  void undo() { store_.undo(); }

 private:
  bool is_as_baked(ClusterId id, std::span<const uint16_t> words) const;

  HpaView view_;
  ClusterStore<uint16_t> store_;
  ClusterBuilder builder_;
};

}  // namespace pf::rt
