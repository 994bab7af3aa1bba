#include "runtime/grid/blocks/descent.hpp"

namespace pf::rt {
namespace {

// Walks one block's field, whose costs are of type `Stored`.
template <class Stored>
class FieldWalk {
 public:
  FieldWalk(const BlockGround& ground, Side side, const Stored* costs)
      : ground_(ground), side_(side), cells_(ground.cells), costs_(costs) {}

  /// What the step costs if it leads down from `cost`, or else zero.
  PF_INLINE Cost price(Cell cell, Cost cost, Direction way) const {
    const Cell next = moved(cell, way);
    if (!cells_.contains(next)) return 0;
    const Cost rest = at(next);
    const Cost step = ground_.step_cost(cell, way);
    return rest + step <= cost && is_legal(cell, way) ? step : 0;
  }
  PF_INLINE Direction any_way(Cell cell, Cost cost) const {
    // Which neighbours account for the cost is a coin toss, so they are all priced without a
    // branch.
    const uint32_t east = cell.x < cells_.right;
    const uint32_t south = cell.y < cells_.bottom;
    const uint32_t west = cell.x > cells_.left;
    const uint32_t north = cell.y > cells_.top;
    const std::array inside{east,         south,        west,         north,
                            south & east, south & west, north & west, north & east};
    const Stored* costs = costs_ + BlockField::index(cells_, cell);
    const bool uniform = ground_.terrain == nullptr;
    // On uniform ground each step is priced as if its far cell cost the scale, and its near one
    // nothing.
    const auto scale = static_cast<Terrain>(ground_.scale);
    const Terrain* terrain = uniform ? &scale : ground_.terrain + ground_.index(cell);
    const int32_t across = uniform ? 0 : 1;
    const int32_t down = uniform ? 0 : static_cast<int32_t>(ground_.pitch);
    const Cost own = uniform ? 0 : *terrain;
    uint32_t ways = 0;
    for (size_t way = 0; way < inside.size(); ++way) {
      const auto [dx, dy] = kDirectionSteps[way];
      const auto keep = -static_cast<int32_t>(inside[way]);
      const Cost length = dx == 0 || dy == 0 ? kStraight : ground_.grid->diagonal_length;
      const Cost through = costs[(dy * kBlockSide + dx) & keep] +
                           length * (own + terrain[(dy * down + dx * across) & keep]);
      ways |= (inside[way] & uint32_t{through <= cost}) << way;
    }
    // Diagonals come last, so that a path on open ground has few turns.
    for (; ways != 0; ways &= ways - 1) {
      const auto way = static_cast<Direction>(std::countr_zero(ways));
      if (is_legal(cell, way)) return way;
    }
    return Direction::kNone;
  }
  Cost at(Cell cell) const { return costs_[BlockField::index(cells_, cell)]; }

 private:
  // A neighbour that has a cost is open, which is all that the usual straight step needs.
  PF_INLINE bool is_legal(Cell cell, Direction way) const {
    return side_ == kBackward ? ground_.can_step(cell, way)
                              : ground_.can_step(moved(cell, way), reversed(way));
  }

  const BlockGround& ground_;
  Side side_;
  Rectangle cells_;
  const Stored* costs_;
};

class PathWalk {
 public:
  PathWalk(BlockSearch& search, GridPath& path, Cost stop_at)
      : search_(search), path_(path), stop_at_(stop_at), cell_(path.points().back()) {}

  Descent run() {
    for (cost_ = search_.cost_at(cell_); cost_ > stop_at_ && status_ == PF_OK;) {
      if (!walk_any_holder()) take_link();
    }
    if (status_ == PF_OK) turn(Direction::kNone);
    return {status_, total_};
  }

 private:
  void turn(Direction way) {
    if (way_ != Direction::kNone && !path_.try_walk_to(cell_)) status_ = PF_OUT_OF_NODES;
    way_ = way;
  }

  bool walk_any_holder() {
    const BlockLayout& layout = search_.layout();
    const Rectangle holders = layout.holders(cell_);
    for (int32_t row = holders.top; row <= holders.bottom; ++row) {
      for (int32_t column = holders.left; column <= holders.right; ++column) {
        const BlockId block = layout.at(column, row);
        if (block == exhausted_ || !search_.has_visited(block)) continue;
        const BlockField& field = search_.field_of(block);
        const Rectangle cells = layout.cells(block);
        if (field.is_wide ? walk(cells, field.wide.data(), 0, kNoCost)
                          : walk(cells, field.narrow.data(), field.base, field.kNarrowInfinity)) {
          exhausted_ = block;
          return true;
        }
      }
    }
    return false;
  }

  // Goes as far as the block allows, keeping its direction while it can. Returns whether it moved.
  template <class Stored>
  bool walk(const Rectangle& cells, const Stored* costs, Cost base, Cost infinity) {
    if (cost_ <= base) return false;
    ground_.load(search_.grid(), search_.pricing(), cells, false);
    const FieldWalk field(ground_, search_.side(), costs);
    const Cost before = total_;
    for (Cost cost = std::min(cost_ - base, infinity); cost_ > stop_at_;) {
      Cost step = way_ == Direction::kNone ? 0 : field.price(cell_, cost, way_);
      if (step == 0) {
        const Direction way = field.any_way(cell_, cost);
        if (way == Direction::kNone) break;
        turn(way);
        step = ground_.step_cost(cell_, way);
      }
      cell_ = moved(cell_, way_);
      total_ += step;
      cost = field.at(cell_);
      cost_ = base + cost;
    }
    return total_ != before;
  }

  void take_link() {
    const GridLink* link = search_.link_into(cell_, cost_);
    turn(Direction::kNone);
    if (link == nullptr) {
      status_ = PF_DAMAGED;
      return;
    }
    cell_ = end_of(*link, search_.side());
    if (!path_.jump_to(cell_, link->id)) status_ = PF_OUT_OF_NODES;
    total_ += link->cost * search_.pricing().scale(search_.grid());
    cost_ = search_.cost_at(cell_);
    exhausted_ = kNoBlock;
  }

  BlockSearch& search_;
  GridPath& path_;
  BlockGround ground_;
  Cost stop_at_;
  Cell cell_;
  Cost cost_ = 0;  ///< From `cell_` to the seeds.
  Direction way_ = Direction::kNone;
  BlockId exhausted_ = kNoBlock;  ///< Has no step down from `cell_`.
  Cost total_ = 0;
  pf_status status_ = PF_OK;
};

}  // namespace

Direction step_down(const BlockGround& ground, Side side, const BlockField& field, Cell cell,
                    Cost cost) {
  if (field.is_wide) return FieldWalk(ground, side, field.wide.data()).any_way(cell, cost);
  if (cost <= field.base) return Direction::kNone;
  return FieldWalk(ground, side, field.narrow.data())
      .any_way(cell, std::min<Cost>(cost - field.base, BlockField::kNarrowInfinity));
}

Descent descend(BlockSearch& search, GridPath& path, Cost stop_at) {
  return PathWalk(search, path, stop_at).run();
}

}  // namespace pf::rt
