#include "runtime/grid/sight.hpp"

#include <utility>

#include "runtime/grid/steps.hpp"

namespace pf::rt {
namespace {

bool all_set(const BitGrid& grid, size_t bit, size_t count) {
  for (; count > BitGrid::kWindow; bit += BitGrid::kWindow, count -= BitGrid::kWindow) {
    if (std::countr_one(grid.bits_from(bit)) < BitGrid::kWindow) return false;
  }
  return (~grid.bits_from(bit) << (64 - count)) == 0;
}

// For a segment no steeper than 45 degrees. Row r borders the squares that the segment crosses
// between rows r - 1 and r + 1, so it must be open over that whole span.
bool shallow_sight(const BitGrid& grid, Cell from, Cell to) {
  if (from.x > to.x) std::swap(from, to);
  const auto dx = static_cast<size_t>(to.x - from.x);
  const auto dy = static_cast<uint64_t>(std::abs(to.y - from.y));
  size_t row = grid.index(from);
  if (dy == 0) return all_set(grid, row, dx + 1);

  // 32.32 fixed point. Its error stays below 1 / dy, so the two biases floor and ceil exactly.
  constexpr uint64_t kCeil = (uint64_t{1} << 32) - (uint64_t{1} << 16);
  const uint64_t slope = (uint64_t{dx} << 32) / dy + 1;
  const size_t row_step = to.y > from.y ? grid.pitch : 0 - grid.pitch;
  size_t left = 0;
  uint64_t crossing = 0;
  for (uint64_t crossed = 0; crossed < dy; ++crossed, row += row_step) {
    const auto right = static_cast<size_t>((crossing + slope + kCeil) >> 32);
    if (!all_set(grid, row + left, right - left + 1)) return false;
    left = static_cast<size_t>(crossing >> 32);
    crossing += slope;
  }
  return all_set(grid, row + left, dx - left + 1);
}

}  // namespace

bool in_sight(const CellSet& open, Cell from, Cell to) {
  if (std::abs(to.x - from.x) >= std::abs(to.y - from.y)) {
    return shallow_sight(open.rows, from, to);
  }
  return shallow_sight(open.columns, transposed(from), transposed(to));
}

bool steps_are_legal(const GridView& grid, Cell from, Cell to) {
  return all_steps(grid.moves, from, to, [&](Cell a, Cell b) { return grid.can_step(a, b); });
}

}  // namespace pf::rt
