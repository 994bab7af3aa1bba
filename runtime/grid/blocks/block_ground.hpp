#pragma once

#include <array>

#include "runtime/grid/blocks/block_layout.hpp"
#include "runtime/grid/cost_layer.hpp"

namespace pf::rt {

/// The terrain and the steps of up to one block of cells, with any cost layer applied. It points
/// into the grid where it can, and otherwise holds a copy, so it must be loaded again once it has
/// moved.
class BlockGround {
 public:
  const GridView* grid = nullptr;
  Rectangle cells{};
  const Terrain* terrain = nullptr;  ///< Of the first cell. Null if the ground is uniform.
  const uint8_t* masks = nullptr;    ///< Likewise; null unless the grid has them.
  size_t pitch = 0;                  ///< Of both.
  Cost scale = 1;                    ///< What a length over uniform ground is multiplied by.

  /// With `whole`, a full block may be read, and what lies beyond `area` is blocked.
  void load(const GridView& view, const Pricing& pricing, const Rectangle& area, bool whole) {
    grid = &view;
    cells = area;
    pitch = static_cast<size_t>(view.width());
    scale = pricing.scale(view);
    const size_t first = view.cell_number({area.left, area.top});
    terrain = view.terrain != nullptr ? view.terrain + first : nullptr;
    masks = view.step_masks != nullptr ? view.step_masks + first : nullptr;
    const Rectangle layered = area.clipped_to(pricing.layer.cells);
    if (!layered.empty() || (whole && area.area() != kBlockCells)) copy(pricing.layer, layered);
  }

  size_t index(Cell cell) const {
    return static_cast<size_t>(cell.y - cells.top) * pitch + (cell.x - cells.left);
  }
  Cost length_of(Direction way) const {
    return is_diagonal(way) ? grid->diagonal_length : kStraight;
  }
  /// Both cells of these steps are open, and lie among `cells`.
  Cost step_cost(Cell from, Direction way) const {
    return length_of(way) * (terrain == nullptr
                                 ? scale
                                 : Cost{terrain[index(from)]} + terrain[index(moved(from, way))]);
  }
  bool can_step(Cell from, Direction way) const {
    if (masks != nullptr) return (masks[index(from)] & bit_of(way)) != 0;
    const Cell to = moved(from, way);
    return !is_diagonal(way) ||
           (grid->moves != Moves::kFour && is_open({from.x, to.y}) && is_open({to.x, from.y}));
  }

 private:
  bool is_open(Cell cell) const {
    return terrain != nullptr ? terrain[index(cell)] != kBlocked : grid->open.test(cell);
  }
  void copy(const CostLayer& layer, const Rectangle& layered);
  void bar_steps_past_walls(bool at_corners);

  std::array<Terrain, kBlockCells> own_terrain_;
  std::array<uint8_t, kBlockCells> own_masks_;
};

}  // namespace pf::rt
