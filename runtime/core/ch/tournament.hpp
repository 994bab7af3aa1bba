#pragma once

#include <array>
#include <bit>

#include "runtime/base/buffer.hpp"
#include "runtime/base/cost.hpp"

namespace pf::rt {

/// A priority queue of numbered slots in which nothing branches on a key. It suits searches that
/// fill a few hundred slots, from 0 upwards, and take only some of them.
///
/// Keys that agree in their first 25 bits may come in either order.
class Tournament {
 public:
  [[nodiscard]] bool allocate(const pf_allocator& allocator, size_t slot_count) {
    const size_t groups = slot_count / (kFan * kFan) + 1;
    return slot_count <= kSlotMask && levels_[0].allocate(allocator, groups * kFan * kFan, kNone) &&
           levels_[1].allocate(allocator, groups * kFan, kNone) &&
           levels_[2].allocate(allocator, groups, kNone);
  }

  /// `key` must not exceed the key that `slot` already has here.
  void push_or_lower(uint32_t slot, Cost key) {
    const uint64_t ticket = rounded(key) | slot;
    levels_[0][slot] = ticket;
    lower(levels_[1][slot / kFan], ticket);
    lower(levels_[2][slot / (kFan * kFan)], ticket);
  }

  /// Takes the least of the first `used` slots, unless all keys are clearly above `bound`.
  bool pop(size_t used, Cost bound, uint32_t& slot) {
    uint64_t winner = kNone;
    for (size_t group = 0; group * kFan * kFan < used; ++group) lower(winner, levels_[2][group]);
    if (winner > (rounded(bound) | kSlotMask)) return false;
    slot = static_cast<uint32_t>(winner & kSlotMask);
    levels_[0][slot] = kNone;
    replay(1, slot / kFan);
    replay(2, slot / (kFan * kFan));
    return true;
  }

  void clear(size_t used) {
    for (Buffer<uint64_t>& level : levels_) {
      std::fill_n(level.data(), used, kNone);
      used = (used + kFan - 1) / kFan;
    }
  }

 private:
  static constexpr size_t kFan = 8;
  static constexpr uint64_t kSlotMask = (uint64_t{1} << 28) - 1;
  static constexpr uint64_t kNone = UINT64_MAX;

  // The bits of a positive double sort as its value does.
  static uint64_t rounded(Cost key) {
    return std::bit_cast<uint64_t>(static_cast<double>(static_cast<int64_t>(key))) & ~kSlotMask;
  }
  static void lower(uint64_t& ticket, uint64_t other) { ticket = std::min(ticket, other); }

  void replay(size_t level, size_t group) {
    const uint64_t* below = &levels_[level - 1][group * kFan];
    const auto pair = [&](size_t at) { return std::min(below[at], below[at + 1]); };
    levels_[level][group] = std::min(std::min(pair(0), pair(2)), std::min(pair(4), pair(6)));
  }

  std::array<Buffer<uint64_t>, 3> levels_;  ///< Each holds the winners of the one before.
};

}  // namespace pf::rt
