#pragma once

#include "runtime/grid/hpa/grid_clusters.hpp"
#include "runtime/grid/world/agent_links.hpp"
#include "runtime/grid/world/grid_overlay.hpp"
#include "runtime/grid/world/linked_islands.hpp"
#include "runtime/grid/world/region_tree.hpp"

namespace pf::rt {

/// An agent before any edits. What it points to is only read, and must outlive the world.
struct BaseAgent {
  GridView view;  ///< Where the agent can stand.
  HpaOptions hpa;
  bool builds_hpa_now = false;
  int32_t size = 1;
  GridView ground;  ///< What `view` is derived from, cell by cell. Ignored if `size` is 1.
};

/// A world as one agent sees it. Games reach it through `GridWorld::agent`, which makes it
/// read-only.
class AgentWorld {
 public:
  /// A commit may change the cost scale: a uniform grid has terrain while any cell is re-costed.
  const GridView& view() const { return places_.view(); }
  const GridView& base() const { return places_.base(); }
  const GridOverlay& places() const { return places_; }
  /// Built by the first call, and repaired by each commit after that. Null if memory ran out.
  const GridClusters* clusters() const { return clusters_.get(view()); }

  /// Whether a path exists, without a search. No for a blocked cell or one off the map.
  Reach reachable(Cell from, Cell to) const;

  /// Whether `view()` is the same grid as `base()`, whatever edits came and went.
  bool unchanged() const { return places_.unchanged() && links_.unchanged(); }
  /// Whether no cell is open or cheaper, and no link on, that was not so in `base()`.
  bool only_dearer() const { return places_.only_dearer() && links_.only_dearer(); }

  /// Calls `visit(const Rectangle&)` for the places that changed since the world's `commit_count`
  /// was this, and for both ends of each link that did. False, with no calls, if the log no longer
  /// reaches that far back. A change of `view().cost_scale()` is not listed apart.
  template <class Visit>
  [[nodiscard]] bool for_each_change_since(uint64_t commit_count, Visit visit) const {
    return places_.log().for_each_since(commit_count, visit);
  }

  int32_t size() const { return size_; }
  /// The cells that edits name.
  const GridOverlay& ground() const { return size_ > 1 ? ground_ : places_; }

  [[nodiscard]] bool create(const pf_allocator& allocator, const BaseAgent& base,
                            const WorldLinks& links);

  /// Gives each of `cells` the ground `terrain_of(cell)`. False if memory ran out.
  template <class TerrainOf>
  [[nodiscard]] bool paint(const Rectangle& cells, TerrainOf terrain_of) {
    bool painted = true;
    cells.for_each([&](Cell cell) { painted = painted && set_ground(cell, terrain_of(cell)); });
    return painted && (size_ == 1 || derive_places_over(cells));
  }
  /// Likewise with `barriers_of(cell)`.
  template <class BarriersOf>
  [[nodiscard]] bool paint_barriers(const Rectangle& cells, BarriersOf barriers_of) {
    bool painted = true;
    cells.for_each(
        [&](Cell cell) { painted = painted && set_ground_barriers(cell, barriers_of(cell)); });
    return painted && (size_ == 1 || derive_places_over(cells));
  }
  /// Also makes the changes that `links` has staged.
  [[nodiscard]] bool repair(const WorldLinks& links);
  /// One of these ends every commit.
  void keep(uint64_t commit, const WorldLinks& links);
  void undo(const WorldLinks& links);

 private:
  bool set_ground(Cell cell, Terrain terrain);
  bool set_place(Cell cell, Terrain terrain);
  bool set_ground_barriers(Cell cell, uint8_t barriers);
  bool set_place_barriers(Cell cell, uint8_t barriers);
  bool derive_places_over(const Rectangle& cells);

  int32_t size_ = 1;
  GridOverlay places_;
  GridOverlay ground_;
  Buffer<Terrain> derived_row_;
  AgentLinks links_;
  bool links_changed_ = false;  ///< By the commit under way.
  RegionTree regions_;
  LinkedIslands linked_;
  LazyClusters clusters_;
};

}  // namespace pf::rt
