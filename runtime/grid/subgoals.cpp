#include "runtime/grid/subgoals.hpp"

namespace pf::rt {
namespace {

// How many cells of `free` follow `cell` in one direction, but at most `limit`.
template <int kX, int kY>
int32_t free_run(const CellSet& free, Cell cell, int32_t limit) {
  const BitGrid& bits = kY == 0 ? free.rows : free.columns;
  return bits.run_after<kX + kY>(bits.index(kY == 0 ? cell : transposed(cell)), limit);
}

class Scan {
 public:
  Scan(const GridView& grid, const Subgoals& subgoals, Cell from, Anchor* out)
      : grid_(grid), subgoals_(subgoals), from_(from), out_(out) {}

  size_t run(Quadrants quadrants) {
    const Reach east = axis<1, 0>();
    const Reach west = axis<-1, 0>();
    const Reach south = axis<0, 1>();
    const Reach north = axis<0, -1>();
    if ((quadrants & kFalling) != 0) {
      quadrant<1, 1>(subgoals_.falling_free, east.falling, south.falling);
      quadrant<-1, -1>(subgoals_.falling_free, west.falling, north.falling);
    }
    if ((quadrants & kRising) != 0) {
      quadrant<-1, 1>(subgoals_.rising_free, west.rising, south.rising);
      quadrant<1, -1>(subgoals_.rising_free, east.rising, north.rising);
    }
    return count_;
  }

 private:
  struct Reach {
    int32_t falling, rising;
  };

  // For a cell that is known not to be free.
  void add_if_open(Cell cell) {
    if (!grid_.open.test(cell)) return;
    out_[count_++] = {subgoals_.vertex_at(grid_, cell), straight_cost(grid_, from_, cell)};
  }

  template <int kX, int kY>
  Reach axis() {
    const Reach reach{free_run<kX, kY>(subgoals_.falling_free, from_, kMaxGridSide),
                      free_run<kX, kY>(subgoals_.rising_free, from_, kMaxGridSide)};
    const int32_t steps = std::min(reach.falling, reach.rising) + 1;
    add_if_open({from_.x + kX * steps, from_.y + kY * steps});
    return reach;
  }

  template <int kX, int kY>
  int32_t ray(const CellSet& free, Cell cell, int32_t limit) {
    const int32_t run = free_run<kX, kY>(free, cell, limit);
    if (run < limit) add_if_open({cell.x + kX * (run + 1), cell.y + kY * (run + 1)});
    return run;
  }

  // Each ray may reach no further than the last, or some route to its end would be obstructed.
  template <int kX, int kY>
  void quadrant(const CellSet& free, int32_t reach_x, int32_t reach_y) {
    if (grid_.moves == Moves::kFour) {
      for (int32_t row = 1; row <= reach_y && reach_x > 0; ++row) {
        reach_x = ray<kX, 0>(free, {from_.x, from_.y + kY * row}, reach_x);
      }
      return;
    }
    const CellSet& open = grid_.open;
    for (Cell cell = from_; open.test({cell.x + kX, cell.y}) && open.test({cell.x, cell.y + kY});) {
      cell = {cell.x + kX, cell.y + kY};
      if (!free.test(cell)) return add_if_open(cell);
      reach_x = ray<kX, 0>(free, cell, reach_x);
      reach_y = ray<0, kY>(free, cell, reach_y);
    }
  }

  const GridView& grid_;
  const Subgoals& subgoals_;
  Cell from_;
  Anchor* out_;
  size_t count_ = 0;
};

}  // namespace

size_t find_direct_subgoals(const GridView& grid, const Subgoals& subgoals, Cell from,
                            Quadrants quadrants, Anchor* out) {
  return Scan(grid, subgoals, from, out).run(quadrants);
}

}  // namespace pf::rt
