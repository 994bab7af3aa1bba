// Bender and Farach-Colton, "The LCA problem revisited" (2000).
#pragma once

#include <algorithm>
#include <bit>

#include "runtime/base/column.hpp"

namespace pf::rt {

/// The least of any range of values, in constant time and a few bytes a value.
struct RangeMinimum {
  static constexpr uint32_t kBlock = 16;

  uint32_t count = 0;
  Column value;
  /// A bit for each row of the same block, up to this one, that is below all later ones up to it.
  Column lows;
  /// Row `level * block_count() + block` holds the least value in 2^level blocks from there.
  Column spans;

  uint32_t block_count() const { return count / kBlock + 1; }
  size_t span_count() const { return size_t{block_count()} * std::bit_width(block_count()); }

  // The least of rows `first` to `last`, both included, is the lesser of these two.

  /// Covers the blocks between those of `first` and `last`, and reads only the spans.
  uint64_t least_between(uint32_t first, uint32_t last) const {
    const uint32_t begin = first / kBlock + 1;
    const uint32_t end = last / kBlock;
    if (end <= begin) return UINT64_MAX;
    const auto level = static_cast<size_t>(std::bit_width(end - begin) - 1);
    const size_t row = level * block_count();
    return std::min(spans[row + begin], spans[row + end - (1U << level)]);
  }

  /// Covers the rows that share a block with `first` or with `last`.
  uint64_t least_at_ends(uint32_t first, uint32_t last) const {
    return std::min(least_in_block(first, std::min(last, first | (kBlock - 1))),
                    least_in_block(std::max(first, last - last % kBlock), last));
  }

 private:
  uint64_t least_in_block(uint32_t first, uint32_t last) const {
    // Setting the last row's bit keeps the answer in range, whatever is stored.
    const uint64_t candidates = (lows[last] | uint64_t{1} << (last % kBlock)) >> (first % kBlock);
    return value[first + std::countr_zero(candidates)];
  }
};

}  // namespace pf::rt
