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

// Calls `visit(index, word)` for each word of the transpose that holds cells.
template <class Visit>
void for_each_transposed_word(const BitGrid& rows, Visit visit) {
  const BitGrid layout(nullptr, rows.height, rows.width);
  for (int32_t top = 0; top < rows.height; top += 64) {
    for (int32_t left = 0; left < rows.width; left += 64) {
      Tile tile{};
      for (int32_t y = top; y < std::min(top + 64, rows.height); ++y) {
        tile[y - top] = rows.words[rows.index({left, y}) / 64];
      }
      transpose_tile(tile);
      for (int32_t x = left; x < std::min(left + 64, rows.width); ++x) {
        visit(layout.index({top, x}) / 64, tile[x - left]);
      }
    }
  }
}

bool border_is_clear(const BitGrid& grid) {
  const size_t first = grid.index({0, 0}) / 64;
  const size_t last = grid.index({0, grid.height}) / 64;
  uint64_t stray = 0;
  for (size_t word = 0; word < first; ++word) stray |= grid.words[word];
  for (size_t word = last; word < BitGrid::word_count(grid.width, grid.height); ++word) {
    stray |= grid.words[word];
  }
  for (int32_t y = 0; y < grid.height; ++y) {
    const size_t end = grid.index({grid.width, y});
    stray |= (grid.words[end / 64] >> (end % 64)) | grid.words[grid.index({-1, y + 1}) / 64];
  }
  return stray == 0;
}

}  // namespace

void transpose_bits(const BitGrid& rows, uint64_t* columns) {
  for_each_transposed_word(rows, [&](size_t index, uint64_t word) { columns[index] = word; });
}

bool well_formed(const CellSet& cells) {
  uint64_t differences = 0;
  for_each_transposed_word(cells.rows, [&](size_t index, uint64_t word) {
    differences |= cells.columns.words[index] ^ word;
  });
  return differences == 0 && border_is_clear(cells.rows) && border_is_clear(cells.columns);
}

}  // namespace pf::rt
