// Finds the least of any range of values in constant time. The values are cut into groups of 16. A
// table holds the least of every power-of-two run of groups, and two of its rows cover the whole
// groups of a range. Within a group, a bit mask for each row points at the least. This follows
// Bender and Farach-Colton, "The LCA problem revisited" (2000).
#pragma once

#include <algorithm>
#include <bit>

#include "runtime/base/column.hpp"

namespace pf::rt {

struct RangeMinimum {
  static constexpr uint32_t kGroup = 16;

  uint32_t count = 0;
  Column value;
  /// A bit for each row of the same group, up to this one, that is below all later ones up to it.
  Column lows;
  /// Row `level * group_count() + group` holds the least value in 2^level groups from there.
  Column spans;

  uint32_t group_count() const { return count / kGroup + 1; }
  size_t span_count() const { return size_t{group_count()} * std::bit_width(group_count()); }

  // The least of rows `first` to `last`, both included, is the lesser of these two.

  /// Covers the groups between those of `first` and `last`, and reads only the spans.
  uint64_t least_between(uint32_t first, uint32_t last) const {
    const uint32_t begin = first / kGroup + 1;
    const uint32_t end = last / kGroup;
    if (end <= begin) return UINT64_MAX;
    const auto level = static_cast<size_t>(std::bit_width(end - begin) - 1);
    const size_t row = level * group_count();
    return std::min(spans[row + begin], spans[row + end - (1U << level)]);
  }

  /// Covers the rows that share a group with `first` or with `last`.
  uint64_t least_at_ends(uint32_t first, uint32_t last) const {
    return std::min(least_in_group(first, std::min(last, first | (kGroup - 1))),
                    least_in_group(std::max(first, last - last % kGroup), last));
  }

 private:
  uint64_t least_in_group(uint32_t first, uint32_t last) const {
    // Setting the last row's bit keeps the answer in range, whatever is stored.
    const uint64_t candidates = (lows[last] | uint64_t{1} << (last % kGroup)) >> (first % kGroup);
    return value[first + std::countr_zero(candidates)];
  }
};

}  // namespace pf::rt
