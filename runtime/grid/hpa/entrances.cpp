#include "runtime/grid/hpa/entrances.hpp"

namespace pf::rt {
namespace {

// A bit for each cell of a block, row by row, with an empty row above and below.
using BlockBits = std::array<uint32_t, kBlockSide + 2>;

// Regions are joined by steps that go both ways. Any other step only makes more of them, and so
// more entrances, which is safe.
class Regions {
 public:
  Regions(const GridView& grid, const Rectangle& cells) : cells_(cells) {
    const BitGrid& open = grid.open.rows;
    uint32_t above = 0;
    for (int32_t y = 0; y < cells.height(); ++y) {
      const auto row = static_cast<uint32_t>(
          open.bits_from(open.index({cells.left, cells.top + y})) & ((1U << cells.width()) - 1));
      east_[y + 1] = row & row >> 1;
      south_[y] = row & std::exchange(above, row);
    }
    if (grid.step_masks == nullptr) return;
    east_ = joins_along(grid, Direction::kEast);
    south_ = joins_along(grid, Direction::kSouth);
    south_east_ = joins_along(grid, Direction::kSouthEast);
    south_west_ = joins_along(grid, Direction::kSouthWest);
  }

  /// A bit for each cell of `line` that shares a region with its cell `at`.
  uint32_t joined_with(const Rectangle& line, int32_t at) const {
    const bool is_row = line.height() == 1;
    const int32_t x = line.left - cells_.left;
    const int32_t y = line.top - cells_.top + 1;
    BlockBits region{};
    region[is_row ? y : y + at] = 1U << (is_row ? at : x);
    for (bool grew = true; grew;) {
      grew = false;
      for (int32_t turn = 0; turn < 2 * kBlockSide; ++turn) {
        const int32_t row = turn < kBlockSide ? turn + 1 : 2 * kBlockSide - turn;
        const uint32_t above = region[row - 1];
        const uint32_t below = region[row + 1];
        const uint32_t from_above = (above & south_[row - 1]) |
                                    (above & south_east_[row - 1]) << 1 |
                                    (above & south_west_[row - 1]) >> 1;
        const uint32_t from_below = (below & south_[row]) | (below >> 1 & south_east_[row]) |
                                    (below << 1 & south_west_[row]);
        const uint32_t filled = fill_row(region[row] | from_above | from_below, east_[row]);
        grew |= std::exchange(region[row], filled) != filled;
      }
    }
    if (is_row) return region[y];
    uint32_t column = 0;
    for (int32_t row = 0; row < kBlockSide; ++row) column |= (region[row + 1] >> x & 1) << row;
    return column;
  }

 private:
  BlockBits joins_along(const GridView& grid, Direction way) const {
    BlockBits joins{};
    const Cell step = step_of(way);
    const Rectangle starts = cells_.clipped_to(
        {cells_.left - step.x, cells_.top, cells_.right - step.x, cells_.bottom - step.y});
    starts.for_each([&](Cell cell) {
      const uint32_t there = grid.step_masks[grid.cell_number(cell)] >> static_cast<int>(way);
      const uint32_t back =
          grid.step_masks[grid.cell_number(moved(cell, way))] >> static_cast<int>(reversed(way));
      joins[cell.y - cells_.top + 1] |= (there & back & 1) << (cell.x - cells_.left);
    });
    return joins;
  }

  static uint32_t fill_row(uint32_t bits, uint32_t joins) {
    // A carry runs rightwards through the joins, and doubling shifts go leftwards.
    bits |= (joins + (bits & joins)) ^ joins;
    for (int reach = 1; reach < kBlockSide; joins &= joins >> reach, reach *= 2)
      bits |= bits >> reach & joins;
    return bits;
  }

  Rectangle cells_;
  BlockBits east_{};   ///< Joined to the cell on its right.
  BlockBits south_{};  ///< Joined to the cell below.
  BlockBits south_east_{};
  BlockBits south_west_{};
};

// Of these cells of the line, the one that is cheapest to cross and nearest the middle of its half.
int32_t best_crossing(const GridView& grid, const Rectangle& line, uint32_t candidates,
                      int32_t twice_middle) {
  const Cell along = line.height() == 1 ? Cell{1, 0} : Cell{0, 1};
  int32_t least = INT32_MAX;
  int32_t best = 0;
  for (; candidates != 0; candidates &= candidates - 1) {
    const int32_t at = std::countr_zero(candidates);
    const Cell cell{line.left + at * along.x, line.top + at * along.y};
    const int32_t own = grid.terrain_at(cell);
    int32_t crossing = 2 * own;
    for (const int32_t offset : {-2, -1, 1, 2}) {
      const Cell beside{cell.x + offset * along.y, cell.y + offset * along.x};
      const int32_t terrain = grid.contains(beside) ? grid.terrain_at(beside) : kBlocked;
      crossing += terrain == kBlocked ? 2 * own : terrain;
    }
    const int32_t score = 8 * crossing + own * std::abs(2 * at - twice_middle);
    best = score < least ? at : best;
    least = std::min(least, score);
  }
  return best;
}

}  // namespace

uint32_t choose_entrances(const GridView& grid, const Rectangle& first, const Rectangle& second) {
  const Rectangle line = first.clipped_to(second);
  const auto length = static_cast<int32_t>(line.area());
  const BitGrid& bits = line.height() == 1 ? grid.open.rows : grid.open.columns;
  const Cell corner{line.left, line.top};
  const auto open = static_cast<uint32_t>(
      bits.bits_from(bits.index(line.height() == 1 ? corner : transposed(corner))) &
      ((1U << length) - 1));

  uint32_t entrances = 0;
  for (uint32_t left = open; left != 0;) {
    const int32_t at = std::countr_zero(left);
    // One run of cells needs no flood.
    const bool is_run = grid.runs_are_joined() && std::has_single_bit((left >> at) + 1);
    const uint32_t group = is_run ? left
                                  : Regions(grid, first).joined_with(line, at) &
                                        Regions(grid, second).joined_with(line, at);
    left &= ~group;
    const int32_t half = length / 2;
    if (const uint32_t low = group & ((1U << half) - 1); low != 0)
      entrances |= 1U << best_crossing(grid, line, low, half - 1);
    if (const uint32_t high = group >> half << half; high != 0)
      entrances |= 1U << best_crossing(grid, line, high, half + length - 1);
  }
  return entrances;
}

}  // namespace pf::rt
