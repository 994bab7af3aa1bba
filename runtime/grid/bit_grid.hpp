#pragma once

#include <bit>

#include "runtime/base/column.hpp"
#include "runtime/grid/cell.hpp"

namespace pf::rt {

/// One bit a cell, row by row. A clear word precedes each row, and clear rows lie above and
/// below, so scans stop at the map's edge without testing for it.
struct BitGrid {
  /// How many cells `bits_from` and `bits_until` are sure to return.
  static constexpr int32_t kWindow = 56;

  const uint64_t* words = nullptr;
  int32_t width = 0;
  int32_t height = 0;
  size_t pitch = 0;  ///< Bits from one row to the next.

  BitGrid() = default;
  BitGrid(const uint64_t* bits, int32_t columns, int32_t rows)
      : words(bits), width(columns), height(rows), pitch(row_words(columns) * 64) {}

  static size_t row_words(int32_t columns) { return static_cast<size_t>(columns + 63) / 64 + 1; }
  static size_t word_count(int32_t columns, int32_t rows) {
    return row_words(columns) * static_cast<size_t>(rows + 2) + 2;
  }

  /// Valid for cells on the map or one step outside it.
  size_t index(Cell cell) const {
    return static_cast<size_t>(cell.y + 1) * pitch + static_cast<size_t>(cell.x + 64);
  }
  bool test(size_t bit) const { return ((words[bit / 64] >> (bit % 64)) & 1) != 0; }
  bool test(Cell cell) const { return test(index(cell)); }

  /// The lowest bit is `bit`; higher bits lie to its right.
  uint64_t bits_from(size_t bit) const { return load_word(bytes() + bit / 8) >> (bit % 8); }
  /// The highest bit is `bit`; lower bits lie to its left.
  uint64_t bits_until(size_t bit) const {
    return load_word(bytes() + bit / 8 - 7) << (7 - bit % 8);
  }

  /// How many set cells lie in a row from `bit` rightwards, itself included.
  int32_t run_right(size_t bit) const {
    for (int32_t run = 0;; run += kWindow) {
      const int32_t ones = std::countr_one(bits_from(bit + static_cast<size_t>(run)));
      if (ones < kWindow) return run + ones;
    }
  }
  int32_t run_left(size_t bit) const {
    for (int32_t run = 0;; run += kWindow) {
      const int32_t ones = std::countl_one(bits_until(bit - static_cast<size_t>(run)));
      if (ones < kWindow) return run + ones;
    }
  }
  /// How many set cells follow `bit`, to the right if `kSign` is 1 and to the left if it is -1,
  /// but at most `limit`.
  template <int kSign>
  int32_t run_after(size_t bit, int32_t limit) const {
    for (int32_t run = 0;; run += kWindow) {
      const auto ahead = static_cast<size_t>(run) + 1;
      const int32_t ones = kSign > 0 ? std::countr_one(bits_from(bit + ahead))
                                     : std::countl_one(bits_until(bit - ahead));
      if (ones < kWindow || run + kWindow >= limit) return std::min(run + ones, limit);
    }
  }

 private:
  const uint8_t* bytes() const { return reinterpret_cast<const uint8_t*>(words); }
};

/// A set of cells, held twice so that columns scan as fast as rows.
struct CellSet {
  BitGrid rows;
  BitGrid columns;  ///< Transposed.

  bool test(Cell cell) const { return rows.test(cell); }
};

inline void assign_bit(uint64_t* words, size_t bit, bool value) {
  const uint64_t mask = uint64_t{1} << (bit % 64);
  words[bit / 64] = value ? words[bit / 64] | mask : words[bit / 64] & ~mask;
}

/// Fills `columns`, of `word_count(rows.height, rows.width)` zeroed words, with the transpose.
void transpose_bits(const BitGrid& rows, uint64_t* columns);

/// Whether both copies hold the same cells, and nothing outside the map.
bool well_formed(const CellSet& cells);

/// How many bits of `word` are set at or below the place that `bit` has in its own word.
inline uint32_t count_through(uint64_t word, size_t bit) {
  return static_cast<uint32_t>(std::popcount(word << (63 - bit % 64)));
}

}  // namespace pf::rt
