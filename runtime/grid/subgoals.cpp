#include "runtime/grid/subgoals.hpp"

namespace pf::rt {
namespace {

class Scan {
 public:
  Scan(const GridView& grid, const Subgoals& subgoals, Cell from, Anchor* out)
      : grid_(grid), subgoals_(subgoals), from_(from), out_(out) {}

  size_t run() {
    const int32_t east = ray<1, 0>(from_, kMaxGridSide);
    const int32_t west = ray<-1, 0>(from_, kMaxGridSide);
    const int32_t south = ray<0, 1>(from_, kMaxGridSide);
    const int32_t north = ray<0, -1>(from_, kMaxGridSide);
    quadrant<1, 1>(east, south);
    quadrant<-1, 1>(west, south);
    quadrant<1, -1>(east, north);
    quadrant<-1, -1>(west, north);
    return count_;
  }

 private:
  // For a cell that is known not to be plain.
  void add_if_open(Cell cell) {
    if (!grid_.open.test(cell)) return;
    out_[count_++] = {subgoals_.vertex_at(grid_, cell), straight_cost(grid_, from_, cell)};
  }

  // Looks up to `limit` cells ahead, and returns how many of them are plain.
  template <int kX, int kY>
  int32_t ray(Cell cell, int32_t limit) {
    const BitGrid& plain = kY == 0 ? subgoals_.plain.rows : subgoals_.plain.columns;
    const int32_t run =
        plain.run_after<kX + kY>(plain.index(kY == 0 ? cell : transposed(cell)), limit);
    if (run >= limit) return limit;
    add_if_open({cell.x + kX * (run + 1), cell.y + kY * (run + 1)});
    return run;
  }

  // Each ray may reach no further than the last, or some route to its end would be obstructed.
  template <int kX, int kY>
  void quadrant(int32_t reach_x, int32_t reach_y) {
    if (grid_.moves == Moves::kFour) {
      for (int32_t row = 1; row <= reach_y && reach_x > 0; ++row) {
        reach_x = ray<kX, 0>({from_.x, from_.y + kY * row}, reach_x);
      }
      return;
    }
    const CellSet& open = grid_.open;
    for (Cell cell = from_; open.test({cell.x + kX, cell.y}) && open.test({cell.x, cell.y + kY});) {
      cell = {cell.x + kX, cell.y + kY};
      if (!subgoals_.plain.test(cell)) return add_if_open(cell);
      reach_x = ray<kX, 0>(cell, reach_x);
      reach_y = ray<0, kY>(cell, reach_y);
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
                            Anchor* out) {
  return Scan(grid, subgoals, from, out).run();
}

}  // namespace pf::rt
