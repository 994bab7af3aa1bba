#pragma once

#include "runtime/grid/world/grid_overlay.hpp"
#include "runtime/grid/world/linked_islands.hpp"
#include "runtime/grid/world/repaired_hpa.hpp"

namespace pf::rt {

/// An agent before any edits. What it points to is only read, and must outlive the world.
struct BaseAgent {
  GridView view;  ///< Where the agent can stand.
  /// Baked; or only a layout, for the world to build; or neither, for no hierarchy.
  HpaView hpa;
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
  const HpaView& hpa() const { return hpa_.view(); }

  /// Whether a path exists, without a search. No for a blocked cell or one off the map.
  Reach reachable(Cell from, Cell to) const;

  /// Whether `view()` is the same grid as `base()`, whatever edits came and went.
  bool unchanged() const { return places_.unchanged(); }
  /// Whether no cell is open or cheaper, and no link on, that was not so in `base()`.
  bool only_dearer() const { return places_.only_dearer(); }

  int32_t size() const { return size_; }
  /// The cells that edits name.
  const GridOverlay& ground() const { return size_ > 1 ? ground_ : places_; }

  [[nodiscard]] bool create(const pf_allocator& allocator, const BaseAgent& base);

  /// Gives each of `cells` the ground `terrain_of(cell)`. False if memory ran out.
  template <class TerrainOf>
  [[nodiscard]] bool paint(const Rectangle& cells, TerrainOf terrain_of) {
    bool painted = true;
    cells.for_each([&](Cell cell) { painted = painted && set_ground(cell, terrain_of(cell)); });
    return painted && (size_ == 1 || derive_places_over(cells));
  }
  [[nodiscard]] bool repair() { return regions_.repair() && hpa_.repair(view()); }
  /// One of these ends every commit. `switched` is as for `GridOverlay::switch_links`.
  void keep(std::span<const uint8_t> switched);
  void undo();

 private:
  bool set_ground(Cell cell, Terrain terrain);
  bool set_place(Cell cell, Terrain terrain);
  bool derive_places_over(const Rectangle& cells);

  int32_t size_ = 1;
  GridOverlay places_;
  GridOverlay ground_;
  Buffer<Terrain> derived_row_;
  RegionTree regions_;
  LinkedIslands linked_;
  RepairedHpa hpa_;
};

}  // namespace pf::rt
