#include "runtime/grid/index/subgoals.hpp"
#include "runtime/base/vectors.hpp"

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
      : grid_(grid),
        subgoals_(subgoals),
        from_(from),
        out_(out),
        hint_shift_(SubgoalHints::shift(grid)) {}

  size_t run(Quadrants quadrants) {
    const Ranges east = axis<1, 0>();
    const Ranges west = axis<-1, 0>();
    const Ranges south = axis<0, 1>();
    const Ranges north = axis<0, -1>();
    if ((quadrants & kFalling) != 0) {
      quadrant<1, 1>(subgoals_.falling_free, subgoals_.falling_hints, east.falling, south.falling);
      quadrant<-1, -1>(subgoals_.falling_free, subgoals_.falling_hints, west.falling,
                       north.falling);
    }
    if ((quadrants & kRising) != 0) {
      quadrant<-1, 1>(subgoals_.rising_free, subgoals_.rising_hints, west.rising, south.rising);
      quadrant<1, -1>(subgoals_.rising_free, subgoals_.rising_hints, east.rising, north.rising);
    }
    for (Anchor& anchor : std::span(out_, count_)) {
      const auto cell = std::bit_cast<Cell>(anchor.cost);
      anchor = {subgoals_.vertex_at(grid_, cell), straight_cost(grid_, from_, cell)};
    }
    return count_;
  }

 private:
  struct Ranges {
    int32_t falling, rising;
  };

  // A cell that stops a ray is a wall or a subgoal. To spare a branch it is stored either way, in
  // the anchor's cost, and `run` turns those that were kept into vertices.
  void add_if_open(Cell cell) {
    out_[count_].cost = std::bit_cast<Cost>(cell);
    count_ += grid_.open.test(cell) ? 1 : 0;
  }

  template <int kX, int kY>
  Ranges axis() {
    const Ranges range{free_run<kX, kY>(subgoals_.falling_free, from_, kMaxGridSide),
                       free_run<kX, kY>(subgoals_.rising_free, from_, kMaxGridSide)};
    const int32_t steps = std::min(range.falling, range.rising) + 1;
    add_if_open({from_.x + kX * steps, from_.y + kY * steps});
    return range;
  }

  // Returns how far the next ray may go. No ray may go further than the last, or some route to its
  // end would be obstructed. A ray that can meet no subgoal is skipped: if a wall there matters,
  // its corner stops a later ray.
  template <int kX, int kY>
  int32_t ray(const CellSet& free, const SubgoalHints& hints, Cell cell, int32_t range) {
    const Cell along = kY == 0 ? cell : transposed(cell);
    const uint64_t hint = (kY == 0 ? hints.rows : hints.columns)[static_cast<size_t>(along.y)];
    const int32_t first = (kX + kY > 0 ? along.x : std::max(along.x - range, 0)) >> hint_shift_;
    const int32_t last = std::min((kX + kY > 0 ? along.x + range : along.x) >> hint_shift_, 63);
    if ((hint << (63 - last) >> (63 - last) >> first) == 0) return range;

    const int32_t run = free_run<kX, kY>(free, cell, range);
    if (run < range) add_if_open({cell.x + kX * (run + 1), cell.y + kY * (run + 1)});
    return run;
  }

  // Takes copies, which no store of an anchor can alias.
  template <int kX, int kY>
  void quadrant(const CellSet free, const SubgoalHints hints, int32_t range_x, int32_t range_y) {
    Cell cell = from_;
    if (grid_.moves == Moves::kFour) {
      for (; range_y > 0 && range_x > 0; --range_y) {
        cell.y += kY;
        range_x = ray<kX, 0>(free, hints, cell, range_x);
      }
      return;
    }
    const BitGrid open = grid_.open.rows;
    const size_t down = kY > 0 ? open.pitch : 0 - open.pitch;
    for (size_t bit = open.index(cell); open.test(bit + kX) && open.test(bit + down);) {
      cell = {cell.x + kX, cell.y + kY};
      bit += down + kX;
      if (!free.rows.test(bit)) return add_if_open(cell);
      if (range_x > 0) range_x = ray<kX, 0>(free, hints, cell, range_x);
      if (range_y > 0) range_y = ray<0, kY>(free, hints, cell, range_y);
    }
  }

  const GridView& grid_;
  const Subgoals& subgoals_;
  Cell from_;
  Anchor* out_;
  int hint_shift_;
  size_t count_ = 0;
};

}  // namespace

size_t find_direct_subgoals(const GridView& grid, const Subgoals& subgoals, Cell from,
                            Quadrants quadrants, Anchor* out) {
  return with_bit_instructions([&] { return Scan(grid, subgoals, from, out).run(quadrants); });
}

}  // namespace pf::rt
