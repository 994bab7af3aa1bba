#pragma once

#include <optional>

#include "runtime/grid/baked_grid.hpp"
#include "runtime/grid/goals/target_set.hpp"
#include "runtime/grid/rectangle.hpp"

namespace pf::rt {

/// A goal that many places satisfy. Its *targets* are the cells that the game named, which may be
/// blocked, and its *places* are where an agent may stand to have reached one.
class GoalArea {
 public:
  /// An agent's view of the map.
  struct Agent {
    const BakedGrid* baked;  ///< For the origin.
    const GridView* places;
    const GridView* ground;
    int32_t size;
  };

  /// False if the goal is malformed. What it points to must outlive this.
  [[nodiscard]] bool assign(const Agent& agent, const pf_grid_goal& goal, const TargetSet* set);
  /// The goal of PF_CLOSEST: one cell, while no place that can be reached is nearer than
  /// `least_gap`.
  void assign_nearest(const Agent& agent, Cell cell, double least_gap);

  /// Holds every place. It is empty if there is none.
  const Rectangle& bounds() const { return bounds_; }
  /// No place is further than `radius()` from `centre()`, in length over open ground.
  Cell centre() const {
    return {(bounds_.left + bounds_.right) / 2, (bounds_.top + bounds_.bottom) / 2};
  }
  Cost radius() const;
  Cell middle_target() const {
    return {(targets_.left + targets_.right) / 2, (targets_.top + targets_.bottom) / 2};
  }
  bool has_rectangle() const { return kind_ == PF_TO_BESIDE || kind_ == PF_TO_WITHIN; }
  bool is_set() const { return kind_ == PF_TO_SET; }
  /// Whether the game has changed its set since `assign`.
  bool is_outdated() const { return is_set() && set_->version() != version_; }

  /// Calls `visit(cell)` for at least every place among these cells, which fit in a block.
  template <class Visit>
  void for_each_candidate(const Rectangle& cells, Visit visit) const {
    const Rectangle near_cells = cells.clipped_to(bounds_);
    if (near_cells.empty()) return;
    const std::array<uint32_t, 16> rows = candidates_in(near_cells);
    for (int32_t y = 0; y < near_cells.height(); ++y) {
      for (uint32_t bits = rows[y]; bits != 0; bits &= bits - 1)
        visit(Cell{near_cells.left + std::countr_zero(bits), near_cells.top + y});
    }
  }
  /// The target that an agent at this open cell has reached, if any.
  std::optional<Cell> target_at(Cell cell) const;
  /// For a goal with a rectangle: the square of the distance to it from an agent at this cell.
  double gap_at(Cell cell) const { return line_to_targets(cell).squared_length; }
  /// The gap at none of these cells is less.
  double least_gap_in(const Rectangle& cells) const;
  /// Whether a path that ends here falls short of what was asked for.
  bool falls_short(Cell cell) const { return falls_short_ || !target_at(cell); }

 private:
  struct Line {
    Cell from;  ///< Under the agent.
    Cell target;
    double squared_length;
  };

  /// The shortest.
  Line line_to_targets(Cell cell) const;
  std::array<uint32_t, 16> candidates_in(const Rectangle& cells) const;
  Rectangle footprint(Cell cell) const {
    return {cell.x, cell.y, cell.x + agent_.size - 1, cell.y + agent_.size - 1};
  }
  /// The places whose footprints come within `reach` cells of the targets.
  Rectangle places_around(const Rectangle& targets, int32_t reach) const {
    return Rectangle{targets.left - agent_.size + 1, targets.top - agent_.size + 1, targets.right,
                     targets.bottom}
        .grown(reach, reach);
  }
  bool touches(Cell cell, Cell target) const;
  bool reaches(Cell cell, Cell target) const;
  bool has_sight(Cell from, Cell target) const;

  Agent agent_{};
  pf_goal_kind kind_ = PF_TO_BESIDE;
  uint32_t flags_ = 0;
  Rectangle targets_{};
  double squared_range_ = 0;
  std::span<const pf_cell> points_;
  const TargetSet* set_ = nullptr;
  uint64_t version_ = 0;
  Rectangle bounds_{};
  bool falls_short_ = false;
};

}  // namespace pf::rt
