#include "runtime/grid/bit_grid.hpp"

#include <array>

namespace pf::rt {
namespace {

using Tile = std::array<uint64_t, 64>;

// Swaps the off-diagonal quarters of ever smaller squares.
void transpose_tile(Tile& tile) {
  uint64_t low = 0xFFFFFFFF;
  for (size_t half = 32; half > 0; half /= 2, low ^= low << half) {
    for (size_t row = 0; row < 64; row = (row + half + 1) & ~half) {
      const uint64_t change = ((tile[row] >> half) ^ tile[row + half]) & low;
      tile[row] ^= change << half;
      tile[row + half] ^= change;
    }
  }
}

}  // namespace

void transpose_bits(const BitGrid& rows, uint64_t* columns) {
  const BitGrid layout(columns, rows.height, rows.width);
  for (int32_t top = 0; top < rows.height; top += 64) {
    for (int32_t left = 0; left < rows.width; left += 64) {
      Tile tile{};
      for (int32_t y = top; y < std::min(top + 64, rows.height); ++y) {
        tile[y - top] = rows.words[rows.index({left, y}) / 64];
      }
      transpose_tile(tile);
      for (int32_t x = left; x < std::min(left + 64, rows.width); ++x) {
        columns[layout.index({top, x}) / 64] = tile[x - left];
      }
    }
  }
}

}  // namespace pf::rt
